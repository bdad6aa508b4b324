package parser

import (
	"ex/compiler/diag"
	"ex/compiler/internal/exscript/lexer"
	"ex/compiler/internal/kw"
	"ex/compiler/syntax"
)

// modifiers are the words before a declaration's keyword.
type modifiers struct {
	first      syntax.TokenID
	visibility syntax.TokenKind
	flags      syntax.Flags
}

// HasModifier reports whether a declaration is marked with a keyword such as static or extern.
func HasModifier(declaration syntax.Node, keyword syntax.TokenKind) bool {
	for _, token := range declaration.Tree.Tokens[declaration.First():declaration.Last()] {
		if token.Kind == keyword || !token.Kind.IsKeyword() {
			return token.Kind == keyword
		}
	}
	return false
}

// beforeWord reports whether a word follows on the same line, which makes a contextual keyword a keyword.
func (p *Parser) beforeWord() bool { return p.peek(1).IsWord() && !p.Ahead(1).AfterNewline }

// declaration reads: [ "export" ] [ "extern" ] ( let | function | record | alias | test ) | import.
// It returns false if none starts here.
func (p *Parser) declaration() (id, bool) {
	m := modifiers{first: p.index()}
	if p.Accept(syntax.KwExport) {
		m.visibility = syntax.KwExport
		if p.Kind == syntax.LBrace || p.Kind == syntax.Star {
			return p.importRest(m), true
		}
	}
	if p.Kind == kw.Extern && p.beforeWord() && canBeExtern(p.peek(1)) {
		p.advance()
	}
	if p.Kind == kw.Async && (p.peek(1) == kw.Test || p.peek(1) == kw.Fun && p.peek(2).IsWord()) {
		m.flags |= syntax.FlagAsync
		p.advance()
	}
	named := p.beforeWord() && lexer.IsName(p.peek(1))
	switch {
	case p.Kind == kw.Let:
		return p.let(m), true
	case p.Kind == kw.Fun && (p.peek(1) != syntax.LParen || p.index() > m.first):
		p.advance()
		p.countStrayMethod()
		return p.function(m, p.name()), true
	case p.Kind == kw.Struct:
		return p.record(m, syntax.KindStructDecl, (*Parser).member), true
	case p.Kind == kw.Class:
		return p.record(m, syntax.KindClassDecl, (*Parser).member), true
	case p.Kind == kw.Enum:
		return p.record(m, syntax.KindEnumDecl, (*Parser).enumMember), true
	case p.Kind == kw.Contract && named:
		return p.record(m, syntax.KindInterfaceDecl, (*Parser).member), true
	case p.Kind == kw.Schema && named:
		return p.record(m, syntax.KindSchemaDecl, (*Parser).member), true
	case p.Kind == kw.Type && named:
		return p.alias(m), true
	case p.Kind == kw.Test && p.peek(1) == syntax.String && m.visibility == 0:
		p.advance()
		title := p.literal()
		return p.declared(syntax.KindTestDecl, m, 0, title, p.block()), true
	case p.Kind == kw.Import && p.index() == m.first:
		p.advance()
		return p.importRest(m), true
	}
	p.rejectForeignKeyword()
	if p.index() > m.first {
		p.expected("a declaration")
	}
	return 0, p.failed
}

func canBeExtern(kind syntax.TokenKind) bool {
	return kind == kw.Fun || kind == kw.Async || kind == kw.Let || kind == kw.Class
}

func (p *Parser) declared(kind syntax.Kind, m modifiers, parts ...id) id {
	return p.addWith(kind, m.first, m.visibility, m.flags, parts...)
}

// importRest reads what follows "import" or "export":
//
//	source [ "as" name ] | ( items | name | "*" "as" name | "*" ) "from" source | items
func (p *Parser) importRest(m modifiers) id {
	var items, source, alias id
	exported := m.visibility != 0
	selects := true
	switch {
	case p.Kind == syntax.LBrace:
		m.flags |= syntax.FlagBracketed
		items = p.list(syntax.RBrace, (*Parser).importItem)
		if exported && p.Kind != kw.From {
			return p.add(syntax.KindExport, m.first, items, 0)
		}
	case p.Accept(syntax.Star):
		if !exported {
			p.expect(kw.As)
			alias = p.name()
		}
	case p.atName() && p.peek(1) == kw.From && p.beforeWord():
		alias = p.name()
	default:
		selects = false
	}
	if selects {
		p.expect(kw.From)
	}
	switch {
	case p.Kind == syntax.String:
		source = p.literal()
	case p.atName():
		source = p.path()
	default:
		p.expected("a module")
	}
	if !selects && p.Accept(kw.As) {
		alias = p.name()
	}
	return p.declared(syntax.KindImport, m, items, source, alias, 0, 0)
}

