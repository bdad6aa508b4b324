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
	index, found := slices.BinarySearchFunc(p.lexed.Macros, syntax.TokenID(p.Pos), func(use lexer.MacroUse, name syntax.TokenID) int {
		return cmp.Compare(use.Name, name)
	})
	if !found {
		p.expected("Chemical code")
		return 0
	}
	use := p.lexed.Macros[index]
	if use.Macro != nil {
		// With an EOF in place of the token after the body, nothing can read past it.
		after := p.Tokens[use.End]
		outer := p.recovery
		p.Tokens[use.End] = syntax.NewToken(syntax.EOF, p.Tokens[use.End-1].End(), p.Tokens[use.End-1].End())
		p.macroFailed = p.macroFailed || p.hasLexerError(use)
		p.inMacro = true
		p.Advance()
		p.enter()
		use.Macro.Parse((*macroParser)(p), position)
		p.leave()
		p.Tokens[use.End] = after
		p.inMacro = outer.inMacro
		p.macroFailed = outer.macroFailed
	}
	p.MoveTo(int(use.End))
	if p.overLimit {
		p.Kind = syntax.NoToken
	}
	return p.builder.Close(before.annotations,
		syntax.Header{Kind: syntax.KindMacro, Op: before.visibility, First: before.first, Last: p.index() - 1})
}

// hasLexerError reports whether a macro's body has an error already.
func (p *Parser) hasLexerError(use lexer.MacroUse) bool {
	return slices.ContainsFunc(p.lexed.Diagnostics[:p.lexerDiagnostics], func(fault diag.Diagnostic) bool {
		return fault.Code.IsError() && p.Tokens[use.Name].Start <= fault.Span.Start && fault.Span.Start <= p.Tokens[use.End].Start
	})
}

// A macroParser is the [macro.Parser] of a Parser. To a macro, a line end is no token and no error lasts.
type macroParser Parser

func (m *macroParser) Token() syntax.Token    { return m.Tokens[m.Pos] }
func (m *macroParser) Index() syntax.TokenID  { return m.index() }
func (m *macroParser) Builder() macro.Builder { return &m.builder }

func (m *macroParser) At(id syntax.TokenID) syntax.Token { return m.Tokens[id] }

func (m *macroParser) Advance() {
	if m.Tokens[m.Pos].Kind != syntax.EOF {
		m.Cursor.Advance()
	}
}

func (m *macroParser) Ident() node      { return m.read((*Parser).name) }
func (m *macroParser) Expression() node { return m.read((*Parser).value) }
func (m *macroParser) Type() node       { return m.read((*Parser).typ) }
func (m *macroParser) Block() node      { return m.read((*Parser).block) }

func (m *macroParser) Statement() node {
	return m.read(func(p *Parser) node { return p.statement(inBlock) })
}

func (m *macroParser) read(production func(*Parser) node) node {
	p := m.resumed()
	if result := production(p); result != 0 {
		return p.wrapIfFailed(result)
	}
	return 0
}

func (m *macroParser) Report(code diag.Code, message string) {
	p := m.resumed()
	p.report(diag.New(code, p.span(p.Pos), "%s", message))
}

func (m *macroParser) resumed() *Parser {
	m.Kind = m.Tokens[m.Pos].Kind
	if m.overLimit {
		m.Kind = syntax.NoToken
	}
	return (*Parser)(m)
}
