package lint

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"ex/compiler/diag"
	"ex/compiler/extest"
)

const manifest = "-- chemical.mod --\nmodule demo\nsource \"main.ch\"\n"

// Each archive in testdata is named after a rule, and has a program in one language or in both. A line that ends in
// `// want` has a finding of that rule, and no other line has. `// want two below` is for a line that a fix is to
// delete, which a comment would keep it from. A file `NAME.fixed` is NAME after the safe fixes.
func TestRules(t *testing.T) {
	paths, err := filepath.Glob("testdata/*.txtar")
	if err != nil || len(paths) == 0 {
		t.Fatal(paths, err)
	}
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		rule := strings.TrimSuffix(filepath.Base(path), ".txtar")
		files := map[string]string{}
		for _, file := range archive.Files {
			files[file.Name] = string(file.Data)
		}
		for name, header := range map[string]string{"main.ch": manifest, "main.xan": ""} {
			if text, exists := files[name]; exists {
				t.Run(rule+"/"+name, func(t *testing.T) { checkRule(t, rule, header, name, text, cmp.Or(files[name+".fixed"], text)) })
			}
		}
	}
}

// checkRule lints a program for two platforms and with both line ends, none of which may make a difference.
func checkRule(t *testing.T, rule, header, name, text, fixed string) {
	for target, lineEnd := range map[string]string{"linux-x86_64": "\n", "windows-x86_64": "\r\n"} {
		dir := extest.Unpack(t, header)
		written := strings.ReplaceAll(text, "\n", lineEnd)
		if err := os.WriteFile(filepath.Join(dir, name), []byte(written), 0o600); err != nil {
			t.Fatal(err)
		}
		result := extest.RunIn(t, New(), dir, "--only", rule, "--target", target)
		if result.Err != nil || result.Diagnostics.HasErrors() && rule != "partly-declared" {
			t.Fatalf("%s: %v %v", target, result.Err, result.Diagnostics)
		}
		found := findings(result)
		var lines []int
		for _, d := range found {
			lines = append(lines, d.Span.Position().Line)
		}
		if want := wantedLines(text); !slices.Equal(lines, want) {
			t.Errorf("%s: got findings on the lines %v, want %v:\n%v", target, lines, want, found)
		}
		if got := withSafeFixes(written, found); got != strings.ReplaceAll(fixed, "\n", lineEnd) {
			t.Errorf("%s: the fixes give\n%s", target, got)
		}
	}
}

// Half-typed code crashes no rule, and gets no fix that adds an error.
func TestTruncatedPrograms(t *testing.T) {
	const step = 41
	paths, _ := filepath.Glob("testdata/*.txtar")
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, file := range archive.Files {
			header, isProgram := map[string]string{"main.ch": manifest, "main.xan": ""}[file.Name]
			for size := 0; isProgram && size < len(file.Data); size += step {
				text := string(file.Data[:size]) + "\n"
				before := extest.Run(t, New(), header+"-- "+file.Name+" --\n"+text, "--enable", "all")
				after := extest.Run(t, New(), header+"-- "+file.Name+" --\n"+withSafeFixes(text, findings(before)))
				if before.Err != nil || countErrors(after) > countErrors(before) {
					t.Errorf("%s, %s, cut at %d: got %v, and after the fixes %v", path, file.Name, size, before.Err, after.Diagnostics)
				}
			}
		}
	}
}

func countErrors(result extest.Result) int {
	return len(slices.DeleteFunc(slices.Clone(result.Diagnostics), func(d diag.Diagnostic) bool { return !d.Code.IsError() }))
}

// findings returns the diagnostics that are not the checker's.
func findings(result extest.Result) diag.List {
	isLint := regexp.MustCompile(`^(W19|[WE]9)`)
	return slices.DeleteFunc(slices.Clone(result.Diagnostics), func(d diag.Diagnostic) bool { return !isLint.MatchString(string(d.Code)) })
}

func wantedLines(text string) []int {
	var lines []int
	for index, line := range strings.Split(text, "\n") {
		if strings.HasSuffix(line, "// want") {
			lines = append(lines, index+1)
		}
		if strings.HasSuffix(line, "// want two below") {
			lines = append(lines, index+3)
		}
	}
	return lines
}

func withSafeFixes(text string, found diag.List) string {
	for _, d := range slices.Backward(found) {
		if d.NeedsReview {
			continue
		}
		for _, e := range slices.Backward(d.Edits) {
			text = text[:e.Span.Start] + e.Text + text[e.Span.End:]
		}
	}
	return text
}

// summary has a line for each finding.
func summary(result extest.Result) string {
	var text strings.Builder
	for _, d := range findings(result) {
		at := d.Span.Position()
		fmt.Fprintf(&text, "%s:%d %s %s\n", filepath.Base(at.Path), at.Line, d.Code, d.Message)
	}
	return text.String()
}
