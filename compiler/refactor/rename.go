package refactor

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"ex/compiler"
	"ex/compiler/edit"
	"ex/compiler/internal/naming"
	"ex/compiler/model"
	"ex/compiler/module"
)

// A renaming gives the symbol that from names the name to.
type renaming struct{ from, to string }

// Rename returns the refactoring that gives a symbol a new name. The symbol is named by its path, with `module:`
// in front if need be, or by a position such as `src/a.ch:12:7`. An error is a usage error.
//
// If the symbol is gone, and one with the new name stands in its place, the refactoring brings the uses up to date.
func Rename(language model.Language, symbol, name string) (Refactoring, error) {
	owner, _ := splitName(symbol)
	name = strings.TrimPrefix(name, owner)
	if !language.IsIdentifier(name) && !language.IsKeyword(name) {
		return nil, compiler.Usagef("`%s` is not a name; a rename gives a symbol a new name where it stands", name)
	}
	return &renaming{from: symbol, to: name}, nil
}

// A NotFoundError says that the target has neither the symbol of a refactoring, nor one in its new place.
type NotFoundError struct {
	// NewPath is the path that the symbol would have after a rename or a move. It is empty for other refactorings.
	NewPath string
	cause   error
}

// Error says which symbol was not found, and what may have been meant.
func (e *NotFoundError) Error() string { return e.cause.Error() }

// Unwrap returns the error of the search for the symbol.
func (e *NotFoundError) Unwrap() error { return e.cause }

func (rule *renaming) apply(s *step) error { return s.rename(rule) }

// splitName cuts a qualified name after its last separator.
func splitName(name string) (owner, last string) {
	cut := strings.LastIndexAny(name, ":.") + 1
	return name[:cut], name[cut:]
}

// rename gives a symbol a new name. If it is gone and the new one is there, it brings the uses up to date.
func (r *step) rename(rule *renaming) error {
	if _, isPosition := naming.ParsePosition(rule.from); isPosition {
		return r.renameAt(rule)
	}
	owner, _ := splitName(rule.from)
	old, err := r.findSymbol(rule.from)
	isGone := err != nil && r.current().findAll(rule.from) == nil
	// An import's alias wins over a symbol that only has the name at the end of its path, or that is in a library.
	if err != nil || len(old.Path()) > 1 || !r.isEditable(old.File.Module) {
		alias, err := r.findAlias(rule.from, nil)
		if err != nil {
			return err
		}
		if alias != nil && (isGone || r.isEditable(alias.module)) {
			return r.renameAlias(rule, alias)
		}
	}
	findAll := r.session.Targets()[0].Context.Analyze().FindAll
	if isGone {
		findAll = r.current().findAll
	}
	successors := findAll(r.current().withModuleID(owner + rule.to))
	if isGone && successors == nil {
		successors = r.findParameter(owner + rule.to)
	}
	if isGone && successors == nil {
		if found, err := r.migrateAhead(rule); found {
			return err
		}
	}
	switch {
	case successors != nil && (isGone || r.fitsOnlyFartherSymbols(rule.from, successors[0])):
		return r.migrate(rule, rule.to, successors[0])
	case r.mending:
		return nil
	case isGone:
		return &NotFoundError{NewPath: owner + rule.to, cause: err}
	case err != nil:
		return err
	}
	return r.renameSymbol(rule, old)
}

// renameAt renames what is named at a position.
func (r *step) renameAt(rule *renaming) error {
	if r.mending {
		return nil
	}
	old, err := r.findSymbol(rule.from)
	if err != nil || old.File == nil {
		if alias, _ := r.findAlias(rule.from, old.Symbol); alias != nil {
			return r.renameAlias(rule, alias)
		}
	}
	if err != nil {
		return err
	}
	return r.renameSymbol(rule, old)
}

// findSymbol returns the symbol that a query names in the first target and configuration that have it.
func (r *step) findSymbol(query string) (member, error) {
	query = r.current().withModuleID(query)
	var first error
	for _, target := range r.session.Targets() {
		found, err := target.Context.View().Find(query)
		if err == nil {
			return member{found.Symbol, found.Program}, nil
		}
		if !errors.Is(err, compiler.ErrUsage) {
			r.incomplete = cmp.Or(r.incomplete, err)
			return member{}, err
		}
		if isAmbiguous := (code{r, []edit.Target{target}}).findAll(query) != nil; isAmbiguous {
			return member{}, err
		}
		first = cmp.Or(first, err)
	}
	return member{}, first
}

// findParameter returns the parameter that a query names, which a search among declarations does not find.
func (r *step) findParameter(query string) []*model.Symbol {
	found, err := r.findSymbol(query)
	if err != nil || found.Kind != model.Parameter {
		return nil
	}
	return []*model.Symbol{found.Symbol}
}

// fitsOnlyFartherSymbols reports whether a successor is closer to an old name than each symbol that the name still finds.
func (r *step) fitsOnlyFartherSymbols(from string, successor *model.Symbol) bool {
	found := r.current().findAll(from)
	return found != nil && !slices.ContainsFunc(found, func(old *model.Symbol) bool { return !isCloser(successor, old) })
}

// isCloser reports whether the old name is gone from a library, and only fits the end of another symbol's path.
// After a library has renamed its function `open` to `start`, the rule `open=start` does not mean this method:
//
//	struct Door { func open(&self) { } }
func isCloser(successor, old *model.Symbol) bool {
	if successor.File == nil || old.File == nil {
		return false
	}
	isElsewhere := successor.File.Module.Origin > old.File.Module.Origin || old.File.Module.Origin == module.Embedded
	return len(successor.Path()) < len(old.Path()) && isElsewhere
}

// renameSymbol renames a symbol with its family, or refuses to.
func (r *step) renameSymbol(rule *renaming, root member) error {
	if root.Name == rule.to {
		return nil
	}
	if reason, fixed := fixedName(root.Symbol); fixed {
		return r.session.Refuse(reason)
	}
	if r.ctx.Language().IsKeyword(rule.to) {
		return r.session.Refuse(keywordClash(root.Span(), root.Name, rule.to))
	}
	f := survey(r.current(), root.Name)
	f.include(root)
	if reasons := r.obstacles(f, root, rule.to); reasons != nil {
		return r.session.Refuse(reasons...)
	}
	if reasons := r.objections(f, root, rule.to); reasons != nil {
		return r.session.Refuse(reasons...)
	}
	if reasons := r.outputClashes(f, root, rule.to); reasons != nil {
		return r.session.Refuse(reasons...)
	}
	edits := make([]edit.Edit, 0, len(f.occurrences))
	r.doubts[rule] = slices.Concat(r.possibleUses(f, root), r.unknownNamesakes(f, root, rule.to))
	for _, o := range f.occurrences {
		if f.renames(o) {
			edits = append(edits, r.respell(o, f, rule.to))
		}
	}
	edits = append(edits, r.importEdits(f.word, rule.to, f.holds)...)
	edits = append(edits, r.quotedEdits(f, rule.to)...)
	edits = append(edits, r.docEdits(f, rule.to)...)
	if isUnnamedImport(root.Symbol) {
		edits = append(edits, nameImport(root.Node(), rule.to))
	}
	draft, err := r.drafts.Try(edits)
	if err != nil {
		return err
	}
	if reasons := r.newOverrides(draft, edits, f.word, rule.to); reasons != nil {
		return r.session.Refuse(reasons...)
	}
	return r.accept(draft)
}
