package lsp

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"go.lsp.dev/protocol"

	"ex/internal/synth"
)

// A workload is a generated program, with a place in a body of a file that much of the program depends on.
type workload struct {
	shape       synth.Shape
	file, after string
	declaration string
}

func workloads() []workload {
	return []workload{
		{synth.Program(), "part0/src/ledger0.ch", "round++) {\n", "func added() {}\n"},
		{synth.Script(), "part0.xan", "let mut total = 0\n", "fun added() {}\n"},
	}
}

// open starts a server on a program of some lines, and waits until it has checked all of it.
// The function that it returns types one more edit into the body, and waits for the answers that an editor wants then.
func (w workload) open(b *testing.B, lines int) (*editor, func()) {
	e := newFolder(b, "")
	e.check(w.shape.Write(e.root, lines))
	e.start(modern)
	e.set(w.file, e.text(w.file)+"\n")
	must(e.Symbols(b.Context(), &protocol.WorkspaceSymbolParams{Query: "step"}))
	time.Sleep(quietTime + time.Duration(lines)*5*time.Microsecond) // a clean program gives no sign of being checked
	start := strings.Index(e.text(w.file), w.after) + len(w.after)
	typed := ""
	count := 0
	return e, func() {
		count++
		next := fmt.Sprintf("step(name%d)\n", count) // a new name each time, as typing gives
		e.replace(w.file, start, start+len(typed), next)
		typed = next
		must(e.Completion(b.Context(), &protocol.CompletionParams{TextDocumentPositionParams: e.position(w.file, start+len("step(na"))}))
		must(e.SemanticTokensFull(b.Context(), &protocol.SemanticTokensParams{TextDocument: e.document(w.file)}))
		e.awaitPublished(w.file)
	}
}

// BenchmarkKeystroke measures the time from an edit inside a body to its completions, semantic tokens and diagnostics.
// A million lines may take twice as long as ten thousand.
func BenchmarkKeystroke(b *testing.B) {
	for _, w := range workloads() {
		for _, lines := range []int{10_000, 1_000_000} {
			b.Run(fmt.Sprint(w.shape.Name, "/", lines), func(b *testing.B) {
				_, edit := w.open(b, lines)
				edit()
				var times []time.Duration
				for b.Loop() {
					start := time.Now()
					edit()
					times = append(times, time.Since(start))
				}
				slices.Sort(times)
				b.ReportMetric(times[len(times)/2].Seconds()*1000, "median-ms")
			})
		}
	}
}

// BenchmarkLongSession measures the live memory after 100 edits and after 10,000, which may be a fifth more.
// Now and then the typist declares something, asks for references, or stops for long enough that the project is checked.
func BenchmarkLongSession(b *testing.B) {
	for _, w := range workloads() {
		b.Run(w.shape.Name, func(b *testing.B) {
			for b.Loop() {
				e, edit := w.open(b, 10_000)
				liveAfter := func(edits int) float64 {
					for done := range edits {
						edit()
						if done%10 == 9 { // a new declaration, after which the module is outlined again
							end := len(e.text(w.file))
							e.replace(w.file, end, end, w.declaration)
							e.awaitPublished(w.file)
							e.replace(w.file, end, end+len(w.declaration), "")
						}
						if done%100 == 99 {
							e.references(e.at(w.file, "‸step("))
						}
						if done%1000 == 999 || done == edits-1 {
							time.Sleep(2 * quietTime)
						}
					}
					return liveMiB()
				}
				b.ReportMetric(liveAfter(100), "MiB-after-100")
				b.ReportMetric(liveAfter(9_900), "MiB-after-10000")
			}
		})
	}
}

func liveMiB() float64 {
	runtime.GC()
	runtime.GC() // which empties the pools
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc) / (1 << 20)
}
