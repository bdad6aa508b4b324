package compiler

import (
	"context"
	"maps"
	"slices"

	"ex/compiler/diag"
	"ex/compiler/internal/analysis"
	"ex/compiler/internal/loading"
	"ex/compiler/module"
	"ex/compiler/source"
	"ex/compiler/syntax"
)

// Advance implements [host.Context].
func (c hosted) Advance(run context.Context, texts map[string]string) *TransformerContext {
	keepsGraphs, keepsPrograms := true, true
	for _, path := range slices.Sorted(maps.Keys(texts)) {
		before := c.files.entries[path]
		if before != nil && before.file != nil && before.file.Text == texts[path] {
			c.files.overlay[path] = true
			continue
		}
		c.files.entries[path] = &fileEntry{file: source.NewFile(path, texts[path])}
		keepsGraphs = keepsGraphs && c.keepsGraphs(path, before)
		keepsPrograms = keepsGraphs && keepsPrograms && c.updatePrograms(path, before)
		c.files.overlay[path] = true
	}

	next := newContext(run, c.job, c.frontEnd, c.names, c.files, c.remotes)
	if keepsGraphs {
		next.paths = c.paths
		next.variants.ids = c.variants.ids
	} else {
		c.files.forgetGraphs()
	}
	if keepsPrograms {
		c.files.forgetFinishedRun()
	} else {
		c.files.forgetPrograms()
	}
	return next
}

// An importTracker is a front end whose sources have their own imports.
type importTracker interface {
	// MoveImports gives the imports of a file's module their places in a new tree.
	// It reports false, and changes nothing, if the file imports something else now.
	MoveImports(graph *loading.Graph, from, to *syntax.Tree) bool
}

// keepsGraphs reports whether the graphs still hold, now that a file has another text than it had before.
func (c *TransformerContext) keepsGraphs(path string, before *fileEntry) bool {
	if before == nil || before.file == nil {
		// It has not been read, so it matters only if it is new.
		entry, err := c.paths.Resolve(path)
		return before == nil && err == nil && entry.Path == path
	}
	if !before.shapesGraph.Load() {
		return true
	}
	tracker, ok := c.frontEnd.(importTracker)
	if !ok || before.tree == nil {
		return false
	}
	after := c.parseForGraph(module.File{Path: path})
	for _, l := range c.files.graphs {
		if !tracker.MoveImports(l, before.tree, after) {
			return false
		}
	}
	return true
}

// updatePrograms brings the programs up to date with a file's new text, and reports whether it could.
func (c *TransformerContext) updatePrograms(path string, before *fileEntry) bool {
	if before == nil || before.tree == nil {
		return true
	}
	if _, canMove := c.frontEnd.NewAnalyzer(c.job.Config).(analysis.Mover); canMove {
		return analysis.Move(c.files.units, before.tree, c.tree(module.File{Path: path}))
	}
	for _, kept := range c.files.programs {
		kept.program.Invalidate(path)
	}
	return true
}

// DiagnosticsOf implements [host.Context].
func (c hosted) DiagnosticsOf(path string) diag.List {
	var found diag.List
	switch program := c.program(); {
	case c.hasReplacers():
		found = c.Diagnostics()
	case len(program.FilesAt(path)) > 0:
		found = slices.Concat(c.graph().Diagnostics, sourceDiagnostics(program, path))
	default:
		found = slices.Concat(c.graph().Diagnostics, manifestDiagnostics(program, path))
	}
	return slices.DeleteFunc(found, func(d diag.Diagnostic) bool { return d.Span.File == nil || d.Span.File.Path != path }).Sorted()
}

func sourceDiagnostics(program *analysis.Program, path string) (found diag.List) {
	for _, file := range program.FilesAt(path) {
		if !loading.IsDependency(file.Unit.Module.Origin) && program.Outline(file.Unit) {
			found = slices.Concat(found, file.Tree.Diagnostics, file.Diagnostics(program.Model.Config, new(analysis.SuggestionQuota)))
		}
	}
	return found
}

func manifestDiagnostics(program *analysis.Program, path string) (found diag.List) {
	for _, unit := range program.Units {
		if unit.Module.Manifest == path && unit.Module.Origin == module.Own && program.Outline(unit) {
			found = append(found, unit.Diagnostics...)
		}
	}
	return found
}
