package driver

import (
	"bufio"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"

	"ex/compiler"
	"ex/compiler/source"
	"ex/internal/host"
	"ex/internal/report"
	"ex/runner/internal/policy"
)

// reporting is what the flags say about a run's findings.
type reporting struct {
	// output is empty for standard output.
	output string
	format report.Format
	// baseline is nil for the project's usual one, and empty for none.
	baseline                         *string
	denyWarnings, fix, writeBaseline bool
	// hasFix says that --fix is the driver's.
	hasFix bool
}

// register adds the flags, but for those that the transformer has itself: its own keep their meaning.
func (r *reporting) register(shared, own *flag.FlagSet) {
	r.format = report.Text
	var all flag.FlagSet
	all.Var(&r.format, "report", "also write the diagnostics as `FORMAT`: "+report.FormatNames)
	all.StringVar(&r.output, "report-output", "", "write that report to `FILE`, not to standard output")
	if own.Lookup("format") == nil {
		all.Var(&r.format, "format", "write the diagnostics as `FORMAT`; the same as --report")
	}
	if own.Lookup("format") == nil && own.Lookup("output") == nil {
		all.StringVar(&r.output, "output", "", "write the diagnostics to `FILE`; the same as --report-output")
	}
	all.BoolVar(&r.denyWarnings, "deny-warnings", false, "report warnings as errors")
	all.BoolVar(&r.fix, "fix", false, "apply the fixes that are safe, once the result is verified")
	all.BoolVar(&r.writeBaseline, "write-baseline", false, "record the findings in the baseline, so that later runs report only new ones")
	all.Func("baseline", "the baseline is `FILE`, or none if that is empty (default: the project's "+policy.BaselineName+")",
		func(path string) error {
			r.baseline = &path
			return nil
		})
	all.VisitAll(func(f *flag.Flag) {
		if own.Lookup(f.Name) == nil {
			shared.Var(f.Value, f.Name, f.Usage)
		}
	})
	r.hasFix = own.Lookup("fix") == nil
}

// protectTyped makes the flags that go with a typed one count as typed, so that ex.toml overrides none of them. They are its
// other name, and the output of a format, since the project's file is meant for the project's format.
func protectTyped(shared *flag.FlagSet) {
	companions := map[string][]string{
		"report":        {"format", "output", "report-output"},
		"format":        {"report", "output", "report-output"},
		"report-output": {"output"},
		"output":        {"report-output"},
	}
	shared.Visit(func(f *flag.Flag) {
		for _, name := range companions[f.Name] {
			countAsTyped(shared, name)
		}
	})
}

// keepFormats makes the formats count as typed. It is for a run on standard input, whose output an editor puts into a file,
// so that ex.toml cannot add a report to that.
func keepFormats(sets ...*flag.FlagSet) {
	for _, set := range sets {
		countAsTyped(set, "format")
		countAsTyped(set, "report")
	}
}

// countAsTyped keeps ex.toml from setting a flag, if the set has one of that name.
func countAsTyped(set *flag.FlagSet, name string) {
	f := set.Lookup(name)
	if f != nil {
		_ = set.Set(name, f.Value.String()) // it has that value already
	}
}

// takeOver has the driver write the report that a transformer's own --format asks for, if that is one of its ReportFormats.
func (r *reporting) takeOver(t *compiler.Transformer) error {
	format := t.Flags.Lookup("format")
	if format == nil || !slices.Contains(t.ReportFormats, format.Value.String()) {
		return nil
	}
	isTyped := map[string]bool{}
	t.Flags.Visit(func(f *flag.Flag) { isTyped[f.Name] = true })
	// As in protectTyped, the project's file is meant for the project's format.
	isForReport := isTyped["output"] || !isTyped["format"]
	output := t.Flags.Lookup("output")
	if output != nil && output.Value.String() != "" && isForReport {
		r.output = output.Value.String()
	}
	return r.format.Set(format.Value.String())
}

// replacesText reports whether the report stands in for the text on standard error. An editor that reads
// both streams would take lines of the text for places.
func (r *reporting) replacesText() bool { return r.format == report.Short && r.output == "" }

// A verdict is what a run reports.
type verdict struct {
	findings []report.Finding
	// known counts the findings that the baseline has taken.
	known int
}

