package deps

import (
	"bufio"
	"encoding/json"
	"fmt"
	"slices"

	"ex/compiler"
	"ex/compiler/diag"
	"ex/compiler/edit"
	"ex/compiler/source"
	"ex/transformers/deps/internal/unused"
)

// importInScript warns of an import that --write cannot delete.
const importInScript diag.Code = "W1510"

// A finding is an [unused.Finding] as JSON. Start and End bound the text to delete.
type finding struct {
	Kind   string `json:"kind"`
	Name   string `json:"name"`
	Module string `json:"module"`
	Path   string `json:"path"`
	point
	Start point `json:"start,omitzero"`
	End   point `json:"end,omitzero"`
}

type point struct {
	Line   int `json:"line"`
	Column int `json:"column"`
}

func pointAt(file *source.File, offset uint32) point {
	at := file.Position(offset)
	return point{at.Line, at.Column}
}

// listUnused answers --unused.
func (o *options) listUnused(ctx *compiler.TransformerContext, format string) error {
	switch {
	case o.from != "" || o.depth != unlimited || o.invert:
		return compiler.Usagef("--unused looks at the whole target: it takes no --from, --depth or --invert")
	case format != "tree" && format != "json":
		return compiler.Usagef("--unused writes lines of text, or --format json")
	}
	report, err := unused.Find(ctx, slices.Concat(o.keep, ctx.Job().Keep)...)
	if err != nil {
		return err
	}
	err = ctx.WriteResult(o.output, func(out *bufio.Writer) error {
		if format == "json" {
			return writeFindingsAsJSON(report, out)
		}
		writeFindings(report, out)
		return nil
	})
	switch {
	case err != nil:
		return err
	case o.edits.Write:
		return o.deleteUnused(ctx, report.Unused)
	case len(report.Unused) > 0:
		return compiler.ErrFindings
	}
	return nil
}

// deleteUnused deletes the findings, if the result passes verification.
func (o *options) deleteUnused(ctx *compiler.TransformerContext, found []unused.Finding) error {
	session, err := edit.Begin(ctx, &o.edits)
	if err != nil {
		return err
	}
	// A run with errors ends with status 1, which has to mean that nothing was changed.
	if ctx.Diagnostics().HasErrors() {
		return edit.ErrRefused
	}
	for _, f := range found {
		if f.Extent.File == nil {
			session.Leave(diag.New(importInScript, f.At, "the unused %s `%s` is not deleted", f.Kind, f.Name).
				Because("a build script makes it").Fix("remove it from the script by hand"))
		}
	}
	if err := session.Apply(unused.Deletions(found)); err != nil {
		return err
	}
	return session.Finish()
}

func describe(found []unused.Finding) []finding {
	findings := make([]finding, len(found))
	here := source.CurrentFolder()
	for index, f := range found {
		file := f.At.File
		findings[index] = finding{Kind: f.Kind, Name: f.Name, Module: f.Module, Path: here.Shorten(file.Path), point: pointAt(file, f.At.Start)}
		if f.Extent.File != nil {
			findings[index].Start = pointAt(file, f.Extent.Start)
			findings[index].End = pointAt(file, f.Extent.End)
		}
	}
	return findings
}

func writeFindingsAsJSON(report unused.Report, out *bufio.Writer) error {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(describe(slices.Concat(report.Unused, report.UnreadFields)))
}

func writeFindings(report unused.Report, out *bufio.Writer) {
	for _, f := range describe(report.Unused) {
		fmt.Fprintf(out, "%s:%d:%d: unused %s %s\n", source.Printable(f.Path), f.Line, f.Column, f.Kind, source.Printable(f.Name))
	}
	if len(report.Unused) > 0 && len(report.UnreadFields) > 0 {
		fmt.Fprintln(out)
	}
	for _, f := range describe(report.UnreadFields) {
		fmt.Fprintf(out, "%s:%d:%d: field %s is never read\n", source.Printable(f.Path), f.Line, f.Column, source.Printable(f.Name))
	}
}
