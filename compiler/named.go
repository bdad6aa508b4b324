package compiler

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"ex/compiler/internal/chemical"
	"ex/compiler/internal/exscript"
	"ex/compiler/internal/loading"
	"ex/compiler/model"
	"ex/compiler/source"
)

// LanguageOf returns the language of a source or a manifest, by its name, and nil for any other file.
// It need not be the target's.
func (c *TransformerContext) LanguageOf(path string) model.Language {
	switch {
	case chemical.IsSource(path), chemical.IsManifest(path):
		return c.chemical()
	case exscript.IsSource(path):
		return c.exscript()
	}
	return nil
}

// NamedFiles returns the real paths, sorted, of the files that the arguments name and ex.toml does not exclude.
// It is for a transformer that TakesFiles, and reads no manifest.
//
// A folder stands for the sources and manifests of both languages in it, at any depth. Those of others are left out:
// what is in hidden folders, in a project's build folder, among EX Script's packages or Chemical's libraries, or behind a link.
func (c *TransformerContext) NamedFiles() ([]string, error) {
	libraries, _ := loading.FindLibraries(c.job.Libs)
	search := fileSearch{ctx: c}
	if libraries != "" {
		search.libraries, _ = filepath.EvalSymlinks(libraries) // it has just been found
	}
	for _, name := range c.job.Args {
		err := search.addNamed(name)
		if err != nil {
			return nil, err
		}
	}
	slices.Sort(search.found)
	return slices.Compact(search.found), nil
}

// A fileSearch collects the result of [TransformerContext.NamedFiles].
type fileSearch struct {
	ctx *TransformerContext
	// libraries is the real path of Chemical's libraries, if there are any.
	libraries string
	found     []string
}

func (s *fileSearch) addNamed(name string) error {
	path, err := filepath.Abs(name)
	if err != nil {
		return err
	}
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return Usagef("no such file or folder: %s", name)
	}
	if err != nil {
		return err
	}
	path, err = filepath.EvalSymlinks(path)
	switch {
	case err != nil:
		return err
	case info.IsDir():
		return s.addFolder(path, false)
	case s.ctx.LanguageOf(path) == nil:
		return Usagef("%s is no source: name a .ch, .lab, .mod or .xan file, or a folder", name)
	case !s.ctx.job.Excludes(path):
		s.found = append(s.found, path)
	}
	return nil
}

func (s *fileSearch) addFolder(dir string, isAmongPackages bool) error {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return fmt.Errorf("cannot list %s: %w", source.DisplayPath(dir), loading.Cause(err))
	}
	hasManifest := holdsManifest(entries)
	for _, entry := range entries {
		name := entry.Name()
		path := filepath.Join(dir, name)
		switch {
		case entry.IsDir() && path == s.libraries:
			_, _ = fmt.Fprintf(s.ctx.job.Stderr, "passing over the libraries in %s; name that folder to include them\n", source.DisplayPath(path))
		case entry.IsDir() && !isOthersFolder(name, hasManifest) && !s.ctx.job.Excludes(path):
			err = s.addFolder(path, isAmongPackages || name == exscript.PackagesFolder)
		case entry.Type().IsRegular() && isOwnFile(name, isAmongPackages) && !s.ctx.job.Excludes(path):
			s.found = append(s.found, path)
		}
		if err != nil {
			return err
		}
	}
	return s.ctx.run.Err()
}

// isOwnFile reports whether a file that a search comes upon is a project's source or manifest.
func isOwnFile(name string, isAmongPackages bool) bool {
	if exscript.IsSource(name) {
		return !isAmongPackages
	}
	// A transformer that is kept in the project has a go.mod.
	return chemical.IsSource(name) || chemical.IsManifest(name) && name != "go.mod"
}
