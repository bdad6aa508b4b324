package refgen_test

import (
	"encoding/json"
	"html"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"ex/compiler/extest"
	"ex/transformers/refgen"
)

// A site is the text of each file of an output folder.
type site map[string]string

func harbour(t testing.TB) string {
	t.Helper()
	archive, err := os.ReadFile("testdata/harbour.txtar")
	if err != nil {
		t.Fatal(err)
	}
	return string(archive)
}

// generate runs refgen in dir, with a new output folder, which it returns.
func generate(t testing.TB, dir string, words ...string) (string, extest.Result) {
	t.Helper()
	output := t.TempDir()
	result := extest.RunIn(t, refgen.New(), dir, append(words, "--output", output)...)
	if result.Err != nil || result.Diagnostics.HasErrors() {
		t.Fatal(result.Err, result.Diagnostics)
	}
	return output, result
}

func siteOf(t *testing.T, archive string, words ...string) site {
	t.Helper()
	output, _ := generate(t, extest.Unpack(t, archive), words...)
	return readSite(t, output)
}

func readSite(t testing.TB, dir string) site {
	t.Helper()
	s := site{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := os.ReadFile(filepath.Join(dir, name))
		s[name] = string(text)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return s
}

var (
	tagPattern      = regexp.MustCompile(`<[^>]*>`)
	markdownLink    = regexp.MustCompile(`[^\\]\]\(([^ )]*)\)`)
	markdownCode    = regexp.MustCompile("(?s)```.*?```|`[^`\n]*`")
	searchPagesLine = regexp.MustCompile(`(?m)^\["([^"]*)".*$`)
)

// attributes returns the values that an attribute has in some markup.
func attributes(markup, name string) []string {
	values := strings.Split(markup, " "+name+`="`)[1:]
	for i, value := range values {
		values[i], _, _ = strings.Cut(value, `"`)
	}
	return values
}

// crawl checks that each link leads to a file and an anchor, that nothing is loaded from elsewhere,
// and that names are distinct whatever their case.
func (s site) crawl(t *testing.T) {
	t.Helper()
	places, links := map[string]bool{}, map[string][]string{}
	folded := map[string]bool{}
	add := func(place string) {
		if folded[strings.ToLower(place)] {
			t.Errorf("%s is there twice", place)
		}
		places[place], folded[strings.ToLower(place)] = true, true
	}
	for name, text := range s {
		add(name)
		switch path.Ext(name) {
		case ".html":
			links[name] = attributes(text, "href")
			for _, loaded := range attributes(text, "src") {
				links[name] = append(links[name], "./"+loaded)
			}
		case ".md", ".txt":
			text = markdownCode.ReplaceAllString(text, "code")
			for _, match := range markdownLink.FindAllStringSubmatch(text, -1) {
				links[name] = append(links[name], match[1])
			}
		default:
			continue
		}
		for _, id := range attributes(text, "id") {
			add(name + "#" + id)
		}
	}
	for _, row := range s.searchRows(t) {
		links["index.html"] = append(links["index.html"], row.url)
	}
	for from, targets := range links {
		for _, link := range targets {
			if strings.HasPrefix(link, "https://") || strings.HasPrefix(link, "http://") || strings.HasPrefix(link, "mailto:") {
				continue
			}
			target := path.Join(path.Dir(from), link)
			if strings.HasPrefix(link, "#") {
				target = from + link
			}
			if !places[target] {
				t.Fatalf("%s links to %s, which is not there", from, link)
			}
		}
	}
}

// text returns what a reader sees of a page, or of the entry at `page#anchor` up to the next entry.
func (s site) text(t *testing.T, place string) string {
	t.Helper()
	return html.UnescapeString(tagPattern.ReplaceAllString(s.markup(t, place), ""))
}

func (s site) markup(t *testing.T, place string) string {
	t.Helper()
	name, anchor, _ := strings.Cut(place, "#")
	markup, found := s[name]
	if anchor != "" {
		_, markup, found = strings.Cut(markup, ` id="`+anchor+`">`)
		markup, _, _ = strings.Cut(markup, "</article>")
	}
	if !found {
		t.Fatalf("there is no %s", place)
	}
	return markup
}

func wantAll(t *testing.T, text string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			t.Errorf("%q is missing from:\n%.2000s", want, text)
		}
	}
}

func wantNone(t *testing.T, text string, unwanted ...string) {
	t.Helper()
	for _, piece := range unwanted {
		if at := strings.Index(text, piece); at >= 0 {
			t.Errorf("%q is in: %.200s", piece, text[max(at-80, 0):])
		}
	}
}

type searchRow struct{ module, name, url string }

func (s site) searchRows(t *testing.T) []searchRow {
	t.Helper()
	var rows []searchRow
	for _, match := range searchPagesLine.FindAllStringSubmatch(s["search-index.js"], -1) {
		var page []json.RawMessage
		var module string
		if err := json.Unmarshal([]byte(strings.TrimSuffix(match[0], ",")), &page); err != nil || json.Unmarshal(page[1], &module) != nil {
			t.Fatalf("%v in %s", err, match[0])
		}
		for _, raw := range page[2:] {
			var fields [3]string // the rest of the row is dropped
			if err := json.Unmarshal(raw, &fields); err != nil {
				t.Fatal(err)
			}
			rows = append(rows, searchRow{module, fields[0], strings.TrimSuffix(match[1]+"#"+fields[2], "#")})
		}
	}
	return rows
}
