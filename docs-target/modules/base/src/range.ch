/** The numbers from `low` to `high`, both included. */
public struct Range {

    /** The least number in the range. */
    var low : int

    /** The greatest number in the range. */
    var high : int

    /** Says whether `value` lies in the range. */
    func contains(&self, value : int) : bool {
        return value >= low && value <= high
    }

    /** Returns the number half way between the ends. */
    func middle(&self) : int {
        return low + (high - low) / 2
    }

    /** Returns the number in the range that is nearest to `value`. */
    func clamp(&self, value : int) : int {
        if(value < low) {
            return low
        } else if(value > high) {
            return high
        }
        return value
    }

}
