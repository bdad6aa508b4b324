package macros

import (
	"fmt"

	"ex/compiler/diag"
	"ex/compiler/macro"
	"ex/compiler/model"
	"ex/compiler/syntax"
)

// A writer is a statement or a string that adds its body to the variable `page`.
type writer struct {
	editing
	output
	name string
	scan func(scanner)
}

func (w writer) Name() string { return w.name }

func (w writer) Lex(lexer macro.Lexer) { w.scan(newScanner(lexer)) }

func (w writer) Parse(parser macro.Parser, position macro.Position) {
	if position != macro.Value && position != macro.Statement {
		parser.Report(Misplaced, fmt.Sprintf("`#%s` can only stand in a function, as a statement or a value", w.name))
	}
	if w.output != markdownOutput {
		skipHeader(parser)
	}
	parseBody(parser)
}

func (w writer) Resolve(checker macro.Checker, use syntax.Node) *model.Type {
	if page := checker.Lookup("page"); page != nil {
		checker.Imply(use, page, model.Read)
		w.imply(checker, use, page.Type.Named())
	} else if w.output != markdownOutput {
		const format = "`#%s` writes to a variable named `page`, and there is none here"
		checker.Report(diag.New(MissingSupport, nameSpan(use), format, w.name))
	}
	(&resolver{Checker: checker}).resolve(use, 0)
	return checker.StringType()
}
