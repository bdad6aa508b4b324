/** An amount of money. */
public struct Price {
    var cents : int
}

/** Adds tax to a price. */
public func taxed(price : Price, percent : int) : int {
    return price.cents + price.cents * percent / 100
}
