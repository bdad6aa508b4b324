package lab_test

import (
	"strings"
	"testing"

	"ex/compiler/extest"
	"ex/compiler/internal/graphtest"
)

// program returns a script whose one module is named by the string `out`, after body has run.
func program(declarations, body string) string {
	return "-- build.lab --\n" + declarations + `
func build(ctx : *mut AppBuildContext) {
	var out = std::string(); const job = ctx.build_exe("app")
	` + body + `
	ctx.add_module(job, ctx.empty_module("", out.to_view()))
}
`
}

var programs = []struct{ name, declarations, body, want string }{
	{"arithmetic", "", `out.append_integer(2 + 3 * 4 - 10 / 3 % 2 + (1 << 4) + (6 & 3 | 8 ^ 1) - -1)`, "41"},
	{"widths", "", `var b : u8 = 250; b += 10; var n : size_t = 0; n--; out.append_integer(b as int); out.append_uinteger(n / 2); if(n > 5) { out.append('y') }`, "49223372036854775807y"},
	{"fractions", "func half(x : double) : double { return x / 2 }", `var level : float = 1; level += 0.75; level++; var none : double
		out.append_integer((level * 100) as int); out.append_integer(10 + (-half(7)) as int); var n = 3; n *= 1.5; out.append_integer(n)
		if(0.1f != 0.1 && 0.5f == 0.5 && level > 2 && none <= 0) { out.append('y') }; if(none / none == none / none) { out.append('n') }`, "27574y"},
	{"loops", "", `for(var i = 0; i < 9; i++) { if(i == 1) { continue } else if(i == 4) { break }; out.append_integer(i) }
		var n = 2; while(n > 0) { n -= 1; out.append('w') }; do { out.append('d') } while(false); loop { out.append('l'); break }`, "023wwdl"},
	{"for in", "", `var names = ["a", "b"]; for(var name, i in names) { out.append_view(name); out.append_integer(i) }`, "a0b1"},
	{"scopes", `var name = "global"`, `{ var name = "inner"; out.append_view(name) }; out.append_view(name)`, "innerglobal"},
	{"switch", "enum Kind { A, B = 5, C }", `switch(Kind.C) { Kind.A, Kind.B => { out.append('x') } default => { out.append_integer(Kind.C as int) } }
		switch(fnv1_hash_view("b")) { comptime_fnv1_hash("a") => { out.append('a') } comptime_fnv1_hash("b") => { out.append('b') } }`, "6b"},
	{"hash", "", `out.append_uinteger(fnv1_hash("a"))`, "12638187200555641996"},
	{"values", "", `const a = if(1 > 2) "x" else "y"; const b = switch(2) { 1 => "one"; default => "more" }; out.append_view(a); out.append_view(b)`, "ymore"},
	{"recursion", "func fact(n : int, one : int = 1) : int { if(n == 0) return one; return n * fact(n - 1) }", `out.append_integer(fact(5))`, "120"},
	{"structs", `struct P { var x : int = 1; var s : std::string
		func grow(&mut self, by : int) { x += by; self.twice() }
		func twice(&mut self) { self.x *= 2 } }
		func spoil(p : P) { p.x = 0 }`, `var p = P { s : std::string("s") }; var q = p; p.grow(2); spoil(p); p.s.append('t')
		out.append_integer(p.x); out.append_integer(q.x); out.append_string(p.s); out.append_string(q.s)`, "61sts"},
	{"constructors", `struct N { var n : int; @make func make(n : int) { return N { n : n + 1 } } }`, `out.append_integer(N(3).n)`, "4"},
	{"variants", "variant Shape { Dot(); Box(w : int, h : int) }", `const s = Shape.Box(2, 3); if(s is Shape.Box) { out.append('b') }
		switch(s) { Dot() => { out.append('x') } Box(w, h) => { out.append_integer(w * h) } }
		if(var Box{h} = s) { out.append_integer(h) }; var Some(n) = std::Option.None<int>() else 9; out.append_integer(n)
		var Ok(parsed) = std::string("12").to_int() else return; out.append_integer(parsed)`, "b63912"},
	{"tuples", "", `const pair = (1, "t"); var (a, b) = pair; var [first, .., last] = [4, 5, 6, 7]
		out.append_integer(a + pair._0 + first + last); out.append_view(b)`, "13t"},
	{"safe facade", "", `var Ok(m) = lab::safe::new_module(ctx, ModuleType.Directory, "s", "n", []) else unreachable; out.append_view(m.name())`, "n"},
	{"pointers", `func set(p : *mut int) { *p = 7 }
		func add(s : &mut std::string) { s.append('r') }`, `var n = 0; set(&raw mut n); add(&mut out); add(out); out.append_integer(n)
		var xs : [3]int; var p = &raw mut xs[0]; p++; *p = 5; out.append_integer(xs[1] + xs[2])`, "rr75"},
	{"strings", "", `const s = std::string_view("one,two"); if(s.starts_with("one") && !s.equals("x")) { out.append_view(s.split(',').get(1)) }
		out.append_with_len(s.data(), 2); out.append(s.get(3 + 1)); out.append_integer(s.size()); var p = "hi"; while(*p != '\0') { out.append(*p); p++ }`, "twoont7hi"},
	{"templates", "", "const n = 3; out.append_expr(`a${n}b${\"c\"}`)", "a3bc"},
	{"vectors", "", `var v = std::vector<int>(); v.push(1); v.push(2); v.push(3); v.remove(0)
		const s = std::span<int>(v.data(), v.size()); out.append_integer(*s.get(1) + v.get(0) + s.size())`, "7"},
	{"lambdas", "func twice(f : (n : int) => int) : int { return f(f(1)) }", `const by = 3; const add = |by|(n : int) => n + by
		out.append_integer(twice((n : int) => { return n * 5 })); out.append_integer(add(1))`, "254"},
	{"namespaces", `namespace names { public func first() : *char { return "f" } public const second = "s" }
		using namespace names
		using namespace std
		func (ctx : &BuildContext) third() : string { return string(ctx.get_arg("kind")) }`,
		`out.append_view(names::first()); out.append_view(second); out.append_string(ctx.third())`, "fsfast"},
	{"configuration", `if(def.windows) { const os = "w" } else { const os = "p" }`,
		`out.append_view(os); comptime if(def.linux && !def.test) { out.append('l') }
		ctx.set_environment_testing(job, true); if(job.getTarget().test && job.getMode() == OutputMode.Debug) { out.append('t') }`, "plt"},
	{"unsafe", "", `unsafe { out.append_view(unsafe(job.getName())) }`, "app"},
	{"ignored", "", `out.append('k'); const m = ctx.empty_module("", "m"); m.llvm_ir_path = ctx.llvm_ir_path(job, m); m.getOptions().safety = false
		m.setAsmPath(ctx.asm_path(job, m).to_view()); ctx.link_system_lib(job, "m"); printf("%s", intrinsics::version())
		ctx.getAnnotationController().createMarkerAnnotation("x"); if(getenv("V") != null) { printf("verbose") }
		ctx.on_finished((data : *void) => { loop {} }, &m); if(ctx.invoke_ar(["x"]) != 0) { return }`, "k"},
	{"long chains", "", `out.append_integer(0` + strings.Repeat(" + 1", 100_000) + `); if(false) {}` +
		strings.Repeat(" else if(false) {}", 100_000) + ` else { out.append('e') }`, "100000e"},
}

