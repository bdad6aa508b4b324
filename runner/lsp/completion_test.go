package lsp

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"go.lsp.dev/protocol"
)

const typingProject = `
-- chemical.mod --
module app
source "main.ch"
-- libs/text/chemical.mod --
module text
-- script.xan --
-- main.ch --
`

const typingSource = `struct Box {
    /** How wide it is. */
    var width : int
    var height : int
}
/**
 * Changes a box.
 * @param größe the new size
 */
func resize(box : &Box, größe : int, clip : bool = true) : int { return 0 }
func work(box : &Box) {
    HERE
}
`

func (e *editor) typeLine(line string) protocol.TextDocumentPositionParams {
	return e.set("main.ch", strings.Replace(typingSource, "HERE", line, 1))
}

func (e *editor) complete(at protocol.TextDocumentPositionParams, trigger *string) *protocol.CompletionList {
	params := &protocol.CompletionParams{TextDocumentPositionParams: at, Context: protocol.CompletionContext{TriggerCharacter: trigger}}
	return must(e.Completion(e.t.Context(), params)).(*protocol.CompletionList)
}

func TestCompletionReplacesWhatIsTyped(t *testing.T) {
	e := newEditor(t, typingProject)
	at := e.typeLine(`var s = "😀"; resize(box, box.wi‸`)
	list := e.complete(at, nil)
	if len(list.Items) != 1 || list.IsIncomplete {
		t.Fatalf("got %+v", list)
	}
	item := list.Items[0]
	want := protocol.TextEdit{NewText: "width", Range: protocol.Range{Start: at.Position, End: at.Position}}
	want.Range.Start.Character -= 2
	detail, _ := item.Detail.Get()
	if *item.TextEdit.(*protocol.TextEdit) != want || detail != "int" || item.Kind != protocol.CompletionItemKindField {
		t.Errorf("got %+v", item)
	}
	if doc := item.Documentation.(*protocol.MarkupContent).Value; doc != "How wide it is." {
		t.Errorf("the documentation is %q", doc)
	}
}

func TestCompletionIsBounded(t *testing.T) {
	e := newEditor(t, typingProject)
	var many strings.Builder
	for index := range 500 {
		fmt.Fprintf(&many, "func step%d() { }\n", index)
	}
	list := e.complete(e.set("main.ch", many.String()+"func work(steps : int) { var n : int = ste‸ }"), nil)
	if len(list.Items) != 200 || !list.IsIncomplete || list.Items[0].Label != "steps" {
		t.Errorf("got %d items from %q on, incomplete: %v", len(list.Items), list.Items[0].Label, list.IsIncomplete)
	}
}

func TestOperatorsOpenNoList(t *testing.T) {
	e := newEditor(t, typingProject)
	for trigger, line := range map[string]string{":": "var n :‸", "<": "if(box.width <‸", "/": "var n = 1 /‸", `"`: `var s = "a"‸`} {
		if list := e.complete(e.typeLine(line), &trigger); len(list.Items) > 0 {
			t.Errorf("%s offers %s", line, list.Items[0].Label)
		}
	}
}

func TestADecimalPointOpensNoList(t *testing.T) {
	e := newEditor(t, "-- main.xan --\n")
	for line, opens := range map[string]bool{"let n = 1.‸": false, "print(1_000.‸": false, "v1.‸": true, "pair.0.‸": true} {
		list := e.complete(e.set("main.xan", "let v1 = 1\nlet pair = (1, 2)\n"+line), new("."))
		if opens != (len(list.Items) > 0) {
			t.Errorf("%s offers %d names", line, len(list.Items))
		}
	}
}

func TestCompletionInManifest(t *testing.T) {
	e := newEditor(t, typingProject)
	list := e.complete(e.set("chemical.mod", "module app\r\nimport te‸\r\n"), nil)
	if len(list.Items) != 1 || list.Items[0].Label != "text" {
		t.Errorf("got %+v", list)
	}
}

func TestSignatureHelp(t *testing.T) {
	e := newEditor(t, typingProject)
	help := must(e.SignatureHelp(t.Context(), &protocol.SignatureHelpParams{TextDocumentPositionParams: e.typeLine("resize(box, ‸")}))
	signature := help.Signatures[0]
	if want := "resize(box: &Box, größe: int, clip: bool = true): int"; signature.Label != want {
		t.Errorf("got %q, want %q", signature.Label, want)
	}
	active, _ := help.ActiveParameter.Get()
	param := signature.Parameters[active]
	if param.Label != (protocol.ParameterInformationLabelTuple{18, 28}) || param.Documentation.(*protocol.MarkupContent).Value != "the new size" {
		t.Errorf("the active parameter is %+v", param)
	}
}

func TestSignatureHelpEndsWithAnUnfinishedLine(t *testing.T) {
	e := newEditor(t, typingProject)
	for line, isOpen := range map[string]bool{"resize(box, ‸\n    var later = 1": true, "resize(box, \n    var later = 1‸": false} {
		help := must(e.SignatureHelp(t.Context(), &protocol.SignatureHelpParams{TextDocumentPositionParams: e.typeLine(line)}))
		if isOpen != (len(orZero(help).Signatures) > 0) {
			t.Errorf("%q gives %+v", line, help)
		}
	}
}

func TestInlayHints(t *testing.T) {
	e := newEditor(t, typingProject)
	e.typeLine("var plain = 1; var made = Box { width : 1, height : 2 }; var size = resize(box, 2, false); var cut = box.")
	e.set("script.xan", "fun pad(text: String, width: Int) -> String { text }\nlet padded = [1].map(n => pad(\"a\", width: n))\n")
	for name, want := range map[string][]string{
		"main.ch":    {"size|: int", "box, |größe:", "2, |clip:"},
		"script.xan": {"padded|: List<String>", "map(n|: Int", "pad(|text:"},
	} {
		whole := protocol.Range{End: e.position(name, len(e.text(name))).Position}
		hints := must(e.InlayHint(t.Context(), &protocol.InlayHintParams{TextDocument: e.document(name), Range: whole}))
		isAsWanted := func(hint protocol.InlayHint, want string) bool {
			before, label, _ := strings.Cut(want, "|")
			return strings.HasSuffix(e.text(name)[:e.mapper(name).Offset(hint.Position)], before) && hint.Label == protocol.String(label)
		}
		if !slices.EqualFunc(hints, want, isAsWanted) {
			t.Errorf("%s: got %v, want %q", name, hints, want)
		}
	}
}

func TestCompletionOfComponentTags(t *testing.T) {
	e := newEditor(t, typingProject)
	const around = "struct HtmlPage { }\nfunc Count() { }\n#universal Card(props : title, note?) { return <p></p> }\nfunc show(page : &mut HtmlPage) {\n    %s\n}\n"
	for _, test := range []struct {
		line    string
		trigger *string
		want    string
	}{
		{"#html { <‸ }", new("<"), "Card"},
		{"#html { <div>é <‸</div> }", new("<"), "Card"},
		{"#html { <C‸ }", nil, "Card"},
		{"#html { <Ca‸", nil, "Card"},
		{"#html { <Card></‸ }", new("/"), "Card"},
		{"#html { <Card ti‸ /> }", nil, "title"},
		{"#html { <p>Ca‸</p> }", nil, ""},
	} {
		var labels []string
		for _, item := range e.complete(e.set("main.ch", fmt.Sprintf(around, test.line)), test.trigger).Items {
			labels = append(labels, item.Label)
		}
		if got := strings.Join(labels, " "); got != test.want {
			t.Errorf("%s offers %q, want %q", test.line, got, test.want)
		}
	}
}
