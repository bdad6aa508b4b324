package parser_test

import (
	"strings"
	"testing"

	"ex/compiler/internal/chemical/macros"
	"ex/compiler/internal/chemical/parser"
	"ex/compiler/internal/intern"
	"ex/compiler/internal/syntaxtest"
	"ex/compiler/model"
	"ex/compiler/source"
	"ex/compiler/syntax"
)

func newParser() *parser.Parser { return parser.New(intern.NewTable(), macros.Builtin()) }

func parse(t testing.TB, text string) *syntax.Tree {
	t.Helper()
	return syntaxtest.WellFormed(t, newParser().Parse(source.NewFile("test.ch", text)))
}

func fragment(t testing.TB, sort model.Fragment, text string) *syntax.Tree {
	t.Helper()
	return syntaxtest.WellFormed(t, newParser().ParseFragment(source.NewFile("pattern", text), sort))
}

func dump(parent syntax.Node) string {
	var children []string
	for child := range parent.Children() {
		children = append(children, syntaxtest.Dump(child))
	}
	return strings.Join(children, " ")
}
