package parser

import (
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"ex/compiler/diag"
	"ex/compiler/internal/chemical/lexer"
	"ex/compiler/internal/kw"
	"ex/compiler/syntax"
)

// A listKind says where items stand one after another.
type listKind uint8

const (
	inBlock      listKind = iota
	inValueBlock          // of an `if` or a `switch` that is a value, where any expression is a statement
	inCase                // after `case:`
	inFile
	inNamespace
	inComptimeIf // at the top level, where both declarations and statements stand
	inType
	inVariant
	inEnum
)

func (l listKind) hasStatements() bool { return l <= inCase }
func (l listKind) hasCases() bool      { return l >= inVariant }

// A listContext is the kind of a list, and what holds for the items in it.
type listContext struct {
	list listKind
	// visibility is that of the last label, such as `private:`.
	visibility syntax.TokenKind
	// owner numbers an enum or a variant.
	owner int
	// isInterface says that the items are the members of one.
	isInterface bool
}

// Body = "{" Items "}" .
func (p *Parser) body(in listContext) node {
	first := p.index()
	opened := p.Pos
	if !p.openBrace() {
		return 0
	}
	if p.Pos == opened {
		first--
		opened-- // the `{` is made up
	}
	items := p.builder.Open()
	p.items(in)
	p.closeBrace(opened)
	return p.closeAs(syntax.KindBlock, first, items)
}

// members reads the Body of a namespace or a type.
func (p *Parser) members(in listContext) node {
	p.owners++
	if p.owners > MaxOwners {
		p.exceedLimit(p.span(p.Pos), "namespaces and types nest deeper than the limit of %d", MaxOwners)
	}
	body := p.body(in)
	p.owners--
	return body
}

// Block = { newline } Body .
func (p *Parser) block() node {
	p.skipLines()
	return p.body(listContext{list: inBlock})
}

// Items = { Item [ ";" ] } .
func (p *Parser) items(in listContext) {
	for p.skipLines(); !p.atListEnd(in.list); p.skipLines() {
		start := p.mark()
		var item node
		if in.list.hasStatements() && p.Kind != syntax.Annotation {
			item = p.statement(in.list)
		} else {
			item = p.item(&in)
		}
		if p.Kind == syntax.RBrace {
			p.rejectCutItem()
		}
		if p.failed() {
			p.recover(start, item, in.list)
		} else {
			p.builder.Push(item)
			p.separator(in.list)
		}
	}
}

func (p *Parser) separator(in listKind) {
	switch {
	case p.Kind == syntax.Semicolon && in != inEnum:
		isSpare := p.Pos == p.spareSemicolon
		p.Advance()
		if isSpare {
			p.skipLines()
			p.Accept(syntax.Semicolon)
		}
	case p.Kind == syntax.Comma && in.hasCases():
		p.Advance()
	}
}

// atListEnd reports whether a list ends here, as it should or for want of its `}`.
func (p *Parser) atListEnd(in listKind) bool {
	switch p.Kind {
	case syntax.Identifier, kw.Var:
		return false
	case syntax.RBrace:
		return in != inFile
	case syntax.EOF, syntax.NoToken:
		return true
	case kw.Default:
		return in == inCase
	}
	if !startsOnlyItems[p.Kind] || in == inFile || in == inNamespace || in == inComptimeIf {
		return false
	}
	keyword := p.declarationAhead()
	isMember := (in == inType || in == inVariant) && (keyword == kw.Func || keyword == kw.Impl)
	return keyword != syntax.NoToken && !isMember && p.unclosedBraces() > 0
}

// declarationAhead returns the keyword of a declaration that starts here and could not be a statement.
func (p *Parser) declarationAhead() syntax.TokenKind {
	for ahead := 0; ahead < maxLookahead; ahead++ {
		switch kind := p.peekPastLines(ahead); kind {
		case syntax.Annotation:
			if p.peek(ahead+1) == syntax.LParen {
				ahead = max(ahead, p.pastBrackets(ahead+1)-1)
			}
		case syntax.KwPublic, syntax.KwPrivate, syntax.KwProtected, syntax.KwInternal, kw.Comptime,
			kw.Unsafe, kw.Async:
		case kw.Func, kw.Impl, kw.Struct, kw.Union, kw.Variant, kw.Interface,
			kw.Enum, kw.Namespace:
			next := p.peek(ahead + 1)
			if next.IsWord() || next == syntax.Less || next == syntax.LParen && p.peek(ahead+3) == syntax.Colon {
				return kind
			}
			return syntax.NoToken
		default:
			return syntax.NoToken
		}
	}
	return syntax.NoToken
}

