// An alias can join types with || or &&. A value has to satisfy either of them, or both.
interface Walks {}
interface Swims {}
struct Duck {}
struct Hen {}
impl Walks for Duck {}
impl Swims for Duck {}
impl Walks for Hen {}

type Key = int || bool
type Amphibious = Walks && Swims
func find(key : Key) {}
func launch(animal : &Amphibious) {}

func calls(number : int, duck : &Duck, hen : &Hen) {
    find(number)
    find(true)
    find(0.5) // ERROR E1101
    launch(duck)
    launch(hen) // ERROR E1101
}
