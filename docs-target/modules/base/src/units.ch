/**
 * Fixed-point measures. Every one is a whole number of tenths, so that
 * the controller needs no floating point: 215 is 21.5 °C, or 21.5 %.
 */
public namespace units {

    /** A number of tenths of a degree, or of a percent. */
    public type Tenths = int

    /** How many tenths make one. */
    public comptime const SCALE : int = 10

    /** Returns a temperature, given in degrees Celsius. */
    public func degrees(celsius : int) : Tenths {
        return celsius * SCALE
    }

    /** Returns a share, given in percent. */
    public func percent(share : int) : Tenths {
        return share * SCALE
    }

    /** Returns the digits before the decimal point. */
    public func whole(measure : Tenths) : int {
        return measure / SCALE
    }

    /** Returns the digit after the decimal point. */
    public func fraction(measure : Tenths) : int {
        const digit = measure % SCALE
        return if(digit >= 0) digit else -digit
    }

}
