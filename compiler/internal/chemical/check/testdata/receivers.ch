// A method that takes `&mut self` needs a receiver that can be changed.
struct Valve {
    var turns : int
    func open(&mut self) { turns++ }
}
struct Boiler { var valves : [2]Valve; var spare : *mut Valve }

func elements(shared : &Boiler, owned : &mut Boiler) {
    owned.valves[0].open()
    shared.valves[0].open() // ERROR E1107
    owned.valves[0].turns = 1
    shared.valves[0].turns = 1 // ERROR E1107
    shared.spare.open()
}
