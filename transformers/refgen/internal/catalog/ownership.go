package catalog

// This file tells the user's code from the language's, which is public anyway.

import (
	"cmp"
	"os"
	"path/filepath"

	"ex/compiler/module"
	"ex/transformers/internal/worktree"
)

// ProjectFolder returns the top of the target's working tree, or the target's folder if it is in none.
func ProjectFolder(graph *module.Graph) string { return cmp.Or(worktree.Top(graph.Dir), graph.Dir) }

// Within reports whether a path is a folder or lies in it.
func Within(folder, path string) bool {
	relative, err := filepath.Rel(folder, path)
	return err == nil && filepath.IsLocal(relative)
}

// markStandardModules finds the modules that come with the language. Anyone can name a libraries folder,
// so one counts only if it looks like Chemical's, and is no part of the project.
func (c *Catalog) markStandardModules() {
	graph := c.ctx.Graph()
	project := ProjectFolder(graph)
	for _, m := range c.modules {
		switch m.Origin {
		case module.Embedded:
			m.standard = true
		case module.Library:
			m.standard = graph.LibraryURL != "" && !Within(project, m.Dir) && liesInChemicalsLibraries(m.Dir)
		default:
		}
	}
}

func liesInChemicalsLibraries(dir string) bool {
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if hasBaseLibraries(filepath.Dir(dir)) {
			return true
		}
	}
	return false
}

func hasBaseLibraries(folder string) bool {
	for _, name := range []string{"std", "cstd", "core"} {
		if info, err := os.Stat(filepath.Join(folder, name)); err != nil || !info.IsDir() {
			return false
		}
	}
	return true
}

// isUsers reports whether the module is the target's own, or a library that is not the language's.
func (m *Module) isUsers() bool { return m.IsOwn() || m.Origin == module.Library && !m.standard }
