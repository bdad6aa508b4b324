// The scopes and the values of loops.
func counting(limit : int) {
    for(var /*@step*/step = 0; /*=step*/step < limit; /*=step*/step++) { limit -= /*=step*/step }
    for(var step = 0; step < limit; step++) {}
    limit = step // ERROR E3101
    for(var limit = 0; limit < 3; limit++) {} // ERROR E3103
}

func testedLast(/*@tries*/tries : int, share : double) {
    do { tries-- } while(/*=tries*/tries > 0)
    do { tries-- } while(share) // ERROR E1109
}

func values(n : int) {
    var /*:double*/found = loop {
        if(n > 9) { break 0.5 }
        n++
    }
    var /*:char*/sign = if(n < 0) '-' else '+'
}

// A lambda takes its result from its first return, which may be inside a loop.
func searching() {
    var /*:() => char*/first = () => { loop { return 'a' } }
}
