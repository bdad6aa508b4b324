package catalog

import (
	"cmp"
	"slices"

	"ex/compiler/model"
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
	return c.numbered[ref.target], 0
}

// A Use is a place at which an item is used.
type Use struct {
	File *File
	// User is the declaration around the place, if that is documented.
	User  *Item
	Token syntax.TokenID
	Role  model.Role
}

// addRefs adds a configuration's references, which win over those that the file has.
func (f *File) addRefs(v *view, analyzed *model.File, scratch *[]Ref) {
	refs, implicit := (*scratch)[:0], analyzed.ImplicitReferences()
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
	written := len(refs)
	for _, r := range implicit {
		if item := v.item(r.Symbol); item != nil && item.Kind != model.Destructor {
			refs = append(refs, Ref{Token: pivot(r.Node()), target: item.index, Role: r.Role, Implicit: true})
		}
	}
	slices.SortFunc(refs[written:], compareRefs)
	earlier := f.Refs
	if f.Refs, *scratch = mergeRefs(refs[:written], refs[written:]), refs; len(earlier) > 0 {
		f.Refs = mergeRefs(f.Refs, earlier)
	}
}

// pivot returns the token that best stands for an expression: the name that it calls, or its operator.
func pivot(node syntax.Node) syntax.TokenID {
	for range 2 {
		if node.Kind() == syntax.KindCall || node.Kind() == syntax.KindInstantiate {
			node = node.Operand()
		}
	}
	switch node.Kind() {
	case syntax.KindMember:
		return node.Last()
	case syntax.KindBinary, syntax.KindAssign, syntax.KindIndex:
		return node.At(0).Last() + 1
	}
	return node.First()
}

// compareRefs orders by token, with the written reference before the implicit ones.
func compareRefs(a, b Ref) int {
	order := func(r Ref) int64 {
		if r.Implicit {
			return int64(r.Token)<<32 | int64(r.target)
		}
		return int64(r.Token) << 32
	}
	return cmp.Compare(order(a), order(b))
}

// mergeRefs returns a new list of two sorted ones. Where they disagree on a name, the first wins.
func mergeRefs(a, b []Ref) []Ref {
	merged := make([]Ref, 0, len(a)+len(b))
	for len(a) > 0 && len(b) > 0 {
		switch order := compareRefs(a[0], b[0]); {
		case order < 0:
			merged, a = append(merged, a[0]), a[1:]
		case order > 0:
			merged, b = append(merged, b[0]), b[1:]
		default:
			b = b[1:]
		}
	}
	return append(append(merged, a...), b...)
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
	// A user counts once: a declaration's uses are adjacent, and the rest of a file counts as one user.
	lastUser, lastFile := make([]*Item, len(c.numbered)), make([]*File, len(c.numbered))
	for _, file := range files {
		var open []*Item
		waiting := file.items
		for _, ref := range file.Refs {
			if ref.target < 0 || ref.Role == model.Mention {
				continue
			}
			item := c.numbered[ref.target].shownAs
			if item.Page == nil || (ref.Role == model.Definition) != (item.Kind == model.Namespace) {
				continue
			}
			if item.Kind == model.Namespace {
				item.tie().openings = append(item.tied().openings, Use{File: file, Token: ref.Token})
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
