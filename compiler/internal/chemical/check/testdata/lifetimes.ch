// A result that borrows from its receiver cannot outlive a temporary with a destructor.
struct Line 'a { var start : *char }
struct Scroll {
    func line(&self) : 'self Line { return Line { start : null } }
    func length(&self) : int { return 0 }
    @delete func burn(&mut self) {}
}
struct Slate {
    func line(&self) : 'self Line { return Line { start : null } }
}

func read(kept : Scroll) {
    var dangling = Scroll().line() // ERROR E1119
    var fromVariable = kept.line()
    var borrowsNothing = Scroll().length()
    var neverDestroyed = Slate().line()
    unsafe "no_lifetime_check" { var unchecked = Scroll().line() }
}
