package js_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"ex/compiler/extest"
)

var seeds = flag.Int("seeds", 60, "how many programs TestValuesBehaveAsCopies makes")

// TestValuesBehaveAsCopies runs random programs that pass values around and change them. Each has a twin
// in JavaScript that copies all of a value whenever it reads one, and the two have to print the same.
func TestValuesBehaveAsCopies(t *testing.T) {
	dir := extest.Unpack(t, "")
	var paths []string
	for seed := range *seeds {
		program := (&generator{random: rand.New(rand.NewPCG(uint64(seed), 0))}).program()
		name := strconv.Itoa(seed)
		must(t, os.WriteFile(filepath.Join(dir, name+".xan"), []byte(program.xan), 0o666))
		must(t, os.WriteFile(filepath.Join(dir, name+".mjs"), []byte(program.js), 0o666))
		path, result := compile(t, dir, name+".xan", layouts()[2])
		if result.Err != nil {
			t.Fatalf("seed %d: %v\n%s\n%s", seed, result.Err, errorsOf(result), program.xan)
		}
		paths = append(paths, path, filepath.Join(dir, name+".mjs"))
	}
	outputs := runAll(t, dir, paths)
	for seed := range *seeds {
		got := outputs[2*seed]
		want := outputs[2*seed+1]
		if got != want || !strings.HasSuffix(want, "end\n") {
			text, _ := os.ReadFile(filepath.Join(dir, strconv.Itoa(seed)+".xan"))
			expectLines(t, fmt.Sprint("seed ", seed), got, strings.Split(want, "\n"))
			t.Fatalf("%s", text)
		}
	}
}

// A twin is the same code in both languages.
type twin struct{ xan, js string }

// both fills each language's pattern with its side of the parts, for $0, $1 and so on.
func both(xan, js string, parts ...twin) twin {
	var xanParts, jsParts []string
	for index, part := range parts {
		xanParts = append(xanParts, "$"+strconv.Itoa(index), part.xan)
		jsParts = append(jsParts, "$"+strconv.Itoa(index), part.js)
	}
	return twin{strings.NewReplacer(xanParts...).Replace(xan), strings.NewReplacer(jsParts...).Replace(js)}
}

func same(pattern string, parts ...twin) twin { return both(pattern, pattern, parts...) }

// A shape is one of the types of the programs. Every list has two elements or more, so no index is out of bounds.
type shape int

const (
	ints  shape = iota // [Int]
	item               // Item, which holds ints
	items              // [Item]
	shelf              // Shelf, which holds items and a map of ints
	shapes
)

func (s shape) String() string { return [...]string{"Ints", "Item", "Items", "Shelf"}[s] }

const xanPrelude = `import std.json
type Ints = [Int]
type Items = [Item]
struct Item { n: Int, ints: Ints
    fun change(mut self) { self.n += 1; self.ints.push(0) }
    fun leak(mut self) -> Item { self.ints.push(1); let before = self; self.change(); before }
    fun around(mut self, action: fun()) { self.change(); action(); self.n += 1; self.change() }
    fun part() -> Ints { self.ints } }
struct Shelf { items: Items, table: [Int: Ints] }
class Box { ints: Ints, items: Items }
let box = Box([1, 2], [Item(1, [1, 2]), Item(2, [3, 4])])
let alias = box
let mut global = Item(0, [5, 6])
let mut kept: [Any] = []
fun keep<T>(value: T) -> T { kept.push(value); value }
fun same<T>(value: T) -> T { value }
fun after<T>(value: T, action: fun()) -> T { action(); value }
fun stir<T>(value: T) -> T { global.change(); box.ints.push(7); alias.items[0].change(); value }
fun show(value: Any) { print(json.stringify(value)) }
fun changeInts(mut value: Ints) -> Ints { value[0] += 1; value }
fun changeItem(mut value: Item) -> Item { kept.push(value.ints); value.change(); return value }
fun changeItems(mut value: Items) -> Items { value[1].change(); if value.length > 2 { keep(value) } else { value } }
fun changeShelf(mut value: Shelf) -> Shelf { value.items = changeItems(value.items); value }
`

