// The receivers that an extension method can have.
@static interface Clock { func now(&self) : int }
interface Timer { func left(&self) : int }
struct Watch { var hour : int }
impl Clock for Watch { func now(&self) : int { return hour } }
impl Timer for Watch { func left(&self) : int { return 0 } }

func (clock : &Clock) /*@isNoon*/isNoon() : bool { return clock.now() == 12 }
func <T : Timer> (timer : &T) /*@isDone*/isDone() : bool { return timer.left() == 0 }
func (watch : &mut Watch) /*@wind*/wind() { watch.hour = 0 }

func calls(watch : &Watch, pointer : *mut Watch) {
    watch./*=isNoon*/isNoon()
    watch./*=isDone*/isDone()
    pointer./*=wind*/wind()
    watch.wind() // ERROR E1107
}

func (timer : &Timer) notStatic() {} // ERROR E1124
func (watch : Watch) byValue() {} // ERROR E1124
func (number : &int) primitive() {} // ERROR E1124
func (watch : &Watch) wind() {} // ERROR E3103
