// A condition is worked out before the namespace is declared, which must not settle what the using means.
using namespace /*=shapes*/shapes
comptime const WIDE = true
if(WIDE) { func first() : int { return /*=area*/area() } }
namespace /*@shapes*/shapes { func /*@area*/area() : int { return 1 } }