const jsPrelude = `import fs from "node:fs";
const copy = structuredClone, Item = (n, ints) => ({ n, ints }), Shelf = (items, table) => ({ items, table });
const change = (item) => { item.n += 1; item.ints.push(0); };
const leak = (item) => { item.ints.push(1); const before = copy(item); change(item); return before; };
const around = (item, action) => { change(item); action(); item.n += 1; change(item); };
const box = { ints: [1, 2], items: [Item(1, [1, 2]), Item(2, [3, 4])] }, alias = box, kept = [];
let global = Item(0, [5, 6]);
const keep = (value) => { kept.push(copy(value)); return value; }, same = (value) => value;
const after = (value, action) => { action(); return value; };
const stir = (value) => { change(global); box.ints.push(7); change(alias.items[0]); return value; };
const print = (text) => fs.writeSync(1, text + "\n"), show = (value) => print(JSON.stringify(value));
const changeInts = (value) => { value[0] += 1; return value; };
const changeItem = (value) => { keep(value.ints); change(value); return value; };
const changeItems = (value) => { change(value[1]); return value.length > 2 ? keep(value) : value; };
const changeShelf = (value) => { value.items = changeItems(value.items); return value; };
`

type variable struct {
	name      string
	shape     shape
	isMutable bool
}

type generator struct {
	random    *rand.Rand
	variables []variable
	// count numbers names and values, and depth is how deeply the code is nested.
	count, depth int
	isInLoop     bool
	// hasClosures lets function literals change variables, which rules out most loans and moves.
	hasClosures bool
}

func (g *generator) program() twin {
	g.variables = []variable{{"global", item, true}, {"box.ints", ints, true}, {"alias.items", items, true}}
	// Code that sees only locals is where the most copies are left out.
	if g.random.IntN(2) == 0 {
		g.variables = nil
	}
	g.hasClosures = g.random.IntN(3) == 0
	var body twin
	for s := range shapes {
		body = same("$0$1\n", body, g.declare(s, true, g.literal(s)))
	}
	body = same("$0$1", body, g.block(20))
	for _, v := range g.variables {
		body = same("$0show($1);\n", body, same(v.name))
	}
	return both(xanPrelude+"fun main() {\n$0show(kept)\nprint(\"end\") }", jsPrelude+"$0show(kept); print(`end`);", body)
}

func (g *generator) number() twin {
	g.count++
	return same(strconv.Itoa(g.count))
}

func (g *generator) bind(s shape, isMutable bool) twin {
	name := "v" + g.number().xan
	g.variables = append(g.variables, variable{name, s, isMutable})
	return same(name)
}

func (g *generator) declare(s shape, isMutable bool, value twin) twin {
	if isMutable {
		return both("let mut $0 = $1;", "let $0 = $1;", g.bind(s, true), value)
	}
	return same("let $0 = $1;", g.bind(s, false), value)
}

// scope ends the variables that are bound between its call and that of its result.
func (g *generator) scope() (end func()) {
	outer := len(g.variables)
	g.depth++
	return func() {
		g.variables = g.variables[:outer]
		g.depth--
	}
}

func (g *generator) block(most int) (block twin) {
	for range 1 + g.random.IntN(most) {
		block = same("$0$1\n", block, g.statement())
		if g.random.IntN(3) == 0 {
			block = same("$0$1\n", block, g.changeAll())
		}
	}
	return block
}

// changeAll changes each level of each variable. That shows up a value that two of them hold,
// and leaves all values owned, so that the next statement has to share what it keeps.
func (g *generator) changeAll() (all twin) {
	for _, v := range g.variables {
		if v.isMutable {
			pattern := [...]string{"$1[0] += 1;", "$1.ints[0] += 1;", "$1[0].ints[0] += 1; $1[1].n += 1;", "$1.items[0].ints[0] += 1; $1.items[1].n += 1;"}[v.shape]
			all = same("$0"+pattern, all, same(v.name))
		}
	}
	return all
}

