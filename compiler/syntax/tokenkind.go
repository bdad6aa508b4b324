package syntax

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

	KwFor
	KwSwitch
	KwLoop
	KwReturn
	KwBreak
	KwNew
	KwContinue
	KwDestruct
	KwDelete
	KwDealloc
	KwProvide
	KwDefault
	KwUnsafe
	KwUnreachable
	KwInit
	KwReversed
	KwTry
	KwCatch
	KwThrow
	KwIf
	KwFrom
	KwElse
	KwWhile
	KwDo
	KwTrue
	KwFalse
	KwNull
	KwPublic
	KwPrivate
	KwProtected
	KwInternal
	KwSizeOf
	KwAlignOf
	KwOffsetOf
	KwRaw
	KwImport
	KwExport
	KwFunc
	KwType
	KwStruct
	KwUnion
	KwVariant
	KwInterface
	KwImpl
	KwNamespace
	KwEnum
	KwAlias
	KwVar
	KwUsing
	KwComptime
	KwMut
	KwSelf
	KwThis
	KwAs
	KwIs
	KwIn
	KwDyn
	KwZeroed
	KwAsm
	KwConst
	KwWhere
	KwAsync
	KwAwait
	KwLet
	KwFun
	KwContract
	KwSchema
	KwClass
	KwTest
	KwMatch
	KwRaise
	KwWith
	KwOr
	KwAnd
	KwNot
	KwNone
	KwStatic
	KwExtern
	KwOverride
	KwExtends
	KwImplements
	KwSuper

	KwI8
	KwI16
	KwI32
	KwI64
	KwChar
	KwShort
	KwInt
	KwLong
	KwLongLong
	KwBigInt
	KwInt128
	KwU8
	KwU16
	KwU32
	KwU64
	KwUChar
	KwUShort
	KwUInt
	KwULong
	KwULongLong
	KwUBigInt
	KwUInt128
	KwBool
	KwAny
	KwDouble
	KwLongDouble
	KwFloat
	KwFloat128
	KwVoid

	tokenKindCount
)

var tokenSpellings = [tokenKindCount]string{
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

	KwFor: "for", KwSwitch: "switch", KwLoop: "loop", KwReturn: "return", KwBreak: "break", KwNew: "new",
	KwContinue: "continue", KwDestruct: "destruct", KwDelete: "delete", KwDealloc: "dealloc",
	KwProvide: "provide", KwDefault: "default", KwUnsafe: "unsafe", KwUnreachable: "unreachable", KwInit: "init",
	KwReversed: "reversed", KwTry: "try", KwCatch: "catch", KwThrow: "throw", KwIf: "if", KwFrom: "from",
	KwElse: "else", KwWhile: "while", KwDo: "do", KwTrue: "true", KwFalse: "false", KwNull: "null",
	KwPublic: "public", KwPrivate: "private", KwProtected: "protected", KwInternal: "internal",
	KwSizeOf: "sizeof", KwAlignOf: "alignof", KwOffsetOf: "offsetof", KwRaw: "raw", KwImport: "import",
	KwExport: "export", KwFunc: "func", KwType: "type", KwStruct: "struct", KwUnion: "union",
	KwVariant: "variant", KwInterface: "interface", KwImpl: "impl", KwNamespace: "namespace", KwEnum: "enum",
	KwAlias: "alias", KwVar: "var", KwUsing: "using", KwComptime: "comptime", KwMut: "mut", KwSelf: "self",
	KwThis: "this", KwAs: "as", KwIs: "is", KwIn: "in", KwDyn: "dyn", KwZeroed: "zeroed", KwAsm: "asm",
	KwConst: "const", KwWhere: "where", KwAsync: "async", KwAwait: "await", KwLet: "let", KwFun: "fun",
	KwContract: "contract", KwSchema: "schema", KwClass: "class", KwTest: "test", KwMatch: "match",
	KwRaise: "raise", KwWith: "with", KwOr: "or", KwAnd: "and", KwNot: "not", KwNone: "none",
	KwStatic: "static", KwExtern: "extern", KwOverride: "override", KwExtends: "extends",
	KwImplements: "implements", KwSuper: "super",

	KwI8: "i8", KwI16: "i16", KwI32: "i32", KwI64: "i64", KwChar: "char", KwShort: "short", KwInt: "int",
	KwLong: "long", KwLongLong: "longlong", KwBigInt: "bigint", KwInt128: "int128", KwU8: "u8", KwU16: "u16",
	KwU32: "u32", KwU64: "u64", KwUChar: "uchar", KwUShort: "ushort", KwUInt: "uint", KwULong: "ulong",
	KwULongLong: "ulonglong", KwUBigInt: "ubigint", KwUInt128: "uint128", KwBool: "bool", KwAny: "any",
	KwDouble: "double", KwLongDouble: "longdouble", KwFloat: "float", KwFloat128: "float128", KwVoid: "void",
}

// String returns the spelling of a keyword or of punctuation, and describes any other kind.
func (k TokenKind) String() string { return tokenSpellings[k] }

// IsWord reports whether k is an identifier or a keyword. A word has a [Name].
func (k TokenKind) IsWord() bool { return k >= Identifier }

// IsKeyword reports whether k is a keyword.
func (k TokenKind) IsKeyword() bool { return k > Identifier }

// IsPrimitiveType reports whether k is a keyword that names a type.
func (k TokenKind) IsPrimitiveType() bool { return k >= KwI8 }

// IsPunctuation reports whether k is an operator or a delimiter.
func (k TokenKind) IsPunctuation() bool { return LParen <= k && k < Identifier }

// IsTrivia reports whether k is white space or a comment.
func (k TokenKind) IsTrivia() bool { return Whitespace <= k && k <= BlockComment }

// IsForeign reports whether k belongs to another language, in a macro's body.
func (k TokenKind) IsForeign() bool { return ForeignText <= k && k <= ForeignComment }
