package compiler

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"ex/compiler/internal/chemical"
	"ex/compiler/internal/exscript"
)

// maxSearchedFolders is how many folders are searched for manifests, so that a home folder does not take minutes.
const maxSearchedFolders = 20_000

// FindTargets returns the targets around an absolute path, as the language server opens them.
//
// For a folder, they are the manifests in and below it, outermost first, and then the folder if it has EX Script.
// For a source, which need not exist, they are the manifests that may list it, nearest first, and then the source alone.
// A manifest is its own target, and any other file has none.
func FindTargets(path string) []string {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return targetsBelow(path)
	}
	switch {
	case chemical.IsManifest(path), exscript.IsSource(path):
		return []string{path}
	case chemical.IsSource(path):
		return append(manifestsAbove(path), path)
	}
	return nil
}

func manifestsAbove(path string) (manifests []string) {
	for dir := path; dir != filepath.Dir(dir); {
		dir = filepath.Dir(dir)
		if manifest := manifestIn(dir); manifest != "" {
			manifests = append(manifests, manifest)
		}
	}
	return manifests
}

// targetsBelow searches level by level. It follows no link.
func targetsBelow(root string) (targets []string) {
	hasScripts := false
	folders := []string{root}
	for next := 0; next < len(folders) && next < maxSearchedFolders; next++ {
		dir := folders[next]
		entries, _ := os.ReadDir(dir) // what cannot be listed has no target to offer
		hasManifest := holdsManifest(entries)
		if hasManifest {
			targets = append(targets, manifestIn(dir))
		}
		for _, entry := range entries {
			name := entry.Name()
			hasScripts = hasScripts || exscript.IsSource(name)
			if entry.IsDir() && !isOthersFolder(name, hasManifest) {
				folders = append(folders, filepath.Join(dir, name))
			}
		}
	}
	if hasScripts && exscript.HoldsSources(root) {
		targets = append(targets, root)
	}
	return targets
}

func holdsManifest(entries []os.DirEntry) bool {
	return slices.ContainsFunc(entries, func(entry os.DirEntry) bool {
		return slices.Contains(chemical.ManifestNames(), entry.Name())
	})
}

// isOthersFolder reports whether a folder is one that tools fill, and that has none of the user's sources.
func isOthersFolder(name string, isBesideManifest bool) bool {
	return strings.HasPrefix(name, ".") || name == "node_modules" || isBesideManifest && name == chemical.BuildFolder
}
