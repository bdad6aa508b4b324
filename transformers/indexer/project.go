package indexer

import (
	"net/url"
	"path/filepath"
	"strings"

	"ex/compiler"
	"ex/compiler/model"
	"ex/compiler/module"
	"ex/compiler/source"
)

// A project says which files a SCIP index has documents for. What the others define is external.
type project struct {
	root source.Folder
	// wholeRoot makes documents of the libraries under the root too.
	wholeRoot bool
}

// newProject returns the project at root. Without one, the root is the nearest folder that holds
// the target and its own sources, since a document's path cannot lead upwards.
func newProject(graph *module.Graph, root string) (project, error) {
	if root != "" {
		folder, err := realFolder(root)
		if err != nil {
			return project{}, compiler.Usagef("--root: %v", err)
		}
		return project{folder, true}, nil
	}
	p := project{root: source.Folder(graph.Dir)}
	for _, m := range graph.Modules {
		if m.Origin != module.Own {
			continue
		}
		for _, file := range m.Files {
			p.widenTo(file.Path)
		}
	}
	return p, nil
}

// widenTo moves the root up until it holds a path, or can go no higher.
func (p *project) widenTo(path string) {
	for !p.covers(path) {
		parent := source.Folder(filepath.Dir(string(p.root)))
		if parent == p.root {
			return
		}
		p.root = parent
	}
}

func realFolder(path string) (source.Folder, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	resolved, err := filepath.EvalSymlinks(absolute)
	return source.Folder(resolved), err
}

func (p project) covers(path string) bool { return p.root.Shorten(path) != path }

// has reports whether the file, which may be nil, is a document.
func (p project) has(file *model.File) bool {
	return file != nil && (p.wholeRoot || file.Module.Origin == module.Own) && p.covers(file.Path())
}

func (p project) uri() string {
	path := "/" + strings.TrimPrefix(filepath.ToSlash(string(p.root)), "/") // a drive letter needs the slash too
	return (&url.URL{Scheme: "file", Path: path}).String()
}
