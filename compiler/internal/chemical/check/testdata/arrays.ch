// How arrays, strings and pointers convert to each other.
func sum(numbers : *int) {}
func <T> head(items : *T) : *T { return items }
func nothing() {}

func decay(numbers : [3]int, flags : [3]bool) {
    sum(numbers)
    sum([1, 2])
    sum(flags) // ERROR E1101
    var /*:*bool*/first = head(flags)
}

func strings() {
    var letters : [4]char = "abc"
    var numbers : [4]int = "abc" // ERROR E1101
    var word = "abc"
    var /*:char*/indexed = word[0]
    var /*:char*/dereferenced = *word
}

func elements() {
    var empty = [nothing()] // ERROR E1114
}

struct Nest { var young : [2]Nest } // ERROR E3106
