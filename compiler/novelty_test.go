package compiler_test

import (
	"fmt"
	"testing"

	"ex/compiler/extest"
)

func TestNoveltyTakesOnlyWhatItNeeds(t *testing.T) {
	ctx := extest.Load(t, `-- chemical.mod --
module app
source "app.ch"
import door
-- app.ch --
func main() : int { return 0 }
-- libs/door/chemical.mod --
module door
source "door.ch"
import hinge
-- libs/door/door.ch --
func open() { comptime if(def.windows) { turn() } }
-- libs/hinge/chemical.mod --
module hinge
source "hinge.ch"
-- libs/hinge/hinge.ch --
public func turn() { }
func oil() { turn() }
`, "--target", "linux-x86_64")
	variant := ctx.Variants()[0]
	program := variant.AnalyzeNovelty()
	var got []string
	for file := range program.Files() {
		got = append(got, fmt.Sprint(file.Name, " ", variant.IsNovel(file.Tree)))
	}
	for _, use := range program.References(program.Lookup("turn")[0]) {
		got = append(got, use.File.Name+" "+use.Role.String())
	}
	if want := "[hinge.ch false door.ch true door.ch call]"; fmt.Sprint(got) != want {
		t.Errorf("got %v, want %s", got, want)
	}
}
