// What a type's own declarations can name, and what they have to declare.
struct Vessel { var /*@litres*/litres : int }
struct Kettle : Vessel {
    func isFull(&self) : bool { return /*=litres*/litres > 1 }
    @delete func drain(&mut self, slowly : bool) {} // ERROR E1125
}
struct Link<T> { var /*:*Link<T>*/next : *Link }

func stray(&self) {} // ERROR E3111
func strayType(value : *Self) {} // ERROR E3111

interface Heated { func heat(&self) }
impl Heated for Vessel {} // ERROR E1123

// A method hides a field of the same name, except in a literal.
struct Cup {
    var /*@field*/size : int
    func /*@method*/size(&self) : int { return 1 }
}
func fill() {
    var cup = Cup { /*=field*/size : 1 }
    cup./*=method*/size()
    var odd = Vessel { litres : 1, gallons : 1 } // ERROR E3102
    var unnamed : Vessel = { /*=litres*/litres : 1 }
}

func assignsToNoMember(number : int, pointer : *int) {
    number.part = 1 // ERROR E3102
    pointer.part.inner = 1 // ERROR E3102
}
