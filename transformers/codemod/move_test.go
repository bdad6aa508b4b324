package codemod_test

import "testing"

func move(rule string, more ...string) []string { return append([]string{"--move", rule}, more...) }

// twoModules starts an archive of an application that imports the module lib.
const twoModules = `-- chemical.mod --
application app
source "src"
import "./lib"
-- lib/chemical.mod --
module lib
source "src"
`

func TestMoveInChemical(t *testing.T) {
	runAll(t, []scenario{
		{name: "to a new file, with its comments", words: move("open=src/door.ch"), archive: chemical(`«private »»const LIMIT = 3
«
/** Opens it. */
@inline
private func open() : int { return LIMIT } // at once
»»
func f() : int { return open() }«»
-- src/door.ch --
/** Opens it. */
@inline
func open() : int { return LIMIT } // at once»`)},
		{name: "with a carriage return in a string", words: move("a=src/a.ch"), archive: chemical(
			"func f() {}«\nfunc a() : *char { return \"\"\"x\ry\"\"\" }»\n-- src/a.ch --\nfunc a() : *char { return \"\"\"x\ry\"\"\" }»")},
		{name: "out of a file, which goes", words: move("a, b=src/main.ch"), archive: chemical(`func f() {}«
-- src/other.ch --
func a() {}
func b() {}»

func a() {}

func b() {}»`)},
		{name: "to a file that the manifest has yet to name", words: move("g=more/g.ch"), archive: `-- chemical.mod --
module app
source "src"«»

source "more/g.ch"»
-- src/main.ch --
func f() { g() }
«func g() {}»-- more/g.ch --
func g() {}»
`},
		{name: "into a namespace", words: move("Door=net::Door"), archive: chemical(`«struct Door {
    @make func make() { return Door {} }
}

»»namespace net {
    func pass(door : &Door) {}«»

    struct Door {
        @make func make() { return Door {} }
    }»
}
func f() { var door : «Door»net::Door» = «Door»net::Door»(); «Door»net::Door»::make() }`)},
		{name: "out of a namespace", words: move("net::open=::"), archive: chemical(`namespace net {
    const PORT = 1
«    func open() : int {
        return PORT
    }
»»}
func f() : int { return «net::»»open() }«»

func open() : int {
    return net::PORT
}»`)},
		{name: "with its namespace, away from a using", words: move("open=src/b.ch"), archive: chemical(`namespace io { func read() {} }
using namespace io
«public namespace net {
    public func open() { read() }
}
»»func f() { net::open() }
-- src/b.ch --
func g() {}«»

public namespace net {
    public func open() { io::read() }
}»`)},
		{name: "to a module, with the types of its signature", words: move("Size, area=lib:"), archive: twoModules + `-- lib/src/lib.ch --
public func other() {}
-- src/main.ch --
«struct Size { var w : int }
func area(size : *Size) : int { return size.w }
»»public func main() : int { return area(null) }«»
-- lib/src/main.ch --
public struct Size { var w : int }

public func area(size : *Size) : int { return size.w }»
`},
		{name: "with imports for it and for its users", words: move("twice=b/src/b.ch"), archive: `-- chemical.mod --
module app
source "src"
import { «twice as double, »»one } from "./a"
import "./c"«»
import { twice as double } from "./b"»
-- src/main.ch --
func f() : int { return double() + one() }
-- a/chemical.mod --
module a
source "src"
import "../base"
-- a/src/a.ch --
«public func twice() : int { return 2 * unit() }
»»public func one() : int { return 1 }
-- b/chemical.mod --
module b
source "src"«»

import "../base"»
-- b/src/b.ch --
func b() {}«»

public func twice() : int { return 2 * unit() }»
-- c/chemical.mod --
module c
import "../b"
-- base/chemical.mod --
module base
source "src"
-- base/src/base.ch --
public func unit() : int { return 1 }
`},
		{name: "a use that no configuration reaches", words: move("g=net::"), says: []string{"W1502"}, archive: chemical(`«func g() {}
»»func f() { comptime if(false) { g() } }«»

namespace net {
    func g() {}
}»`)},
	})
}

