package check

import (
	"slices"

	"ex/compiler/internal/contract"
	"ex/compiler/model"
	"ex/compiler/syntax"
)

// Contract implements [model.Language].
func Contract(symbol *model.Symbol) (rights, duties []string) {
	if symbol.File == nil {
		return nil, nil
	}
	var c contract.Terms
	owner := symbol.Parent
	switch {
	case symbol.Kind == model.Parameter, owner != nil && owner.Kind == model.Case:
		c.Grant(contract.Name, symbol.Name != "")
		c.Grant(contract.Omit, hasDefault(symbol))
	case symbol.Kind == model.Field:
		c.Grant(contract.Assign, !symbol.Node().Has(syntax.FlagConst))
		c.Impose(contract.Give, owner.Kind != model.Interface && needsValue(symbol))
		c.Impose(contract.Implement, owner.Kind == model.Interface)
	case symbol.Kind == model.Variable:
		c.Grant(contract.Assign, owner != nil) // an importer cannot assign to a global
	case symbol.Kind == model.Case:
		c.Impose(contract.Cover, true)
	case symbol.Kind == model.Method:
		c.Grant(contract.Detach, !symbol.Is(model.Static) && !needsSelf(symbol))
		c.Impose(contract.Implement, symbol.Is(model.Abstract))
		c.Impose(contract.Mutable, changesSelf(symbol) && owner.Kind != model.Class)
	case symbol.Kind == model.Interface:
		c.Grant(contract.Structural, true)
	case symbol.Kind == model.Struct, symbol.Kind == model.Class, symbol.Kind == model.Schema:
		hasInit := hasMember(symbol, func(member *model.Symbol) bool { return member.Kind == model.Constructor })
		needsPrivateField := hasMember(symbol, func(member *model.Symbol) bool {
			return member.Kind == model.Field && member.Visibility != model.Public && needsValue(member)
		})
		c.Grant(contract.Literal, !needsPrivateField && (!hasInit || symbol.Kind != model.Class))
		c.Grant(contract.Positional, !needsPrivateField && !hasInit)
	}
	if symbol.Kind.IsType() && symbol.Kind != model.TypeAlias {
		for position, param := range symbol.TypeParams() {
			uses := varianceOf(param)
			c.Grant(contract.Widen.At(position), uses&consumed == 0)
			c.Grant(contract.Narrow.At(position), uses&produced == 0)
		}
	}
	return c.Sorted()
}

// needsValue reports whether a field has no default and cannot be `none`.
func needsValue(field *model.Symbol) bool {
	hasDefault := field.Node().Kind() == syntax.KindVarDecl && field.Node().Value().Exists()
	return !hasDefault && field.Type != nil && !holdsNone(field.Type, infoOf(field.Parent).universe)
}

// holdsNone is mayBeNone for a module that has been checked, and has no checker any more.
func holdsNone(t *model.Type, u *universe) bool {
	seen := map[*model.Type]bool{}
	for pending := []*model.Type{t}; len(pending) > 0; pending = pending[1:] {
		next := pending[0].Underlying()
		if next == u.none || next.Kind() == model.OptionalType {
			return true
		}
		if next.Kind() == model.UnionType && !seen[next] {
			seen[next] = true
			pending = append(pending, next.Args()...)
		}
	}
	return false
}

// hasMember reports whether a type, or a class or a struct that it extends, has a member that passes a test.
func hasMember(owner *model.Symbol, test func(*model.Symbol) bool) bool {
	seen := map[*model.Symbol]bool{}
	for pending := []*model.Symbol{owner}; len(pending) > 0; pending = pending[1:] {
		next := pending[0]
		if next == nil || seen[next] || next.Kind == model.Interface || infoOf(next) == nil {
			continue
		}
		seen[next] = true
		if slices.ContainsFunc(infoOf(next).ordered, test) {
			return true
		}
		for _, base := range next.Bases() {
			pending = append(pending, base.Underlying().Named())
		}
	}
	return false
}
