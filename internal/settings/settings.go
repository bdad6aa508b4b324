// Package settings reads ex.toml, in which a project keeps its excluded paths, its levels, its names to keep and its flags.
//
// The file is the target's text, and whoever runs ex on a target need not trust it. So it sets only the flags
// that are listed as harmless, and each path in it stays within the project.
package settings

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"ex/compiler"
	"ex/compiler/diag"
	"ex/compiler/source"
)

// FileName is the name of the file.
const FileName = "ex.toml"

// A Level says how the diagnostics of a code are reported.
type Level string

// The levels.
const (
	Off     Level = "off"
	Warning Level = "warning"
	Error   Level = "error"
)

// Settings are what an ex.toml says. Without the file they say nothing.
type Settings struct {
	// Dir is the real path of the project's folder, where the file is or would be.
	Dir string
	// File is nil if there is none.
	File   *source.File
	Levels map[diag.Code]Level
	// Keep has the patterns of the names that count as used.
	Keep []string

	exclusions exclusionSet
	// common has the flags at the top of the file, and tables those of each transformer.
	common []Flag
	tables map[string][]Flag
}

// Load reads the ex.toml of a context's target. A fault in it is a usage error that names its place.
// The file is read through the context, so that a watch notices it and an editor's unsaved text counts.
func Load(ctx *compiler.TransformerContext) (*Settings, error) {
	folders := foldersOf(ctx)
	for _, dir := range folders {
		found, err := loadFrom(dir, ctx.Read)
		if found != nil || err != nil {
			return found, err
		}
	}
	return &Settings{Dir: folders[0]}, nil
}

// loadFrom reads a folder's ex.toml. Without one it returns nil.
func loadFrom(dir string, read func(path string) (*source.File, error)) (*Settings, error) {
	file, err := read(filepath.Join(dir, FileName))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, compiler.Usagef("cannot read the settings: %v", err)
	}
	return Parse(file)
}

// foldersOf returns where the file is looked for, in order. That is beside the manifest. A language without
// manifests has nothing that marks a project's folder, so there the search goes up, to the top of the repository.
func foldersOf(ctx *compiler.TransformerContext) []string {
	dir := ctx.Job().Target
	info, err := os.Stat(dir)
	if err != nil || !info.IsDir() {
		dir = filepath.Dir(dir)
	}
	resolved, err := filepath.EvalSymlinks(dir)
	if err == nil {
		dir = resolved
	}
	folders := []string{dir}
	for len(ctx.Language().ManifestNames()) == 0 && !isTop(dir) {
		dir = filepath.Dir(dir)
		folders = append(folders, dir)
	}
	return folders
}

// isTop reports whether a folder is the top of a repository or of the file system.
func isTop(dir string) bool {
	_, err := os.Lstat(filepath.Join(dir, ".git"))
	return err == nil || dir == filepath.Dir(dir)
}

// Text returns the text of the file, which is empty if there is none.
func (s *Settings) Text() string {
	if s.File == nil {
		return ""
	}
	return s.File.Text
}

// Configure gives a job the excluded paths and the names to keep.
func (s *Settings) Configure(job *compiler.Job) {
	job.Excludes = s.Excludes
	job.Keep = s.Keep
}
