/**
 * The last few values of a series. Once it is full, each new value replaces the oldest.
 *
 * A ring allocates nothing: it lives in an array that its owner provides.
 *
 * @see ring_over
 */
public struct Ring<T> {

    /** The owner's array. */
    var items : *mut T

    /** The length of that array. */
    var capacity : int

    /** How many values were ever pushed. */
    var pushed : int

    /** Adds a value, in place of the oldest if there is no room. */
    func push(&mut self, value : T) {
        items[pushed % capacity] = value
        pushed += 1
    }

    /** Returns how many values the ring holds. */
    func size(&self) : int {
        if(pushed > capacity) {
            return capacity
        }
        return pushed
    }

    /**
     * Finds a value by its age.
     *
     * @param age 0 for the newest value, and less than `size()`
     * @return a pointer that is valid until the value is replaced
     */
    func recent(&self, age : int) : *T {
        const index = (pushed - 1 - age) % capacity
        return &raw items[index]
    }

}

/**
 * Makes an empty ring.
 *
 * @param storage an array that outlives the ring
 * @param length the length of the array, at least 1
 */
public func <T> ring_over(storage : *mut T, length : int) : Ring<T> {
    return Ring<T> { items : storage, capacity : length, pushed : 0 }
}
