package refactor

import (
	"cmp"
	"slices"

	"ex/compiler/diag"
	"ex/compiler/edit"
	"ex/compiler/parallel"
	"ex/compiler/refactor/internal/pattern"
	"ex/compiler/view"
)

// A rewriting replaces the matches of a pattern.
type rewriting struct {
	pattern  *pattern.Pattern
	template *pattern.Template
}

// Rewrite returns the refactoring that replaces each match of a pattern with code, which can use the pattern's
// variables. Empty code deletes statements and declarations. An error is a [ex/compiler.UsageError].
func Rewrite(p *Pattern, code string) (Refactoring, error) {
	template, err := p.parsed.Template(code)
	if err != nil {
		return nil, err
	}
	return &rewriting{p.parsed, template}, nil
}

func (rule *rewriting) apply(s *step) error { return s.rewrite(rule) }

// A fileRewrite is a rule's work on one file.
type fileRewrite struct {
	*pattern.Rewrite
	path string
	// firstEdit is the index of its first edit in the last draft.
	firstEdit int
}

// rewrite replaces the matches of a rule's pattern.
func (r *step) rewrite(rule *rewriting) error {
	found, doubts, err := r.find(rule.pattern)
	if err != nil {
		return err
	}
	r.doubts[rule] = doubts
	r.result.Matched = len(found) > 0
	if !r.result.Matched {
		return nil
	}
	rule.template.Resolve(r.current().findAll)
	rewrites := make([]fileRewrite, len(found))
	parallel.Each(len(found), func(index int) {
		f := &found[index]
		if r.mending {
			f.matches = slices.DeleteFunc(f.matches, func(m *pattern.Match) bool { return !m.IsBroken() })
		}
		rewrites[index] = fileRewrite{Rewrite: rule.template.Rewrite(f.tree, f.matches), path: f.tree.File.Path}
	})
	draft, err := r.settle(rewrites)
	if err != nil {
		return err
	}
	r.result.Skips = skipsOf(rewrites)
	if draft == nil {
		return nil
	}
	for _, f := range found {
		r.result.Mended = r.result.Mended || slices.ContainsFunc(f.matches, (*pattern.Match).IsBroken)
	}
	return r.accept(draft)
}

func skipsOf(rewrites []fileRewrite) (warnings diag.List) {
	for _, rewrite := range rewrites {
		for _, skip := range rewrite.Skips() {
			warning := diag.New(SkippedMatch, skip.Span, "this match is skipped").Because("%s", skip.Reason)
			if skip.Cause.File != nil {
				warning = warning.See(skip.Cause, "it is declared here")
			}
			warnings = append(warnings, warning)
		}
	}
	return warnings
}

// settle tries the rewrites' edits until each place comes out as meant, or is skipped. That ends, since
// every review that fails mends or skips a place for good. The draft is nil if no edit is left.
func (r *step) settle(rewrites []fileRewrite) (*edit.Draft, error) {
	for r.ctx.Context().Err() == nil {
		edits, err := editsOf(rewrites)
		if err != nil || len(edits) == 0 {
			return nil, err
		}
		draft, err := r.session.Try(edits)
		if err != nil || r.review(rewrites, draft) {
			return draft, err
		}
	}
	return nil, r.ctx.Context().Err()
}

func editsOf(rewrites []fileRewrite) ([]edit.Edit, error) {
	edits := make([][]edit.Edit, len(rewrites))
	errs := make([]error, len(rewrites))
	parallel.Each(len(rewrites), func(index int) {
		defer parallel.Blame(rewrites[index].path)
		edits[index], errs[index] = rewrites[index].Edits()
	})
	count := 0
	for index := range rewrites {
		rewrites[index].firstEdit = count
		count += len(edits[index])
	}
	return slices.Concat(edits...), cmp.Or(errs...)
}

// review reports whether each file of a draft has come out as meant.
func (r *step) review(rewrites []fileRewrite, draft *edit.Draft) bool {
	paths := map[string]bool{}
	for _, rewrite := range rewrites {
		paths[rewrite.path] = true
	}
	files := r.after(draft).read(func(file *view.File) bool { return paths[file.Tree.File.Path] })
	good := make([]bool, len(rewrites))
	parallel.Each(len(rewrites), func(index int) {
		rewrite := rewrites[index]
		defer parallel.Blame(rewrite.path)
		at, exists := slices.BinarySearchFunc(files, rewrite.path, func(file readFile, path string) int {
			return cmp.Compare(file.tree.File.Path, path)
		})
		start := func(edit int) uint32 { return draft.Start(rewrite.firstEdit + edit) }
		good[index] = !exists || rewrite.Review(pattern.Result{Tree: files[at].tree, AnalysesOf: files[at].analysesOf, Start: start})
	})
	return !slices.Contains(good, false)
}
