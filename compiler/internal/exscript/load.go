package exscript

import (
	"path/filepath"
	"slices"
	"strings"

	"ex/compiler/diag"
	"ex/compiler/internal/exscript/std"
	"ex/compiler/internal/loading"
	"ex/compiler/module"
	"ex/compiler/parallel"
	"ex/compiler/source"
	"ex/compiler/syntax"
)

// UnknownModule is an import that leads to no file.
const UnknownModule diag.Code = "E3007"

const (
	extension = ".xan"
	// PackagesFolder holds what `pkg:` names.
	PackagesFolder = "deps"
)

// A loader finds the modules that a target reaches.
type loader struct {
	request loading.Request
	graph   *loading.Graph
	paths   *loading.Paths
	// modules are keyed by the path of their file, and unread are those whose imports are still to be followed.
	modules     map[string]*module.Module
	unread      []*module.Module
	folders     map[string]bool
	diagnostics diag.List
}

// Load returns the target's graph, or as much of it as the errors leave. Its first module is the prelude.
func (*FrontEnd) Load(request loading.Request) *loading.Graph {
	l := &loader{
		request: request, graph: &loading.Graph{}, paths: request.Paths,
		modules: map[string]*module.Module{}, folders: map[string]bool{},
	}
	prelude := l.standard(std.Prelude)
	roots := l.roots()
	// Imports are only known from a file's tree, so each round parses what the last one found.
	for len(l.unread) > 0 && request.Context.Err() == nil {
		round := l.unread
		trees := make([]*syntax.Tree, len(round))
		parallel.Each(len(round), func(index int) { trees[index] = request.Parse(round[index].Files[0]) })
		l.unread = nil
		for index, m := range round {
			if request.Context.Err() != nil {
				break
			}
			l.followImports(m, trees[index])
		}
	}
	l.graph.Roots = append([]*module.Module{prelude}, roots...)
	cycles := loading.Flatten(l.graph)
	l.graph.Roots = roots
	l.graph.Diagnostics = slices.Concat(l.diagnostics, cycles)
	return l.graph
}

// roots returns the target's file, or every file of its folder that is not hidden or in a package.
func (l *loader) roots() []*module.Module {
	entry, err := l.paths.Resolve(l.request.Target)
	if err != nil {
		entry.Path = l.request.Target
	}
	l.graph.Dir = entry.Path
	l.graph.Name = strings.TrimSuffix(filepath.Base(entry.Path), extension)
	if !entry.Type.IsDir() {
		l.graph.Dir = filepath.Dir(entry.Path)
		return []*module.Module{l.file(entry.Path, module.Own, "")}
	}
	listing := l.paths.Find(sourcesUnder(entry.Path))
	l.diagnostics = slices.Clone(listing.Diagnostics)
	for _, folder := range listing.Folders {
		l.watch(folder)
	}
	var roots []*module.Module
	for _, file := range listing.Files {
		roots = append(roots, l.file(file.Path, module.Own, ""))
	}
	if len(roots) == 0 {
		l.diagnostics = append(l.diagnostics, diag.New(loading.MissingSource, source.Span{},
			"there is nothing to read in %s", source.DisplayPath(entry.Path)).
			Because("it has no %s file, and there is no build.lab or chemical.mod in it or above it", extension).Fix("name the folder or the file of a program"))
	}
	return roots
}

// HoldsSources reports whether a folder, as a target, would have any file.
func HoldsSources(dir string) bool { return len(new(loading.Paths).Find(sourcesUnder(dir)).Files) > 0 }

func sourcesUnder(dir string) loading.Search {
	return loading.Search{
		Dir: dir, Extension: extension, Sources: []loading.Source{{Path: dir}},
		Skips: func(folder string) bool { return folder == PackagesFolder || folder[0] == '.' },
	}
}

func (l *loader) watch(folder string) {
	if !l.folders[folder] {
		l.folders[folder] = true
		l.graph.Folders = append(l.graph.Folders, folder)
	}
}

