package unused

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"ex/compiler/module"
	"ex/compiler/source"
)

// keepSpelledOutside keeps each declaration whose name is in a source file that lies in a folder of the target's,
// but that no configuration has. Such a file may be another program that shares code with this one:
//
//	import { parse } from "./lib" // in tool.xan, while the target is main.xan
func (a *analysis) keepSpelledOutside() {
	spelled := map[string]bool{}
	for _, path := range a.outsideSources() {
		file, err := source.Read(path)
		if err != nil { // what cannot be read cannot be built either
			continue
		}
		for _, word := range wordsOf(file.Text) {
			spelled[word] = true
		}
	}
	for word := range spelled {
		a.unresolved = append(a.unresolved, unresolvedName{text: word, user: a.root})
	}
}

// outsideSources returns the source files that no configuration has, under the folders of the target's modules.
// It leaves out hidden files, and the folders of other modules.
func (a *analysis) outsideSources() (paths []string) {
	isAnalyzed := map[string]bool{}
	isOwn := map[string]bool{} // has the folder of every module
	for _, g := range a.graphs {
		for _, m := range g.Modules {
			isOwn[m.Dir] = isOwn[m.Dir] || m.Origin == module.Own
			for _, file := range m.Files {
				isAnalyzed[file.Path] = true
			}
		}
	}
	for folder, own := range isOwn {
		if !own || folder == "" {
			continue
		}
		_ = filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
			if err != nil || path == folder {
				return nil //nolint:nilerr // what cannot be listed cannot be built either
			}
			isHidden := strings.HasPrefix(entry.Name(), ".")
			_, isModule := isOwn[path]
			if entry.IsDir() && (isHidden || isModule || a.hasManifest(path)) {
				return fs.SkipDir
			}
			isSource := entry.Type().IsRegular() && filepath.Ext(path) == a.language.Extension()
			if isSource && !isHidden && !isAnalyzed[path] {
				paths = append(paths, path)
			}
			return nil
		})
	}
	return paths
}

func (a *analysis) hasManifest(folder string) bool {
	return slices.ContainsFunc(a.language.ManifestNames(), func(name string) bool {
		_, err := os.Lstat(filepath.Join(folder, name))
		return err == nil
	})
}
