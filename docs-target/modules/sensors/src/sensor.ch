/** What a sensor measures. */
public enum Quantity {
    /** Of the air, in tenths of a degree Celsius. */
    Temperature,
    /** Of the soil, in tenths of a percent. */
    Moisture
}

/** The outcome of asking a sensor for its value. */
public variant Reading {
    /** A value that the sensor can really give. */
    Measured(quantity : Quantity, value : int)
    /** A value outside the sensor's range, as from a loose wire. */
    Faulty(quantity : Quantity, value : int)
}

/**
 * A device that measures one quantity.
 *
 * @see sample
 */
public interface Sensor {

    /** Returns what the device measures. */
    func quantity(&self) : Quantity

    /** Returns the values that a working device can give. */
    func limits(&self) : Range

    /** Takes a measurement, in tenths of the quantity's unit. */
    func measure(&mut self) : int

}

/**
 * Takes a measurement, and checks that it is plausible.
 *
 * @param sensor any device
 * @return `Faulty` if the value is outside the device's limits
 */
public func <S : Sensor> sample(sensor : &mut S) : Reading {
    const value = sensor.measure()
    const limits = sensor.limits()
    if(limits.contains(value)) {
        return Reading.Measured(sensor.quantity(), value)
    }
    return Reading.Faulty(sensor.quantity(), value)
}

/** Returns the value of a reading that can be trusted. */
public func (reading : &Reading) trusted() : Maybe<int> {
    switch(reading) {
        Measured(quantity, value) => { return Maybe.Some<int>(value) }
        default => { return Maybe.None<int>() }
    }
}
