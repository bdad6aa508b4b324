//go:build unix

package runner_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// A block is a fenced piece of code in the manual.
type block struct{ kind, text string }

// manual returns the blocks of each page, by its name.
func manual(t *testing.T) map[string][]block {
	pages, err := filepath.Glob("../docs/*.md")
	must(t, err)
	fenced := regexp.MustCompile("(?ms)^```(.*?)\n(.*?)^```$")
	blocks := map[string][]block{}
	for _, page := range append(pages, "../README.md") {
		text, err := os.ReadFile(page)
		must(t, err)
		for _, found := range fenced.FindAllStringSubmatch(strings.ReplaceAll(string(text), "\r\n", "\n"), -1) {
			blocks[filepath.Base(page)] = append(blocks[filepath.Base(page)], block{found[1], found[2]})
		}
	}
	return blocks
}

// An `output` block has what the example before it prints with `ex run main.xan`, standard error last.
// A `console` block has commands, each after a `$`, with what they print. They run in the example before it,
// or else in the root of the repository.
func TestTheOutputsOfTheManual(t *testing.T) {
	needNode(t)
	t.Parallel()
	count := 0
	for page, blocks := range manual(t) {
		for index, shown := range blocks {
			if shown.kind != "output" && shown.kind != "console" {
				continue
			}
			count++
			t.Run(page, func(t *testing.T) {
				t.Parallel()
				p := projectBefore(t, blocks, index)
				if shown.kind == "output" {
					expectTranscript(p, "$ ex run main.xan --quiet\n"+shown.text)
				} else {
					expectTranscript(p, shown.text)
				}
			})
		}
	}
	if count == 0 {
		t.Error("the manual has no output")
	}
}

func projectBefore(t *testing.T, blocks []block, index int) project {
	switch example := blocks[max(index-1, 0)]; example.kind {
	case "exscript":
		return newProject(t, "-- main.xan --\n"+example.text)
	case "txtar":
		return newProject(t, example.text)
	}
	p := newProject(t, "")
	p.dir = ".."
	return p
}

func expectTranscript(p project, want string) {
	var got strings.Builder
	for line := range strings.Lines(want) {
		if call, isCall := strings.CutPrefix(line, "$ ex "); isCall {
			o := p.run(strings.Fields(call)...)
			got.WriteString(line + o.stdout + o.stderr)
		}
	}
	if got.String() != want {
		p.Errorf("the manual has\n%s\nbut ex gives\n%s", want, &got)
	}
}

func TestTheExampleProgramRunsAndPassesItsTests(t *testing.T) {
	needNode(t)
	t.Parallel()
	p := newProject(t, "")
	p.dir = "../docs-target/exscript"
	if o := p.run("run", "main.xan"); o.status != 0 || o.stderr != "" || !strings.Contains(o.stdout, "Night Trains for 14 days") {
		t.Errorf("ex run: got %+v", o)
	}
	if o := p.run("test"); o.status != 0 || o.stderr != "" || !regexp.MustCompile(`(?m)^[1-9]\d* passed, 0 failed$`).MatchString(o.stdout) {
		t.Errorf("ex test: got %+v", o)
	}
}
