// Package unused finds the imports and declarations of a target that can be deleted.
//
// It builds one graph over all the configurations that matter, with a vertex for each declaration of the
// target, and lists what the roots do not reach. Where analysis cannot say what a name means, the name
// keeps everything that is spelled like it.
package unused

import (
	"cmp"
	"slices"
	"strings"

	"ex/compiler"
	"ex/compiler/module"
	"ex/compiler/source"
	"ex/compiler/syntax"
)

// A Finding is something that nothing uses.
type Finding struct {
	// Kind is "import", "imported name" or the kind of a symbol.
	Kind, Name string
	// Module is the ID of the module that has it.
	Module string
	// At is where it is named, and Extent the text to delete. An import that a build script computes has none.
	At, Extent source.Span
}

// An analysis gathers the configurations of one target.
type analysis struct {
	ctx *compiler.TransformerContext
	reachability
	indexes map[*syntax.Tree]*fileIndex
	// described are the declarations that have a finding.
	described []*declaration
	spellings []spelling
	// inactive has the names of each file, by its path, that have been in a dead branch in every configuration so far.
	inactive map[string][]looseName
	// loose are the names in live code that analysis did not resolve.
	loose   []looseName
	imports map[importKey]*importState
	// exports has the names that each module offers its importers, by its ID.
	exports map[string][]string
	wirings []*wiring
	plugins plugins
}

// Find returns the findings in order of place. A finding never lies inside another.
func Find(ctx *compiler.TransformerContext) ([]Finding, error) {
	a := &analysis{
		ctx: ctx, reachability: newReachability(), indexes: map[*syntax.Tree]*fileIndex{},
		inactive: map[string][]looseName{}, imports: map[importKey]*importState{}, exports: map[string][]string{},
		plugins: newPlugins(),
	}
	if err := a.addConfigurations(); err != nil {
		return nil, err
	}
	defer ctx.Time("unused")()
	for _, names := range a.inactive {
		a.loose = append(a.loose, names...)
	}
	a.linkLooseNames()
	a.settle()
	if slices.ContainsFunc(a.described, (*declaration).isListed) || len(a.findings()) > 0 {
		a.linkPluginNames()
		a.settle()
	}
	return a.findings(), nil
}

func hasOwnCode(m *module.Module) bool { return m.Origin == module.Own && len(m.Files) > 0 }

// add joins one configuration to the graph.
func (a *analysis) add(ctx *compiler.TransformerContext) {
	program, graph := ctx.Analyze(), ctx.Graph()
	defer a.ctx.Time("unused")()
	deletable := a.declare(program)
	a.exposeAPI(program, graph)
	a.plugins.note(program, graph)
	a.keepPlugins()
	wires := a.newWirer(program, graph)
	for _, scanned := range wires.scanOwnFiles() {
		a.linkUses(scanned, wires)
	}
	wires.satisfyDirectly(&a.reachability)
	a.describe(program, deletable)
}

// settle decides which imports are used. One that only the graph's shape needs can bring more code to life.
func (a *analysis) settle() {
	for changed := true; changed; {
		changed = false
		for _, w := range a.wirings {
			changed = w.satisfyIndirectly(&a.reachability) || changed
		}
	}
}

func (a *analysis) findings() []Finding {
	found := make([]Finding, 0, len(a.described))
	for _, d := range a.described {
		if d.isListed() {
			found = append(found, *d.finding)
		}
	}
	for _, i := range a.imports {
		found = append(found, i.findings()...)
	}
	for index := range found {
		found[index].Extent = withSeparator(found[index].Extent)
	}
	slices.SortFunc(found, func(a, b Finding) int { return cmp.Or(a.At.Compare(b.At), cmp.Compare(a.Name, b.Name)) })
	return found
}

// withSeparator extends a span over a semicolon or a comma that follows, which could not stand alone.
func withSeparator(span source.Span) source.Span {
	if span.File == nil {
		return span
	}
	if rest := strings.TrimLeft(span.File.Text[span.End:], " \t\r\n"); strings.HasPrefix(rest, ";") || strings.HasPrefix(rest, ",") {
		span.End = uint32(len(span.File.Text)-len(rest)) + 1
	}
	return span
}
