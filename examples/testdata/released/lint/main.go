// Lint reports public functions that have no comment.
package main

import (
	"ex/compiler"
	"ex/compiler/diag"
	"ex/compiler/model"
	"ex/runner/driver"
)

func main() { driver.Main(newTransformer()) }

func newTransformer() *compiler.Transformer {
	t := &compiler.Transformer{Name: "lint", Summary: "find public functions with no comment"}
	strict := t.Flags.Bool("strict", false, "report errors, not warnings")
	t.Run = func(ctx *compiler.TransformerContext) error {
		code := diag.Code("W9001")
		if *strict {
			code = "E9001"
		}
		program := ctx.Analyze()
		for file := range program.OwnFiles() {
			for _, symbol := range file.Symbols {
				if symbol.Kind == model.Function && symbol.IsPublic() && symbol.Doc().Text == "" {
					uses := len(program.References(symbol)) - 1 // the definition is one
					ctx.Report(diag.New(code, symbol.Span(), "`%s` has no comment", program.QualifiedName(symbol)).
						Because("it is public, and has %d uses", uses).Fix("say what it does"))
				}
			}
		}
		return nil
	}
	return t
}
