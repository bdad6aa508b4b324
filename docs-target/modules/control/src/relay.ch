/** A piece of equipment that is either on or off. */
public interface Switch {

    /** Switches the equipment on or off. */
    func set(&mut self, wanted : bool)

    /** Says whether the equipment is on. */
    func is_on(&self) : bool

}

/** A mechanical relay. It counts its changes, since each one wears the contacts. */
public struct Relay {

    /** Whether the contacts touch. */
    var closed : bool

    /** How often the relay has changed its state. */
    var changes : int

}

impl Switch for Relay {

    func set(&mut self, wanted : bool) {
        if(closed != wanted) {
            closed = wanted
            changes += 1
        }
    }

    func is_on(&self) : bool {
        return closed
    }

}

/** Returns a new relay that is off. */
public func open_relay() : Relay {
    return Relay { closed : false, changes : 0 }
}
