// The arguments of a comptime function have to be known at compile time.
enum Level { Quiet, Loud }
comptime const preset = 4
comptime func twice(n : int) : int { return n * 2 }
comptime func thrice(n : int) : int { return twice(n) + n }
comptime func total(parts : [2]int) : int { return parts[0] + parts[1] }
comptime func describe(level : Level) {}
func measured() : int { return 1 }

func known() {
    const fixed = 3
    twice(1)
    twice(-fixed)
    twice(preset)
    twice(sizeof(long) as int)
    twice(twice(1))
    total([1, fixed])
    describe(Level.Loud)
}

func unknown(given : int, pointer : *int) {
    var changing = 3
    const copied = given
    twice(given) // ERROR E1120
    twice(changing) // ERROR E1120
    twice(copied) // ERROR E1120
    twice(-given) // ERROR E1120
    twice(measured()) // ERROR E1120
    twice(pointer[0]) // ERROR E1120
    total([1, given]) // ERROR E1120
}

// A parameter of a %runtime or %maybe_runtime type takes any value.
type Late = %maybe_runtime<int>
comptime func forward(n : %runtime<int>) : %runtime<int> { return n }
comptime func either(n : Late) {}
struct Amount {
    var units : int
    @implicit @make comptime func from(n : %maybe_runtime<int>) { return %runtime_value(Amount { units : n }) }
}
comptime func pay(amount : Amount) {}

func late(given : int) {
    forward(given)
    either(given)
    pay(given)
    twice(forward(given)) // ERROR E1120
}
