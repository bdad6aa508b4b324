// A greenhouse controller. It reads a thermometer and a soil probe, drives a heater, a vent and
// a water valve, and prints a line for each round. The probes are simulated, so it runs anywhere.

using namespace units;

/** How many rounds the simulation runs. */
const ROUNDS : int = 24

/** The pause between two rounds, in milliseconds. */
const PAUSE : int = 50

/** The settings for tomatoes: warm, and never dry. */
func tomato_climate() : Climate {
    return Climate {
        air : Range { low : degrees(18), high : degrees(27) },
        soil : Range { low : percent(35), high : percent(70) }
    }
}

/**
 * Lets the equipment act on the simulated greenhouse.
 *
 * @param controller knows what is switched on
 * @param air the thermometer, whose value follows the heater and the vent
 * @param soil the probe, whose value follows the valve
 */
func simulate(controller : &Controller, air : &mut Thermometer, soil : &mut SoilProbe) {
    switch(controller.mode) {
        Mode.Heating => { air.nudge(degrees(2)) }
        Mode.Venting => { air.nudge(-degrees(2)) }
        default => { air.nudge(degrees(1)) }
    }
    if(controller.valve.is_on()) {
        soil.soak(percent(12))
    }
}

/**
 * Runs the greenhouse for a simulated day.
 *
 * @return 0, or 1 if a probe failed along the way
 */
public func main() : int {
    var storage : [8]int
    var history = History { samples : ring_over<int>(&raw mut storage[0], 8) }
    var air = Thermometer { value : degrees(14) }
    var soil = SoilProbe { value : percent(48), drying : percent(3) }
    var controller = Controller(tomato_climate())
    var log = Logbook { rounds : 0, faults : 0 }

    print_heading()
    for(var round = 0; round < ROUNDS; round++) {
        var temperature = sample<Thermometer>(&mut air)
        var moisture = sample<SoilProbe>(&mut soil)
        history.record(&temperature)

        controller.regulate_air(number_or(history.mean(), degrees(20)))
        controller.regulate_soil(&moisture)
        log.write(&temperature, &moisture, mode_name(controller.mode))

        simulate(&controller, &mut air, &mut soil)
        os::pause(PAUSE)
    }
    log.summarize(&history)
    return if(log.faults == 0) 0 else 1
}
