// Package autofix is --fix: it runs a transformer, and applies the safe fixes of its findings through the verified write.
package autofix

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"ex/compiler"
	"ex/compiler/diag"
	"ex/compiler/edit"
	"ex/compiler/source"
	"ex/internal/host"
	"ex/internal/report"
)

// maxPasses is how often fixes are written. One fix can wait for another that it overlaps, or bring the next finding to light.
const maxPasses = 10

// A Pass runs the transformer once, and returns the findings that the run would show.
type Pass func(*compiler.TransformerContext) ([]report.Finding, error)

// Run repeats a pass until no fix is left to apply. It returns the context of the last one, which has what is still to report.
// Only that pass's results and messages are shown.
func Run(run context.Context, job compiler.Job, pass Pass) (*compiler.TransformerContext, error) {
	stdout := &heldOutput{to: job.Stdout}
	stderr := &heldOutput{to: job.Stderr}
	job.Stdout = stdout
	job.Stderr = stderr
	ctx, err := compiler.NewContext(run, job)
	if err != nil {
		return nil, err
	}
	f := fixer{ctx: ctx, stdout: stdout, stderr: stderr, changed: map[string]bool{}}
	err = f.repeat(pass)
	if f.applied > 0 {
		fmt.Fprintf(stderr, "fixed %s in %s\n", report.Counted(f.applied, "finding"), report.Counted(len(f.changed), "file"))
	}
	failure := errors.Join(stdout.release(), stderr.release())
	if failure != nil {
		return f.ctx, failure
	}
	return f.ctx, err
}

// A fixer is the state of --fix between passes.
type fixer struct {
	ctx            *compiler.TransformerContext
	stdout, stderr *heldOutput
	// applied counts the fixes that are written, and changed has the paths of their files.
	applied int
	changed map[string]bool
	// sites are where fixes have been written.
	sites []site
}

func (f *fixer) repeat(pass Pass) error {
	for passes := 0; ; passes++ {
		findings, outcome := pass(f.ctx)
		if outcome != nil && !errors.Is(outcome, compiler.ErrFindings) || passes == maxPasses {
			return outcome
		}
		found := censusOf(findings)
		written, warnings, err := f.fix(findings, found.futileAt(f.sites))
		if err != nil && passes > 0 {
			return fmt.Errorf("after the first fixes were written, %w", err)
		}
		if err != nil {
			return err
		}
		var next *compiler.TransformerContext
		if len(written) > 0 {
			next = host.Of(f.ctx).Refresh(func(string) bool { return true })
		}
		if next == nil {
			f.ctx.Report(warnings...)
			return outcome
		}
		f.note(written, found)
		f.ctx = next
		f.stdout.drop()
		f.stderr.drop()
	}
}

// fix writes the fixes of one pass, and warns of those that it leaves out. Needless comments go only when no other fix
// is left, since one can make a comment needed: with `y` gone from `const y = x`, an allowed `x` is unread again.
func (f *fixer) fix(findings []report.Finding, futile map[place]bool) (written, warnings diag.List, err error) {
	var others, comments []report.Finding
	for _, finding := range findings {
		switch {
		case !finding.HasSafeFix() || slices.ContainsFunc(finding.Edits, f.isOffLimits):
		case futile[placeOf(finding.Diagnostic)]:
			warnings = append(warnings, repeated(finding.Diagnostic))
		case finding.Code == report.NeedlessAllowance:
			comments = append(comments, finding)
		default:
			others = append(others, finding)
		}
	}
	faults := map[string]error{}
	for _, group := range [][]report.Finding{others, comments} {
		fixes, skipped := choose(group, faults)
		written, refused, err := write(f.ctx, fixes)
		warnings = slices.Concat(warnings, skipped, refused)
		if err != nil || len(written) > 0 {
			return written, warnings, err
		}
	}
	return nil, warnings, nil
}

func (f *fixer) note(written diag.List, found census) {
	f.applied += len(written)
	for _, d := range written {
		f.sites = append(f.sites, found.siteOf(d))
		for _, e := range d.Edits {
			f.changed[e.Span.File.Path] = true
		}
	}
	f.sites = follow(f.sites, editsOf(written))
}

// choose returns the diagnostics whose fixes can be made together. Of two that overlap, the first is taken.
// It warns once of each file that would be fixed, but cannot be written. Faults has the files that it has tried.
func choose(findings []report.Finding, faults map[string]error) (chosen, warnings diag.List) {
	taken := claims{}
	isUnwritable := func(e source.Edit) bool {
		path := e.Span.File.Path
		fault, isKnown := faults[path]
		if isKnown {
			return fault != nil
		}
		fault = edit.RequireWritable(path)
		faults[path] = fault
		if fault != nil {
			warnings = append(warnings, unwritable(e.Span, fault))
		}
		return fault != nil
	}
	for _, finding := range findings {
		if slices.ContainsFunc(finding.Edits, isUnwritable) {
			continue
		}
		isFree := taken.claim(finding.Edits)
		if isFree {
			chosen = append(chosen, finding.Diagnostic)
		}
	}
	return chosen, warnings
}

func (f *fixer) isOffLimits(e source.Edit) bool {
	return e.Span.File == nil || f.ctx.Job().Excludes(e.Span.File.Path)
}
