package refactor

import (
	"cmp"
	"slices"

	"ex/compiler/diag"
	"ex/compiler/edit"
	"ex/compiler/internal/evaluation"
	"ex/compiler/model"
	"ex/compiler/source"
)

// collisions returns the symbols that already have a name where one of a family is declared.
func (r *step) collisions(f *family, to string) (found diag.List) {
	var paths []string
	for _, declared := range r.current().declarations(to) {
		paths = append(paths, declared.File.Path())
	}
	slices.Sort(paths)
	paths = slices.Compact(paths)
	reported := map[source.Span]bool{}
	for _, m := range f.members() {
		if other := rival(m, to, paths); other != nil && !reported[m.Span()] {
			reported[m.Span()] = true
			found = append(found, collision(m.Span(), other, "cannot rename `%s`: there is already a `%s`", f.word, r.qualified(other)))
		}
	}
	return found
}

func (r *step) qualified(symbol *model.Symbol) string {
	return r.session.Targets()[0].Context.Analyze().QualifiedName(symbol)
}

func collision(at source.Span, other *model.Symbol, format string, args ...any) diag.Diagnostic {
	return diag.New(nameCollision, at, format, args...).See(other.Span(), "the other "+other.Kind.String()+" is here")
}

// rival returns a symbol that has the name where m is declared: a parameter beside it, or one that the files
// with the given paths declare. Clashes that depend on scopes, imports or further conditions are left to verification.
func rival(m member, name string, paths []string) *model.Symbol {
	if m.File == nil || m.program == nil {
		return nil
	}
	if m.Is(model.Local) {
		return rivalParameter(m.Symbol, name)
	}
	for _, path := range paths {
		file := m.program.File(path)
		if file == nil {
			continue
		}
		for _, other := range file.Symbols {
			if other.Name == name && evaluation.RulesOf(m.program.Language).Conflicts(m.Symbol, other) {
				return other
			}
		}
	}
	return nil
}

func rivalParameter(symbol *model.Symbol, name string) *model.Symbol {
	if symbol.Parent == nil {
		return nil
	}
	for _, list := range [][]*model.Symbol{symbol.Parent.Params(), symbol.Parent.TypeParams()} {
		index := slices.IndexFunc(list, func(s *model.Symbol) bool { return s.Name == name })
		if index >= 0 && slices.Contains(list, symbol) {
			return list[index]
		}
	}
	return nil
}

// newOverrides returns the members that a rename would make replace others, which changes what calls run.
// Members that had one name before are renamed together, so a replacement is new if only one side of it is renamed.
func (r *step) newOverrides(draft draftStep, edits []edit.Edit, from, to string) (found diag.List) {
	if current := r.current(); current.declarations(to) == nil && len(current.names(to)) == 0 {
		return nil // no other member has the name
	}
	renamed := map[place]source.Span{}
	for index, e := range edits {
		name := e.Kept[0]
		renamed[place{e.Span.File.Path, draft.Start(index) + uint32(name.Start)}] = name.From
	}
	formerSpan := func(symbol *model.Symbol) (at source.Span, isRenamed bool) {
		at, isRenamed = renamed[place{symbol.Span().Position().Path, symbol.Span().Start}]
		return cmp.Or(at, symbol.Span()), isRenamed
	}
	check := func(replacing, replaced *model.Symbol) {
		at, isRenamed := formerSpan(replacing)
		if _, isRenamedToo := formerSpan(replaced); isRenamed != isRenamedToo {
			found = append(found, collision(at, replaced, "cannot rename `%s`: this would replace `%s`", from, r.qualified(replaced)))
		}
	}
	f := survey(r.after(draft), to)
	for _, o := range f.occurrences {
		for _, reading := range o.readings {
			if use, isName := reading.File.ReferenceOf(o.node); isName && use.Role == model.Definition {
				for _, replaced := range use.Symbol.Overrides() {
					check(use.Symbol, replaced)
				}
			}
		}
	}
	for _, conformance := range f.conformances {
		check(conformance.Symbol, conformance.Base)
	}
	return found.Sorted()
}