func TestPrograms(t *testing.T) {
	for _, p := range programs {
		t.Run(p.name, func(t *testing.T) {
			expect(t, extest.Load(t, program(p.declarations, p.body), "--target", "linux", "--arg", "kind=fast"), p.want)
		})
	}
}

func TestRefusals(t *testing.T) {
	for body, want := range map[string]string{
		`out.append_view(getenv("NAME"))`:                        "E2304 cannot evaluate 'getenv(\"NAME\")', and the module graph may depend on it",
		`if(fs::exists("x")) { out.append('x') }`:                "E2304 cannot evaluate 'fs::exists(\"x\")'",
		`var b : [9]char; const n = gets(b); out.append_view(b)`: "E2304 cannot evaluate 'gets(b)'",
		`const n = read_line(&mut out)`:                          "E2304 cannot evaluate 'read_line(&mut out)'",
		`ctx.add_everything(job)`:                                "E2304 cannot evaluate 'ctx.add_everything(job)'",
		`helper::configure(ctx)`:                                 "E2304 cannot evaluate 'helper::configure(ctx)'",
		`ctx.empty_module("", "m").paths = 1`:                    "E2304 cannot evaluate",
		`out.append_integer(300.5 as u8)`:                        "E2304 cannot evaluate",
		`out.append_integer(1 / 0)`:                              "E2305 this divides by zero",
		`var xs = [1]; xs[1] = 2`:                                "E2305 the index 1 is outside a list of 1",
		`ctx.add_module(job, null)`:                              "E2305 expected a module, found null",
		`ctx.add_path()`:                                         "E2305 'add_path' needs more than 0 arguments",
		`exit(1)`:                                                "E2305 the script stops here",
		`loop {}`:                                                "E2306 the build scripts take more than the limit of 5000000 steps",
		`out.append('x'); loop { out.append_string(out) }`:       "E2306 the build scripts take more",
		`var huge : [1000000000000]int`:                          "E2306 the build scripts take more",
		`build(ctx)`:                                             "E2306 the build scripts make more than the limit of 1000 jobs",
		`var f = () => { again() }; f()`:                         "E2306 the build scripts nest calls deeper",
		`system("touch made")`:                                   "W1605 'system' is not run",
	} {
		ctx := extest.Load(t, program("func again() { again() }", body))
		if got := graphtest.Outline(ctx); len(ctx.Diagnostics()) != 1 || !strings.Contains(got, ": "+want) {
			t.Errorf("%s: got\n%s\nwant %s", body, got, want)
		}
	}
}
