// A literal of a union gives exactly one field.
union Sample {
    var /*@whole*/whole : int
    var fraction : float
}

func literals() {
    var /*:Sample*/one = Sample { /*=whole*/whole : 1 }
    var none = Sample {} // ERROR E1111
    var both = Sample { whole : 1, fraction : 1.0f } // ERROR E1111
}
