package macros

import (
	"ex/compiler/internal/macrokit"
	"ex/compiler/macro"
	"ex/compiler/model"
	"ex/compiler/syntax"
)

// universalTest is `#universal_test("title", options) { HTML with a script }`.
type universalTest struct {
	editing
	output
}

func (universalTest) Name() string { return "universal_test" }

func (universalTest) Lex(lexer macro.Lexer) {
	s := newScanner(lexer)
	s.header()
	(&htmlScanner{scanner: s, rawScripts: true}).body()
}

func (u universalTest) Parse(parser macro.Parser, position macro.Position) {
	atTopLevel(parser, u, position)
	if macrokit.Accept(parser, syntax.LParen) && parser.Token().Kind == syntax.String {
		title := syntax.Header{Kind: syntax.KindLiteral, Op: syntax.String, First: parser.Index(), Last: parser.Index()}
		parser.Builder().Push(parser.Builder().Add(title))
	} else {
		parser.Report(macrokit.Malformed, "expected the test's title: `(\"title\")`")
	}
	skipHeader(parser)
	parseBody(parser)
}

func (universalTest) Declare(scope macro.Scope, use syntax.Node) {
	if title := nodeAt(use, 0); title.Kind() == syntax.KindLiteral {
		scope.Declare(model.Test, title, nil)
	}
}

func (universalTest) Resolve(checker macro.Checker, use syntax.Node) *model.Type {
	declarePage(checker, use)
	(&resolver{Checker: checker}).resolve(use, 0)
	return nil
}
