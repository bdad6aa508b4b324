interface Weighed {
    func /*@weight*/weight(&self) : int
    func /*@heavy*/heavy(&self) : bool { return /*=weight*/weight() > 10 }
}

struct Stone { var /*@grams*/grams : int }
impl Weighed for Stone { func /*@stoneWeight*/weight(&self) : int { return /*=grams*/grams } }
impl Weighed for int { func /*@intWeight*/weight(&self) : int { return *self } }

struct Box</*@T*/T> {
    var item : *mut /*=T*/T
    func /*@get*/get(&self) : *mut T { return item }
    func <U> swap(&self, other : *mut U) : Box<U> { return Box<U> { item : other } }
}
struct Crate<T = Stone> : Box<T> {}
type Boxes<T> = Box<Box<T>>

func <T> (box : &Box<T>) /*@peek*/peek() : *mut T { return box.item }
func <T : Weighed> weigh(thing : &T) : int { return thing./*=weight*/weight() }
func <T> blind(thing : &T) : int { return thing.weight() } // ERROR E3102
func <T> bounded(thing : &T) : int where T : Weighed { return thing./*=weight*/weight() }
func <T> same(value : T) : T { return value }
func <T> nothing() : *T { return null }

variant Maybe<T> {
    /*@Some*/Some(/*@value*/value : T)
    None()
}

func chains(crate : &Crate<Stone>, nested : &Boxes<Stone>, number : *mut int) {
    var /*:*mut Stone*/stone = crate./*=get*/get()
    stone./*=stoneWeight*/weight()
    stone./*=heavy*/heavy()
    nested.get().get()./*=grams*/grams
    crate./*=peek*/peek()./*=grams*/grams
    var /*:Box<int>*/swapped = crate.swap(number)
    swapped.get()./*=intWeight*/weight()
    var /*:double*/copy = same(1.5)
    var /*:Maybe<bool>*/found = Maybe.Some(true)
    var wanted : Maybe<u64> = Maybe.Some(1)
    var fromResult : *Stone = nothing()
    var vague = nothing() // ERROR E1103
    var many = same<int, int>(1) // ERROR E1103
    var wrong : Box<Stone> = swapped // ERROR E1101
    var text = same<int>("s") // ERROR E1101
}

func patterns(maybe : &Maybe<Stone>) : int {
    switch(maybe) {
        /*=Some*/Some(/*@bound*/stone) => { return /*=bound*/stone./*=grams*/grams }
        None() => {}
    }
    switch(maybe) { // ERROR E5101
        Some(a, b) => {} // ERROR E1112
    }
    if(var Some{/*~value*/value} = maybe) { return value./*=grams*/grams }
    var Nope(x) = maybe else return 0 // ERROR E3102
    var Some(/*:Stone*/last) = maybe else unreachable
    return last.grams
}

struct Shelf { var stones : Box<*mut Stone> }
func mutability(shelf : &mut Shelf, readOnly : Box<*Stone>, numbers : Box<*int>) {
    shelf.stones = readOnly // ERROR E1101
    var sameInstance : *mut Stone = *readOnly.get()
    var otherInstance : *mut int = *numbers.get() // ERROR E1101
}

@static interface Gauge<T> { func read(&self) : T }
impl Gauge<int> for Stone { func read(&self) : int { return 0 } }
impl Gauge<bool> for Shelf { func read(&self) : bool { return true } }

variant Reading { Taken(amount : int) Missed() }
func <T> misread(r : Reading) : int {
    var Taken(sum) = r else return 0 // ERROR E1112
    return sum
}
func <T> neverMade(r : Reading) : int {
    var Taken(sum) = r else return 0
    return sum
}
func <T> wellRead(r : Reading) : int {
    var Taken(amount) = r else return 0
    return amount
}
func readings(r : Reading) : int { return misread<int>(r) + misread<bool>(r) + wellRead<int>(r) }
