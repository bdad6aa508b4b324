package lexer_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"ex/compiler/internal/chemical/lexer"
	"ex/compiler/internal/chemical/macros"
	"ex/compiler/internal/intern"
	"ex/compiler/internal/kw"
	"ex/compiler/internal/textfile"
	"ex/compiler/source"
	"ex/compiler/syntax"
)

func lex(text string) *syntax.Tree {
	file := source.NewFile("test.ch", text)
	result := lexer.New(intern.NewTable(), macros.Builtin()).Lex(file)
	return &syntax.Tree{File: file, Tokens: result.Tokens, Comments: result.Comments, Diagnostics: result.Diagnostics}
}

var kindNames = map[syntax.TokenKind]string{
	syntax.Identifier: "name", syntax.Number: "number", syntax.Char: "char", syntax.String: "string",
	syntax.MultilineString: "lines", syntax.TemplateText: "template", syntax.TemplateResume: "resume",
	syntax.Lifetime: "lifetime", syntax.Annotation: "annotation", syntax.MacroName: "macro", syntax.ForeignText: "foreign",
	syntax.Unexpected: "unexpected", syntax.Whitespace: "space", syntax.Newline: "newline",
	syntax.LineComment: "line", syntax.BlockComment: "block",
}

// describe writes keywords and punctuation as the spelling of their kind, and other tokens as kind(text).
func describe(tree *syntax.Tree, withSpace bool) string {
	var parts []string
	for token := range tree.TokensWithTrivia() {
		switch name, named := kindNames[token.Kind]; {
		case !withSpace && (token.Kind == syntax.Whitespace || token.Kind == syntax.Newline):
		case named:
			parts = append(parts, name+"("+tree.Text(token)+")")
		default:
			parts = append(parts, token.Kind.String())
		}
	}
	return strings.Join(parts, " ")
}

var tokenExamples = map[string]string{
	"a+++b-->>=c<<=d=>e==f!=!g":            "name(a) ++ + name(b) -- >> = name(c) << = name(d) => name(e) == name(f) != ! name(g)",
	"&&&|||:::...,..;.?$%^~/*c*//":         "&& & || | :: : ... , .. ; . ? $ % ^ ~ block(/*c*/) /",
	"func Self f32 f64 funcs let _ a1":     "func self float double name(funcs) name(let) name(_) name(a1)",
	"größe 名前 a\u200db x٣":                 "name(größe) name(名前) name(a\u200db) name(x٣)",
	"0 007 1.5 2. 3.5f 4f 0xFFu8 0o17 0b1": "number(0) number(007) number(1.5) number(2.) number(3.5f) number(4f) number(0xFFu8) number(0o17) number(0b1)",
	"1u 2UL 3ul 4L 5i64 6ui16 7x 1..2":     "number(1u) number(2UL) number(3ul) number(4L) number(5i64) number(6ui16) number(7) name(x) number(1) .. number(2)",
	`'a' '\'' '\x41' '\u{1F600}' 'é' '"'`:  `char('a') char('\'') char('\x41') char('\u{1F600}') char('é') char('"')`,
	"<'a, 'static>":                        "< lifetime('a) , lifetime('static) >",
	`"" "a\"b" "//" """x"y""" ""`:          `string("") string("a\"b") string("//") lines("""x"y""") string("")`,
	"`a$b${c}${ {d} :>4}e`":                "template(`a$b) ${ name(c) resume(}) ${ { name(d) } resume(:>4}e`)",
	"`${\"}`\"}\n`":                        "template(`) ${ string(\"}`\") resume(}\n`)",
	"@test.name(1) @inline":                "annotation(@test.name) ( number(1) ) annotation(@inline)",
	"a // b /*\r/* c\n// */ d /*/ e":       "name(a) line(// b /*) block(/* c\n// */) name(d) block(/*/) name(e)",
	"#x Y(\")\")\n{ it's {} } z #w\nv":     "macro(#x) foreign(Y(\")\")\n{ it's {} }) name(z) macro(#w) name(v)",
}

func TestTokens(t *testing.T) {
	for text, want := range tokenExamples {
		// Words take another path near the end of the text.
		for _, padding := range []string{"", strings.Repeat(" ", 20)} {
			tree := lex(text + padding)
			if got := describe(tree, false); got != want || tree.Diagnostics.HasErrors() {
				t.Errorf("%s\n got %s %v\nwant %s", text, got, tree.Diagnostics, want)
			}
		}
	}
}

func TestEveryKeywordIsRead(t *testing.T) {
	onlyEXScript := strings.Fields(`let fun contract schema class test match raise with or and not none
		static extern override extends implements super`)
	for kind := syntax.Identifier + 1; kind <= kw.Last; kind++ {
		if kind.String() == "" {
			continue
		}
		want := kind
		if slices.Contains(onlyEXScript, kind.String()) {
			want = syntax.Identifier
		}
		if got := lex(kind.String()).Tokens[0].Kind; got != want {
			t.Errorf("%s is read as %s", kind, got)
		}
	}
}

func TestTrivia(t *testing.T) {
	const want = "space( \t) name(a) space( ) line(// b) newline(\r\n) newline(\n) space(  ) block(/* c */) name(d) newline(\r) space( )"
	if got := describe(lex(" \ta // b\r\n\n  /* c */d\r "), true); got != want {
		t.Errorf("got %q", got)
	}
}

