package lab_test

import (
	"slices"
	"strings"
	"testing"

	"ex/compiler"
	"ex/compiler/extest"
	"ex/compiler/internal/graphtest"
)

func expect(t *testing.T, ctx *compiler.TransformerContext, want string) {
	t.Helper()
	if got := graphtest.Outline(ctx); got != strings.TrimSpace(want) {
		t.Errorf("got\n%s\nwant\n%s", got, strings.TrimSpace(want))
	}
}

// library returns the script of a module in a folder of its name.
func library(name, imports, dependencies string) string {
	return "-- " + name + "/a.ch --\n-- " + name + "/build.lab --\n" + imports + `
public func build(ctx : *mut BuildContext, job : *mut LabJob) : *mut Module {
	const path = lab::get_my_path()
	const known = ctx.get_cached(job, &path)
	if(known != null) { return known }
	const made = ctx.chemical_dir_module("", "` + name + `", lab::curr_dir().to_view(), [` + dependencies + `])
	ctx.set_cached(job, &path, made)
	return made
}
`
}

var project = `
-- build.lab --
import lab
import "./helpers.ch"
import "./text/build.lab" as text
import "@base/build.lab" as base
import "@markup/build.lab" as markup
import { folder } from "./names.lab"

func app(ctx : *mut AppBuildContext, job : *mut LabJob) : *mut Module {
	const glue = ctx.c_file_module("", "glue", lab::rel_path_to("glue.c").to_view(), [])
	const deps = [
		ModuleDependency { module : text.build(ctx, job), info : &mut DependencySymbolInfo { alias : "t" } },
		plain(glue), plain(base.build(ctx, job)), plain(markup.build(ctx, job))
	]
	const made = ctx.new_package(ModuleType.Directory, PackageKind.Application, "acme", "app", std::span<ModuleDependency>(deps, 4))
	ctx.add_path(made, folder())
	if(job.getTarget().test) { ctx.add_path(made, "tests") }
	return made
}

func build(ctx : *mut AppBuildContext) {
	const exe = ctx.build_exe("shop")
	ctx.add_module(exe, app(ctx, exe))
	const tests = ctx.build_exe("tests")
	ctx.set_environment_testing(tests, true)
	ctx.define(tests, "CHECKED")
	ctx.add_module(tests, app(ctx, tests))
	if(ctx.has_arg("tool")) {
		ctx.add_module(ctx.build_dynamic_lib("tool"), ctx.file_module("", "tool", ctx.get_arg("tool"), []))
	}
}
-- helpers.ch --
func plain(m : *mut Module) : ModuleDependency { return ModuleDependency { module : m, info : null } }
-- names.lab --
public func folder() : std::string { return lab::rel_path_to("src") }
-- src/main.ch --
-- tests/check.ch --
-- tool.ch --
-- text/chemical.mod --
module passed_over
-- libs/base/chemical.mod --
module base
-- libs/markup/src/plugin.ch --
-- libs/markup/build.lab --
import "@base/build.lab" as base
public func build(ctx : *mut BuildContext, user : *mut LabJob) : *mut Module {
	if(!ctx.contains_cbi("markup")) {
		ctx.set_contains_cbi("markup")
		ctx.getAnnotationController().createMarkerAnnotation("fancy")
		const job = ctx.build_cbi("markup")
		ctx.add_module(job, ctx.chemical_dir_module("", "markup", "src", [base.build(ctx, job)]))
		ctx.index_def_cbi_fn(job, "lex", CBIFunctionType.InitializeLexer)
		ctx.index_cbi_fn(job, "bold", "parse", CBIFunctionType.ParseMacroValue)
	}
	return ctx.empty_module("", "markup")
}
` + library("text", `import "@base/chemical.mod" as base`, "base.build(ctx, job)")

func TestTheGraphIsThatOfAllJobsButPlugins(t *testing.T) {
	ctx := extest.Load(t, project, "--arg", "tool=tool.ch")
	expect(t, ctx, `
base
text a.ch > base
glue
markup
acme.app src/main.ch tests/check.ch > text as t glue base markup
tool tool.ch`)
	graph := ctx.Graph()
	settled := ctx.Analyze().Config
	if testing, _ := settled.Defined("test"); !testing || !slices.Equal(settled.Definitions, []string{"CHECKED"}) {
		t.Errorf("the sources see %v and %v", settled, settled.Definitions)
	}
	if graph.Name != "shop" || len(graph.Manifests) != 6 || len(graph.Plugins) != 1 {
		t.Fatalf("got %+v", graph)
	}
	plugin := graph.Plugins[0]
	if plugin.Module.Name != "markup" || !slices.Equal(plugin.Macros, []string{"bold", "markup"}) {
		t.Errorf("got %+v", plugin)
	}
	expect(t, ctx.Derive(compiler.Change{Target: plugin.Script}), "base\nmarkup src/plugin.ch > base")
}

func TestAScriptAddsAnnotations(t *testing.T) {
	ctx := extest.Load(t, strings.Replace(project, "-- src/main.ch --", "-- src/main.ch --\n@fancy func f() {}\n@plain func g() {}", 1))
	ctx.Analyze()
	if got := ctx.Diagnostics(); len(got) != 1 || !strings.Contains(got[0].Message, "@plain") {
		t.Errorf("got %v", got)
	}
}

func TestALibrarysScriptIsGivenAJob(t *testing.T) {
	expect(t, extest.Load(t, project, "text"), "base\ntext a.ch > base")
}

func TestCyclesThroughScripts(t *testing.T) {
	a := library("a", `import "../b/build.lab" as b`, "b.build(ctx, job)")
	for b, place := range map[string]string{
		library("b", `import "../a/build.lab" as a`, "a.build(ctx, job)"):               "build.lab:6",
		"-- b/a.ch --\n-- b/chemical.mod --\nmodule b\nsource \".\"\nimport \"../a\"\n": "chemical.mod:3",
	} {
		expect(t, extest.Load(t, a+b, "a"), "b a.ch\na a.ch > b\n"+place+": E8002 import cycle: a -> b -> a")
	}
}

func TestABrokenScriptLeavesItsImportersWhole(t *testing.T) {
	imports := `import "../faulty/build.lab" as f; import "../garbled/build.lab" as g; import "../gone/build.lab" as m; import "../void/build.lab" as v`
	ctx := extest.Load(t, library("app", imports, "f.build(ctx, job), g.build(ctx, job), m.build(ctx, job), v.build(ctx, job)")+`
-- faulty/build.lab --
public func build(ctx : *mut BuildContext, job : *mut LabJob) : *mut Module {
	const made = ctx.empty_module("", "faulty")
	ctx.add_path(made, getenv("DIR"))
	return made
}
-- garbled/build.lab --
public func build(ctx : *mut BuildContext, job : *mut LabJob) : *mut Module { return ctx.empty_module(, }
-- void/build.lab --
`, "app")
	got := graphtest.Outline(ctx)
	var codes []string
	for _, d := range ctx.Diagnostics() {
		codes = append(codes, string(d.Code)[:3])
	}
	if !strings.HasPrefix(got, "faulty\napp a.ch > faulty\n") || !slices.Equal(codes, []string{"E80", "E23", "E21", "E23"}) {
		t.Errorf("got\n%s", got)
	}
}
