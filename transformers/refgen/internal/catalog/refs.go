package catalog

import (
	"cmp"
	"slices"

	"ex/compiler/model"
	"ex/compiler/parallel"
	"ex/compiler/syntax"
)

// MaxUses is how many users of one item are listed.
const MaxUses = 40

// A Ref is an occurrence of a name.
type Ref struct {
	Token syntax.TokenID
	// target is the index of an item, or the negated line on which a local is declared.
	target int32
	Role   model.Role
	// Implicit marks a call that is not written out, such as a constructor's.
	Implicit bool
}

// Target returns the item that a name means. For a local it returns nil, and the line of its declaration.
func (c *Catalog) Target(ref Ref) (item *Item, localLine int) {
	if ref.target < 0 {
		return nil, int(-ref.target)
	}
	return c.items[ref.target], 0
}

// A Use is a place at which an item is used.
type Use struct {
	File *File
	// User is the declaration around the place, if that is documented.
	User  *Item
	Token syntax.TokenID
	Role  model.Role
}

func (f *File) addRefs(v *view, analyzed *model.File, scratch *[]Ref) {
	refs := (*scratch)[:0]
	for r := range analyzed.References() {
		ref := Ref{Token: r.Node().First(), Role: r.Role}
		if item := v.item(r.Symbol); item != nil {
			ref.target = item.index
		} else if r.Symbol.File == analyzed && r.Role != model.Definition {
			ref.target = -int32(r.Symbol.Span().Position().Line)
		} else {
			continue
		}
		refs = append(refs, ref)
	}
	f.merged = f.merged || len(f.Refs) > 0
	for _, r := range analyzed.ImplicitReferences() {
		if item := v.item(r.Symbol); item != nil && item.Kind != model.Destructor {
			refs, f.merged = append(refs, Ref{Token: r.Node().First(), target: item.index, Role: r.Role, Implicit: true}), true
		}
	}
	f.Refs, *scratch = append(slices.Grow(f.Refs, len(refs)), refs...), refs
}

// sortRefs puts the references of all configurations in order. Where they differ, the earliest wins.
func (f *File) sortRefs() {
	order := func(r Ref) int64 {
		if r.Implicit {
			return int64(r.Token)<<32 | int64(r.target)
		}
		return int64(r.Token) << 32
	}
	if f.merged {
		slices.SortStableFunc(f.Refs, func(a, b Ref) int { return cmp.Compare(order(a), order(b)) })
		f.Refs = slices.CompactFunc(f.Refs, func(a, b Ref) bool { return order(a) == order(b) })
	}
	slices.SortStableFunc(f.items, func(a, b *Item) int { return cmp.Compare(a.first, b.first) })
}

// RefsFrom returns the references at and after a token.
func (f *File) RefsFrom(token syntax.TokenID) []Ref {
	index, _ := slices.BinarySearchFunc(f.Refs, token, func(r Ref, t syntax.TokenID) int { return cmp.Compare(r.Token, t) })
	return f.Refs[index:]
}

// findUses notes, for each documented item, the documented declarations and the other files that use it.
func (c *Catalog) findUses() {
	var files []*File
	for _, m := range c.Modules {
		files = append(files, m.Files...)
	}
	parallel.Each(len(files), func(i int) { files[i].sortRefs() })
	// A user counts once: a declaration's uses are adjacent, and the rest of a file counts as one user.
	lastUser, lastFile := make([]*Item, len(c.items)), make([]*File, len(c.items))
	for _, file := range files {
		var open []*Item
		waiting := file.items
		for _, ref := range file.Refs {
			if ref.target < 0 || ref.Role == model.Mention {
				continue
			}
			item := c.items[ref.target].shownAs
			if item.Page == nil || (ref.Role == model.Definition) != (item.Kind == model.Namespace) {
				continue
			}
			if item.Kind == model.Namespace {
				item.openings = append(item.openings, Use{File: file, Token: ref.Token})
				continue
			}
			for ; len(waiting) > 0 && waiting[0].first <= ref.Token; waiting = waiting[1:] {
				// A component's props share its node, and a payload is part of its case.
				if inner := waiting[0]; inner.parent == nil || inner.parent.Kind != model.Component && inner.parent.Kind != model.Case {
					open = append(open, inner)
				}
			}
			for len(open) > 0 && open[len(open)-1].last < ref.Token {
				open = open[:len(open)-1]
			}
			use := Use{File: file, Token: ref.Token, Role: ref.Role}
			if len(open) > 0 {
				user := open[len(open)-1].shownAs
				if user.liesIn(item) || item.Container == user && user.Kind == model.Component {
					continue
				}
				if user.Page != nil && user.Kind != model.Namespace {
					use.User = user
				}
			}
			if use.User != nil && lastUser[item.index] != use.User {
				lastUser[item.index] = use.User
			} else if use.User == nil && lastFile[item.index] != file {
				lastFile[item.index] = file
			} else {
				continue
			}
			if item.UseCount++; item.UseCount <= MaxUses {
				item.Uses = append(item.Uses, use)
			}
		}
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
