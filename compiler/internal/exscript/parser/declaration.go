package parser

import (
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
func (p *Parser) beforeWord() bool { return p.peek(1).IsWord() && !p.ahead(1).AfterNewline }

// declaration reads: [ "export" ] ( let | function | record | alias | test ) | import.
// It returns false if none starts here.
func (p *Parser) declaration() (id, bool) {
	m := modifiers{first: p.at}
	if p.got(syntax.KwExport) {
		m.visibility = syntax.KwExport
		if p.tok == syntax.LBrace || p.tok == syntax.Star {
			return p.importRest(m), true
		}
	}
	if p.tok == kw.Extern && (p.peek(1) == kw.Fun || p.peek(1) == kw.Async) {
		p.next()
	}
	if p.tok == kw.Async && (p.peek(1) == kw.Test || p.peek(1) == kw.Fun && p.peek(2).IsWord()) {
		m.flags |= syntax.FlagAsync
		p.next()
	}
	named := p.beforeWord() && lexer.IsName(p.peek(1))
	switch {
	case p.tok == kw.Let:
		return p.let(m), true
	case p.tok == kw.Fun && (p.peek(1) != syntax.LParen || p.at > m.first):
		p.next()
		return p.function(m, p.name()), true
	case p.tok == kw.Struct:
		return p.record(m, syntax.KindStructDecl, (*Parser).member), true
	case p.tok == kw.Class:
		return p.record(m, syntax.KindClassDecl, (*Parser).member), true
	case p.tok == kw.Enum:
		return p.record(m, syntax.KindEnumDecl, (*Parser).enumMember), true
	case p.tok == kw.Contract && named:
		return p.record(m, syntax.KindInterfaceDecl, (*Parser).member), true
	case p.tok == kw.Schema && named:
		return p.record(m, syntax.KindSchemaDecl, (*Parser).member), true
	case p.tok == kw.Type && named:
		return p.alias(m), true
	case p.tok == kw.Test && p.peek(1) == syntax.String && m.visibility == 0:
		p.next()
		title := p.literal()
		return p.declared(syntax.KindTestDecl, m, 0, title, p.block()), true
	case p.tok == kw.Import && p.at == m.first:
		p.next()
		return p.importRest(m), true
	}
	p.rejectForeignKeyword()
	if p.at > m.first {
		p.expected("a declaration")
	}
	return 0, p.failed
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
	case p.tok == syntax.LBrace:
		m.flags |= syntax.FlagBracketed
		items = p.list(syntax.RBrace, (*Parser).importItem)
		if exported && p.tok != kw.From {
			return p.add(syntax.KindExport, m.first, items, 0)
		}
	case p.got(syntax.Star):
		if !exported {
			p.want(kw.As)
			alias = p.name()
		}
	case p.atName() && p.peek(1) == kw.From && p.beforeWord():
		alias = p.name()
	default:
		selects = false
	}
	if selects {
		p.want(kw.From)
	}
	switch {
	case p.tok == syntax.String:
		source = p.literal()
	case p.atName():
		source = p.path()
	default:
		p.expected("a module")
	}
	if !selects && p.got(kw.As) {
		alias = p.name()
	}
	return p.declared(syntax.KindImport, m, items, source, alias, 0, 0)
}

// importItem reads: name [ "as" name ]
func (p *Parser) importItem() id {
	first := p.at
	alias := id(0)
	if p.atPlaceholder() && p.peek(1) != kw.As {
		return p.name()
	}
	name := p.name()
	if p.got(kw.As) {
		alias = p.name()
	}
	return p.add(syntax.KindImportItem, first, name, alias)
}

