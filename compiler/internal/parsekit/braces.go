package parsekit

import (
	"slices"
	"sort"
	"strings"

	"ex/compiler/diag"
	"ex/compiler/internal/kw"
	"ex/compiler/syntax"
)

// One brace too few or too many would put all the code after it at the wrong depth. The indentation tells where
// the brace belongs.
//
//	func f() {
//	    if(a      // a `{` belongs here, for the `}` below
//	        g(P { // and a `}` here, as the next line is indented no further
//	    }
//	}

const (
	// maxGaps is how many missing braces of a file are found. For each, the likeliest maxGuesses of maxSuspects places are tried.
	maxGaps     = 4
	maxSuspects = 1000
	maxGuesses  = 64
	tabWidth    = 4
)

// The costs of what is wrong with a pairing of braces.
const (
	unpairedCost   = 2
	misalignedCost = 1
	danglingCost   = 4 // a block starts in the middle of a line, and its `}` has a line of its own
)

// A line is one that starts with a token.
type line struct {
	first, indentation int
	// head is the nearest line before it that is indented no further, or -1.
	head int
}

type brace struct {
	// token is the index of the brace, or of the token after a missing one.
	token, line int
	// indentation is that of its line, or of the line that opened the parentheses which end before it.
	indentation int
	opens       bool
	// leads says that it is the first on its line, and ends that it is the last.
	leads, ends bool
	// head is the line that a leading `}` closes, going by the indented lines before it. Without such lines it is 0.
	head int
}

// An outline is the lines and the braces of a file.
type outline struct {
	tokens []syntax.Token
	lines  []line
	braces []brace
	// errorLine is that of the first error. It decides where the indentation leaves a choice.
	errorLine int
}

// RepairBraces returns the ways to make the braces of a file pair up. The first goes by the indentation.
// It returns none if they pair up already, or if the indentation does not tell.
// The tokens for which isForeign holds are in a macro's body, and do not count.
func RepairBraces(text string, tokens []syntax.Token, diagnostics diag.List, isForeign func(index int) bool) []Repair {
	o := readOutline(text, tokens, isForeign)
	firstError := uint32(len(text))
	for _, d := range diagnostics {
		if d.Code.IsError() {
			firstError = min(firstError, d.Span.Start)
		}
	}
	o.errorLine = max(sort.Search(len(o.lines), func(i int) bool { return tokens[o.lines[i].first].Start > firstError })-1, 0)
	surplus := 0
	for _, each := range o.braces {
		surplus--
		if each.opens {
			surplus += 2
		}
	}
	count := max(surplus, -surplus)
	if count == 0 || count > maxGaps {
		return nil
	}
	written := o.braces
	var gaps Repair
	for range count {
		gap, found := o.mend(surplus > 0)
		if !found {
			return nil
		}
		gaps = append(gaps, gap)
	}
	slices.SortStableFunc(gaps, func(a, b Gap) int { return a.Before - b.Before })
	if surplus != 1 {
		return []Repair{gaps}
	}
	return append([]Repair{gaps}, o.emptyBlocks(written, gaps[0])...)
}

// emptyBlocks returns what can stand in for a missing `}`, if the line that is being typed is not indented enough.
// That line has the gap's opener, or follows the gap:
//
//	struct Dog {
//	    var age : int      // going by the indentation, `Dog` ends here
//	func speak(&self) {    // but this block may be the one that ends, and be empty
//	    func name(&self) { }
//	}
func (o *outline) emptyBlocks(braces []brace, gap Gap) (repairs []Repair) {
	for _, each := range braces {
		isSuspect := o.tokens[each.token] == gap.Opener || o.lines[each.line].first == gap.Before
		if isSuspect && each.opens && each.ends && each.token+1 != gap.Before {
			repairs = append(repairs, Repair{o.gapAt(brace{token: each.token + 1}, each)})
		}
	}
	return repairs
}

