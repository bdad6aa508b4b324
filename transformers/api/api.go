// Package api is the transformer that lists a public API, and says what has changed in it since a release.
package api

import (
	"bufio"
	"cmp"
	"slices"

	"ex/compiler"
	"ex/compiler/parallel"
	"ex/transformers/api/internal/compare"
	"ex/transformers/api/internal/migrate"
	"ex/transformers/api/internal/release"
	"ex/transformers/api/internal/report"
	"ex/transformers/api/internal/surface"
	"ex/transformers/internal/flags"
)

const help = `Without --against, prints the public API of every platform, a sorted line each, fit to commit.

With it, lists what was added, removed and changed since a git ref, a folder or a saved listing, says whether
each change breaks clients and why, and names the version bump that is due. The status is 1 if one does.
Reading a ref touches neither the work tree nor the index.

Examples:
  ex run api -o api.txt
  ex run api --against v1.2
  ex run api --against api.txt --format github
  ex run api --against v1.2 --format markdown -o NOTES.md
  ex run api --against v1.2 --write-rules migrate.toml`

// The formats.
const (
	textFormat     = "text"
	markdownFormat = "markdown"
	jsonFormat     = "json"
)

type options struct{ against, format, output, rules string }

// New returns the transformer.
func New() *compiler.Transformer {
	t := &compiler.Transformer{Name: "api", Summary: "list the public API, or what changed in it, and write the migration", Help: help}
	t.ReportFormats = []string{"github", "sarif"}
	t.Settings = []string{"format"}
	t.PathSettings = []string{"against", "output"}
	var o options
	t.Flags.StringVar(&o.against, "against", "", "compare with a `RELEASE`: a git ref, a folder or a saved listing")
	t.Flags.StringVar(&o.format, "format", textFormat, "write as `FORMAT`: text, markdown, json, github or sarif")
	t.Flags.StringVar(&o.output, "output", "", "write to `FILE`")
	t.Flags.StringVar(&o.rules, "write-rules", "", "write the rules that migrate clients to `FILE`, for codemod --rules")
	t.Run = func(ctx *compiler.TransformerContext) error {
		isReport := slices.Contains(t.ReportFormats, o.format)
		// The project's settings are for its usual result. A report that they ask for is the driver's to write.
		isProjectsReport := isReport && !flags.IsTyped(&t.Flags, "format")
		if flags.IsTyped(&t.Flags, "against") && !isProjectsReport {
			flags.KeepIfTyped(&t.Flags, "output", &o.output, "")
			flags.KeepIfTyped(&t.Flags, "format", &o.format, textFormat)
		}
		switch {
		case !isReport && !slices.Contains([]string{textFormat, markdownFormat, jsonFormat}, o.format):
			return compiler.Usagef("unknown format %q: use text, markdown, json, github or sarif", o.format)
		case o.against != "":
			return runComparison(ctx, o)
		case o.rules != "":
			return compiler.Usagef("--write-rules needs --against, the release that clients are migrated from")
		case isReport:
			return compiler.Usagef("--format %s needs --against: it reports changes", o.format)
		}
		return runListing(ctx, o)
	}
	return t
}

func runListing(ctx *compiler.TransformerContext, o options) error {
	current, err := collect(ctx)
	if err != nil {
		return err
	}
	return ctx.WriteResult(o.output, func(out *bufio.Writer) error {
		switch o.format {
		case markdownFormat:
			return report.WriteListingAsMarkdown(out, current.Listing)
		case jsonFormat:
			return report.WriteListingAsJSON(out, current.Listing)
		}
		current.Write(out)
		return nil
	})
}

func runComparison(ctx *compiler.TransformerContext, o options) error {
	if err := refuseToOverwrite(o); err != nil {
		return err
	}
	var old *release.Release
	var current *surface.Surface
	var oldErr, currentErr error
	reads := []func(){
		func() { old, oldErr = release.Open(ctx, o.against) },
		func() { current, currentErr = collect(ctx) },
	}
	parallel.Each(len(reads), func(index int) { reads[index]() })
	if oldErr != nil {
		return oldErr
	}
	defer old.Close()
	if err := cmp.Or(currentErr, checkOldRelease(ctx, old, o.against)); err != nil {
		return err
	}
	stop := ctx.Time("compare")
	migration := migrate.Find(old.Listing, old.Sources, current)
	stop()
	if err := writeReport(ctx, o, report.New(o.against, migration.Changes, old.Place)); err != nil {
		return err
	}
	if o.rules != "" {
		if err := writeRules(ctx, o, migration); err != nil {
			return err
		}
	}
	if compare.BumpFor(migration.Changes) == compare.Major {
		return compiler.ErrFindings
	}
	return nil
}

// collect returns the target's API, and reports the errors that can have kept a part out of it.
// It works in a derived context, whose bodies the run does not check: an old error in one says nothing about the API.
func collect(ctx *compiler.TransformerContext) (*surface.Surface, error) {
	ctx.Graph()
	current, err := surface.Collect(ctx.Derive(compiler.Change{}))
	if err != nil {
		return nil, err
	}
	ctx.Report(current.Faults()...)
	return current, nil
}

func writeReport(ctx *compiler.TransformerContext, o options, changes *report.Report) error {
	switch o.format {
	case textFormat:
		return ctx.WriteResult(o.output, changes.WriteText)
	case markdownFormat:
		return ctx.WriteResult(o.output, changes.WriteMarkdown)
	case jsonFormat:
		return ctx.WriteResult(o.output, changes.WriteJSON)
	}
	ctx.Report(changes.Diagnostics(homes(ctx))...)
	say(ctx, changes.Summary())
	return nil
}

func writeRules(ctx *compiler.TransformerContext, o options, migration *migrate.Migration) error {
	plan, err := migration.Plan()
	if err != nil {
		return err
	}
	if err := ctx.WriteResult(o.rules, func(out *bufio.Writer) error { return plan.Write(out, o.against) }); err != nil {
		return err
	}
	say(ctx, "wrote "+o.rules+": "+plan.Summary())
	return nil
}
