// What each kind of type can have as a base.
interface Flying {}
struct Animal { var /*@legs*/legs : int }
struct Tame { func /*@sit*/sit(&self) {} }
struct Fed { var meals : int }

struct Dog : public Animal, Tame {}
func members(dog : &Dog) {
    dog./*=legs*/legs
    dog./*=sit*/sit()
}

struct Cat : Animal, Fed {} // ERROR E1121
struct Bird : Flying {} // ERROR E1121
interface Wild : Animal {} // ERROR E1121
enum Size : double { Small } // ERROR E1121

// An enum has the cases of its base, but the two are different types.
enum Meal { /*@Breakfast*/Breakfast, Lunch }
enum Treat : Meal { Biscuit }
func cases() {
    var early = Treat./*=Breakfast*/Breakfast
    var meal : Meal = Treat.Biscuit // ERROR E1101
}

struct Twins {
    var age : int
    var age : int // ERROR E3103
}
