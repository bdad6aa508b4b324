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
	f := fixer{ctx: ctx, stdout: stdout, stderr: stderr, changed: map[string]bool{}, futile: map[kind]bool{}}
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
	// before has, for each kind that the last pass fixed, how many findings it had.
	before map[kind]int
	// futile are the kinds whose fix did not remove the finding. Applying it again would only pile up text.
	futile map[kind]bool
}

// A kind is the findings that look alike from one pass to the next, when their offsets have changed.
type kind struct {
	path, message string
	code          diag.Code
}

func kindOf(d diag.Diagnostic) kind { return kind{d.Span.Position().Path, d.Message, d.Code} }

func (f *fixer) repeat(pass Pass) error {
	for passes := 0; ; passes++ {
		findings, outcome := pass(f.ctx)
		if outcome != nil && !errors.Is(outcome, compiler.ErrFindings) || passes == maxPasses {
			return outcome
		}
		counts := f.count(findings)
		fixes, skipped := f.choose(findings)
		written, refused, err := write(f.ctx, fixes)
		if err != nil {
			return err
		}
		var next *compiler.TransformerContext
		if len(written) > 0 {
			next = host.Of(f.ctx).Refresh(func(string) bool { return true })
		}
		if next == nil {
			f.ctx.Report(slices.Concat(skipped, refused)...)
			return outcome
		}
		f.note(written, counts)
		f.ctx = next
		f.stdout.drop()
		f.stderr.drop()
	}
}

// count returns how many findings each kind has, and notes the kinds that the last pass has not made fewer.
func (f *fixer) count(findings []report.Finding) map[kind]int {
	counts := map[kind]int{}
	for _, finding := range findings {
		counts[kindOf(finding.Diagnostic)]++
	}
	for k, count := range f.before {
		f.futile[k] = counts[k] >= count
	}
	return counts
}

func (f *fixer) note(written diag.List, counts map[kind]int) {
	f.applied += len(written)
	f.before = map[kind]int{}
	for _, d := range written {
		f.before[kindOf(d)] = counts[kindOf(d)]
		for _, e := range d.Edits {
			f.changed[e.Span.File.Path] = true
		}
	}
}

// choose returns the diagnostics whose fixes can be made together. Of two that overlap, the first is taken.
// It warns once of each file that would be fixed, but cannot be written.
func (f *fixer) choose(findings []report.Finding) (chosen, warnings diag.List) {
	taken := claims{}
	faults := map[string]error{}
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
		isWanted := finding.HasSafeFix() && !f.futile[kindOf(finding.Diagnostic)] && !slices.ContainsFunc(finding.Edits, f.isOffLimits)
		if !isWanted || slices.ContainsFunc(finding.Edits, isUnwritable) {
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
