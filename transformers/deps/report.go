package deps

import (
	"bufio"
	"encoding/json"
	"fmt"

	"ex/compiler"
	"ex/compiler/source"
	"ex/transformers/deps/internal/unused"
)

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
	found, err := unused.Find(ctx)
	if err != nil {
		return err
	}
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
	err = ctx.WriteResult(o.output, func(out *bufio.Writer) error {
		if format == "json" {
			encoder := json.NewEncoder(out)
			encoder.SetEscapeHTML(false)
			encoder.SetIndent("", "  ")
			return encoder.Encode(findings)
		}
		for _, f := range findings {
			fmt.Fprintf(out, "%s:%d:%d: unused %s %s\n", source.Printable(f.Path), f.Line, f.Column, f.Kind, source.Printable(f.Name))
		}
		return nil
	})
	if err == nil && len(findings) > 0 {
		return compiler.ErrFindings
	}
	return err
}
