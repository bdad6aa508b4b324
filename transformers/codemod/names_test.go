package codemod_test

import (
	"slices"
	"strings"
	"testing"
)

func TestNamesInC(t *testing.T) {
	clash := func(name string) []string { return []string{"E8211", "would both be `" + name + "`"} }
	reserved := []string{"E8210", "reserved"}
	const other = "-- src/other.ch --\n"
	runAll(t, []scenario{
		{name: "private in another file", words: rename("mine=theirs"), refused: true, says: clash("app_theirs"),
			archive: chemical("private func mine() {}") + other + "private var theirs : int = 1\n"},
		{name: "private types", words: rename("Mine=Theirs"), refused: true, says: clash("struct app_Theirs"),
			archive: chemical("private struct Mine {}") + other + "private struct Theirs {}\n"},
		{name: "private enums leave no name", words: rename("Mine=Theirs"),
			archive: chemical("private enum «Mine»Theirs» { A }") + other + "private enum Theirs { B }\n"},
		{name: "a private generic is its module's", words: rename("mine=theirs"), refused: true, says: []string{"E8211", "already"},
			archive: chemical("func mine() {}") + other + "private func <T> theirs() {}\n"},
		{name: "a private generic hides no import", words: rename("mine=theirs"), refused: true, says: []string{"E8211", "already"},
			archive: withLibrary("private func <T> mine() {}", "public func theirs() {}")},
		{name: "never compiled together", words: rename("mine=theirs"),
			archive: chemical("if(def.windows) { private func «mine»theirs»() {} }") + other + "if(!def.windows) { private func theirs() {} }\n"},
		{name: "together on another platform", words: rename("mine=theirs"), refused: true, says: clash("app_theirs"),
			archive: chemical("private func mine() {}") + other + "if(def.android) { private func theirs() {} }\n"},
		{name: "member of a namespace", words: rename("begin=diskread"), refused: true, says: clash("app_diskread"),
			archive: chemical("namespace disk { func read() {} }\nfunc begin() {}")},
		{name: "namespace", words: rename("tape=disk"), refused: true, says: clash("app_diskread"),
			archive: chemical("namespace tape { func read() {} }") + other + "func diskread() {}\n"},
		{name: "type with an extension", words: rename("Tape=Disk"), refused: true, says: clash("app_Diskread"),
			archive: chemical("struct Tape {}\nfunc Diskread() {}") + other + "func (t : &Tape) read() {}\n"},
		{name: "method of an impl", words: rename("begin=Reads_Disk_read"), refused: true, says: clash("app_Reads_Disk_read"),
			archive: chemical("interface Reads { func read(&self) }\nstruct Disk {}\nimpl Reads for Disk { func read(&self) {} }\nfunc begin() {}")},
		{name: "a type and a function are apart", words: rename("begin=diskHead"),
			archive: chemical("namespace disk { struct Head {} }\nfunc «begin»diskHead»() {}")},
		{name: "a library's external", words: rename("begin=start"), refused: true, says: clash("app_start"),
			archive: withLibrary("func begin() {}", "@extern func app_start()")},
		{name: "hidden by a parameter", words: rename("sum=total"), refused: true, says: clash("app_total"),
			archive: chemical("var sum : int = 0\nfunc f(app_total : int) : int { return sum }")},
		{name: "a parameter that hides nothing", words: rename("sum=total"),
			archive: chemical("var «sum»total» : int = 0\nfunc f(app_total : int) : int { return app_total }")},
		{name: "hides a global", words: rename("f::n=app_total"), refused: true, says: clash("app_total"),
			archive: chemical("var total : int = 0\nfunc f(n : int) : int { return total }")},
		{name: "hides a default value", words: rename("f::n=app_total"), refused: true, says: clash("app_total"),
			archive: chemical("var total : int = 0\nfunc g(x : int = total) {}\nfunc f(n : int) { g() }")},
		{name: "hides an external in a namespace", words: rename("f::n=getpid"), refused: true, says: clash("getpid"),
			archive: chemical("namespace os { @extern func getpid() : int }\nfunc f(n : int) : int { return os::getpid() }")},
		{name: "a type of C", words: rename("f::n=uint8_t"), refused: true, says: reserved, archive: chemical("func f(n : int) {}")},
		{name: "a field can be named like a type of C", words: rename("S::n=uint8_t"), archive: chemical("struct S { var «n»uint8_t» : int }")},
		{name: "a macro of C", words: rename("S::n=unix"), refused: true, says: reserved, archive: chemical("struct S { var n : int }")},
		{name: "a table of methods", words: rename("I::add=register"), refused: true, says: reserved,
			archive: chemical("interface I { func add(&self) }")},
		{name: "a blank", words: rename("S::n=_"), refused: true, says: reserved, archive: chemical("struct S { var n : int }")},
		{name: "declared by the compiler", words: rename("tools=def"), refused: true, says: reserved, archive: chemical("namespace tools {}")},
		{name: "an impl's table", words: rename("begin=Readsapp_Disk"), refused: true, says: clash("app_Readsapp_Disk"),
			archive: chemical("interface Reads {}\nstruct Disk {}\nfunc begin() {}") + other + "impl Reads for Disk {}\n"},
		{name: "hides an impl's table", words: rename("f::n=app_Readsapp_Disk"), refused: true, says: clash("app_Readsapp_Disk"),
			archive: chemical("interface Reads {}\nstruct Disk {}\nfunc f(n : int) {}") + other + "impl Reads for Disk {}\n"},
		{name: "a default method", words: rename("Reads::skip=seek"), refused: true, says: clash("app_Reads_Disk_seek"),
			archive: chemical("interface Reads { func skip(&self) {} }\nstruct Disk {}\nfunc Reads_Disk_seek() {}") + other + "impl Reads for Disk {}\n"},
		{name: "a function gets a prefix", words: rename("add=register"), archive: chemical("func «add»register»() {}")},
	})
}

