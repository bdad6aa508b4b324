// Package js is the transformer that compiles EX Script to JavaScript.
package js

import (
	"cmp"
	"errors"
	"path"
	"slices"
	"strings"

	"ex/compiler"
	"ex/compiler/diag"
	"ex/compiler/model"
	"ex/compiler/module"
	"ex/transformers/js/internal/link"
)

const help = `Writes ES modules with source maps, for Node.js 20 or later. A program with errors gives no output.

Examples:
  ex run js                              a file for each module, in dist/
  ex run js app/main.xan -o out
  ex run js --bundle --prod -o app.mjs   one file, with only what main reaches
  ex run js --bundle -o -                one file, on standard output`

// severalMains is a folder in which it is not clear which file the program starts with.
const severalMains diag.Code = "E8501"

type options struct {
	output, filter      string
	bundle, prod, tests bool
}

// New returns the transformer.
func New() *compiler.Transformer {
	t := &compiler.Transformer{Name: "js", Summary: "compile EX Script to JavaScript", Help: help}
	var o options
	t.Flags.StringVar(&o.output, "output", "", "write to `PATH`: a folder, or with --bundle a file (default: in dist)")
	t.Flags.BoolVar(&o.bundle, "bundle", false, "write one file")
	t.Flags.BoolVar(&o.prod, "prod", false, "leave out what the program does not reach")
	t.Flags.BoolVar(&o.tests, "tests", false, "write a bundle that runs the tests in place of main")
	t.Flags.StringVar(&o.filter, "filter", "", "with --tests, run only those with `TEXT` in their title")
	t.Settings = []string{"bundle", "prod"}
	t.PathSettings = []string{"output"}
	t.Run = func(ctx *compiler.TransformerContext) error { return run(ctx, o) }
	return t
}

func run(ctx *compiler.TransformerContext, o options) error {
	if o.filter != "" && !o.tests {
		return compiler.Usagef("--filter chooses among tests, so it needs --tests")
	}
	o.bundle = o.bundle || o.tests
	linked, err := compile(ctx, o)
	if err != nil {
		return err
	}
	defer ctx.Time("write")()
	return write(ctx, linked, o)
}

// errHasErrors is a failure and not a finding, so that neither a level nor the baseline can hide why there is no output.
var errHasErrors = errors.New("nothing is compiled, since the program has errors")

func compile(ctx *compiler.TransformerContext, o options) (*link.Program, error) {
	if language := ctx.Language(); language.Extension() != compiler.ScriptExtension {
		return nil, compiler.Usagef("only EX Script compiles to JavaScript, and this target is %s", language.Name())
	}
	program := ctx.Analyze()
	reportPackages(ctx, program)
	if ctx.Diagnostics().HasErrors() || ctx.Context().Err() != nil {
		return nil, cmp.Or(ctx.Context().Err(), errHasErrors)
	}
	request := link.Request{Language: program.Language, Prod: o.prod, Tests: o.tests, Filter: o.filter}
	roots := ctx.Graph().Roots
	if !o.tests {
		entry, ok := findEntry(ctx, program)
		if !ok {
			return nil, errHasErrors
		}
		request.Entry = entry
		if entry != nil && (o.bundle || o.prod) {
			roots = []*module.Module{entry.Module}
		}
	}
	request.Files = program.FilesOf(inStartOrder(program.Modules[0], roots)...)
	defer ctx.Time("emit")()
	return link.New(request), nil
}

// reportPackages reports the errors in imported packages, which a run otherwise takes on trust.
func reportPackages(ctx *compiler.TransformerContext, program *model.Program) {
	if !slices.ContainsFunc(program.Modules, func(m *module.Module) bool { return m.Origin == module.Library }) {
		return
	}
	found := program.Diagnostics()
	for _, tree := range ctx.Parse() {
		found = append(found, tree.Diagnostics...)
	}
	ctx.Report(slices.DeleteFunc(found, func(d diag.Diagnostic) bool { return !d.Code.IsError() })...)
}

// findEntry returns the file that the target starts with. Of a folder, that is the file with a main, or else the one
// that importing the folder would give. A folder of a library may have none.
func findEntry(ctx *compiler.TransformerContext, program *model.Program) (*model.File, bool) {
	files := program.FilesOf(ctx.Graph().Roots...)
	if len(files) == 1 {
		return files[0], true
	}
	mains := slices.DeleteFunc(slices.Clone(files), func(file *model.File) bool { return link.MainOf(program.Language, file) == nil })
	if len(mains) == 1 {
		return mains[0], true
	}
	if len(mains) == 0 {
		return fileNamed(files, "index", "mod", "lib", "main"), true
	}
	if main := fileNamed(mains, "main"); main != nil {
		return main, true
	}
	d := diag.New(severalMains, link.MainOf(program.Language, mains[0]).Span(), "%d files of this folder have a `main`", len(mains)).
		Because("none of them is main.xan").Fix("name the file that the program starts with, such as %s", mains[0].Name)
	ctx.Report(d.See(link.MainOf(program.Language, mains[1]).Span(), "another one"))
	return nil, false
}

// fileNamed returns the first file of the target's folder, or else of its src, that has one of some names.
func fileNamed(files []*model.File, names ...string) *model.File {
	for _, folder := range []string{".", "src"} {
		for _, name := range names {
			for _, file := range files {
				if strings.TrimSuffix(file.Name, path.Ext(file.Name)) == path.Join(folder, name) {
					return file
				}
			}
		}
	}
	return nil
}

// inStartOrder returns the modules that some lead to, each after those that it imports, in the order of its imports.
func inStartOrder(prelude *module.Module, roots []*module.Module) []*module.Module {
	var order []*module.Module
	seen := map[*module.Module]bool{}
	var visit func(*module.Module)
	visit = func(m *module.Module) {
		if seen[m] {
			return
		}
		seen[m] = true
		for _, imported := range m.Imports {
			visit(imported.Module)
		}
		order = append(order, m)
	}
	visit(prelude)
	for _, root := range roots {
		visit(root)
	}
	return order
}
