package check_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"
)

func TestAdditionsKeepTheOrderOfTheGraph(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(8))
	const sides = 8
	var imports, modules strings.Builder
	for side := range sides {
		fmt.Fprintf(&imports, "import \"./side%d\"\n", side)
		fmt.Fprintf(&modules, "-- side%d/chemical.mod --\nmodule side%[1]d\nsource \"src\"\nimport \"../base\"\n", side)
		fmt.Fprintf(&modules, "-- side%d/src/a.ch --\npublic func (p : &Point) size() : int { return 1 }\n", side)
		for filler := range 200 * (sides - side) { // the first takes longest to outline
			fmt.Fprintf(&modules, "func filler%d() {}\n", filler)
		}
	}
	program := load(t, manifest+"import \"./base\"\n"+imports.String()+modules.String()+`-- base/chemical.mod --
module base
source "src"
-- base/src/a.ch --
public struct Point { var x : int }
-- src/main.ch --
func f(p : &Point) : int { return p.size() }
`).Analyze()
	var got []string
	for r := range program.FilesOf(program.Modules[len(program.Modules)-1])[0].References() {
		if r.Symbol.Name == "size" {
			got = append(got, r.Symbol.File.Module.Name)
		}
	}
	if len(got) != 1 || got[0] != "side0" {
		t.Errorf("size is from %v, want side0", got)
	}
}
