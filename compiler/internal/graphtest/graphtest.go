// Package graphtest writes module graphs as text, for the tests of loading.
package graphtest

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"ex/compiler"
	"ex/compiler/diag"
)

// Outline describes a context's graph and diagnostics, a line each, with ' in place of `:
//
//	app@version src/main.ch > util std as s
//	chemical.mod:2: E8003 the source 'gone' does not exist
func Outline(ctx *compiler.TransformerContext) string {
	graph := ctx.Graph()
	var lines []string
	for _, m := range graph.Modules {
		words := []string{strings.TrimSuffix(m.ID+"@"+m.Version, "@")}
		for _, file := range m.Files {
			words = append(words, file.Name)
		}
		if len(m.Imports) > 0 {
			words = append(words, ">")
		}
		for _, imported := range m.Imports {
			words = append(words, strings.TrimSuffix(imported.Module.ID+" as "+imported.Alias, " as "))
		}
		lines = append(lines, strings.Join(words, " "))
	}
	// A file outside the target's folder goes by its base name, and so the order cannot be that of the paths.
	name := func(d diag.Diagnostic) string {
		path, inside := strings.CutPrefix(d.Span.Position().Path, graph.Dir+string(filepath.Separator))
		if !inside {
			path = filepath.Base(path)
		}
		return filepath.ToSlash(path)
	}
	diagnostics := ctx.Diagnostics()
	slices.SortStableFunc(diagnostics, func(a, b diag.Diagnostic) int {
		if order := strings.Compare(name(a), name(b)); order != 0 {
			return order
		}
		return a.Span.Position().Line - b.Span.Position().Line
	})
	for _, d := range diagnostics {
		message := strings.ReplaceAll(d.Message, "`", "'")
		lines = append(lines, fmt.Sprintf("%s:%d: %s %s", name(d), d.Span.Position().Line, d.Code, message))
	}
	return strings.Join(lines, "\n")
}
