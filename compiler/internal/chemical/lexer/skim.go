package lexer

import (
	"slices"

	"ex/compiler/internal/kw"
	"ex/compiler/syntax"
)

// Skimming leaves out what is between the braces of a function, for a file of which only the declarations are wanted.
// The lexer can only guess which braces those are, so the parser verifies each guess.

// A skimmer is the state of skimming one file.
type skimmer struct {
	isOn bool
	// skipped has the offset of the opening brace of each block that was left out.
	skipped []uint32
}

// openingBrace emits a `{`, and skips to its `}` if it seems to open a function that is not generic.
func (l *Lexer) openingBrace(start int) {
	l.Emit(syntax.LBrace, start, start+1)
	if !l.skimmer.isOn || l.embedding > 0 {
		return
	}
	isFunction, isGeneric := readHeader(l.Tokens[:len(l.Tokens)-1])
	switch {
	case isGeneric:
		l.skimmer.isOn = false // what follows may be within the generic declaration
	case isFunction:
		l.skimmer.skipped = append(l.skimmer.skipped, uint32(start))
		l.skipBlock()
	}
}

// readHeader looks at the line before a brace, with any further lines that its parentheses span.
//
//	func area(shape : Shape) : int {    a function
//	func <T> first(all : vector<T>) {   a generic one
//	struct Pair<T> {                    generic
func readHeader(before []syntax.Token) (isFunction, isGeneric bool) {
	depth := 0
	for index, token := range slices.Backward(before) {
		switch token.Kind {
		case syntax.LBrace, syntax.RBrace:
			return false, isGeneric
		case syntax.RParen:
			depth++
		case syntax.LParen:
			depth--
		case syntax.Less:
			isGeneric = true
		case kw.Func:
			return true, index+1 < len(before) && before[index+1].Kind == syntax.Less
		}
		if before[index].AfterNewline && depth <= 0 {
			break
		}
	}
	return false, isGeneric
}

// mayHideBraces has the bytes that are a brace, or start something in which a brace does not count.
var mayHideBraces = [256]bool{'{': true, '}': true, '/': true, '"': true, '\'': true, '`': true, '#': true}

// skipBlock moves to the `}` of the block that has just been opened, or to the end of the file.
func (l *Lexer) skipBlock() {
	tokens, comments, uses := len(l.Tokens), len(l.Comments), len(l.uses)
	text := l.Text
	at := l.Offset
	for depth := 0; at < len(text) && (depth > 0 || text[at] != '}'); {
		switch c := text[at]; {
		case !mayHideBraces[c]:
			at++
		case c == '{':
			depth++
			at++
		case c == '}':
			depth--
			at++
		default:
			l.Offset = at
			l.scanOther()
			at = l.Offset
			l.Tokens, l.Comments, l.uses = l.Tokens[:tokens], l.Comments[:comments], l.uses[:uses]
		}
	}
	l.Offset = at
}
