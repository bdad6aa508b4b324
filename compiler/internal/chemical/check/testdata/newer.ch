interface Send {}
struct Meters(double)
struct Lease<'a, T> { var held : &'a T }
impl<T> !Send for Lease<T> {}
variant Step<T> { Done(value : T) Waiting() }

struct Note {
    func /*@stream*/stream(&self) {}
    func /*@tidy*/tidy() {}
}

async func fetch() : Note { return Note {} }
unsafe func <T> take(step : *mut Step<T>) : T {
    var Done(value) = *step else unsafe { unreachable }
    return *(&raw value)
}
func <T> first(pair : (T, bool)) : T { return pair._0 }

async func newer(name : &str, numbers : &[int], distance : Meters) {
    var /*:Note*/note = await fetch()
    var pair : (u8, *char) = (1, "one")
    var (/*:u8*/count, /*:*char*/label) = pair
    var [/*:int*/head, .., tail] = numbers
    var /*:double*/length = distance._0
    var /*:u8*/again = pair._0
    var past = pair._2 // ERROR E3102
    var wrong : (bool, int) = pair // ERROR E1101
    var /*:((int, bool)) => int*/ofInts = first<int>
    var _ = `${/*~stream*/note} ${count:04x}`
    var _ = intrinsics::get_child_fn<Note>(/*~tidy*/"tidy")
}

func onlyBehindAReference() {
    str.size() // ERROR E3101
    var text : str // ERROR E3101
}
