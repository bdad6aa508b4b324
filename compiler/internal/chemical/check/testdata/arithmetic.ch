// The types of the built-in operators.
enum Suit : u8 { Clubs, Hearts }

// An unsuffixed literal takes the type of the other operand, if it fits in that type.
func literals(byte : u8, small : i16) {
    var /*:u8*/onTheLeft = 2 * byte
    var /*:i16*/largest = small + 32767
    var /*:int*/tooLarge = small + 32768
    var /*:int*/shifted = 1 << byte
    var /*:char*/letter = 'x'
}

// Otherwise the wider type wins, and is signed if either operand is.
func widths(byte : u8, half : u16, small : i16, large : u64, huge : int128) {
    var /*:u16*/bothUnsigned = byte + half
    var /*:i64*/mixed = large + small
    var /*:int128*/widest = huge + large
    var /*:i16*/negated = -half
    var /*:u16*/inverted = ~half
    var /*:u16*/fromEnum = half + Suit.Hearts
}

func floats(count : int, ratio : float) {
    var /*:float*/scaled = count * ratio
    var /*:float*/divided = ratio / count
    var negated = !ratio // ERROR E1109
}

func pointers(start : *int, end : *int) {
    var /*:ulong*/distance = end - start
    var /*:*int*/next = start + 1
}

func membership(/*@suit*/suit : Suit) {
    var /*:bool*/listed = /*=suit*/suit in Suit.Clubs, Suit.Hearts
    var unlisted = suit in Suit.Spades // ERROR E3102
}
