package codemod_test

import "testing"

func web(code string) string {
	return chemical("struct HtmlPage { func append_html(&self) {} }\n" + code)
}

func TestChangesInMacros(t *testing.T) {
	const card = "struct Shape { var «count»total» : int }\n#universal Card(props : Shape) { return <b>{props.«count»total»}</b> }\n"
	runAll(t, []scenario{
		{name: "component", words: rename("Box=Frame"), archive: web(`#universal «Box»Frame»(props) { return <div>Box</div> }
#styled Wide(«Box»Frame») { top: 0; }
#universal A(props) { return <«Box»Frame» a={<«Box»Frame»/>}>It's</«Box»Frame»> }
func f(page : &HtmlPage) { #html { <«Box»Frame»></«Box»Frame»> } }`)},
		{name: "embedded values", words: rename("size=width"), archive: web(`const «size»width» = 1
func f(page : &HtmlPage) {
    #html { <p size={«size»width»}>size {«size»width»}</p> }
    #css { size: ${«size»width»}; }
    #js { size = ${«size»width»} + ` + "`${size}`" + ` }
}`)},
		{name: "field of the props", words: rename("Shape::count=total"),
			archive: web(card + `#universal A(props) { return <Card «count»total»={props.count}/> }`)},
		{name: "a page that no macro uses", words: rename("src/main.ch:2:8=p"),
			archive: web("func f(«page»p» : &HtmlPage) { «page»p».append_html() }\nfunc g(page : &HtmlPage) { #html { <br> } }")},
		{name: "rewrite", words: rewrite("old($X)", "fresh($X, 0)"), archive: web(`func old(a : int) : int { return a }
func fresh(a : int, b : int) : int { return a }
#universal A(props) { return <b id={${«old(1)»fresh(1, 0)»}}>{old(2)}</b> }`)},

		{name: "component to lower case", words: rename("Box=frame"), refused: true, says: []string{"capital letter"},
			archive: web("#universal Box(props) { }\n#universal A(props) { return <Box/> }")},
		{name: "the page", words: rename("src/main.ch:2:8=p"), refused: true, says: []string{"page"},
			archive: web("func f(page : &HtmlPage) { #html { <br> } }")},
		{name: "what generated code calls in a library", words: rename("append_html_char=put", "--include-libs"), refused: true, says: []string{"main.ch:1:28: E8212"},
			archive: withLibrary("func f(page : &HtmlPage) { #html { <br> } }", "public struct HtmlPage { func append_html_char(&self) {} }")},
		{name: "what it calls on a value", words: rename("writeToPageHtml=write"), refused: true, says: []string{"relies on the name"},
			archive: web("struct Tag { func writeToPageHtml(&self) {} }\nfunc f(page : &HtmlPage, tag : Tag) { #html { <b>{tag}</b> } }")},
		{name: "what generated code calls", words: rename("append_html=add"), refused: true, says: []string{"append_html"},
			archive: web("func f(page : &HtmlPage) { #html { <br> } }")},
	})
}
