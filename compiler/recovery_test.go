package compiler_test

import (
	"strings"
	"testing"

	"ex/internal/host"
)

// Each line gives one error, on itself, and leaves the code after it as it was.
func TestHalfTypedLineGivesOneError(t *testing.T) {
	chemical := newTypist(t, "chemical.txtar", "src/main.ch")
	script := newTypist(t, "script.txtar", "main.xan")
	for _, each := range []struct {
		typist      typist
		place, text string
	}{
		{chemical, "method", "if(width > ‸\n            return 1\n        }"},
		{chemical, "method", "while(width > 1) ‸\n            return 1\n        }"},
		{chemical, "method", "if(width > 1) {‸"},
		{chemical, "method", "if(width > 1 &&\n           height > wi‸\n            return 1\n        }"},
		{chemical, "method", "if(width > 1) { return wi‸"},
		{chemical, "method", "var p = geo::Point { x : wi‸"},
		{chemical, "method", "apply((side) => { paint(‸"},
		{chemical, "method", "var pile = Pile<*mut Bo‸"},
		{chemical, "method", "return Pile<int, Bo‸"},
		{chemical, "method", "var page = HtmlPage { }; #html { <p>{width‸"},
		{chemical, "member", "func grown(&self) ‸\n        return width\n    }"},
		{chemical, "component", "var list = <ul>‸"},
		{chemical, "top", "func wide(box : Box‸\n    return box.width\n}\ninternal func after() { }\nfunc user() { after() }"},
		{chemical, "member", "func speak(‸"},
		{chemical, "member", "func speak(&self) :‸"},
		{chemical, "member", "func speak(&self, loud : bool,‸"},
		{chemical, "member", "func speak(&self) : int {‸"},
		{chemical, "member", "var sizes : [2]int = [1,‸"},
		{chemical, "member", "\nfunc speak(&self) : int {‸"},
		{chemical, "member", "\n  func speak(&self) : int {‸"},
		{chemical, "top", "struct Half :‸"},
		{chemical, "top", "func half(‸\nfunc after() { }\nfunc user() { after() }"},
		{chemical, "body", "paint(box,\n    if(true) Shade.Light else = Shade.Dark)‸"},
		{script, "body", "let size =\n    if true { 1 } else { 2 } )‸"},
		{script, "member", "fun speak(self) -> String {‸"},
		{script, "member", "\nfun speak(self) -> String {‸"},
		{script, "member", "\n  fun speak(self) -> String {‸"},
		{script, "method", "match self.legs {‸"},
		{script, "top", "fun half(n: Int) -> Int {‸"},
		{script, "top", "contract Named { fun name(self) -> String }\nclass Half: Named {‸"},
		{script, "top", "fun half(‸\nfun after() {}\nafter()"},
		{script, "top", "let half =‸\nlet after = 1\nprint(after)"},
		{script, "method", "if self.legs > ‸\n            print(1)\n        }"},
		{script, "method", "for leg in 0..4 {‸"},
		{script, "method", `let cat = Cat { name: "Tom"‸`},
		{script, "method", "self.‸\n        let _next = 1"},
		{script, "method", "match ‸\n            1 => print(1)\n        }"},
		{script, "top", "fun half(n: Int) -> [‸\n    return [n]\n}"},
		{script, "top", "enum Half { One, Tw‸\nlet two = Half.Two"},
	} {
		for _, layout := range []*strings.Replacer{strings.NewReplacer(), strings.NewReplacer("\n", "\r\n", "    ", "\t")} {
			w := each.typist
			w.text = strings.Replace(w.text, "// "+each.place+"\n", each.text+"\n", 1)
			w.text = layout.Replace(w.text)
			ctx, offset := w.types("nowhere", "")
			var lines []int
			found := host.Of(ctx).DiagnosticsOf(w.path)
			for _, d := range found {
				if d.Code.IsError() {
					lines = append(lines, d.Span.Position().Line)
				}
			}
			// What is missing at the end of a line can be reported at the next token.
			if line := strings.Count(w.text[:offset], "\n") + 1; len(lines) != 1 || lines[0] < line || lines[0] > line+1 {
				t.Errorf("%q on line %d: errors on the lines %v: %v", each.text, line, lines, found)
			}
		}
	}
}
