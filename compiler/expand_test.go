package compiler_test

import (
	"errors"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"ex/compiler"
	"ex/compiler/edit"
	"ex/compiler/extest"
	"ex/compiler/macro"
	"ex/compiler/model"
)

func expander() *compiler.Transformer {
	fixed := func(name, text string) macro.Macro {
		return macro.New(name, func(macro.Use) (string, error) { return text, nil })
	}
	t := &compiler.Transformer{Name: "expand", Macros: []macro.Macro{
		macro.New("twice", func(use macro.Use) (string, error) {
			if len(use.Arguments()) != 1 {
				return "", errors.New("it takes one value")
			}
			return fmt.Sprintf("%[1]s + %[1]s", use.Arguments()[0].Text()), nil
		}),
		macro.New("count", func(use macro.Use) (string, error) {
			name := use.Arguments()[0]
			fields := len(use.Program.Members(use.File.SymbolOf(name)))
			return fmt.Sprintf("func fields_of_%s() : int {\n    return %d\n}", name.Text(), fields), nil
		}),
		macro.New("repeat", func(use macro.Use) (string, error) {
			times, err := strconv.Atoi(use.Arguments()[0].Text())
			if times == 0 {
				return "", err
			}
			return fmt.Sprintf("if(true) %[2]s #repeat(%[1]d) %[2]s", times-1, use.Block().Text()), nil
		}),
		fixed("html", "7 // seven"), fixed("text", "\"\"\"a\nb\"\"\""), fixed("unknown", "1 + missing"), fixed("half", "1 +"),
		fixed("forever", "#forever"), fixed("fork", "#fork + #fork"), fixed("inner", "#unknown"),
	}}
	options := edit.Flags(t)
	t.Run = func(ctx *compiler.TransformerContext) error {
		return edit.Propose(ctx, options, edit.Expansions(ctx)...)
	}
	return t
}

func program(text string) string {
	return "-- chemical.mod --\nmodule app\nsource \"src\"\nsource \"other\" if !linux\n-- other/b.ch --\ncomptime const b = #twice(2)\n-- src/a.ch --\n" + text
}

func TestExpansionsAreWrittenBack(t *testing.T) {
	for text, want := range map[string]string{
		"comptime const a = 3 * #twice(1) - #twice(2 * #twice(3))":    "comptime const a = 3 * (1 + 1) - (2 * (3 + 3) + 2 * (3 + 3))",
		"comptime const a = #twice(1)":                                "comptime const a = 1 + 1",
		"comptime const a = (#html)":                                  "comptime const a = (7)",
		"comptime const a = #html":                                    "comptime const a = 7 // seven",
		"func f() {\n    var a = #text\n}":                            "func f() {\n    var a = \"\"\"a\nb\"\"\"\n}",
		"func f() { #repeat(2) { f() } }":                             "func f() { if(true) { f() } if(true) { f() }  }",
		"func f() { comptime if(def.windows) { var a = #twice(1) } }": "func f() { comptime if(def.windows) { var a = 1 + 1 } }",
		"namespace n {\r\n\tstruct P { var x : int }\r\n\tpublic #count(P)\r\n}\r\nfunc f() : int { return n::fields_of_P() }": "" +
			"namespace n {\r\n\tstruct P { var x : int }\r\n\tpublic func fields_of_P() : int {\r\n\t    return 1\r\n\t}\r\n}\r\nfunc f() : int { return n::fields_of_P() }",
	} {
		result := extest.Run(t, expander(), program(text), "--write", "--target", "linux-x86_64")
		if got := result.File(t, "src/a.ch"); got != want+"\n" || result.Err != nil || len(result.Diagnostics) > 0 {
			t.Errorf("%q\n got %q\nwant %q\n%v %v", text, got, want, result.Err, result.Diagnostics)
		}
		if got := result.File(t, "other/b.ch"); got != "comptime const b = 2 + 2\n" {
			t.Errorf("the file of another platform is %q", got)
		}
	}
}

// analyzer returns a transformer with the macros of expander, which only analyzes and then calls look.
func analyzer(look func(*compiler.TransformerContext)) *compiler.Transformer {
	return &compiler.Transformer{Name: "look", Macros: expander().Macros, Run: func(ctx *compiler.TransformerContext) error {
		ctx.Analyze()
		look(ctx)
		return nil
	}}
}

func TestFaultsOfExpansionsAreAtTheUse(t *testing.T) {
	for text, want := range map[string]string{
		"comptime const a = #unknown":                   "#unknown: cannot find `missing` in this scope (the expansion of #unknown: missing)",
		"comptime const a = #inner":                     "#inner: cannot find `missing` in this scope (the expansion of #unknown: missing)",
		"comptime const a = #twice(1)\nconst c = other": "other: cannot find `other` in this scope",
		"comptime const a = #twice(1, 2)":               "#twice: `#twice`: it takes one value",
		"comptime const a = #twice(1 2)":                "2: expected `)`, found `2`",
		"comptime const a = #forever":                   "#forever: expansions nest deeper than the limit of 64 (the expansion of #forever: #forever)",
		"comptime const a = #fork":                      "#fork: expansions leave more than the limit of 10000 macros in this file (the expansion of #fork: #fork)",

		"struct P {}\n#count(P)\nfunc fields_of_P() {}": "fields_of_P: `fields_of_P` is already declared (a.ch: #count(P))",
	} {
		var got []string
		for _, d := range extest.Run(t, analyzer(func(*compiler.TransformerContext) {}), program(text)).Diagnostics {
			line := []string{d.Span.Text() + ": " + d.Message}
			for _, note := range d.Related {
				line = append(line, fmt.Sprintf("(%s: %s)", filepath.Base(note.Span.File.Path), note.Span.Text()))
			}
			got = append(got, strings.Join(line, " "))
		}
		if strings.Join(got, "\n") != want {
			t.Errorf("%q\n got %q\nwant %q", text, got, want)
		}
	}
}

func TestAnExpansionThatStopsShortIsBlamed(t *testing.T) {
	const text = "func f() : int { return (#half) }"
	result := extest.Run(t, expander(), program(text), "--write")
	if len(result.Diagnostics) == 0 || result.Diagnostics[0].Span.Text() != "#half" || result.Err == nil || result.File(t, "src/a.ch") != text+"\n" {
		t.Errorf("got %v and %v, want a refusal and an error at the use", result.Err, result.Diagnostics)
	}
}

func TestExpandedHasWhatExpansionsDeclare(t *testing.T) {
	find := func(ctx *compiler.TransformerContext) []*model.Symbol { return ctx.Analyze().FindAll("fields_of_P") }
	extest.Run(t, analyzer(func(ctx *compiler.TransformerContext) {
		if written, expanded := find(ctx), find(ctx.Expanded()); len(written) != 0 || len(expanded) != 1 {
			t.Errorf("found %v as written and %v expanded", written, expanded)
		}
	}), program("struct P {}\n#count(P)"))

	if ctx := extest.Load(t, program("")); ctx.Expanded() != ctx {
		t.Error("a program without expansions was derived")
	}
}

func BenchmarkExpansions(b *testing.B) {
	dir := extest.Unpack(b, program("func f(a : int) {\n"+strings.Repeat("    f(2 * #twice(a))\n", 10_000)+"}"))
	for b.Loop() {
		extest.RunIn(b, analyzer(func(*compiler.TransformerContext) {}), dir)
	}
}
