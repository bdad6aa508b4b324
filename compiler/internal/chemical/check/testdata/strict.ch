// Rules of the compiler that one would not guess.
interface Sized { func size(&self) : int }
interface Sorted : Sized {}
impl Sorted for int {} // ERROR E1123
struct Cell<T> {
    var content : T
    @direct_init var misplaced : int = 0 // ERROR E1127
}
struct Tag {
    var id : int
    @implicit func /*@fromId*/fromId(number : int) : Tag { return Tag { id : number } }
    func next(&self) : Tag { return id + 1 } // ERROR E1101
}
struct Tape { @delete func cut(&mut self) {} }
struct Form {
    var tag : Tag
    var submit : %capture<() => void, Tape>
}
struct Range { var low : int; var high : int }
struct Blank { func make() {} }
struct Nest { union { var egg : int } inside; }
@inline struct Fast {} // ERROR E1127
namespace shop {
    func open() {}
    func open() {} // ERROR E3103
    private func till() {}
    struct Clerk { func steal() { till() } } // ERROR E3104
    func later() { var task = () => { till() } } // ERROR E3104
}

func literals() : Tag {
    var bare = Cell { content : 1 } // ERROR E1103
    var called = Cell() // ERROR E1103
    var empty = Cell<int> {} // ERROR E1111
    var stutter = Range { low : 1, low : 2 } // ERROR E1111 W1302
    var holder = Cell<Tag> {}
    var form = Form {}
    var nest = Nest {} // ERROR E1111
    var blank = Blank() // ERROR E1105
    var none = [] // ERROR E1111
    var nameless = { id : 1 } // ERROR E1111
    var zero = zeroed() // ERROR E1111
    var place : int = shop // ERROR E1101
    return /*~fromId*/1
}
func opaque(store : *shop) { store.open() } // ERROR E3102

func lambdas() {
    var /*:(*int) => *int*/guarded = (p : *int) => { if(p == null) { return null } return p }
    var branching = (n : int) => { if(n > 0) { return 1 } } // ERROR E1101
    var untyped = (n) => { n.field } // ERROR E3102
    var converting : () => Tag = () => 1 // ERROR E1101
}

func tapes(first : Tape, second : Tape, pointer : *Tape) {
    var shelf = [first]
    var again = first // ERROR E1116
    var declared : [1]Tape = [second]
    var unseen = second
    var cleared = zeroed<Cell<Tape>>() // ERROR E1111
    var reference = &*pointer
    var address = &raw *pointer // ERROR E1117
}

func <T, S : Sized> parameters(value : T) : S {
    if(value) {} // ERROR E1109
    value() // ERROR E1104
    for(var each in value) {} // ERROR E1113
    var made = T() // ERROR E1104
    var written = T {} // ERROR E1111
    return 1 // ERROR E1101
}
public func <T> exposes(tag : Tag) { // ERROR E3105
    var cell : *Cell<T> // ERROR E3105
}

var table : [2 * 8]int // ERROR E1120
type Table = [2 * 8]int
func preset(count : int = 2 * 8) {} // ERROR E1120
struct Span { var from : int = 0; var to : int = 0 }
const early = Span() // ERROR E1120
func raises() : int { throw 1 } // ERROR E1106
