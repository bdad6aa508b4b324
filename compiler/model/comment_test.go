package model_test

import (
	"fmt"
	"strings"
	"testing"

	"ex/compiler/model"
)

func TestCommentsKeepTheirMeaning(t *testing.T) {
	const continued = "struct S {\n    var %s : int // one\n                // two\n    // three\n    var %s : int\n}"
	for name, c := range map[string]struct{ code, want string }{
		"between rules":        {"// --- one,\n// two ---\nfunc x() {}", "one,\ntwo"},
		"open banner":          {"// --- Tools\n// One\nfunc x() {}", "One"},
		"number sign":          {"var x = 1 // # of rows", `\# of rows`},
		"number sign, wrapped": {"// Holds the\n// # of rows\nvar x = 1", "Holds the\n\\# of rows"},
		"heading":              {"/// # Safety\n/// None.\nvar x = 1", "# Safety\nNone."},
		"comparison":           {"var x = 1 // > 0 if set", `\> 0 if set`},
		"quote":                {"/// > Take care.\nvar x = 1", "> Take care."},
		"no margin":            {"/**\n  One\n  **Two**\n\n  * a\n  * b\n */\nfunc x() {}", "One\n**Two**\n\n* a\n* b"},
		"only bold":            {"/**\n  **One**\n */\nfunc x() {}", "**One**"},
		"margin of two":        {"/*\n** One\n** two\n*/\nfunc x() {}", "One\ntwo"},
		"margin starts late":   {"/**\n One\n *\n * two\n */\nfunc x() {}", "One\n\ntwo"},
		"continued":            {fmt.Sprintf(continued, "x", "y"), "one\ntwo"},
		"after a continued":    {fmt.Sprintf(continued, "y", "x"), "three"},
		"first in a block":     {"struct S { // aside\n    // One\n    var x : int\n}", "One"},
		"last in a block":      {"struct S {\n    var x : int // One\n    // aside\n}", "One"},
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

func TestCommentsOfParameters(t *testing.T) {
	for code, want := range map[string]string{
		"func x(\n    a : int, ///< one\n    b : int  ///< like [a]\n) {}":                 "a: one|b: like [a]",
		"func x(a : int, // one\n    // two\n    b : int) {}":                              "a: one|b: two",
		"func x(a : int, /* two */ b : int) {}":                                            "b: two",
		"/// @param a one\n/// @return three\nfunc x(a : int, // no\nb : int // two\n) {}": "a: one|b: two|: three",
		"/// @param[out] a one\n/// @param[in,out] b two\nfunc x(a : *int, b : *int) {}":   "a: (out) one|b: (in, out) two",
		"func x(a : int) {} // not about a":                                                "",
	} {
		eachLineEnd(t, code, func(_ *model.Program, x *model.Symbol) {
			var got []string
			for _, tag := range x.Doc().Tags {
				name := ""
				if len(tag.Params) > 0 {
					name = tag.Params[0].Text()
				}
				got = append(got, name+": "+tag.Text)
			}
			if strings.Join(got, "|") != want {
				t.Errorf("%q gives %q, want %q", code, got, want)
			}
		})
	}
}

// In what is wanted, a question mark follows each tentative link.
func TestFormsOfLinks(t *testing.T) {
	for comment, want := range map[string]string{
		"[the thing][Box], [this](Box) and [Box<int>]":       "Box? Box Box int?",
		"[Map<K, Box<V>>::get] and [the notes](notes.md)":    "Map<K, Box<V>>::get K? Box? V? notes.md?",
		"[site](https://a.example) [file](a/b) a[i][j]":      "",
		"[download] 45% of [size]":                           "size?",
		`Prints "[WARN] no space".`:                          "WARN?",
		"The format is: [level] text [address]":              "level? address?",
		"[Box] holds it, unlike [crate]. See also: [parcel]": "Box crate parcel",
	} {
		eachLineEnd(t, "/// "+comment+"\nfunc x() {}", func(_ *model.Program, x *model.Symbol) {
			var got []string
			for _, link := range x.Doc().Links {
				text := link.Span().Text()
				if link.Tentative {
					text += "?"
				}
				got = append(got, text)
			}
			if strings.Join(got, " ") != want {
				t.Errorf("%q gives %q, want %q", comment, got, want)
			}
		})
	}
}
