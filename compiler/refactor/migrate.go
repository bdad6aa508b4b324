package refactor

import (
	"slices"

	"ex/compiler/edit"
	"ex/compiler/model"
	"ex/compiler/module"
	"ex/compiler/source"
)

// migrate brings up to date the uses of a name that is gone, now that successor has taken its place.
// Those uses mean nothing, so each is tried with the new name, and kept if it then means the successor.
func (r *step) migrate(rule *renaming, successor member) error {
	_, word := splitName(rule.from)
	var candidates []occurrence
	var edits []edit.Edit
	for _, c := range r.editable(cover(r.session.Views())) {
		for name := range spelled(c.tree, word) {
			if o := (occurrence{name: name, file: c}); mayBeStale(o) {
				candidates = append(candidates, o)
				edits = append(edits, edit.Edit{Span: name.Span(), Text: rule.to})
			}
		}
	}
	imports := r.staleImports(word, rule.to, successor)
	r.doubts[rule] = r.outsideNames(word)
	if edits == nil && imports == nil {
		return nil
	}
	trial, err := r.session.Try(slices.Concat(edits, imports))
	if err != nil {
		return err
	}
	confirmed := placesOf(trial, successor)
	var kept []edit.Edit
	for index, o := range candidates {
		at := place{o.file.path(), trial.Start(index)}
		if isSuccessor, isResolved := confirmed[at]; isSuccessor {
			kept = append(kept, edits[index])
		} else if !isResolved && !o.file.isResolved(o.name) && couldMean(o, successor) {
			r.doubts[rule] = append(r.doubts[rule], unresolvedUse(o, word))
		}
	}
	if kept == nil && imports == nil {
		return nil
	}
	if len(kept) < len(edits) {
		trial, err = r.session.Try(slices.Concat(kept, imports))
		if err != nil {
			return err
		}
	}
	r.result.Mended = true
	return r.session.Accept(trial)
}

// mayBeStale reports whether a name means nothing, or a symbol that may have lost what it was tied to:
// a method that implements nothing, or an alias of nothing.
func mayBeStale(o occurrence) bool {
	for index, file := range o.file.files {
		switch symbol := file.SymbolOf(o.name); {
		case symbol == nil:
		case symbol.Kind == model.Alias:
			return symbol.Target() == nil
		default:
			isOwnMethod := symbol.Kind == model.Method && symbol.File != nil && symbol.File.Module.Origin == module.Own
			hasBases := symbol.Parent != nil && len(symbol.Parent.Bases()) > 0
			return isOwnMethod && hasBases && len(o.file.programs[index].Implemented(symbol)) == 0
		}
	}
	return true
}

// staleImports renames the word in each manifest that selects it from the successor's module.
func (r *step) staleImports(word, to string, successor member) (edits []edit.Edit) {
	r.eachImportedName(word, func(program *model.Program, from *module.Module, path []string, at source.Span) {
		path = append(slices.Clone(path[:len(path)-1]), to)
		if r.session.Editable(at.File.Path) && exports(program, from, path, successor.isLike) {
			edits = append(edits, edit.Edit{Span: at, Text: to})
		}
	})
	return edits
}

// isLike reports whether a symbol of any program has the same name in the same module.
func (m member) isLike(other *model.Symbol) bool {
	return other.File != nil && m.File != nil && slices.Equal(m.Path(), other.Path()) &&
		(m.Kind == model.Namespace || m.File.Module.Name == other.File.Module.Name)
}

// A place is an offset in a file with a real path.
type place struct {
	path   string
	offset uint32
}

// placesOf tells for each name in a draft that is spelled like the successor, and has a meaning,
// whether that is the successor or a symbol that is tied to it.
func placesOf(draft *edit.Draft, successor member) map[place]bool {
	f := survey(cover(draft.Views()), successor.Name)
	for _, key := range f.order {
		if successor.isLike(f.symbols[key][0].Symbol) {
			f.include(key)
		}
	}
	places := map[place]bool{}
	for _, o := range f.occurrences {
		if o.meanings != nil {
			places[place{o.file.path(), o.name.Span().Start}] = f.renames(o)
		}
	}
	return places
}
