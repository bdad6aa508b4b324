package refgen_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"ex/compiler"
	"ex/compiler/extest"
	"ex/internal/host"
	"ex/transformers/refgen"
)

const appManifest = "-- chemical.mod --\nmodule app\nsource \"src\"\n"

// published returns all that the site of a folder has.
func published(t *testing.T, dir string, words ...string) string {
	t.Helper()
	output, _ := generate(t, dir, words...)
	return readSite(t, output).everything()
}

func TestAnIgnoredFolderMayBeARepository(t *testing.T) {
	dir := extest.Unpack(t, appManifest+`-- .gitignore --
/src/closed
-- src/closed/a.ch --
public const IGNORED_nested = 1
-- src/closed/deeper/a.ch --
public const IGNORED_deeper = 1
-- src/open/a.ch --
public const submodular = 1
`)
	for _, folder := range []string{".", "src/closed", "src/closed/deeper", "src/open"} {
		git(t, filepath.Join(dir, folder), "init", "-q")
	}
	git(t, filepath.Join(dir, "src/open"), "commit", "-q", "--allow-empty", "-m", "Start")
	git(t, dir, "add", "src/open")
	all := published(t, dir)
	wantAll(t, all, "submodular")
	wantNone(t, all, "IGNORED")
}

func TestAMissingBracePublishesNothingPrivate(t *testing.T) {
	for _, opening := range []string{"public func shown() {\n if(true) {\n}", "public struct shown {\n var a : int", "public namespace shown {"} {
		result := extest.Run(t, refgen.New(), appManifest+"-- src/a.ch --\npublic func call(word : *char) {}\n-- src/b.ch --\n"+opening+`
const HIDDEN_plain = "HIDDEN_value"
private const HIDDEN_key = "HIDDEN_value"
func HIDDEN_caller() {
    call("HIDDEN_argument")
}
`)
		all := readSite(t, filepath.Join(result.Dir, "docs")).everything()
		wantAll(t, all, "shown")
		wantNone(t, all, "HIDDEN")
	}
}

func TestAReadmeThatLinksToAWithheldFile(t *testing.T) {
	dir := extest.Unpack(t, appManifest+"-- src/a.ch --\npublic func a() {}\n-- NOTES.md --\nJottings\n-- .gitignore --\nNOTES.md\n")
	if os.Symlink("NOTES.md", filepath.Join(dir, "README.md")) != nil {
		t.Skip("this system makes no links")
	}
	wantAll(t, published(t, dir), "Jottings")
	wantNone(t, published(t, dir, "--exclude", "NOTES.md"), "Jottings")
	git(t, dir, "init", "-q")
	wantNone(t, published(t, dir), "Jottings")
}

func TestOnlyChemicalsLibrariesAreShownWhole(t *testing.T) {
	var archive strings.Builder
	archive.WriteString("-- app/chemical.mod --\nmodule app\nimport mine\n")
	for _, libs := range []string{"plain", "full", "app/full"} {
		archive.WriteString("-- " + libs + "/mine/chemical.mod --\nmodule mine\nsource \"a.ch\"\n")
		archive.WriteString("-- " + libs + "/mine/a.ch --\npublic func offered() {}\nprivate const inward = 1\n")
		for _, name := range []string{"std", "cstd", "core"} {
			if libs != "plain" {
				archive.WriteString("-- " + libs + "/" + name + "/chemical.mod --\nmodule " + name + "\n")
			}
		}
	}
	dir := extest.Unpack(t, archive.String()+"-- .gitignore --\nfull\n")
	with := func(libs string) string {
		return published(t, filepath.Join(dir, "app"), "--libs", filepath.Join(dir, libs))
	}
	for libs, isWhole := range map[string]bool{"plain": false, "full": true, "app/full": false} {
		all := with(libs)
		wantAll(t, all, "offered")
		if strings.Contains(all, "inward") != isWhole {
			t.Errorf("%s is shown whole: %v", libs, !isWhole)
		}
	}
	git(t, dir, "init", "-q")
	wantNone(t, with("full")+with("app/full"), "offered", "inward")
}

func TestPrivateFieldsOfTypesWithoutAName(t *testing.T) {
	all := siteOf(t, appManifest+`-- src/a.ch --
public struct Grid {
    var cells : [2]struct { private var HIDDEN_array : int }
    var next : *struct { private var HIDDEN_pointer : int }
}
public type Row = *struct { private var HIDDEN_alias : int }
public func open(at : *struct { private var HIDDEN_param : int }) : *struct { private var HIDDEN_result : int } {
    var inBody = 1
    return null
}
`).everything()
	wantAll(t, all, "cells", "inBody")
	wantNone(t, all, "HIDDEN")
}

