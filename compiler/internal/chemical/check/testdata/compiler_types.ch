// The types and the values that are written with a %.
comptime func banner(text : %literal_string) {}
comptime func repeat(times : %literal<int>) { pad(times) }
comptime func pad(width : %literal<int>) {}
comptime func log(message : %expressive_string) {}

func literals(text : *char, /*@count*/count : int) {
    banner("hello")
    banner(1) // ERROR E1101
    repeat(3)
    repeat(count) // ERROR E1101
    log(`${/*=count*/count} left`)
}

func /*@emit*/emit(code : int) : bool { return true }
comptime func deferred(/*@code*/code : %maybe_runtime<int>) : %runtime<bool> {
    return %runtime_value(/*=emit*/emit(/*=code*/code))
}
comptime func mistaken() : %runtime<bool> {
    return %runtime_value(emit("one")) // ERROR E1101
}
