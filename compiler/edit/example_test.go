package edit_test

import (
	"context"
	"fmt"
	"log"
	"path/filepath"
	"strings"

	"ex/compiler"
	"ex/compiler/edit"
	"ex/compiler/module"
	"ex/compiler/syntax"
)

// This transformer gives each struct a method that tells its name.
func ExamplePropose() {
	tool := &compiler.Transformer{Name: "names"}
	options := edit.Flags(tool)
	tool.Run = func(ctx *compiler.TransformerContext) error {
		var edits []edit.Edit
		for _, tree := range ctx.Parse() {
			for decl := range tree.Nodes(syntax.KindStructDecl) {
				edits = append(edits, edit.Append(decl.Body(), `func name() : *char { return "`+decl.Name().Text()+`" }`))
			}
		}
		return edit.Propose(ctx, options, edits...)
	}

	var diff strings.Builder
	job := compiler.Job{Target: filepath.Join("testdata", "shapes"), Config: module.HostConfig(), Stdout: &diff}
	ctx, err := compiler.NewContext(context.Background(), job)
	if err == nil {
		err = tool.Run(ctx)
	}
	if err != nil {
		log.Fatal(err)
	}
	_, hunks, _ := strings.Cut(diff.String(), "@@") // the header depends on where the checkout is
	fmt.Print("@@", hunks)
	// Output:
	// @@ -1,3 +1,4 @@
	//  struct Point {
	//      var x : int
	// +    func name() : *char { return "Point" }
	//  }
}
