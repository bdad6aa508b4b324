package catalog

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"ex/compiler/model"
	"ex/compiler/syntax"
)

// A counterpartKey is what two declarations share if they are one thing on different platforms.
type counterpartKey struct {
	key   model.Key
	owner *Item
	kind  model.SymbolKind
}

// maxEntriesPerKey is how many entries with one key are searched for a counterpart. Only a faulty program has more than one.
const maxEntriesPerKey = 16

// listItems puts each file's items in order, and lists the documented items.
func (c *Catalog) listItems() {
	var files []*File
	for _, m := range slices.SortedFunc(maps.Values(c.modules), compareModules) {
		files = append(files, m.sources...)
	}
	c.items = make([]*Item, 0, len(c.numbered))
	for _, file := range files {
		slices.SortStableFunc(file.items, func(a, b *Item) int { return cmp.Compare(a.first, b.first) })
		for _, item := range file.items {
			if item.documented {
				c.items = append(c.items, item)
			}
		}
	}
}

// arrange merges counterparts, and puts each documented item into its container.
func (c *Catalog) arrange() {
	c.mergeCounterparts()
	for _, item := range c.items {
		if item.shownAs != item {
			continue
		}
		item.Container = item.container()
		if item.Container != nil {
			item.Container.Members = append(item.Container.Members, item)
		} else {
			item.File.Module.topLevel = append(item.File.Module.topLevel, item)
		}
	}
	for _, item := range c.items {
		item.linkImplementers()
	}
}

// mergeCounterparts gives one entry to declarations with one key of which no configuration has more than one.
func (c *Catalog) mergeCounterparts() {
	entries := map[counterpartKey][]*Item{}
	var merge func(*Item)
	merge = func(item *Item) {
		if item == nil || item.merged || !item.documented || item.shownAs != item || item.condition.Always() {
			return
		}
		item.merged = true
		owner := item.parent
		if item.Is(model.Extension) {
			owner = item.receiver
		}
		merge(owner) // a member's key depends on how its owner was merged
		key := counterpartKey{item.ties.key, owner.shown(), item.Kind}
		excludesItem := func(first *Item) bool { return !first.configurations().And(item.condition).Possible() }
		if index := slices.IndexFunc(entries[key], excludesItem); index >= 0 {
			item.shownAs = entries[key][index]
			ties := item.shownAs.tie()
			ties.counterparts = append(ties.counterparts, item)
		} else if len(entries[key]) < maxEntriesPerKey {
			entries[key] = append(entries[key], item)
		}
	}
	for _, item := range c.items {
		merge(item)
	}
	for _, item := range c.items {
		item.shownAs = item.shownAs.shownAs
	}
}

func (i *Item) shown() *Item {
	if i == nil {
		return nil
	}
	return i.shownAs.shownAs
}

func (i *Item) container() *Item {
	if receiver := i.receiver.shown(); receiver != nil && receiver.documented && receiver.HasPage() {
		return receiver
	}
	for outer := i.parent.shown(); outer != nil; outer = outer.parent.shown() {
		if outer.documented {
			return outer
		}
	}
	return nil
}

func (i *Item) linkImplementers() {
	if i.ties == nil {
		return
	}
	shown := i.shownAs
	for _, base := range i.ties.declaredBases {
		base = base.shownAs
		if base.documented && base != shown && !slices.Contains(shown.Implements(), base) {
			shown.tie().implements = append(shown.Implements(), base)
			base.tie().implementers = append(base.Implementers(), shown)
		}
	}
}

// qualify returns the item's name with those of the types and namespaces that it is reached through.
func (i *Item) qualify(separator string) string {
	if i.Qualified != "" {
		return i.Qualified
	}
	owner := i.parent.shown()
	switch {
	case i.Kind == model.Impl:
		owner = nil
	case owner != nil && owner.Kind == model.Impl:
		owner = cmp.Or(owner.receiver.shown(), owner)
	case i.Is(model.Extension):
		owner = cmp.Or(i.receiver.shown(), owner)
	}
	switch {
	case owner == nil:
		i.Qualified = i.Name
	case i.Name == "":
		i.Qualified = owner.qualify(separator)
	case owner.qualify(separator) == "":
		i.Qualified = i.Name
	default:
		i.Qualified = owner.Qualified + separator + i.Name
	}
	return i.Qualified
}

