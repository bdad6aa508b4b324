package macro

import (
	"fmt"
	"strings"

	"ex/compiler/diag"
	"ex/compiler/syntax"
)

// The faults that any macro's body can have.
const (
	Unclosed  diag.Code = "E2201"
	Malformed diag.Code = "E2202"
)

// A Call is a macro with this name whose body is host code: `#name(a, b) { statements }`.
// Both parts are optional, and each starts on the line where the one before it ends.
// Embed it to add hooks.
type Call string

// Name implements [Macro].
func (c Call) Name() string { return string(c) }

// Lex implements [Macro].
func (Call) Lex(lexer Lexer) {
	for _, opener := range []string{"(", "{"} {
		if strings.HasPrefix(strings.TrimLeft(lexer.Text()[lexer.Offset():], " \t"), opener) && !LexBalanced(lexer) {
			return
		}
	}
}

// Parse implements [Macro].
func (Call) Parse(parser Parser, _ Position) {
	if Accept(parser, syntax.LParen) {
		for kind := parser.Token().Kind; kind != syntax.RParen && kind != syntax.EOF; kind = parser.Token().Kind {
			parser.Builder().Push(parser.Expression())
			if !Accept(parser, syntax.Comma) {
				break
			}
		}
		if !Expect(parser, syntax.RParen) {
			return
		}
	}
	if parser.Token().Kind == syntax.LBrace {
		parser.Builder().Push(parser.Block())
	}
}

// LexBalanced reads host tokens, from a `(`, `[` or `{` to the one that closes it.
// If there is no such group, it reports that and returns false.
func LexBalanced(lexer Lexer) bool {
	first := lexer.Next()
	closer := closerOf(first.Kind)
	if closer == syntax.NoToken {
		lexer.Report(Malformed, int(first.Start), int(first.End()), "expected `(`, `[` or `{`")
		return false
	}
	for depth := 1; depth > 0; {
		switch lexer.Next().Kind {
		case first.Kind:
			depth++
		case closer:
			depth--
		case syntax.EOF:
			lexer.Report(Unclosed, int(first.Start), int(first.End()), fmt.Sprintf("this `%s` is never closed", first.Kind))
			return false
		}
	}
	return true
}

func closerOf(opener syntax.TokenKind) syntax.TokenKind {
	switch opener {
	case syntax.LParen:
		return syntax.RParen
	case syntax.LBracket:
		return syntax.RBracket
	case syntax.LBrace:
		return syntax.RBrace
	}
	return syntax.NoToken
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
