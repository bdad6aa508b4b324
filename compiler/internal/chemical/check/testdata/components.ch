// A component is a declaration like any other, and a tag looks it up by its name.
struct HtmlPage {}
struct BadgeProps { var count : int }

#universal Title(props : text, icon?) { return <h1>{props.text}</h1> }
#universal Badge(props : BadgeProps) { return <b>{props.count}</b> }
#styled Panel("div") { color : red; }
namespace widgets {
    #universal Spinner(props) { return <i /> }
}

func uses(page : &mut HtmlPage) {
    #html { <Title text="Hi" /> }
    #html { <Panel><Badge count={1} /></Panel> }
    #html { <Title icon="star" /> } // ERROR E2207
    #html { <Titel text="Hi" /> } // ERROR E2206
    #html { <Spinner /> } // ERROR E2206
}

#universal_test("shows a title") { <Title text="Hi" /> }
#universal Twin(props) { return <i /> }
func Twin() {} // ERROR E3103
