/** Prints a line for each round, and keeps count. */
public struct Logbook {

    /** How many rounds were logged. */
    var rounds : int

    /** How many of their readings were faulty. */
    var faults : int

    /**
     * Logs one round.
     *
     * @param air the thermometer's reading
     * @param soil the probe's reading
     * @param activity what the controller is doing
     */
    func write(&mut self, air : &Reading, soil : &Reading, activity : *char) {
        rounds += 1
        faults += count_faults(air) + count_faults(soil)
        printf("%5d", rounds)
        air.print_column()
        soil.print_column()
        printf("  %s\n", activity)
    }

    /** Prints the totals, and where the temperature is heading. */
    func summarize(&self, temperatures : &History) {
        printf("%d rounds, %d faults\n", rounds, faults)
        var latest = temperatures.mean()
        if(var Some(value) = latest) {
            printf("Lately")
            print_tenths(value)
            printf(" C and %s\n", describe_trend(temperatures.trend()))
        }
    }

}

func count_faults(reading : &Reading) : int {
    return if(reading is Reading.Faulty) 1 else 0
}

// Less than a degree either way is noise.
func describe_trend(change : units::Tenths) : *char {
    if(change >= units::degrees(1)) {
        return "rising"
    } else if(change <= units::degrees(-1)) {
        return "falling"
    }
    return "steady"
}