// importItem reads: name [ "as" name ]
func (p *Parser) importItem() id {
	first := p.index()
	alias := id(0)
	if p.atMetavariable() && p.peek(1) != kw.As {
		return p.name()
	}
	name := p.name()
	if p.Accept(kw.As) {
		alias = p.name()
	}
	return p.add(syntax.KindImportItem, first, name, alias)
}

// let reads: "let" [ "mut" ] name [ ":" type host ] [ "=" expression ] | "let" pattern "=" expression [ "else" block ]
func (p *Parser) let(m modifiers) id {
	p.advance()
	if p.Accept(kw.Mut) {
		m.flags |= syntax.FlagMutable
	} else {
		m.flags |= syntax.FlagConst
	}
	next := p.Ahead(1)
	destructures := !next.AfterNewline && (next.Kind == syntax.LParen || next.Kind == syntax.LBrace || next.Kind == syntax.Dot)
	var pattern, typ, value, otherwise id
	if p.atName() && !destructures && p.Text(p.Ahead(0)) != "_" {
		pattern = p.name()
		if p.Accept(syntax.Colon) {
			typ = p.typ()
			p.host()
		}
		if p.Accept(syntax.Assign) {
			value = p.expression()
		} else if typ == 0 {
			p.expected("`=`")
		}
		if p.Kind != kw.Else || value == 0 {
			return p.declared(syntax.KindVarDecl, m, 0, pattern, typ, value)
		}
		if typ != 0 {
			h := syntax.Header{Kind: syntax.KindIs, First: p.builder.Header(pattern).First, Last: p.builder.Header(typ).Last}
			pattern = p.builder.Add(h, pattern, typ)
		}
	} else {
		pattern = p.pattern()
		p.expect(syntax.Assign)
		value = p.expression()
	}
	if p.Accept(kw.Else) {
		otherwise = p.block()
	}
	return p.declared(syntax.KindMatch, m, pattern, value, otherwise)
}

// function reads what follows a function's name: [ typeParams ] params [ result ] host [ block ]
func (p *Parser) function(m modifiers, name id) id {
	typeParams := p.typeParams()
	params := p.params()
	result := p.result()
	p.host()
	body := id(0)
	if p.Kind == syntax.LBrace {
		p.rejectMissingBrace("`{`")
		body = p.block()
	} else if p.sameLine() && p.Kind != syntax.RBrace && p.Kind != syntax.Comma && p.Kind != syntax.Semicolon && p.Kind != syntax.EOF {
		p.expected(bodyWanted)
	}
	return p.declared(syntax.KindFuncDecl, m, 0, name, typeParams, 0, params, result, 0, 0, body)
}

// result reads: [ ( "->" | ":" ) type | "!" ]
func (p *Parser) result() id {
	if p.Accept(syntax.Arrow) || p.Accept(syntax.Colon) || p.Kind == syntax.Bang && p.sameLine() {
		return p.typ()
	}
	return 0
}

func (p *Parser) params() id {
	if p.Kind != syntax.LParen {
		p.expected("`(`")
		return 0
	}
	return p.list(syntax.RParen, (*Parser).param)
}

// param reads: [ "mut" ] "self" | [ "mut" | "..." ] name [ [ "?" ] ":" type ] [ "=" expression ]
func (p *Parser) param() id {
	if p.atMetavariable() {
		return p.name()
	}
	first := p.index()
	flags := syntax.Flags(0)
	if p.Accept(kw.Mut) {
		flags = syntax.FlagMutable
	} else if p.Accept(syntax.Ellipsis) {
		flags = syntax.FlagVariadic
	}
	if p.Kind == syntax.KwSelf {
		return p.addWith(syntax.KindParam, first, 0, flags|syntax.FlagImplicit, p.leaf(syntax.KindIdent, 0, 0), 0, 0)
	}
	var typ, value id
	name := p.name()
	flags |= p.optionalMark()
	if p.Accept(syntax.Colon) {
		typ = p.typ()
	}
	if p.Accept(syntax.Assign) {
		value = p.expression()
	}
	return p.addWith(syntax.KindParam, first, 0, flags, name, typ, value)
}

// typeParams reads: [ "<" typeParam { "," typeParam } ">" ]
func (p *Parser) typeParams() id {
	if p.Kind != syntax.Less {
		return 0
	}
	return p.list(syntax.Greater, (*Parser).typeParam)
}

// typeParam reads: name [ ( ":" | "extends" ) type { ( "+" | "&" ) type } ]
func (p *Parser) typeParam() id {
	first := p.index()
	name := p.name()
	bounds := p.builder.Open()
	for more := p.Accept(syntax.Colon) || p.Accept(kw.Extends); more; more = p.Accept(syntax.Plus) || p.Accept(syntax.Ampersand) {
		p.builder.Push(p.typ())
	}
	return p.add(syntax.KindTypeParam, first, name, p.builder.CloseList(bounds), 0)
}

