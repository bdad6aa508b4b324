package compiler_test

import (
	"context"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"weak"

	"ex/compiler"
	"ex/compiler/diag"
	"ex/compiler/extest"
	"ex/compiler/model"
	"ex/compiler/module"
	"ex/compiler/source"
	"ex/compiler/syntax"
	"ex/internal/corpustest"
	"ex/internal/host"
	"ex/internal/synth"
)

var typingSeeds = flag.Uint64("seeds", 12, "how many runs of random edits each program gets")

// workshop has each thing that an outline or another file's body can hold of a file.
const workshop = `
-- chemical.mod --
application app
source "main.ch"
source "more.ch"
source "windows.ch" if windows
import "./lib"
-- lib/chemical.mod --
module lib
source "lib.ch"
-- lib/lib.ch --
public func first() : int {
    var one = 1
    return one
}
public variant Maybe<T> { Some(value : T) None() }
public func <T> orElse(maybe : Maybe<T>, other : T) : T {
    switch(maybe) {
        Some(value) => { return value }
        None() => { return other }
    }
}
public interface Sized { func size(&self) : int }
public func <T : Sized> measure(thing : &T) : int {
    return thing.size()
}
func hidden() {
    first()
}
public namespace tools {
    public func twice(x : int = LIMIT) : int {
        return x * 2
    }
}
public comptime const LIMIT = 3 + 4
-- main.ch --
func early() : int {
    var total = first()
    return total
}
using namespace tools
enum Colour { Red, Green = 5, Blue }
comptime const CHOSEN = orElse<int>(Maybe.Some<int>(1), 2)
comptime const callback = (x : int) : int => { return x + LIMIT }
struct Box {
    var width : int = 2
    var run : (amount : int) => void
    func size(&self) : int {
        return width + twice()
    }
}
if(def.windows) {
    func platform() : int {
        return 1
    }
} else {
    func platform() : int {
        return 2
    }
}
#styled Card("div") { color: red; }
func main() : int {
    var colour = Colour.Blue
    return platform() + early()
}
-- more.ch --
func other(box : &Box) : int {
    hidden()
    return measure(box) + orElse<int>(Maybe.None<int>(), CHOSEN)
}
-- windows.ch --
func beep() : int {
    return early()
}
`

const script = `
-- main.xan --
import { area, Shape } from "./shapes"
import "./shapes" as all
fun main() {
    let shape = Shape { side: 2 }
    print("{area(shape)}")
}
-- shapes.xan --
import { double } from "./numbers"
export struct Shape { side: Int }
export fun area(shape: Shape) -> Int {
    return double(shape.side)
}
-- numbers.xan --
export fun double(x: Int) -> Int {
    return x * 2
}
`

func describeSymbol(symbol *model.Symbol) string {
	if symbol.File == nil {
		return symbol.Name
	}
	return fmt.Sprint(symbol.Key(), " at ", symbol.Span().Position(), " in ", symbol.Node().Span().Position())
}

func describeAll(diagnostics diag.List) (lines []string) {
	for _, d := range diagnostics {
		var related []source.Position
		for _, note := range d.Related {
			related = append(related, note.Span.Position())
		}
		line := fmt.Sprint(d.Span.Position(), d.Code, d.Message, d.Fixes, related)
		if d.Code != "E3106" { // a cycle is reported at whichever member is needed first
			lines = append(lines, line)
		}
	}
	return lines
}

// everything returns all that a context says of the target's own code.
func everything(ctx *compiler.TransformerContext) []string {
	var facts []string
	program := ctx.Analyze()
	for file := range program.OwnFiles() {
		for _, imported := range file.Module.Imports {
			facts = append(facts, fmt.Sprint("import at ", imported.Span.Position()))
		}
		for _, symbol := range file.Symbols {
			facts = append(facts, fmt.Sprint(describeSymbol(symbol), symbol.Signature(), symbol.Doc().Text, len(program.Implemented(symbol))))
		}
		for r := range file.ReferencesIn(file.Tree.Root()) {
			facts = append(facts, fmt.Sprint(r.Span().Position(), r.Role, r.Implicit, describeSymbol(r.Symbol)))
		}
		file.Tree.Root().Walk(func(node syntax.Node) bool {
			conversion, _ := file.ConversionOf(node)
			facts = append(facts, fmt.Sprint(node.Span().Position(), node.Kind(), file.TypeOf(node).Canonical(), conversion.To.Canonical(),
				len(file.TypeArgsOf(node)), file.ConstantOf(node), file.IsDead(node), file.Enclosing(node) != nil))
			return true
		})
		facts = append(facts, describeAll(host.Of(ctx).DiagnosticsOf(file.Path()))...)
	}
	return append(facts, describeAll(ctx.Diagnostics())...)
}

