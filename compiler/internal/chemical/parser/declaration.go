package parser

import (
	"ex/compiler/diag"
	"ex/compiler/internal/kw"
	"ex/compiler/macro"
	"ex/compiler/syntax"
)

func isVisibility(kind syntax.TokenKind) bool {
	return syntax.KwPublic <= kind && kind <= syntax.KwInternal
}

// isDeclarationKeyword reports whether a token starts a declaration that can have a visibility.
func isDeclarationKeyword(kind syntax.TokenKind) bool {
	switch kind {
	case kw.Func, kw.Type, kw.Struct, kw.Union, kw.Variant, kw.Interface, kw.Impl, kw.Namespace,
		kw.Enum, kw.Alias, kw.Var, kw.Const, syntax.MacroName:
		return true
	}
	return false
}

func (p *Parser) startsDeclaration() bool {
	switch p.Kind {
	case kw.Comptime, kw.Using, syntax.KwExport, kw.Provide, kw.If, syntax.Annotation:
		return true
	case kw.Import:
		next := p.peek(1)
		return isName(next) || next == syntax.LBrace || isString(next)
	}
	return isDeclarationKeyword(p.Kind) || p.modifier() != 0 || isVisibility(p.Kind)
}

// modifier returns the flag of the current token, if it modifies a declaration.
func (p *Parser) modifier() syntax.Flags {
	var flag syntax.Flags
	switch p.Kind {
	case kw.Comptime:
		flag = syntax.FlagComptime
	case kw.Unsafe:
		flag = syntax.FlagUnsafe
	case kw.Async:
		flag = syntax.FlagAsync
	default:
		return 0
	}
	switch next := p.peek(1); next {
	case kw.Comptime, kw.Unsafe, kw.Async:
	default:
		if !isDeclarationKeyword(next) && !isVisibility(next) {
			return 0
		}
	}
	return flag
}

// Modifiers = { Visibility | "comptime" | "unsafe" | "async" } . Each stands at most once.
func (p *Parser) modifiers(before *prefix) (hasVisibility bool) {
	for {
		switch flag := p.modifier(); {
		case isVisibility(p.Kind) && !hasVisibility:
			before.visibility = p.Kind
			hasVisibility = true
		case flag == 0:
			return hasVisibility
		case before.flags&flag != 0:
			p.report(diag.New(Repeated, p.span(p.Pos), "`%s` is written twice", p.Kind))
		default:
			before.flags |= flag
		}
		p.Advance()
	}
}

// declare adds a declaration.
func (p *Parser) declare(kind syntax.Kind, before prefix, children ...node) node {
	if p.failed() {
		before.flags |= syntax.FlagBroken
	}
	return p.addWith(kind, before.visibility, before.flags, before.first, children...)
}

// keyword reads a declaration's keyword, and returns its annotations.
func (p *Parser) keyword(before prefix) node {
	p.Advance()
	return p.builder.CloseList(before.annotations)
}

// Declaration = Modifiers ( Func | Var | TypeDecl | Enum | Impl | TypeAlias | Alias | Namespace | Macro )
//
//	| Import | Using | Export | Provide | Comptime | DeclarationIf .
func (p *Parser) declaration(before prefix, in listKind) node {
	p.rejectMissingBrace("`{`")
	if in == inFile && !p.startsDeclaration() && !p.failed() {
		p.skipStrayTokens()
		return 0
	}
	hasVisibility := p.modifiers(&before)
	switch p.Kind {
	case kw.Func:
		return p.function(before, true)
	case kw.Var, kw.Const:
		return p.variable(before, global)
	case kw.Struct, kw.Union, kw.Variant, kw.Interface:
		return p.typeDeclaration(before)
	case kw.Enum:
		return p.enum(before)
	case kw.Impl:
		return p.impl(before)
	case kw.Type:
		return p.typeAlias(before, false)
	case kw.Namespace:
		return p.namespace(before)
	case syntax.MacroName:
		return p.macro(before, macro.TopLevel)
	case kw.Alias:
		if !hasVisibility && !p.isPattern {
			p.report(diag.New(Misplaced, p.span(p.Pos), "an `alias` at the top level needs a visibility").
				Fix("Write `internal alias` or `public alias`."))
		}
		return p.alias(before)
	}
	if !hasVisibility {
		switch p.Kind {
		case kw.Import, kw.Using, kw.Provide:
			return p.statement(inBlock)
		case syntax.KwExport:
			return p.export()
		case kw.If:
			return p.ifChain(p.index(), syntax.FlagComptime, listContext{list: inNamespace})
		case kw.Comptime:
			return p.comptime(listContext{list: inComptimeIf})
		}
	}
	p.expected("a declaration")
	return 0
}

