// Generator gives each struct that is marked @equatable a method that compares its fields.
package main

import (
	"cmp"
	"fmt"
	"strings"

	"ex/compiler"
	"ex/compiler/edit"
	"ex/compiler/syntax"
	"ex/runner/driver"
)

func main() { driver.Main(newTransformer()) }

func newTransformer() *compiler.Transformer {
	t := &compiler.Transformer{Name: "generator", Summary: "add equals to each @equatable struct"}
	t.Annotations = []string{"equatable"}
	options := edit.Flags(t)
	t.Run = func(ctx *compiler.TransformerContext) error {
		var edits []edit.Edit
		for _, file := range ctx.View().OwnFiles() {
			for decl := range syntax.All[syntax.TypeDecl](file.Tree.Root()) {
				if mark := decl.Annotation("equatable"); mark.Exists() {
					edits = append(edits, edit.Delete(mark), edit.Append(decl.Body(), equals(decl)))
				}
			}
		}
		return edit.Propose(ctx, options, edits...)
	}
	return t
}

func equals(decl syntax.TypeDecl) string {
	var tests []string
	for field := range decl.Fields() {
		tests = append(tests, fmt.Sprintf("%[1]s == other.%[1]s", field.Name().Text()))
	}
	return fmt.Sprintf("func equals(&self, other : &%s) : bool {\n    return %s\n}",
		decl.Name().Text(), cmp.Or(strings.Join(tests, " && "), "true"))
}
