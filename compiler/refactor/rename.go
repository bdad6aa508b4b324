package refactor

import (
	"strings"

	"ex/compiler"
	"ex/compiler/edit"
	"ex/compiler/model"
)

// A renaming gives the symbol that from names the name to.
type renaming struct{ from, to string }

// Rename returns the refactoring that gives a symbol a new name. The symbol is named by its path, with `module:`
// in front if need be, or by a position such as `src/a.ch:12:7`. An error is a [compiler.UsageError].
//
// If the symbol is gone, and one with the new name stands in its place, the refactoring brings the uses up to date.
func Rename(language compiler.Language, symbol, name string) (Refactoring, error) {
	owner, _ := splitName(symbol)
	name = strings.TrimPrefix(name, owner)
	if !language.IsIdentifier(name) && !language.IsKeyword(name) {
		return nil, compiler.Usagef("`%s` is not a name; a rename gives a symbol a new name where it stands", name)
	}
	return &renaming{from: symbol, to: name}, nil
}

// A NotFoundError says that the target has neither the symbol of a rename, nor one with its new name.
type NotFoundError struct {
	// NewPath is the path that the symbol would have after the rename.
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
	if _, isPosition := model.ParsePosition(rule.from); isPosition {
		return r.renameAt(rule)
	}
	owner, _ := splitName(rule.from)
	views := r.session.Views()
	old, err := findSymbol(views, rule.from)
	isGone := err != nil && firstNamed(views, rule.from).Symbol == nil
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
	if !isGone {
		views = views[:1]
	}
	successor := firstNamed(views, owner+rule.to)
	switch {
	case successor.Symbol != nil && (isGone || err == nil && isCloser(successor, old)):
		return r.migrate(rule, successor)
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
	old, err := findSymbol(r.session.Views(), rule.from)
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

// firstNamed returns a symbol that fits a name, from the first view that has any.
func firstNamed(views []edit.View, name string) member {
	for _, view := range views {
		if found := view.Program().FindAll(name); found != nil {
			return member{found[0], view.Program()}
		}
	}
	return member{}
}

// findSymbol returns the symbol that a query names in the first view that has it.
func findSymbol(views []edit.View, query string) (member, error) {
	var first error
	for _, view := range views {
		program := view.Program()
		symbol, err := program.Find(query)
		if err == nil {
			return member{symbol, program}, nil
		}
		if program.FindAll(query) != nil {
			return member{}, err
		}
		if first == nil {
			first = err
		}
	}
	return member{}, first
}

// isCloser reports whether the old name is gone from a library, and only fits the end of another symbol's path.
// After a library has renamed its function `open` to `start`, the rule `open=start` does not mean this method:
//
//	struct Door { func open(&self) { } }
func isCloser(successor, old member) bool {
	if successor.File == nil || old.File == nil {
		return false
	}
	return len(successor.Path()) < len(old.Path()) && successor.File.Module.Origin > old.File.Module.Origin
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
	if r.ctx.Language().IsKeywordOfOutput(rule.to, root.Symbol) {
		return r.session.Refuse(keywordClash(root.Span(), root.Name, rule.to).
			Because("it is one in the code that the compiler writes, where this name stays as it is"))
	}
	files := cover(r.session.Views())
	f := newFamily(files, root)
	if reasons := r.obstacles(f, root, rule.to); reasons != nil {
		return r.session.Refuse(reasons...)
	}
	if reasons := r.objections(files, f, root, rule.to); reasons != nil {
		return r.session.Refuse(reasons...)
	}
	edits := make([]edit.Edit, 0, len(f.occurrences))
	r.doubts[rule] = r.outsideUses(files, root)
	for _, o := range f.occurrences {
		switch {
		case f.renames(o):
			edits = append(edits, r.respell(o, f, rule.to))
		case r.session.Editable(o.file.path()) && !o.file.isResolved(o.name) && couldMean(o, root):
			r.doubts[rule] = append(r.doubts[rule], unresolvedUse(o, root.Name))
		}
	}
	edits = append(edits, r.importEdits(f.word, rule.to, f.holds)...)
	edits = append(edits, quotedEdits(files, f, rule.to)...)
	edits = append(edits, r.docEdits(files, f, rule.to)...)
	if isUnnamedImport(root.Symbol) {
		edits = append(edits, nameImport(root.Node(), rule.to))
	}
	draft, err := r.session.Try(edits)
	if err != nil {
		return err
	}
	if reasons := newOverrides(r.session.Views(), draft, f, rule.to); reasons != nil {
		return r.session.Refuse(reasons...)
	}
	return r.session.Accept(draft)
}
