// What an impl can be for, and which impl a call finds.
interface Priced { func /*@price*/price(&self) : int }
struct Basket<T> { var item : *T }
impl Priced for Basket<int> { func /*@ofInts*//*^price*/price(&self) : int { return 1 } }
impl Priced for Basket<bool> { func /*@ofBools*/price(&self) : int { return 2 } }

func instances(ints : &Basket<int>, bools : &Basket<bool>) {
    ints./*=ofInts*/price()
    bools./*=ofBools*/price()
}

struct Pear {}
struct Pebble {}
impl Priced for Pear { func price(&self) : int { return 3 } }
func sell(goods : &Priced) {}
func implementers(pear : &Pear, pebble : &Pebble) {
    sell(pear)
    sell(pebble) // ERROR E1101
}

interface Marker {}
enum Ripeness { Green }
impl Marker for Ripeness {} // ERROR E1122
impl Marker for [2]int {} // ERROR E1122
impl Pebble for Pear {} // ERROR E1122

@static interface Till {}
impl Till for Pear {}
impl Till for Pebble {} // ERROR E1122
