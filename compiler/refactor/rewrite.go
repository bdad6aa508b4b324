package refactor

import (
	"cmp"
	"maps"
	"slices"

	"ex/compiler"
	"ex/compiler/diag"
	"ex/compiler/edit"
	"ex/compiler/parallel"
	"ex/compiler/refactor/internal/pattern"
	"ex/compiler/source"
	"ex/compiler/view"
)

// A rewriting replaces the matches of a pattern.
type rewriting struct {
	pattern  *pattern.Pattern
	template *pattern.Template
}

// Rewrite returns the refactoring that replaces each match of a pattern with code, which can use the pattern's
// variables. Empty code deletes statements and declarations. An error is a usage error.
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
	// before is the file as it is without the edits.
	before readFile
	// firstEdit is the index of its first edit in the last draft.
	firstEdit int
}

// rewrite replaces the matches of a rule's pattern.
func (r *step) rewrite(rule *rewriting) error {
	if r.mending && r.selfMatching[rule] {
		return nil
	}
	if name := rule.pattern.Module; name != "" && r.current().moduleNamed(name) == nil {
		return r.unlessMending(&NotFoundError{cause: compiler.Usagef("the target has no module named `%s`", name)})
	}
	found, doubts, err := r.find(rule.pattern)
	if err != nil {
		return err
	}
	r.doubts[rule] = doubts
	r.result.Matched = len(found) > 0
	if !r.result.Matched {
		return nil
	}
	rule.template.Resolve(r.current().finderFor(rule.pattern))
	rewrites := make([]fileRewrite, len(found))
	parallel.Each(len(found), func(index int) {
		f := &found[index]
		if r.mending {
			f.matches = slices.DeleteFunc(f.matches, func(m *pattern.Match) bool { return !m.IsBroken() })
		}
		rewrites[index] = fileRewrite{Rewrite: rule.template.Rewrite(f.tree, f.matches), path: f.tree.File.Path, before: f.readFile}
	})
	draft, err := r.settle(rewrites)
	if err != nil {
		return err
	}
	for _, rewrite := range rewrites {
		r.settleUses(rewrite.Handled())
	}
	if draft != nil {
		for _, f := range found {
			r.result.Mended = r.result.Mended || slices.ContainsFunc(f.matches, (*pattern.Match).IsBroken)
		}
		if err := r.acceptRewrite(rule, rewrites, draft); err != nil {
			return err
		}
	}
	r.skips = append(r.skips, skipsOf(rewrites)...)
	return nil
}

// acceptRewrite takes the draft of a rule, and notes what follows from it.
func (r *step) acceptRewrite(rule *rewriting, rewrites []fileRewrite, draft draftStep) error {
	var owed map[place]diag.Diagnostic
	if rule.pattern.ChangesParameters() {
		owed = r.usesToChange(draft, pathsOf(rewrites))
	}
	matchesOutput := r.inAnyResult(rewrites, draft, func(rewrite fileRewrite, result pattern.Result) bool {
		return rewrite.MatchesOutput(rule.pattern, result)
	})
	if err := r.accept(draft); err != nil {
		return err
	}
	maps.Copy(r.account.owed, owed)
	if matchesOutput {
		r.selfMatching[rule] = true
		r.ctx.Report(diag.New(matchesOwnOutput, source.Span{}, "the rule for `%s` matches its own output, so apply it only once", rule.pattern))
	}
	return nil
}

func skipsOf(rewrites []fileRewrite) (warnings diag.List) {
	for _, rewrite := range rewrites {
		for _, skip := range rewrite.Skips() {
			warning := diag.New(skippedMatch, skip.Span, "this match is skipped").Because("%s", skip.Reason)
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
func (r *step) settle(rewrites []fileRewrite) (draftStep, error) {
	for r.ctx.Context().Err() == nil {
		edits, err := editsOf(rewrites)
		if err != nil || len(edits) == 0 {
			return nil, err
		}
		draft, err := r.drafts.Try(edits)
		isAmiss := func(rewrite fileRewrite, result pattern.Result) bool { return !rewrite.Review(result) }
		if err != nil || !r.inAnyResult(rewrites, draft, isAmiss) {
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

func pathsOf(rewrites []fileRewrite) map[string]bool {
	paths := map[string]bool{}
	for _, rewrite := range rewrites {
		paths[rewrite.path] = true
	}
	return paths
}

// inAnyResult tests what each rewrite has made of its file in a draft, and reports whether the test holds for one.
func (r *step) inAnyResult(rewrites []fileRewrite, draft draftStep, test func(fileRewrite, pattern.Result) bool) bool {
	paths := pathsOf(rewrites)
	files := r.after(draft).read(func(file *view.File) bool { return paths[file.Tree.File.Path] })
	holds := make([]bool, len(rewrites))
	parallel.Each(len(rewrites), func(index int) {
		rewrite := rewrites[index]
		defer parallel.Blame(rewrite.path)
		at, exists := slices.BinarySearchFunc(files, rewrite.path, func(file readFile, path string) int {
			return cmp.Compare(file.tree.File.Path, path)
		})
		start := func(edit int) uint32 { return draft.Start(rewrite.firstEdit + edit) }
		holds[index] = exists && test(rewrite, pattern.Result{
			Tree:          files[at].tree,
			AnalysesOf:    files[at].analysesOf,
			ProgramOf:     files[at].programOf,
			ProgramBefore: rewrite.before.programOf,
			Start:         start,
		})
	})
	return slices.Contains(holds, true)
}
