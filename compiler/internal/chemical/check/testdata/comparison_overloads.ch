// An overloaded comparison checks its right operand, and always gives a bool.
namespace core {
    namespace ops {
        interface PartialEq<Rhs = Self> {
            func eq(&self, other : Rhs) : bool
            func ne(&self, other : Rhs) : bool
        }
    }
}

struct Floor { var number : int }
impl core::ops::PartialEq<int> for Floor {
    func /*@eq*/eq(&self, other : int) : bool { return number == other }
    func /*@ne*/ne(&self, other : int) : bool { return number != other }
}

func compare(floor : Floor) {
    var /*:bool*/ground = /*~eq*/floor == 0
    var /*:bool*/upstairs = /*~ne*/floor != 0
    var named = floor == "lobby" // ERROR E1101
    var ordered = floor > 0 // ERROR E1108
    var swapped = 0 == floor // ERROR E1108
}
