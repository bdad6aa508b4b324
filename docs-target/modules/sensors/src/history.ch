/** The latest trusted values of one sensor. Their mean smooths out noise. */
public struct History {

    /** The values, in tenths. */
    var samples : Ring<int>

    /** Remembers a reading, unless it is faulty. */
    func record(&mut self, reading : &Reading) {
        var checked = reading.trusted()
        var Some(value) = checked else return
        samples.push(value)
    }

    /** Returns the mean of the values, if there are any. */
    func mean(&self) : Maybe<int> {
        const count = samples.size()
        if(count == 0) {
            return Maybe.None<int>()
        }
        var total = 0
        for(var age = 0; age < count; age++) {
            total += *samples.recent(age)
        }
        return Maybe.Some<int>(total / count)
    }

    /** Returns how far the newest value is above the oldest. */
    func trend(&self) : int {
        const count = samples.size()
        if(count == 0) {
            return 0
        }
        const newest = *samples.recent(0)
        const oldest = *samples.recent(count - 1)
        return newest - oldest
    }

}