func expectEqual(t *testing.T, got, want []string) {
	t.Helper()
	for index := range max(len(got), len(want)) {
		if index >= min(len(got), len(want)) || got[index] != want[index] {
			t.Fatalf("got %q\nwant %q", got[index:min(index+1, len(got))], want[index:min(index+1, len(want))])
		}
	}
}

// typeInto returns a text with one small edit, most often in an indented line.
func typeInto(text string, random *rand.Rand) string {
	lines := strings.SplitAfter(text, "\n")
	at := random.IntN(len(lines))
	for try := 0; try < 4 && !strings.HasPrefix(lines[at], "    "); try++ {
		at = random.IntN(len(lines))
	}
	line := lines[at]
	cut := random.IntN(len(line) + 1)
	extras := []string{"var extra = 1 + 2\n", "// a comment\n", "\n", "comptime if(def.release) { unknown() }\n", "first()\n"}
	switch random.IntN(6) {
	case 0:
		lines[at] = line[:cut] + "\n"
	case 1:
		lines[at] = line[:cut] + "q" + line[cut:]
	case 2:
		lines[at] = strings.Replace(line, "(value)", "(renamed)", 1)
	default:
		lines[at] = extras[random.IntN(len(extras))] + line
	}
	return strings.Join(lines, "")
}

// typeAtRandom edits a target, and compares the advanced context with a cold one after some of the edits.
func typeAtRandom(t *testing.T, ctx *compiler.TransformerContext, seed uint64, edits int) {
	random := rand.New(rand.NewPCG(seed, 3))
	saved, texts := map[string]string{}, map[string]string{}
	for _, file := range ctx.View().OwnFiles() {
		saved[file.Tree.File.Path] = file.Tree.File.Text
	}
	maps.Copy(texts, saved)
	paths := slices.Sorted(maps.Keys(saved))
	windows, err := ctx.Job().Config.WithTarget("windows")
	if err != nil {
		t.Fatal(err)
	}
	for range edits {
		path := paths[random.IntN(len(paths))]
		texts[path] = typeInto(texts[path], random)
		if random.IntN(4) == 0 {
			texts[path] = saved[path]
		}
		run, cancel := context.WithCancel(t.Context())
		ctx = host.Of(ctx).Advance(run, map[string]string{path: texts[path]})
		switch random.IntN(5) {
		case 0:
			cancel()
			ctx.Analyze().Diagnostics()
			ctx.View()
		case 1:
			host.Of(ctx).DiagnosticsOf(path)
		default:
			cold, err := compiler.NewContext(t.Context(), ctx.Job())
			if err != nil {
				t.Fatal(err)
			}
			cold = cold.Derive(compiler.Change{Texts: texts})
			expectEqual(t, everything(ctx), everything(cold))
			other := compiler.Change{Config: &windows}
			expectEqual(t, everything(ctx.Derive(other)), everything(cold.Derive(other)))
			if got, want := findingsOf(ctx), findingsOf(cold); !maps.Equal(got, want) {
				t.Fatalf("the view has %v\nwant %v", got, want)
			}
		}
		cancel()
	}
}

func findingsOf(ctx *compiler.TransformerContext) map[string]module.Condition {
	findings, _ := ctx.View().Diagnostics(ctx.View().OwnFiles())
	all := map[string]module.Condition{}
	for _, finding := range findings {
		for _, line := range describeAll(diag.List{finding.Diagnostic}) {
			all[line] = finding.Condition
		}
	}
	return all
}

func TestAnAdvancedContextEqualsAColdOne(t *testing.T) {
	for seed := range *typingSeeds {
		for name, archive := range map[string]string{"workshop": workshop, "script": script, "generated": synth.Conditional(seed)} {
			t.Run(fmt.Sprint(name, seed), func(t *testing.T) {
				typeAtRandom(t, extest.Load(t, archive, "--target", "linux-x86_64"), seed, 12)
			})
		}
	}
}

func TestAnAdvancedContextEqualsAColdOneInTheCorpus(t *testing.T) {
	libs := filepath.Join(corpustest.Dir(t), "lang", "libs")
	for seed, name := range []string{"std", "json", "page", "components"} {
		t.Run(name, func(t *testing.T) {
			ctx, err := compiler.NewContext(t.Context(), compiler.Job{Target: filepath.Join(libs, name), Libs: libs, Config: module.HostConfig(), Offline: true})
			if err != nil {
				t.Fatal(err)
			}
			typeAtRandom(t, ctx, uint64(seed), 6)
		})
	}
}

