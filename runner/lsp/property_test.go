package lsp

import (
	"cmp"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"go.lsp.dev/protocol"

	"ex/compiler"
	"ex/compiler/module"
	"ex/compiler/source"
	"ex/runner/lsp/internal/position"
)

var seeds = flag.Int("seeds", 4, "how many typists each project gets")

// A typist edits a project at random, and asks questions in between.
type typist struct {
	*editor
	random *rand.Rand
	names  []string
	// original has the text that each file began with.
	original map[string]string
}

func TestDiagnosticsEndEqualToAColdCheck(t *testing.T) {
	for _, project := range []string{".", "exscript"} {
		for seed := range *seeds {
			t.Run(fmt.Sprint(filepath.Base(project), seed), func(t *testing.T) {
				t.Parallel()
				p := newTypist(t, filepath.Join("../../docs-target", project), "", uint64(seed))
				for range 4 {
					for range 1 + p.random.IntN(8) {
						p.act()
					}
					p.await(p.coldCheck(), func() string { return p.shown(describeUnlessLint) })
				}
			})
		}
	}
}

// newTypist opens a copy of a project, with the libraries in a folder, or with none for "".
func newTypist(t *testing.T, project, libs string, seed uint64) *typist {
	p := &typist{editor: newFolder(t, ""), random: rand.New(rand.NewPCG(seed, 0)), original: map[string]string{}}
	p.libs = cmp.Or(libs, p.libs)
	p.check(os.CopyFS(p.root, os.DirFS(project)))
	p.check(os.RemoveAll(p.path("exscript")))
	for _, m := range must(compiler.NewContext(t.Context(), p.job())).Graph().Modules {
		for _, file := range m.Files {
			if m.Origin == module.Own {
				name := filepath.ToSlash(must(filepath.Rel(p.root, file.Path)))
				p.names = append(p.names, name)
				p.original[name] = p.text(name)
			}
		}
	}
	p.start(modern)
	return p
}

func (p *typist) act() {
	name := p.names[p.random.IntN(len(p.names))]
	_, isOpen := p.texts[name]
	switch choice := p.random.IntN(12); {
	case choice == 0 && isOpen:
		p.close(name)
	case choice == 1 && isOpen:
		p.write(name, p.text(name))
	case choice == 2:
		p.set(name, p.original[name])
	case choice == 3: // another program changes the file
		text := p.original[name]
		start := p.offsetIn(text)
		p.write(name, text[:start]+p.scrap()+text[start:])
	case choice == 4:
		p.toggleCopyOf(name)
	case choice == 5 && filepath.Ext(name) == ".ch":
		p.typeIntoManifest()
	case choice < 9:
		p.typeInto(name)
	default:
		p.deleteFrom(name)
	}
}

// toggleCopyOf has another program put a copy beside a file, or take that away again.
func (p *typist) toggleCopyOf(name string) {
	copied := path.Join(path.Dir(name), "copy_"+path.Base(name))
	if os.Remove(p.path(copied)) != nil {
		p.write(copied, p.original[name])
	}
}

// typeIntoManifest breaks the manifest for a while. If it stayed so, its modules would be projects of their own.
func (p *typist) typeIntoManifest() {
	const name = "chemical.mod"
	before := p.text(name)
	p.open(name)
	offset := p.offsetIn(before)
	for _, key := range p.scrap() {
		p.replace(name, offset, offset, string(key))
		offset += utf8.RuneLen(key)
		must(p.Completion(p.t.Context(), &protocol.CompletionParams{TextDocumentPositionParams: p.position(name, offset)}))
	}
	p.set(name, before)
}

// offsetIn returns the start of some character of a text, or its end.
func (p *typist) offsetIn(text string) int {
	offset := p.random.IntN(len(text) + 1)
	for offset < len(text) && !utf8.RuneStart(text[offset]) {
		offset++
	}
	return offset
}

