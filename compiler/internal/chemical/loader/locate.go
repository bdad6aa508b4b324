package loader

import (
	"errors"
	"io/fs"
	"path/filepath"
	"strings"

	"ex/compiler/diag"
	"ex/compiler/internal/chemical/plan"
	"ex/compiler/internal/loading"
	"ex/compiler/internal/naming"
	"ex/compiler/module"
	"ex/compiler/source"
)

const (
	scriptName   = "build.lab"
	manifestName = "chemical.mod"
)

var errNoManifest = errors.New("the folder has no " + scriptName + " and no " + manifestName)

// Locate implements [lab.Host].
func (l *loader) Locate(from *plan.File, path string, at source.Span) *plan.File {
	found, problem := l.find(from, path, at)
	if problem != nil {
		l.Report(*problem)
		return nil
	}
	return l.file(found)
}

// file returns the one File of a path. The first way to reach it decides its origin.
func (l *loader) file(found plan.File) *plan.File {
	if l.files[found.Path] == nil {
		l.files[found.Path] = new(found)
	}
	return l.files[found.Path]
}

// find is Locate without its effects, so it is safe for concurrent use.
func (l *loader) find(from *plan.File, path string, at source.Span) (plan.File, *diag.Diagnostic) {
	found := plan.File{Origin: from.Origin, Checkout: from.Checkout, Version: from.Version}
	var full string
	if inLibrary, isLibrary := strings.CutPrefix(path, "@"); isLibrary {
		name, rest, _ := strings.Cut(inLibrary, "/")
		library, problem := l.library(name, at)
		if problem != nil {
			return found, problem
		}
		found = plan.File{Origin: module.Library}
		full = filepath.Join(library, rest)
		if from.Checkout != "" && !loading.Within(library, full) {
			return found, new(diag.New(loading.OutsideCheckout, at, "`%s` lies outside its library", path))
		}
		path = inLibrary
	} else {
		full = from.Resolve(path)
	}
	return l.declaration(found, full, path, at)
}

// declaration completes found with the file that full, a folder or a file, stands for.
func (l *loader) declaration(found plan.File, full, shown string, at source.Span) (plan.File, *diag.Diagnostic) {
	var err error
	found.Path, err = l.declarationPath(full)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return found, new(diag.New(MissingModule, at, "cannot import `%s`: it does not exist", shown))
	case err != nil:
		return found, new(diag.New(MissingModule, at, "cannot import `%s`: %v", shown, err))
	case found.Checkout != "" && !loading.Within(found.Checkout, found.Path):
		return found, new(diag.New(loading.OutsideCheckout, at, "`%s` lies outside the remote module's repository", shown))
	}
	return found, nil
}

func (l *loader) declarationPath(path string) (string, error) {
	entry, err := l.request.Paths.Resolve(path)
	switch base := filepath.Base(path); {
	case errors.Is(err, fs.ErrNotExist) && (base == scriptName || base == manifestName):
		// Each of the two names stands for the other.
		entry, err = l.request.Paths.Resolve(filepath.Dir(path))
		if err != nil {
			return "", err
		}
	case err != nil:
		return "", err
	case entry.Type.IsDir():
	case filepath.Ext(base) == ".lab" || filepath.Ext(base) == ".mod" || filepath.Ext(base) == ".ch":
		return entry.Path, nil
	default:
		return "", errors.New("it is not a folder, a manifest or a script")
	}
	for _, name := range []string{scriptName, manifestName} {
		if file, err := l.request.Paths.Resolve(filepath.Join(entry.Path, name)); !errors.Is(err, fs.ErrNotExist) {
			return file.Path, err
		}
	}
	return "", errNoManifest
}

// library returns the folder of a library.
func (l *loader) library(name string, at source.Span) (string, *diag.Diagnostic) {
	libs, tried := l.libraries()
	dir := filepath.Join(libs, name)
	if libs != "" && filepath.IsLocal(name) {
		if _, err := l.request.Paths.Resolve(dir); !errors.Is(err, fs.ErrNotExist) {
			return dir, nil
		}
	}
	problem := diag.New(MissingLibrary, at, "cannot find the library `%s`", name).
		Because("looked in %s", strings.Join(tried, ", "))
	if libs == "" {
		return "", &problem
	}
	installed, _ := l.request.Paths.List(libs) // only for the suggestion
	return "", new(naming.Suggest(problem, name, func(yield func(string) bool) {
		for _, entry := range installed {
			if !yield(entry.Name()) {
				return
			}
		}
	}))
}
