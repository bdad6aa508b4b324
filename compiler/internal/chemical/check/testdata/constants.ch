// Compile-time values size arrays and choose branches.
namespace board { comptime const /*@side*/side = 8 }
comptime const squares = board::side * board::side

func lengths() {
    var /*:[8]int*/row : [board::/*=side*/side]int
    var /*:[64]int*/all : [squares]int
    var /*:[8]int*/cast : [board::side as u64]int
}

func branches() {
    comptime if(board::side == 8) { var /*@live*/size = 1 } else { var size = nowhere }
    /*=live*/size = 2
}

type Word = if(def.is64Bit) u64 else u32
type Path = if(def.windows) Nowhere else *char
func chosen(word : Word, path : *Path) {
    var /*:u64*/sum = word + word
    var text : **char = path
}

func flags() {
    var /*:bool*/known = def.posix
    var unknown = def.toaster // ERROR E3102
}
