// What the compiler's front end lets through is no error, however wrong it is.
public interface Copy {}
interface Named { func name(&self) : *char }
struct Lamp { var /*@watts*/watts : int }
struct Pipe { @delete func close(&mut self) {} }
struct Rack<T> {
    var first : *T
    func copy(&self) : T where T : Copy { return *first }
}
struct Room { var pipes : Rack<Pipe> }
type Job = %capture<() => void, Pipe>

func <T : Named> greet(thing : &T) {}
func <T> insist(thing : &T) where T : Named {}
func drain(pipe : Pipe) {}
func lamp() : Lamp { return Lamp { watts : 1 } }

func jumps() {
    continue // ERROR W1303
    while(true) { var quit = () => { break } } // ERROR W1303
    break // ERROR E1115
}

func parts(count : int) {
    var wide = count[0] as long // ERROR W1304
    var anywhere : *void = &raw count[0] // ERROR W1304
    var element = count[0] // ERROR E1108
    var offset = offsetof(Lamp, /*=watts*/watts) + offsetof(Lamp, volts) // ERROR W1304
    var maker = lamp
    var power : int = maker./*=watts*/watts // ERROR W1304
    lamp.watts // ERROR E3102
}

func bounds(pipes : Rack<Pipe>, borrowed : &Rack<Pipe>, room : Room, lit : &Lamp) {
    pipes.copy() // ERROR E1126
    borrowed.copy() // ERROR W1305
    room.pipes.copy() // ERROR W1305
    greet(lit) // ERROR W1305
    insist(lit) // ERROR W1305
}

func captures(pipe : Pipe) {
    var job : Job = |pipe|() => {}
    drain(pipe) // ERROR W1306
}

comptime func chosen() : bool { return false }
func undecided(size : int) {
    const slots = 9
    comptime if(slots / 2 == 4 && slots % 2 == 1) { nowhere() } else { nowhere() } // ERROR E3101
    comptime if(slots / 0 == 1) { nowhere() }
    comptime if(chosen()) { nowhere() } else { var /*@kept*/kept = 1 }
    size = /*=kept*/kept
    comptime if(size > 1) {} // ERROR E1120
}

variant Mode { Off() Dimmed(level : int) }
struct Fixture {
    var /*@Lamp*/Lamp : int
    func room(&self) : u64 { return sizeof(/*=Lamp*/Lamp) }
}
struct Chain { var pipe : Pipe; var next : *Chain }
namespace attic {}
func oddities(chain : *Chain) {
    var twice = Lamp { watts : 1, /*=watts*/watts : nowhere } // ERROR W1302
    var mode : Mode.Dimmed = Mode.Off()
    var nothing : attic
    delete chain[0].next
    var next = chain[0].next // ERROR E1117
}
