package exscript

import (
	"iter"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"ex/compiler/internal/exscript/lexer"
	"ex/compiler/internal/kw"
	"ex/compiler/internal/writing"
	"ex/compiler/model"
	"ex/compiler/module"
	"ex/compiler/source"
	"ex/compiler/syntax"
)

var _ writing.Modules = (*FrontEnd)(nil)

// FilesAreModules implements [writing.Modules].
func (*FrontEnd) FilesAreModules() bool { return true }

// Import implements [writing.Modules].
func (*FrontEnd) Import(request writing.ImportRequest) (statement, obstacle string) {
	imported := request.Module
	isWithinPackage := strings.Contains(filepath.ToSlash(request.From), "/"+PackagesFolder+"/")
	var origin string
	switch example := request.Example; {
	case imported.Origin == module.Embedded:
		origin = imported.Name
	case example.Module != nil && strings.HasPrefix(example.Span.Text(), `"pkg:`):
		origin = example.Span.Text()
	case imported.Origin == module.Library && !isWithinPackage:
		origin = quote("pkg:" + strings.TrimSuffix(imported.Name, "/index"))
	default:
		origin = quote(pathTo(filepath.Dir(request.From), imported.Files[0].Path))
	}
	keyword := "import"
	if request.IsExported {
		keyword = "export"
	}
	return keyword + " { " + strings.Join(request.Items, ", ") + " } from " + origin, ""
}

// pathTo returns what an import in a folder writes for a file.
func pathTo(dir, file string) string {
	return strings.TrimSuffix(writing.RelativePath(dir, file), extension)
}

// quote returns the literal of a string, in which a brace embeds no value.
func quote(text string) string {
	return strings.NewReplacer("{", `\{`, "}", `\}`).Replace(strconv.Quote(text))
}

// ImportedAs implements [writing.Modules].
func (*FrontEnd) ImportedAs(imported module.Import) string {
	if imported.Alias != "" {
		return imported.Alias
	}
	return defaultName(strings.Trim(imported.Span.Text(), `"`))
}

// defaultName returns the name that an import with no `as` gives a module: the last part of its path.
func defaultName(written string) string {
	name := strings.TrimSuffix(path.Base(written), extension)
	return name[strings.LastIndexAny(name, ":.")+1:]
}

// Publish implements [writing.Modules].
func (*FrontEnd) Publish(declaration syntax.Node, visibility model.Visibility) source.Edit {
	if visibility != model.Public || declaration.Op() == syntax.KwExport {
		return source.Edit{}
	}
	at := declaration.Tree.Span(writing.KeywordOf(declaration))
	return source.Edit{Span: at, Text: "export " + at.Text()}
}

// Namespace implements [writing.Modules]. The language has none.
func (*FrontEnd) Namespace(string, model.Visibility) string { return "" }

// AddSource implements [writing.Modules]. The language has no manifests.
func (*FrontEnd) AddSource(_, _ string) string { return "" }

// Relocate implements [writing.Modules]. The path of an extern declaration's JavaScript is mended too.
func (f *FrontEnd) Relocate(file *source.File, imports []module.Import, moved func(path string) string) (edits []source.Edit) {
	tree := f.ParseFragment(file, model.DeclarationsFragment)
	oldDir := filepath.Dir(file.Path)
	newDir := filepath.Dir(moved(file.Path))
	for index, written := range origins(tree) {
		if !writing.IsRelative(written) {
			continue
		}
		token := tree.Tokens[index]
		position := slices.IndexFunc(imports, func(imported module.Import) bool { return imported.Span.Start == token.Start })
		if position < 0 {
			target := moved(filepath.Join(oldDir, written))
			if target != filepath.Join(newDir, written) {
				edits = append(edits, source.Edit{Span: tree.Span(token), Text: quote(writing.RelativePath(newDir, target))})
			}
			continue
		}
		target := moved(imports[position].Module.Files[0].Path)
		leadsThere := func(path string) bool { return slices.Contains(candidates(filepath.Join(newDir, path)), target) }
		if leadsThere(written) {
			continue
		}
		// A path keeps its form: that of a folder, or of a file with or without its ending.
		path := writing.RelativePath(newDir, moved(filepath.Join(oldDir, written)))
		if !leadsThere(path) {
			path = pathTo(newDir, target)
		}
		edits = append(edits, withOrigin(tree, index, path))
	}
	return edits
}

// origins yields the token and the value of each string that names a module.
func origins(tree *syntax.Tree) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for index, token := range tree.Tokens {
			isOrigin := index > 0 && token.Kind == syntax.String && (tree.Tokens[index-1].Kind == kw.From || tree.Tokens[index-1].Kind == kw.Import)
			if isOrigin && !yield(index, lexer.Unquote(tree.Text(token))) {
				return
			}
		}
	}
}

// withOrigin returns the edit that gives an import another path, and keeps the name that it binds:
//
//	import "./shapes" → import "./forms" as shapes
func withOrigin(tree *syntax.Tree, index int, path string) source.Edit {
	e := source.Edit{Span: tree.Span(tree.Tokens[index]), Text: quote(path)}
	name := defaultName(lexer.Unquote(e.Span.Text()))
	switch {
	case tree.Tokens[index-1].Kind != kw.Import:
	case tree.Tokens[index+1].Kind == kw.As:
		if alias := tree.Tokens[index+2]; tree.Text(alias) == defaultName(path) {
			e.Span.End = alias.End()
		}
	case name != defaultName(path) && lexer.IsIdentifier(name):
		e.Text += " as " + name
	}
	return e
}

// RenameModule implements [writing.Modules]. A module is named by its path alone.
func (*FrontEnd) RenameModule(*source.File, string) []source.Edit { return nil }

// RenameLibrary implements [writing.Modules].
func (f *FrontEnd) RenameLibrary(file *source.File, from, to string) (edits []source.Edit) {
	tree := f.ParseFragment(file, model.DeclarationsFragment)
	for index, written := range origins(tree) {
		rest, found := strings.CutPrefix(written, "pkg:"+from)
		if found && (rest == "" || rest[0] == '/') {
			edits = append(edits, withOrigin(tree, index, "pkg:"+to+rest))
		}
	}
	return edits
}

// TellsPlace implements [writing.Modules].
func (*FrontEnd) TellsPlace(*model.Symbol) bool { return false }
