package compiler_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"ex/compiler"
	"ex/compiler/extest"
	"ex/compiler/syntax"
)

func labels(ctx *compiler.TransformerContext) []string {
	var all []string
	for _, config := range ctx.Configurations() {
		all = append(all, strings.NewReplacer("-x86_64", "", " debug", "", "-", " ").Replace(config.String()))
	}
	return all
}

// liveFunctions returns when each function of any configuration is live.
func liveFunctions(t *testing.T, ctx *compiler.TransformerContext) map[string]string {
	live := map[string]string{}
	for _, file := range ctx.View().Files() {
		for function := range file.Tree.Nodes(syntax.KindFuncDecl) {
			condition, err := ctx.View().ConditionOf(file, function)
			if err != nil {
				t.Fatal(err)
			}
			live[function.Name().Text()] = condition.String()
		}
	}
	return live
}

func expectSurvey(t *testing.T, archive string, configs []string, functions map[string]string) {
	t.Helper()
	ctx := extest.Load(t, archive, "--target", "linux-x86_64", "--offline")
	if got := labels(ctx); !slices.Equal(got, configs) {
		t.Errorf("the configurations are %q, want %q", got, configs)
	}
	if got := liveFunctions(t, ctx); !maps.Equal(got, functions) {
		t.Errorf("got %q\nwant %q", got, functions)
	}
	if got := ctx.Diagnostics(); len(got) > 0 {
		t.Errorf("got %v", got)
	}
}

func TestAProgramWithoutConditionsHasOneConfiguration(t *testing.T) {
	expectSurvey(t, twoModules, []string{"linux"}, map[string]string{"main": "", "one": ""})
}

func TestEverySourceImportAndBranchIsLiveOnce(t *testing.T) {
	expectSurvey(t, `
-- chemical.mod --
module app
source "main.ch"
source "posix.ch" if posix
source "missing" if freebsd
import "./win" if windows
import "acme/unreachable" if android
-- main.ch --
func before() {}
if(def.linux) {
	func on_linux() {}
} else if(def.macos) {
	func on_macos() {}
	if(def.windows) { func nowhere() {} }
	func also_on_macos() {}
}
func after(n : int) { if(def.release && n > 0) {} }
-- posix.ch --
func on_posix() {}
-- win/chemical.mod --
module win
source "win.ch"
source "check.ch" if test
-- win/win.ch --
func on_windows() {}
if(!def.is64Bit) { func narrow() {} }
-- win/check.ch --
func checked() {}
`, []string{"linux", "windows i386 test", "macos", "android", "freebsd"}, map[string]string{
		"before": "", "after": "", "on_linux": "linux", "on_macos": "macos", "also_on_macos": "macos", "nowhere": "never",
		"on_posix": "not windows", "on_windows": "windows", "narrow": "win32", "checked": "windows and test",
	})
}

func TestTheConditionsOfAScriptCount(t *testing.T) {
	expectSurvey(t, `
-- build.lab --
import "./gui/build.lab" as gui
func build(ctx : *mut AppBuildContext) {
	const job = ctx.build_exe("app")
	const windows = def.windows
	var deps = std::vector<*mut Module>()
	if(windows && job.getTarget().release) { deps.push(gui.build(ctx, job)) }
	const app = ctx.chemical_dir_module("", "app", "main.ch", deps)
	ctx.add_module(job, app)
	if(def.lsp) { printf("changes nothing") }
	if(windows) { return }
	ctx.add_path(app, "posix.ch")
}
-- main.ch --
func main() {}
-- posix.ch --
func on_posix() {}
-- gui/chemical.mod --
module gui
source "."
-- gui/gui.ch --
func draw() {}
`, []string{"linux", "windows release"}, map[string]string{"main": "", "on_posix": "not windows", "draw": "windows and release"})
}

func TestDeepConditionsStayCheap(t *testing.T) {
	expectSurvey(t, "-- chemical.mod --\nmodule app\nsource \".\"\n-- a.ch --\nif(def.linux"+strings.Repeat(" && def.posix", 100_000)+") {}"+
		strings.Repeat(" else if(def.macos) {}", 100_000)+" else { func last() {} }\n",
		[]string{"linux", "macos", "windows"}, map[string]string{"last": "not linux and not macos"})
}
