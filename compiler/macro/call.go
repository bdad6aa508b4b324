package macro

import (
	"fmt"
	"strings"

	"ex/compiler/internal/macrokit"
	"ex/compiler/syntax"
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
	if macrokit.Accept(parser, syntax.LParen) {
		for kind := parser.Token().Kind; kind != syntax.RParen && kind != syntax.EOF; kind = parser.Token().Kind {
			parser.Builder().Push(parser.Expression())
			if !macrokit.Accept(parser, syntax.Comma) {
				break
			}
		}
		if !macrokit.Expect(parser, syntax.RParen) {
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
		lexer.Report(macrokit.Malformed, int(first.Start), int(first.End()), "expected `(`, `[` or `{`")
		return false
	}
	for depth := 1; depth > 0; {
		switch lexer.Next().Kind {
		case first.Kind:
			depth++
		case closer:
			depth--
		case syntax.EOF:
			lexer.Report(macrokit.Unclosed, int(first.Start), int(first.End()), fmt.Sprintf("this `%s` is never closed", first.Kind))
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