// place returns a variable or a part of one, and prefers the newer variables.
func (g *generator) place(s shape, isMutable bool) twin {
	candidates := slices.DeleteFunc(slices.Clone(g.variables), func(v variable) bool { return v.shape < s || isMutable && !v.isMutable })
	v := candidates[max(g.random.IntN(len(candidates)), g.random.IntN(len(candidates)))]
	path := []string{v.name}
	for outer := v.shape; outer > s; outer-- {
		path = append(path, [...]string{item: ".ints", items: "[" + strconv.Itoa(g.random.IntN(2)) + "]", shelf: ".items"}[outer])
	}
	return same(strings.Join(path, ""))
}

func (g *generator) literal(s shape) twin {
	part := g.value
	if !slices.ContainsFunc(g.variables, func(v variable) bool { return v.shape == shelf }) {
		part = g.literal
	}
	switch s {
	case ints:
		return same("[$0, $1]", g.number(), g.number())
	case item:
		return both("Item { n: $0, ints: $1 }", "Item($0, $1)", g.number(), part(ints))
	case items:
		return same("[$0, $1]", part(item), part(item))
	}
	return both("Shelf($0, [0: $1])", "Shelf($0, { 0: $1 })", part(items), part(ints))
}

func (g *generator) value(s shape) twin {
	defer g.scope()()
	name := same(s.String())
	switch choice := g.random.IntN(24); {
	case g.depth > 4:
	case choice < 2:
		return g.literal(s)
	case choice == 2:
		return same("keep($0)", g.value(s))
	case choice == 3:
		return same("same($0)", g.value(s))
	case choice == 4:
		return same("stir($0)", g.value(s))
	case choice == 5:
		return same("change$0($1)", name, g.value(s))
	case choice == 6 && g.hasClosures:
		return same("after($0, () => { $1 })", g.value(s), g.block(2))
	case choice == 7:
		return both("same({ $0 $1 })", "(() => { $0 return $1; })()", g.block(2), g.value(s))
	case choice < 14:
		return g.derived(s)
	}
	return both("$0", "copy($0)", g.place(s, false))
}

// derived returns a value that a method or an operator makes of another.
func (g *generator) derived(s shape) twin {
	choice := g.random.IntN(4)
	switch {
	case s == ints && choice == 0:
		return both("$0.part()", "$0.ints", g.value(item))
	case s == ints && choice == 1:
		return both("($0.table.values()[0])", "$0.table[0]", g.value(shelf))
	case s == ints:
		return both("($0.table[1] or $1)", "($0.table[1] ?? $1)", g.value(shelf), g.value(ints))
	case s == item && choice == 0:
		return both("$0.leak()", "leak($0)", g.place(item, true))
	case s == item && choice == 1:
		return both("$0.enumerate()[1].1", "$0[1]", g.value(items))
	case s == item:
		return both("($0.find(each => each.n > 9) or $1)", "($0.find((each) => each.n > 9) ?? $1)", g.value(items), g.value(item))
	case s == items && choice == 0:
		return both("$0.reversed()", "$0.toReversed()", g.value(items))
	case s == items && choice == 1:
		return both("$0[0..2]", "$0.slice(0, 2)", g.value(items))
	case s == items && choice == 2:
		return same("$0.filter(each => each.n >= 0)", g.value(items))
	case s == items:
		return same("$0.slice(0, 2).map($1 => $2)", g.value(items), g.bind(item, false), g.value(item))
	}
	return both("Shelf { ...$0, items: $1 }", "({ ...$0, items: $1 })", g.value(shelf), g.value(items))
}

func (g *generator) statement() twin {
	s := shape(g.random.IntN(int(shapes)))
	choice := g.random.IntN(20)
	switch {
	case choice < 3:
		return g.declare(s, choice == 0, g.value(s))
	case choice < 5:
		return same("$0 = $1;", g.place(s, true), g.value(s)).storedLast()
	case choice < 7:
		return same("show($0);", g.value(s))
	case choice < 11 && g.depth < 3:
		return g.nested(s)
	case choice < 14:
		return g.move(s)
	}
	return g.change()
}

// storedLast makes JavaScript evaluate the right side of an assignment before it looks for the place.
func (assignment twin) storedLast() twin {
	place, value, _ := strings.Cut(assignment.js, " = ")
	return twin{assignment.xan, "{ const value = " + value + " " + place + " = value; }"}
}

