package codemod

import (
	"slices"

	"ex/compiler/diag"
	"ex/compiler/edit"
	"ex/transformers/codemod/pattern"
)

// rewrite replaces the matches of a rule's pattern.
func (r *run) rewrite(rule *rule) error {
	found, doubts, err := r.find(rule.pattern)
	if err != nil {
		return err
	}
	r.doubts[rule] = doubts
	if len(found) == 0 && rule.origin == "" && !r.mending {
		r.explainSilence(rule)
	}
	if len(found) == 0 {
		return nil
	}
	rule.template.Resolve(edit.Programs(r.session.Views()))
	rewrites := map[string]*pattern.Rewrite{}
	var paths []string
	for index := range found {
		f := &found[index]
		if r.mending {
			f.matches = slices.DeleteFunc(f.matches, func(m *pattern.Match) bool { return !m.IsBroken() })
		}
		rewrites[f.tree.File.Path], paths = rule.template.Rewrite(f.tree, f.matches), append(paths, f.tree.File.Path)
	}
	draft, err := r.settle(paths, rewrites)
	if err != nil {
		return err
	}
	for _, path := range paths {
		for _, skip := range rewrites[path].Skips() {
			warning := diag.New(SkippedMatch, skip.Span, "this match is skipped").Because("%s", skip.Reason)
			if skip.Cause.File != nil {
				warning = warning.See(skip.Cause, "it is declared here")
			}
			r.ctx.Report(warning)
		}
	}
	if draft == nil {
		return nil
	}
	for _, f := range found {
		r.progressed = r.progressed || slices.ContainsFunc(f.matches, (*pattern.Match).IsBroken)
	}
	return r.session.Accept(draft)
}

// settle tries the rewrites' edits until each place comes out as meant, or is skipped. That ends, since
// every review that fails mends or skips a place for good. The draft is nil if no edit is left.
func (r *run) settle(paths []string, rewrites map[string]*pattern.Rewrite) (*edit.Draft, error) {
	for r.ctx.Context().Err() == nil {
		proposed, firstEdit, count := make([][]edit.Edit, len(paths)), make(map[string]int, len(paths)), 0
		for index, path := range paths {
			edits, err := rewrites[path].Edits()
			if err != nil {
				return nil, err
			}
			proposed[index], firstEdit[path], count = edits, count, count+len(edits)
		}
		if count == 0 {
			return nil, nil
		}
		draft, err := r.session.Try(slices.Concat(proposed...))
		if err != nil {
			return nil, err
		}
		good := true
		for _, c := range cover(draft.Views()) {
			start := func(index int) uint32 { return draft.Start(firstEdit[c.path()] + index) }
			if rewrite := rewrites[c.path()]; rewrite != nil && !rewrite.Review(pattern.Result{Tree: c.tree, AnalysisOf: c.analysisOf, Start: start}) {
				good = false
			}
		}
		if good {
			return draft, nil
		}
	}
	return nil, r.ctx.Context().Err()
}
