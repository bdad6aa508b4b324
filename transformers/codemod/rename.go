package codemod

import (
	"slices"

	"ex/compiler/diag"
	"ex/compiler/edit"
	"ex/compiler/model"
	"ex/compiler/source"
	"ex/compiler/syntax"
)

// rename gives a symbol a new name. If it is gone and the new one is there, it brings the uses up to date.
func (r *run) rename(rule *rule) error {
	views := r.session.Views()
	owner, word := splitName(rule.from)
	old, err := findSymbol(views, rule.from)
	isGone := err != nil && !slices.ContainsFunc(views, func(v edit.View) bool { return v.Program().FindAll(rule.from) != nil })
	if !r.mending && (isGone || err == nil && old.File == nil) {
		if alias, err := r.findAlias(rule.from, old.Symbol); err != nil {
			return err
		} else if alias != nil {
			return r.renameAlias(rule, *alias)
		}
	}
	var successor member
	if r.ctx.Language().IsIdentifier(word) {
		for _, view := range views {
			if found := view.Program().FindAll(owner + rule.to); len(found) > 0 {
				successor = member{found[0], view.Program()}
			}
			if successor.Symbol != nil || !isGone {
				break
			}
		}
	} else if isGone = false; err == nil && !r.mending {
		// Only now is the name at the position known, and the views that have to look for it are new.
		r.session.Notice(old.Name, rule.to)
		old, err = findSymbol(r.session.Views(), rule.from)
	}
	switch {
	case successor.Symbol != nil && (isGone || err == nil && isCloser(successor, old)):
		return r.migrate(rule, successor)
	case r.mending:
		return nil
	case isGone && rule.origin != "":
		r.ctx.Report(diag.New(IdleRule, source.Span{}, "%s does not apply: the target has neither `%s` nor `%s`", rule.origin, rule.from, owner+rule.to))
		return nil
	case err != nil:
		return err
	case old.Name == rule.to:
		return nil
	}
	return r.renameSymbol(rule, old)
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

// isCloser reports whether a rule's new name names a library's symbol more fully than its old name names any.
// Then the old one is gone, and only fits the end of some other symbol's path.
func isCloser(successor, old member) bool {
	return len(successor.Path()) < len(old.Path()) && successor.File != nil && old.File != nil && successor.File.Module.Origin > old.File.Module.Origin
}

func (r *run) renameSymbol(rule *rule, root member) error {
	if reason, fixed := fixedName(root.Symbol); fixed {
		return r.session.Refuse(reason)
	}
	if r.ctx.Language().IsKeyword(rule.to) {
		return r.session.Refuse(keywordClash(root.Span(), root.Name, rule.to))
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
	r.doubts[rule] = r.outsideUses(root)
	for _, o := range f.occurrences {
		switch {
		case f.renames(o):
			edits = append(edits, r.respell(o, f, rule.to))
		case r.session.Editable(o.file.path()) && !o.file.isResolved(o.name) && couldMean(o, root):
			r.doubts[rule] = append(r.doubts[rule], unresolvedUse(o, root.Name))
		}
	}
	edits = append(edits, slices.Concat(r.importEdits(f.word, rule.to, f.holds), quotedEdits(files, f, rule.to), r.docEdits(files, f, rule.to))...)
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

// couldMean reports whether a name that means nothing in any view stands where it could mean the symbol.
func couldMean(o occurrence, symbol member) bool {
	parent := o.name.Parent()
	isSelected := parent.Name() == o.name && (parent.Kind() == syntax.KindMember || parent.Kind() == syntax.KindFieldInit)
	switch {
	case parent.Kind() == syntax.KindForeign && symbol.Kind == model.Field && o.file.analysisOf(o.name) != nil:
		return false // an attribute or a prop of another component
	case isProp(symbol.Symbol):
		return parent.Kind() == syntax.KindForeign
	case symbol.Is(model.Local):
		scope := symbol.File.Enclosing(symbol.Node())
		return !isSelected && o.name.Tree == symbol.File.Tree && (scope == nil || scope.Node().Contains(o.name))
	case isSelected && symbol.Owner() == nil && o.file.analysisOf(o.name) != nil:
		return false
	case symbol.Visibility == model.Private:
		return o.name.Tree == symbol.File.Tree
	}
	return true
}

func unresolvedUse(o occurrence, name string) diag.Diagnostic {
	if o.file.analysisOf(o.name) == nil {
		return mayBeUse(o.name.Span(), name, deadReason)
	}
	return mayBeUse(o.name.Span(), name, "analysis cannot tell what it means")
}

func mayBeUse(at source.Span, name, reason string) diag.Diagnostic {
	return diag.New(UnreachedCode, at, "this may be a use of `%s`, and is not renamed", name).Because("%s", reason)
}

// outsideUses lists the symbol's name in scripts and unused files.
func (r *run) outsideUses(symbol member) (doubts diag.List) {
	if symbol.Is(model.Local) || symbol.Visibility == model.Private {
		return nil
	}
	return r.outsideNames(symbol.Name)
}

func (r *run) outsideNames(word string) (doubts diag.List) {
	for _, file := range r.outsideFiles() {
		for name := range spelled(file.tree, word) {
			doubts = append(doubts, mayBeUse(name.Span(), word, file.reason()))
		}
	}
	return doubts
}
