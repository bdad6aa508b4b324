// The compiler finds the methods of a bound by name, so a type can meet one without an impl.
interface Shaped { func /*@corners*/corners(&self) : int }
interface Solid : Shaped { func /*@faces*/faces(&self) : int }
struct Frame<T : Shaped> { var content : *T }

struct Tile { func /*^corners*/corners(&self) : int { return 4 } }
func framed(frame : &Frame<Tile>) {}

struct Cube {
    func /*^corners*/corners(&self) : int { return 8 }
    func /*^faces*/faces(&self) : int { return 6 }
}
func <T : Solid> stack(solid : &T) {}
func stacked(cube : &Cube) { stack(cube) }

// The bound reaches an argument through type parameters that do not have it.
struct Kite { func /*^corners*/corners(&self) : int { return 4 } }
func <T : Shaped> trace(shape : &T) {}
func <U> sketch(shape : &U) { trace<U>(shape) }
func <V> doodle(shape : &V) { sketch<V>(shape) }
func doodled(kite : &Kite) { doodle(kite) }

struct Mist {}
func unmet(frame : &Frame<Mist>) {} // ERROR W1305

struct Pair<A, B> {}
func tooFew(pair : &Pair<int>) {} // ERROR E1103

// An interface that inherits Copy allows copying, as Copy does.
public interface Copy {}
interface Plain : Copy {}
func <T : Plain> fetch(from : *T) : T { return *from }
