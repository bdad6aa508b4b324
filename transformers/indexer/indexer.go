// Package indexer writes every definition and reference of a program, and answers questions about them.
package indexer

import (
	"bufio"
	"flag"
	"path/filepath"

	"ex/compiler"
	"ex/compiler/model"
	"ex/transformers/internal/flags"
)

const help = `NAME is a symbol as it is written (std::string::append), the end of such a name,
module:name, or a position (src/a.ch:12:7).

Examples:
  ex run indexer > index.jsonl         a JSON object for each occurrence
  ex run indexer -o index.scip         for Sourcegraph and other SCIP readers
  ex run indexer -o tags               for Vim, Emacs and other editors
  ex run indexer --refs vector::push   where is it used?
  ex run indexer --impls Stream        what implements it?
  ex run indexer --find 'parse_*'      which symbols have such a name?`

type options struct {
	flags *flag.FlagSet

	format, output, root   string
	packageVersion         string
	def, refs, impls, find string
}

// New returns the transformer.
func New() *compiler.Transformer {
	var o options
	t := &compiler.Transformer{
		Name:    "indexer",
		Summary: "index definitions and references as JSON lines, SCIP or ctags, or look them up",
		Help:    help,
		Run:     o.run,
	}
	t.Flags.StringVar(&o.format, "format", "", "`FORMAT`: jsonl, scip or ctags (default: by the name of the output, else jsonl)")
	t.Flags.StringVar(&o.output, "output", "", "write to `FILE`, not to standard output")
	t.Flags.StringVar(&o.root, "root", "", "for scip: the project's root `DIR`; every source under it becomes a document")
	t.Flags.StringVar(&o.packageVersion, "package-version", "", "the `VERSION` in the target's symbols (default: the git tag of its commit)")
	t.Flags.Func("def", "print where `NAME` is defined", setNonEmpty(&o.def))
	t.Flags.Func("refs", "print where `NAME` is used", setNonEmpty(&o.refs))
	t.Flags.Func("impls", "print what implements, extends or overrides `NAME`", setNonEmpty(&o.impls))
	t.Flags.Func("find", "list the symbols whose name matches `GLOB`", setNonEmpty(&o.find))
	t.Settings = []string{"format", "package-version"}
	t.PathSettings = []string{"output"}
	o.flags = &t.Flags
	return t
}

// setNonEmpty returns the setter of a question's flag. An empty one would ask nothing, and print the whole index.
func setNonEmpty(option *string) func(string) error {
	return func(text string) error {
		if text == "" {
			return compiler.Usagef("it cannot be empty")
		}
		*option = text
		return nil
	}
}

func (o *options) run(ctx *compiler.TransformerContext) error {
	isQuestion := o.def != "" || o.refs != "" || o.impls != "" || o.find != ""
	if isQuestion { // whose answer must not replace the project's index
		flags.KeepIfTyped(o.flags, "output", &o.output, "")
		flags.KeepIfTyped(o.flags, "format", &o.format, "")
		flags.KeepIfTyped(o.flags, "package-version", &o.packageVersion, "")
	}
	if o.root != "" && o.chosenFormat() != "scip" {
		return compiler.Usagef("--root goes with --format scip")
	}
	if o.packageVersion != "" && (isQuestion || o.chosenFormat() == "ctags") {
		return compiler.Usagef("--package-version goes with a whole index, as jsonl or scip")
	}
	if isQuestion {
		return o.ask(ctx)
	}
	var write func(*bufio.Writer) error
	switch o.chosenFormat() {
	case "jsonl":
		write = func(out *bufio.Writer) error { return writeJSONL(ctx, packagesOf(ctx, o.packageVersion), out) }
	case "scip":
		project, err := newProject(ctx.Graph(), o.root)
		if err != nil {
			return err
		}
		write = func(out *bufio.Writer) error { return writeSCIP(ctx, project, packagesOf(ctx, o.packageVersion), out) }
	case "ctags":
		write = func(out *bufio.Writer) error { return writeTags(ctx.Analyze(), filepath.Dir(o.output), out) }
	default:
		return compiler.Usagef("unknown format %q: choose jsonl, scip or ctags", o.format)
	}
	ctx.Analyze()
	defer ctx.Time("index")()
	return ctx.WriteResult(o.output, write)
}

func (o *options) chosenFormat() string {
	switch name := filepath.Base(o.output); {
	case o.format != "":
		return o.format
	case filepath.Ext(name) == ".scip":
		return "scip"
	case name == "tags" || filepath.Ext(name) == ".tags" || filepath.Ext(name) == ".ctags":
		return "ctags"
	}
	return "jsonl"
}

// distinctFiles returns each file once, though several modules may hold it.
func distinctFiles(program *model.Program) []*model.File {
	var files []*model.File
	for file := range program.Files() {
		if program.File(file.Path()) == file {
			files = append(files, file)
		}
	}
	return files
}
