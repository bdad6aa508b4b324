/**
 * A value that may be missing.
 *
 * ```chemical
 * var Some(value) = mean else return
 * ```
 */
public variant Maybe<T> {
    /** There is a value. */
    Some(value : T)
    /** There is none. */
    None()

    /** Says whether there is a value. */
    func is_some(&self) : bool {
        return self is Maybe.Some
    }
}

/**
 * Takes the number out of a `Maybe`.
 *
 * @param maybe the number, if there is one
 * @param fallback the result if there is none
 */
public func number_or(maybe : Maybe<int>, fallback : int) : int {
    var Some(value) = maybe else return fallback
    return value
}
