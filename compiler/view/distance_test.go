package view_test

import (
	"slices"
	"testing"

	"ex/compiler/extest"
)

const application = "-- chemical.mod --\napplication app\nsource \"src\"\n"

// Each program has a use that depends on a condition which is not around it, or not written as one.
func TestUsesThatAConditionDecidesFromAfar(t *testing.T) {
	for name, c := range map[string]struct{ program, symbol, want string }{
		"an impl for a type's alias": {application + `-- src/a.ch --
struct Real { var x : int }
struct Holder { type Item = Real }
interface Walks { func go(&self) }
interface Flies { func go(&self) }
if(def.test) { impl Walks for Holder::Item { func go(&self) {} } }
else { impl Flies for Holder::Item { func go(&self) {} } }
-- src/b.ch --
func run(r : &Real) { r.go() }
`, "src/a.ch:5:51", "call in src/b.ch if test"},
		"a provided flag": {application + `-- src/a.ch --
func helper() {}
func run() { provide def.windows as WIDE { comptime if(WIDE) { helper() } } }
`, "helper", "call in src/a.ch if windows"},
		"the C backend of the LLVM compiler": {application + `source "c.ch" if c and !tcc
-- src/a.ch --
func helper() {}
-- c.ch --
func entry() { helper() }
`, "helper", "call in c.ch if not tcc and c"},
		"a second module of one name": {application + `import "./a"
import "./b" if windows
-- src/a.ch --
func run() { comptime if(def.windows) { first() } }
-- a/chemical.mod --
module util
source "."
-- a/a.ch --
public func first() {}
-- b/chemical.mod --
module util
source "."
-- b/b.ch --
public func second() {}
`, "first", "call in src/a.ch if windows"},
		"an operator that finds a plain method": {application + `import core
-- src/a.ch --
struct Point { func lt(&self, other : &Point) : bool { return true } }
impl core::ops::Ord for Point {}
-- src/b.ch --
func less(a : &Point, b : &Point) : bool { return a < b }
-- libs/core/chemical.mod --
module core
source "."
-- libs/core/a.ch --
public namespace core { public namespace ops { public interface Ord { func lt(&self, other : &Self) : bool { return false } } } }
`, "Point::lt", "call in src/b.ch if "},
	} {
		t.Run(name, func(t *testing.T) {
			t.Chdir(extest.Unpack(t, c.program))
			got := usesOf(extest.Load(t, c.program, "--target", "linux").View(), c.symbol)
			if !slices.Contains(got, c.want) {
				t.Errorf("got %q, want %q among them", got, c.want)
			}
		})
	}
}

func TestAnInstanceThatOnlySomeBuildsNameChangesItsTwin(t *testing.T) {
	all := extest.Load(t, application+`-- src/a.ch --
struct Node { var n : int }
struct Box<T> { var v : T
    func get(&self) : T { return v } }
if(!def.windows) { struct Writer { var b : Box<*mut Node> } }
func take(p : *mut Node) {}
func use(b : &Box<*Node>) { take(b.get()) }
`, "--target", "linux").View()
	found := must(all.Diagnostics(all.Files()))
	if len(found) != 1 || found[0].Condition.String() != "windows" {
		t.Errorf("got %v, want one error on Windows", found)
	}
}