func (l *loader) add(m *module.Module) *module.Module {
	l.modules[m.Files[0].Path] = m
	l.unread = append(l.unread, m)
	return m
}

// file returns the module of the file at a real path. Unless it is given one, its name is its path in the target.
func (l *loader) file(path string, origin module.Origin, name string) *module.Module {
	if m := l.modules[path]; m != nil {
		return m
	}
	relative, err := filepath.Rel(l.graph.Dir, path)
	if err != nil {
		relative = filepath.Base(path)
	}
	relative = filepath.ToSlash(relative)
	if name == "" {
		name = strings.TrimSuffix(relative, extension)
		if _, inPackage, found := strings.Cut("/"+name, "/"+PackagesFolder+"/"); found {
			name = inPackage
			origin = module.Library
		}
	}
	l.watch(filepath.Dir(path))
	return l.add(&module.Module{Name: name, Dir: l.graph.Dir, Origin: origin, Files: []module.File{{Path: path, Name: relative}}})
}

// standard returns a module of the standard library, or nil.
func (l *loader) standard(name string) *module.Module {
	path := "std/" + name + extension
	if m := l.modules[path]; m != nil {
		return m
	}
	text, found := std.Source(name)
	if !found {
		return nil
	}
	return l.add(&module.Module{Name: "std." + name, Origin: module.Embedded, Files: []module.File{{Path: path, Name: path, Embedded: text}}})
}

func (l *loader) followImports(m *module.Module, tree *syntax.Tree) {
	for node := range tree.Root().Children() {
		switch {
		case node.Kind() == syntax.KindImport:
			if imported := l.resolve(m, node.Value()); imported != nil {
				m.Imports = append(m.Imports, importOf(node, imported))
			}
		case isMain(node):
			m.Application = true
		}
	}
}

func isMain(node syntax.Node) bool {
	return node.Kind() == syntax.KindFuncDecl && node.Name().Text() == "main"
}

func importOf(node syntax.Node, imported *module.Module) module.Import {
	return module.Import{
		Module: imported, Span: node.Value().Span(), Statement: node.Span(), Exported: node.Op() == syntax.KwExport,
		Alias: node.Alias().Text(), Items: importedItems(node),
	}
}

// MoveImports gives the imports of a file's module their places in a new tree.
// It reports false, and changes nothing, if the file has other imports now, or had one that is in error.
func (*FrontEnd) MoveImports(graph *loading.Graph, from, to *syntax.Tree) bool {
	before, after := graphStatements(from), graphStatements(to)
	isSame := func(a, b syntax.Node) bool { return isMain(a) && isMain(b) || a.Text() == b.Text() }
	isInFile := func(d diag.Diagnostic) bool { return d.Span.File == from.File }
	if !slices.EqualFunc(before, after, isSame) || slices.ContainsFunc(graph.Diagnostics, isInFile) {
		return false
	}
	index := slices.IndexFunc(graph.Modules, func(m *module.Module) bool { return m.Files[0].Path == from.File.Path })
	if index < 0 {
		return true
	}
	imports := graph.Modules[index].Imports
	after = slices.DeleteFunc(after, isMain)
	if len(after) != len(imports) {
		return false
	}
	for index, node := range after {
		imports[index] = importOf(node, imports[index].Module)
	}
	return true
}

// graphStatements returns those of a file that bear on the graph.
func graphStatements(tree *syntax.Tree) []syntax.Node {
	return slices.DeleteFunc(slices.Collect(tree.Root().Children()), func(node syntax.Node) bool {
		return node.Kind() != syntax.KindImport && !isMain(node)
	})
}

func importedItems(node syntax.Node) []module.ImportItem {
	var items []module.ImportItem
	for item := range node.Items().Children() {
		items = append(items, module.ImportItem{Path: []string{item.Value().Text()}, Alias: item.Alias().Text(), Span: item.Value().Span(), Extent: item.Span()})
	}
	return items
}
