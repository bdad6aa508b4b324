// `dyn I` holds any implementer of I, and is made only by `dyn<I>(value)`.
interface Audible { func /*@volume*/volume(&self) : int }
interface Visible { func brightness(&self) : int }
struct Horn { var pitch : int }
impl Audible for Horn { func volume(&self) : int { return pitch } }

func listen(source : dyn Audible) : int { return source./*=volume*/volume() }
func look(source : dyn Visible) {}

func values(/*@horn*/horn : Horn) {
    var /*:dyn Audible*/sound = dyn<Audible>(/*=horn*/horn)
    listen(sound)
    listen(horn) // ERROR E1101
    look(sound) // ERROR E1101
    sound.pitch // ERROR E3102
}

func pointers(/*:*dyn Audible*/outer : *dyn Audible, /*:*dyn Audible*/inner : dyn *Audible) {}
func unknown(source : dyn Edible) {} // ERROR E3101

// An interface needs a table of methods whose signatures do not depend on the implementer.
@non_dyn interface Sealed {}
interface Cloned { func twin(&self) : Self }
interface Generic { func <T> accept(&self, value : *T) }
func refused(horn : Horn) {
    var marked = dyn<Sealed>(horn) // ERROR E1108
    var returnsSelf = dyn<Cloned>(horn) // ERROR E1108
    var generic = dyn<Generic>(horn) // ERROR E1108
}