// let reads: "let" [ "mut" ] name [ ":" type ] [ "=" expression ] | "let" pattern "=" expression [ "else" block ]
func (p *Parser) let(m modifiers) id {
	p.next()
	if p.got(kw.Mut) {
		m.flags |= syntax.FlagMutable
	} else {
		m.flags |= syntax.FlagConst
	}
	next := p.ahead(1)
	destructures := !next.AfterNewline && (next.Kind == syntax.LParen || next.Kind == syntax.LBrace || next.Kind == syntax.Dot)
	var pattern, typ, value, otherwise id
	if p.atName() && !destructures && p.text(p.ahead(0)) != "_" {
		pattern = p.name()
		if p.got(syntax.Colon) {
			typ = p.typ()
		}
		if p.got(syntax.Assign) {
			value = p.expression()
		} else if typ == 0 {
			p.expected("`=`")
		}
		if p.tok != kw.Else || value == 0 {
			return p.declared(syntax.KindVarDecl, m, 0, pattern, typ, value)
		}
		if typ != 0 {
			h := syntax.Header{Kind: syntax.KindIs, First: p.builder.Header(pattern).First, Last: p.builder.Header(typ).Last}
			pattern = p.builder.Add(h, pattern, typ)
		}
	} else {
		pattern = p.pattern()
		p.want(syntax.Assign)
		value = p.expression()
	}
	if p.got(kw.Else) {
		otherwise = p.block()
	}
	return p.declared(syntax.KindMatch, m, pattern, value, otherwise)
}

// function reads what follows a function's name: [ typeParams ] params [ result ] [ block ]
func (p *Parser) function(m modifiers, name id) id {
	typeParams := p.typeParams()
	params := p.params()
	result := p.result()
	body := id(0)
	if p.tok == syntax.LBrace {
		body = p.block()
	} else if p.sameLine() && p.tok != syntax.RBrace && p.tok != syntax.Comma && p.tok != syntax.Semicolon && p.tok != syntax.EOF {
		p.expected(bodyWanted)
	}
	return p.declared(syntax.KindFuncDecl, m, 0, name, typeParams, 0, params, result, 0, 0, body)
}

// result reads: [ ( "->" | ":" ) type | "!" ]
func (p *Parser) result() id {
	if p.got(syntax.Arrow) || p.got(syntax.Colon) || p.tok == syntax.Bang && p.sameLine() {
		return p.typ()
	}
	return 0
}

func (p *Parser) params() id {
	if p.tok != syntax.LParen {
		p.expected("`(`")
		return 0
	}
	return p.list(syntax.RParen, (*Parser).param)
}

// param reads: [ "mut" ] "self" | [ "mut" | "..." ] name [ [ "?" ] ":" type ] [ "=" expression ]
func (p *Parser) param() id {
	if p.atPlaceholder() {
		return p.name()
	}
	first := p.at
	flags := syntax.Flags(0)
	if p.got(kw.Mut) {
		flags = syntax.FlagMutable
	} else if p.got(syntax.Ellipsis) {
		flags = syntax.FlagVariadic
	}
	if p.tok == syntax.KwSelf {
		return p.addWith(syntax.KindParam, first, 0, flags|syntax.FlagImplicit, p.leaf(syntax.KindIdent, 0, 0), 0, 0)
	}
	var typ, value id
	name := p.name()
	flags |= p.optionalMark()
	if p.got(syntax.Colon) {
		typ = p.typ()
	}
	if p.got(syntax.Assign) {
		value = p.expression()
	}
	return p.addWith(syntax.KindParam, first, 0, flags, name, typ, value)
}

// typeParams reads: [ "<" typeParam { "," typeParam } ">" ]
func (p *Parser) typeParams() id {
	if p.tok != syntax.Less {
		return 0
	}
	return p.list(syntax.Greater, (*Parser).typeParam)
}

// typeParam reads: name [ ( ":" | "extends" ) type { ( "+" | "&" ) type } ]
func (p *Parser) typeParam() id {
	first := p.at
	name := p.name()
	bounds := p.builder.Open()
	for more := p.got(syntax.Colon) || p.got(kw.Extends); more; more = p.got(syntax.Plus) || p.got(syntax.Ampersand) {
		p.builder.Push(p.typ())
	}
	return p.add(syntax.KindTypeParam, first, name, p.builder.CloseList(bounds), 0)
}

