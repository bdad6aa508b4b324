package writing

import (
	"path/filepath"
	"strings"

	"ex/compiler/model"
	"ex/compiler/module"
	"ex/compiler/source"
	"ex/compiler/syntax"
)

// Modules are a language's rules for code that changes its file, its namespace or its module.
type Modules interface {
	// FilesAreModules reports whether each file is a module, which imports the names that it uses one by one.
	// Otherwise a manifest imports whole modules, which have namespaces, and a public signature needs public types.
	FilesAreModules() bool
	// Import returns the statement of a new import. If none can be written, the obstacle says why.
	Import(request ImportRequest) (statement, obstacle string)
	// ImportedAs returns the name through which an import with no items gives a module's names, or "" if it gives them directly.
	ImportedAs(imported module.Import) string
	// Publish returns the edit that makes a declaration at least as visible as is asked. It has no span if none is needed.
	Publish(declaration syntax.Node, visibility model.Visibility) source.Edit
	// Namespace returns what opens a namespace, up to its brace.
	Namespace(name string, visibility model.Visibility) string
	// AddSource returns the line that adds a file to a manifest's module, or "" if none can.
	AddSource(manifest, path string) string
	// Relocate returns the edits to the paths in the file that has a module's imports, for when files and folders move.
	// Moved returns the new real path of any file or folder.
	Relocate(file *source.File, imports []module.Import, moved func(path string) string) []source.Edit
	// RenameModule returns the edits to the name that a manifest declares.
	RenameModule(manifest *source.File, name string) []source.Edit
	// RenameLibrary returns the edits to the imports that find a library by its name.
	RenameLibrary(file *source.File, from, to string) []source.Edit
	// TellsPlace reports whether what a function gives depends on the module, the file or the function that calls it.
	TellsPlace(function *model.Symbol) bool
}

// ModulesOf returns those of a front end.
func ModulesOf(language model.Language) Modules { return language.(Modules) }

// An ImportRequest describes an import that is to be written.
type ImportRequest struct {
	// From is the real path of the file that gets the import.
	From   string
	Module *module.Module
	// Items are the names to select, as they are written. With none, the whole module is imported.
	Items      []string
	IsExported bool
	// Example is an import of the module elsewhere, which tells how it is found. It has no module if there is none.
	Example module.Import
}

// RelativePath returns the path from a folder to a file or a folder, with slashes, and with `./` or `../` at its start.
func RelativePath(dir, path string) string {
	relative, err := filepath.Rel(dir, path)
	if err != nil { // it is on another volume
		return filepath.ToSlash(path)
	}
	relative = filepath.ToSlash(relative)
	switch {
	case relative == "." || relative == "..":
		return relative + "/"
	case strings.HasPrefix(relative, "../"):
		return relative
	}
	return "./" + relative
}

// IsRelative reports whether a written path starts at the folder of its file.
func IsRelative(path string) bool {
	return strings.HasPrefix(path, "./") || strings.HasPrefix(path, "../")
}

// KeywordOf returns the first token of a declaration that follows its annotations.
func KeywordOf(declaration syntax.Node) syntax.Token {
	if annotations := declaration.Annotations(); annotations.Exists() && annotations.First() == declaration.First() {
		return declaration.Tree.Tokens[annotations.Last()+1]
	}
	return declaration.Token()
}