// alias reads: "type" name [ typeParams ] "=" type
func (p *Parser) alias(m modifiers) id {
	p.advance()
	name := p.name()
	typeParams := p.typeParams()
	p.expect(syntax.Assign)
	return p.declared(syntax.KindTypeDecl, m, 0, name, typeParams, p.typ())
}

// record reads: keyword name [ typeParams ] { ( ":" | "extends" | "implements" | "," ) type } host "{" { member } "}"
func (p *Parser) record(m modifiers, kind syntax.Kind, member func(*Parser) id) id {
	p.advance()
	name := p.name()
	typeParams := p.typeParams()
	bases := p.builder.Open()
	for p.Accept(syntax.Colon) || p.Accept(kw.Extends) || p.Accept(kw.Implements) || p.Accept(syntax.Comma) {
		p.builder.Push(p.typ())
	}
	if kind == syntax.KindClassDecl {
		p.host()
	}
	return p.declared(kind, m, 0, name, typeParams, p.builder.CloseList(bases), p.braced(member))
}

// member reads: { modifier } ( field | "fun" word function | "init" function ) [ "," ]
func (p *Parser) member() id {
	defer p.endMember()
	if p.atMetavariable() {
		return p.name()
	}
	m := modifiers{first: p.index()}
	for ; isModifier(p.Kind) && p.beforeWord(); p.advance() {
		switch p.Kind {
		case kw.Async:
			m.flags |= syntax.FlagAsync
		case syntax.KwPrivate, syntax.KwPublic, syntax.KwExport:
			m.visibility = p.Kind
		}
	}
	p.rejectForeignKeyword()
	switch {
	case p.Kind == kw.Fun && p.beforeWord():
		p.advance()
		return p.function(m, p.word())
	case p.Kind == kw.Init && p.peek(1) == syntax.LParen:
		return p.function(m, p.leaf(syntax.KindIdent, 0, 0))
	case p.Kind.IsWord() && (p.peek(1) == syntax.LParen || p.peek(1) == syntax.Less):
		p.expected("`fun` or `init`")
		return 0
	}
	return p.field(m)
}

func isModifier(kind syntax.TokenKind) bool {
	switch kind {
	case syntax.KwPrivate, syntax.KwPublic, syntax.KwExport, kw.Static, kw.Override, kw.Extern, kw.Async:
		return true
	}
	return false
}

func (p *Parser) endMember() {
	if !p.Accept(syntax.Comma) && p.Kind != syntax.RBrace && p.Kind != syntax.EOF && !p.atItemEnd() {
		p.expected("`,` or a new line")
	}
}

// field reads: [ "let" ] [ "mut" ] word [ [ "?" ] ":" type host [ "where" expression ] ] [ "=" expression ]
func (p *Parser) field(m modifiers) id {
	if p.beforeWord() && p.Accept(kw.Let) {
		m.flags = syntax.FlagConst
	}
	if p.beforeWord() && p.Accept(kw.Mut) {
		m.flags = syntax.FlagMutable
	}
	var typ, value id
	name := p.word()
	m.flags |= p.optionalMark()
	if p.Kind != syntax.Assign {
		p.expect(syntax.Colon)
		first := p.index()
		typ = p.typ()
		p.host()
		if p.Kind == kw.Where && p.sameLine() {
			p.advance()
			conditions := p.builder.Open()
			p.builder.Push(p.expression())
			typ = p.add(syntax.KindConstraint, first, typ, p.builder.CloseList(conditions))
		}
	}
	if p.Accept(syntax.Assign) {
		value = p.expression()
	}
	if p.Kind == kw.Where && p.sameLine() {
		p.fail(diag.New(UnexpectedToken, p.span(), "`where` comes before the default").
			Because("a condition belongs to the type of its field").Fix("write `name: Type where condition = default`"))
	}
	return p.declared(syntax.KindVarDecl, m, 0, name, typ, value)
}

// enumMember reads: member | name [ "(" payloads ")" | "{" payloads "}" | "=" expression ] [ "," ]
func (p *Parser) enumMember() id {
	p.rejectForeignKeyword()
	if p.beforeWord() || p.atMetavariable() {
		return p.member()
	}
	defer p.endMember()
	m := modifiers{first: p.index()}
	var params, value id
	name := p.name()
	switch {
	case p.Kind == syntax.LParen:
		params = p.list(syntax.RParen, (*Parser).payload)
	case p.Kind == syntax.LBrace:
		params = p.list(syntax.RBrace, (*Parser).payload)
		m.flags = syntax.FlagBracketed
	case p.Accept(syntax.Assign):
		value = p.expression()
	}
	return p.declared(syntax.KindCaseDecl, m, 0, name, params, value)
}

// payload reads: [ word ":" ] type
func (p *Parser) payload() id {
	first := p.index()
	name := id(0)
	if p.Kind.IsWord() && p.peek(1) == syntax.Colon {
		name = p.word()
		p.advance()
	}
	return p.add(syntax.KindParam, first, name, p.typ(), 0)
}
