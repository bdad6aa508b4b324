// Send, Sync, Unpin and Zeroable need no impl. A negative impl takes one away.
interface Sync {}
interface Sorted {}
unsafe interface Zeroable {}
struct Cursor { var at : int }
struct Total { var sum : int }
impl !Sync for Cursor {}

func <T> publish(value : &T) where T : Sync { }
func <T> search(value : &T) where T : Sorted { }
func inspect(value : &Sync) { }

func use(cursor : &Cursor, total : &Total) {
    publish(total)
    publish(cursor) // ERROR W1305
    search(total) // ERROR W1305
    inspect(cursor) // ERROR E1101
}

struct Counter { var n : int; @make func start() { return Counter { n : 1 } } }
struct Timer { var n : int; @make func start() { return Timer { n : 1 } } }
unsafe impl Zeroable for Counter { }
func blank() {
    var counter = zeroed<Counter>()
    var timer = zeroed<Timer>() // ERROR E1111
}
