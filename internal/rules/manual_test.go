package rules

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"strings"
	"testing"
)

func read(t *testing.T, name string) string {
	t.Helper()
	text, err := fs.ReadFile(os.DirFS("../.."), name)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

// The examples have tests of their own, so this makes the manual's code tested code.
func TestTheManualShowsTheExamplesAsTheyAre(t *testing.T) {
	page := read(t, "docs/transformers.md")
	for _, name := range []string{"lint/main.go", "lint/main_test.go", "generator/main.go", "macro/main.go"} {
		if !strings.Contains(page, "```go\n"+read(t, "examples/"+name)+"```\n") {
			t.Errorf("docs/transformers.md differs from examples/%s", name)
		}
	}
}

func TestLinksOfTheManual(t *testing.T) {
	pages, err := fs.Glob(os.DirFS("../.."), "docs/*.md")
	if err != nil {
		t.Fatal(err)
	}
	link := regexp.MustCompile(`\]\(([\w./-]+\.(?:md|png))?(?:#([\w-]+))?\)`)
	for _, page := range append(pages, "README.md") {
		if page != "README.md" && !strings.Contains(read(t, "README.md"), "("+page+")") {
			t.Errorf("README.md does not list %s", page)
		}
		for _, match := range link.FindAllStringSubmatch(read(t, page), -1) {
			target := page
			if match[1] != "" {
				target = path.Join(path.Dir(page), match[1])
			}
			if _, err := fs.Stat(os.DirFS("../.."), target); err != nil {
				t.Errorf("%s links to %s, which is not there", page, target)
				continue
			}
			headings := strings.NewReplacer(" ", "-", "`", "").Replace(strings.ToLower(read(t, target)))
			if match[2] != "" && !strings.Contains(headings, "#-"+match[2]+"\n") {
				t.Errorf("%s links to %s#%s, which is not there", page, target, match[2])
			}
		}
	}
}

func TestTheManualAsksForTheGoThatTheModuleNeeds(t *testing.T) {
	needed := regexp.MustCompile(`(?m)^go (\S+)`).FindStringSubmatch(read(t, "go.mod"))[1]
	for _, page := range []string{"README.md", "docs/install.md"} {
		if !strings.Contains(read(t, page), "Go "+needed+" or later") {
			t.Errorf("%s does not ask for Go %s", page, needed)
		}
	}
}
