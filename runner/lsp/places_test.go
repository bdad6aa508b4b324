package lsp

import (
	"fmt"
	"net/url"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
)

// driveSpellings are how editors write the drive C in a URI.
var driveSpellings = []string{"C:", "c:", "C%3A", "c%3a"}

func TestEachSpellingOfADriveIsOnePath(t *testing.T) {
	for _, drive := range driveSpellings {
		var document protocol.TextDocumentIdentifier
		if err := (codec{}).Unmarshal(fmt.Appendf(nil, `{"uri": "file:///%s/my%%20project/main.ch"}`, drive), &document); err != nil {
			t.Fatal(err)
		}
		const path = `c:\my project\main.ch`
		if got := uri.FsPathFor(document.URI, uri.PlatformWindows, false); got != path || document.URI != uri.FileFor(uri.PlatformWindows, path) {
			t.Errorf("%s gives the URI %s and the path %s", drive, document.URI, got)
		}
	}
}

// Where paths have no drive, a folder with the name of one stands in. Only the spelling of its colon can differ then.
func TestADocumentOnADriveIsFoundByAnySpelling(t *testing.T) {
	e := newFolder(t, "")
	respell := strings.ToLower
	if filepath.VolumeName(e.root) == "" {
		e.root = filepath.Join(e.root, "C:")
		respell = func(drive string) string { return drive }
	}
	e.write("tools.xan", "export fun trim() {}\n")
	e.start("{}")
	spelled := (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(e.path("main.xan")), "/")}).String()
	drive := regexp.MustCompile(`/[A-Z]:/`).FindString(spelled)
	at := e.set("main.xan", "import { trim } from \"./tools\"\n‸trim()\n")
	for _, other := range []string{drive, respell(drive), strings.Replace(drive, ":", "%3a", 1)} {
		at.TextDocument.URI = uri.URI(strings.Replace(spelled, drive, other, 1))
		e.expect(e.definition(at), "tools.xan:1 trim")
	}
}

func TestADriveThatIsNotThereHasNoSource(t *testing.T) {
	e := newEditor(t, oneFile+"func one() { one() }\n")
	at := e.at("main.ch", "{ ‸one")
	at.TextDocument.URI = "file:///q%3A/main.ch"
	e.expect(e.definition(at), "")
}

// BenchmarkLongLine asks for many positions on one line. Four times the length should take four times as long.
func BenchmarkLongLine(b *testing.B) {
	for _, calls := range []int{4_000, 16_000} {
		e := newEditor(b, oneFile)
		at := e.set("main.ch", "func ‸add(left : int, right : int) { /* é */ "+strings.Repeat("add( 1,2 );", calls)+" }\n")
		whole := protocol.Range{End: protocol.Position{Line: 1}}
		ctx := b.Context()
		for name, ask := range map[string]func(){
			"format":     func() { must(e.Formatting(ctx, &protocol.DocumentFormattingParams{TextDocument: at.TextDocument})) },
			"tokens":     func() { must(e.SemanticTokensFull(ctx, &protocol.SemanticTokensParams{TextDocument: at.TextDocument})) },
			"hints":      func() { must(e.InlayHint(ctx, &protocol.InlayHintParams{TextDocument: at.TextDocument, Range: whole})) },
			"references": func() { must(e.References(ctx, &protocol.ReferenceParams{TextDocumentPositionParams: at})) },
			"rename":     func() { must(e.Rename(ctx, &protocol.RenameParams{TextDocumentPositionParams: at, NewName: "sum"})) },
		} {
			b.Run(fmt.Sprint(name, "/", calls), func(b *testing.B) {
				for b.Loop() {
					ask()
				}
			})
		}
	}
}
