package rules

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// languageString matches the strings that only one language gives a meaning: its name, the names and endings
// of its files, and the keywords that start its functions.
var languageString = regexp.MustCompile(`^(Chemical|EX Script|\*?\.(ch|mod|lab|xan)|chemical\.mod|build\.lab|func|fun)$`)

// languageRules returns the places where a file decides something by the words of one language.
func languageRules(file *ast.File) (found []string) {
	for node := range ast.Preorder(file) {
		switch node := node.(type) {
		case *ast.BasicLit:
			if text, err := strconv.Unquote(node.Value); err == nil && languageString.MatchString(text) {
				found = append(found, node.Value)
			}
		case *ast.BinaryExpr:
			if comparesName(node.X, node.Y) || comparesName(node.Y, node.X) {
				found = append(found, types.ExprString(node))
			}
		}
	}
	return found
}

// comparesName reports whether a name is set against one that has a meaning of its own in a language.
func comparesName(name, other ast.Expr) bool {
	isName := strings.HasSuffix(types.ExprString(name), ".Name") || strings.HasSuffix(types.ExprString(name), ".Text()")
	return isName && slices.Contains([]string{`"main"`, `"self"`, `"this"`, `"Self"`, `"std"`, `"core"`}, types.ExprString(other))
}

func TestLanguageRulesAreInTheFrontEnds(t *testing.T) {
	for _, file := range goFiles(t) {
		isProduct := within(file.folder(), "compiler", "transformers", "runner")
		// The test helpers write and find the targets of both languages.
		if !isProduct || within(file.folder(), "compiler/internal", "compiler/extest") {
			continue
		}
		for _, rule := range languageRules(file.File) {
			if file.path == "transformers/js/js.go" && rule == `".xan"` {
				continue // a back end has to know which language it compiles
			}
			t.Errorf("%s has %s: ask Language", file.path, rule)
		}
	}
}

func TestLanguageRulesAreFound(t *testing.T) {
	for code, want := range map[string]int{
		`filepath.Ext(path) == ".lab"`:   1,
		`entry.Name() == "chemical.mod"`: 1,
		`symbol.Name == "main"`:          1,
		`language.Name() != "Chemical"`:  1,
		`cmp.Or(branch, "main")`:         0,
		`fail("name a .mod file")`:       0,
	} {
		file, err := parser.ParseFile(token.NewFileSet(), "a.go", "package a\nvar _ = "+code, 0)
		if err != nil {
			t.Fatal(err)
		}
		if got := languageRules(file); len(got) != want {
			t.Errorf("%s: found %q, want %d", code, got, want)
		}
	}
}
