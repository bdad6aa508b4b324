package policy

import (
	"bufio"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"ex/compiler"
	"ex/compiler/diag"
	"ex/compiler/source"
	"ex/internal/report"
)

// firstFormat is a baseline as the first release of the format wrote it. Every later release has to open it, and match it.
const firstFormat = `{
  "version": 1,
  "findings": {
    "check": [
      {"path":"","code":"W1610","text":"noplace","offset":0,"count":1},
      {"path":"src/a.ch","code":"W9001","text":"if(a<b){bad(\"é\")}","offset":8,"count":2,"above":"0a1b"}
    ],
    "tool.mine": [
    ]
  }
}
`

// findingsIn returns a warning for each "bad" in a text.
func findingsIn(path, text string) []report.Finding {
	file := source.NewFile(path, text)
	var list diag.List
	for at := range text {
		if strings.HasPrefix(text[at:], "bad") {
			list = append(list, diag.New("W9001", file.Span(uint32(at), uint32(at+3)), "any words"))
		}
	}
	return report.FindingsOf(list)
}

func textOf(t *testing.T, b *Baseline) string {
	t.Helper()
	var text strings.Builder
	out := bufio.NewWriter(&text)
	b.Write(out)
	if err := out.Flush(); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func parsed(t *testing.T, dir, text string) *Baseline {
	t.Helper()
	b, err := ParseBaseline(dir, source.NewFile(BaselineName, text))
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func TestTheFirstFormatStillMatches(t *testing.T) {
	dir := t.TempDir()
	b := parsed(t, dir, firstFormat)
	if got := textOf(t, b); got != firstFormat {
		t.Errorf("it is written as\n%s", got)
	}
	findings := findingsIn(filepath.Join(dir, "src", "a.ch"), "\n\tif (a < b) { bad(\"é\") }\r\nif(a<b){bad(\"é\")}\nbad()")
	findings = append(findings, report.Finding{Diagnostic: diag.New("W1610", source.Span{}, "no place")})
	for tool, want := range map[string]int{"check": 1, "refgen": 1, "tool.mine": 4} {
		if got := b.Filter(tool, findings); len(got) != want {
			t.Errorf("for %s, got %v, want %d", tool, got, want)
		}
	}
}

func TestRecordingKeepsWhatTheRunHasNotSeen(t *testing.T) {
	dir := t.TempDir()
	mended, windows, deleted := filepath.Join(dir, "mended.ch"), filepath.Join(dir, "windows.ch"), filepath.Join(dir, "deleted.ch")
	if err := errors.Join(os.WriteFile(mended, nil, 0o666), os.WriteFile(windows, nil, 0o666)); err != nil {
		t.Fatal(err)
	}
	b := NewBaseline(dir)
	b.Record("lint", findingsIn(mended, "bad"), nil)
	for _, path := range []string{deleted, windows, mended} {
		b.tools["check"] = entries{}
		b.Record("check", findingsIn(path, "bad"), nil)
		b.Record("check", nil, []string{mended})
		if isKept := len(b.tools["check"]) == 1; isKept != (path == windows) || len(b.tools["lint"]) != 1 {
			t.Errorf("after %s:\n%s", path, textOf(t, b))
		}
	}
}

func TestWhichFindingsAreNew(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "a.ch")
	b := NewBaseline(dir)
	b.Record("lint", findingsIn(path, "first\nbad\nsecond\n\nbad\n"), nil)
	b = parsed(t, dir, textOf(t, b))
	for text, want := range map[string][]int{
		"moved\nbad\nbad\n":                       nil,
		"new\nbad\nfirst\nbad\nsecond\nbad\n":     {2},
		"second\nbad\nnew\nbad\n  first\r\nbad\n": {4},
		"other\nbad\nbad\nbad\n":                  {4},
	} {
		var lines []int
		for _, f := range b.Filter("lint", findingsIn(path, text)) {
			lines = append(lines, f.Span.Position().Line)
		}
		if !reflect.DeepEqual(lines, want) {
			t.Errorf("%q: the new ones are on the lines %v, want %v", text, lines, want)
		}
	}
}

// A change elsewhere can mend one name of a line and break another.
func TestAnotherFindingOnTheSameLineIsNew(t *testing.T) {
	dir := t.TempDir()
	both := findingsIn(filepath.Join(dir, "a.ch"), "bad(badly)")
	b := NewBaseline(dir)
	b.Record("check", both[:1], nil)
	if fresh := b.Filter("check", both[1:]); len(fresh) != 1 {
		t.Errorf("got %v", fresh)
	}
}

func baselineFaults() map[string]string {
	return map[string]string{
		"":                                   "cannot read the baseline",
		"{\n<<<<<<< HEAD\n":                  ":2:1: cannot read the baseline",
		`{"version": 2, "findings": "new"}`:  "needs a newer ex",
		`{"name": "other"}`:                  "is no baseline",
		`{"version": 1, "findings": [1, 2]}`: ":1:28: cannot read the baseline: this array is not expected here",
		`{"version": 1, "findings": {"check": [{"code": "W1001"}]}}`: `entry 1 of "check" needs`,
	}
}

func TestFaultsOfABaseline(t *testing.T) {
	for text, want := range baselineFaults() {
		if _, err := ParseBaseline("", source.NewFile(BaselineName, text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
	parsed(t, "", `{"version": 1, "later": true, "findings": {"check": [{"code": "W1001", "count": 1, "later": 1}]}}`)
}

// Any text is read or refused as a wrong call, and what is read is the same after it is written.
func FuzzParseBaseline(f *testing.F) {
	f.Add(firstFormat)
	for text := range baselineFaults() {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		b, err := ParseBaseline("", source.NewFile(BaselineName, text))
		if err != nil && !errors.Is(err, compiler.ErrUsage) {
			t.Errorf("got %v", err)
		}
		if err == nil && !reflect.DeepEqual(b, parsed(t, "", textOf(t, b))) {
			t.Errorf("it changes when it is written:\n%s", textOf(t, b))
		}
	})
}

// Whatever the code and its file's name, what is recorded is hidden, also after its lines have moved.
func FuzzRecordedIsHidden(f *testing.F) {
	f.Add("a.ch", "bad bad\n  bad\r\n")
	f.Add("\xff\"\n", "\xfe\u2028"+strings.Repeat("é", 150)+"bad")
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, name, code string) {
		path := filepath.Join(dir, name)
		b := NewBaseline(dir)
		b.Record("check", findingsIn(path, code), nil)
		if fresh := parsed(t, dir, textOf(t, b)).Filter("check", findingsIn(path, "moved\n\t"+code)); len(fresh) > 0 {
			t.Errorf("%v is new to\n%s", fresh, textOf(t, b))
		}
	})
}
