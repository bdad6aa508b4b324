package refgen_test

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"ex/compiler"
	"ex/compiler/diag"
	"ex/compiler/extest"
	"ex/transformers/refgen"
)

// In the vault, each word that starts with HIDDEN is private, and each that starts with IGNORED is ignored by git.
const vault = `-- chemical.mod --
module vault
source "src"
source "win" if windows
import "./IGNORED_folder"
import rigging
-- .gitignore --
/src/a_IGNORED.ch
/IGNORED_folder
README.md
-- README.md --
IGNORED_readme
-- src/a_IGNORED.ch --
/// IGNORED_comment
public namespace doors { public const IGNORED_member = 1 }
public namespace IGNORED_namespace { public func IGNORED_inner() {} }
public const IGNORED_key = "IGNORED_value"
public func IGNORED_caller() { unlock("IGNORED_argument") }
-- src/lock.ch --
// HIDDEN_header

private const HIDDEN_constant = "HIDDEN_value"

// const HIDDEN_dead = 1
// Opens the door.
public func unlock(word : *char) : int { return 0 }

/// HIDDEN_comment
private func HIDDEN_first() { unlock("HIDDEN_argument") }
func HIDDEN_second() {
    unlock("HIDDEN_argument")
    unlock("HIDDEN_again")
}

public struct Lock {
    var turns : int // how often
    private var HIDDEN_field : int = 7 // HIDDEN_trailing
    // TODO HIDDEN_reminder
    struct { var pins : int; private var HIDDEN_inner : int } barrel;
    private func HIDDEN_method(&self) { unlock("HIDDEN_argument") }
    if(false) { private var HIDDEN_never : int }
}

public func knock() { unlock("please") } const HIDDEN_sameLine = 1; public func leave() {}
public func enter() {
    unlock("sesame")
    helper()
}
func helper() { const HIDDEN_local = 1 }

/// Ways in.
public namespace doors {
    func HIDDEN_inNamespace() {}
    public func front() {}
}
namespace HIDDEN_namespace { public func HIDDEN_unreachable() {} }
if(def.macos) { const HIDDEN_branch = "HIDDEN_mac" }
-- src/HIDDEN_file.ch --
func HIDDEN_only() {}
-- win/w.ch --
private func HIDDEN_windows() { unlock("HIDDEN_argument") }
public func onWindows() {}
-- IGNORED_folder/chemical.mod --
module annex
source "a.ch"
-- IGNORED_folder/a.ch --
public func IGNORED_function() {}
-- libs/rigging/chemical.mod --
module rigging
source "a.ch"
-- libs/rigging/a.ch --
public func knot() {}
func splice() { knot() }
func bend() { knot() }
`

func git(t *testing.T, dir string, args ...string) string {
	t.Helper()
	identity := []string{"-C", dir, "-c", "user.name=Tester", "-c", "user.email=tester@example.com"}
	output, err := exec.CommandContext(t.Context(), "git", append(identity, args...)...).CombinedOutput()
	if err != nil {
		t.Fatal(err, string(output))
	}
	return strings.TrimSpace(string(output))
}

func vaultSite(t *testing.T, words ...string) site {
	t.Helper()
	dir := extest.Unpack(t, vault)
	git(t, dir, "init", "-q")
	output, _ := generate(t, dir, words...)
	s := readSite(t, output)
	s.crawl(t)
	return s
}

// everything returns the name and the text of each file.
func (s site) everything() string {
	var all strings.Builder
	for name, text := range s {
		all.WriteString(name + "\n" + text)
	}
	return all.String()
}

func messagesOf(result extest.Result, code diag.Code) string {
	var messages []string
	for _, d := range result.Diagnostics {
		if d.Code == code {
			messages = append(messages, d.Message)
		}
	}
	return strings.Join(messages, "\n")
}

func TestNothingPrivateIsPublished(t *testing.T) {
	for _, format := range []string{"html", "markdown"} {
		for _, source := range []string{"public", "none"} {
			all := vaultSite(t, "--format", format, "--source", source, "--base-url", "https://example.com").everything()
			wantNone(t, all, "HIDDEN", "IGNORED")
			wantAll(t, all, "Opens the door.", "onWindows", "Ways in.", "and 4 private declarations")
			if shown := strings.Contains(all, "sesame"); shown != (source == "public") {
				t.Errorf("%s with --source %s shows a public call: %v", format, source, shown)
			}
		}
	}
	wantNone(t, vaultSite(t).everything(), "HIDDEN", "IGNORED")
}

func TestSourceViewKeepsLinesAndMarksGaps(t *testing.T) {
	s := vaultSite(t)
	const page = "vault/source.src.lock.ch.html"
	wantAll(t, s.text(t, page),
		"⋯\n// Opens the door.\npublic func unlock(word : *char) : int { return 0 }\n⋯\npublic struct Lock {\n    var turns : int // how often\n⋯\n",
		"    struct { var pins : int; … } barrel;\n⋯\n}\n",
		`unlock("please") } … public func leave() {}`,
		"/// Ways in.\npublic namespace doors {\n⋯\n    public func front() {}\n}⋯")
	wantAll(t, s[page], `<span style="counter-set:line 6" id="L6">`, `<span id="L7">`)
	wantNone(t, s[page], `id="L5"`, "helper</a>")
}

