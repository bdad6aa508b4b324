package model_test

import (
	"fmt"
	"strings"
	"testing"

	"ex/compiler/extest"
	"ex/compiler/model"
	"ex/compiler/source"
)

// eachLineEnd analyzes a Chemical file with LF and with CRLF, and hands over the symbol named x.
func eachLineEnd(t *testing.T, code string, check func(*model.Program, *model.Symbol)) {
	t.Helper()
	for _, text := range []string{code, strings.ReplaceAll(code, "\n", "\r\n")} {
		program := extest.Load(t, "-- chemical.mod --\nmodule demo\nsource \"src\"\n-- src/a.ch --\n"+text).Analyze()
		symbol, err := program.Find("x")
		if err != nil {
			t.Fatal(err)
		}
		check(program, symbol)
		checkShortcuts(t, program, symbol)
	}
}

// checkShortcuts checks that what needs no program agrees with the symbol.
func checkShortcuts(t *testing.T, program *model.Program, symbol *model.Symbol) {
	t.Helper()
	if !symbol.IsAsWritten() {
		return
	}
	node := symbol.Node()
	if got, want := model.SignatureOf(nil, node).Block(0), symbol.Signature().Block(0); got != want {
		t.Errorf("the node's signature is %q, and the symbol's %q", got, want)
	}
	if doc := symbol.Doc(); model.DocOf(program.Language, node).Text != doc.Text || len(doc.Links) > 0 && !model.DocMayHaveLink(node) {
		t.Errorf("the node does not give the text or the links of %v", doc)
	}
}

func TestDocText(t *testing.T) {
	for name, c := range map[string]struct{ code, want string }{
		"block":               {"/**\n * One.\n *\n * - a\n *   b\n */\nfunc x() {}", "One.\n\n- a\n  b"},
		"block, no margin":    {"/*\n   One\n   two:\n   * a\n*/\nfunc x() {}", "One\ntwo:\n* a"},
		"run":                 {"// far\n\n// One\n// two\nfunc x() {}", "One\ntwo"},
		"marked after plain":  {"// aside\n/// One\nfunc x() {}", "One"},
		"marked paragraphs":   {"/// One\n///\n/// Two\nfunc x() {}", "One\n\nTwo"},
		"around annotations":  {"// One\n@extern\n// Two\nfunc x()", "One\n\nTwo"},
		"detached":            {"// One\n\nfunc x() {}", ""},
		"previous line's":     {"var a = 1 // One\nvar x = 2", ""},
		"previous, then own":  {"var a = 1 // One\n// Two\nvar x = 2", "Two"},
		"own trailing":        {"struct S {\nvar x : int; /**< One */\n}", "One"},
		"shared line":         {"enum E {\nx, y // One\n}", ""},
		"first case":          {"enum E { x, // One\ny }", "One"},
		"first field":         {"struct S { var x : int // One\n}", "One"},
		"between fields":      {"struct S {\nvar x : int /* One */ var y : int\n}", "One"},
		"previous field's":    {"struct S {\nvar w : int /* One */ var x : int\n}", ""},
		"marked between":      {"struct S {\nvar w : int /** One */ var x : int\n}", "One"},
		"before each":         {"enum E { /* One */ w, /* Two */ x }", "Two"},
		"after each, first":   {"enum E { x, /* One */ y, /* Two */ z /* Three */ }", "One"},
		"after each, middle":  {"enum E { w, /* One */ x, /* Two */ y /* Three */ }", "Two"},
		"after each, last":    {"enum E { v, /* One */ w, /* Two */ x /* Three */ }", "Three"},
		"before commas":       {"enum E { w /* One */, x /* Two */, y }", "Two"},
		"reminder":            {"// One\n// TODO: two\n// three\nfunc x() {}", "One"},
		"licence":             {"/* Copyright (c) 2020 A. */\nfunc x() {}", ""},
		"banner":              {"// ---- Tools ----\nfunc x() {}", ""},
		"boxed title":         {"// -----\n// Tools\n// -----\nfunc x() {}", ""},
		"after a banner":      {"// =====\n// Tools\n// =====\n// One\nfunc x() {}", "One"},
		"boxed description":   {"// -----\n// x: does one thing\n// -----\nfunc x() {}", "x: does one thing"},
		"dead code":           {"// public func y() {\n//     return\n// }\nfunc x() {}", ""},
		"dead code, prose":    {"// var y = 1\n// One\nfunc x() {}", "One"},
		"prose like code":     {"// public interface to the pump\nfunc x() {}", "public interface to the pump"},
		"example":             {"// Use:\n//   var y = x();\nfunc x() {}", "Use:\n```\nvar y = x();\n```"},
		"fenced tag and rule": {"/// ```\n/// @make\n/// ---\n/// ```\nfunc x() {}", "```\n@make\n---\n```"},
		"brief":               {"/** @struct x\n * @brief One. */\nstruct x {}", "One."},
		"empty":               {"/**/ func x() {}", ""},
	} {
		t.Run(name, func(t *testing.T) {
			eachLineEnd(t, c.code, func(_ *model.Program, x *model.Symbol) {
				if got := x.Doc().Text; got != c.want {
					t.Errorf("got %q, want %q", got, c.want)
				}
			})
		})
	}
}

func TestDocTags(t *testing.T) {
	code := `/**
 * Adds.
 * @param[in] a, b	-	the terms,
 *            both small
 * @returns the sum
 *
 * More.
 * @see x, y - others
 * @since 2
 */
func x(a : int, b : int) {}`
	eachLineEnd(t, code, func(_ *model.Program, x *model.Symbol) {
		doc := x.Doc()
		got := []string{doc.Text}
		for _, tag := range doc.Tags {
			got = append(got, fmt.Sprintf("|%d %s", tag.Kind, tag.Name))
			for _, name := range tag.Params {
				got = append(got, " "+name.Text())
			}
			got = append(got, ": "+tag.Text)
		}
		if want := "Adds.\n\nMore.|1 param a b: the terms,\nboth small|2 returns: the sum|3 see: [x], [y] - others|0 since: 2"; strings.Join(got, "") != want {
			t.Errorf("got %q, want %q", got, want)
		}
	})
}

