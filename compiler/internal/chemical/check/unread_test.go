package check_test

import "testing"

// TestUnreadDependency gives a library a part that ex does not understand. What that part may declare is silent
// in the importer, and what it cannot declare is still an error.
func TestUnreadDependency(t *testing.T) {
	cases := []struct{ name, library, user string }{
		{"unknown modifier", `public pure func area() : int { return 1 }`, `
func use() {
    var n : int = area()
    aera() // ERROR E3101
}`},
		{"error in a body", `public func area() : int { return side <=> 2 }`, `
func use() {
    var n : bool = area() // ERROR E1101
    side() // ERROR E3101
}`},
		{"member of a namespace", `public namespace geo { public trait Flat { } }`, `
func use(flat : &geo::Flat) { flat.anything() }
func misuse(flat : &geo::Flta) { } // ERROR E3102`},
		{"member of a type", `
public struct Tile {
    var side : int
    getter area() : int { return side * side }
}`, `
struct Mine { var side : int }
func use(tile : &Tile, mine : &Mine) {
    tile.area()
    tile.aera() // ERROR E3102
    mine.area() // ERROR E3102
    var made = Tile(1, 2)
    var converted : Tile = 3
    var sum = made + converted
    for(var part in tile) { }
}`},
		{"intact type beside damage", "public struct Tile { var side : int }\npublic pure func area() { }", `
func use(tile : Tile) {
    var made = Tile(1, 2) // ERROR E1105
    var converted : Tile = 3 // ERROR E1101
    var sum = tile + tile // ERROR E1108
}`},
		{"header of a type", `public struct Grid<T, const N : int> { func width(&self) : int { return N } }`, `
func use(grid : &Grid<int, int>) { grid.width() }
func make() { var grid = Grid<int, int>(4) }`},
		{"header of a function", `public func <T, const N : int> fill(value : T) : T { return value }`, `
func use() {
    fill<int, int>(1)
    fill()
}`},
		{"unresolved signature", `public func <T> open(path : Missing<T>) : Absent { }`, `
func use() {
    open(1).anything()
    open() // ERROR E1102
}`},
		{"type that inference needs", `
public variant Outcome<T, E> { Good(value : T) Bad(reason : E) }
public sealed struct Reason { }
public func report(outcome : Gone) { }`, `
func first() : Outcome<int, Reason> { return Outcome.Good(1) }
func second() : Reason { return Outcome.Good(1) }
func use() {
    report(Outcome.Good(1))
    var typed : Reason = Outcome.Good(1)
    var untyped = Outcome.Good(1) // ERROR E1103
}`},
		{"payload of a case", `public variant Shape { Ring(inner : int, weak outer : int) }`, `
func use(shape : Shape) { var Ring(inner, outer) = shape else unreachable }`},
		{"method of an interface", `public interface Shape { func area(&self, weak scale : int) : int { return 0 } }`, `
struct Mine { }
impl Shape for Mine { }`},
		{"stray tokens", "public struct Tile { }\nextend Tile { func area(tile : &Tile) : int { return 1 } }", `
func use(tile : &Tile) {
    tile.area()
    tile.aera() // ERROR E3102
}`},
		{"unknown macro", `#record Tile { side, area }`, `
func use(tile : &Tile) { }
func misuse(tile : &Tlie) { } // ERROR E3101`},
		{"extension of a primitive", `public func (n : &int) squared() : int { return 0 }`, `
func use(n : int) {
    n.squared()
    n.sqaured() // ERROR E3102
}`},
		{"unknown condition", `if(def.plan9) { public func dial() { } } else { public func connect() { } }`, `
func use() {
    connect()
    conect() // ERROR E3101
}`},
		{"overloads", "public func show(n : int) { }\npublic func show(a : bool, b : bool) { }", `
func use() { show(1) }`},
		{"old bounds and bases", `
public interface Hash { func hash(&self) : int }
public interface Same { }
public struct Key : Hash, Same { func hash(&self) : int { return 0 } }
public struct Map<K : Hash | Same, V> { func get(&self, key : &K) : *V { return null } }`, `
func compare(same : &Same) { }
func use(map : &Map<Key, bool>, key : &Key) {
    var /*:*bool*/found = map.get(key)
    compare(key)
    key.hsah() // ERROR E3102
    map.gte(key) // ERROR E3102
}`},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			ctx := load(t, manifest+"import geometry\n-- src/main.ch --\n"+c.user+"\n"+
				"-- libs/geometry/chemical.mod --\nmodule geometry\nsource \"lib.ch\"\n-- libs/geometry/lib.ch --\n"+c.library+"\n")
			checkMarks(t, ctx.Analyze())
			checkDiagnostics(t, ctx)
		})
	}
}
