package view

import (
	"cmp"
	"slices"

	"ex/compiler/internal/analysis"
	"ex/compiler/internal/loading"
	"ex/compiler/internal/variability"
	"ex/compiler/module"
	"ex/compiler/parallel"
	"ex/compiler/syntax"
)

// A Graph is a module graph, with the configurations that have it.
type Graph struct {
	*module.Graph
	Condition module.Condition
	// Definitions are the names that its build scripts define for the sources, sorted.
	Definitions []string
}

// Graphs returns the module graph of every configuration, the run's own first. Two of them can be alike.
func (v *View) Graphs() ([]Graph, error) {
	all := make([]Graph, len(v.graphs))
	for index, g := range v.graphs {
		all[index] = Graph{&g.Graph.Graph, g.condition, g.Definitions}
	}
	return all, v.incomplete
}

type graph struct {
	*loading.Graph
	// index is its place among the view's.
	index     int
	condition module.Condition
	modules   map[string]*module.Module
	// lookalikes has, for each module that has been asked about, the configurations in which it has the same imports.
	lookalikes map[*module.Module]module.Condition
	// ordered are the graphs that have their common modules in the same order, once that has been asked.
	ordered []*graph
}

// A position is where a graph has a file.
type position struct{ module, file int32 }

func (p position) in(of variability.Analysis) *analysis.File { return of.Units[p.module].Files[p.file] }

// A moduleUnion is the modules of one ID.
type moduleUnion struct {
	variability.Module
	id        string
	condition module.Condition
	// imported are the names that its manifest selects from other modules.
	imported []string
}

// loadGraphs loads one configuration after another, each from those that no graph so far stands for.
func (v *View) loadGraphs() error {
	for rest := (module.Condition{}); rest.Possible(); {
		if len(v.graphs) == maxConfigurations {
			return tooMany("its manifests and build scripts")
		}
		config := rest.Example(v.base)
		loaded := v.host.Load(config)
		g := &graph{Graph: loaded, index: len(v.graphs), condition: rest, modules: map[string]*module.Module{}}
		for _, asked := range loaded.Conditions {
			if !asked.Holds(config) {
				asked = asked.Not()
			}
			g.condition = g.condition.And(asked)
		}
		v.graphs = append(v.graphs, g)
		rest = rest.And(g.condition.Not())
		if err := v.host.Context().Err(); err != nil {
			return err
		}
	}
	return nil
}

// collectFiles joins the graphs' modules and files, and parses those.
func (v *View) collectFiles() {
	type identity struct{ module, path string }
	known := map[identity]*File{}
	var sources []module.File
	for _, g := range v.graphs {
		widened := map[module.Condition]module.Condition{} // most files share a few conditions
		widen := func(condition *module.Condition) {
			if _, done := widened[*condition]; !done {
				widened[*condition] = condition.Or(g.condition)
			}
			*condition = widened[*condition]
		}
		for _, m := range g.Modules {
			g.modules[m.ID] = m
			widen(&v.unionOf(m).condition)
			for index, listed := range m.Files {
				file := known[identity{m.ID, listed.Path}]
				if file == nil {
					file = &File{Module: m, Name: listed.Name, Condition: module.Never(), positions: make([]position, len(v.graphs))}
					known[identity{m.ID, listed.Path}] = file
					v.files = append(v.files, file)
					sources = append(sources, listed)
				}
				file.positions[g.index] = position{int32(m.Index), int32(index)}
				widen(&file.Condition)
			}
		}
	}
	parallel.Each(len(v.files), func(index int) {
		file := v.files[index]
		survey := v.host.Survey(sources[index])
		file.Tree = survey.Tree
		file.variability = &variability.File{Survey: survey, Module: &v.modulesByID[file.Module.ID].Module, Condition: file.Condition}
	})
	for _, file := range v.files {
		v.filesBySource[file.Tree.File] = append(v.filesBySource[file.Tree.File], file)
	}
}

// unionOf adds a module to the union of its ID, and returns that.
func (v *View) unionOf(m *module.Module) *moduleUnion {
	union := v.modulesByID[m.ID]
	if union == nil {
		union = &moduleUnion{id: m.ID, condition: module.Never()}
		union.Number = len(v.modules)
		union.Reaches.SetBit(&union.Reaches, union.Number, 1)
		v.modulesByID[m.ID] = union
		v.modules = append(v.modules, union)
	}
	for _, imported := range m.Imports {
		union.Reaches.Or(&union.Reaches, &v.modulesByID[imported.Module.ID].Reaches) // imports come first
		for _, item := range imported.Items {
			union.imported = append(union.imported, item.Path...)
		}
	}
	return union
}

// lookalikesOf returns the configurations in which a module of a graph has the same surroundings, its files aside.
func (v *View) lookalikesOf(g *graph, m *module.Module) module.Condition {
	if g.lookalikes == nil {
		g.lookalikes = map[*module.Module]module.Condition{}
		g.ordered = slices.DeleteFunc(slices.Clone(v.graphs), func(other *graph) bool { return !g.hasOrderOf(other) })
	}
	alike, known := g.lookalikes[m]
	if known {
		return alike
	}
	alike = module.Never()
	for _, other := range g.ordered {
		twin := other.modules[m.ID]
		if twin != nil && twin.Incomplete == m.Incomplete && slices.EqualFunc(twin.Imports, m.Imports, loading.IsSameImport) &&
			slices.Equal(other.Definitions, g.Definitions) && slices.Equal(other.Annotations, g.Annotations) {
			alike = alike.Or(other.condition)
		}
	}
	g.lookalikes[m] = alike
	return alike
}

// hasOrderOf reports whether two graphs have their common modules in one order, which decides between rival declarations.
func (g *graph) hasOrderOf(other *graph) bool {
	last := -1
	for _, m := range g.Modules {
		if twin := other.modules[m.ID]; twin != nil {
			if twin.Index < last {
				return false
			}
			last = twin.Index
		}
	}
	return true
}

// importedNames returns the names that the manifests of all configurations give.
func (v *View) importedNames() variability.Imports {
	names := v.host.Names()
	imports := variability.Imports{Aliases: map[syntax.Name][]syntax.Name{}}
	for _, g := range v.graphs {
		for _, m := range g.Modules {
			for _, imported := range m.Imports {
				imports.Qualified = imports.Qualified || imported.Alias != ""
				for _, item := range imported.Items {
					if item.Alias == "" && len(item.Path) == 1 {
						continue
					}
					given := names.Intern(cmp.Or(item.Alias, item.Path[len(item.Path)-1]))
					imports.Aliases[given] = append(imports.Aliases[given], v.intern(item.Path)...)
				}
			}
		}
	}
	return imports
}

func (v *View) intern(words []string) []syntax.Name {
	names := make([]syntax.Name, len(words))
	for index, word := range words {
		names[index] = v.host.Names().Intern(word)
	}
	return names
}
