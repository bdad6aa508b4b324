// Expressions that cannot be read or written in the way that is asked.
func nothing() {}
func count() : int { return 1 }

func reading(number : int, borrowed : &int) {
    var stored = nothing() // ERROR E1114
    var pointee = *number // ERROR E1108
    var sum = borrowed + 1 // ERROR E1108
    var /*:int*/read = *borrowed + 1
    var address : *void = count
}

func writing() {
    count() = 2 // ERROR E1107
}
