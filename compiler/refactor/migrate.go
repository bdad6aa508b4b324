package refactor

import (
	"slices"

	"ex/compiler/edit"
	"ex/compiler/model"
	"ex/compiler/module"
)

// migrate brings up to date the uses of a name that is gone, now that successor has taken its place.
// Those uses mean nothing, so each is tried with the new name, and kept if it then means the successor.
func (r *step) migrate(rule *renaming, to string, successor *model.Symbol) error {
	_, word := splitName(rule.from)
	candidates := slices.DeleteFunc(r.current().names(word), func(name site) bool { return !mayBeStale(name) })
	var edits []edit.Edit
	for _, name := range candidates {
		edits = append(edits, edit.Edit{Span: name.node.Span(), Text: to})
	}
	imports := r.staleImports(word, to, successor)
	r.doubts[rule] = r.outsideNames(word)
	if edits == nil && imports == nil {
		return nil
	}
	trial, err := r.drafts.Try(slices.Concat(edits, imports))
	if err != nil {
		return err
	}
	confirmed := placesOf(r.after(trial), successor)
	var kept []edit.Edit
	for index, o := range candidates {
		at := place{o.node.Tree.File.Path, trial.Start(index)}
		if isSuccessor, isResolved := confirmed[at]; isSuccessor {
			kept = append(kept, edits[index])
		} else if !isResolved && !o.isResolved() && couldMean(o, successor) {
			r.doubts[rule] = append(r.doubts[rule], unresolvedUse(o, word))
		}
	}
	if kept == nil && imports == nil {
		return nil
	}
	if len(kept) < len(edits) {
		trial, err = r.drafts.Try(slices.Concat(kept, imports))
		if err != nil {
			return err
		}
	}
	r.result.Mended = true
	return r.accept(trial)
}

// mayBeStale reports whether a name means nothing, or a symbol that may have lost what it was tied to:
// a method that implements nothing, or an alias of nothing.
func mayBeStale(o site) bool {
	for _, reading := range o.readings {
		switch symbol := reading.File.SymbolOf(o.node); {
		case symbol == nil:
		case symbol.Kind == model.Alias:
			return symbol.Target() == nil
		default:
			isOwnMethod := symbol.Kind == model.Method && symbol.File != nil && symbol.File.Module.Origin == module.Own
			hasBases := symbol.Parent != nil && len(symbol.Parent.Bases()) > 0
			return isOwnMethod && hasBases && len(reading.Program.Implemented(symbol)) == 0
		}
	}
	return true
}

// staleImports renames the word in each manifest that selects it from the successor's module.
func (r *step) staleImports(word, to string, successor *model.Symbol) (edits []edit.Edit) {
	isSuccessor := func(symbol *model.Symbol) bool { return symbol.Key() == successor.Key() }
	for _, name := range r.importedNames(word) {
		path := append(slices.Clone(name.path[:len(name.path)-1]), to)
		if r.session.Editable(name.at.File.Path) && r.exports(name.from, path, isSuccessor) {
			edits = append(edits, edit.Edit{Span: name.at, Text: to})
		}
	}
	return edits
}

// A place is an offset in a file with a real path.
type place struct {
	path   string
	offset uint32
}

// placesOf tells for each name in a draft that is spelled like the successor, and has a meaning,
// whether that is the successor or a symbol that is tied to it.
func placesOf(drafted code, successor *model.Symbol) map[place]bool {
	f := survey(drafted, successor.Name)
	f.include(member{Symbol: successor})
	places := map[place]bool{}
	for _, o := range f.occurrences {
		if o.meanings != nil {
			places[place{o.node.Tree.File.Path, o.node.Span().Start}] = f.renames(o)
		}
	}
	return places
}
