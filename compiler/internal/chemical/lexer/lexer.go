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

// MaxEmbedding is how deep macros and templates can lie within each other.
const MaxEmbedding = 1000

// A Lexer reads one file after another, and keeps its buffers in between. It is for one goroutine.
type Lexer struct {
	// Metavariables makes $X, $$$XS and $_ identifiers, as in a codemod's pattern.
	Metavariables bool
	// Skims leaves out what seem to be the bodies of functions.
	Skims bool
	parsekit.Scanner

	macros []macro.Macro
	uses   []MacroUse
	// embedding counts the macros and templates that are open.
	embedding  int
	inTemplate bool
	skimmer    skimmer
}

// A Result is what a file consists of. Its slices, but for the diagnostics, are valid until the next file is read.
type Result struct {
	// Tokens has no trivia, and ends with EOF.
	Tokens   []syntax.Token
	Comments []syntax.Token
	// Macros are in the order of their names.
	Macros []MacroUse
	// Skipped has the offset of each `{` whose block was left out.
	Skipped []uint32
	parsekit.Log
}

// A MacroUse is a #name and the tokens of its body, which stop before End.
type MacroUse struct {
	// Macro is nil if the name is unknown.
	Macro     macro.Macro
	Name, End syntax.TokenID
}

// New returns a lexer that interns its words in names, and hands over to the first of macros that has a name.
func New(names *intern.Table, macros []macro.Macro) *Lexer {
	l := &Lexer{macros: macros}
	l.Words = parsekit.NewWordCache(names, WordKind)
	return l
}

// Lex reads a whole file. It goes on after an error.
func (l *Lexer) Lex(file *source.File) Result {
	l.Start(file, parsekit.NewLog("Chemical", LimitExceeded))
	l.uses = l.uses[:0]
	l.skimmer = skimmer{l.Skims, l.skimmer.skipped[:0]}
	l.scan(false)
	l.Emit(syntax.EOF, len(l.Text), len(l.Text))
	return Result{Tokens: l.Tokens, Comments: l.Comments, Macros: l.uses, Skipped: l.skimmer.skipped, Log: l.Log}
}

func (l *Lexer) report(code diag.Code, start, end int, format string, args ...any) {
	if l.Log.Accepts(code) {
		l.Log.Add(diag.New(code, l.Span(start, end), format, args...))
	}
}
