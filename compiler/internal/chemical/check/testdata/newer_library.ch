// The forms that the libraries of version 0.6 are written in.
namespace core {
    namespace async {
        struct Hooks<T> {
            var run : unsafe (state : *mut void) => T
            var stop : unsafe (state : *mut void) => void
        }
        unsafe func <'a, T> stop_all(hooks : &'a mut Hooks<T>) { unsafe { hooks.stop(null) } }
    }
    namespace ops {
        interface Fn<F> { }
        interface IndexMut<At, Out> { func index_mut(&mut self, at : At) : &mut Out }
    }
}
func halt(hooks : &mut core::async::Hooks<int>) : int {
    unsafe(core::async.stop_all<int>(hooks))
    return unsafe(hooks.run(null))
}

struct Socket { @delete func close(&mut self) { } }
@no_drop struct Kept<T> { var value : T }
func keep(kept : Kept<Socket>) { }
var forever : Kept<Socket>

public struct text 'a { var start : *char }
@direct_init
public struct Row<'a, T> {
    internal var cells : *mut T
    internal var label : text<'a>

    @implicit @constructor @expand
    comptime func from_array(array : &'a mut []%maybe_runtime<T>) : Row<'a, T> {
        return unsafe(constructor<T>(array as *mut T))
    }
    @constructor
    unsafe func constructor(cells : *mut T) : Row<'a, T> { return Row<'a, T> { cells : cells } }
    public func <'b> new(cell : &'b mut T) : Row<'b, T> { return unsafe(Row<T>(cell as *mut T)) }
    func rest(&self) : Row<'self, T> { return unsafe(Row<T>(cells + 1)) }
    func forever(&self) : Row<'static, T> { return zeroed:unsafe<Row<'static, T>>() }
    func first(&self) : &T {
        if(cells == null) unsafe(abandon())
        return unsafe(&*self.cells)
    }
}
public func abandon() { }
impl<'a, T> core::ops::IndexMut<int, T> for Row<'a, T> {
    func index_mut(&mut self, at : int) : &mut T { return unsafe(&mut *(cells + at)) }
}
func cell(row : &mut Row<bool>, flag : &mut bool) {
    var /*:bool*/second = row[1]
    var other = Row.new<bool>(flag)
}

func <F : core::ops::Fn<(n : int) => bool>> holds(test : F) {
    var /*:bool*/result = test(1)
    test() // ERROR E1102
}
func <F> unbounded(test : F) { test(1) } // ERROR E1104

struct Erased<I> { var view : dyn I }
func <T, I> erase(value : *mut T) : Erased<I> where T : I {
    unsafe { return Erased<I> { view : dyn<I>(*value) } }
}

func wrapped(offset : int) : int {
    var shift = unsafe((|offset|(n : int) => { return n + offset }))
    var tests = intrinsics::get_universal_tests<Socket>()
    comptime if(def.riscv64 || def.riscv32 || def.hard_float) { return 0 }
    return shift(1)
}
