// Captures, and what a lambda takes from the function type that is expected.
struct Closure { @delete func drop(&mut self) {} }
type Action = %capture<() => void, Closure>
type Callback<F> = %capture<F, Closure>

func captures(/*@count*/count : int) {
    var byValue : Action = |/*=count*/count|() => { var /*:int*/seen = /*=count*/count }
    var shared : Action = |&count|() => { var /*:&int*/seen = count }
    var writable : Action = |&mut count|() => { *count = 1 }
    var generic : Callback<(n : int) => int> = |count|(/*:int*/n) => n + count
    var plain : () => int = |count|() => count // ERROR E1101
    var missing : Action = |nowhere|() => {} // ERROR E3101
}

func signatures() {
    var /*:() => long*/written = () : long => { return 1 }
    var wrong = () : bool => { return "yes" } // ERROR E1101
    var fewer : (a : int, b : int) => int = (/*:int*/a) => a
}

func defaults(step : (from : int, by : int = 1) => int) {
    step(0)
    step(0, 2)
    step() // ERROR E1102
}
