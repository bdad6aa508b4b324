package edit

import (
	"cmp"
	"sync"

	"ex/compiler/internal/readings"
	"ex/compiler/syntax"
	"ex/compiler/view"
)

// A formerFile is a file as it was before a draft.
type formerFile struct {
	tree     *syntax.Tree
	readings readings.Table
	// names has the Ident at each token, once that is needed.
	names     []syntax.NodeID
	namesOnce sync.Once
}

// formerPath returns the path that a file has before the draft.
func (d *draftStep) formerPath(path string) string {
	if r := d.revisions[path]; r != nil {
		return r.before.Path
	}
	return path
}

// formerFiles returns, for each of some files after a draft, the files before it that it has code of, by path.
// Of the modules that have such a file, the one counts that has the later file, or else the first.
func (d *draftStep) formerFiles(before Target, files []*view.File) ([]map[string]*formerFile, error) {
	type identity struct{ module, path string }
	earlier := map[identity]*view.File{}
	for _, file := range before.Context.View().Files() {
		path := file.Tree.File.Path
		earlier[identity{file.Module.ID, path}] = file
		earlier[identity{"", path}] = cmp.Or(earlier[identity{"", path}], file)
	}
	formers := map[*view.File]*formerFile{}
	var needed []*view.File
	all := make([]map[string]*formerFile, len(files))
	for index, file := range files {
		all[index] = map[string]*formerFile{}
		for _, path := range d.sourcesOf(file.Tree.File.Path) {
			old := cmp.Or(earlier[identity{file.Module.ID, path}], earlier[identity{"", path}])
			if old != nil && formers[old] == nil {
				formers[old] = &formerFile{tree: old.Tree}
				needed = append(needed, old)
			}
			all[index][path] = formers[old]
		}
	}
	tables, err := readings.Of(before.Context.View(), needed)
	for index, table := range tables {
		formers[needed[index]].readings = table
	}
	return all, err
}

// sourcesOf returns the paths, before the draft, of the files that one after it has code of. A path can repeat.
func (d *draftStep) sourcesOf(path string) []string {
	paths := []string{d.formerPath(path)}
	if r := d.revisions[path]; r != nil {
		for _, part := range r.borrowed {
			paths = append(paths, part.From.File.Path)
		}
	}
	return paths
}

// nameAt returns the name that starts at an offset. It is absent if none does.
func (f *formerFile) nameAt(offset uint32) syntax.Node {
	f.namesOnce.Do(func() {
		f.names = make([]syntax.NodeID, len(f.tree.Tokens))
		for ident := range f.tree.Nodes(syntax.KindIdent) {
			f.names[ident.First()] = cmp.Or(f.names[ident.First()], ident.ID)
		}
	})
	name := f.tree.Node(f.names[f.tree.TokenAt(offset)])
	if !name.Exists() || name.Token().Start != offset {
		return syntax.Node{}
	}
	return name
}
