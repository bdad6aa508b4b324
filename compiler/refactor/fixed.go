package refactor

import (
	"iter"
	"slices"

	"ex/compiler/diag"
	"ex/compiler/internal/stored"
	"ex/compiler/model"
	"ex/compiler/syntax"
	"ex/compiler/view"
)

// fixedName returns why a symbol's name is not the program's to choose, if that is so.
func fixedName(symbol *model.Symbol) (reason diag.Diagnostic, fixed bool) {
	d := diag.New(nameIsFixed, symbol.Span(), "cannot rename the %s `%s`", symbol.Kind, symbol.Name)
	switch {
	case symbol.File == nil:
		d.Message += ", which no source file declares"
	case isUnnamedImport(symbol):
		return diag.Diagnostic{}, false
	case symbol.Ident == 0 || symbol.Span().Text() != symbol.Name:
		d = d.Because("its name is not written in the source")
	case symbol.Is(model.Linked):
		d = d.Because("code or data outside the program relies on this name").Fix("declare an alias or a wrapper with the new name")
	case symbol.Is(model.WellKnown) || isNamedByKeyword(symbol):
		d = d.Because("the compiler knows it by this name")
	default:
		return diag.Diagnostic{}, false
	}
	return d, true
}

// isNamedByKeyword reports whether a symbol is a parameter like `self`, whose name is a keyword.
func isNamedByKeyword(symbol *model.Symbol) bool {
	param, isParam := syntax.As[syntax.Param](symbol.Node())
	return isParam && param.IsImplicit() && symbol.File.Tree.Node(symbol.Ident).Token().Kind.IsKeyword()
}

// linkedMember returns why a family's name is fixed, if it is part of the name by which the linker knows a member.
func (r *step) linkedMember(f *family, root member) (reason diag.Diagnostic, fixed bool) {
	if !root.Kind.IsType() && root.Kind != model.Namespace {
		return diag.Diagnostic{}, false
	}
	current := r.current()
	for _, declared := range ask(current, current.isEditable, (*view.View).Symbols) {
		for _, symbol := range declared.Declarations {
			for owner := symbol.Owner(); symbol.Is(model.Mangled) && owner != nil; owner = owner.Owner() {
				if f.holds(owner) {
					return diag.New(nameIsFixed, root.Span(), "cannot rename the %s `%s`", root.Kind, root.Name).
						Because("code outside the program relies on this name").
						See(symbol.Span(), "the linker knows this "+symbol.Kind.String()+" by a name that includes it"), true
				}
			}
		}
	}
	return diag.Diagnostic{}, false
}

// storedInSchema returns why a family's name is fixed, if the data that a schema takes has it at any depth.
func (r *step) storedInSchema(f *family, root member) (reason diag.Diagnostic, fixed bool) {
	canBeStored := func(m member) bool { return m.Kind == model.Field || m.Kind == model.Case }
	if !slices.ContainsFunc(f.members(), canBeStored) {
		return diag.Diagnostic{}, false
	}
	search := stored.NewSearch()
	for _, declaration := range r.current().sites(func(tree *syntax.Tree) iter.Seq[syntax.Node] { return tree.Nodes(syntax.KindSchemaDecl) }) {
		schema := declaration.meaningOf(declaration.node)
		if schema == nil {
			continue
		}
		for _, part := range search.UnseenMembers(schema.Type) {
			hasOwnValue := part.Kind == model.Case && part.Node().Value().Exists() // which data has in the place of its name
			if f.holds(part) && !hasOwnValue {
				return diag.New(nameIsFixed, root.Span(), "cannot rename the %s `%s`", root.Kind, root.Name).
					Because("stored data depends on the name").
					See(schema.Span(), "it is part of the data of this schema"), true
			}
		}
	}
	return diag.Diagnostic{}, false
}
