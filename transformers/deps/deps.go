// Package deps shows how a program's modules, functions and types depend on each other,
// and answers questions about that.
package deps

import (
	"bufio"
	"errors"
	"flag"
	"fmt"
	"path"
	"path/filepath"
	"strconv"
	"strings"

	"ex/compiler"
	"ex/compiler/edit"
	"ex/transformers/internal/draw"
	"ex/transformers/internal/flags"
)

const help = `NAME is a module in the module graph. In the others it is a symbol as it is written
(std::string::append), the end of such a name, module:name, or a position (src/a.ch:12:7).
With --group, --from still takes a symbol, not a group.

Examples:
  ex run deps                                        the modules, as a tree
  ex run deps -o modules.svg                         as a picture
  ex run deps --why crypto                           why is this module here?
  ex run deps --graph calls --from parse --invert    what breaks if I change this?
  ex run deps --graph types --no-deps --cycles       which of my types need each other?
  ex run deps --graph calls --group file -o c.svg    which files call which?
  ex run deps --unused                               what can I delete?
  ex run deps --unused --keep 'debug_*' --write      delete it`

type options struct {
	flags *flag.FlagSet

	graph, format, output string
	from, why             string
	group                 grouping
	depth                 int
	invert, noDeps        bool
	cycles, unused        bool
	keep                  []string
	edits                 edit.Options
}

// New returns the transformer.
func New() *compiler.Transformer {
	o := &options{depth: unlimited}
	t := &compiler.Transformer{
		Name:    "deps",
		Summary: "show module, call and type graphs; find why something is there, cycles and unused code",
		Help:    help,
		Run:     o.run,
	}
	t.Flags.StringVar(&o.graph, "graph", "modules", "`GRAPH`: modules, calls or types")
	t.Flags.StringVar(&o.format, "format", "", "`FORMAT`: tree, edges, dot, mermaid, json or svg (default: by the output's extension, else tree)")
	t.Flags.StringVar(&o.output, "output", "", "write to `FILE`, not to standard output")
	t.Flags.StringVar(&o.from, "from", "", "start at `NAME`")
	t.Flags.Func("depth", "go at most `N` steps from the start", o.setDepth)
	t.Flags.BoolVar(&o.invert, "invert", false, "turn the edges around: show what depends on each node")
	t.Flags.BoolVar(&o.noDeps, "no-deps", false, "leave out libraries and remote modules")
	t.Flags.Func("group", "fold a call or type graph into a node for each `UNIT`: module, file or type", o.setGroup)
	t.Flags.StringVar(&o.why, "why", "", "print a shortest path to `NAME`")
	t.Flags.BoolVar(&o.cycles, "cycles", false, "list the cycles")
	t.Flags.BoolVar(&o.unused, "unused", false, "list unused imports and declarations, and exit 1 if there are any")
	t.Flags.Func("keep", "with --unused, count the names that match `PATTERN` as used; may be repeated", o.addKeep)
	t.Flags.BoolFunc("write", "with --unused, delete what is listed", func(text string) (err error) {
		o.edits.Write, err = strconv.ParseBool(text)
		t.EditsSources = o.edits.Write // without it, --watch can rerun deps
		return err
	})
	t.Flags.BoolVar(&o.edits.Partial, "partial", false, "with --write, delete the rest even if something has to be deleted by hand")
	t.Settings = []string{"graph", "format", "depth", "no-deps", "group", "keep"}
	t.PathSettings = []string{"output"}
	o.flags = &t.Flags
	return t
}

func (o *options) addKeep(pattern string) error {
	if _, err := path.Match(pattern, ""); err != nil {
		return compiler.Usagef("a pattern is a name, with * for any text and ? for any character")
	}
	o.keep = append(o.keep, pattern)
	return nil
}

func (o *options) setDepth(text string) (err error) {
	o.depth, err = strconv.Atoi(text)
	if err != nil || o.depth < 0 {
		return compiler.Usagef("a depth is a whole number, 0 or more")
	}
	return nil
}

