package compiler_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"ex/compiler"
	"ex/compiler/extest"
)

const twoModules = `
-- chemical.mod --
module app
source "src"
import "./util"
-- src/main.ch --
func main() : int { return one() }
-- util/chemical.mod --
module util
source "one.ch"
-- util/one.ch --
public func one() : int { return 1 }
`

func TestAskingForTheGraphReadsNoSource(t *testing.T) {
	ctx := extest.Load(t, twoModules)
	// A context reads each file once, so it sees this later text only if it has not read the file yet.
	const later = "// written after the graph was loaded\n"
	for _, m := range ctx.Graph().Modules {
		if err := os.WriteFile(m.Files[0].Path, []byte(later), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	trees := ctx.Parse()
	if len(trees) != 2 || trees[0].File.Text != later || trees[1].File.Text != later {
		t.Error("loading the graph read a source file")
	}
}

func TestPhasesRunOnceInAnyOrderAndFromAnyGoroutine(t *testing.T) {
	for start := range 4 {
		ctx := extest.Load(t, twoModules+"-- src/bad.ch --\nfunc bad( {}\n")
		calls := []func() any{
			func() any { return ctx.Graph() },
			func() any { return ctx.Parse()[0] },
			func() any { return ctx.Analyze() },
			func() any { return ctx.View() },
		}
		first := calls[start]()
		results := make([]any, 4*len(calls))
		var group sync.WaitGroup
		for i := range results {
			group.Go(func() { results[i] = calls[i%len(calls)]() })
		}
		group.Wait()
		for i, result := range results {
			if result != results[i%len(calls)] || results[start] != first {
				t.Errorf("call %d gave two results", i%len(calls))
			}
		}
		if got := ctx.Diagnostics(); len(got) != 1 {
			t.Errorf("got %v", got)
		}
	}
}

func TestDeriveSharesWhatHasNotChanged(t *testing.T) {
	ctx := extest.Load(t, strings.NewReplacer("return one()", "comptime if(def.js) {}\nreturn one()", "return 1", "comptime if(def.tcc) {}\nreturn 1").Replace(twoModules))
	files, trees := slices.Collect(ctx.Analyze().Files()), ctx.Parse()
	main := filepath.Join(ctx.Graph().Dir, "src", "main.ch")

	edited := ctx.Derive(compiler.Change{Texts: map[string]string{main: "func main() : int { return gone() }"}})
	if after := edited.Parse(); after[0] != trees[0] || after[1] == trees[1] {
		t.Error("the trees are not shared just where the text is the same")
	}
	if after := slices.Collect(edited.Analyze().Files()); after[0] != files[0] || after[1] == files[1] {
		t.Error("the units are not shared just where no change reaches")
	}
	if !edited.Diagnostics().HasErrors() || len(ctx.Diagnostics()) > 0 {
		t.Errorf("the edit gives %v, and the original %v", edited.Diagnostics(), ctx.Diagnostics())
	}

	for name, want := range map[string][]bool{"test": {true, true}, "js": {true, false}, "clang": {false, false}} {
		config := ctx.Job().Config.Set(name, true)
		other := ctx.Derive(compiler.Change{Config: &config})
		after := slices.Collect(other.Analyze().Files())
		if got := []bool{after[0] == files[0], after[1] == files[1]}; !slices.Equal(other.Parse(), trees) || !slices.Equal(got, want) {
			t.Errorf("with %s, these units are shared: %v, want %v", name, got, want)
		}
	}
}

func TestOnlyTheTargetsSourcesAreWarnedOf(t *testing.T) {
	const doubtful = "interface I { func f(&self) }\nstruct S {}\nstruct G<T : I> { var a : int[2] }\nfunc g(v : G<S>) {}\n"
	ctx := extest.Load(t, "-- chemical.mod --\nmodule app\nsource \"a.ch\"\nimport lib\n-- a.ch --\n"+doubtful+
		"-- libs/lib/chemical.mod --\nmodule lib\nsource \"b.ch\"\n-- libs/lib/b.ch --\n"+doubtful+"func h(m : Missing) { missing() }\n")
	ctx.Analyze()
	var got []string
	for _, d := range ctx.Diagnostics() {
		got = append(got, filepath.Base(d.Span.Position().Path)+" "+string(d.Code))
	}
	if want := []string{". W1610", "a.ch W1104", "a.ch W1305"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", ctx.Diagnostics(), want)
	}
}
