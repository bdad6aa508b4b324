package pattern

import (
	"maps"
	"slices"
	"strings"

	"ex/compiler"
	"ex/compiler/model"
	"ex/compiler/syntax"
)

// constrainType gives a variable the type that its code must have.
func (p *Pattern) constrainType(name, text string, isExact bool) error {
	if p.constraints[name] != nil {
		return compiler.Usagef("%s has two constraints on its type", name)
	}
	forms, err := parseForms(p.language, "type of "+name, text)
	if err != nil {
		return err
	}
	index := slices.IndexFunc(forms, func(f *form) bool { return f.fragment == model.TypeFragment })
	if index < 0 {
		return compiler.Usagef("the constraint on %s does not end with a type", name)
	}
	forms[index].isExact = isExact
	p.constraints[name] = forms[index]
	return nil
}

func (p *Pattern) resolveConstraints(find Finder) error {
	for _, name := range slices.Sorted(maps.Keys(p.constraints)) {
		constraint := p.constraints[name]
		for _, id := range slices.Sorted(maps.Keys(constraint.paths)) {
			named := constraint.paths[id]
			named.resolve(p.inModule(find))
			if named.symbols == nil && p.Module != "" { // a module's functions can take the types of others
				named.resolve(find)
			}
			if _, unique := named.qualified(p.language); !unique && named.symbols != nil {
				return ambiguous(named, p.language)
			}
		}
	}
	return nil
}

// UnknownTypes returns the constraints' named types that the target does not declare.
// Such a name can still be that of a type parameter or a built-in type.
func (p *Pattern) UnknownTypes() []string {
	var unknown []string
	for _, constraint := range p.constraints {
		if named := constraint.paths[constraint.root.At(0).ID]; named != nil && named.symbols == nil {
			unknown = append(unknown, constraint.root.At(0).Text())
		}
	}
	for _, outer := range p.surroundings {
		unknown = append(unknown, outer.UnknownTypes()...)
	}
	slices.Sort(unknown)
	return unknown
}

// admits reports whether a value of type t meets a constraint. A reference counts as what it refers to,
// and so does a pointer where a member is selected through it.
func (p *Pattern) admits(constraint *form, t *model.Type, isReceiver bool) bool {
	for hops := 0; t != nil && hops < maxPathLength; hops++ {
		if p.isType(constraint, constraint.root.At(0), t) {
			return true
		}
		t = t.Underlying()
		if t == nil || t.Kind() != model.ReferenceType && (t.Kind() != model.PointerType || !isReceiver) {
			return false
		}
		t = t.Elem()
	}
	return false
}

func (p *Pattern) isType(f *form, written syntax.Node, t *model.Type) bool {
	if t == nil || variable(written) != "" {
		return t != nil
	}
	if named := f.paths[written.ID]; named != nil && named.symbols != nil {
		actual := t.Underlying()
		isNamed := func(t *model.Type) bool { return t.Kind() == model.NamedType && named.means(t.Symbol()) }
		// The alias may be of another configuration's program, where no type is identical to this one.
		standsForActual := func(s *model.Symbol) bool {
			return s.Kind == model.TypeAlias && s.Type != nil && s.Type.Canonical() == actual.Canonical()
		}
		return isNamed(t) || isNamed(actual) || slices.ContainsFunc(named.symbols, standsForActual)
	}
	t = t.Underlying()
	isMutableEnough := t.IsMutable() == written.Has(syntax.FlagMutable) || t.IsMutable() && !f.isExact
	switch written.Kind() {
	case syntax.KindInstantiate:
		if t.Kind() == model.NamedType && len(t.Args()) == written.Args().Len() {
			for index, arg := range t.Args() {
				if !p.isType(f, written.Args().At(index), arg) {
					return false
				}
			}
			return p.isType(f, written.Operand(), t)
		}
	case syntax.KindPointerType:
		return t.Kind() == model.PointerType && isMutableEnough && p.isType(f, written.Type(), t.Elem())
	case syntax.KindReferenceType:
		return t.Kind() == model.ReferenceType && isMutableEnough && p.isType(f, written.Type(), t.Elem())
	}
	return t.Symbol() != nil && t.Kind() != model.FunctionType && t.Symbol().Name == written.Text() ||
		withoutSpaces(p.language.FormatType(t)) == withoutSpaces(written.Text())
}

func withoutSpaces(text string) string { return strings.Join(strings.Fields(text), "") }