func TestNamesFromIgnoredFilesStayOut(t *testing.T) {
	dir := extest.Unpack(t, appManifest+`import "./annex"
-- .gitignore --
/annex
keys.ch
-- annex/chemical.mod --
module IGNORED_module
source "a.ch"
-- annex/a.ch --
public func f() {}
-- src/keys.ch --
public struct IGNORED_type { var a : int }
public comptime func make() : IGNORED_type { return IGNORED_type { a : 1 } }
public comptime func boxed() : *Box<IGNORED_type> { return null }
public #universal Lower(props) { return <ignored-tag {...props}>x</ignored-tag> }
-- src/a.ch --
public struct Box<T> { var item : T }
public struct HtmlPage {}
public var plain = make()
public var wrapped = boxed()
public #universal Outer(props) { return <Lower {...props}/> }
`)
	wantAll(t, published(t, dir), "IGNORED_module", "IGNORED_type", "&lt;ignored-tag&gt;")
	git(t, dir, "init", "-q")
	all := published(t, dir)
	wantAll(t, all, "wrapped", "Outer")
	wantNone(t, all, "IGNORED", "ignored-tag")
}

func TestOnlyTheTagsOfADocCommentAreShown(t *testing.T) {
	s := siteOf(t, appManifest+`-- src/a.ch --
// @HIDDEN_above

/// @brief Turns.
/// @param[in] by how far
/// @since long ago
public func turn(by : int) {} // @HIDDEN_after
`)
	wantAll(t, s.text(t, "app/source.src.a.ch.html"), "/// @brief Turns.\n/// @param[in] by how far\n/// @since long ago")
	wantNone(t, s.everything(), "HIDDEN")
}

func TestExcludingAReadmeThatIsNotThereWarns(t *testing.T) {
	_, result := generate(t, extest.Unpack(t, appManifest+"-- src/a.ch --\npublic func a() {}\n"), "--exclude", "*.md")
	wantAll(t, messagesOf(result, "W1405"), "matches no file")
}

func TestAnEmptiedNoJekyllStays(t *testing.T) {
	dir := extest.Unpack(t, appManifest+"-- src/a.ch --\npublic func a() {}\n")
	output, _ := generate(t, dir)
	if err := os.Truncate(filepath.Join(output, ".nojekyll"), 0); err != nil {
		t.Fatal(err)
	}
	err := extest.RunIn(t, refgen.New(), dir, "--output", output).Err
	if _, stays := readSite(t, output)[".nojekyll"]; err != nil || !stays {
		t.Errorf("it stays: %v, error: %v", stays, err)
	}
}

func TestALostListWarnsOfOldPages(t *testing.T) {
	dir := extest.Unpack(t, appManifest+"-- src/a.ch --\npublic func a() {}\n-- src/b.ch --\nfunc b() {}\n")
	output, _ := generate(t, dir, "--source", "all")
	extest.RunIn(t, refgen.New(), dir, "--format", "markdown", "--output", filepath.Join(output, "text"))
	warningWithoutList := func(source string) string {
		if err := os.Remove(filepath.Join(output, ".refgen")); err != nil {
			t.Fatal(err)
		}
		return messagesOf(extest.RunIn(t, refgen.New(), dir, "--source", source, "--output", output), "W1406")
	}
	wantNone(t, warningWithoutList("all"), "lost")
	wantAll(t, warningWithoutList("public"), "(1, such as", "source.src.b.ch.html")
}

func TestWarnsWhenEditsCannotBeSeen(t *testing.T) {
	dir := extest.Unpack(t, appManifest+"-- src/a.ch --\npublic func a() {}\n")
	output, first := generate(t, dir)
	rerun := func() string { return messagesOf(extest.RunIn(t, refgen.New(), dir, "--output", output), "W1407") }
	wantNone(t, messagesOf(first, "W1407")+rerun(), "checksum")
	if err := os.Remove(filepath.Join(output, ".refgen")); err != nil {
		t.Fatal(err)
	}
	wantAll(t, rerun(), "no checksum")
	wantNone(t, rerun(), "checksum")
}

func TestIgnoreFilesAreWatched(t *testing.T) {
	dir := extest.Unpack(t, appManifest+"-- src/a.ch --\npublic func a() {}\n")
	git(t, dir, "init", "-q")
	transformer := refgen.New()
	run := transformer.Run
	var routes []string
	transformer.Run = func(ctx *compiler.TransformerContext) error {
		err := run(ctx)
		_, routes, _ = host.Of(ctx).Inputs()
		return err
	}
	extest.RunIn(t, transformer, dir, "--output", t.TempDir())
	wantAll(t, strings.Join(routes, "\n"), filepath.Join(dir, ".gitignore"), filepath.Join(dir, "src", ".gitignore"))
}
