// What & and &raw can be applied to.
struct Pin { var number : int }
comptime const pins = 40
func count() : int { return 1 }
func pin() : Pin { return Pin { number : 1 } }

func stored(n : int, borrowed : &Pin) {
    var /*:&int*/shared = &n
    var /*:&mut int*/writable = &mut n
    var /*:*mut int*/pointer = &raw mut n
    var /*:*Pin*/target = &raw borrowed
}

func notStored() {
    var literal = &raw 1 // ERROR E1110
    var result = &count() // ERROR E1110
    var early = &raw pins // ERROR E1110
    var /*:&Pin*/temporaryStruct = &pin()
}

// A temporary is passed by reference without an &, but only to be read.
func read(n : &int) {}
func write(n : &mut int) {}
func temporaries() {
    read(count())
    write(count()) // ERROR E1101
}
