/** A simulated air thermometer, for -40 °C to 85 °C. */
public struct Thermometer {

    /** The temperature of the air. */
    var value : units::Tenths

    /** Warms the air by `change`, or cools it if that is negative. */
    func nudge(&mut self, change : units::Tenths) {
        value += change
    }

}

impl Sensor for Thermometer {

    func quantity(&self) : Quantity {
        return Quantity.Temperature
    }

    func limits(&self) : Range {
        return Range { low : units::degrees(-40), high : units::degrees(85) }
    }

    func measure(&mut self) : int {
        return value
    }

}

/** A simulated moisture probe, in soil that dries a little between measurements. */
public struct SoilProbe {

    /** The moisture of the soil. */
    var value : units::Tenths

    /** How much moisture is lost from one measurement to the next. */
    var drying : units::Tenths

    /** Waters the soil. What it cannot hold runs off. */
    func soak(&mut self, water : units::Tenths) {
        const possible = possible_moisture()
        value = possible.clamp(value + water)
    }

}

// Soil is between bone dry and saturated.
func possible_moisture() : Range {
    return Range { low : 0, high : units::percent(100) }
}

impl Sensor for SoilProbe {

    func quantity(&self) : Quantity {
        return Quantity.Moisture
    }

    func limits(&self) : Range {
        return possible_moisture()
    }

    func measure(&mut self) : int {
        value -= drying
        return value
    }

}
