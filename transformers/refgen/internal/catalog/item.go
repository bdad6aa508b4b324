package catalog

import (
	"ex/compiler/model"
	"ex/compiler/module"
	"ex/compiler/syntax"
)

// An Item is a declaration that is not local.
type Item struct {
	Name string
	// Qualified is the name with those of its owners. Only a documented item has it.
	Qualified string
	// Platforms says where it or a counterpart exists, or is empty for everywhere.
	Platforms string
	File      *File
	// Page is nil if the item is not documented. Anchor is empty if the page is its own.
	Page   *Page
	Anchor string
	// Container is the documented item that it is shown in, or nil at the top level.
	Container *Item
	// Members are shown in it.
	Members []*Item
	// UseCount is how many declarations use the item. Uses has a place in each of the first few that can be
	// named or shown, and PrivateUses counts those that cannot.
	Uses                  []Use
	UseCount, PrivateUses int32
	Line                  int32

	Kind       model.SymbolKind
	Visibility model.Visibility
	Traits     model.Traits

	index       int32
	decl        syntax.NodeID
	first, last syntax.TokenID
	// condition says when it is compiled.
	condition          module.Condition
	documented, merged bool
	// detail is nil if the declaration's syntax and the file's references say it all.
	detail *Detail
	// parent and receiver are as in the model.
	parent, receiver *Item
	// shownAs is the item whose entry stands for this one: itself, its counterpart on another platform,
	// or the field whose type it is.
	shownAs *Item
	ties    *ties
}

// ties hold what few items have.
type ties struct {
	// key is set for an item that only some configurations have, and that may so have counterparts.
	key model.Key
	// declaredBases become implements, once it is known which of them are shown and as what.
	declaredBases, implements, implementers []*Item
	// counterparts are the declarations for other platforms that the item's entry stands for.
	counterparts []*Item
	// openings are the places at which a namespace is opened.
	openings []Use
}

func (i *Item) tie() *ties {
	if i.ties == nil {
		i.ties = new(ties)
	}
	return i.ties
}

func (i *Item) tied() ties {
	if i.ties == nil {
		return ties{}
	}
	return *i.ties
}

func (i *Item) counterparts() []*Item { return i.tied().counterparts }

// Implements returns the bases of a type or an impl, or the members that a member implements.
func (i *Item) Implements() []*Item { return i.tied().implements }

// Implementers is the inverse of [Item.Implements].
func (i *Item) Implementers() []*Item { return i.tied().implementers }

// Is reports whether the item has any of the traits.
func (i *Item) Is(traits model.Traits) bool { return i.Traits&traits != 0 }

// HasPage reports whether the item is of a kind that gets a page of its own.
func (i *Item) HasPage() bool {
	return i.Name != "" && model.Namespace <= i.Kind && i.Kind <= model.Schema
}
