// The Chemical code inside a macro is checked like any other.
struct HtmlPage {}
func /*@shout*/shout(text : *char) : *char { return text }

func markup(/*@page*/page : &mut HtmlPage, /*@name*/name : *char) {
    /*~page*/#html { <p>{/*=shout*/shout(/*=name*/name)}</p> }
    #html { <p>{shout(1)}</p> } // ERROR E1101
    #html { <p>{nobody}</p> } // ERROR E3101
    #html { <p>@{var inner = 1}{inner}</p> } // ERROR E3101
    #css { color : ${/*=name*/name}; }
}

func asValue() {
    var text : *char = #md Plain *text* #endmd
    var number : int = #md Plain *text* #endmd // ERROR E1101
}

func withoutPage() {
    #html { <p>Lost</p> } // ERROR E2205
}