func readOutline(text string, tokens []syntax.Token, isForeign func(index int) bool) *outline {
	o := &outline{tokens: tokens}
	var parentheses []int // the indentation at each that is open
	indentation := 0
	for index, token := range tokens {
		if isForeign(index) {
			continue
		}
		leads := index == 0 || token.AfterNewline || token.Kind == syntax.EOF
		if leads {
			indentation = Indentation(text, token)
			head := len(o.lines) - 1
			for head >= 0 && o.lines[head].indentation > indentation {
				head = o.lines[head].head
			}
			o.lines = append(o.lines, line{index, indentation, head})
		}
		switch token.Kind {
		case syntax.LParen:
			parentheses = append(parentheses, indentation)
		case syntax.RParen:
			if last := len(parentheses) - 1; last >= 0 {
				indentation = min(indentation, parentheses[last])
				parentheses = parentheses[:last]
			}
		case syntax.LBrace, syntax.RBrace:
			next := brace{token: index, line: len(o.lines) - 1, indentation: indentation, opens: token.Kind == syntax.LBrace, leads: leads}
			next.ends = tokens[index+1].AfterNewline
			if head := o.lines[next.line].head; head < next.line-1 {
				next.head = head
			}
			o.braces = append(o.braces, next)
		}
	}
	return o
}

// Indentation returns the width of the white space that a token's line starts with. That of the end of the file is -1.
func Indentation(text string, token syntax.Token) (width int) {
	if token.Kind == syntax.EOF {
		return -1
	}
	for at := strings.LastIndexByte(text[:token.Start], '\n') + 1; ; at++ {
		switch ByteAt(text, at) {
		case ' ':
			width++
		case '\t':
			width += tabWidth - width%tabWidth
		default:
			return width
		}
	}
}

// faults calls visit for each brace that has no partner or is not aligned with it, and returns their cost.
func faults(braces []brace, visit func(index int)) (cost int) {
	var open []int
	for index, each := range braces {
		switch {
		case each.opens:
			open = append(open, index)
		case len(open) == 0:
			cost += unpairedCost
			visit(index)
		default:
			opener := open[len(open)-1]
			open = open[:len(open)-1]
			if !braces[opener].ends && each.leads {
				cost += danglingCost
			}
			if !areAligned(braces[opener], each) {
				cost += misalignedCost
				visit(opener)
				visit(index)
			}
		}
	}
	for _, index := range open {
		cost += unpairedCost
		visit(index)
	}
	return cost
}

func areAligned(opener, closer brace) bool {
	if closer.leads {
		return opener.indentation == closer.indentation && opener.line >= closer.head
	}
	return opener.line == closer.line || closer.indentation > opener.indentation
}

// A guess is a brace that may be missing. Only a `}` has a partner.
type guess struct{ missing, partner brace }

// guesses returns the places where a brace may be missing, those nearest to the first error first.
func (o *outline) guesses(lacksCloser bool) (guesses []guess) {
	faults(o.braces, func(index int) {
		if suspect := o.braces[index]; suspect.opens == lacksCloser && len(guesses) < maxSuspects {
			if missing, hasPlace := o.partnerOf(suspect); hasPlace {
				guesses = append(guesses, guess{missing, suspect})
			}
		}
	})
	// Where blocks are not indented, only the error tells. It can be on the line after the mistake.
	for head := max(o.errorLine-1, 0); head <= o.errorLine && head+1 < len(o.lines) && !lacksCloser; head++ {
		if next := o.lines[head+1]; next.indentation >= o.lines[head].indentation {
			guesses = append(guesses, guess{missing: o.openerAfter(head)})
		}
	}
	// A block that starts in the middle of a line mostly ends there, however the next line is indented.
	for _, opener := range o.braces {
		if lacksCloser && opener.opens && !opener.ends && opener.line+1 < len(o.lines) && len(guesses) < maxSuspects && o.isLastOnLine(opener) {
			missing := o.closerAfter(opener.line, opener)
			missing.leads = false
			guesses = append(guesses, guess{missing, opener})
		}
	}
	distance := func(each guess) int { return max(each.missing.line-o.errorLine, o.errorLine-each.missing.line) }
	slices.SortStableFunc(guesses, func(a, b guess) int { return distance(a) - distance(b) })
	return guesses
}

