package parser

import (
	"slices"

	"ex/compiler/diag"
	"ex/compiler/internal/chemical/lexer"
	"ex/compiler/internal/parsekit"
	"ex/compiler/syntax"
)

// repairs returns what the file that was just read may lack. A file without an error lacks nothing,
// since the compiler skips a `}` too many.
func (p *Parser) repairs() []parsekit.Repair {
	if p.overLimit || p.lexed.Full() || !p.lexed.HasErrors() {
		return nil
	}
	if countUnclosedBraces(p.Tokens) == 0 {
		return p.cutLines.Repairs()
	}
	inMacro := make([]bool, len(p.Tokens))
	end := syntax.TokenID(0)
	for _, use := range p.lexed.Macros {
		for index := max(use.Name+1, end); index < use.End; index++ {
			inMacro[index] = true
		}
		end = max(end, use.End)
	}
	return parsekit.RepairBraces(p.File.Text, p.Tokens, p.lexed.Diagnostics, func(index int) bool { return inMacro[index] })
}

// noteCutLine is called where an item has failed.
func (p *Parser) noteCutLine() {
	if p.overLimit || p.lexed.Full() || p.skips > maxSkips {
		return
	}
	p.cutLines.Note(&p.Cursor, func(index int) bool {
		isAround := func(use lexer.MacroUse) bool { return int(use.Name) < index && index < int(use.End) }
		return startsOnlyItems[p.Tokens[index].Kind] && !slices.ContainsFunc(p.lexed.Macros, isAround)
	})
}

// fillGaps puts the missing tokens among the tokens, before the first is read.
func (p *Parser) fillGaps(gaps parsekit.Repair) {
	p.Tokens = gaps.Fill(p.Tokens)
	for _, gap := range slices.Backward(gaps) {
		for index := range p.lexed.Macros {
			use := &p.lexed.Macros[index]
			if int(use.Name) >= gap.Before {
				use.Name++
				use.End++
			}
		}
	}
}

// reportGaps reports the missing tokens that no other error stands for.
func (p *Parser) reportGaps(gaps parsekit.Repair) {
	for _, gap := range gaps {
		switch {
		case gap.IsExplained(p.File.Text, p.lexed.Diagnostics):
		case gap.Missing.Kind == syntax.Semicolon:
			p.lexed.Add(diag.New(UnexpectedToken, p.Span(gap.Missing), "this line is not finished"))
		case gap.Missing.Kind == syntax.LBrace:
			p.lexed.Add(diag.New(UnexpectedToken, p.Span(gap.Missing), "expected `{`, found the end of the line"))
		default:
			p.lexed.Add(p.neverClosed(gap.Opener, gap.Missing))
		}
	}
}

func (p *Parser) neverClosed(opener, end syntax.Token) diag.Diagnostic {
	return diag.New(UnclosedBlock, p.Span(opener), "this `{` is never closed").See(p.Span(end), "going by the indentation, it ends here")
}

// rejectCutItem fails at the end of a line that opens a block and does not close it.
func (p *Parser) rejectCutItem() {
	if opener, isCut := p.CutBlock(); isCut {
		p.fail(p.neverClosed(opener, p.Tokens[p.Pos]))
	}
}

// rejectMissingBrace fails at a brace that is not written, where only a block could make do with it.
func (p *Parser) rejectMissingBrace(expected string) {
	if parsekit.IsMissing(p.Tokens[p.Pos]) {
		p.expected(expected)
	}
}
