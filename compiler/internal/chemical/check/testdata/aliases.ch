// `alias` gives a declaration a second name. A use of that name is also a use of the declaration.
public struct /*@Card*/Card { var /*@text*/text : *char }
private alias /*@Note*/Note = /*=Card*/Card
private alias Broken = Nowhere // ERROR E3101

func read(note : &/*=Note*//*~Card*/Note) : *char { return note./*=text*/text }

// A local type alias ends with its block.
func local() {
    if(true) {
        type /*@Small*/Small = u8
        var small : /*=Small*/Small = 1
    }
    var outside : Small // ERROR E3101
}
