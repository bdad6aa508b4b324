package rules

import (
	"slices"

	"ex/compiler/model"
	"ex/compiler/syntax"
)

// runsDestructor reports whether the end of a value's life may run a destructor: its own, or that of a part.
// Such a value may be there only to be destroyed, as the guard of a lock is.
func runsDestructor(t *model.Type) bool { return destructorSearch{}.inType(t) }

// A destructorSearch has the declared types that have been looked into.
type destructorSearch map[*model.Symbol]bool

func (s destructorSearch) inType(t *model.Type) bool {
	t = t.Underlying()
	switch t.Kind() {
	case model.ArrayType:
		return s.inType(t.Elem())
	case model.TupleType:
		return slices.ContainsFunc(t.Args(), s.inType)
	case model.NamedType:
		return s.inDeclaration(t.Symbol()) || slices.ContainsFunc(t.Args(), s.inType)
	}
	return false
}

func (s destructorSearch) inDeclaration(declared *model.Symbol) bool {
	if s[declared] || declared.File == nil {
		return false
	}
	s[declared] = true
	found := slices.ContainsFunc(declared.Bases(), s.inType)
	declared.Node().Body().Walk(func(node syntax.Node) bool {
		kind := node.Kind()
		if kind != syntax.KindFuncDecl && kind != syntax.KindVarDecl && kind != syntax.KindParam {
			return !found
		}
		member := declared.File.SymbolOf(node)
		if member != nil {
			found = found || member.Kind == model.Destructor || s.inType(member.Type)
		}
		return false
	})
	return found
}
