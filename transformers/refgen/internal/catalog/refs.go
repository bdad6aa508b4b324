package catalog

import (
	"cmp"
	"slices"

	"ex/compiler/model"
	"ex/compiler/source"
	"ex/compiler/syntax"
	"ex/compiler/view"
)

// A Ref is an occurrence of a name.
type Ref struct {
	// packed has the token, a bit for an implicit reference, and the role.
	packed uint32
	// target is the index of an item, or for a local the complement of the token that declares it.
	target int32
}

const (
	implicitBit = 1 << 3
	tokenShift  = 4
)

const _ uint32 = (source.MaxFileSize - 1) << tokenShift // there is room for any token that is a name

func newRef(token syntax.TokenID, target int32, r model.Reference) Ref {
	ref := Ref{uint32(token)<<tokenShift | uint32(r.Role), target}
	if r.Implicit {
		ref.packed |= implicitBit
	}
	return ref
}

// Token returns the name's place.
func (r Ref) Token() syntax.TokenID { return syntax.TokenID(r.packed >> tokenShift) }

// Role returns what the occurrence does.
func (r Ref) Role() model.Role { return model.Role(r.packed & (implicitBit - 1)) }

// IsImplicit reports whether it is a call that is not written out, such as a constructor's.
func (r Ref) IsImplicit() bool { return r.packed&implicitBit != 0 }

// TargetID returns a number that is the same for the names in one file that mean the same thing. It is never 0.
func (r Ref) TargetID() uint32 { return uint32(r.target) }

// SkipTo returns sorted refs from the first that is written out at or after token.
func SkipTo(refs []Ref, token syntax.TokenID) []Ref {
	for len(refs) > 0 && (refs[0].Token() < token || refs[0].IsImplicit()) {
		refs = refs[1:]
	}
	return refs
}

// A Definition is what a link to a name's declaration is made of. Definitions lie close together
// and items do not, which matters when a source view looks up every name of a program.
type Definition struct {
	// Page shows the source, and is nil if that is left out.
	Page *Page
	Line int32
	Kind model.SymbolKind
	// entry is the index of the item that is shown for it, or 0 if it is not documented.
	entry int32
}

// Definition returns where a name in a file is declared.
func (c *Catalog) Definition(file *File, ref Ref) Definition {
	if ref.target < 0 {
		return Definition{Page: file.Page, Line: int32(file.Line(syntax.TokenID(^ref.target))), Kind: model.Variable}
	}
	return c.definitions[ref.target]
}

// Target returns the item that a name means, or nil for a local.
func (c *Catalog) Target(ref Ref) *Item { return c.numbered[max(ref.target, 0)] }

// targetAt returns the item that the name at a token means, or nil.
func (c *Catalog) targetAt(file *File, token syntax.TokenID) *Item {
	if refs := SkipTo(file.RefsFrom(token), token); len(refs) > 0 && refs[0].Token() == token {
		return c.Target(refs[0])
	}
	return nil
}

// addRefs adds the references of one configuration's samples. Those that the file has already win.
func (f *File) addRefs(samples []view.Sample, buffers *scratch) {
	written, implicit := buffers.refs[:0], buffers.implicit[:0]
	for _, sample := range samples {
		for r := range sample.File.ReferencesIn(sample.Node) {
			if !r.Implicit {
				if target := buffers.targetOf(r); target != 0 {
					written = append(written, newRef(r.Node().First(), target, r))
				}
			} else if item := buffers.item(r.Symbol); item != nil && item.Kind != model.Destructor {
				implicit = append(implicit, newRef(pivot(r.Node()), item.index, r))
			}
		}
	}
	slices.SortFunc(implicit, compareRefs)
	buffers.refs, buffers.implicit = written, implicit
	if added := mergeRefs(written, implicit); len(f.Refs) == 0 {
		f.Refs = added
	} else {
		f.Refs = mergeRefs(f.Refs, added)
	}
}

// targetOf returns the target of a written reference, as a [Ref] has it, or 0 if it leads nowhere.
func (f *finder) targetOf(r model.Reference) int32 {
	switch symbol := r.Symbol; {
	case !symbol.Is(model.Local):
		return f.find(symbol).index
	case r.Role != model.Definition && symbol.File == r.File:
		return ^int32(r.File.Tree.Node(cmp.Or(symbol.Ident, symbol.Decl)).First())
	}
	return 0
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
		if r.IsImplicit() {
			return int64(r.Token())<<32 | int64(r.target)
		}
		return int64(r.Token()) << 32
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
	index, _ := slices.BinarySearchFunc(f.Refs, token, func(r Ref, t syntax.TokenID) int { return cmp.Compare(r.Token(), t) })
	return f.Refs[index:]
}
