package refactor

import (
	"slices"

	"ex/compiler/diag"
	"ex/compiler/edit"
	"ex/compiler/model"
	"ex/compiler/source"
)

// collisions returns the symbols that already have a name where one of a family is declared.
func collisions(programs []*model.Program, f *family, to string) (found diag.List) {
	named := map[*model.Program][]*model.Symbol{}
	for _, program := range programs {
		for symbol := range program.Symbols() {
			if symbol.Name == to {
				named[program] = append(named[program], symbol)
			}
		}
	}
	for _, m := range f.members() {
		if other := rival(m, to, named[m.program]); other != nil {
			name := m.program.QualifiedName(other)
			found = append(found, collision(m.Span(), other, "cannot rename `%s`: there is already a `%s`", f.word, name))
		}
	}
	return found
}

func collision(at source.Span, other *model.Symbol, format string, args ...any) diag.Diagnostic {
	return diag.New(NameCollision, at, format, args...).See(other.Span(), "the other "+other.Kind.String()+" is here")
}

// rival returns a symbol that has the name where m is declared: a parameter beside it, or one of the
// named symbols. Clashes that depend on scopes and imports are left to verification.
func rival(m member, name string, named []*model.Symbol) *model.Symbol {
	if m.File == nil {
		return nil
	}
	if m.Is(model.Local) {
		return rivalParameter(m.Symbol, name)
	}
	for _, other := range named {
		if m.program.Language.Conflicts(m.Symbol, other) {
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
		index := slices.IndexFunc(list, func(s *model.Symbol) bool { return s.Name == name })
		if index >= 0 && slices.Contains(list, symbol) {
			return list[index]
		}
	}
	return nil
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
					name := program.QualifiedName(replaced)
					found = append(found, collision(was.Span(), replaced, "cannot rename `%s`: this would replace `%s`", f.word, name))
				}
			}
		}
	}
	return found
}
