package parsekit

import (
	"slices"
	"strings"

	"ex/compiler/diag"
	"ex/compiler/syntax"
)

// A Gap is a place where half-typed code lacks a token, and so takes the code after it along. A parser that has
// found errors reads the file again, with an empty token in that place.
type Gap struct {
	// Before is the index of the token that the missing one would precede.
	Before int
	// Missing is an empty brace or `;`. A `{` counts as the first on its line, so that it continues no expression.
	Missing syntax.Token
	// Opener is the `{` that a missing `}` would close.
	Opener syntax.Token
}

// A Repair is the gaps that would explain a file's errors, in source order.
type Repair []Gap

// IsMissing reports whether a token fills a [Gap].
func IsMissing(token syntax.Token) bool {
	return token.Kind != syntax.EOF && token.Start == token.End()
}

// Fill returns the tokens with the missing ones among them.
func (r Repair) Fill(tokens []syntax.Token) []syntax.Token {
	for _, gap := range slices.Backward(r) {
		tokens = slices.Insert(tokens, gap.Before, gap.Missing)
	}
	return tokens
}

// ReadRepaired reads a file again with the first of some repairs that leaves one mistake, or else the fewest.
func ReadRepaired(repairs []Repair, read func(Repair) (mistakes int)) {
	var mistakes []int
	for _, repair := range repairs {
		count := read(repair)
		if count <= 1 || len(repairs) == 1 {
			return
		}
		mistakes = append(mistakes, count)
	}
	if len(repairs) > 0 {
		read(repairs[slices.Index(mistakes, slices.Min(mistakes))])
	}
}

// CutLines are the lines that may be unfinished, and have run on into the item after them. Each lacks a `;`:
//
//	func speak(        // a `;` here keeps the next line from being read as parameters
//	func name() { }
type CutLines struct{ gaps Repair }

// Note is called where a parser has failed. It adds the line before, if that needs more and this one starts an item.
func (l *CutLines) Note(at *Cursor, startsItem func(index int) bool) {
	first := at.Pos
	for first > 0 && !at.Tokens[first].AfterNewline {
		first--
	}
	isNoted := len(l.gaps) > 0 && l.gaps[len(l.gaps)-1].Before >= first
	if isNoted || first == 0 || first == at.Pos || !needsMore(at.Tokens[first-1].Kind) || !startsItem(first) {
		return
	}
	end := at.Tokens[first-1].End()
	l.gaps = append(l.gaps, Gap{Before: first, Missing: syntax.NewToken(syntax.Semicolon, end, end)})
}

// Repairs returns the one that ends the lines, and the one that leaves them, since they may be meant to go on.
func (l *CutLines) Repairs() []Repair {
	if len(l.gaps) == 0 {
		return nil
	}
	return []Repair{l.gaps, nil}
}

// needsMore reports whether no item ends with a token. A `.` is left out, since the parsers keep it for completion.
func needsMore(last syntax.TokenKind) bool {
	switch last {
	case syntax.Colon, syntax.Assign, syntax.Arrow, syntax.LBracket, syntax.Less:
		return true
	}
	return isContinued(last)
}

// IsExplained reports whether there is an error already at the gap: on the line that it ends, on that of
// its opener, or at the token after it.
func (g Gap) IsExplained(text string, diagnostics diag.List) bool {
	return slices.ContainsFunc(diagnostics, func(d diag.Diagnostic) bool {
		isOnLineOf := func(offset uint32) bool {
			return !strings.Contains(text[min(offset, d.Span.Start):max(offset, d.Span.Start)], "\n")
		}
		isNext := d.Span.Start >= g.Missing.Start && strings.TrimSpace(text[g.Missing.Start:d.Span.Start]) == ""
		return d.Code.IsError() && (isNext || isOnLineOf(g.Missing.Start) || g.Missing.Kind == syntax.RBrace && isOnLineOf(g.Opener.Start))
	})
}
