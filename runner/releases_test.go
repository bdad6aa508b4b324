package runner_test

import (
	"archive/zip"
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"ex/compiler/diag"
	"ex/compiler/extest"
	"ex/transformers/check"
	"ex/transformers/codemod"
	"ex/transformers/refgen"
)

// releaseProgram uses only what every release's std, fs and json have.
const releaseProgram = `
-- chemical.mod --
application notes
source "main.ch"
import std
import fs
import json
-- main.ch --
func measure(path : *char) : size_t {
    var text = std::string()
    text.append('x')
    var view = text.to_view()
    var sizes = std::vector<size_t>()
    sizes.push(view.size())
    var seen = std::unordered_map<int, bool>()
    seen.insert(1, true)
    var content = fs::read_entire_file(path)
    var Ok(bytes) = content else return 0
    var parser = JsonParser(128, 4096)
    var handler = ASTJsonHandler()
    var parsed = parser.parse(text.data(), bytes.size(), &mut handler)
    if(!parsed.ok) { return 0 }
    return sizes.size()
}

public func main() : int {
    if(fs::exists("notes.json")) { return measure("notes.json") as int }
    return 0
}
`

// TestLibrariesOfEveryRelease needs the corpus to be a clone with its tags.
func TestLibrariesOfEveryRelease(t *testing.T) {
	corpus := os.Getenv("EX_CORPUS")
	if corpus == "" || testing.Short() {
		t.Skip("needs EX_CORPUS, and is not short")
	}
	listed, _ := exec.CommandContext(t.Context(), "git", "-C", corpus, "tag", "--list", "v*", "--contains", "v0.3.3").Output()
	if len(listed) == 0 {
		t.Skip("the corpus has no tags from v0.3.3 on")
	}
	for tag := range strings.FieldsSeq(string(listed)) {
		t.Run(tag, func(t *testing.T) { testRelease(t, unpackLibraries(t, corpus, tag)) })
	}
}

func unpackLibraries(t *testing.T, corpus, tag string) string {
	t.Helper()
	archive, err := exec.CommandContext(t.Context(), "git", "-C", corpus, "archive", "--format=zip", "-0", tag+":lang/libs").Output()
	if err != nil {
		t.Fatal(err)
	}
	files, err := zip.NewReader(bytes.NewReader(archive), int64(len(archive)))
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	if err := os.CopyFS(dir, files); err != nil {
		t.Fatal(err)
	}
	return dir
}

func testRelease(t *testing.T, libs string) {
	dir := extest.Unpack(t, releaseProgram)
	results := map[string]extest.Result{
		"check":   extest.RunIn(t, check.New(), dir, "--libs", libs),
		"refgen":  extest.RunIn(t, refgen.New(), dir, "--libs", libs, "--output", "site"),
		"codemod": extest.RunIn(t, codemod.New(), dir, "--libs", libs, "--rename", "measure=weigh", "--write"),
	}
	for name, result := range results {
		if result.Err != nil || result.Diagnostics.HasErrors() {
			t.Errorf("%s: %v %v", name, result.Err, result.Diagnostics)
		}
	}
	if renamed, _ := os.ReadFile(filepath.Join(dir, "main.ch")); strings.Count(string(renamed), "weigh(") != 2 {
		t.Errorf("the rename left:\n%s", renamed)
	}

	methods := []string{".append(", ".to_view(", "view.size(", ".push(", ".insert(", "::exists(", "bytes.size(", ".parse("}
	for _, method := range methods {
		misspelled := strings.TrimSuffix(method, "(") + "x("
		found := extest.Run(t, check.New(), strings.Replace(releaseProgram, method, misspelled, 1), "--libs", libs).Diagnostics
		if !slices.ContainsFunc(found, func(d diag.Diagnostic) bool { return d.Code == "E3102" }) {
			t.Errorf("%s gives %v, and no E3102", misspelled, found)
		}
	}
}
