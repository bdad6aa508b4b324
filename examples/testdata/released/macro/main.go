// Macro gives Chemical #square(x), and writes out what each use stands for.
package main

import (
	"errors"
	"fmt"

	"ex/compiler"
	"ex/compiler/edit"
	"ex/compiler/macro"
	"ex/runner/driver"
)

func main() { driver.Main(newTransformer()) }

func newTransformer() *compiler.Transformer {
	t := &compiler.Transformer{Name: "macro", Summary: "expand #square", Macros: []macro.Macro{macro.New("square", square)}}
	options := edit.Flags(t)
	t.Run = func(ctx *compiler.TransformerContext) error {
		return edit.Propose(ctx, options, edit.Expansions(ctx)...)
	}
	return t
}

func square(use macro.Use) (string, error) {
	arguments := use.Arguments()
	if len(arguments) != 1 {
		return "", errors.New("it takes one value")
	}
	return fmt.Sprintf("(%[1]s) * (%[1]s)", arguments[0].Text()), nil
}
