// A using inside a function holds until the end of its block.
namespace kitchen { func /*@stir*/stir() {} }

func cook() {
    if(true) {
        using namespace kitchen
        /*=stir*/stir()
    }
    stir() // ERROR E3101
}

using namespace kitchen::stir // ERROR E3107