func TestMoveInScript(t *testing.T) {
	runAll(t, []scenario{
		{name: "imports follow", words: move("area=geometry/area.xan"), archive: script(`import { «area as size, »»unit } from "./shapes"
«import * as shapes from "./shapes"»import { area as size } from "./geometry/area"»
print(size(unit), «shapes.area»size»(1))
-- shapes.xan --
«import std.math

»»export let unit = 1
«»export »let scale = 2
«/// The area.
export fun area(side: Int) -> Int { math.max(side, scale) }
»-- geometry/area.xan --
import { max } from std.math
import { scale } from "../shapes"

/// The area.
export fun area(side: Int) -> Int { max(side, scale) }
»-- empty.xan --
// nothing`)},
		{name: "to its user, before its statements", words: move("unit=main.xan"), archive: script(`«import { unit } from "./shapes"»export let unit = 1»

print({ unit })
-- shapes.xan --
«export let unit = 1
»»export let other = 2`)},
		{name: "the comments in an import stay", words: move("area=area.xan"), archive: script(`«import {
    area, // in square metres
    unit, // one metre
} from "./shapes"»// in square metres
import {
    unit, // one metre
} from "./shapes"
import { area } from "./area"»
print(area(), unit)
-- other.xan --
«import { area /* only this */ } from "./shapes"»/* only this */
import { area } from "./area"»
print(area())
-- shapes.xan --
export let unit = 1
«export fun area() -> Int { 1 }
»»-- area.xan --
fun other() {}«»

export fun area() -> Int { 1 }»`)},
		{name: "the comments in deleted imports stay", words: move("area=main.xan"), archive: script(`import { other /* first */ } from "./shapes"
«import { area /* second */ } from "./shapes"
import { area as size /* third */ } from "./shapes"»/* second */
/* third */»
print(other, area(), «size»area»())«»

export fun area() -> Int { 1 }»
-- shapes.xan --
«export fun area() -> Int { 1 }
»»export let other = 2`)},
		{name: "a front passes it on", words: move("area=lib/area:"), archive: script(`import { area } from "./lib"
print(area())
-- lib/index.xan --
export * from "./square"«»
export { area } from "./area"»
-- lib/square.xan --
«»import { area } from "./area"

»export fun twice() -> Int { 2 * area() }
«export fun area() -> Int { 1 }
»»-- lib/area.xan --
fun other() {}«»

export fun area() -> Int { 1 }»`)},
	})
}

func TestRefusedMoves(t *testing.T) {
	refused := func(name, rule, archive string, says ...string) scenario {
		return scenario{name: name, words: move(rule), archive: archive, says: says, refused: true}
	}
	const platforms = "-- chemical.mod --\nmodule app\nsource \"src\"\nsource \"win\" if windows\n-- win/w.ch --\nfunc w() {}\n-- src/a.ch --\n"
	runAll(t, []scenario{
		refused("a method", "P::m=src/b.ch", chemical("struct P { func m(&self) {} }"), "E8214", "part of another"),
		refused("under a condition", "g=src/b.ch", chemical("if(def.windows) { func g() {} }"), "E8214", "condition"),
		refused("to another platform", "g=win/w.ch", platforms+"func g() {}\n", "E8214", "would be built for windows"),
		refused("a file to another platform", "src/a.ch=win/", platforms+"func g() {}\n-- src/b.ch --\nfunc b() {}\n", "E8214", "for windows"),
		refused("a linked name", "g=net::", chemical("func g() : int"), "E8214", "linker"),
		refused("a clash in C", "open=net::", chemical("func open() {}\nfunc netopen() {}"), "E8214", "app_netopen"),
		refused("a hidden name", "g=net::", chemical("func h() {}\nfunc g() { h() }\nnamespace net { func h() {} }"), "E8202"),
		refused("another name", "g=net", chemical("func g() {}"), "keeps the name"),
		refused("a cycle of modules", "g=lib:", twoModules+"-- lib/src/a.ch --\nfunc a() {}\n-- src/a.ch --\nfunc h() {}\nfunc g() { h() }\n", "E8214", "cycle"),
		refused("a cycle of files", "g=b.xan", script("fun h() { g() }\nfun g() { h() }"), "E8214", "cycle"),
		refused("a value with a side effect", "n=b.xan", script("fun next() -> Int { 1 }\nlet n = next()"), "E8214", "another time"),
		refused("statements that would run", "g=b.xan", script("fun g() {}\nfun main() { g() }\n-- b.xan --\nprint(1)"), "E8214", "statements"),
		refused("out of the target", "g=../g.xan", script("fun g() {}"), "E8214", "outside"),
		refused("into a package", "g=deps/web/g.xan", script("import \"pkg:web\"\nfun g() {}\n-- deps/web/index.xan --\nfun h() {}"), "E8214", "outside"),
		refused("a folder with no code", "notes/=old/", chemical("func a() {}\n-- notes/a.txt --\ntext"), "E8214", "no code"),
		refused("onto a file", "src/main.ch=src/b.ch", chemical("func a() {}\n-- src/b.ch --\nfunc b() {}"), "E8207"),
	})
}

