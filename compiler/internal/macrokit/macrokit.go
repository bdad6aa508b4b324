// Package macrokit has the helpers and the diagnostic codes that macro.Call and the built-in macros share.
// They need no more than the hooks give to any macro.
package macrokit

import (
	"fmt"

	"ex/compiler/diag"
	"ex/compiler/syntax"
)

// The faults that any macro's body can have.
const (
	Unclosed  diag.Code = "E2201"
	Malformed diag.Code = "E2202"
)

// A Parser is as much of a macro.Parser as the helpers use.
type Parser interface {
	Token() syntax.Token
	Text(syntax.Token) string
	Advance()
	Report(code diag.Code, message string)
}

// Accept moves past the current token if it is of the given kind.
func Accept(parser Parser, kind syntax.TokenKind) bool {
	found := parser.Token().Kind == kind
	if found {
		parser.Advance()
	}
	return found
}

// Expect is like [Accept], and reports any other token.
// It is silent at the end of the macro, since Lex reports a body that is cut off.
func Expect(parser Parser, kind syntax.TokenKind) bool {
	if Accept(parser, kind) {
		return true
	}
	if token := parser.Token(); token.Kind != syntax.EOF {
		parser.Report(Malformed, fmt.Sprintf("expected `%s`, found `%s`", kind, parser.Text(token)))
	}
	return false
}

// NameToken returns the index of a use's #name, which follows any annotations and visibility.
func NameToken(use syntax.Node) syntax.TokenID {
	id := use.First()
	for child := range use.Children() {
		if child.Kind() != syntax.KindAnnotation {
			break
		}
		id = child.Last() + 1
	}
	for id < use.Last() && use.Tree.Tokens[id].Kind != syntax.MacroName {
		id++
	}
	return id
}

// NameOf returns the name of the macro that a KindMacro node uses, without the #.
func NameOf(use syntax.Node) string {
	return use.Tree.Text(use.Tree.Tokens[NameToken(use)])[1:]
}
