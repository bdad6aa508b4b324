package refgen_test

import (
	"os"
	"path"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"ex/compiler/extest"
)

// hostile would start an element, or end an attribute, wherever it were written unescaped.
const hostile = `"><x-evil a='&lt;'>`

// hostileProject has the hostile text in each place that a project's author chooses.
func hostileProject(t *testing.T) string {
	t.Helper()
	quoted := strings.ReplaceAll(hostile, `"`, `\"`)
	dir := extest.Unpack(t, "-- "+hostile+`/chemical.mod --
module app
source "src"
import "../lib"
-- `+hostile+`/README.md --
# Title

## `+hostile+`

[`+hostile+`](https://example.com/`+strings.ReplaceAll(hostile, " ", "")+` '`+hostile+`') `+hostile+`

`+"```"+hostile+"\n"+hostile+"\n```"+`
-- `+hostile+`/src/`+hostile+`.ch --
/**
 * Says `+hostile+` and `+"`"+hostile+"`"+` to [greet].
 * @param text `+hostile+`
 * @note `+hostile+`
 */
public func shout(text : *char = "`+quoted+`") { greet("`+quoted+`") } // `+hostile+`

func hidden() { shout(/* `+hostile+` */ "`+quoted+`") }
-- lib/chemical.mod --
module lib
source "`+quoted+`.ch"
-- lib/`+hostile+`.ch --
// `+hostile+`
public func greet(text : *char) {}
`)
	return filepath.Join(dir, hostile)
}

// Without a manifest, the names of the folder and of its files become those of the site and of its modules.
func hostileScripts(t *testing.T) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), hostile)
	if err := os.Mkdir(dir, 0o777); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{hostile + "1.xan", hostile + "2.xan"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte("// "+hostile+"\n"), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func TestHostileNamesPathsAndCommentsStayText(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a file's name cannot have these characters")
	}
	for _, dir := range []string{hostileProject(t), hostileScripts(t)} {
		for _, format := range []string{"html", "markdown"} {
			output, _ := generate(t, dir, "--format", format, "--private", "--base-url", "https://example.com/a&b")
			shown := 0
			for name, text := range readSite(t, output) {
				shown += strings.Count(text, "&lt;x-evil")
				if extension := path.Ext(name); extension == ".md" || extension == ".txt" {
					text = markdownCode.ReplaceAllString(text, "")
				}
				wantNone(t, text, "<x-evil", `"><x`, `"&gt;&lt;x`)
			}
			if shown == 0 {
				t.Errorf("the %s of %s never shows the text", format, dir)
			}
		}
	}
}
