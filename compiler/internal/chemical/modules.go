package chemical

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"ex/compiler/internal/chemical/lexer"
	"ex/compiler/internal/kw"
	"ex/compiler/internal/writing"
	"ex/compiler/model"
	"ex/compiler/module"
	"ex/compiler/source"
	"ex/compiler/syntax"
)

var _ writing.Modules = (*FrontEnd)(nil)

// FilesAreModules implements [writing.Modules].
func (*FrontEnd) FilesAreModules() bool { return false }

// Import implements [writing.Modules]. The import gets the condition and the revision of its example.
func (f *FrontEnd) Import(request writing.ImportRequest) (statement, obstacle string) {
	origin, rest := f.originAndRest(request.Example.Statement)
	imported := request.Module
	isLocal := origin == "" || writing.IsRelative(strings.TrimPrefix(origin, `"`))
	switch {
	case isBuildScript(request.From):
		return "", "the build script " + source.DisplayPath(request.From) + " would have to import `" + imported.Name + "`"
	case !isLocal:
	case imported.Origin == module.Library:
		origin = filepath.Base(imported.Dir)
	case imported.Origin == module.Remote:
		return "", "no manifest tells where to fetch `" + imported.Name + "`"
	case slices.Contains(ManifestNames(), filepath.Base(imported.Manifest)):
		origin = strconv.Quote(writing.RelativePath(filepath.Dir(request.From), imported.Dir))
	default:
		origin = strconv.Quote(writing.RelativePath(filepath.Dir(request.From), imported.Manifest))
	}
	if len(request.Items) > 0 {
		origin = "{ " + strings.Join(request.Items, ", ") + " } from " + origin
	}
	return strings.TrimSpace("import " + origin + " " + rest), ""
}

// originAndRest returns two parts of a manifest's import. Both are empty for any other code.
//
//	import { trim } from "a/text" as t version "1" if linux // `"a/text"` and `version "1" if linux`
func (f *FrontEnd) originAndRest(statement source.Span) (origin, rest string) {
	if statement.File == nil || isBuildScript(statement.File.Path) {
		return "", ""
	}
	tree := f.tokensOf(source.NewFile("", statement.Text()))
	index := originOfImport(tree, 0)
	origin = tree.Text(tree.Tokens[index])
	index++
	for slices.Contains([]syntax.TokenKind{syntax.Dot, syntax.ColonColon, kw.As}, tree.Tokens[index].Kind) {
		index += 2
	}
	return origin, tree.File.Text[tree.Tokens[index].Start:]
}

// tokensOf returns a tree of a manifest or a script, of which only the tokens count.
func (f *FrontEnd) tokensOf(file *source.File) *syntax.Tree {
	return f.ParseFragment(file, model.StatementsFragment)
}

// originOfImport returns the token that names a library or a path, given that of the keyword.
func originOfImport(tree *syntax.Tree, keyword int) int {
	isInBraces := false
	for index := keyword + 1; tree.Tokens[index].Kind != syntax.EOF; index++ {
		token := tree.Tokens[index]
		switch {
		case token.Kind == syntax.LBrace || token.Kind == syntax.RBrace:
			isInBraces = token.Kind == syntax.LBrace
		case isInBraces:
		case token.AfterNewline || token.Kind == syntax.Semicolon:
			return keyword + 1
		case token.Kind == kw.From:
			return index + 1
		}
	}
	return keyword + 1
}

// ImportedAs implements [writing.Modules].
func (*FrontEnd) ImportedAs(imported module.Import) string { return imported.Alias }

// Publish implements [writing.Modules]. With no keyword, a declaration is internal.
func (*FrontEnd) Publish(declaration syntax.Node, visibility model.Visibility) source.Edit {
	tree := declaration.Tree
	keyword := writing.KeywordOf(declaration)
	if declaration.Op() != syntax.NoToken && declaration.Token().Kind == declaration.Op() {
		keyword = declaration.Token()
	}
	hasKeyword := slices.Contains([]syntax.TokenKind{syntax.KwPublic, syntax.KwPrivate, syntax.KwInternal, syntax.KwProtected}, keyword.Kind)
	at := tree.Span(keyword)
	switch {
	case visibility == model.Public && !hasKeyword:
		return source.Edit{Span: at, Text: "public " + at.Text()}
	case visibility == model.Public && keyword.Kind != syntax.KwPublic:
		return source.Edit{Span: at, Text: "public"}
	case visibility == model.Internal && keyword.Kind == syntax.KwPrivate:
		at.End = tree.Tokens[tree.TokenAt(at.End)].Start
		return source.Edit{Span: at, Text: strings.TrimLeft(tree.File.Text[keyword.End():at.End], " \t\r\n")}
	}
	return source.Edit{}
}