func TestAnEditInABodyLeavesTheOtherFilesChecked(t *testing.T) {
	ctx := extest.Load(t, workshop, "--target", "linux-x86_64")
	dir := ctx.Graph().Dir
	localOf := func(ctx *compiler.TransformerContext) *model.Symbol {
		file := ctx.Analyze().File(filepath.Join(dir, "main.ch"))
		return file.SymbolAt(uint32(strings.Index(file.Tree.File.Text, "total")))
	}
	ctx.Analyze().Diagnostics()
	before := localOf(ctx)
	library := filepath.Join(dir, "lib", "lib.ch")
	text := ctx.Analyze().File(library).Tree.File.Text

	ctx = host.Of(ctx).Advance(t.Context(), map[string]string{library: strings.Replace(text, "return one", "return first(one.", 1)})
	if found := host.Of(ctx).DiagnosticsOf(library); !found.HasErrors() {
		t.Errorf("the half-typed line gets %v", found)
	}
	if localOf(ctx) != before {
		t.Error("an importer was checked again after an edit in a body")
	}

	main := ctx.Analyze().File(filepath.Join(dir, "main.ch"))
	ctx = host.Of(ctx).Advance(t.Context(), map[string]string{main.Path(): "// moved down\n" + main.Tree.File.Text})
	if ctx.Analyze().File(main.Path()) != main {
		t.Error("a module was outlined again after a comment was added")
	}

	ctx = host.Of(ctx).Advance(t.Context(), map[string]string{library: strings.Replace(text, "first() : int", "first() : bool", 1)})
	if got := ctx.Language().FormatType(localOf(ctx).Type); got != "bool" {
		t.Errorf("after an edit of the signature, the importer's variable is a %s", got)
	}
}

func TestEarlierEditsAreLetGo(t *testing.T) {
	ctx := extest.Load(t, workshop, "--target", "linux-x86_64")
	library := filepath.Join(ctx.Graph().Dir, "lib", "lib.ch")
	text := ctx.Analyze().File(library).Tree.File.Text
	var trees []weak.Pointer[syntax.Tree]
	for edit := range 20 {
		ctx = host.Of(ctx).Advance(t.Context(), map[string]string{library: fmt.Sprintf("%sfunc added%d() {}\n", text, edit)})
		ctx.Analyze().Diagnostics()
		trees = append(trees, weak.Make(ctx.Analyze().File(library).Tree))
	}
	runtime.GC()
	if alive := slices.DeleteFunc(trees, func(tree weak.Pointer[syntax.Tree]) bool { return tree.Value() == nil }); len(alive) > 4 {
		t.Errorf("the trees of %d edits are alive", len(alive))
	}
	runtime.KeepAlive(ctx)
}

func TestATextThatIsNotOnDiskIsANewFile(t *testing.T) {
	const project = "-- chemical.mod --\nmodule app\nsource \"src\"\n-- src/main.ch --\nfunc main() { added() }\n"
	ctx := extest.Load(t, project)
	texts := map[string]string{filepath.Join(ctx.Graph().Dir, "src", "new", "added.ch"): "func added() {}\n"}
	if !ctx.Analyze().Diagnostics().HasErrors() {
		t.Fatal("the function is known without its file")
	}
	if found := ctx.Derive(compiler.Change{Texts: texts}).Analyze().Diagnostics(); len(found) > 0 {
		t.Errorf("the derived context has %v", found)
	}
	if found := host.Of(ctx).Advance(t.Context(), texts).Analyze().Diagnostics(); len(found) > 0 {
		t.Errorf("the advanced context has %v", found)
	}
}

// BenchmarkAdvance types into a body near the root of the graph, and asks for the file's diagnostics.
func BenchmarkAdvance(b *testing.B) {
	for _, input := range []struct {
		shape      synth.Shape
		file, word string
	}{{synth.Program(), "part0/src/ledger0.ch", "return balance"}, {synth.Script(), "part0.xan", "return step(age)"}} {
		for _, lines := range []int{10_000, 1_000_000} {
			b.Run(fmt.Sprint(input.shape.Name, "/", lines), func(b *testing.B) {
				dir := b.TempDir()
				if err := input.shape.Write(dir, lines); err != nil {
					b.Fatal(err)
				}
				ctx, err := compiler.NewContext(b.Context(), compiler.Job{Target: dir, Config: module.HostConfig()})
				if err != nil {
					b.Fatal(err)
				}
				ctx.Analyze().Diagnostics()
				path := filepath.Join(ctx.Graph().Dir, input.file)
				text := ctx.Analyze().File(path).Tree.File.Text
				for count := 0; b.Loop(); count++ {
					ctx = host.Of(ctx).Advance(b.Context(), map[string]string{path: strings.Replace(text, input.word, fmt.Sprint(input.word, " + ", count), 1)})
					if found := host.Of(ctx).DiagnosticsOf(path); len(found) > 0 {
						b.Fatal(found)
					}
				}
			})
		}
	}
}