// A prefix is what stands before a declaration's keyword.
type prefix struct {
	first syntax.TokenID
	// annotations is open. Those that no declaration takes stay behind, as items of the enclosing list.
	annotations syntax.Sequence
	visibility  syntax.TokenKind
	flags       syntax.Flags
}

func (p *Parser) emptyPrefix() prefix { return prefix{first: p.index(), annotations: p.builder.Open()} }

// Item = { Annotation } ( Statement | Declaration | Member | VariantMember | EnumCase ) .
func (p *Parser) item(in *listContext) node {
	p.resynchronize()
	before := p.emptyPrefix()
	for p.Kind == syntax.Annotation {
		p.builder.Push(p.annotation())
		p.Accept(syntax.Semicolon)
		p.skipLines()
	}
	if p.index() > before.first && (p.Kind == syntax.RBrace || p.Kind == syntax.EOF) {
		return 0
	}
	p.enter()
	defer p.leave()
	switch {
	case p.atMetavariable() && in.list != inEnum && in.list != inVariant && !in.list.hasStatements():
		return p.name()
	case in.list == inType:
		return p.member(before, in)
	case in.list == inVariant:
		return p.variantMember(before, in.owner)
	case in.list == inEnum:
		return p.enumCase(before, in.owner)
	case in.list == inComptimeIf && p.declarationAhead() == syntax.NoToken && !isVisibility(p.Kind), in.list.hasStatements():
		return p.annotatedStatement(before, in.list)
	}
	return p.declaration(before, in.list)
}

// Annotation = "@name" [ Arguments ] .
func (p *Parser) annotation() node {
	first := p.take()
	var args node
	if p.Kind == syntax.LParen {
		args = p.arguments()
	}
	return p.add(syntax.KindAnnotation, first, args)
}

// skipStrayTokens skips the tokens up to the next declaration, as the compiler does.
func (p *Parser) skipStrayTokens() {
	at := p.span(p.Pos)
	for p.Advance(); !p.startsDeclaration(); p.Advance() {
		p.skipLines()
		if p.Kind == syntax.EOF || p.startsDeclaration() {
			break
		}
	}
	// After an error, the rest of a body is often left over.
	p.outOfSync = p.lexed.HasErrors()
	p.afterStrayTokens = true
	at.End = p.Tokens[p.Pos-1].End()
	if !p.outOfSync {
		p.lexed.Add(diag.New(StrayTokens, at, "this is not a declaration, and is skipped"))
	}
}

// SkipsConstruct reports whether a diagnostic is about stray tokens that may be a declaration of an unknown kind.
// Those start with a word that follows only blanks or annotations on its line.
// Others, and indented statements, are what an edit has left over of a body.
//
//	@inline extend Point { … } // a construct
//	    return 1 }             // left over
func SkipsConstruct(d diag.Diagnostic) bool {
	if d.Code != StrayTokens {
		return false
	}
	before := d.Span.File.Text[:d.Span.Start]
	line := before[strings.LastIndexAny(before, "\r\n")+1:]
	line = strings.TrimLeft(line, " \t\uFEFF")
	if line != "" && !strings.HasPrefix(line, "@") {
		return false
	}
	text := d.Span.Text()
	first, _ := utf8.DecodeRuneInString(text)
	isIndented := line == "" && d.Span.Position().Column > 1
	return unicode.IsLetter(first) && (!isIndented || !statementStart().MatchString(text))
}

// statementStart matches a statement's keyword, or a name that an expression goes on from.
var statementStart = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^((return|break|continue|else|while|do|for|switch|default)\b|\w+[ \t]*[-+*/.,:;=(\[])`)
})

// SwallowsRest reports whether a diagnostic may have taken the declarations after it along. It is about a comment or
// a literal that runs to the end of the file, or a limit that ends the parse, or is an error in a file that lacks a `}`.
func SwallowsRest(tree *syntax.Tree, d diag.Diagnostic) bool {
	switch {
	case d.Code == lexer.UnclosedComment, d.Code == lexer.LimitExceeded:
		return true
	case !d.Code.IsError():
		return false
	case d.Code == lexer.UnclosedLiteral && !endsWithItsLine(d.Span.Text()):
		return true
	}
	return countUnclosedBraces(tree.Tokens) > 0
}

// endsWithItsLine reports whether the start of a literal is that of a character or of a plain string.
func endsWithItsLine(literal string) bool {
	return strings.HasPrefix(literal, "'") || strings.HasPrefix(literal, `"`) && literal != `"""`
}