func TestLineEndsAreMarked(t *testing.T) {
	var marked []string
	tree := lex("a b // c\n d /* \n */ e\r\n /* f */ g\rh")
	for _, token := range tree.Tokens {
		if token.AfterNewline {
			marked = append(marked, tree.Text(token))
		}
	}
	if got := strings.Join(marked, " "); got != "d g h" {
		t.Errorf("got %s", got)
	}
}

func TestErrors(t *testing.T) {
	for text, want := range map[string]string{
		"a \\\\ z":                        `E2101 \\`,
		"a €€ z":                          "E2101 €€",
		"a \xff\xfe z":                    "E2101 \xff\xfe",
		"a \x00 z":                        "E2101 \x00",
		"٣ z":                             "E2101 ٣",
		"@1 z":                            "E2101 @",
		"# z":                             "E2101 #",
		"\"a\r\nz":                        `E2102 "a`,
		"'1 z":                            "E2102 '1",
		"'' z":                            "E2103 ''",
		"'ab' z":                          "E2103 'ab'",
		`"a\qb" z`:                        `E2103 \q`,
		`"\x4" z`:                         `E2103 \x4`,
		`"\u{12" z`:                       `E2103 \u{12`,
		"0x z":                            "E2103 0x",
		"0b12 z":                          "E2103 0b12",
		"1i7 z":                           "E2103 1i7",
		"18446744073709551616 z":          "E2103 18446744073709551616",
		"`${`a`}` z":                      "E2103 `",
		strings.Repeat("a", 1<<16) + " z": "E2104 a",
	} {
		tree := lex(text)
		if len(tree.Diagnostics) != 1 || fmt.Sprint(tree.Diagnostics[0].Code, " ", tree.Diagnostics[0].Span.Text()) != want {
			t.Errorf("%.30q: got %v, want %s", text, tree.Diagnostics, want)
		}
		if last := tree.Tokens[len(tree.Tokens)-2]; tree.Text(last) != "z" {
			t.Errorf("%.30q: the lexer does not go on", text)
		}
	}
	for text, want := range map[string]string{
		`"""a`: "E2102", "`a": "E2102", "`${a": "E2102", "'": "E2102", "/* a": "W1102",
		strings.Repeat("#html { {", 2*lexer.MaxEmbedding): "E2104",
	} {
		if got := lex(text).Diagnostics; len(got) != 1 || string(got[0].Code) != want {
			t.Errorf("%.30q: got %v, want %s", text, got, want)
		}
	}
}

func TestByteOrderMarksChangeNothing(t *testing.T) {
	const text = "var é = \"ü\" // ✓\n"
	littleEndian := []byte{0xFF, 0xFE}
	for _, r := range text {
		littleEndian = append(littleEndian, byte(r), byte(r>>8))
	}
	for _, raw := range [][]byte{[]byte("\uFEFF" + text), littleEndian} {
		decoded, err := textfile.Decode("test.ch", raw)
		file := source.NewFile("test.ch", decoded)
		if err != nil || describe(lex(file.Text), true) != describe(lex(text), true) {
			t.Errorf("% x: got %v", raw, err)
		}
	}
}

// Far more words than the cache has slots, of every length, each followed by every kind of neighbour.
func TestEqualWordsHaveEqualNames(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	letters, separators := []rune("aAzZ_09é"), []string{" ", "/ ", ":", "[", "{", "\n"}
	var words []string
	var text strings.Builder
	for range 30_000 {
		runes := []rune{'w'}
		for range random.IntN(24) {
			runes = append(runes, letters[random.IntN(len(letters))])
		}
		word := string(runes)
		words = append(words, word)
		text.WriteString(word + separators[random.IntN(len(separators))])
	}
	names := intern.NewTable()
	for _, token := range lexer.New(names, nil).Lex(source.NewFile("test.ch", text.String())).Tokens {
		if token.Kind.IsWord() {
			if token.Name() != names.Intern(words[0]) || int(token.End()-token.Start) != len(words[0]) {
				t.Fatalf("%s is misread", words[0])
			}
			words = words[1:]
		}
	}
	if len(words) > 0 {
		t.Errorf("%d words are missing", len(words))
	}
}

func TestIsIdentifier(t *testing.T) {
	for word, want := range map[string]bool{"a_1": true, "func": true, "größe": true, "": false, "1a": false, "a-b": false, "$a": false, "a\xff": false} {
		if lexer.IsIdentifier(word) != want {
			t.Errorf("IsIdentifier(%q) is not %v", word, want)
		}
	}
}

func FuzzLex(f *testing.F) {
	for text := range tokenExamples {
		f.Add(text)
	}
	f.Add("`${`${/*")
	f.Add("a.20000000000000000000")
	f.Fuzz(func(t *testing.T, text string) {
		tree := lex(text)
		var again strings.Builder
		for token := range tree.TokensWithTrivia() {
			piece := tree.Text(token)
			again.WriteString(piece)
			var err error
			switch token.Kind {
			case syntax.String, syntax.MultilineString:
				_, err = lexer.DecodeString(piece)
			case syntax.TemplateText, syntax.TemplateResume:
				_, err = lexer.DecodeTemplate(piece)
			case syntax.Char:
				_, err = lexer.DecodeChar(piece)
			case syntax.Number:
				_, err = lexer.DecodeNumber(piece)
			}
			if err != nil && !tree.Diagnostics.HasErrors() {
				t.Errorf("%s passes the lexer, but: %v", piece, err)
			}
		}
		if again.String() != text {
			t.Errorf("the tokens give back %q", again.String())
		}
	})
}
