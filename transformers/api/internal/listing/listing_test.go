package listing_test

import (
	"bufio"
	"reflect"
	"strings"
	"testing"

	"ex/compiler/extest"
	"ex/compiler/model"
	"ex/compiler/source"
	"ex/transformers/api/internal/compare"
	"ex/transformers/api/internal/listing"
)

const header = "# ex api listing, version 1, Chemical\n"

// firstFormat has every form of version 1. Users have committed such listings, so it must never stop being read.
const firstFormat = header + `\"my app:odd name" constant: \"a, b" @value(\"x  y")
app:Box struct<$0, $1 = app:Pair<int, $0>> @base(app:Base<$0>, app:Other) @where($0: core:Copy) @can(copy, literal)
app:Box impl(self app:Box<int, int>): app:Shape
app:Box::area method(self &Self): int @impl(app:Shape)
app:Box::init constructor(item: $0, count: int = _) @generated
app:Box::item field: $0 @can(assign) @must(give)
app:Box::map method<$$0>(self &mut Self, fun($0, int) -> $$0): [4]$$0 @must(unsafe) @deprecated
app:Kind enum @layout(u8)
app:Kind::Round case @value(0)
app:Secret struct @layout({a: int, b: *char}) @hidden
app:Size type: u64 @if(windows)
app:Size type: ulong @if(not windows)
app:log function(implicit out: *app:Box<int, int>, *char, any...): void @if(linux and test or macos)
app:say alias: app:log
~ end
`

func chemical(t testing.TB) model.Language {
	return extest.Load(t, "-- chemical.mod --\nmodule app\n").Language()
}

func read(text string, language model.Language) (*listing.Listing, error) {
	return listing.Read(source.NewFile("api.txt", text), language)
}

func write(t testing.TB, l *listing.Listing) string {
	var text strings.Builder
	out := bufio.NewWriter(&text)
	l.Write(out)
	if err := out.Flush(); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func mustRead(t testing.TB, text string, language model.Language) *listing.Listing {
	t.Helper()
	l, err := read(text, language)
	if err != nil {
		t.Fatalf("%v, in\n%s", err, text)
	}
	return l
}

func TestTheFirstFormatIsReadAndWritten(t *testing.T) {
	l := mustRead(t, firstFormat, chemical(t))
	written := write(t, l)
	for line := range strings.Lines(firstFormat) {
		if !strings.Contains(written, line) {
			t.Errorf("%q is lost in\n%s", line, written)
		}
	}
	want := []listing.Param{{Name: "out", Type: "*app:Box<int, int>", Implicit: true}, {Type: "*char"}, {Type: "any", Variadic: true}}
	if got := l.Named("app:log")[0].Params; !reflect.DeepEqual(got, want) {
		t.Errorf("got the parameters %v", got)
	}
	if odd := l.Named("my app:odd name"); len(odd) != 1 || odd[0].Type != "a, b" || odd[0].Value != "x  y" {
		t.Errorf("got %v for the quoted entry", odd)
	}
}

func TestAnEditorsChangesDoNotCount(t *testing.T) {
	language := chemical(t)
	want := write(t, mustRead(t, firstFormat, language))
	for name, text := range map[string]string{
		"CRLF":              strings.ReplaceAll(firstFormat, "\n", "\r\n"),
		"no last line end":  strings.TrimSpace(firstFormat),
		"space around":      strings.ReplaceAll(firstFormat, "\n", " \n\n\t"),
		"tabs":              strings.ReplaceAll(firstFormat, " @can", "\t@can"),
		"tabs beside quote": strings.ReplaceAll(firstFormat, " @value", "\t@value"),
		"comments":          "# Do not edit.\n" + strings.ReplaceAll(firstFormat, "\n", "\n# note\n"),
	} {
		if got := write(t, mustRead(t, text, language)); got != want {
			t.Errorf("%s: got\n%s", name, got)
		}
	}
}

func TestAFaultIsNamedWithItsLine(t *testing.T) {
	language := chemical(t)
	for text, want := range map[string]string{
		"":                         "api.txt is empty",
		"app:f function(): void\n": "api.txt:1: this is no listing",
		"# ex api listing, version 2, Chemical\n~ end":  "api.txt:1: the listing has version 2, and this ex reads up to version 1",
		"# ex api listing, version 1, EX Script\n~ end": `api.txt:1: the listing is of a program in "EX Script"`,
		header + "app:f function(): void\n":             "api.txt is cut short",
		header + "~ end\napp:f function(): void\n":      "api.txt:3: nothing can follow",
		header + "<<<<<<< HEAD\n~ end":                  "api.txt:2: expected a name of the form `module:path`",
		header + "app:f gadget\n~ end":                  "api.txt:2: expected a kind",
		header + "app:f function(int\n~ end":            "api.txt:2: expected `)`, and the line ends",
		header + "app:S struct @shiny\n~ end":           "api.txt:2: expected an attribute",
		header + "app:S struct @if(amiga)\n~ end":       `api.txt:2: no condition is named "amiga"`,
		header + strings.Repeat("a", 1<<20+1):           "api.txt:2: the line is past the limit",
	} {
		if _, err := read(text, language); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestNoTruncatedListingIsRead(t *testing.T) {
	language := chemical(t)
	for length := range len(firstFormat) - 1 {
		if _, err := read(firstFormat[:length], language); err == nil {
			t.Errorf("the first %d bytes are taken for a listing", length)
		}
	}
}

// FuzzRead checks that whatever is read can be saved and read again, and can be compared.
func FuzzRead(f *testing.F) {
	language := chemical(f)
	for line := range strings.Lines(strings.TrimPrefix(firstFormat, header)) {
		f.Add(line)
	}
	f.Add("a:A type: a:B\na:B type: a:A\na:f function(a:A): a:B\n")
	f.Add("a:S struct<$0> @base(a:S<a:S<$0>>)\na:S::f method(self Self): $0\n")
	f.Add(strings.TrimSuffix(strings.TrimPrefix(firstFormat, header), "~ end\n"))
	other := mustRead(f, firstFormat, language)
	f.Fuzz(func(t *testing.T, lines string) {
		l, err := read(header+lines+"\n~ end\n", language)
		if err != nil {
			return
		}
		saved := write(t, l)
		again := mustRead(t, saved, language)
		if resaved := write(t, again); resaved != saved {
			t.Fatalf("it is saved as\n%s\nand then as\n%s", saved, resaved)
		}
		compare.Compare(l, again, compare.Evidence{})
		compare.Compare(l, other, compare.Evidence{})
		compare.Compare(other, l, compare.Evidence{})
	})
}
