// Returns the sign that follows a value of the quantity.
func symbol_of(quantity : Quantity) : *char {
    return if(quantity == Quantity.Temperature) "C" else "%"
}

// Prints a number of tenths as a decimal, such as 21.5.
func print_tenths(measure : units::Tenths) {
    if(measure < 0 && units::whole(measure) == 0) {
        printf("  -0.%d", units::fraction(measure))
    } else {
        printf("%4d.%d", units::whole(measure), units::fraction(measure))
    }
}

/** Prints a reading as one column of the log. */
public func (reading : &Reading) print_column() {
    switch(reading) {
        Measured(quantity, value) => {
            print_tenths(value)
            printf(" %s", symbol_of(quantity))
        }
        Faulty(quantity, value) => {
            printf("   fault")
        }
    }
}

/** Prints the titles of the log's columns. */
public func print_heading() {
    printf("Greenhouse on %s\n", os::name())
    os::print_line("round     air    soil  mode")
}
