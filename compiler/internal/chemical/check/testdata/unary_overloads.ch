// A unary operator on a struct calls the method of its interface in core::ops.
namespace core {
    namespace ops {
        interface Neg<Output> { func neg(&self) : Output }
        interface Not<Output> { func not(&self) : Output }
        interface BitNot<Output> { func bitnot(&self) : Output }
        interface Increment {
            func inc_pre(&mut self) : &Self
            func inc_post(&mut self) : Self
        }
        interface Decrement {
            func dec_pre(&mut self) : &Self
            func dec_post(&mut self) : Self
        }
    }
}

struct Dial { var notch : int }
impl core::ops::Neg<long> for Dial { func /*@neg*/neg(&self) : long { return 0 } }
impl core::ops::Not<bool> for Dial { func /*@not*/not(&self) : bool { return notch == 0 } }
impl core::ops::BitNot<u8> for Dial { func /*@bitnot*/bitnot(&self) : u8 { return 0 } }
impl core::ops::Increment for Dial {
    func /*@upFirst*/inc_pre(&mut self) : &Dial { return self }
    func /*@upLater*/inc_post(&mut self) : Dial { return Dial { notch : notch++ } }
}
impl core::ops::Decrement for Dial {
    func /*@downFirst*/dec_pre(&mut self) : &Dial { return self }
    func /*@downLater*/dec_post(&mut self) : Dial { return Dial { notch : notch-- } }
}

func overloaded(dial : Dial, borrowed : &Dial) {
    var /*:long*/negated = /*~neg*/-dial
    var /*:bool*/off = /*~not*/!dial
    var /*:u8*/flipped = /*~bitnot*/~dial
    var /*:&Dial*/raised = /*~upFirst*/++dial
    var /*:Dial*/beforeRaising = /*~upLater*/dial++
    var /*:&Dial*/lowered = /*~downFirst*/--dial
    var /*:Dial*/beforeLowering = /*~downLater*/dial--
    var /*:long*/throughReference = /*~neg*/-borrowed
}

// A method of the right name is not enough without the impl.
struct Knob { func neg(&self) : int { return 0 } }
func notOverloaded(knob : Knob) {
    var negated = -knob // ERROR E1108
    var off = !knob // ERROR E1108
    var flipped = ~knob // ERROR E1108
    knob++ // ERROR E1108
}
