// The compiler decides whether a function returns from the last statement of each block alone.
variant Door { Open() Shut() }

func everyCase(door : Door) : int {
    switch(door) {
        Open => { return 1 }
        Shut => { unreachable }
    }
}
func oneCaseFallsThrough(door : Door) : int { // ERROR E1106
    switch(door) {
        Open => { return 1 }
        Shut => {}
    }
}
func withDefault(n : int) : int {
    switch(n) {
        0 => { return 1 }
        default => { return 0 }
    }
}
func withoutDefault(n : int) : int { // ERROR E1106
    switch(n) { 0 => { return 1 } }
}

func empty() : int {} // ERROR E1106
func withoutElse(n : int) : int { if(n > 0) { return 1 } } // ERROR E1106
func inBareBlock() : int { { return 1 } } // ERROR E1106
func inUnsafeBlock() : int { unsafe { return 1 } }
func brokenLoop() : int { loop { break } } // ERROR E1106
