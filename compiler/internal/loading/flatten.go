package loading

import (
	"strconv"
	"strings"

	"ex/compiler/diag"
	"ex/compiler/module"
)

// ImportCycle is a module that imports itself, directly or through others.
const ImportCycle diag.Code = "E8002"

// longestCycleShown is how many modules of a cycle a message names.
const longestCycleShown = 40

// Flatten fills g.Modules with all that g.Roots reach, children first, and gives each its Index and ID.
// It removes and reports each import that closes a cycle.
func Flatten(g *Graph) diag.List {
	const finished = -1
	var diagnostics diag.List
	var path []*module.Module
	depths := map[*module.Module]int{}
	var visit func(m *module.Module)
	visit = func(m *module.Module) {
		depths[m] = len(path)
		path = append(path, m)
		kept := m.Imports[:0]
		for _, edge := range m.Imports {
			if depth, seen := depths[edge.Module]; !seen {
				visit(edge.Module)
			} else if depth != finished {
				diagnostics = append(diagnostics, diag.New(ImportCycle, edge.Span, "import cycle: %s", describeCycle(path[depth:])))
				continue
			}
			kept = append(kept, edge)
		}
		depths[m] = finished
		path = path[:len(path)-1]
		m.Imports = kept
		m.Index = len(g.Modules)
		g.Modules = append(g.Modules, m)
	}
	for _, root := range g.Roots {
		if _, seen := depths[root]; !seen {
			visit(root)
		}
	}
	NewIDs(nil).Assign(g.Modules)
	return diagnostics
}

func describeCycle(cycle []*module.Module) string {
	var names []string
	for _, m := range cycle[:min(len(cycle), longestCycleShown)] {
		names = append(names, m.Name)
	}
	if rest := len(cycle) - len(names); rest > 0 {
		names = append(names, "("+strconv.Itoa(rest)+" more)")
	}
	return strings.Join(append(names, cycle[0].Name), " -> ")
}
