// The checker adds nothing to a syntax error, and still checks the code around it.
struct Gap { var /*@width*/width : int }

func member(gap : &Gap) {
    var unfinished = gap.; // ERROR E2110
    gap./*=width*/width = 1 // ERROR E1107
}

func /*@cut*/cut(first : int, : int) {} // ERROR E2110
func caller() { /*=cut*/cut(1, 2, 3) }