// Namespace = "namespace" Name [ { newline } Body ] .
func (p *Parser) namespace(before prefix) node {
	annotations := p.keyword(before)
	name := p.name()
	var body node
	p.skipLines()
	if p.Kind == syntax.LBrace {
		body = p.members(listContext{list: inNamespace})
	}
	return p.declare(syntax.KindNamespaceDecl, before, annotations, name, body)
}

// Alias = "alias" Name "=" Chain .
func (p *Parser) alias(before prefix) node {
	annotations := p.keyword(before)
	name := p.name()
	p.expect(syntax.Assign)
	value := p.wrapIfFailed(p.chain(false))
	return p.declare(syntax.KindAliasDecl, before, annotations, name, value)
}

// TypeAlias = "type" Name [ TypeParams ] "=" ( IfType | Type { ( "&&" | "||" ) Type } ) .
// In an interface it can end before the "=", and is then an associated type.
func (p *Parser) typeAlias(before prefix, inInterface bool) node {
	annotations := p.keyword(before)
	name := p.name()
	typeParams := p.typeParams()
	if inInterface && (p.Kind == syntax.Newline || p.Kind == syntax.Semicolon || p.Kind == syntax.RBrace) {
		return p.declare(syntax.KindTypeDecl, before, annotations, name, typeParams, 0)
	}
	p.expect(syntax.Assign)
	var aliased node
	if p.Kind == kw.If {
		aliased = p.ifType()
	} else {
		aliased = p.logical((*Parser).typ, false)
	}
	aliased = p.wrapIfFailed(aliased)
	return p.declare(syntax.KindTypeDecl, before, annotations, name, typeParams, aliased)
}

// A storage is where a variable is declared, which decides what it can leave out.
type storage uint8

const (
	global storage = iota
	local
	loopVariable
	field
)

// Var = ( "var" | "const" ) [ "&" ] Name [ ":" Type ] [ "=" Value ] .
func (p *Parser) variable(before prefix, where storage) node {
	if p.Kind == kw.Const {
		before.flags |= syntax.FlagConst
	}
	annotations := p.keyword(before)
	if where != field {
		before.flags |= p.flagIf(syntax.Ampersand, syntax.FlagReference)
	}
	at := p.Pos
	name := p.name()
	var declared, value node
	if where == field && p.Kind != syntax.Colon {
		p.expectedToken(syntax.Colon)
	}
	if p.Accept(syntax.Colon) && p.Kind != syntax.Assign {
		declared = p.wrapIfFailed(p.typ())
	}
	switch {
	case p.Accept(syntax.Assign):
		value = p.wrapIfFailed(p.value())
	case p.failed() && declared == 0:
		declared = p.wrapIfFailed(0)
	case declared == 0:
		p.fail(p.unexpected("`:` and a type, or `=` and a value"))
		declared = p.wrapIfFailed(0)
	case where == loopVariable, where == local && before.flags&syntax.FlagConst != 0:
		if !p.failed() {
			p.fail(diag.New(MissingPart, p.span(at), "`%s` needs a value", p.span(at).Text()).
				Because("a local constant and a loop's variable get theirs where they are declared").Fix("Add `=` and a value."))
		}
	}
	return p.declare(syntax.KindVarDecl, before, annotations, name, declared, value)
}
