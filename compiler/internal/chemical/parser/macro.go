package parser

import (
	"cmp"
	"slices"

	"ex/compiler/diag"
	"ex/compiler/internal/chemical/lexer"
	"ex/compiler/macro"
	"ex/compiler/syntax"
)

// Macro = "#name" body . The node's children are the annotations before it, and then what the macro pushes.
func (p *Parser) macro(before prefix, position macro.Position) node {
	index, found := slices.BinarySearchFunc(p.lexed.Macros, syntax.TokenID(p.pos), func(use lexer.MacroUse, name syntax.TokenID) int {
		return cmp.Compare(use.Name, name)
	})
	if !found {
		p.expected("Chemical code")
		return 0
	}
	use := p.lexed.Macros[index]
	if use.Macro != nil {
		// With an EOF in place of the token after the body, nothing can read past it.
		after := p.tokens[use.End]
		outer := p.recovery
		p.tokens[use.End] = syntax.NewToken(syntax.EOF, p.tokens[use.End-1].End(), p.tokens[use.End-1].End())
		p.muted = p.muted || p.lexerFaultWithin(use)
		p.inMacro = true
		p.advance()
		p.enter()
		use.Macro.Parse((*lentParser)(p), position)
		p.leave()
		p.tokens[use.End] = after
		p.inMacro = outer.inMacro
		p.muted = outer.muted
	}
	p.moveTo(int(use.End))
	if p.refused {
		p.kind = syntax.NoToken
	}
	return p.build.Close(before.annotations,
		syntax.Header{Kind: syntax.KindMacro, Op: before.visibility, First: before.first, Last: p.index() - 1})
}

// lexerFaultWithin reports whether a macro's body has an error already.
func (p *Parser) lexerFaultWithin(use lexer.MacroUse) bool {
	return slices.ContainsFunc(p.lexed.Diagnostics[:p.lexerFaults], func(fault diag.Diagnostic) bool {
		return fault.Code.IsError() && p.tokens[use.Name].Start <= fault.Span.Start && fault.Span.Start <= p.tokens[use.End].Start
	})
}

// A lentParser is the [macro.Parser] of a Parser. To a macro, a line end is no token and no error lasts.
type lentParser Parser

func (m *lentParser) Token() syntax.Token            { return m.tokens[m.pos] }
func (m *lentParser) Index() syntax.TokenID          { return m.index() }
func (m *lentParser) Text(token syntax.Token) string { return m.file.Text[token.Start:token.End()] }
func (m *lentParser) Builder() macro.Builder         { return &m.build }

func (m *lentParser) At(id syntax.TokenID) syntax.Token { return m.tokens[id] }

func (m *lentParser) Advance() {
	if m.tokens[m.pos].Kind != syntax.EOF {
		m.advance()
	}
}

func (m *lentParser) Ident() node      { return m.read((*Parser).name) }
func (m *lentParser) Expression() node { return m.read((*Parser).value) }
func (m *lentParser) Type() node       { return m.read((*Parser).typ) }
func (m *lentParser) Block() node      { return m.read((*Parser).block) }

func (m *lentParser) Statement() node {
	return m.read(func(p *Parser) node { return p.statement(inBlock) })
}

func (m *lentParser) read(production func(*Parser) node) node {
	p := m.resumed()
	if result := production(p); result != 0 {
		return p.guard(result)
	}
	return 0
}

func (m *lentParser) Report(code diag.Code, message string) {
	p := m.resumed()
	p.report(diag.New(code, p.span(p.pos), "%s", message))
}

func (m *lentParser) resumed() *Parser {
	m.kind = m.tokens[m.pos].Kind
	if m.refused {
		m.kind = syntax.NoToken
	}
	return (*Parser)(m)
}
