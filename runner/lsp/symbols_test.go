package lsp

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"go.lsp.dev/protocol"
)

const oneFile = "-- chemical.mod --\nmodule demo\nsource \"main.ch\"\n-- main.ch --\n"

func outline(symbols []protocol.DocumentSymbol) string {
	var parts []string
	for _, symbol := range symbols {
		part := symbol.Name + orZero(symbol.Detail)
		if len(symbol.Children) > 0 {
			part += " { " + outline(symbol.Children) + " }"
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, "; ")
}

func TestDocumentSymbols(t *testing.T) {
	e := newFolder(t, oneFile+`namespace geo { struct Point { var x : int } }
namespace geo { func origin(scale : int) { } }
if(def.windows) { func nap() { } } else { func doze() { } }
`).start(modern)
	symbols := must(e.DocumentSymbol(t.Context(), &protocol.DocumentSymbolParams{TextDocument: e.open("main.ch")}))
	e.expect(outline(symbols.(protocol.DocumentSymbolSlice)), "geo { Point { x: int } }; geo { origin(scale : int) }; nap(); doze()")
}

func TestWorkspaceSymbols(t *testing.T) {
	e := newEditor(t, shop)
	for query, want := range map[string]string{
		"weigh":    "store/src/box.ch:14 weigh, store/src/box.ch:5 weight",
		"Box::wgt": "store/src/box.ch:5 weight",
		"bp":       "win/beep.ch:2 beep",
		"twi":      "libs/tools/tools.ch:1 twice",
	} {
		var found []protocol.Location
		for _, symbol := range must(e.Symbols(t.Context(), &protocol.WorkspaceSymbolParams{Query: query})).(protocol.SymbolInformationSlice) {
			found = append(found, symbol.Location)
		}
		e.expect(e.describe(found...), want)
	}
}

// tokens describes a file's semantic tokens as `text:type`.
func (e *editor) tokens(name string) string {
	data := must(e.SemanticTokensFull(e.t.Context(), &protocol.SemanticTokensParams{TextDocument: e.open(name)})).Data
	var parts []string
	var at protocol.Position
	for token := range slices.Chunk(data, 5) {
		if token[0] > 0 {
			at = protocol.Position{Line: at.Line + token[0]}
		}
		at.Character += token[1]
		text := e.mapper(name).Span(protocol.Range{Start: at, End: protocol.Position{Line: at.Line, Character: at.Character + token[2]}}).Text()
		parts = append(parts, text+":"+legend().TokenTypes[token[3]])
	}
	return strings.Join(parts, " ")
}

func TestSemanticTokens(t *testing.T) {
	for _, capabilities := range []string{"{}", `{"general": {"positionEncodings": ["utf-8"]}}`} {
		e := newFolder(t, oneFile).start(capabilities)
		e.set("main.ch", "/* 😀\r\né */ func f(page : int) {\r\n comptime if(def.windows) { f(\"😀\" + page) }\r\n #html { <b id={page}></b> }\r\n}")
		got := e.tokens("main.ch")
		for _, want := range []string{
			"/* 😀:comment é */:comment func:keyword f:function page:parameter int:type comptime:keyword",
			`f:function "😀":string +:operator page:parameter #html:macro <b:type id:property`,
			"page:parameter >:type",
		} {
			if !strings.Contains(got, want) {
				t.Errorf("the tokens lack %s:\n%s", want, got)
			}
		}
	}
}

func TestFoldingRanges(t *testing.T) {
	e := newEditor(t, oneFile+`// one
// two
func f(page : int) {
    if(true) {
        f(1,
    } else {
        #html {
            <ul>
                <li>a</li>
            </ul>
        }
    }
}
`)
	var got []string
	for _, fold := range must(e.FoldingRanges(t.Context(), &protocol.FoldingRangeParams{TextDocument: e.open("main.ch")})) {
		got = append(got, fmt.Sprint(fold.StartLine+1, "-", fold.EndLine+1, fold.Kind))
	}
	e.expect(strings.Join(got, " "), "1-2comment 3-12 4-5 6-11 7-10 8-9")
}
