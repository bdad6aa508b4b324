package parser

import (
	"ex/compiler/internal/kw"
	"ex/compiler/syntax"
)

// host reads: [ "from" string ] [ "as" string ]. These have no nodes, and [HostOf] finds their tokens.
func (p *Parser) host() {
	for _, keyword := range [...]syntax.TokenKind{kw.From, kw.As} {
		if p.Kind != keyword || !p.sameLine() && p.peek(1) != syntax.String {
			continue
		}
		p.advance()
		if !p.Accept(syntax.String) {
			p.expected("a name in double quotes")
		}
	}
}

// HostOf returns the strings after the `from` and the `as` of a declaration. One that is left out is 0.
func HostOf(declaration syntax.Node) (module, name syntax.TokenID) {
	tokens := declaration.Tree.Tokens
	last := declaration.Last()
	if body := declaration.Body(); body.Exists() {
		last = body.First() - 1
	}
	endsWith := func(keyword syntax.TokenKind) bool {
		return last > declaration.First() && tokens[last].Kind == syntax.String && tokens[last-1].Kind == keyword
	}
	if endsWith(kw.As) {
		name = last
		last -= 2
	}
	if endsWith(kw.From) {
		module = last
	}
	return module, name
}
