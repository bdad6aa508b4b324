package compiler_test

import (
	"context"
	"fmt"
	"log"
	"path/filepath"
	"strings"

	"ex/compiler"
	"ex/compiler/diag"
	"ex/compiler/module"
	"ex/compiler/source"
	"ex/compiler/syntax"
)

// shop returns the context that a transformer's Run would be given for testdata/shop.
func shop() *compiler.TransformerContext {
	ctx, err := compiler.NewContext(context.Background(), compiler.Job{Target: "testdata/shop", Config: module.HostConfig()})
	if err != nil {
		log.Fatal(err)
	}
	return ctx
}

func ExampleTransformerContext_Graph() {
	for _, m := range shop().Graph().Modules {
		fmt.Println(m.Name, m.Files[0].Name, len(m.Imports))
	}
	// Output:
	// money money.ch 0
	// shop main.ch 1
}

func ExampleTransformerContext_Parse() {
	for _, tree := range shop().Parse() {
		for function := range syntax.All[syntax.FuncDecl](tree.Root()) {
			for param := range function.Params() {
				fmt.Println(function.Name().Text(), "takes", param.Type().Text(), param.Name().Text())
			}
		}
	}
	// Output:
	// taxed takes Price price
	// taxed takes int percent
	// total takes Price item
}

func ExampleTransformerContext_Analyze() {
	program := shop().Analyze()
	taxed, err := program.Find("taxed")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(taxed.Doc().Text)
	for _, reference := range program.References(taxed) {
		fmt.Println(reference.Role, reference.File.Name, reference.Span().Position().Line)
	}
	for file := range program.OwnFiles() {
		for call := range syntax.All[syntax.Call](file.Tree.Root()) {
			fmt.Println(file.SymbolOf(call.Callee()).Name, "gives", program.Language.FormatType(file.TypeOf(call.Node)))
		}
	}
	// Output:
	// Adds tax to a price.
	// definition money.ch 7
	// call main.ch 2
	// taxed gives int
}

func ExampleTransformerContext_Report() {
	ctx := shop()
	for _, tree := range ctx.Parse() {
		for literal := range tree.Nodes(syntax.KindLiteral) {
			if literal.Parent().Kind() == syntax.KindList {
				ctx.Report(diag.New("W9001", literal.Span(), "magic number").Because("what is it?").Fix("name it"))
			}
		}
	}
	fmt.Print(strings.ReplaceAll(compiler.Render(ctx.Diagnostics(), 0), source.DisplayPath(ctx.Graph().Dir)+string(filepath.Separator), ""))
	// Output:
	// warning[W9001]: magic number
	//   ┌─ main.ch:2:24
	//   │
	// 2 │     return taxed(item, 19)
	//   │                        ^^ what is it?
	//   │
	// Possible fixes:
	//   1. name it
	//
	// 1 warning
}

func ExampleTransformerContext_Derive() {
	ctx := shop()
	money := ctx.Graph().Modules[0].Files[0].Path
	edited := ctx.Derive(compiler.Change{Texts: map[string]string{money: "public struct Price { var cents : int }"}})
	edited.Analyze()
	for _, d := range edited.Diagnostics() {
		fmt.Println(d.Code, "at", d.Span.Text())
	}
	// Output:
	// E3101 at taxed
}
