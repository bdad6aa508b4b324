type Count = u64
enum Gear : u8 { Low, High }
struct Label {
    var text : *char
    @implicit @make func /*@fromText*/fromText(from : *char) { return Label { text : from } }
    @make func /*@blank*/blank() { return Label { text : "" } }
}
struct Base { var id : int }
struct Derived : Base { var extra : int = 0 }

func show(label : &Label) {}
func inspect(base : *Base) {}
func optional(first : int, second : int = 2) {}
func format(text : *char, rest : any...) {}

func conversions(signed : int, unsigned : uint, bytes : *mut u8, derived : *Derived) {
    var count : Count = 1
    var wide : long = signed
    count = unsigned
    count = false
    signed = false // ERROR E1101
    count = Gear.Low
    count = signed // ERROR E1101
    count = -1 // ERROR E1101
    var gear : Gear = 1 // ERROR E1101
    var ratio : float = 1.5 // ERROR E1101
    var raw : *void = bytes
    var chars : *char = bytes // ERROR E1101
    var writable : *mut char = "text" // ERROR E1101
    var /*:uint*/kept = unsigned + 1
    var /*:long*/mixed = wide + unsigned
    var /*:[3]int*/sized : []int = [1, 2, 3]
    var odd = [1, "two"] // ERROR E1101
    inspect(derived)
    inspect(*derived) // ERROR E1101
    show(/*~fromText*/"hello")
    var made = /*~blank*/Label()
    show(&made)
    show(made) // ERROR E1101
    var none = Label(1, 2) // ERROR E1105
    var direct = Label { text : "" } // ERROR E1111
    var partial = Base {} // ERROR E1111
    var whole = Derived { Base : Base { id : 1 } }
}

func calls(callback : (n : int) => bool) {
    optional(1)
    optional() // ERROR E1102
    optional(1, 2, 3) // ERROR E1102
    format("", 1, 2)
    format() // ERROR E1102
    calls((/*:int*/n) => n > 0)
    calls((n) => "no") // ERROR E1101
    callback("one") // ERROR E1101
    unknown(1).more().evenMore // ERROR E3101
}

func returns(n : int) : int { // ERROR E1106
    while(n > 0) { return 1 }
}
func forever() : int { loop {} }
func either(n : int) : int { if(n > 0) { return 1 } else if(n < 0) { return } else { return 0 } } // ERROR E1106
func quiet() { return 1 } // ERROR E1101
