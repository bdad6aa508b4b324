// Package unused finds the imports and declarations of a target that can be deleted.
//
// It builds one graph from the view of all configurations, with a vertex for each declaration and each import of
// the target, and lists what the roots do not reach. Where analysis cannot say what a name means, the name
// keeps everything that is spelled like it.
package unused

import (
	"cmp"
	"slices"
	"strings"

	"ex/compiler"
	"ex/compiler/model"
	"ex/compiler/source"
	"ex/compiler/syntax"
	"ex/compiler/view"
)

// A Finding is something that nothing uses.
type Finding struct {
	// Kind is "import", "imported name", [UnreadField] or the kind of a symbol.
	Kind, Name string
	// Module is the ID of the module that has it.
	Module string
	// At is where it is named, and Extent the text to delete. An import that a build script computes has none.
	At, Extent source.Span
	// node is the declaration, if it is one.
	node syntax.Node
}

// UnreadField is the Kind of a field whose value nothing takes. It has no Extent, since code may still assign to it.
const UnreadField = "unread field"

// A Report is all that is unused in a target. Each list is in order of place.
type Report struct {
	// Unused can all be deleted together. None of them lies inside another.
	Unused       []Finding
	UnreadFields []Finding
}

// An analysis is the graph of what uses what in one target.
type analysis struct {
	ctx      *compiler.TransformerContext
	view     *view.View
	language model.Language
	reachability

	// declarations are keyed by their text, which is what gets deleted. One platform's declaration of a symbol
	// can be unused while another's is used, and a file that two modules have is needed if either needs it.
	declarations map[syntax.Node]*declaration
	// ordered has them in the order in which they were met.
	ordered []*declaration
	// effects has [model.Language.Effects] for the trees that have needed it.
	effects map[*syntax.Tree][]bool
	// exposedNamespaces are reached if a library exports the namespace.
	exposedNamespaces vertices[model.Key]
	// unresolved are the names that have no symbol, in live code or in code that no configuration compiles.
	unresolved []unresolvedName

	graphs  []*moduleGraph
	imports map[importKey]*importState
	// selections has the items of imports, by the module that they select from and the last name of their path.
	selections map[moduleName][]selection
	// exports has the names that each module gives its importers, by its ID.
	exports map[string]map[string]bool
	plugins plugins
}

// Find returns what is unused, but for the names that match one of the patterns to keep, and what those use.
// If the view cannot cover every configuration, Find returns its error and no findings.
func Find(ctx *compiler.TransformerContext, keep ...string) (Report, error) {
	a := &analysis{
		ctx:               ctx,
		view:              ctx.View(),
		language:          ctx.Language(),
		reachability:      newReachability(),
		declarations:      map[syntax.Node]*declaration{},
		effects:           map[*syntax.Tree][]bool{},
		exposedNamespaces: vertices[model.Key]{},
		imports:           map[importKey]*importState{},
		selections:        map[moduleName][]selection{},
		exports:           map[string]map[string]bool{},
	}
	if err := a.build(); err != nil {
		return Report{}, err
	}
	defer ctx.Time("unused")()
	a.keepMatching(keep)
	a.keepExcluded()
	a.keepSpelledOutside()
	a.linkUnresolvedNames()
	a.keepNeededImports()
	if len(a.findings()) > 0 { // or reading the plugins' sources can change nothing
		a.linkPluginNames()
		a.keepNeededImports()
	}
	if err := ctx.Context().Err(); err != nil {
		return Report{}, err
	}
	return Report{Unused: a.findings(), UnreadFields: a.unreadFields()}, nil
}

// build asks the view, and adds all that it knows to the graph.
func (a *analysis) build() error {
	graphs, err := a.view.Graphs()
	if err != nil {
		return err
	}
	readings, err := a.view.Readings(a.view.OwnFiles())
	if err != nil {
		return err
	}
	conformances, err := a.view.Conformances(a.view.OwnFiles())
	if err != nil {
		return err
	}
	implementers, err := a.view.Meanings(a.view.Files(), hasBases)
	if err != nil {
		return err
	}
	var samples []view.Sample
	for some, err := range a.view.Samples(a.view.Files()) {
		if err != nil {
			return err
		}
		samples = append(samples, some...)
	}
	defer a.ctx.Time("unused")()
	a.addPlugins(graphs)
	for _, graph := range graphs {
		a.addGraph(graph)
	}
	files := groupByFile(readings)
	a.addDeclarations(files, a.librariesOf(graphs))
	for _, c := range conformances {
		a.linkImplementingMember(c.Symbol, c.Base)
		a.linkStandIn(c.Symbol, c.Base)
	}
	a.addExports(samples)
	a.addLinkage(samples, implementers)
	a.addUses(files)
	a.addBrokenCode(files)
	a.addUnreadDependencies()
	a.addBuildScripts(graphs)
	return nil
}

// An analyzedFile is one of the target's files in one program, with the readings that the view has from there.
type analyzedFile struct {
	*model.File
	program  *model.Program
	readings []view.Reading
}

func groupByFile(readings []view.Reading) []*analyzedFile {
	var all []*analyzedFile
	byFile := map[*model.File]*analyzedFile{}
	for _, r := range readings {
		file := byFile[r.File]
		if file == nil {
			file = &analyzedFile{File: r.File, program: r.Program}
			byFile[r.File] = file
			all = append(all, file)
		}
		file.readings = append(file.readings, r)
	}
	return all
}

// keepNeededImports meets the demands that no single import answers. An import that it keeps can bring more code to life.
func (a *analysis) keepNeededImports() {
	for changed := true; changed; {
		changed = false
		for _, g := range a.graphs {
			if g.meetDemands(&a.reachability) {
				changed = true
			}
		}
	}
}

func (a *analysis) findings() []Finding {
	var found []Finding
	for _, d := range a.ordered {
		if d.isListed() {
			found = append(found, d.finding())
		}
	}
	for _, i := range a.imports {
		found = append(found, i.findings()...)
	}
	for index := range found {
		found[index].Extent = withSeparator(found[index].Extent)
	}
	slices.SortFunc(found, compareFindings)
	return found
}

func compareFindings(a, b Finding) int {
	return cmp.Or(a.At.Compare(b.At), cmp.Compare(a.Name, b.Name))
}

// withSeparator extends a span over a semicolon or a comma that follows, which could not stand alone.
func withSeparator(span source.Span) source.Span {
	if span.File == nil {
		return span
	}
	rest := strings.TrimLeft(span.File.Text[span.End:], " \t\r\n")
	if strings.HasPrefix(rest, ";") || strings.HasPrefix(rest, ",") {
		span.End = uint32(len(span.File.Text)-len(rest)) + 1
	}
	return span
}
