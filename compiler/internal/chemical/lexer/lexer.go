// Package lexer turns Chemical source into tokens, and decodes its literals.
package lexer

import (
	"ex/compiler/diag"
	"ex/compiler/internal/intern"
	"ex/compiler/internal/parsekit"
	"ex/compiler/macro"
	"ex/compiler/source"
	"ex/compiler/syntax"
)

// The lexer's diagnostics.
const (
	UnexpectedCharacter diag.Code = "E2101"
	UnclosedLiteral     diag.Code = "E2102"
	InvalidLiteral      diag.Code = "E2103"
	LimitExceeded       diag.Code = "E2104"
	UnknownMacro        diag.Code = "W1101"
	UnclosedComment     diag.Code = "W1102"
)

const (
	// MaxDiagnostics is the number of errors, and of warnings, that are reported for one file.
	MaxDiagnostics = 100
	// MaxEmbedding is how deep macros and templates can lie within each other.
	MaxEmbedding = 1000
)

// A Lexer reads one file after another, and keeps its buffers in between. It is for one goroutine.
type Lexer struct {
	// Metavariables makes $X, $$$XS and $_ identifiers, as in a codemod's pattern.
	Metavariables bool
	// Arena is where the tokens are written.
	Arena parsekit.Arena[syntax.Token]

	words  parsekit.WordCache
	macros []macro.Macro

	file         *source.File
	text         string
	offset       int
	afterNewline bool
	embedding    int
	inTemplate   bool
	result       Result
}

// A Result is what a file consists of. Its slices, but for the diagnostics, are valid until the next file is read.
type Result struct {
	// Tokens has no trivia, and ends with EOF.
	Tokens   []syntax.Token
	Comments []syntax.Token
	// Macros are in the order of their names.
	Macros []MacroUse
	Log
}

// A MacroUse is a #name and the tokens of its body, which stop before End.
type MacroUse struct {
	// Macro is nil if the name is unknown.
	Macro     macro.Macro
	Name, End syntax.TokenID
}

// New returns a lexer that interns its words in names, and hands over to the first of macros that has a name.
func New(names *intern.Table, macros []macro.Macro) *Lexer {
	return &Lexer{words: parsekit.NewWordCache(names, WordKind), macros: macros}
}

// Lex reads a whole file. It goes on after an error.
func (l *Lexer) Lex(file *source.File) Result {
	l.file = file
	l.text = file.Text
	l.offset = 0
	l.afterNewline = false
	l.result = Result{Tokens: l.Arena.Start(len(l.text)/6 + 4), Comments: l.result.Comments[:0], Macros: l.result.Macros[:0]}
	l.words.Prepare(len(l.text))
	l.scan(false)
	l.emit(syntax.EOF, len(l.text), len(l.text))
	return l.result
}

// emit adds a token that is not a word, and moves to its end.
func (l *Lexer) emit(kind syntax.TokenKind, start, end int) {
	l.add(kind, start, end, 0)
}

func (l *Lexer) add(kind syntax.TokenKind, start, end int, name syntax.Name) {
	l.result.Tokens = syntax.AppendToken(l.result.Tokens, kind, uint32(start), uint32(end), name, l.afterNewline)
	l.offset = end
	l.afterNewline = false
}

func (l *Lexer) report(code diag.Code, start, end int, format string, args ...any) {
	if l.result.Accepts(code) {
		l.result.Add(diag.New(code, l.file.Span(uint32(start), uint32(end)), format, args...))
	}
}

// byteAt returns the byte at offset, or 0 past the end.
func (l *Lexer) byteAt(offset int) byte {
	if offset < len(l.text) {
		return l.text[offset]
	}
	return 0
}
