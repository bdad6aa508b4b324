package compiler_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"ex/compiler"
	"ex/compiler/extest"
	"ex/compiler/module"
	"ex/internal/host"
	"ex/internal/synth"
)

const cursor = "‸"

// A typist puts half-typed text in the place of HERE in one file of a project.
type typist struct {
	ctx        *compiler.TransformerContext
	path, text string
}

func newTypist(t *testing.T, archive, name string) typist {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", "complete", archive))
	if err != nil {
		t.Fatal(err)
	}
	ctx := extest.Load(t, string(data))
	path := filepath.Join(ctx.Graph().Dir, name)
	file, err := ctx.Read(path)
	if err != nil {
		t.Fatal(err)
	}
	return typist{ctx, path, file.Text}
}

// types returns the context with a line in the place of one comment, and the offset of the line's cursor.
func (w typist) types(place, line string) (*compiler.TransformerContext, uint32) {
	text := strings.Replace(w.text, "// "+place+"\n", line+"\n", 1)
	offset := strings.Index(text, cursor)
	return w.ctx.Derive(compiler.Change{Texts: map[string]string{w.path: strings.Replace(text, cursor, "", 1)}}), uint32(offset)
}

// A completion's want has names that must be offered. One with ^ has to be the first, one with - must not be there,
// and = says that there are no others.
type completion struct{ place, line, want string }

func (w typist) check(t *testing.T, cases []completion) {
	t.Helper()
	for _, each := range cases {
		ctx, offset := w.types(each.place, each.line)
		candidates, _, _ := host.Of(ctx).Complete(w.path, offset)
		names := namesOf(candidates)
		wanted := strings.Fields(each.want)
		for _, word := range wanted {
			name := strings.TrimLeft(word, "^-")
			isRight := slices.Contains(names, name)
			switch word[0] {
			case '=':
				isRight = len(names) == len(wanted)-1
			case '^':
				isRight = isRight && names[0] == name
			case '-':
				isRight = !isRight
			}
			if !isRight {
				t.Errorf("%s: want %s, got %v", each.line, word, names)
			}
		}
	}
}

func namesOf(candidates []host.Candidate) (names []string) {
	for _, candidate := range candidates {
		names = append(names, candidate.Name)
	}
	return names
}

func TestAWrapperIsLikelyToCallItsNamesake(t *testing.T) {
	const declared = "func io_read_u8() { }\nfunc io_read_u16() { }\nfunc io_write_u8() { }\nfunc io_write_u16() { }\n"
	newTypist(t, "chemical.txtar", "src/main.ch").check(t, []completion{
		{"top", declared + "func read_u8() { io_read_u8() }\nfunc write_u16() { io‸ }", "^io_write_u16"},
	})
}

