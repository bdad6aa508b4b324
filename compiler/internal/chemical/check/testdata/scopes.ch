var /*@global*/depth : int = 0
const limit = later
const later = 9

struct Well {
    var /*@field*/depth : int
    func measure(&/*@self*/self) : int { return /*=field*/depth + /*~self*/depth }
    func shadowed(&self, /*@param*/depth : int) : int { return /*=param*/depth }
    func loose() : int { return depth } // ERROR E3111
}

func outside() : int { return /*=global*/depth }

func shadowing(/*@width*/width : int) {
    var width2 = /*=width*/width
    if(true) { var width = 1 } // ERROR E3103
    if(true) { var inner = 1 }
    if(true) { var inner = 2 }
    var early = late // ERROR E3101
    var late = 1
    var own = (/*@lambda*/width : int) => /*=lambda*/width
    var leak = () => width // ERROR E3112
    unsafe { var kept = 1 }
    late = kept
}

func twice(a : int, a : int) {} // ERROR E3103
func twice() {} // ERROR E3103

namespace /*@ns*/farm {
    func /*@feed*/feed() { /*=milk*/milk() }
    private func secret() {}
    namespace barn { func /*@sweep*/sweep() { /*=feed*/feed() } }
    func confide() { secret() }
}
namespace /*=ns*/farm {
    func /*@milk*/milk() {}
    func spare() {}
}
namespace farm {
    func spare() {} // ERROR E3103
}

func before() { sweep() } // ERROR E3101
using namespace farm::barn
using farm::milk
func after() {
    /*=sweep*/sweep()
    /*=milk*/milk()
    farm.barn./*=sweep*/sweep()
    farm::plough() // ERROR E3102
    farm::secret() // ERROR E3104
}

type Loop1 = Loop2 // ERROR E3106
type Loop2 = Loop1
struct Hen : Egg {}
struct Egg : Hen {} // ERROR E3106
enum Crop { Rye, Rye } // ERROR E2114

if(def.windows) { func platform() { nowhere() } } else { func /*@live*/platform() {} }
comptime const verbose = !def.linux
func branches() {
    /*=live*/platform()
    comptime if(verbose) { nowhere() }
    if(def.windows) { nowhere() } // ERROR E3101
    var flag : bool = intrinsics::is_clang()
    intrinsics::guess() // ERROR E3102
}

if(intrinsics::supports("float128")) { type Wide = nowhere } else { type /*@wide*/Wide = double }
func backend(wide : /*=wide*/Wide) {
    comptime if(intrinsics::is_comptime() || intrinsics::get_backend_name() != "C" || defined("EXTRA")) { nowhere() }
}
struct Knot { var inner : Knot } // ERROR E3106
