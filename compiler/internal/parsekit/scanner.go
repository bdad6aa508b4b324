package parsekit

import (
	"math"

	"ex/compiler/source"
	"ex/compiler/syntax"
)

// MaxWordSize is the size in bytes of the longest identifier that a token can hold.
const MaxWordSize = math.MaxUint16

// A Scanner is the part of a lexer that no language shapes: its offset in a file, and what it has read so far.
// It keeps its buffers from one file to the next.
type Scanner struct {
	File *source.File
	// Text is the file's text, of which all before Offset has been read.
	Text   string
	Offset int
	// AfterNewline says that a line has ended since the last token.
	AfterNewline bool
	// Tokens and Comments are overwritten by the next file, unless [Scanner.Keep] takes the tokens.
	Tokens, Comments []syntax.Token
	Log              Log
	Words            WordCache

	arena Arena[syntax.Token]
}

// bytesPerToken is about how long a token is in real code, with the white space after it.
const bytesPerToken = 6

// Start moves to the beginning of a file, whose diagnostics go to log.
func (s *Scanner) Start(file *source.File, log Log) {
	s.File = file
	s.Text = file.Text
	s.Offset = 0
	s.AfterNewline = false
	s.Tokens = s.arena.Start(len(s.Text)/bytesPerToken + 4)
	s.Comments = s.Comments[:0]
	s.Log = log
	s.Words.Prepare(len(s.Text))
}

// Keep makes the file's tokens last, for its tree. The parser may have appended to them.
func (s *Scanner) Keep(tokens []syntax.Token) []syntax.Token { return s.arena.Keep(tokens) }

// ByteAt returns the byte at offset, or 0 past the end.
func (s *Scanner) ByteAt(offset int) byte { return ByteAt(s.Text, offset) }

// Span returns the bytes from start up to end.
func (s *Scanner) Span(start, end int) source.Span { return s.File.Span(uint32(start), uint32(end)) }

// Emit adds a token that is not a word, and moves to its end.
func (s *Scanner) Emit(kind syntax.TokenKind, start, end int) {
	s.EmitWord(Word{Kind: kind}, start, end)
}

// EmitWord adds an identifier or a keyword, and moves to its end.
func (s *Scanner) EmitWord(word Word, start, end int) {
	s.Tokens = syntax.AppendToken(s.Tokens, word.Kind, uint32(start), uint32(end), word.Name, s.AfterNewline)
	s.Offset = end
	s.AfterNewline = false
}

// EmitComment adds a comment, and moves to its end.
func (s *Scanner) EmitComment(kind syntax.TokenKind, start, end int) {
	s.Comments = syntax.AppendToken(s.Comments, kind, uint32(start), uint32(end), 0, s.AfterNewline)
	s.Offset = end
}