// Namespace implements [writing.Modules].
func (*FrontEnd) Namespace(name string, visibility model.Visibility) string {
	if visibility == model.Public {
		return "public namespace " + name + " {"
	}
	return "namespace " + name + " {"
}

// AddSource implements [writing.Modules].
func (*FrontEnd) AddSource(manifest, path string) string {
	if isBuildScript(manifest) {
		return ""
	}
	return "source " + strconv.Quote(strings.TrimPrefix(writing.RelativePath(filepath.Dir(manifest), path), "./"))
}

// Relocate implements [writing.Modules].
func (f *FrontEnd) Relocate(file *source.File, _ []module.Import, moved func(path string) string) (edits []source.Edit) {
	tree := f.tokensOf(file)
	oldDir := filepath.Dir(file.Path)
	newDir := filepath.Dir(moved(file.Path))
	for index, token := range tree.Tokens {
		if token.Kind != syntax.String {
			continue
		}
		written, err := lexer.DecodeString(tree.Text(token))
		if err != nil || !isPathAt(tree, index, written) {
			continue
		}
		target := moved(filepath.Join(oldDir, written))
		if target == filepath.Join(newDir, written) {
			continue
		}
		path := writing.RelativePath(newDir, target)
		isImport := slices.Contains([]syntax.TokenKind{kw.Import, kw.From}, tree.Tokens[index-1].Kind)
		if !isImport && !strings.HasPrefix(written, "./") && path != "./" {
			path = strings.TrimPrefix(path, "./")
		}
		edits = append(edits, source.Edit{Span: tree.Span(token), Text: strconv.Quote(path)})
	}
	return edits
}

// isPathAt reports whether the string at a token of a manifest or a script is a path from that file's folder.
func isPathAt(tree *syntax.Tree, index int, written string) bool {
	if index < 2 || filepath.IsAbs(written) {
		return false
	}
	switch tree.Text(tree.Tokens[index-1]) {
	case "import", "from":
		return writing.IsRelative(written) || isBuildScript(tree.File.Path) && !strings.HasPrefix(written, "@")
	case "source", "include", "ship", "path", "c":
		return true
	case "(":
		return tree.Text(tree.Tokens[index-2]) == "rel_path_to"
	}
	return writing.IsRelative(written) && !isBuildScript(tree.File.Path) && tree.Text(tree.Tokens[index-1]) == "link"
}

// RenameModule implements [writing.Modules].
func (f *FrontEnd) RenameModule(manifest *source.File, name string) []source.Edit {
	tree := f.tokensOf(manifest)
	if isBuildScript(manifest.Path) || len(tree.Tokens) < 3 {
		return nil
	}
	at := tree.Span(tree.Tokens[1])
	if separator := tree.Tokens[2].Kind; separator == syntax.Dot || separator == syntax.ColonColon {
		at.End = tree.Tokens[3].End()
	}
	return []source.Edit{{Span: at, Text: name}}
}

// RenameLibrary implements [writing.Modules]. A script names a library at the start of a path: "@text/build.lab".
func (f *FrontEnd) RenameLibrary(file *source.File, from, to string) (edits []source.Edit) {
	tree := f.tokensOf(file)
	for index, token := range tree.Tokens {
		if token.Kind != kw.Import {
			continue
		}
		origin := tree.Span(tree.Tokens[originOfImport(tree, index)])
		rest, isInPath := strings.CutPrefix(origin.Text(), `"@`+from+"/")
		switch {
		case isInPath:
			edits = append(edits, source.Edit{Span: origin, Text: `"@` + to + "/" + rest})
		case origin.Text() == from:
			edits = append(edits, source.Edit{Span: origin, Text: to})
		}
	}
	return edits
}

// TellsPlace implements [writing.Modules]. That also holds for the functions of C that work on their caller's frame.
func (*FrontEnd) TellsPlace(function *model.Symbol) bool {
	const (
		intrinsics = "get_call_loc get_caller_char_no get_caller_line_no get_current_file_path get_module_dir get_module_name " +
			"get_module_scope get_raw_location get_line_no get_char_no get_tests get_universal_tests"
		ofC = "alloca _alloca setjmp _setjmp sigsetjmp vfork va_start"
	)
	if function.Is(model.Builtin) {
		return slices.Contains(strings.Fields(intrinsics), function.Name)
	}
	return function.Is(model.External) && slices.Contains(strings.Fields(ofC), function.Name)
}
