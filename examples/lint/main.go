// Lint reports public functions that have no comment.
package main

import (
	"slices"

	"ex/compiler"
	"ex/compiler/diag"
	"ex/compiler/model"
	"ex/compiler/view"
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
		all := ctx.View()
		symbols, err := all.Symbols(all.OwnFiles())
		if err != nil {
			return err
		}
		for _, symbol := range symbols {
			for _, decl := range symbol.Declarations { // each platform can have its own
				if decl.Kind != model.Function || !decl.IsPublic() || decl.Doc().Text != "" {
					continue
				}
				uses, err := all.Uses(decl.Symbol)
				if err != nil {
					return err
				}
				uses = slices.DeleteFunc(uses, func(use view.Use) bool { return use.Role == model.Definition })
				ctx.Report(diag.New(code, decl.Span(), "`%s` has no comment", decl.Program.QualifiedName(decl.Symbol)).
					Because("it is public, and has %d uses", len(uses)).Fix("say what it does"))
			}
		}
		return nil
	}
	return t
}
