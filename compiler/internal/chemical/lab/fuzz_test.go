package lab

import (
	"testing"

	"ex/compiler/diag"
	"ex/compiler/internal/chemical/parser"
	"ex/compiler/internal/chemical/plan"
	"ex/compiler/internal/intern"
	"ex/compiler/internal/loading"
	"ex/compiler/module"
	"ex/compiler/source"
	"ex/compiler/syntax"
)

// A mirror is a host without a disk: every script that is imported has the same text.
type mirror struct {
	tree             *syntax.Tree
	script, manifest plan.File
	diagnostics      diag.List
}

func (m *mirror) Locate(_ *plan.File, path string, _ source.Span) *plan.File {
	return map[string]*plan.File{"./build.lab": &m.script, "./chemical.mod": &m.manifest}[path]
}

func (m *mirror) Parse(*plan.File) *syntax.Tree { return m.tree }

func (m *mirror) Build(file *plan.File, _ *plan.Job) *plan.Module { return &plan.Module{File: file} }

func (m *mirror) Report(diagnostics ...diag.Diagnostic) {
	m.diagnostics = append(m.diagnostics, diagnostics...)
}

func FuzzEvaluator(f *testing.F) {
	for _, body := range []string{
		`const m = ctx.new_package(ModuleType.Directory, PackageKind.Library, "", "m", [ModuleDependency { module : lib.build(ctx, job), info : null }])
		ctx.add_path(m, lab::rel_path_to("src").to_view()); ctx.set_cached(job, "k", m); return ctx.get_cached(job, "k")`,
		`var v = std::vector<*mut Module>(); v.push(other.build(ctx, job)); v.remove(0); return ctx.create_module("", "m", "x", std::span<*mut Module>(v.data(), v.size()), [])`,
		`var p = P { n : 2 }; var q = &raw mut p; q.bump(); var xs : [4]int; for(var x, i in xs) { xs[i] = x + p.n << 2 }; *(&xs[0] + 1) %= 3`,
		"var s = std::string(`a${1}`); s.append('c'); s = s.substring(0, 2); if(s.split('a').size() in 1, 2 && def.linux || getenv(s)) { puts(s) }",
		`switch(E.B) { E.A => { return null } default => { var f = |job|(n : int) => n / 2; f(4u8 as int) } }; do { break } while(true)`,
		`var Some(n) = std::Option.Some<int>(1) else 2; var (a, [b, .., c]) = (n, [1, 2]); switch(V.W(a)) { W(x) => { x++ } }`,
		`const j = ctx.build_cbi("c"); ctx.define(j, "D"); ctx.fetch_job_dependency(j, ImportRepo { from : "a/b", symbols : [ImportSymbol { parts : ["x"] }] }, 1); j.getMode()`,
	} {
		f.Add(`import "./chemical.mod" as lib
import "./build.lab" as other
using namespace n
namespace n { enum E { A = 1, B } }
variant V { W(x : int) }
struct P { var n : int = 1; func bump(&mut self) { n++ } }
func build(ctx : *mut BuildContext, job : *mut LabJob) : *mut Module {
` + body + "\n}")
	}
	f.Fuzz(func(t *testing.T, text string) {
		host := &mirror{script: plan.File{Path: "/other/build.lab"}, manifest: plan.File{Path: "/lib/chemical.mod"}}
		host.tree = parser.New(intern.NewTable(), nil).Parse(source.NewFile("/app/build.lab", text))
		e := New(host, loading.Request{Context: t.Context(), Config: module.HostConfig(), Target: "/app/build.lab"})
		e.steps = MaxSteps - 20_000
		e.Run(&plan.File{Path: "/app/build.lab"})
		if e.depth != 0 {
			t.Errorf("the depth ends at %d", e.depth)
		}
		for _, d := range host.diagnostics {
			if d.Span.File != host.tree.File {
				t.Errorf("%s has no place", d.Message)
			}
		}
	})
}
