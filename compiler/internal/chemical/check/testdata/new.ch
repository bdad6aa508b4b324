// `new` gives a mutable pointer to a fresh value, or builds the value at a given address.
struct /*@Seed*/Seed { var /*@weight*/weight : int }
struct Pot {
    var litres : int
    @make func /*@sized*/sized(size : int) { return Pot { litres : size } }
}
type Bed = *mut Seed

func allocate() {
    var /*:*mut int*/number = new int
    var /*:*mut Seed*/blank = new /*=Seed*/Seed
    var /*:*mut Seed*/filled = new Seed { /*=weight*/weight : 2 }
    var /*:*mut Pot*/built = new /*~sized*/Pot(3)
    filled./*=weight*/weight = 3
    var byValue : Seed = new Seed // ERROR E1101
    var unknown = new Weed // ERROR E3101
}

func place(/*@spot*/spot : *mut Seed, bed : Bed, seed : Seed) {
    var /*:*mut Seed*/placed = new (/*=spot*/spot) Seed { weight : 1 }
    new (bed) Seed { weight : 1 }
    new (spot) Pot(1) // ERROR E1101
    new (seed) Seed { weight : 1 } // ERROR E1108
    new (nowhere) Seed { weight : 1 } // ERROR E3101
}
