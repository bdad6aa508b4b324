import { trim as strip, pad } from "./text" if !windows && linux
using namespace std;

@inline
@deprecated("use area")
public func <T : Shape + Sized, U = int> (s : &mut Box<T>) measure(scale : double = 1.0, rest : any...) : *mut T
    where T : Copy {
    return null
}

@extern public func abort(code : int) : void;

func split(first : int,
    second : int) : int {
    return first
}

func listed(
    first : &'a mut string,
    second : [4][]*char,
    each : (item : int) => void
) : std::vector<std::pair<int, [int]>> {}

func allman()
{
    if(ready)
    {
        go()
    }
    else
    {
        wait()
    }
}

namespace shapes {
    struct Box<T> : public Base, Other {
        var item : T

    private:
        const size : int = 4

        @make
        func make(&mut self, &context) {}
    }

    struct Meters(double)

    variant Maybe<T> {
        Some(value : T)
        None()
    }

    enum Side : u8 { Left = 1 << 0, Right }
}

impl<T> !Send for Box<T> {}

type Text = %maybe_runtime<*char>
type Word = if(def.windows) u32 else u64

comptime if(def.windows) {
    var handle : dyn Reader + Writer
} else {
    var old : int[4]*
}
