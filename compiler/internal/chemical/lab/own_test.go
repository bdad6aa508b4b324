package lab_test

import (
	"strings"
	"testing"

	"ex/compiler/extest"
	"ex/compiler/internal/graphtest"
)

// A script's own function is run, however much its name is like one of a library.
func TestOwnFunctionsWithLibraryNames(t *testing.T) {
	for _, p := range []struct{ name, declarations, body, want string }{
		{"hash", `func fnv1_hash(s : *char) : size_t { return 7 }`, `out.append_uinteger(fnv1_hash("a"))`, "7"},
		{"getter", `func (job : &LabJob) getFlavor() : *char { return "mint" }`, `out.append_view(job.getFlavor())`, "mint"},
		{"a library's getter beside it", `struct Box { func getName(&self) : int { return 1 } }`,
			`out.append('k'); if(getenv("V") != null) { printf("%s", job.getName()) }`, "k"},
	} {
		t.Run(p.name, func(t *testing.T) {
			expect(t, extest.Load(t, program(p.declarations, p.body)), p.want)
		})
	}
}

// What is not known to leave the graph alone is not passed over.
func TestLookAlikesAreNotPassedOver(t *testing.T) {
	const undecided = `if(getenv("V") != null) `
	for name, p := range map[string]struct{ declarations, body string }{
		"function in a namespace": {`namespace deps { public func get_arg(c : *BuildContext) {} }`, undecided + `{ deps::get_arg(ctx) }`},
		"method":                  {`struct Deps { func size(&self) {} }`, `var deps = Deps {}; ` + undecided + `{ deps.size() }`},
		"function of a file":      {`import "./more.lab" as more`, undecided + `{ more.get_cached(ctx) }`},
		"unknown get":             {``, undecided + `{ get_everything(ctx) }`},
		"unknown getter":          {``, `job.getRidOfModules()`},
		"unknown setter":          {``, `job.setSourcePath("x")`},
		"unknown invoke":          {``, `ctx.invoke_generator()`},
		"function with no body":   {`func ship_file(c : *BuildContext)`, `ship_file(ctx)`},
		"unknown hash":            {``, `const n = my_fnv1_hash(ctx, getenv("V"))`},
	} {
		t.Run(name, func(t *testing.T) {
			archive := program(p.declarations, p.body) + "-- more.lab --\npublic func get_cached(c : *BuildContext) {}\n"
			if got := graphtest.Outline(extest.Load(t, archive)); !strings.Contains(got, "E2304") {
				t.Errorf("got\n%s\nwant E2304", got)
			}
		})
	}
}
