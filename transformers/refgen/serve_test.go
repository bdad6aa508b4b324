package refgen_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/chromedp/chromedp"

	"ex/compiler"
	"ex/compiler/extest"
	"ex/transformers/refgen"
)

// A watchSession stands for `refgen --serve --watch`: it runs one transformer again after each edit.
type watchSession struct {
	tab
	transformer      *compiler.Transformer
	dir, output, url string
	words            []string
}

// gauge returns a source file with a type of the given name, in which each method has so many lines of comment.
func gauge(name string, commentLines int) string {
	var text strings.Builder
	fmt.Fprintf(&text, "public struct %s {\n", name)
	for i := range 40 {
		fmt.Fprintf(&text, "%sfunc read%d(&self) { read%d() }\n", strings.Repeat("/// A line.\n///\n", commentLines), i, (i+1)%40)
	}
	return text.String() + "}\n"
}

const gaugeManifest = "module app\nsource \"gauge.ch\"\n"

func startWatching(b tab, words ...string) *watchSession {
	s := &watchSession{tab: b, output: b.TempDir()}
	s.dir = extest.Unpack(b.T, "-- chemical.mod --\n"+gaugeManifest+"-- gauge.ch --\n"+gauge("Gauge", 1))
	s.words = append([]string{"--serve", "--output", s.output}, words...)
	s.start()
	b.Cleanup(s.stop)
	return s
}

func (s *watchSession) start() {
	s.Helper()
	s.transformer = refgen.New()
	result := s.run()
	if _, err := fmt.Sscanf(result.Stdout, "Serving at %s", &s.url); err != nil {
		s.Fatal(err, result.Err)
	}
}

func (s *watchSession) run() extest.Result {
	return extest.RunIn(s.T, s.transformer, s.dir, s.words...)
}

func (s *watchSession) stop() {
	interrupted, interrupt := context.WithCancel(context.Background())
	interrupt()
	if err := s.transformer.Linger(interrupted); err != nil {
		s.Error(err)
	}
}

func (s *watchSession) write(path, text string) {
	s.Helper()
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		s.Fatal(err)
	}
}

func (s *watchSession) edit(name, text string) {
	s.Helper()
	s.write(filepath.Join(s.dir, name), text)
	s.run()
}

func (s *watchSession) awaitProblem(text string) {
	s.Helper()
	s.await(first("#preview-problem") + "?.innerText.includes(" + strconv.Quote(text) + ")")
}

func previewRecovers(b tab) {
	s := startWatching(b)
	b.open(desktop, s.url+"app/struct.Gauge.html")
	b.click("#read20 > details > summary")
	place := b.scrollTo("#read20")
	// Each version of the type has longer comments, which moves the entry down the page.
	awaitVersion := func(commentLines int) {
		b.Helper()
		b.await(fmt.Sprintf(`document.querySelectorAll("#read20 .doc p").length === %d && !%s && %s.open && %s === %s`,
			commentLines, first("#preview-problem"), first("#read20 > details"), top("#read20"), place))
	}

	s.edit("gauge.ch", gauge("Gage", 1))
	s.awaitProblem("not in the site")
	b.do(chromedp.Reload())
	b.want("document.title", "No such page")
	s.edit("gauge.ch", gauge("Gauge", 2))
	awaitVersion(2)

	s.edit("gauge.ch", "public struct Gauge { var level : Missing }")
	s.awaitProblem("Missing")
	b.await(first("#level"))
	s.edit("chemical.mod", "modul app")
	s.awaitProblem("chemical.mod")
	s.write(filepath.Join(s.dir, "chemical.mod"), gaugeManifest)
	s.edit("gauge.ch", gauge("Gauge", 3))
	awaitVersion(3)

	obstacle := filepath.Join(s.output, "app", "struct.Dial.html")
	s.write(obstacle, "mine")
	s.edit("gauge.ch", gauge("Gauge", 4)+"public struct Dial {}")
	s.awaitProblem("struct.Dial.html")
	if err := os.Remove(obstacle); err != nil {
		b.Fatal(err)
	}
	awaitVersion(4)

	s.stop()
	s.awaitProblem("has stopped")
	s.write(filepath.Join(s.dir, "gauge.ch"), gauge("Gauge", 5))
	s.start()
	awaitVersion(5)
}

func previewReloadsMarkdown(b tab) {
	s := startWatching(b, "--format", "markdown")
	b.open(desktop, s.url+"app/")
	s.edit("gauge.ch", "public func fresh<T>() {}")
	b.await(`document.body.innerText.includes("public func fresh<T>()")`)
}
