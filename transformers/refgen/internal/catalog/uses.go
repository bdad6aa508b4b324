package catalog

import (
	"cmp"
	"math/bits"
	"runtime"
	"strconv"
	"strings"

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

// findUses notes, for each documented item, the declarations that use it.
func (c *Catalog) findUses() {
	shares := 1 << (bits.Len(uint(min(runtime.GOMAXPROCS(0), maxUseFinders))) - 1)
	parallel.Each(shares, func(share int) {
		finder := useFinder{
			Catalog: c,
			mask:    int32(shares - 1),
			share:   int32(share),
			tallies: make([]tally, len(c.numbered)),
			counted: map[conditionalUse]bool{},
		}
		for _, m := range c.Modules {
			for _, file := range m.sources {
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
	counted     map[conditionalUse]bool
	// files counts those that have been read, and so numbers the current one.
	files int32
	open  []*Item
}

// A tally keeps a user of one item from counting twice. That takes no set, since a declaration's uses are adjacent.
type tally struct {
	// lastUser is the index of an item, or for code outside any declaration, the file's number negated.
	lastUser int32
	// lastFile is the latest file that is listed for a user which is not documented.
	lastFile int32
}

// A conditionalUse is a use by a declaration that each platform may have its own copy of.
type conditionalUse struct {
	item int32
	user model.Key
}

func (f *useFinder) read(file *File) {
	f.files++
	waiting, open := file.items, f.open[:0]
	for _, ref := range file.Refs {
		if ref.target < 0 || ref.Role() == model.Mention {
			continue
		}
		definition := &f.definitions[ref.target]
		isInShare := definition.entry != 0 && definition.entry&f.mask == f.share
		if !isInShare {
			continue
		}
		isNamespace := definition.Kind == model.Namespace
		isDefinition := ref.Role() == model.Definition
		// Of a namespace only the openings are noted, and of anything else only the uses.
		if isDefinition != isNamespace {
			continue
		}
		if isNamespace {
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
	user := -f.files
	if around != nil && around.Kind == model.Namespace {
		around = nil
	}
	if around != nil {
		user = around.index
	}
	tally := &f.tallies[index]
	if tally.lastUser == user {
		return
	}
	tally.lastUser = user
	item := f.numbered[index]
	if around != nil && !f.isNewUser(item, around) {
		return
	}
	item.UseCount++
	switch {
	case around != nil && around.Page != nil:
		use.User = around
	case use.File.Module.exposure != AllSource:
		item.PrivateUses++
		return
	case tally.lastFile == f.files: // one place in a file leads to the others
		return
	default:
		tally.lastFile = f.files
	}
	if len(item.Uses) < MaxUses {
		item.Uses = append(item.Uses, use)
	}
}

// isNewUser reports whether a declaration is no part of the item that it uses, and has not been counted for another platform.
func (f *useFinder) isNewUser(item, user *Item) bool {
	if user.liesIn(item) || item.Container == user && user.Kind == model.Component {
		return false
	}
	hasNoCopy := user.condition.Always() || user.documented && len(user.counterparts()) == 0
	if hasNoCopy {
		return true
	}
	use := conditionalUse{item.index, user.tied().key}
	isNew := !f.counted[use]
	f.counted[use] = true
	return isNew
}

// UnlistedUsers returns the words that follow the list of an item's users, such as "and 2 private declarations".
func (i *Item) UnlistedUsers() string {
	var words []string
	if more := int(i.UseCount-i.PrivateUses) - len(i.Uses); more > 0 {
		words = append(words, "and", strconv.Itoa(more), "more")
	}
	if i.PrivateUses > 0 && len(i.Uses) > 0 {
		words = append(words, "and")
	}
	switch {
	case i.PrivateUses == 1:
		words = append(words, "1 private declaration")
	case i.PrivateUses > 1:
		words = append(words, strconv.Itoa(int(i.PrivateUses)), "private declarations")
	}
	return strings.Join(words, " ")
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
