package codemod

import (
	"slices"

	"ex/compiler/diag"
	"ex/compiler/edit"
	"ex/compiler/model"
	"ex/compiler/module"
	"ex/compiler/source"
	"ex/compiler/syntax"
)

// fixedName returns why a symbol's name is not the program's to choose, if that is so.
func fixedName(symbol *model.Symbol) (reason diag.Diagnostic, fixed bool) {
	d := diag.New(FixedName, symbol.Span(), "cannot rename the %s `%s`", symbol.Kind, symbol.Name)
	switch {
	case symbol.File == nil:
		d.Message += ", which no source file declares"
	case isUnnamedImport(symbol):
		return diag.Diagnostic{}, false
	case symbol.Ident == 0 || symbol.Span().Text() != symbol.Name:
		d = d.Because("its name is not written in the source")
	case symbol.Is(model.Linked):
		d = d.Because("code or data outside the program relies on this name").Fix("declare an alias or a wrapper with the new name")
	case symbol.Is(model.WellKnown) || symbol.Node().Has(syntax.FlagImplicit) && symbol.File.Tree.Node(symbol.Ident).Token().Kind.IsKeyword():
		d = d.Because("the compiler knows it by this name")
	default:
		return diag.Diagnostic{}, false
	}
	return d, true
}

func keywordClash(at source.Span, from, to string) diag.Diagnostic {
	return diag.New(ReservedName, at, "cannot rename `%s` to `%s`, which is a keyword", from, to)
}

// linkedMember returns why a family's name is fixed, if it is part of the name by which the linker knows a member.
func linkedMember(programs []*model.Program, f *family, root member) (reason diag.Diagnostic, fixed bool) {
	if !root.Kind.IsType() && root.Kind != model.Namespace {
		return diag.Diagnostic{}, false
	}
	for _, program := range programs {
		for symbol := range program.Symbols() {
			for owner := symbol.Owner(); symbol.Is(model.Mangled) && owner != nil; owner = owner.Owner() {
				if f.holds(owner) {
					return diag.New(FixedName, root.Span(), "cannot rename the %s `%s`", root.Kind, root.Name).
						Because("code outside the program relies on this name").
						See(symbol.Span(), "the linker knows this "+symbol.Kind.String()+" by a name that includes it"), true
				}
			}
		}
	}
	return diag.Diagnostic{}, false
}

// obstacles returns why a family cannot be given a name, as far as that shows before the edits are tried.
func (r *run) obstacles(f *family, root member, to string) diag.List {
	if root.Kind == model.Component && (to[0] < 'A' || to[0] > 'Z') {
		return diag.List{diag.New(FixedName, root.Span(), "cannot rename the component `%s` to `%s`", root.Name, to).
			Because("a tag means a component only if it starts with a capital letter").Fix("choose a name that does")}
	}
	members := f.members()
	for _, m := range members {
		if reason, fixed := fixedName(m.Symbol); fixed && m.File != nil {
			return diag.List{withRoot(reason, root)}
		}
	}
	programs := edit.Programs(r.session.Views())
	if reason, fixed := linkedMember(programs, f, root); fixed {
		return diag.List{reason}
	}
	for _, m := range members {
		if m.File == nil {
			continue
		}
		if reason, editable := r.session.RequireEditable(m.Span()); !editable {
			return diag.List{withRoot(reason, root)}
		}
	}
	for _, o := range f.occurrences {
		if other := slices.IndexFunc(o.namesakes, func(s *model.Symbol) bool { return !f.holds(s) }); other >= 0 && f.renames(o) && !isShorthand(o.name) {
			namesake := o.namesakes[other]
			return diag.List{diag.New(FixedName, o.name.Span(), "cannot rename `%s` alone", f.word).
				Because("its name selects the %s that it takes its value from", namesake.Kind).
				Fix("rename that, and this follows").See(namesake.Span(), "it is named after this")}
		}
	}
	var collisions diag.List
	named := map[*model.Program][]*model.Symbol{}
	for _, program := range programs {
		for symbol := range program.Symbols() {
			if symbol.Name == to {
				named[program] = append(named[program], symbol)
			}
		}
	}
	for _, m := range members {
		if other := rival(m, to, named[m.program]); other != nil {
			collisions = append(collisions, diag.New(NameCollision, m.Span(), "cannot rename `%s`: there is already a `%s`", f.word, m.program.QualifiedName(other)).
				See(other.Span(), "the other "+other.Kind.String()+" is here"))
		}
	}
	return collisions
}

func withRoot(d diag.Diagnostic, root member) diag.Diagnostic {
	if d.Span == root.Span() {
		return d
	}
	return d.See(root.Span(), "it has to keep the same name as this "+root.Kind.String())
}

// rival returns a symbol that has the name in the place where a symbol is declared: a parameter, or one of
// those so named. Clashes that depend on scopes and imports are left to verification.
func rival(m member, name string, named []*model.Symbol) *model.Symbol {
	if m.File == nil {
		return nil
	}
	if m.Is(model.Local) {
		return rivalParameter(m.Symbol, name)
	}
	for _, other := range named {
		inImpl := func(s *model.Symbol) bool { return s.Parent != nil && s.Parent.Kind == model.Impl }
		switch {
		case other.Owner() != m.Owner():
		case m.Parent == other.Parent && m.Parent != nil && m.Parent.Kind != model.Namespace:
			return other
		case inImpl(m.Symbol) || inImpl(other):
		case m.Visibility == model.Private || other.Visibility == model.Private:
			if m.File == other.File {
				return other
			}
		case m.File.Module == other.File.Module:
			return other
		case m.Owner() != nil && (sees(m.File.Module, other) || sees(other.File.Module, m.Symbol)):
			return other
		}
	}
	return nil
}

func rivalParameter(symbol *model.Symbol, name string) *model.Symbol {
	if symbol.Parent == nil {
		return nil
	}
	for _, list := range [][]*model.Symbol{symbol.Parent.Params(), symbol.Parent.TypeParams()} {
		if index := slices.IndexFunc(list, func(s *model.Symbol) bool { return s.Name == name }); index >= 0 && slices.Contains(list, symbol) {
			return list[index]
		}
	}
	return nil
}

func sees(m *module.Module, symbol *model.Symbol) bool {
	return symbol.Visibility == model.Public &&
		slices.ContainsFunc(m.Imports, func(imported module.Import) bool { return imported.Module == symbol.File.Module })
}

// newOverrides returns the members that a rename would make replace others, which changes what calls run.
func newOverrides(before []edit.View, draft *edit.Draft, f *family, to string) (found diag.List) {
	for index, program := range edit.Programs(draft.Views()) {
		earlier := before[index].Program()
		for file := range program.Files() {
			old := earlier.File(file.Path())
			if old == nil || old == file || len(old.Symbols) != len(file.Symbols) {
				continue
			}
			for position, symbol := range file.Symbols {
				if was := old.Symbols[position]; len(symbol.Overrides()) > len(was.Overrides()) && symbol.Name == to {
					replaced := symbol.Overrides()[len(symbol.Overrides())-1]
					found = append(found, diag.New(NameCollision, was.Span(), "cannot rename `%s`: this would replace `%s`", f.word, program.QualifiedName(replaced)).
						See(replaced.Span(), "the other "+replaced.Kind.String()+" is here"))
				}
			}
		}
	}
	return found
}
