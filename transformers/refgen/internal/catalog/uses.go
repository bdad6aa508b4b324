package catalog

import (
	"cmp"
	"math/bits"
	"runtime"

	"ex/compiler/model"
	"ex/compiler/parallel"
	"ex/compiler/syntax"
)

// MaxUses is how many users of one item are listed.
const MaxUses = 40

// A Use is a place at which an item is used.
type Use struct {
	File *File
	// User is the declaration around the place, if that is documented.
	User  *Item
	Token syntax.TokenID
	Role  model.Role
}

// maxUseFinders is how many goroutines look for uses. Each reads every reference, and takes its share of the items.
const maxUseFinders = 4

// findUses notes, for each documented item, the documented declarations and the other files that use it.
func (c *Catalog) findUses() {
	shares := 1 << (bits.Len(uint(min(runtime.GOMAXPROCS(0), maxUseFinders))) - 1)
	parallel.Each(shares, func(share int) {
		finder := useFinder{Catalog: c, mask: int32(shares - 1), share: int32(share), tallies: make([]tally, len(c.numbered))}
		for _, m := range c.Modules {
			for _, file := range m.Files {
				finder.read(file)
			}
		}
	})
}

// A useFinder finds the uses of the items whose index, under a mask, is its share.
type useFinder struct {
	*Catalog
	mask, share int32
	tallies     []tally
	files       int32
	open        []*Item
}

// A user counts once: a declaration's uses are adjacent, and the rest of a file counts as one user.
type tally struct{ lastUser, lastFile int32 }

func (f *useFinder) read(file *File) {
	f.files++
	waiting, open := file.items, f.open[:0]
	for _, ref := range file.Refs {
		if ref.target < 0 || ref.Role() == model.Mention {
			continue
		}
		definition := &f.definitions[ref.target]
		if definition.entry == 0 || definition.entry&f.mask != f.share || (ref.Role() == model.Definition) != (definition.Kind == model.Namespace) {
			continue
		}
		if definition.Kind == model.Namespace {
			ties := f.numbered[definition.entry].tie()
			ties.openings = append(ties.openings, Use{File: file, Token: ref.Token()})
			continue
		}
		for ; len(waiting) > 0 && waiting[0].first <= ref.Token(); waiting = waiting[1:] {
			// A component's props share its node, and a payload is part of its case.
			if inner := waiting[0]; inner.parent == nil || inner.parent.Kind != model.Component && inner.parent.Kind != model.Case {
				open = append(open, inner)
			}
		}
		for len(open) > 0 && open[len(open)-1].last < ref.Token() {
			open = open[:len(open)-1]
		}
		var around *Item
		if len(open) > 0 {
			around = open[len(open)-1].shownAs
		}
		f.note(definition.entry, around, Use{File: file, Token: ref.Token(), Role: ref.Role()})
	}
	f.open = open
}

// note adds a use of the item with the given index, unless its user has one.
func (f *useFinder) note(index int32, around *Item, use Use) {
	last, user := &f.tallies[index].lastFile, f.files
	if around != nil && around.Page != nil && around.Kind != model.Namespace {
		use.User, last, user = around, &f.tallies[index].lastUser, around.index
	}
	if *last == user {
		return
	}
	item := f.numbered[index]
	if around != nil && (around.liesIn(item) || item.Container == around && around.Kind == model.Component) {
		return
	}
	*last = user
	item.UseCount++
	if item.UseCount <= MaxUses {
		item.Uses = append(item.Uses, use)
	}
}

// liesIn reports whether i is outer, one of its members, or a member of one of those.
func (i *Item) liesIn(outer *Item) bool {
	for depth := 0; i != nil && depth < 3; depth++ {
		if i == outer {
			return true
		}
		i = cmp.Or(i.Container, i.parent)
	}
	return false
}