// alias reads: "type" name [ typeParams ] "=" type
func (p *Parser) alias(m modifiers) id {
	p.next()
	name := p.name()
	typeParams := p.typeParams()
	p.want(syntax.Assign)
	return p.declared(syntax.KindTypeDecl, m, 0, name, typeParams, p.typ())
}

// record reads: keyword name [ typeParams ] { ( ":" | "extends" | "implements" | "," ) type } "{" { member } "}"
func (p *Parser) record(m modifiers, kind syntax.Kind, member func(*Parser) id) id {
	p.next()
	name := p.name()
	typeParams := p.typeParams()
	bases := p.builder.Open()
	for p.got(syntax.Colon) || p.got(kw.Extends) || p.got(kw.Implements) || p.got(syntax.Comma) {
		p.builder.Push(p.typ())
	}
	return p.declared(kind, m, 0, name, typeParams, p.builder.CloseList(bases), p.braced(member))
}

// member reads: { modifier } ( field | "fun" word function | "init" function ) [ "," ]
func (p *Parser) member() id {
	defer p.endMember()
	if p.atPlaceholder() {
		return p.name()
	}
	m := modifiers{first: p.at}
	for ; isModifier(p.tok) && p.beforeWord(); p.next() {
		switch p.tok {
		case kw.Async:
			m.flags |= syntax.FlagAsync
		case syntax.KwPrivate, syntax.KwPublic, syntax.KwExport:
			m.visibility = p.tok
		}
	}
	p.rejectForeignKeyword()
	switch {
	case p.tok == kw.Fun && p.beforeWord():
		p.next()
		return p.function(m, p.word())
	case p.tok == kw.Init && p.peek(1) == syntax.LParen:
		return p.function(m, p.leaf(syntax.KindIdent, 0, 0))
	case p.tok.IsWord() && (p.peek(1) == syntax.LParen || p.peek(1) == syntax.Less):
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
	if !p.got(syntax.Comma) && p.tok != syntax.RBrace && p.tok != syntax.EOF && !p.atItemEnd() {
		p.expected("`,` or a new line")
	}
}

// field reads: [ "let" ] [ "mut" ] word [ [ "?" ] ":" type [ "where" expression ] ] [ "=" expression ]
func (p *Parser) field(m modifiers) id {
	if p.beforeWord() && p.got(kw.Let) {
		m.flags = syntax.FlagConst
	}
	if p.beforeWord() && p.got(kw.Mut) {
		m.flags = syntax.FlagMutable
	}
	var typ, value id
	name := p.word()
	m.flags |= p.optionalMark()
	if p.tok != syntax.Assign {
		p.want(syntax.Colon)
		first := p.at
		typ = p.typ()
		if p.tok == kw.Where && p.sameLine() {
			p.next()
			conditions := p.builder.Open()
			p.builder.Push(p.expression())
			typ = p.add(syntax.KindConstraint, first, typ, p.builder.CloseList(conditions))
		}
	}
	if p.got(syntax.Assign) {
		value = p.expression()
	}
	return p.declared(syntax.KindVarDecl, m, 0, name, typ, value)
}

// enumMember reads: member | name [ "(" payloads ")" | "{" payloads "}" | "=" expression ] [ "," ]
func (p *Parser) enumMember() id {
	p.rejectForeignKeyword()
	if p.beforeWord() || p.atPlaceholder() {
		return p.member()
	}
	defer p.endMember()
	m := modifiers{first: p.at}
	var params, value id
	name := p.name()
	switch {
	case p.tok == syntax.LParen:
		params = p.list(syntax.RParen, (*Parser).payload)
	case p.tok == syntax.LBrace:
		params = p.list(syntax.RBrace, (*Parser).payload)
		m.flags = syntax.FlagBracketed
	case p.got(syntax.Assign):
		value = p.expression()
	}
	return p.declared(syntax.KindCaseDecl, m, 0, name, params, value)
}

// payload reads: [ word ":" ] type
func (p *Parser) payload() id {
	first := p.at
	name := id(0)
	if p.tok.IsWord() && p.peek(1) == syntax.Colon {
		name = p.word()
		p.next()
	}
	return p.add(syntax.KindParam, first, name, p.typ(), 0)
}
