package check_test

import (
	"slices"
	"strings"
	"testing"

	"ex/compiler/diag"
	"ex/compiler/extest"
	"ex/transformers/check"
)

func codesOf(list diag.List) string {
	var codes []string
	for _, d := range list {
		codes = append(codes, string(d.Code))
	}
	slices.Sort(codes)
	return strings.Join(codes, " ")
}

func TestDependenciesAreTrusted(t *testing.T) {
	const (
		app      = "-- chemical.mod --\napplication app\nsource \"main.ch\"\nimport kit\n-- main.ch --\nstruct Mine { }\n"
		manifest = "-- libs/kit/chemical.mod --\nmodule kit\nsource \"kit.ch\"\n"
		source   = "-- libs/kit/kit.ch --\npublic func tool() { }\n"
		script   = "-- libs/kit/build.lab --\npublic func build(ctx : *mut BuildContext) : *mut Module { return ctx.get_unheard_of() }\n"

		spare        = "public func spare() { }\n"
		point        = "public struct Point { }\n"
		extension    = "extend Point { func norm() { } }\n"
		useExtension = "var p = Point { }; p.norm()"
	)
	cases := []struct {
		name, body, library string
		// want are the codes of a plain run, and wantWithLibs those with --include-libs.
		want, wantWithLibs string
	}{
		{"unknown annotation", "tool()", manifest + source + "@pinned public struct Box { }\n", "", "E3110"},
		{"syntax in a body", "tool()", manifest + source + "func inner() { var n = 1 <=> 2 }\n", "", "E2110"},
		{"syntax in a declaration", "spare()", manifest + source + "public pure func spare() { }\n", "W1610", "E2110"},
		{"stray tokens", "tool()", manifest + source + "sealed struct Box { }\n", "W1610", "W1103"},
		{"local beside stray tokens", "var n = total", manifest + source + extension + "func sum() { var total = 1 }\n", "E3101 W1610", "E3101 W1103 W1103"},
		{"stray tokens at the start", "Box()", manifest + "-- libs/kit/kit.ch --\nrecord Box;\nfunc f() { }\n", "W1610", "W1103"},
		{"stray tokens at the end", "Box()", manifest + source + "record Box", "W1610", "W1103"},
		{"unknown construct", useExtension, manifest + source + point + extension, "W1610", "W1103 W1103"},
		{"indented construct", useExtension, manifest + source + point + " \t" + extension, "W1610", "W1103 W1103"},
		{"annotated construct", useExtension, manifest + source + point + "@inline " + extension, "W1610", "W1103 W1103"},
		{"leftover of a body", "tool()", manifest + source + "    return 1\n}\n", "", "W1103"},
		{
			"too many errors in a body", "spare()",
			manifest + source + "struct Box<T> { }\nfunc f() {\n" + strings.Repeat("var = = 1\n", 101) + "}\n" + spare,
			"W1610", "E2104" + strings.Repeat(" E2110", 100),
		},
		{"unclosed template", "spare()", manifest + source + "func f() { var n = 1 ` 2 }\n" + spare, "W1610", "E2102"},
		{"unclosed long string", "spare()", manifest + source + "func f() { var s = \"\"\"a }\n" + spare, "W1610", "E2102"},
		{"string that takes a brace", "spare(1)", manifest + source + "func f() { var s = \"a }\n" + spare, "E1102", "E1102 E2102"},
		{"string that takes its line", "tool()", manifest + source + "func f() { var s = \"a\n}\n", "", "E2102"},
		{"unclosed comment", "spare(); other()", manifest + source + "/* open\n" + spare, "E3101 W1610", "E3101 W1102"},
		{"unknown constructor", "var b = B(1)", manifest + source + "public struct B { @builds func of(n : int) { } }\n", "", "E3110"},
		{"annotated method", "var b = B(1)", manifest + source + "public struct B { @pure func of(&self) { } }\n", "E1105", "E1105 E3110"},
		{"leftover of a switch", "tool()", manifest + source + "    Kind.One, Kind.Two => { }\n}\n", "", "W1103"},
		{"old bounds", "tool()", manifest + source + "interface I { }\nfunc <T : I | I> keep(item : &T) { }\n", "", "E2116"},
		{"unresolved signature", "spare(1)", manifest + source + "public func spare(n : Gone) { }\n", "W1610", "E3101"},
		{"unknown statement", "tol()", manifest + "license \"MIT\"\n" + source, "E3101", "E2301 E3101"},
		{"unknown source condition", "spare()", manifest + "source \"more\" if plan9\n" + source, "W1610", "E2302"},
		{"unknown import form", "spare()", manifest + "import base features \"all\"\n" + source, "W1610", "E2301"},
		{"own type beside a gap", "var mine = Mine { }; mine.spare()", manifest + "source \"more\" if plan9\n" + source, "E3102 W1610", "E2302 E3102"},
		{"script that cannot be run", "spare()", script, "W1610", "E2304"},
		{"missing library", "tool()", manifest + "import base\n" + source, "E8006", "E8006"},
		{"missing source", "tool()", manifest + "source \"more\"\n" + source, "E8003", "E8003"},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			dir := extest.Unpack(t, app+"public func main() { "+c.body+" }\n"+c.library)
			if got := extest.RunIn(t, check.New(), dir).Diagnostics; codesOf(got) != c.want {
				t.Errorf("got %v, want %s", got, c.want)
			}
			if got := extest.RunIn(t, check.New(), dir, "--include-libs").Diagnostics; codesOf(got) != c.wantWithLibs {
				t.Errorf("with --include-libs got %v, want %s", got, c.wantWithLibs)
			}
		})
	}
}