func TestNamesInStoredData(t *testing.T) {
	const order = `enum Size { Small, Large = "L", Custom(inches: Int) }
struct Item { size: Size, extra: { note: String }, fun label() -> String { "" } }
struct Box<T> { content: T }
type Items = [String: Box<Item>?]
schema Order { items: Items }
struct Apart { content: Int }
`
	withJSON := func(code string) string {
		return withLibrary(code, `public namespace std {
    public interface Serializer<T, E> {}
    public interface Deserializer<T> {}
    public struct list<T> { var first : *T }
}
public struct JsonValue {}
public struct JsonEncoder {}
public struct JsonDecoder {}
public struct TypeDecoder<T> {}`)
	}
	const cart = `enum Size { Small = 1 }
struct Item { var size : Size }
struct Dated { var day : int }
if(def.android) { struct Note { var short_text : int } } else { struct Note { var text : int } }
struct Cart : Dated { var items : std::list<Item>; var note : Note }
#json(Cart)
`
	stored := []string{"E8212", "stored data"}
	var scenarios []scenario
	for _, name := range []string{"Box.content", "Item.size", "Size.Small", "Custom.inches", "main.xan:2:36"} {
		scenarios = append(scenarios, scenario{name: name, words: rename(name + "=Other"), refused: true, says: stored, archive: script(order)})
	}
	for _, name := range []string{"Cart::items", "Item::size", "Size::Small", "Dated::day", "Note::text", "Note::short_text"} {
		scenarios = append(scenarios, scenario{name: name, words: rename(name + "=Other"), refused: true, says: stored, archive: withJSON(cart)})
	}
	runAll(t, append(scenarios, []scenario{
		{name: "a case with a value", words: rename("Size.Large=Big"), archive: script(mark(order, "Large", "Big"))},
		{name: "a method", words: rename("Item.label=title"), archive: script(mark(order, "label", "title"))},
		{name: "another type", words: rename("Apart.content=amount"), archive: script(mark(order, "content: Int", "amount: Int"))},
		{name: "the type's own name", words: rename("Dated=Timed"), archive: withJSON(mark(cart, "Dated", "Timed"))},
		{name: "a schema in a function", words: rename("Item.size=amount"), refused: true, says: stored,
			archive: script("struct Item { size: Int }\nfun main() { schema Order { item: Item }\n let _ = Order.parse(\"\") }")},
		{name: "given to a validator", words: rename("Draft.size=amount"), refused: true, says: stored, archive: script(
			"struct Item { size: Int }\nschema Order { items: [Item] }\nstruct Draft { size: Int }\n" +
				"fun main() { let _ = Order.validate({ items: [Draft { size: 1 }] }) }")},
	}...))
}