func TestUsedByCountsEachPrivateCaller(t *testing.T) {
	s := vaultSite(t)
	wantAll(t, s.text(t, "vault/index.html#unlock"), "Used by 6", "knock enter and 4 private declarations")
	wantAll(t, s.text(t, "rigging/index.html#knot"), "Used by 2", "2 private declarations")
	wantAll(t, vaultSite(t, "--source", "all").text(t, "rigging/index.html#knot"), "Used by 2", "a.ch:2 and 1 more")
}

func TestIgnoredFilesTakeTheirOwnFlag(t *testing.T) {
	for _, words := range [][]string{{"--source", "all"}, {"--private"}} {
		all := vaultSite(t, words...).everything()
		wantAll(t, all, "HIDDEN_value", "HIDDEN_header", "HIDDEN_mac")
		wantNone(t, all, "IGNORED")
	}
	all := vaultSite(t, "--include-ignored").everything()
	wantAll(t, all, "IGNORED_value", "IGNORED_readme", "IGNORED_function")
	wantNone(t, all, "HIDDEN")
}

func TestSourceNoneHasNoSourceView(t *testing.T) {
	for name := range vaultSite(t, "--source", "none") {
		wantNone(t, name, "source.")
	}
}

func TestARepositoryThatIgnoresTheWholeTargetHasNoSay(t *testing.T) {
	dir := extest.Unpack(t, "-- .gitignore --\n*\n-- app/chemical.mod --\nmodule app\nsource \"a.ch\"\n-- app/a.ch --\npublic func shown() {}\n")
	git(t, dir, "init", "-q")
	output, _ := generate(t, filepath.Join(dir, "app"))
	wantAll(t, readSite(t, output)["app/index.html"], "shown")
}

func TestATrackedFileIsNotIgnored(t *testing.T) {
	dir := extest.Unpack(t, `-- .gitignore --
*_local.ch
-- chemical.mod --
module app
source "src"
-- src/a_local.ch --
public func tracked() {}
-- src/b_local.ch --
public func IGNORED() {}
`)
	git(t, dir, "init", "-q")
	git(t, dir, "add", "--force", "src/a_local.ch")
	all := published(t, dir)
	wantAll(t, all, "tracked")
	wantNone(t, all, "IGNORED")
}

func TestExclude(t *testing.T) {
	dir := extest.Unpack(t, `-- chemical.mod --
module app
source "src"
-- src/a.ch --
public func kept() {}
-- src/checks/b.ch --
public func dropped() { kept() }
`)
	for _, glob := range []string{"checks", "checks/", "src/checks", "./src/*/b.ch", "/src/checks/**", "b.*", "**/b.ch"} {
		output, result := generate(t, dir, "--exclude", glob)
		all := readSite(t, output).everything()
		wantAll(t, all, "kept")
		wantNone(t, all, "dropped", "Used by", "src.checks")
		wantNone(t, messagesOf(result, "W1405"), "matches no file")
	}
	_, result := generate(t, dir, "--exclude", "b.ch", "--exclude", "/checks")
	if got := messagesOf(result, "W1405"); got != "`--exclude /checks` matches no file" {
		t.Errorf("got %q", got)
	}
	for _, words := range [][]string{{"--exclude", "[a"}, {"--source", "some"}} {
		if !errors.Is(extest.RunIn(t, refgen.New(), dir, words...).Err, compiler.ErrUsage) {
			t.Errorf("%v is accepted", words)
		}
	}
}

func TestScriptsPublishOnlyTheirExports(t *testing.T) {
	s := siteOf(t, `-- main.xan --
let HIDDEN_key = "HIDDEN_value"
export class Till {
    private HIDDEN_pin: Int = 1
    fun open() {}
}
export fun ring(word: String) {}
ring("HIDDEN_statement")
test "HIDDEN_title" { ring("HIDDEN_test") }
`)
	s.crawl(t)
	wantNone(t, s.everything(), "HIDDEN")
	wantAll(t, s.everything(), "2 private declarations")
}

func TestAnEditedPageStopsTheRun(t *testing.T) {
	dir := extest.Unpack(t, harbour(t))
	output, _ := generate(t, dir)
	edited := readSite(t, output)["index.html"] + "<p>Ours.</p>"
	if err := os.WriteFile(filepath.Join(output, "index.html"), []byte(edited), 0o666); err != nil {
		t.Fatal(err)
	}
	err := extest.RunIn(t, refgen.New(), dir, "--output", output).Err
	if err == nil || !strings.Contains(err.Error(), "index.html was edited") || readSite(t, output)["index.html"] != edited {
		t.Errorf("got %v", err)
	}
}
