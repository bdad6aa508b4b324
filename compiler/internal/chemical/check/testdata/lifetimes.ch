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

// Only a struct with a lifetime parameter counts as borrowed.
struct Copied { var start : *char }
struct Ledger {
    func total(&self) : 'self *int { return null }
    func copied(&self) : 'self Copied { return Copied { start : null } }
    @delete func shred(&mut self) {}
}
func audit() {
    var total = Ledger().total()
    var copied = Ledger().copied()
}
