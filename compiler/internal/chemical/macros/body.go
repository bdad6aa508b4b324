package macros

import (
	"ex/compiler/internal/macrokit"
	"ex/compiler/macro"
	"ex/compiler/syntax"
)

// The Op of a Foreign node says what it is. Any other child of a macro is an embedded expression,
// or the name or the title that the macro declares.
const (
	// opTag is a component's tag: its name, then its attributes and the nodes in their values.
	opTag = syntax.ForeignTag
	// opAttribute holds the name of a component's attribute, and opPropRead that in `props.name`.
	opAttribute = syntax.ForeignAttribute
	opPropRead  = syntax.ForeignName
	// opRequiredProp, opOptionalProp and opPropsType hold a name that follows `props :`.
	opRequiredProp = syntax.Colon
	opOptionalProp = syntax.Question
	opPropsType    = syntax.Identifier
	// opStatement holds the statement of `@{ }`, which has a scope of its own.
	opStatement = syntax.LBrace
	// opAmbiguous holds an expression that is Chemical in one version of the language and not in another.
	opAmbiguous = syntax.ForeignText
)

// The flags of an opTag.
const (
	flagClosing = syntax.FlagPostfix
	flagSpread  = syntax.FlagVariadic
)

// A bodyParser makes nodes of what a body holds of Chemical and of names. The rest stays tokens.
type bodyParser struct {
	macro.Parser
	// open has the tags and the foreign braces around the current token.
	open     []openPart
	previous syntax.Token
}

// An openPart is a tag or a brace. Only a component's tag becomes a node.
type openPart struct {
	header   syntax.Header
	children syntax.Sequence
}

// parseBody reads the rest of a macro.
func parseBody(parser macro.Parser) {
	b := bodyParser{Parser: parser}
	for token := b.Token(); token.Kind != syntax.EOF; token = b.Token() {
		switch token.Kind {
		case syntax.ForeignTag:
			b.tagBracket(b.Text(token))
		case syntax.ForeignPunctuation:
			b.punctuation(b.Text(token))
		case syntax.ForeignText:
			b.Advance()
			if b.Text(token) == "{" && b.Token().Kind.IsWord() {
				b.ambiguous()
			}
		case syntax.Identifier:
			if len(b.open) > 0 && b.open[len(b.open)-1].header.Op == opTag {
				pushName(b, opAttribute)
			} else {
				pushName(b, opPropRead)
			}
		case syntax.LBrace, syntax.LParen:
			b.embedded()
			token = syntax.Token{}
		default:
			b.Advance()
		}
		b.previous = token
	}
	for len(b.open) > 0 {
		b.close()
	}
}

func (b *bodyParser) tagBracket(text string) {
	first := b.Index()
	b.Advance()
	if text[0] != '<' {
		b.close()
		return
	}
	var part openPart
	if (text == "<" || text == "</") && b.Token().Kind == syntax.Identifier {
		part = openPart{syntax.Header{Kind: syntax.KindForeign, Op: opTag, First: first}, b.Builder().Open()}
		if text == "</" {
			part.header.Flags = flagClosing
		}
		b.Builder().Push(word(b))
	}
	b.open = append(b.open, part)
}

func (b *bodyParser) punctuation(text string) {
	b.Advance()
	switch text {
	case "{":
		if len(b.open) > 0 && b.Text(b.previous) != "=" {
			b.open[len(b.open)-1].header.Flags |= flagSpread
		}
		b.open = append(b.open, openPart{})
	case "}":
		b.close()
	}
}

func (b *bodyParser) close() {
	if len(b.open) == 0 {
		return
	}
	part := b.open[len(b.open)-1]
	b.open = b.open[:len(b.open)-1]
	if part.header.Op == opTag {
		part.header.Last = b.Index() - 1
		b.Builder().Push(b.Builder().Close(part.children, part.header))
	}
}

// embedded reads Chemical code with the brackets around it.
func (b *bodyParser) embedded() {
	first := b.Index()
	last := b.closerOf(first)
	closer := syntax.RBrace
	if b.Token().Kind == syntax.LParen {
		closer = syntax.RParen
	}
	b.Advance()
	if closer == syntax.RBrace && b.previous.Kind == syntax.ForeignKeyword && b.Text(b.previous) == "@" {
		statement := b.Statement()
		macrokit.Accept(b, syntax.Semicolon)
		header := syntax.Header{Kind: syntax.KindForeign, Op: opStatement, First: first, Last: max(last, b.Index()-1)}
		b.Builder().Push(b.Builder().Add(header, statement))
	} else {
		b.Builder().Push(b.Expression())
		isAttribute := len(b.open) > 0 && b.previous.Kind == syntax.ForeignPunctuation && b.Text(b.previous) == "="
		for isAttribute && macrokit.Accept(b, syntax.Comma) {
			b.Builder().Push(b.Expression())
		}
	}
	if b.Index() <= last {
		macrokit.Expect(b, closer)
	}
	b.skipPast(last)
}

// closerOf returns the bracket that closes the one at opener, or the macro's last token.
func (b *bodyParser) closerOf(opener syntax.TokenID) syntax.TokenID {
	opening := syntax.LBrace
	closing := syntax.RBrace
	if b.At(opener).Kind == syntax.LParen {
		opening = syntax.LParen
		closing = syntax.RParen
	}
	depth := 0
	for id := opener; ; id++ {
		switch b.At(id).Kind {
		case opening:
			depth++
		case closing:
			depth--
			if depth == 0 {
				return id
			}
		case syntax.EOF:
			return id - 1
		}
	}
}

func (b *bodyParser) skipPast(last syntax.TokenID) {
	for b.Index() <= last && b.Token().Kind != syntax.EOF {
		b.Advance()
	}
}

// word makes an Ident of the current token, which may be a keyword of Chemical.
func word(parser macro.Parser) syntax.NodeID {
	id := parser.Index()
	parser.Advance()
	return parser.Builder().Add(syntax.Header{Kind: syntax.KindIdent, First: id, Last: id})
}

// pushName pushes a Foreign node that holds the current word.
func pushName(parser macro.Parser, op syntax.TokenKind) {
	header := syntax.Header{Kind: syntax.KindForeign, Op: op, First: parser.Index(), Last: parser.Index()}
	if op == opTag {
		header.Flags = flagSpread
	}
	parser.Builder().Push(parser.Builder().Add(header, word(parser)))
}

// skipHeader moves past the brace that starts the body, or to the end if there is none.
func skipHeader(parser macro.Parser) {
	for parser.Token().Kind != syntax.EOF && !macrokit.Accept(parser, syntax.LBrace) {
		parser.Advance()
	}
}
