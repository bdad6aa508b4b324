package loading

import (
	"slices"

	"ex/compiler/diag"
	"ex/compiler/internal/reuse"
	"ex/compiler/module"
)

// A Graph is a module graph with what loading it has found beside the modules.
type Graph struct {
	module.Graph
	// Conditions are all that manifests and build scripts have asked of the configuration, whether they held or not.
	// A configuration that meets the same ones has the same graph.
	Conditions []module.Condition
	// Flags, Definitions and Annotations are what build scripts add for the sources; see [Graph.Settle].
	Flags, Definitions, Annotations []string
	// Folders are all that were listed.
	Folders []string
	// Diagnostics are the faults of loading it.
	Diagnostics diag.List
	// Tolerated are the errors in the manifests and scripts of dependencies, which fail no run.
	// Gaps are those of them that may have left files or imports out.
	Tolerated diag.List
	Gaps      []Gap
}

// PartlyUnderstood is the one warning that stands for all the gaps of a run.
const PartlyUnderstood diag.Code = "W1610"

// A Gap is a part of a dependency that ex does not understand, and that its importers may use.
type Gap struct {
	// Module is the dependency's name.
	Module string
	Cause  diag.Diagnostic
}

// IsDependency reports whether code of this origin is somebody else's, and is trusted to compile.
func IsDependency(origin module.Origin) bool {
	return origin == module.Library || origin == module.Remote
}

// Settle returns the configuration that the sources see: config, and what a build script adds to it.
func (g *Graph) Settle(config module.Config) module.Config {
	for _, name := range g.Flags {
		config = TurnOn(config, name)
	}
	config.Definitions = g.Definitions
	config.Annotations = g.Annotations
	return config
}

// TurnOn returns a configuration in which a script has turned a name on. What the user has set wins.
func TurnOn(config module.Config, name string) module.Config {
	if _, set := config.Flags[name]; set {
		return config
	}
	return config.Set(name, true)
}

// MarkIncomplete marks the modules whose manifests have one of the errors of loading.
func MarkIncomplete(g *Graph) {
	faulty := map[string]bool{}
	for _, d := range g.Diagnostics {
		if d.Code.IsError() && d.Span.File != nil {
			faulty[d.Span.File.Path] = true
		}
	}
	for _, m := range g.Modules {
		m.Incomplete = m.Incomplete || faulty[m.Manifest]
	}
}

// Modules are those of related graphs, by their IDs.
type Modules = reuse.Pool[string, *module.Module]

// Adopt replaces each module that is just as in another graph with the one of that graph,
// so that what was worked out about it serves both.
func Adopt(g *Graph, known *Modules) {
	adopted := func(m *module.Module) *module.Module { return g.Modules[m.Index] }
	for index, m := range g.Modules {
		for i := range m.Imports {
			m.Imports[i].Module = adopted(m.Imports[i].Module)
		}
		g.Modules[index] = known.Intern(m.ID, m, func(other *module.Module) bool { return sameModule(m, other) })
	}
	for i, root := range g.Roots {
		g.Roots[i] = adopted(root)
	}
	for i, plugin := range g.Plugins {
		g.Plugins[i].Module = adopted(plugin.Module)
	}
}

func sameModule(a, b *module.Module) bool {
	sameIdentity := a.Index == b.Index && a.Name == b.Name && a.ID == b.ID && a.Version == b.Version && a.Origin == b.Origin
	sameLocation := a.Dir == b.Dir && a.Manifest == b.Manifest
	sameFlags := a.Application == b.Application && a.Incomplete == b.Incomplete && a.Links == b.Links
	return sameIdentity && sameLocation && sameFlags &&
		slices.Equal(a.Files, b.Files) && slices.EqualFunc(a.Imports, b.Imports, sameImport)
}

func sameImport(a, b module.Import) bool { return a.Module == b.Module && IsSameImport(a, b) }

// IsSameImport reports whether two imports, which may be of different graphs, are written in one place and bring the same.
// An unchanged manifest is the same *source.File.
func IsSameImport(a, b module.Import) bool {
	sameItem := func(a, b module.ImportItem) bool { return a.Alias == b.Alias && slices.Equal(a.Path, b.Path) }
	sameForm := a.Alias == b.Alias && a.Exported == b.Exported && slices.EqualFunc(a.Items, b.Items, sameItem)
	return a.Module.ID == b.Module.ID && a.Span == b.Span && sameForm
}
