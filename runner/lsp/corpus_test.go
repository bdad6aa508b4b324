package lsp

import (
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
)

// askEverything asks each kind of question about a position. Only a refactoring may refuse.
func (e *editor) askEverything(at protocol.TextDocumentPositionParams) {
	e.t.Helper()
	around := protocol.Range{Start: protocol.Position{Line: max(at.Position.Line, 20) - 20}, End: at.Position}
	params := map[string]any{"textDocument": at.TextDocument, "position": at.Position, "range": around, "context": map[string]any{}}
	for method := range strings.FieldsSeq(`hover definition declaration typeDefinition implementation references documentHighlight
		documentSymbol prepareCallHierarchy prepareTypeHierarchy foldingRange semanticTokens/full semanticTokens/range
		completion signatureHelp inlayHint codeAction formatting prepareRename`) {
		_, err := e.conn.Call(e.t.Context(), "textDocument/"+method, params, new(protocol.LSPAny))
		failure, _ := errors.AsType[*jsonrpc2.Error](err)
		isRefusal := method == "prepareRename" && failure != nil && failure.Code != jsonrpc2.InternalError
		if err != nil && !isRefusal {
			e.t.Fatalf("%s at %v: %v\n%s", method, at, err, e.log())
		}
	}
}

// breakAtRandom cuts a file or one of its lines short, or takes out a stretch, and asks everything about that place.
func (p *typist) breakAtRandom() {
	name := p.names[p.random.IntN(len(p.names))]
	text := strings.ToValidUTF8(p.original[name], "?")
	start := p.offsetIn(text)
	rest := text[start:]
	switch p.random.IntN(4) {
	case 0:
		rest = ""
	case 1:
		rest = rest[p.offsetIn(rest):]
	default:
		_, rest, _ = strings.Cut(rest, "\n")
		rest = "\n" + rest
	}
	p.askEverything(p.set(name, text[:start]+cursor+rest))
	p.awaitPublished(name)
	p.close(name)
}

func TestBrokenFilesGetAnswers(t *testing.T) {
	projects := []string{"../../docs-target", "../../docs-target/exscript"}
	libs := ""
	if corpus := os.Getenv("EX_CORPUS"); corpus != "" && !testing.Short() {
		libs = filepath.Join(corpus, "lang", "libs")
		manifests := must(filepath.Glob(filepath.Join(libs, "*", "chemical.mod")))
		for _, index := range rand.New(rand.NewPCG(0, 0)).Perm(len(manifests))[:min(*seeds, len(manifests))] {
			projects = append(projects, filepath.Dir(manifests[index]))
		}
	}
	for _, project := range projects {
		t.Run(filepath.Base(project), func(t *testing.T) {
			t.Parallel()
			p := newTypist(t, project, libs, uint64(*seeds))
			for range min(3*len(p.names), 20) {
				p.breakAtRandom()
			}
		})
	}
}
