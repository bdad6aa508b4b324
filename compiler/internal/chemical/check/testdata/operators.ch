namespace core {
    namespace ops {
        interface Add<Output, Rhs = Self> { func add(&self, rhs : Rhs) : Output }
        interface AddAssign<Rhs = Self> { func add_assign(&mut self, rhs : Rhs) }
        interface Index<Key, Output> { func index(&self, key : Key) : &Output }
    }
    namespace iterable {
        interface Linear<T> {
            func data(&self) : *T
            func size(&self) : u64
        }
    }
}

struct Money { var /*@cents*/cents : int }
impl core::ops::Add<Money, Money> for Money {
    func /*@add*/add(&self, rhs : Money) : Money { return Money { /*=cents*/cents : cents + rhs.cents } }
}
impl core::ops::AddAssign<int> for Money { func /*@addAssign*/add_assign(&mut self, rhs : int) { cents += rhs } }

struct Row<T> {
    var items : *T
    impl core::iterable::Linear<T> for Row<T> {
        func /*@data*/data(&self) : *T { return items }
        func size(&self) : u64 { return 0 }
    }
    impl core::ops::Index<int, T> for Row<T> { func index(&self, key : int) : &T { return &items[key] } }
}

struct Tagged {
    union {
        struct { var /*@length*/length : int } text;
        var number : int
    } payload;
}

func use(a : Money, b : Money, row : &Row<Money>, tagged : Tagged) {
    var /*:Money*/sum = /*~add*/a + b
    /*~addAssign*/sum += 1
    var less = a - b // ERROR E1108
    var odd = 1 + a // ERROR E1108
    var first = row[0]./*=cents*/cents
    for(var /*:Money*/each, /*:u32*/i in /*~data*/row) { each./*=cents*/cents }
    for(var each in a) {} // ERROR E1113
    if(a) {} // ERROR E1109
    tagged.payload.text./*=length*/length = 1
}

// One mistake gives one diagnostic.
struct Debt {}
impl core::ops::Minus for Debt {} // ERROR E3102
func <T : Nmuber> zero() : T { return 0 } // ERROR E3101
func once(debt : Debt, count : int) {
    var left = debt - debt
    count[0] = 1 // ERROR E1108
}
