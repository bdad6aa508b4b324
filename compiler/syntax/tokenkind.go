package syntax

import "ex/compiler/internal/kw"

// A TokenKind says what a token is. Each language uses its own subset.
type TokenKind uint8

// The kinds of token.
const (
	NoToken TokenKind = iota
	EOF
	Unexpected
	Whitespace   // trivia, given only on request
	Newline      // trivia
	LineComment  // trivia
	BlockComment // trivia
	Number
	Char
	String
	MultilineString
	TemplateText   // a template up to its first embedded expression, or all of it
	TemplateResume // from the brace that ends an embedded expression
	Lifetime
	Annotation  // @name
	MacroName   // #name
	ForeignText // the Foreign kinds are another language's, in a macro's body
	ForeignPunctuation
	ForeignKeyword
	ForeignName
	ForeignTag
	ForeignAttribute
	ForeignString
	ForeignNumber
	ForeignComment

	LParen
	RParen
	LBrace
	RBrace
	LBracket
	RBracket
	Plus
	Minus
	Star
	Slash
	Percent
	PlusPlus
	MinusMinus
	Assign
	Equal
	NotEqual
	LessEqual
	Less
	GreaterEqual
	Greater
	AndAnd
	OrOr
	ShiftLeft
	ShiftRight
	Ampersand
	Pipe
	Caret
	Tilde
	Colon
	ColonColon
	Bang
	Dot
	DotDot
	Ellipsis
	Comma
	FatArrow
	Arrow
	Dollar
	Question
	QuestionDot
	TemplateOpen
	Semicolon

	Identifier

	// The keywords that most tools need to tell nodes of one kind apart, as [Node.Op] or [Node.Token] gives them.
	// Any other keyword has a kind with no name here, which [TokenKind.String] spells.

	KwPublic // the visibility of a declaration
	KwPrivate
	KwProtected
	KwInternal
	KwExport
	KwTrue // a Literal
	KwFalse
	KwNull
	KwNone
	KwSelf // an Ident
	KwThis

	tokenKindCount
)

var tokenSpellings = [kw.First]string{
	NoToken: "nothing", EOF: "the end of the file", Unexpected: "an unexpected character",
	Whitespace: "white space", Newline: "a line end", LineComment: "a comment", BlockComment: "a comment",
	Number: "a number", Char: "a character", String: "a string", MultilineString: "a string",
	TemplateText: "a string", TemplateResume: "the rest of a string", Lifetime: "a lifetime",
	Annotation: "an annotation", MacroName: "a macro", ForeignText: "text", ForeignPunctuation: "punctuation",
	ForeignKeyword: "a keyword", ForeignName: "a name", ForeignTag: "a tag", ForeignAttribute: "an attribute",
	ForeignString: "a string", ForeignNumber: "a number", ForeignComment: "a comment",

	LParen: "(", RParen: ")", LBrace: "{", RBrace: "}", LBracket: "[", RBracket: "]", Plus: "+", Minus: "-",
	Star: "*", Slash: "/", Percent: "%", PlusPlus: "++", MinusMinus: "--", Assign: "=", Equal: "==",
	NotEqual: "!=", LessEqual: "<=", Less: "<", GreaterEqual: ">=", Greater: ">", AndAnd: "&&", OrOr: "||",
	ShiftLeft: "<<", ShiftRight: ">>", Ampersand: "&", Pipe: "|", Caret: "^", Tilde: "~", Colon: ":",
	ColonColon: "::", Bang: "!", Dot: ".", DotDot: "..", Ellipsis: "...", Comma: ",", FatArrow: "=>",
	Arrow: "->", Dollar: "$", Question: "?", QuestionDot: "?.", TemplateOpen: "${", Semicolon: ";",

	Identifier: "a name",

	KwPublic: "public", KwPrivate: "private", KwProtected: "protected", KwInternal: "internal", KwExport: "export",
	KwTrue: "true", KwFalse: "false", KwNull: "null", KwNone: "none", KwSelf: "self", KwThis: "this",
}

// String returns the spelling of a keyword or of punctuation, and describes any other kind.
func (k TokenKind) String() string {
	if k >= kw.First {
		return kw.Spelling(uint8(k))
	}
	return tokenSpellings[k]
}

// IsWord reports whether k is an identifier or a keyword. A word has a [Name].
func (k TokenKind) IsWord() bool { return k >= Identifier }

// IsKeyword reports whether k is a keyword.
func (k TokenKind) IsKeyword() bool { return k > Identifier }

// IsPrimitiveType reports whether k is a keyword that names a type.
func (k TokenKind) IsPrimitiveType() bool { return k >= kw.I8 }

// IsPunctuation reports whether k is an operator or a delimiter.
func (k TokenKind) IsPunctuation() bool { return LParen <= k && k < Identifier }