func (g *generator) change() twin {
	switch g.random.IntN(7) {
	case 5:
		seen := g.place(shape(g.random.IntN(int(shapes))), false)
		return both("$0.around(() => { kept.push($1) });", "around($0, () => { keep($1); });", g.place(item, true), seen)
	case 0:
		return same("$0.push($1);", g.place(ints, true), g.number())
	case 1:
		return same("$0[1] += $1;", g.place(ints, true), g.number())
	case 2:
		return both("$0.push($1);", "{ const value = $1; $0.push(value); }", g.place(items, true), g.value(item))
	case 3:
		return same("$0.table[1] = $1;", g.place(shelf, true), g.value(ints)).storedLast()
	case 4:
		return both("$0.table[0]?.push($1);", "$0.table[0].push($1);", g.place(shelf, true), g.number())
	}
	return both("$0.change();", "change($0);", g.place(item, true))
}

// move returns a statement of a form that may move a value.
func (g *generator) move(s shape) twin {
	choice := g.random.IntN(7)
	if choice < 3 {
		forms := [...]string{"$0 += [$1];", "$0 = $0 + [$1];", "$0 = [...$0, $1];"}
		return both(forms[choice], "$0 = [...copy($0), $1];", g.place(items, true), g.value(item)).storedLast()
	}
	place := g.place(s, true)
	if choice == 3 || g.depth > 3 {
		return both("$0 = change$1($0);", "$0 = change$1(copy($0));", place, same(s.String())).storedLast()
	}
	taken := both("$0", "copy($0)", place)
	if choice == 4 {
		s = ints
		place = same("$0.table[1]", g.place(shelf, true))
		taken = both("$0 or [0, 0]", "copy($0 ?? [0, 0])", place)
	}
	declaration := g.declare(s, true, taken)
	holder := g.variables[len(g.variables)-1].name
	changed := same(holder + [...]string{"", ".ints", "[0].ints", ".items[1].ints"}[s] + ".push(8);")
	var between twin
	switch g.random.IntN(3) {
	case 0:
		between = both("show($0);", "show($0 ?? null);", place)
	case 1:
		between = g.declare(s, false, both("$0", "copy($0)", same(holder)))
	}
	// Any later use of the holder would rule out the move.
	g.variables = slices.DeleteFunc(g.variables, func(v variable) bool { return v.name == holder })
	return both("$0 $1 $2 $3 = $4;", "$0 $1 $2 $3 = copy($4);", declaration, changed, between, place, same(holder))
}

func (g *generator) nested(s shape) twin {
	defer g.scope()()
	switch choice := g.random.IntN(5); {
	case choice == 0 && !g.isInLoop:
		g.isInLoop = true
		defer func() { g.isInLoop = false }()
		list := g.value(items)
		return both("for $1 in ($0) { if $1.ints.length > 5 { break }; $2 };", "for (const $1 of $0) { if ($1.ints.length > 5) break; $2 }",
			list, g.bind(item, false), g.block(3))
	case choice == 1:
		return both("for _ in 0..2 { $0 };", "for (const _ of [0, 1]) { $0 }", g.block(4))
	case choice == 2:
		return both("match ($0) { Item { ints: $1 } => { $2 } };", "{ const $1 = $0.ints; $2 }", g.value(item), g.bind(ints, false), g.block(3))
	case choice == 3 && g.hasClosures:
		name := same("f" + g.number().xan)
		return both("if true { let $0 = () => { $1 $2 }; show($0()); $3 show($0()); };", "{ const $0 = () => { $1 return $2; }; show($0()); $3 show($0()); }",
			append(append([]twin{name}, g.closure(s)...), g.block(2))...)
	}
	return both("if let $1 = ($0.table[1]) { $2 };", "{ const $1 = $0.table[1]; if ($1) { $2 } }", g.value(shelf), g.bind(ints, false), g.block(3))
}

// closure returns the statements and the value of a function literal.
func (g *generator) closure(s shape) []twin {
	defer g.scope()()
	return []twin{g.block(2), g.value(s)}
}