// mend adds the one brace that leaves the fewest faults, unless each that it tries makes a new one.
func (o *outline) mend(lacksCloser bool) (gap Gap, found bool) {
	guesses := o.guesses(lacksCloser)
	least := faults(o.braces, func(int) {}) - unpairedCost
	var best []brace
	for _, each := range guesses[:min(len(guesses), maxGuesses)] {
		at := sort.Search(len(o.braces), func(i int) bool { return o.braces[i].token >= each.missing.token })
		mended := slices.Insert(slices.Clone(o.braces), at, each.missing)
		if cost := faults(mended, func(int) {}); cost < least || cost == least && best == nil {
			least = cost
			best = mended
			gap = o.gapAt(each.missing, each.partner)
		}
	}
	o.braces = best
	return gap, best != nil
}

// isLastOnLine reports whether no other brace follows one on its line.
func (o *outline) isLastOnLine(each brace) bool {
	isBrace := func(token syntax.Token) bool { return token.Kind == syntax.LBrace || token.Kind == syntax.RBrace }
	for _, token := range o.tokens[each.token+1:] {
		if token.AfterNewline || isBrace(token) {
			return token.AfterNewline
		}
	}
	return true
}

// closerAfter returns a `}` for an opener, at the end of a line that is not the last.
func (o *outline) closerAfter(last int, opener brace) brace {
	return brace{token: o.lines[last+1].first, line: last, indentation: opener.indentation, leads: true}
}

// openerAfter returns a `{` at the end of a line that is not the last.
func (o *outline) openerAfter(head int) brace {
	return brace{token: o.lines[head+1].first, line: head, indentation: o.lines[head].indentation, opens: true, ends: true}
}

// partnerOf returns the brace that would pair with one, at the end of the line where the indentation puts it.
func (o *outline) partnerOf(suspect brace) (partner brace, hasPlace bool) {
	isOutside := func(each line) bool { return each.indentation <= suspect.indentation }
	if suspect.opens {
		// The declarations in a namespace are often not indented.
		head := o.tokens[o.lines[suspect.line].first:suspect.token]
		distance := slices.IndexFunc(o.lines[suspect.line+1:], isOutside)
		if distance < 0 || distance == 0 && slices.ContainsFunc(head, func(token syntax.Token) bool { return token.Kind == kw.Namespace }) {
			return partner, false
		}
		return o.closerAfter(suspect.line+distance, suspect), true
	}
	head := o.lines[suspect.line].head
	if head < 0 || !suspect.leads || o.lines[head].indentation != suspect.indentation {
		return partner, false
	}
	partner = o.openerAfter(head)
	for partner.line < min(o.errorLine, suspect.line-1) && isContinued(o.tokens[partner.token-1].Kind) {
		partner = o.openerAfter(partner.line + 1)
	}
	partner.indentation = suspect.indentation
	return partner, true
}

// isContinued reports whether a line that ends in a token goes on in the next, as a long condition does.
func isContinued(last syntax.TokenKind) bool {
	return last == syntax.Comma || last == syntax.AndAnd || last == syntax.OrOr || last == syntax.LParen
}

func (o *outline) gapAt(missing, partner brace) Gap {
	end := o.tokens[missing.token-1].End()
	if !missing.opens {
		return Gap{Before: missing.token, Missing: syntax.NewToken(syntax.RBrace, end, end), Opener: o.tokens[partner.token]}
	}
	gap := Gap{Before: missing.token, Missing: syntax.NewToken(syntax.LBrace, end, end)}
	gap.Missing.AfterNewline = true
	return gap
}

// CutBlock returns the `{` on the current line whose `}` is missing at the cursor, if there is one.
// The item before the cursor is then half typed, even if it parses.
func (c *Cursor) CutBlock() (opener syntax.Token, found bool) {
	if c.Kind != syntax.RBrace || !IsMissing(c.Tokens[c.Pos]) {
		return opener, false
	}
	depth := 0
	for _, token := range slices.Backward(c.Tokens[:c.Pos]) {
		switch {
		case token.Kind == syntax.LBrace && depth == 0:
			return token, true
		case token.AfterNewline:
			return opener, false
		case token.Kind == syntax.LBrace:
			depth--
		case token.Kind == syntax.RBrace:
			depth++
		}
	}
	return opener, false
}