// scrap returns a few words of the project, or a character that is hard on positions or on a parser.
func (p *typist) scrap() string {
	if p.random.IntN(4) == 0 {
		hard := []string{"😀", "é", "{", "}", "(", "\"", "/*", "\n", "."}
		return hard[p.random.IntN(len(hard))]
	}
	text := p.original[p.names[p.random.IntN(len(p.names))]]
	rest := []rune(text[p.offsetIn(text):])
	return string(rest[:min(len(rest), 1+p.random.IntN(20))])
}

func (p *typist) typeInto(name string) {
	p.open(name)
	offset := p.offsetIn(p.text(name))
	for _, key := range p.scrap() {
		p.replace(name, offset, offset, string(key))
		offset += utf8.RuneLen(key)
		p.mayAsk(name, offset)
	}
}

func (p *typist) deleteFrom(name string) {
	p.open(name)
	offset := p.offsetIn(p.text(name))
	for range 1 + p.random.IntN(12) {
		_, size := utf8.DecodeLastRuneInString(p.text(name)[:offset])
		p.replace(name, offset-size, offset, "")
		offset -= size
		p.mayAsk(name, offset)
	}
}

// mayAsk asks a question about half-typed code now and then, which has to get an answer.
func (p *typist) mayAsk(name string, offset int) {
	ctx := p.t.Context()
	at := p.position(name, offset)
	var err error
	switch p.random.IntN(24) {
	case 0:
		_, err = p.Hover(ctx, &protocol.HoverParams{TextDocumentPositionParams: at})
	case 1:
		_, err = p.Completion(ctx, &protocol.CompletionParams{TextDocumentPositionParams: at})
	case 2:
		_, err = p.References(ctx, &protocol.ReferenceParams{TextDocumentPositionParams: at})
	case 3:
		_, err = p.SemanticTokensFull(ctx, &protocol.SemanticTokensParams{TextDocument: at.TextDocument})
	case 4:
		_, err = p.DocumentSymbol(ctx, &protocol.DocumentSymbolParams{TextDocument: at.TextDocument})
	case 5:
		_, err = p.FoldingRanges(ctx, &protocol.FoldingRangeParams{TextDocument: at.TextDocument})
	case 6:
		_, err = p.Implementation(ctx, &protocol.ImplementationParams{TextDocumentPositionParams: at})
	case 7:
		_, err = p.CodeAction(ctx, &protocol.CodeActionParams{TextDocument: at.TextDocument, Range: protocol.Range{Start: at.Position, End: at.Position}})
	case 8, 9, 10, 11:
		p.awaitPublished(name)
	}
	if err != nil {
		p.t.Fatalf("%v\n%s", err, p.log())
	}
}

func describeUnlessLint(name string, d protocol.Diagnostic) string {
	if d.Severity == protocol.DiagnosticSeverityHint || strings.HasPrefix(fmt.Sprint(d.Code), "W19") {
		return ""
	}
	return fmt.Sprintf("%s %v %v %v", name, d.Range, d.Code, d.Message)
}

// coldCheck saves the editor's texts in a copy of the folder, and describes what `check` finds there.
func (p *typist) coldCheck() string {
	saved := newFolder(p.t, "")
	p.check(os.CopyFS(saved.root, os.DirFS(p.root)))
	for name, text := range p.texts {
		saved.write(name, text)
	}
	ctx := must(compiler.NewContext(p.t.Context(), saved.job()))
	ctx.Analyze()
	var lines []string
	for _, d := range ctx.Diagnostics() {
		name := filepath.ToSlash(source.Folder(saved.root).Shorten(d.Span.File.Path))
		at := position.NewMapper(p.encoding, d.Span.File, "").Range(d.Span.Start, d.Span.End)
		lines = append(lines, describeUnlessLint(name, protocol.Diagnostic{Range: at, Code: protocol.String(d.Code), Message: protocol.String(d.Message)}))
	}
	slices.Sort(lines)
	return strings.Join(slices.Compact(lines), "\n")
}
