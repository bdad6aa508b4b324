package refactor

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"ex/compiler/model"
	"ex/compiler/module"
	"ex/compiler/source"
	"ex/compiler/syntax"
)

// outside is the code around a target that is not analyzed: its build scripts, and the source files in
// its modules' folders that no configuration uses.
type outside struct{ files []outsideFile }

type outsideFile struct {
	tree *syntax.Tree
	// folder is that of the module in which the file lies. It is empty for a script, which is in none.
	folder string
}

func (f outsideFile) reason() string {
	if f.folder == "" {
		return "build scripts are not analyzed"
	}
	return "no configuration uses this file"
}

// outsideFiles returns the files that lie outside every configuration.
func (r *step) outsideFiles() []outsideFile {
	if r.outside != nil {
		return r.outside.files
	}
	r.outside = new(outside)
	known := map[string]bool{}   // the files that some configuration has
	folders := map[string]bool{} // each module's folder, and whether it may be edited
	paths := map[string]string{} // each file outside, with its module's folder
	for _, graph := range r.current().graphs() {
		for _, m := range graph.Modules {
			for _, file := range m.Files {
				known[file.Path] = true
			}
			folders[m.Dir] = folders[m.Dir] || r.isEditable(m)
		}
		for _, manifest := range graph.Manifests {
			if r.ctx.Language().IsBuildScript(manifest.Path) && r.session.Editable(manifest.Path) {
				paths[manifest.Path] = ""
			}
		}
	}
	for folder, editable := range folders {
		if editable {
			r.listSources(folder, folders, func(path string) {
				if !known[path] {
					paths[path] = folder
				}
			})
		}
	}
	for _, path := range slices.Sorted(maps.Keys(paths)) {
		// A file that cannot be read is no part of the program in any configuration.
		if file, err := source.Read(path); err == nil {
			tree := r.ctx.Language().ParseFragment(file, model.DeclarationsFragment)
			r.outside.files = append(r.outside.files, outsideFile{tree, paths[path]})
		}
	}
	return r.outside.files
}

func (r *Refactorer) isEditable(m *module.Module) bool {
	return m.Dir != "" && (r.session.Editable(m.Manifest) || len(m.Files) > 0 && r.session.Editable(m.Files[0].Path))
}

// listSources visits the source files under a module's folder, but not those of other modules, whether
// or not the target uses them.
func (r *Refactorer) listSources(folder string, moduleFolders map[string]bool, visit func(path string)) {
	language := r.ctx.Language()
	isManifest := func(entry fs.DirEntry) bool { return slices.Contains(language.ManifestNames(), entry.Name()) }
	var walk func(dir string)
	walk = func(dir string) {
		entries, _ := os.ReadDir(dir) // what cannot be listed cannot be built either
		if _, isModule := moduleFolders[dir]; dir != folder && (isModule || slices.ContainsFunc(entries, isManifest)) {
			return
		}
		for _, entry := range entries {
			switch name := entry.Name(); {
			case strings.HasPrefix(name, "."):
			case entry.IsDir():
				walk(filepath.Join(dir, name))
			case entry.Type().IsRegular() && filepath.Ext(name) == language.Extension():
				visit(filepath.Join(dir, name))
			}
		}
	}
	walk(folder)
}