// Label returns the item's name, or says what it is if it has none.
func (i *Item) Label() string {
	if i.Name == "" {
		return "unnamed " + i.Kind.String()
	}
	return i.Name
}

// KindName returns the word for what the item is. An interface is called what its language calls it.
func (i *Item) KindName() string {
	if i.Kind == model.Interface {
		tree := i.File.Tree
		if name := tree.Node(i.decl).Name(); name.Exists() && tree.Tokens[name.First()-1].Kind.IsWord() {
			return tree.Text(tree.Tokens[name.First()-1])
		}
	}
	return i.Kind.String()
}

// FullName returns a name that tells the impls of one generic type, and their members, apart:
//
//	impl Reader<int> for Decoder<int> { … }    Decoder<int> as Reader<int>
//	func read(&self) within it                 Decoder<int>::read
//
// For any other item it is Qualified.
func (i *Item) FullName() string {
	impl := i
	if i.Kind != model.Impl {
		impl = i.parent.shown()
	}
	if impl == nil || impl.Kind != model.Impl || impl.Subject() == impl {
		return i.Qualified
	}
	node := impl.File.Tree.Node(impl.decl)
	owner := impl.Subject().Qualified
	switch arguments := typeArguments(node.Target()); {
	case impl != i && arguments == "":
		return i.Qualified
	case impl != i:
		return owner + arguments + i.File.language.Separator() + i.Name
	case typeArguments(node.Type()) != "":
		return owner + arguments + " as " + node.Type().LastName().Text() + typeArguments(node.Type())
	default:
		return owner + arguments
	}
}

// typeArguments returns the `<int, bool>` that a type ends with on one line, or nothing.
func typeArguments(written syntax.Node) string {
	if written.Kind() != syntax.KindInstantiate {
		return ""
	}
	text := written.Tree.File.Text[written.Operand().Span().End:written.Span().End]
	return strings.Join(strings.Fields(text), " ")
}

// Subject returns the type that an impl is for if that has a page, and otherwise the item itself.
func (i *Item) Subject() *Item {
	if i.Kind == model.Impl && i.Container != nil && i.Container == i.receiver.shown() {
		return i.Container
	}
	return i
}

// maxAncestors is how many types a page shows inherited members from.
const maxAncestors = 32

// Inherited returns what a type gets from each of its bases and interfaces and does not replace, nearest first.
func (i *Item) Inherited() []Share {
	var groups []Share
	var taken map[string]bool
	ancestors := []*Item{i}
	for next := 0; next < len(ancestors); next++ {
		ancestor := ancestors[next]
		bases := slices.Clip(ancestor.Implements())
		for _, member := range ancestor.Members {
			if member.Kind == model.Impl {
				bases = append(bases, member.Implements()...)
			}
		}
		for _, base := range bases {
			if base.HasPage() && len(ancestors) <= maxAncestors && !slices.Contains(ancestors, base) {
				ancestors = append(ancestors, base)
			}
		}
		if len(ancestors) == 1 {
			return nil
		}
		if taken == nil {
			taken = map[string]bool{}
		}
		if items := ancestor.appendInheritable(nil, taken); next > 0 && len(items) > 0 {
			groups = append(groups, Share{Owner: ancestor, Items: items})
		}
	}
	return nameShares(groups)
}

// maxInherited is how many members of one base a page lists; the base's own page has them all.
const maxInherited = 500

func (i *Item) appendInheritable(items []*Item, taken map[string]bool) []*Item {
	for _, member := range i.Members {
		switch {
		case len(items) == maxInherited && i.Kind != model.Impl:
			return items
		case member.Kind == model.Impl || member.Name == "":
			items = member.appendInheritable(items, taken)
		case member.Kind != model.Constructor && member.Kind != model.Destructor && !taken[member.Name]:
			taken[member.Name], items = true, append(items, member)
		}
	}
	return items
}

// ImplementersTitle returns the heading for the item's implementers.
func (i *Item) ImplementersTitle() string {
	if i.Kind == model.Interface {
		return "Implementers"
	}
	return "Inherited by"
}
