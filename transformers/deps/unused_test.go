package deps

import (
	"errors"
	"path/filepath"
	"strings"
	"testing"

	"ex/compiler"
	"ex/compiler/edit"
	"ex/compiler/extest"
)

const application = "-- chemical.mod --\napplication app\nsource \"a.ch\"\n-- a.ch --\n"

func expectText(t *testing.T, got, want string) {
	t.Helper()
	if filepath.ToSlash(got) != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

// listed returns the lines of a report without their places.
func listed(t *testing.T, archive string, words ...string) string {
	t.Helper()
	var lines []string
	for line := range strings.Lines(extest.Run(t, New(), archive, append(words, "--unused")...).Stdout) {
		if _, text, hasPlace := strings.Cut(line, ": "); hasPlace {
			line = text
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "")
}

func TestASyntaxErrorKeepsWhatItsFileSpells(t *testing.T) {
	for _, broken := range []string{"var n = 1 + ) store()", "puts(\"open\n store()", "/* store()", "if(true) { store("} {
		code := "func store() { flush() }\nfunc flush() {}\nfunc idle() {}\nfunc main() {\n" + broken + "\n}\n"
		expectText(t, listed(t, application+code), "unused function idle\n")
	}
	expectText(t, listed(t, "-- main.xan --\nfun store() {}\nfun idle() {}\nfun main() { let n = 1 + ) store() }\n", "main.xan"), "unused function idle\n")
}

func TestFieldsThatAreNeverRead(t *testing.T) {
	const code = `struct Stats {
    var hits : int
    var misses : int
    var inner : Inner
    var stale : int
    func rate(&self) : int { return hits }
}
struct Inner { var depth : int }
union Bits { var whole : int; var real : float }
@extern struct Foreign { var padding : int }
func idle(s : &Stats) : int { return s.stale }
func main(bits : *Bits, foreign : *Foreign) : int {
    var s = Stats { hits : 1, misses : 2, inner : Inner { depth : 0 }, stale : 0 }
    s.misses = 3
    return s.rate() + s.inner.depth
}
`
	expectText(t, listed(t, application+code), "unused function idle\n\nfield Stats::misses is never read\nfield Stats::stale is never read\n")
	const script = `-- main.xan --
contract Named { name: String }
struct Pet { name: String, age: Int, tag: Int }
struct Point { x: Int, y: Int }
schema Form { email: String }
fun greet(who: Named) { print(who.name) }
fun main() {
    let pet = Pet { name: "Rex", age: 1, tag: 2 }
    greet(pet)
    let { tag } = pet
    match Point(tag, 2) { Point(a, b) => print(a, b) }
    let _ = Form.parse("")
}
`
	expectText(t, listed(t, script, "main.xan"), "field Pet.age is never read\n")
	if result := extest.Run(t, New(), script, "main.xan", "--unused"); result.Err != nil {
		t.Errorf("a field alone fails the run: %v", result.Err)
	}
}

func TestDeleting(t *testing.T) {
	result := extest.Run(t, New(), `-- chemical.mod --
application app
source "a.ch"
import "./spare" // for later
-- spare/chemical.mod --
module spare
source "a.ch"
-- spare/a.ch --
public func part() {}
-- a.ch --
// Licence.

/** Is called by nothing. */
@inline
func first() { second() }

// Is called by the first.
func second() {} // at its end

/** Starts. */
func main() {}

func debug_dump() { format() }

func format() {}

struct Last {}
`, "--unused", "--write", "--keep", "debug_*")
	if result.Err != nil {
		t.Fatal(result.Err, result.Diagnostics)
	}
	expectText(t, result.File(t, "a.ch"), "// Licence.\n\n/** Starts. */\nfunc main() {}\n\nfunc debug_dump() { format() }\n\nfunc format() {}\n")
	expectText(t, result.File(t, "chemical.mod"), "application app\nsource \"a.ch\"\n")
}

func TestDeletingInAScript(t *testing.T) {
	result := extest.Run(t, New(), `-- main.xan --
import { a, b, c } from "./letters"
// For the totals.
import std.lists

struct Pen {
    /// Is never called.
    fun lift() {}

    fun draw() {}
}

fun main() { b(); Pen {}.draw() }
-- letters.xan --
export fun a() {}
export fun b() {}
export fun c() {}
`, "main.xan", "--unused", "--write")
	if result.Err != nil {
		t.Fatal(result.Err, result.Diagnostics)
	}
	expectText(t, result.File(t, "main.xan"), "import { b } from \"./letters\"\n\nstruct Pen {\n    fun draw() {}\n}\n\nfun main() { b(); Pen {}.draw() }\n")
	expectText(t, result.File(t, "letters.xan"), "export fun b() {}\n")
}

func TestNothingIsDeletedFromAProgramWithErrors(t *testing.T) {
	const code = "func idle() {}\nfunc main() { var n = 1 + ) }\n"
	result := extest.Run(t, New(), application+code, "--unused", "--write")
	if !errors.Is(result.Err, edit.ErrRefused) {
		t.Errorf("the error is %v", result.Err)
	}
	expectText(t, result.File(t, "a.ch"), code)
}

func TestFlagsThatNeedUnused(t *testing.T) {
	for _, words := range []string{"--write", "--keep a", "--unused --partial"} {
		err := extest.Run(t, New(), application, strings.Fields(words)...).Err
		if !errors.Is(err, compiler.ErrUsage) {
			t.Errorf("%s: the error is %v", words, err)
		}
	}
}

func TestOverridesHaveEdges(t *testing.T) {
	expect(t, `-- main.xan --
class Base { fun size() -> Int { 1 } }
class Middle extends Base { override fun size() -> Int { super.size() } }
class Leaf extends Middle { override fun size() -> Int { 3 } }
fun main() { let base: Base = Leaf(); print(base.size()) }
`, map[string]string{"main.xan --graph calls --no-deps --format edges": `
main:Middle.size main:Base.size
main:main main:Base.size
main:main main:Middle.size
main:main main:Leaf.size
`})
}

func TestWhatAnUnreadPartOfALibraryMayNeedIsKept(t *testing.T) {
	const project = "-- chemical.mod --\napplication app\nsource \"a.ch\"\nimport lib\n-- libs/lib/chemical.mod --\nmodule lib\nsource \".\"\n"
	const implementer = `struct Square { var side : int }
func one() : int { return 1 }
impl Shape for Square { func area(&self) : int { return one() } }
func main() { var square = Square { side : 1 }
    draw(square.side) }
func idle() {}
`
	for library, program := range map[string]string{
		"public trait Shape { func area(&self) : int }\npublic func draw(n : int) {}":           implementer,
		"public interface Shape { newer func area(&self) : int }\npublic func draw(n : int) {}": implementer,
		"public fn draw(n : int) {}": "func main() { draw(1) }\nfunc idle() {}\n",
	} {
		expectText(t, listed(t, project+"-- libs/lib/a.ch --\n"+library+"\n-- a.ch --\n"+program), "unused function idle\n")
	}
}

func TestCommentsThatStartAFileOutliveItsFirstImport(t *testing.T) {
	const licence = "// Made by Ada.\n// Share it freely.\n"
	const rest = "\nfun main() {}\n"
	for _, start := range []string{"", "\n", "\uFEFF", "#!/usr/bin/env ex\n"} {
		result := extest.Run(t, New(), "-- main.xan --\n"+start+licence+"import std.lists\n"+rest, "main.xan", "--unused", "--write")
		if result.Err != nil {
			t.Fatal(result.Err, result.Diagnostics)
		}
		expectText(t, result.File(t, "main.xan"), start+licence+rest)
	}
}

func TestWhatAFileOutsideTheTargetSpellsIsKept(t *testing.T) {
	const scripts = `-- main.xan --
import { first } from "./lib"
fun main() { first() }
-- lib.xan --
export fun first() {}
export fun second() { inner() }
fun inner() {}
export fun idle() {}
-- tools/tool.xan --
import { second } from "../lib"
fun main() { second() }
`
	expectText(t, listed(t, scripts, "main.xan"), "unused function idle\n")
	const sources = `func main() {}
func helper() {}
func idle() {}
-- extra/b.ch --
func other() { helper() }
-- .cache/c.ch --
func hidden() { idle() }
-- apart/chemical.mod --
module apart
-- apart/d.ch --
func idle() {}
`
	expectText(t, listed(t, application+sources), "unused function idle\n")
}

func TestCommentsThatOnlyStandNearDeadCodeStay(t *testing.T) {
	const (
		header = "// a.ch: the screen\n// Made by Ada.\n"
		width  = "const WIDTH = 80 // columns; must match\n                 // the value in config.h\n"
		height = "const HEIGHT = 24 // rows,\n                  // without the status line\n"
		main   = "func main() : int { return WIDTH }\n"
	)
	result := extest.Run(t, New(), application+header+"func idle() {}\n"+width+height+main, "--unused", "--write")
	if result.Err != nil {
		t.Fatal(result.Err, result.Diagnostics)
	}
	expectText(t, result.File(t, "a.ch"), header+width+main)
}
