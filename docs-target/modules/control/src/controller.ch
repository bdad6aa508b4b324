/** What a crop needs. */
public struct Climate {

    /** The temperatures that it grows in. */
    var air : Range

    /** The moisture that it needs at its roots. */
    var soil : Range

}

/** What is being done to the air. The heater and the vent are never on together. */
public enum Mode {
    /** Nothing: the air is as the crop needs it. */
    Idle,
    /** The heater is on. */
    Heating,
    /** The vent is open. */
    Venting
}

/** Returns a word for `mode`, for people to read. */
public func mode_name(mode : Mode) : *char {
    switch(mode) {
        Mode.Heating => { return "heating" }
        Mode.Venting => { return "venting" }
        default => { return "idle" }
    }
}

/**
 * Chooses what to do to the air.
 *
 * Heating and venting start at the ends of the range, and go on to its middle.
 * That gap keeps the relays from chattering.
 */
func next_mode(current : Mode, wanted : &Range, temperature : int) : Mode {
    if(temperature < wanted.low) {
        return Mode.Heating
    } else if(temperature > wanted.high) {
        return Mode.Venting
    }
    const middle = wanted.middle()
    if(current == Mode.Heating && temperature < middle) {
        return current
    } else if(current == Mode.Venting && temperature > middle) {
        return current
    }
    return Mode.Idle
}

/**
 * Keeps a greenhouse in a `Climate`.
 *
 * ```chemical
 * var controller = Controller(climate)
 * controller.regulate_air(units::degrees(16))
 * ```
 */
public struct Controller {

    /** What to aim for. */
    var climate : Climate

    /** What is being done to the air. */
    var mode : Mode

    /** Switches the heater. */
    var heater : Relay

    /** Opens the roof vent. */
    var vent : Relay

    /** Lets water through. */
    var valve : Relay

    /** Makes a controller with everything switched off. */
    @make
    func make(goal : Climate) {
        return Controller {
            climate : goal,
            mode : Mode.Idle,
            heater : open_relay(),
            vent : open_relay(),
            valve : open_relay()
        }
    }

    /**
     * Drives the heater and the vent.
     *
     * @param temperature best a mean, so that one odd value switches nothing
     */
    func regulate_air(&mut self, temperature : units::Tenths) {
        mode = next_mode(mode, &climate.air, temperature)
        heater.set(mode == Mode.Heating)
        vent.set(mode == Mode.Venting)
    }

    /** Drives the valve. On a faulty reading it closes, since a flood is worse than a dry hour. */
    func regulate_soil(&mut self, moisture : &Reading) {
        const level = number_or(moisture.trusted(), climate.soil.high)
        if(level < climate.soil.low) {
            valve.set(true)
        } else if(level >= climate.soil.middle()) {
            valve.set(false)
        }
    }

}