// isSound reports whether a transformer has done its work, whatever it found.
func isSound(outcome error) bool { return outcome == nil || errors.Is(outcome, compiler.ErrFindings) }

// findings applies the project's policy to the diagnostics of a run that has ended with the given outcome.
func (s *session) findings(ctx *compiler.TransformerContext, outcome error) []report.Finding {
	found := ctx.Diagnostics()
	if !isSound(outcome) {
		return report.FindingsOf(found) // any of them can be the reason
	}
	rules := policy.New(s.settings, ctx.Language())
	checks := s.transformer.Checks
	if checks != nil {
		warnings := rules.Audit(ctx, host.Of(ctx).OwnPaths(), found, checks)
		if len(warnings) > 0 {
			found = append(found, warnings...).Sorted()
		}
	}
	findings := rules.Judge(found)
	for index := range findings {
		findings[index].IsError = findings[index].IsError || s.options.denyWarnings
	}
	return findings
}

// judge returns the findings that the baseline does not have.
func (s *session) judge(ctx *compiler.TransformerContext, outcome error) (verdict, error) {
	findings := s.findings(ctx, outcome)
	if !isSound(outcome) {
		return verdict{findings: findings}, nil
	}
	baseline, err := s.readBaseline(ctx)
	if err != nil {
		return verdict{}, err
	}
	fresh := baseline.Filter(s.table, findings)
	return verdict{fresh, len(findings) - len(fresh)}, nil
}

// baselinePath returns an absolute path, or "" if the run has no baseline.
func (s *session) baselinePath() (string, error) {
	named := s.options.baseline
	switch {
	case named == nil:
		return filepath.Join(s.settings.Dir, policy.BaselineName), nil
	case *named == "":
		return "", nil
	default:
		return filepath.Abs(*named)
	}
}

func (s *session) readBaseline(ctx *compiler.TransformerContext) (*policy.Baseline, error) {
	path, err := s.baselinePath()
	if err != nil || path == "" {
		return policy.NewBaseline(s.settings.Dir), err
	}
	file, err := ctx.Read(path)
	isMissing := errors.Is(err, fs.ErrNotExist)
	switch {
	case isMissing && (s.options.baseline == nil || s.options.writeBaseline):
		return policy.NewBaseline(s.settings.Dir), nil
	case isMissing:
		return nil, compiler.Usagef("there is no baseline %s; --write-baseline makes it", source.DisplayPath(path))
	case err != nil:
		return nil, compiler.Usagef("cannot read the baseline: %v", err)
	}
	return policy.ParseBaseline(s.settings.Dir, file)
}

// recordBaseline writes a sound run's findings into the baseline, and returns those that no baseline can have.
func (s *session) recordBaseline(ctx *compiler.TransformerContext) (verdict, error) {
	findings := s.findings(ctx, nil)
	path, err := s.baselinePath()
	if err != nil {
		return verdict{}, err
	}
	baseline, err := s.readBaseline(ctx)
	if err != nil {
		return verdict{}, err
	}
	if slices.ContainsFunc(ctx.Diagnostics(), policy.SaysIncomplete) {
		return verdict{findings: findings}, errors.New("the baseline is not written, since the run is incomplete")
	}
	var seen []string
	if len(ctx.Job().Args) == 0 { // arguments can narrow a run to some files, and the others must keep their entries
		seen = host.Of(ctx).OwnPaths()
	}
	recorded := baseline.Record(s.table, findings, seen)
	err = ctx.WriteResult(path, func(out *bufio.Writer) error {
		baseline.Write(out)
		return nil
	})
	if err != nil {
		return verdict{findings: findings}, err
	}
	fmt.Fprintf(ctx.Job().Stderr, "recorded %s in %s\n", report.Counted(recorded, "finding"), report.Harmless(source.DisplayPath(path)))
	return verdict{findings: baseline.Filter(s.table, findings)}, nil
}

// writeReport writes the copy of the findings that the flags ask for.
func (s *session) writeReport(ctx *compiler.TransformerContext, findings []report.Finding) error {
	format := s.options.format
	if format == report.Text && s.options.output == "" {
		return nil // standard error has it
	}
	whole := report.Report{Tool: s.transformer.Name, Version: release(), Target: ctx.Job().Target, Here: s.console.here, Findings: findings}
	return ctx.WriteResult(s.options.output, func(out *bufio.Writer) error { return whole.Write(out, format) })
}