// mark says that each occurrence of a text changes.
func mark(code, before, after string) string {
	return strings.ReplaceAll(code, before, "«"+before+"»"+after+"»")
}

func TestContractsThatAreTestedAtRunTime(t *testing.T) {
	const shapes = `contract Sized { fun «area»size»() -> Int, corners: Int }
struct Tile { corners: Int, fun «area»size»() -> Int { 1 } }
struct Field { fun area() -> Int { 2 } }
`
	runAll(t, []scenario{
		{name: "is", words: rename("Tile.area=size"), archive: script(shapes + "export fun f(v: Any) -> Bool { v is Sized }")},
		{name: "match", words: rename("Sized.area=size"),
			archive: script(shapes + "export fun f<T>(v: T) -> Int { match v { s: Sized => s.«area»size»(), _ => 0 } }")},
		{name: "a record", words: rename("Tile.corners=sides"),
			archive: script("struct Tile { «corners»sides»: Int }\nexport fun f(v: Any) -> Bool { v is { «corners»sides»: Int } }")},
		{name: "in modules that do not know each other", words: rename("Tile.area=size"), archive: script(
			"import { Tile } from \"./tile\"\nimport { f } from \"./probe\"\nfun main() { print(f(Tile {})) }") + `-- tile.xan --
export struct Tile { fun «area»size»() -> Int { 1 } }
-- probe.xan --
contract Sized { fun «area»size»() -> Int }
export fun f(v: Any) -> Bool { v is Sized }
`},
		{name: "would come to pass", words: rename("Field.extent=area"), refused: true, says: []string{"E8211"}, archive: script(
			"contract Sized { fun area() -> Int }\nstruct Field { fun extent() -> Int { 2 } }\nexport fun f(v: Any) -> Bool { v is Sized }")},
		{name: "never tested", words: rename("Tile.area=size"),
			archive: script("contract Sized { fun area() -> Int }\nstruct Tile { fun «area»size»() -> Int { 1 } }")},
	})
}

func TestRulesInTheOrderOfALibrarysAuthor(t *testing.T) {
	runAll(t, []scenario{
		{name: "a member and then its type", words: rename("Pair::a=first", rename("Pair=Couple")...), archive: withLibrary(
			"func f(p : &«Pair»Couple») : int { return p.«a»first» }", "public struct Couple { var first : int }")},
		{name: "from the inside out", words: slices.Concat(rename("geo::Pair::a=first"), rename("geo::Pair=Couple"), rename("geo=shapes")),
			archive: withLibrary("func f(p : &«geo»shapes»::«Pair»Couple») : int { return p.«a»first» }",
				"public namespace shapes { public struct Couple { var first : int } }")},
		{name: "twice", words: rename("open=start", rename("start=begin")...),
			archive: withLibrary("func f() { «open»begin»(); «start»begin»() }", "public func begin() {}")},
		{name: "and then rewritten", words: rename("open=start", rewrite("start($X)", "begin($X, 0)")...),
			archive: withLibrary("func f() { «open(1)»begin(1, 0)» }", "public func begin(a : int, b : int) {}")},
		{name: "in EX Script", words: slices.Concat([]string{"main.xan"}, rename("Pair.a=first"), rename("Pair=Couple")),
			archive: script("import { «Pair»Couple» } from \"./lib\"\nexport fun f(p: «Pair»Couple») -> Int { p.«a»first» }") +
				"-- lib.xan --\nexport struct Couple { first: Int }\n"},
		{name: "a name that never was", words: rename("Pair::b=second", rename("Pair=Couple")...), refused: true, says: []string{"Pair::b"},
			archive: withLibrary("func f(p : &Pair) {}", "public struct Couple { var first : int }")},
	})
}
