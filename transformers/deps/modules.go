package deps

import (
	"cmp"
	"slices"
	"strings"

	"ex/compiler"
	"ex/compiler/diag"
	"ex/compiler/module"
)

// moduleGraph has an edge for each import. It needs only the manifests.
func moduleGraph(ctx *compiler.TransformerContext) *graph {
	loaded := ctx.Graph()
	sorted := slices.SortedFunc(slices.Values(loaded.Modules), func(a, b *module.Module) int { return cmp.Compare(a.ID, b.ID) })
	g := &graph{subject: ofModules, nodes: make([]node, len(sorted))}
	place := make([]int, len(sorted))
	for index, m := range sorted {
		place[m.Index] = index
		g.nodes[index] = node{name: m.ID, kind: "module", module: m}
	}
	for _, m := range loaded.Modules {
		for _, imported := range m.Imports {
			g.edges = append(g.edges, edge{from: place[m.Index], to: place[imported.Module.Index], kind: importEdge, at: imported.Span})
		}
	}
	for _, root := range loaded.Roots {
		g.nodes[place[root.Index]].entry = true
	}
	for _, plugin := range loaded.Plugins {
		g.nodes[place[plugin.Module.Index]].kind = "plugin"
	}
	g.find = g.findModule
	return g
}

// findModule takes a module's ID, its name, or the end of its name after a scope or a folder.
func (g *graph) findModule(name string) (int, error) {
	found := g.where(func(n *node) bool { return n.name == name })
	if found == nil {
		found = g.where(func(n *node) bool { return nameEndsWith(n.module, name) })
	}
	switch len(found) {
	case 1:
		return found[0], nil
	case 0:
		all := g.names(g.where(func(*node) bool { return true }))
		if closest, ok := diag.Closest(name, slices.Values(all)); ok {
			return 0, compiler.Usagef("no module is named `%s`; did you mean `%s`?", name, closest)
		}
		return 0, compiler.Usagef("no module is named `%s`; for a function or a type, add --graph calls or --graph types\nThe modules are %s", name, enumerate(all))
	}
	return 0, compiler.Usagef("`%s` is ambiguous; name one of %s", name, enumerate(g.names(found)))
}

// nameEndsWith reports whether ending is a module's name, or the end of it after a scope or a folder.
func nameEndsWith(m *module.Module, ending string) bool {
	before, ok := strings.CutSuffix(m.Name, ending)
	return ok && (before == "" || strings.ContainsAny(before[len(before)-1:], "./:"))
}

func (g *graph) names(nodes []int) []string {
	names := make([]string, len(nodes))
	for index, n := range nodes {
		names[index] = g.nodes[n].name
	}
	return names
}

func enumerate(names []string) string {
	const most = 80
	if len(names) > most {
		return strings.Join(names[:most], ", ") + " and more"
	}
	return strings.Join(names, ", ")
}
