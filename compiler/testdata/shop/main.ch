public func total(item : Price) : int {
    return taxed(item, 19)
}
