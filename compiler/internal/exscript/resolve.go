package exscript

import (
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"ex/compiler/diag"
	"ex/compiler/internal/assist"
	"ex/compiler/internal/exscript/lexer"
	"ex/compiler/internal/exscript/std"
	"ex/compiler/internal/naming"
	"ex/compiler/module"
	"ex/compiler/syntax"
)

// resolve returns the module that an import names. It reports one that does not exist, and returns nil.
func (l *loader) resolve(from *module.Module, written syntax.Node) *module.Module {
	name := strings.Join(strings.Fields(written.Text()), "")
	if written.Kind() == syntax.KindLiteral {
		name = lexer.Unquote(written.Text())
	}
	missing := diag.New(UnknownModule, written.Span(), "cannot find the module `%s`", name)
	dir := filepath.Dir(from.Files[0].Path)
	var m *module.Module
	switch {
	case strings.HasPrefix(name, "std."):
		rest := strings.TrimPrefix(name, "std.")
		m = l.standard(rest)
		missing = missing.Because("the standard library has %s", strings.Join(std.Names(), ", "))
		missing = naming.Suggest(missing, rest, slices.Values(std.Names()))
	case strings.HasPrefix(name, "pkg:"):
		m, missing = l.installed(dir, strings.TrimPrefix(name, "pkg:"), missing)
	case strings.HasPrefix(name, "./") || strings.HasPrefix(name, "../"):
		base := filepath.Join(dir, filepath.FromSlash(name))
		if file := l.fileAt(base); file != "" {
			return l.file(file, from.Origin, "")
		}
		missing = missing.Because("there is no file `%s%s` from this file's folder", strings.TrimSuffix(name, extension), extension)
		missing = naming.Suggest(missing, path.Base(name), slices.Values(namesIn(filepath.Dir(base))))
	case strings.HasPrefix(name, "node:"):
		missing = missing.Because("`import` reads EX Script, and this is a module of JavaScript").
			Fix("declare what you need from it: `extern fun name(…) from %q`", name)
	default:
		missing = missing.Because("a module's name starts with `./`, `../`, `pkg:` or `std.`").
			Fix("write `\"./%s\"` for a file beside this one", name).Fix("write `\"pkg:%s\"` for a package", name)
	}
	if m == nil {
		l.diagnostics = append(l.diagnostics, missing)
	}
	return m
}

// fileAt returns the real path of the file that a path without its ending means, or "".
// One that cannot be looked at is taken to be there, so that reading it names the cause.
func (l *loader) fileAt(base string) string {
	for _, path := range candidates(base) {
		switch entry, err := l.paths.Resolve(path); {
		case err == nil && !entry.Type.IsDir():
			return entry.Path
		case errors.Is(err, fs.ErrPermission), errors.Is(err, syscall.ELOOP):
			return path
		}
	}
	return ""
}

// candidates returns the files that a path without its ending can mean.
func candidates(base string) []string {
	if filepath.Ext(base) == extension {
		return []string{base}
	}
	paths := []string{base + extension}
	for _, folder := range []string{base, filepath.Join(base, "src")} {
		for _, entry := range []string{"index", "mod", "lib", "main", filepath.Base(base)} {
			paths = append(paths, filepath.Join(folder, entry+extension))
		}
	}
	return paths
}

// installed finds a package in the nearest folder of packages, at dir or above it, that has it.
func (l *loader) installed(dir, name string, missing diag.Diagnostic) (*module.Module, diag.Diagnostic) {
	if !filepath.IsLocal(name) {
		return nil, missing.Because("a package's name stays within `%s`", PackagesFolder).Fix("import a file by a path that starts with `./` or `../`")
	}
	var others []string
	for ; ; dir = filepath.Dir(dir) {
		packages := filepath.Join(dir, PackagesFolder)
		if entry, err := l.paths.Resolve(packages); err == nil && entry.Type.IsDir() {
			l.watch(entry.Path)
			if file := l.fileAt(filepath.Join(packages, filepath.FromSlash(name))); file != "" {
				return l.file(file, module.Library, name), missing
			}
			others = append(others, namesIn(packages)...)
		}
		if dir == filepath.Dir(dir) {
			missing = missing.Because("there is no `%s/%s/index%s` in this file's folder or above it", PackagesFolder, name, extension)
			return nil, naming.Suggest(missing, name, slices.Values(others)).Fix("put the package in `%s/%s`", PackagesFolder, name)
		}
	}
}

// namesIn returns the modules and folders in a folder, to suggest from.
func namesIn(folder string) []string {
	names := assist.NamesIn(folder, extension)
	for index, name := range names {
		names[index] = strings.TrimSuffix(name, extension)
	}
	return names
}
