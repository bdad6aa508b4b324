// A call of a type runs the first constructor that takes the arguments.
struct Key { @delete func melt(&mut self) {} }
struct Lock {
    var pins : int
    @make func /*@withPins*/withPins(count : int) { return Lock { pins : count } }
    @make func /*@named*/named(brand : *char) { return Lock { pins : 5 } }
    @make func /*@fitting*/fitting(key : Key) { return Lock { pins : 6 } }
}

func choose(key : Key) {
    var /*:Lock*/first = /*~withPins*/Lock(3)
    var second = /*~named*/Lock("brass")
    var none = Lock(true) // ERROR E1105
    var third = /*~fitting*/Lock(key)
    var again = Lock(key) // ERROR E1116
}

// A struct whose fields all have defaults gets a constructor named make.
struct Hinge { var angle : int = 90 }
struct Bolt { var length : int }
func generated() {
    var /*:Hinge*/called = Hinge()
    var /*:Hinge*/byName = Hinge.make()
    var incomplete = Bolt() // ERROR E1105
}
