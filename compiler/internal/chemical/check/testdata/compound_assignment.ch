// Of the compound assignments, the compiler checks the right side of only += and -=.
func numbers(total : int, count : uint) {
    total += 1
    total += count // ERROR E1101
    total -= count // ERROR E1101
    total *= count
    total <<= count
}

func pointers(cursor : *int, other : *int, count : uint) {
    cursor += count
    cursor -= 1
    cursor += other // ERROR E1101
    cursor += 0.5 // ERROR E1101
}