func TestMoveFilesAndRenameModules(t *testing.T) {
	runAll(t, []scenario{
		{name: "a file that the manifest names", words: move("a.ch=src/b.ch"), archive: `-- chemical.mod --
module app
source "«a»src/b».ch"
-- «a»src/b».ch --
func f() {}
`},
		{name: "a module with its folder", words: []string{"--rename-module", "lib=base"}, archive: `-- chemical.mod --
module app
source "src"
import "./«lib»base»" as lib
-- src/a.ch --
func f() { lib::g() }
-- «lib»base»/chemical.mod --
module «lib»base»
source "src"
-- «lib»base»/src/g.ch --
public func g() {}
-- «lib»base»/README --
text
`},
		{name: "a folder at another depth", words: move("lib/=parts/lib/"), archive: `-- chemical.mod --
module app
import "./«»parts/»lib"
-- «»parts/»lib/chemical.mod --
module lib
source "../«»../»shared"
link c "own.c"
-- shared/g.ch --
public func g() {}
`},
		{name: "a module whose name the linker knows", words: []string{"--rename-module", "app=tool"}, refused: true, says: []string{"E8212", "app_g"},
			archive: chemical("public func g() : int")},
		{name: "a script", words: []string{"--rename-module", "shapes=lib/forms"}, archive: script(`import "./«shapes"»lib/forms" as shapes»
import { area } from "./«shapes»lib/forms».xan"
print(shapes.area(), area())
-- «shapes»lib/forms».xan --
import { one } from "«.»..»/units"
extern fun log() from "«.»..»/host.js"
export fun area() -> Int { one }
-- units.xan --
export let one = 1`)},
	})
}

func TestMovesOfALibrary(t *testing.T) {
	const rules = `-- rules.toml --
[[rule]]
rename-module = "text=words"
[[rule]]
move = "words:old::trim=words:new_home::trim"
[[rule]]
move = "words:pad=words:new_home::"
`
	runAll(t, []scenario{
		{name: "Chemical", words: []string{"--rules", "rules.toml", "--libs", "libs"}, archive: rules + `-- chemical.mod --
module app
source "src"
import «text»words»
-- src/a.ch --
func f() { «old»new_home»::trim(); «»new_home::»pad() }
-- libs/words/chemical.mod --
module words
source "src"
-- libs/words/src/a.ch --
public namespace new_home { public func trim() {} public func pad() {} }
`},
		{name: "EX Script", words: move("web:slug=web/text:slug"), archive: script(`import { «slug, »»page } from "pkg:web"«»
import { slug } from "pkg:web/text"»
print(slug(), page())
-- deps/web/index.xan --
import { slug } from "./text"
export fun page() -> String { slug() }
-- deps/web/text.xan --
export fun slug() -> String { "" }`)},
	})
}
