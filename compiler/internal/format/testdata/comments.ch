/**
 * A margin goes under the first star.
 *
 * @param size how large
 */
func grow(/* in bytes */ size : int, twice : bool /* rarely */) {
    // before a statement
    var a = 1     // these line up
    var größe = 2 // by characters

    var alone = 3 // after a blank line

    if(alone) { // nothing to do
        // really nothing
    }
    /* leads its line */ go()
    // before the end
}

// at the end
