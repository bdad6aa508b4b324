// When a switch needs a default.
variant Tide { /*@Low*/Low() Rising(speed : int) High() }
enum Coin { /*@Heads*/Heads, Tails }

func statements(tide : Tide, coin : Coin) {
    switch(tide) {
        /*=Low*/Low => {}
        Rising(speed) => {}
        High() => {}
    }
    switch(tide) {
        Low() => {}
        default => {}
    }
    switch(tide) { // ERROR E5101
        Low => {}
        High => {}
    }
    switch(coin) { Coin./*=Heads*/Heads => {} }
}

// The compiler counts branches, not the cases that they name.
func counted(tide : Tide) {
    switch(tide) { // ERROR E5101
        Low, High => {}
        Rising(speed) => {}
    }
    switch(tide) {
        Low => {}
        Low => {}
        High => {}
    }
}

// Only a variant can be covered without a default. Listing all of an enum does not do it.
func values(tide : Tide, coin : Coin) {
    var /*:char*/mark = switch(tide) {
        Low => 'l'
        Rising(speed) => 'r'
        High => 'h'
    }
    var /*:double*/odds = switch(coin) {
        Coin.Heads => 0.5
        default => 0.25
    }
    var side = switch(coin) { // ERROR E5101
        Coin.Heads => 1
        Coin.Tails => 2
    }
}

func subjects(flag : bool, letter : char, depth : double) {
    switch(flag) { true => {} }
    switch(letter) { 'a', 'b' => {} }
    switch(depth) { default => {} } // ERROR E1109
}
