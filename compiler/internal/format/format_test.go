package format_test

import (
	"strings"
	"testing"

	"ex/compiler/internal/format"
	"ex/compiler/source"
	"ex/compiler/syntax"
)

func TestLayout(t *testing.T) {
	cases := []struct{ name, path, text, want string }{
		{"empty", "a.ch", "", ""},
		{"only white space", "a.xan", " \n\t\n", ""},
		{"only a comment", "a.ch", "\n  // a \t", "// a\n"},
		{"blank lines", "a.ch", "\n\nvar a=1  \n \n\n\nvar b=2\n\n\n", "var a = 1\n\nvar b = 2\n"},
		{"CR LF", "a.ch", "func f(){ // a \r\n\tg()\r\n\r\n\r\n}", "func f() { // a\r\n    g()\r\n\r\n}\r\n"},
		{"mixed line ends", "a.xan", "a( )\r\nb( )\nc( )\r\n", "a()\r\nb()\nc()\r\n"},
		{"two minuses", "a.ch", "var a = -  -b", "var a = - -b\n"},
		{"a number's member", "a.xan", "let a = pair . 0 . 1", "let a = pair.0 .1\n"},
		{"a question and a dot", "a.xan", "let a = b ?  . c", "let a = b? .c\n"},
		{"closing angles", "a.ch", "var a : A< B< C > >", "var a : A<B<C>>\n"},
		{"a minus that starts a statement", "a.xan", "fun f() {\na\n-1\n}", "fun f() {\n    a\n    -1\n}\n"},
		{"a minus that goes on", "a.xan", "fun f() {\na\n-  1\n}", "fun f() {\n    a\n        - 1\n}\n"},
		{"effects", "a.ch", "func f():int   [ io ]", "func f() : int [io]\n"},
		{"a build script", "build.lab", "func build(ctx:*mut Context){}", "func build(ctx : *mut Context) {}\n"},
		{"an unknown condition", "chemical.mod", "module a\n source  \"b\" if ! haiku9", "module a\nsource \"b\" if !haiku9\n"},
		{"strings", "a.ch", "  var a=\"\"\" x  \n\n\n  y \"\"\"", "var a = \"\"\" x  \n\n\n  y \"\"\"\n"},
		{"a template", "a.ch", "var a=`x ${ b+c }`", "var a = `x ${ b+c }`\n"},
		{"an embedded expression", "a.xan", "print( \"x { b+c }\" )", "print(\"x { b+c }\")\n"},
		{
			"a macro", "a.ch",
			"func f(){\n#html {\n  <p>a  b {x+1} (</p> \n\n\n }\ng( )\n}",
			"func f() {\n    #html {\n  <p>a  b {x+1} (</p> \n\n\n }\n    g()\n}\n",
		},
		{"an unknown macro", "a.ch", "  @a  #sql {a  /* b */ ,c}", "@a #sql {a  /* b */ ,c}\n"},
		{"assembly", "a.ch", "func f(){asm(\"nop\" ::\"r\"( a ))}", "func f() { asm(\"nop\" ::\"r\"( a )) }\n"},
		{"stray tokens", "a.ch", "var a=1\n ) x  ( {\n  var b=2", "var a = 1\n) x  ( {\nvar b = 2\n"},
		{"a margin", "a.ch", "   /**\n * a\n      *   b\n*/\nvar a=1", "/**\n * a\n *   b\n */\nvar a = 1\n"},
		{"spaces at the ends of a comment's lines", "a.ch", "var a /* b \r\n \r\n c */ = 1", "var a /* b\r\n\r\n c */ = 1\r\n"},
		{"no margin", "a.ch", "  /* a\n     b\n\n       c\n  */", "/* a\n   b\n\n     c\n*/\n"},
		{"bullets", "a.ch", "  /* a\n  b\n   * c */", "/* a\n  b\n   * c */\n"},
		{
			"a comment that goes on", "a.ch",
			"struct A {\nvar a:int // one\n // two\nvar b:int\n}",
			"struct A {\n    var a : int // one\n                // two\n    var b : int\n}\n",
		},
		{
			"a comment for the next line", "a.ch",
			"struct A {\n      var a:int // one\n      // two\nvar b:int\n}",
			"struct A {\n    var a : int // one\n    // two\n    var b : int\n}\n",
		},
		{
			"a comment that goes on before deeper code", "a.ch",
			"func f()\n{ // one\n // two\nvar b:int\n}",
			"func f()\n{ // one\n     // two\n    var b : int\n}\n",
		},
		{
			"a comment that must not come to go on", "a.ch",
			"func f(a:int // one\n// two\n)",
			"func f(a : int // one\n// two\n)\n",
		},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			got, isSound := formatted(t, source.NewFile(c.path, c.text))
			if got != c.want || !isSound {
				t.Errorf("got %q, sound: %v, want %q", got, isSound, c.want)
			}
		})
	}
}

func TestASyntaxErrorGivesNoEdits(t *testing.T) {
	for path, text := range map[string]string{"a.ch": "func  f( {", "a.xan": "let  = 1", "chemical.mod": "module  a\nsource"} {
		_, isSound := formatted(t, source.NewFile(path, text))
		if isSound {
			t.Errorf("%s is taken for sound", path)
		}
	}
}

func TestAStyleThatChangesTheCodeIsRefused(t *testing.T) {
	cases := map[string]struct {
		text  string
		sides format.Sides
	}{
		"tokens": {"var a = 1", format.Both},
		"a tree": {"func f() : int[size]", format.Neither},
	}
	for name, c := range cases {
		style := format.Style{
			Hug:         func(format.Token) format.Sides { return c.sides },
			VerbatimEnd: func(t format.Token) syntax.TokenID { return t.ID },
		}
		edits, faults := format.Edits(source.NewFile("a.ch", c.text), parse, style)
		if len(edits) > 0 || len(faults) != 1 || faults[0].Code != "E8702" {
			t.Errorf("%s: got %v and %v", name, edits, faults)
		}
	}
}

func TestIndentationHasALimit(t *testing.T) {
	const depth = 2000
	got, _ := formatted(t, source.NewFile("a.ch", "func f() "+strings.Repeat("{\n", depth)+strings.Repeat("}\n", depth)))
	if !strings.Contains(got, strings.Repeat(" ", 400)) || strings.Contains(got, strings.Repeat(" ", 401)) {
		t.Error("the deepest line is not indented by 400")
	}
}
