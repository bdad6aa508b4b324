// Starter is a transformer for ex. It counts each file's functions, and warns of long parameter lists.
package main

import (
	"fmt"
	"slices"

	"ex/compiler"
	"ex/compiler/diag"
	"ex/compiler/source"
	"ex/compiler/syntax"
	"ex/runner/driver"
)

func main() { driver.Main(newTransformer()) }

func newTransformer() *compiler.Transformer {
	t := &compiler.Transformer{Name: "starter", Summary: "count functions, and warn of long parameter lists"}
	limit := t.Flags.Int("max-params", 5, "allow `N` parameters")
	t.Settings = []string{"max-params"} // so that a project's ex.toml can set it
	t.Run = func(ctx *compiler.TransformerContext) error {
		// The view has the files of every configuration: test code and other platforms too.
		for _, file := range ctx.View().OwnFiles() {
			functions := slices.Collect(syntax.All[syntax.FuncDecl](file.Tree.Root()))
			fmt.Fprintf(ctx.Job().Stdout, "%d\t%s\n", len(functions), source.DisplayPath(file.Tree.File.Path))
			for _, function := range functions {
				if params := slices.Collect(function.Params()); len(params) > *limit {
					ctx.Report(diag.New("W9001", function.Name().Span(), "`%s` has %d parameters", function.Name().Text(), len(params)).
						Because("the limit is %d", *limit).Fix("pass a struct"))
				}
			}
		}
		return nil
	}
	return t
}
