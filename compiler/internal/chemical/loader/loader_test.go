package loader_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"ex/compiler"
	"ex/compiler/extest"
	"ex/compiler/internal/graphtest"
	"ex/compiler/module"
	"ex/internal/corpustest"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func expect(t *testing.T, ctx *compiler.TransformerContext, want string) {
	t.Helper()
	if got := graphtest.Outline(ctx); got != strings.TrimSpace(want) {
		t.Errorf("got\n%s\nwant\n%s", got, strings.TrimSpace(want))
	}
}

const diamond = `
-- chemical.mod --
application app
source "src"
source "src/z.ch"
source "win" if windows
import "./right"
import "./left/../left"
import "./right/"
import "./extra" if test
-- src/z.ch --
-- src/sub/a.ch --
-- src/notes.txt --
-- win/w.ch --
-- left/chemical.mod --
module left
import base
-- right/chemical.mod --
module acme.right
source "../shared.ch"
import base as b
-- shared.ch --
-- extra/chemical.mod --
module left
-- libs/base/chemical.mod --
module base
source "."
import "./inner"
-- libs/base/b.ch --
-- libs/base/inner/chemical.mod --
module inner
`

func TestGraphIsFlatAndChildrenComeFirst(t *testing.T) {
	ctx := extest.Load(t, diamond, "--target", "linux")
	expect(t, ctx, `
inner
base b.ch > inner
left > base
acme.right ../shared.ch > base as b
app src/sub/a.ch src/z.ch > left acme.right`)
	graph := ctx.Graph()
	var origins []module.Origin
	for _, m := range graph.Modules {
		origins = append(origins, m.Origin)
	}
	if !slices.Equal(origins, []module.Origin{module.Library, module.Library, module.Own, module.Own, module.Own}) {
		t.Errorf("the origins are %v", origins)
	}
	if graph.Name != "app" || !graph.Roots[0].Application || len(graph.Manifests) != 5 {
		t.Errorf("got %+v", graph)
	}
}

func TestConditionsChooseSourcesAndImports(t *testing.T) {
	expect(t, extest.Load(t, diamond, "--target", "windows", "--set", "test"), `
inner
base b.ch > inner
left-2 > base
acme.right ../shared.ch > base as b
left
app src/sub/a.ch src/z.ch win/w.ch > left-2 acme.right left`)
}

func TestErrorsLeaveTheRestOfTheGraph(t *testing.T) {
	expect(t, extest.Load(t, `
-- chemical.mod --
module app
source "gone"
source "notes.txt"
source "a.ch"
import "./nowhere"
import "./empty"
import sdt
import "std"
import "./b"
import "./"
-- a.ch --
-- notes.txt --
-- empty/readme --
-- libs/std/chemical.mod --
-- b/chemical.mod --
module b
import "../c"
-- c/chemical.mod --
import "../b"
`), `
c
b > c
app a.ch > b
c/chemical.mod:1: E2301 a manifest starts by naming its module
c/chemical.mod:1: E8002 import cycle: b -> c -> b
chemical.mod:2: E8003 the source 'gone' does not exist
chemical.mod:3: E8003 the source 'notes.txt' is neither a folder nor a regular .ch file
chemical.mod:5: E8005 cannot import './nowhere': it does not exist
chemical.mod:6: E8005 cannot import './empty': the folder has no build.lab and no chemical.mod
chemical.mod:7: E8006 cannot find the library 'sdt'
chemical.mod:8: E8007 cannot import this remote module: an address has the form org/repo or host/org/repo, or is a git URL
chemical.mod:10: E8002 import cycle: app -> app`)
}

func TestLibrariesAreSoughtInOrder(t *testing.T) {
	dir := extest.Unpack(t, "-- chemical.mod --\nmodule app\nimport std\n-- home/libs/std/chemical.mod --\nmodule std\n")
	load := func() *compiler.TransformerContext {
		ctx, err := compiler.NewContext(t.Context(), compiler.Job{Target: dir, Config: module.HostConfig()})
		check(t, err)
		return ctx
	}
	t.Setenv("CHEMICAL_HOME", filepath.Join(dir, "home"))
	ctx := load()
	expect(t, ctx, "std\napp > std")

	check(t, os.RemoveAll(filepath.Join(dir, "home", "libs", "std")))
	ctx = load()
	ctx.Graph()
	if got := ctx.Diagnostics(); len(got) != 1 || !strings.Contains(got[0].Why, filepath.Join(dir, "home", "libs")) {
		t.Errorf("the error does not say where it looked: %+v", got)
	}
}

func TestLongChainsLoad(t *testing.T) {
	for _, shape := range []string{"chain", "scripts"} {
		ctx := extest.Load(t, generate(shape, 300))
		if modules := ctx.Graph().Modules; len(modules) != 301 || modules[0].Name != "m299" || len(ctx.Diagnostics()) > 0 {
			t.Errorf("%s: got %d modules and %v", shape, len(modules), ctx.Diagnostics())
		}
	}
}

func TestEveryProjectOfTheCorpusLoads(t *testing.T) {
	lang := filepath.Join(corpustest.Dir(t), "lang")
	libs := filepath.Join(lang, "libs")
	ctx := extest.Load(t, "-- chemical.mod --\n"+importingAll(t, libs), "--libs", libs)
	if graph := ctx.Graph(); len(graph.Modules) < 60 || len(graph.Plugins) != 5 || len(ctx.Diagnostics()) > 0 {
		t.Errorf("got %d modules, %d plugins and %v", len(graph.Modules), len(graph.Plugins), ctx.Diagnostics())
	}
	for _, plugin := range ctx.Graph().Plugins {
		sources := ctx.Derive(compiler.Change{Target: plugin.Script}).Graph()
		if len(sources.Roots) != 1 || len(sources.Roots[0].Files) == 0 || len(plugin.Macros) == 0 {
			t.Errorf("%s has the roots %v and the macros %v", plugin.Script, sources.Roots, plugin.Macros)
		}
	}
	remotes(t).publish("chemicallang/example", "-- chemical.mod --\nmodule example\n", "v1.0")
	for arg, root := range map[string]string{"minimal": "main", "test-css": "test_libs_runner", "interpret": "interpret_tests"} {
		ctx := extest.Load(t, "", filepath.Join(lang, "tests"), "--libs", libs, "--arg", arg)
		if roots := ctx.Graph().Roots; roots[len(roots)-1].Name != root || len(ctx.Diagnostics()) > 0 {
			t.Errorf("%s: got %s and %v", arg, roots[len(roots)-1].Name, ctx.Diagnostics())
		}
	}
}
