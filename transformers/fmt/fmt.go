// Package fmt is the transformer that gives sources and manifests one layout.
package fmt

import (
	"bytes"
	"os"
	"slices"

	"ex/compiler"
	"ex/compiler/diag"
	"ex/compiler/edit"
	"ex/compiler/parallel"
	"ex/compiler/source"
)

const help = `Sets the indentation, spacing and blank lines of .ch, .lab, .mod and .xan files, and keeps their line breaks.
It prints a diff unless it is told to write. A file with a syntax error is left alone.

Examples:
  ex run fmt
  ex run fmt src/main.ch tools --write
  ex run fmt --check --format github
  ex run fmt - --stdin-name src/main.xan < draft`

// The diagnostics of the transformer.
const (
	notFormatted diag.Code = "E8701"
	leftAlone    diag.Code = "E8703"
)

const diffFormat = "diff"

type options struct {
	edit.Options
	format    string
	stdinName string
}

// New returns the transformer.
func New() *compiler.Transformer {
	t := &compiler.Transformer{
		Name: "fmt", Summary: "format sources and manifests", Help: help, TakesFiles: true, EditsSources: true,
		ReportFormats: []string{"text", "short", "json", "github", "sarif"},
	}
	o := new(options)
	t.Flags.BoolVar(&o.Write, "write", false, "change the files instead of printing a diff")
	t.Flags.BoolVar(&o.Check, "check", false, "report each file that would change as an error")
	t.Flags.StringVar(&o.format, "format", diffFormat, "print a diff, or check and report as `FORMAT`: text, short, json, github or sarif")
	t.Flags.StringVar(&o.stdinName, "stdin-name", "", "take standard input, the path -, for `FILE` (default: a .ch file)")
	t.Settings = []string{"format"}
	t.Run = func(ctx *compiler.TransformerContext) error {
		isStream := slices.Contains(ctx.Job().Args, "-")
		switch {
		case o.format != diffFormat && !slices.Contains(t.ReportFormats, o.format):
			return compiler.Usagef("unknown format %q: use diff, text, short, json, github or sarif", o.format)
		case o.Write && o.Check:
			return compiler.Usagef("--write and --check exclude each other")
		case isStream:
			return formatStream(ctx, o)
		case o.stdinName != "":
			return compiler.Usagef("--stdin-name needs the path -")
		}
		return formatFiles(ctx, o)
	}
	return t
}

// reportsFindings says whether a file that would change is an error.
func (o *options) reportsFindings() bool { return o.Check || o.reportsOnly() }

// reportsOnly says whether a report takes the place of both the diff and the writing.
func (o *options) reportsOnly() bool { return o.format != diffFormat && !o.Write }

func formatFiles(ctx *compiler.TransformerContext, o *options) error {
	paths, err := ctx.NamedFiles()
	if err != nil {
		return err
	}
	stop := ctx.Time("format")
	edits := make([][]edit.Edit, len(paths))
	parallel.Each(len(paths), func(index int) {
		if ctx.Context().Err() == nil {
			edits[index] = formatPath(ctx, paths[index], o)
		}
	})
	stop()
	if ctx.Context().Err() != nil || o.reportsOnly() {
		return ctx.Context().Err()
	}
	return edit.Respace(ctx, &o.Options, slices.Concat(edits...)...)
}

func formatPath(ctx *compiler.TransformerContext, path string, o *options) []edit.Edit {
	defer parallel.Blame(path)
	file, err := source.Read(path)
	if err != nil {
		ctx.Report(diag.New(leftAlone, source.Span{}, "%v", err))
		return nil
	}
	edits, _ := formatFile(ctx, file, o)
	if len(edits) == 0 {
		return nil
	}
	// One file that cannot take its edits would have all of them refused.
	err = requireEditable(path, o)
	if err != nil {
		ctx.Report(diag.New(leftAlone, edits[0].Span, "%v", err).Because("this file is left as it is"))
		return nil
	}
	return edits
}

// requireEditable returns why a file's edits cannot be delivered. A read-only file has a diff, but a UTF-16 file has none.
func requireEditable(path string, o *options) error {
	raw, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	if o.Write || isUTF16(raw) {
		return edit.RequireWritable(path)
	}
	return nil
}

func isUTF16(raw []byte) bool {
	return bytes.HasPrefix(raw, []byte("\xFF\xFE")) || bytes.HasPrefix(raw, []byte("\xFE\xFF"))
}

// formatFile returns a file's edits, and reports what there is to say about it.
func formatFile(ctx *compiler.TransformerContext, file *source.File, o *options) (edits []edit.Edit, isSound bool) {
	edits, faults := ctx.LanguageOf(file.Path).Format(file)
	ctx.Report(faults...)
	if len(edits) > 0 && o.reportsFindings() {
		ctx.Report(diag.New(notFormatted, edits[0].Span, "this file is not formatted").Because("this is the first place that would change"))
	}
	return edits, len(faults) == 0
}