func TestCompleteChemical(t *testing.T) {
	newTypist(t, "chemical.txtar", "src/main.ch").check(t, []completion{
		{"body", "box.‸", "width height area id doubled describe -secret -inner"},
		{"body", "box.wi‸", "= width"},
		{"body", "box.‸height", "width height"},
		{"body", "(&box).ar‸", "^area"},
		{"body", "boxes.first().he‸", "^height"},
		{"body", "count.‸", "= twice"},
		{"body", "paint(box, box.‸", "^shade"},
		{"body", "if(count > 0 && box.‸", "width"},
		{"body", "for(var step = 0; step < st‸", "^step"},
		{"body", "apply((side) => si‸", "^side"},
		{"body", "apply((side) => side.‸)", "= twice"},
		{"body", "geo::‸", "= origin Point added"},
		{"body", "var p : geo::‸", "= Point"},
		{"body", "var p : Sh‸", "Shade Shape -shared"},
		{"body", "Shade.‸", "= Light Dark"},
		{"body", "Box::‸", "^square -width"},
		{"body", "def.win‸", "windows"},
		{"body", "‸", "box count paint shared return -later -hidden -local"},
		{"body", "in‸", "index"},
		{"body", "if‸", "^if"},
		{"body", "var total = 1 + in‸", "index"},
		{"body", "do‸", "do is_done"},
		{"body", "var n : int‸", "int int128"},
		{"body", "var ok : bool = is‸", "^is_ready is_done"},
		{"body", "var n : int = is‸", "^is_done"},
		{"body", "var nam‸", "="},
		{"body", "var size = sizeof(cou‸", "^count"},
		{"body", "var size = sizeof(Bo‸", "^Box"},
		{"body", "switch(box.shade) {\n Shade.Dark => { }\n Shade.‸\n }", "^Light Dark"},
		{"body", "// box.‸", "="},
		{"body", `var s = "box.‸"`, "="},
		{"body", "var s = `${box.wi‸}`", "= width"},
		{"body", "var p = geo::Point { x : 1, ‸ }", "= y"},
		{"body", "var p : geo::Point = { ‸ }", "= ^x y"},
		{"body", "var p = geo::Point { x : cou‸", "^count"},
		{"body", "switch(shape) { Circle(r) => { } ‸ }", "= ^Square Circle default"},
		{"body", "switch(shape) { Circle(ra‸) => { } }", "= radius"},
		{"body", "switch(shape) { Circle(r) => apply(r.‸\n }", "= twice"},
		{"body", "if(var ‸(r) = shape) { }", "= Circle Square"},
		{"body", "var Ci‸", "= Circle"},
		{"body", "comptime if(false) { var dead = box; dead.wi‸ }", "= width"},
		{"body", "#html { <p>{box.wi‸}</p> }", "= width"},
		{"body", "#html { <Ca‸ }", "= Card"},
		{"body", "#html { <‸ /> }", "= Card"},
		{"body", "#html { <Card ‸ /> }", "= title note"},
		{"body", "#html { <p>wi‸</p> }", "="},
		{"component", "var text = props.ti‸", "= title"},
		{"method", "sec‸", "^secret"},
		{"method", "self.‸", "secret id"},
		{"generic", "item.‸", "= describe"},
		{"member", "var next : *Bo‸", "^Box"},
		{"member", "fu‸", "= func"},
		{"top", "func draw(shape : Sh‸", "Shape Shade"},
		{"top", "func <Item> keep(item : It‸", "^Item"},
		{"top", "using namespace ge‸", "^geo"},
		{"top", "str‸", "= struct"},
	})
}

func TestCompleteManifest(t *testing.T) {
	newTypist(t, "chemical.txtar", "chemical.mod").check(t, []completion{
		{"end", "im‸", "^import"},
		{"end", `import "./‸`, "geo src -chemical"},
		{"end", `source "src/‸"`, "main.ch"},
		{"end", `source "src" if win‸`, "windows"},
		{"end", "// import ‸", "="},
	})
}

func TestCompleteScript(t *testing.T) {
	newTypist(t, "script.txtar", "main.xan").check(t, []completion{
		{"body", "dog.‸", "name bark legs -secret -create -init"},
		{"body", "Dog.‸", "= create"},
		{"body", "maybe?.‸", "name"},
		{"body", "either.‸", "= name"},
		{"body", "if either is Cat { either.‸ }", "= name lives"},
		{"body", "dogs.map(each => each.ba‸", "^bark"},
		{"body", `"text".len‸`, "length"},
		{"body", `let s = "${dog.ba‸}"`, "^bark"},
		{"body", "tools.‸", "= trim Size"},
		{"body", "let s: tools.‸", "= Size"},
		{"body", "let s: Ca‸", "^Cat"},
		{"body", "‸", "dog dogs feed tools print let -later"},
		{"body", "feed(do‸", "^dog"},
		{"body", "feed(dog, gr‸", "grams"},
		{"body", "if dogs.length > 0 && dog.le‸", "^legs"},
		{"body", "for each in dogs { print(ea‸ }", "^each"},
		{"body", `let c = Cat { name: "Tom", ‸ }`, "= lives"},
		{"body", "let c: Cat = { lives: 9, na‸ }", "= name"},
		{"body", "let Cat { ‸ } = cat", "= name lives"},
		{"body", "match mood {\n ‸\n }", "Calm Angry"},
		{"body", "match mood {\n Mood.‸\n }", "= Calm Angry"},
		{"body", "match mood {\n Angry(level) => print(lev‸\n }", "^level"},
		{"body", "let nam‸", "="},
		{"body", "let‸", "^let"},
		{"body", `print("{dog.ba‸`, "^bark"},
		{"body", `print("{dog.‸")`, "bark"},
		{"method", "self.‸", "secret legs"},
		{"top", "fun walk(pet: Do‸", "^Dog"},
		{"top", `import { ‸ } from "./tools"`, "= trim Size"},
		{"top", `import { trim } from "./‸`, "tools -main"},
		{"top", "import std.ma‸", "math"},
		{"top", `import "pkg:‸"`, "= colors"},
	})
}