func (o *options) run(ctx *compiler.TransformerContext) error {
	if o.unused || o.why != "" || o.cycles { // the project's settings are for its graph
		flags.KeepIfTyped(o.flags, "output", &o.output, "")
		flags.KeepIfTyped(o.flags, "format", &o.format, "")
		flags.KeepIfTyped(o.flags, "depth", &o.depth, unlimited)
		flags.KeepIfTyped(o.flags, "group", &o.group, ungrouped)
	}
	build := builderOf(subject(o.graph))
	format := o.chosenFormat()
	write := writerOf(format)
	switch {
	case build == nil:
		return compiler.Usagef("unknown graph %q: choose modules, calls or types", o.graph)
	case write == nil && o.format == "":
		return compiler.Usagef("no format goes with %s: use .txt, .edges, .dot, .mmd, .json or .svg, or give --format", o.output)
	case write == nil:
		return compiler.Usagef("unknown format %q: choose tree, edges, dot, mermaid, json or svg", o.format)
	case o.why != "" && o.cycles || o.unused && (o.why != "" || o.cycles):
		return compiler.Usagef("ask one question at a time: --why, --cycles or --unused")
	case o.group != ungrouped && (o.unused || subject(o.graph) == ofModules):
		return compiler.Usagef("--group folds only a graph of calls or of types")
	case !o.unused && (flags.IsTyped(o.flags, "keep") || o.edits.Write):
		return compiler.Usagef("--keep and --write need --unused")
	case o.edits.Partial && !o.edits.Write:
		return compiler.Usagef("--partial needs --write")
	case o.unused:
		return o.listUnused(ctx, format)
	}
	whole := build(ctx)
	explainAbsence(ctx, whole)
	defer ctx.Time("deps")()
	shown, err := o.cut(whole)
	if err != nil {
		return err
	}
	if o.group != ungrouped {
		shown = shown.folded(o.group, ctx.Analyze(), o.from != "")
	}
	switch {
	case o.why != "":
		shown, err = shown.pathTo(o.why)
		if err != nil {
			return err
		}
		if format == "tree" {
			write = writePath
		}
	case o.cycles:
		shown = shown.cycles()
		if format == "tree" {
			write = writeCycles
		}
	}
	err = ctx.WriteResult(o.output, func(out *bufio.Writer) error { return write(shown, out) })
	if errors.Is(err, draw.ErrTooLarge) || errors.Is(err, errTooLargeForMermaid) {
		return fmt.Errorf("%w\n%s", err, o.howToShrink())
	}
	return err
}

// howToShrink advises the flags that would make the graph smaller, of those that were not given.
func (o *options) howToShrink() string {
	var flags []string
	for _, flag := range []struct {
		name      string
		available bool
	}{
		{"--group", o.group == ungrouped && subject(o.graph) != ofModules},
		{"--from", o.from == ""},
		{"--depth", o.depth == unlimited},
		{"--no-deps", !o.noDeps},
	} {
		if flag.available {
			flags = append(flags, flag.name)
		}
	}
	const otherwise = "; the dot format has no such limit"
	if flags == nil {
		return "Choose fewer steps or larger groups" + otherwise
	}
	return "Cut the graph down with " + strings.Join(flags, " or ") + otherwise
}

func builderOf(of subject) func(*compiler.TransformerContext) *graph {
	switch of {
	case ofModules:
		return moduleGraph
	case ofCalls:
		return callGraph
	case ofTypes:
		return typeGraph
	}
	return nil
}

func writerOf(format string) func(*subgraph, *bufio.Writer) error {
	return map[string]func(*subgraph, *bufio.Writer) error{
		"tree": writeTree, "edges": writeEdges, "dot": writeDot, "mermaid": writeMermaid, "json": writeJSON, "svg": writeSVG,
	}[format]
}

func (o *options) chosenFormat() string {
	if o.format != "" {
		return o.format
	}
	return map[string]string{
		"": "tree", ".txt": "tree", ".tree": "tree", ".edges": "edges", ".dot": "dot", ".gv": "dot",
		".mmd": "mermaid", ".mermaid": "mermaid", ".json": "json", ".svg": "svg",
	}[filepath.Ext(o.output)]
}