func TestDocLinks(t *testing.T) {
	code := "namespace n { struct Base { var depth : int }\nstruct Box : Base { var size : int\n" +
		"/// [size] [depth] [`Box.size`] [n::Box::x()] [count] [demo::top] [gone]\n" +
		"/// Not a[size], `[size]`, \\[size], [size](https://a.b) or [1, 2].\n" +
		"/// @see top\n/// @see https://a.b\n/// @see Some prose\n" +
		"func x(&self, count : int) {} } }\nvar size = 1\nfunc top() {}"
	eachLineEnd(t, code, func(program *model.Program, x *model.Symbol) {
		var got []string
		for _, link := range x.Doc().Links {
			meaning := "unknown"
			if path := program.ResolveLink(x, link); path != nil {
				meaning = program.QualifiedName(path[len(path)-1])
			} else if link.Tentative {
				meaning = "prose"
			}
			got = append(got, link.Span().Text()+"="+meaning)
		}
		want := "size=n::Box::size depth=n::Base::depth Box.size=n::Box::size n::Box::x=n::Box::x count=n::Box::x::count " +
			"demo::top=top gone=unknown top=top Some=prose"
		if strings.Join(got, " ") != want {
			t.Errorf("got  %s\nwant %s", strings.Join(got, " "), want)
		}
	})
}

func TestSignature(t *testing.T) {
	for _, c := range []struct{ code, line, wrapped string }{
		{
			"@extern\npublic func <T : I = int> x(\n\ta : *mut T, // first\n\tb : int = 1\n) : &mut T { }\npublic interface I {}",
			"@extern public func <T : I = int> x(a : *mut T, b : int = 1) : &mut T",
			"@extern\npublic func <T : I = int> x(\n    a : *mut T,\n    b : int = 1\n) : &mut T",
		},
		{"struct S {}\nfunc (s : &S) x(a : int) {}", "func (s : &S) x(a : int)", "func (s : &S) x(\n    a : int\n)"},
		{"struct B {}\nstruct x<T> : public B { var a : T }", "struct x<T> : public B", ""},
		{"variant V { x(a : int), y() }", "x(a : int)", "x(\n    a : int\n)"},
		{"enum E { x = 1 << 2, y }", "x = 1 << 2", ""},
		{"const x = -1;", "const x = -1", ""},
		{"func f() : bool { return true }\nvar x = f()", "var x : bool = f()", ""},
		{"type x = (a : int) => void", "type x = (a : int) => void", ""},
		{"struct S { struct { var a : int } x; }", "struct { … } x", ""},
		{"const x : [200]int = [" + strings.Repeat("1, ", 199) + "1]", "const x : [200]int = …", ""},
		{"func x(f : () => int = () => { return 1 }, b : int = 2) {}", "func x(f : () => int = () => { … }, b : int = 2)",
			"func x(\n    f : () => int = () => { … },\n    b : int = 2\n)"},
	} {
		eachLineEnd(t, c.code, func(_ *model.Program, x *model.Symbol) {
			if got := x.Signature().String(); got != c.line {
				t.Errorf("got %q, want %q", got, c.line)
			}
			if got := x.Signature().Block(0); c.wrapped != "" && got != c.wrapped {
				t.Errorf("got %q, want %q", got, c.wrapped)
			}
		})
	}
}

func TestSignatureLinksNames(t *testing.T) {
	eachLineEnd(t, "namespace n { struct S {} }\nfunc x(a : n::S) {}", func(_ *model.Program, x *model.Symbol) {
		var got []string
		for _, part := range x.Signature() {
			if part.Symbol != nil {
				got = append(got, part.Text+" "+part.Symbol.Kind.String())
			}
		}
		if want := "x function, a parameter, n namespace, S struct"; strings.Join(got, ", ") != want {
			t.Errorf("got %q, want %q", got, want)
		}
	})
}

// FuzzDoc checks that any comment can be read, that its links cover names, and that line ends do not matter.
func FuzzDoc(f *testing.F) {
	for _, seed := range []string{
		"/** A [b::c] `[d]`\n * @param[in] e, f - g\n * @see h(), `i` */", "// ---\n// x: a b c\n// ---", "// Use:\n//   a\n//\n//  b", "/// ```\n/// @a", "/*/",
	} {
		f.Add(seed)
	}
	language := extest.Load(f, "-- chemical.mod --\nmodule demo\n").Language()
	read := func(text string) model.Doc {
		root := language.ParseFragment(source.NewFile("a", text), model.DeclarationsFragment).Root()
		if !root.At(0).Kind().IsDeclaration() {
			return model.Doc{}
		}
		return model.DocOf(language, root.At(0))
	}
	f.Fuzz(func(t *testing.T, comment string) {
		text := strings.ReplaceAll(comment, "\r", "") + "\nfunc x() {}"
		doc := read(text)
		for _, link := range doc.Links {
			if !strings.Contains(link.Label, link.Span().Text()) {
				t.Errorf("the link %q covers %q", link.Label, link.Span().Text())
			}
		}
		if other := read(strings.ReplaceAll(text, "\n", "\r\n")); other.Text != doc.Text || len(other.Tags) != len(doc.Tags) {
			t.Errorf("%q with LF, and %q with CRLF", doc.Text, other.Text)
		}
	})
}