func TestCallees(t *testing.T) {
	chemical := newTypist(t, "chemical.txtar", "src/main.ch")
	script := newTypist(t, "script.txtar", "main.xan")
	for _, each := range []struct {
		typist     typist
		line, want string
	}{
		{chemical, "paint(‸", "paint [box shade] 0"},
		{chemical, "paint(box, ‸", "paint [box shade] 1"},
		{chemical, "paint(box‸, Shade.Dark)", "paint [box shade] 0"},
		{chemical, "paint(Box::square(1), ‸)", "paint [box shade] 1"},
		{chemical, "paint(Box::square(‸", "square [side] 0"},
		{chemical, "paint(box,\n‸\n)", "paint [box shade] 1"},
		{chemical, "boxes.add(‸", "add [item] 0"},
		{chemical, "var span = Range(1, ‸", "upto [end] 1; between [start end] 1"},
		{chemical, "paint(box, Shade.Dark)‸", ""},
		{chemical, "apply((side) => { ‸ })", ""},
		{chemical, "if(‸", ""},
		{script, "feed(dog, ‸", "feed [pet grams] 1"},
		{script, "feed(grams: ‸", "feed [pet grams] 1"},
		{script, "Dog(‸)", "Dog [name] 0"},
		{script, "Cat(‸", "Cat [name lives] 0"},
	} {
		ctx, offset := each.typist.types("body", each.line)
		callees, active := host.Of(ctx).Callees(each.typist.path, offset)
		var got []string
		for index, callee := range callees {
			got = append(got, fmt.Sprint(callee.Name, " ", namesOf(callee.Params), " ", active[index]))
		}
		if strings.Join(got, "; ") != each.want {
			t.Errorf("%s: got %q, want %q", each.line, got, each.want)
		}
	}
}

// BenchmarkComplete measures a keystroke with its list: after a letter, and where no name is started yet.
func BenchmarkComplete(b *testing.B) {
	for _, input := range []struct {
		shape      synth.Shape
		file, word string
	}{{synth.Program(), "part0/src/ledger0.ch", "return balance"}, {synth.Script(), "part0.xan", "return step(age)"}} {
		for _, lines := range []int{10_000, 1_000_000} {
			dir := b.TempDir()
			if err := input.shape.Write(dir, lines); err != nil {
				b.Fatal(err)
			}
			ctx, err := compiler.NewContext(b.Context(), compiler.Job{Target: dir, Config: module.HostConfig()})
			if err != nil {
				b.Fatal(err)
			}
			path := filepath.Join(ctx.Graph().Dir, input.file)
			before, after, _ := strings.Cut(ctx.Analyze().File(path).Tree.File.Text, input.word)
			for _, prefix := range []string{"a", ""} {
				b.Run(fmt.Sprintf("%s/%d/prefix=%s", input.shape.Name, lines, prefix), func(b *testing.B) {
					for count := 0; b.Loop(); count++ {
						typed := fmt.Sprint(before, input.word, " + ", count, " + (", prefix)
						ctx = host.Of(ctx).Advance(b.Context(), map[string]string{path: typed + after})
						if candidates, _, _ := host.Of(ctx).Complete(path, uint32(len(typed))); len(candidates) == 0 {
							b.Fatal("nothing is offered")
						}
					}
				})
			}
		}
	}
}
