package lsp

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
)

func TestAnEditShowsItsErrorsInTheWholeProject(t *testing.T) {
	t.Parallel()
	e := newEditor(t, shop)
	before := e.text("store/src/box.ch")
	e.set("store/src/box.ch", strings.Replace(before, "func weigh", "func lift", 1))
	e.awaitErrors("src/main.ch:7 E3101")
	e.close("store/src/box.ch")
	e.awaitErrors()
}

func TestOpeningAFolderShowsTheErrorsOfEachProject(t *testing.T) {
	t.Parallel()
	e := newEditor(t, `
-- a/chemical.mod --
module a
source "a.ch"
import "../shared"
import "../win" if windows
-- a/a.ch --
func a() { missing() }
-- b/chemical.mod --
module b
import "../shared"
import nowhere
-- shared/chemical.mod --
module shared
source "s.ch"
-- shared/s.ch --
func s() { missing() }
-- win/chemical.mod --
module win
source "w.ch"
-- win/w.ch --
func w() { onlyOnWindows() }
-- scripts/run.xan --
fun main() { missing() }
`)
	e.awaitErrors("a/a.ch:1 E3101", "b/chemical.mod:3 E8006", "scripts/run.xan:1 E3001", "shared/s.ch:1 E3101")
}

func TestAFileOfAnotherPlatformIsCheckedInIt(t *testing.T) {
	t.Parallel()
	e := newFolder(t, shop).start(modern)
	e.open("src/main.ch")
	e.set("win/beep.ch", "func beep(times : int) {\n    comptime if(def.windows) { missing() }\n    else { unseen() }\n}\n")
	e.awaitErrors("win/beep.ch:2 E3101")
	e.awaitShown(protocol.DiagnosticSeverityHint,
		"src/main.ch:4 not compiled for linux-x86_64 debug", "win/beep.ch:3 not compiled for windows-x86_64 debug")
}

func TestAFileOfNoProjectIsCheckedAlone(t *testing.T) {
	t.Parallel()
	e := newEditor(t, shop)
	e.expect(e.definition(e.set("notes/draft.ch", "func one() { }\nfunc two() { ‸one(); beep(1) }\nfunc three() { main() }")), "notes/draft.ch:1 one")
	e.set("../elsewhere.xan", "fun f() { g() }")
	e.awaitErrors("../elsewhere.xan:1 E3001", "notes/draft.ch:2 E3101", "notes/draft.ch:3 E3101")
	e.close("../elsewhere.xan")
	e.write("notes/keep.ch", "")
	e.set("chemical.mod", e.text("chemical.mod")+"source \"notes\"\n")
	e.awaitErrors("notes/draft.ch:2 E3101")
}

func TestChangesOnDiskAreFollowed(t *testing.T) {
	t.Parallel()
	e := newEditor(t, shop)
	e.set("src/main.ch", "func main() { added() }\n")
	e.awaitErrors("src/main.ch:1 E3101")
	e.write("src/more/added.ch", "func added() { missing() }\n")
	e.awaitErrors("src/more/added.ch:1 E3101")
	e.write("src/main.ch", "the editor's text wins")
	e.write("src/more/added.ch", "\nfunc added() { missing() }\n")
	e.awaitErrors("src/more/added.ch:2 E3101")
	e.check(os.RemoveAll(e.path("src/more")))
	e.awaitErrors("src/main.ch:1 E3101")
	e.write("extra/chemical.mod", "module extra\nimport nowhere\n")
	e.awaitErrors("extra/chemical.mod:2 E8006", "src/main.ch:1 E3101")
	e.check(e.DidChangeWorkspaceFolders(t.Context(), &protocol.DidChangeWorkspaceFoldersParams{
		Event: protocol.WorkspaceFoldersChangeEvent{Removed: []protocol.WorkspaceFolder{{URI: uri.File(e.root)}}},
	}))
	e.awaitErrors("src/main.ch:1 E3101")
}

func TestAProjectInAFolderThatNothingWatchesIsFound(t *testing.T) {
	t.Parallel()
	e := newEditor(t, shop+"-- extra/notes.txt --\n")
	e.set("src/main.ch", "func main() { missing() }\n")
	e.awaitErrors("src/main.ch:1 E3101")
	time.Sleep(time.Second) // or a search that the start has caused may still find it
	e.write("extra/chemical.mod", "module extra\nimport nowhere\n")
	e.awaitErrors("extra/chemical.mod:2 E8006", "src/main.ch:1 E3101")
}

func TestAnEditorsWordForAChangeCountsAtOnce(t *testing.T) {
	e := newEditor(t, shop)
	at := e.at("src/main.ch", "‸twice")
	e.expect(e.definition(at), "libs/tools/tools.ch:1 twice")
	e.write("libs/tools/tools.ch", "\n"+e.text("libs/tools/tools.ch"))
	changes := []protocol.FileEvent{{URI: e.document("libs/tools/tools.ch").URI, Type: protocol.FileChangeTypeChanged}}
	e.check(e.DidChangeWatchedFiles(t.Context(), &protocol.DidChangeWatchedFilesParams{Changes: changes}))
	e.expect(e.definition(at), "libs/tools/tools.ch:2 twice")
}

func TestARemoteModuleIsFetchedOnlyOnRequest(t *testing.T) {
	host := newFolder(t, "-- acme/json/chemical.mod --\nmodule json\nsource \"j.ch\"\n-- acme/json/j.ch --\npublic func parse() { }\n")
	cache := t.TempDir()
	for name, value := range map[string]string{
		"XDG_CACHE_HOME": cache, "HOME": cache, "LocalAppData": cache, "GIT_ALLOW_PROTOCOL": "file", "GIT_CONFIG_COUNT": "1",
		"GIT_CONFIG_KEY_0": "url.file://" + filepath.ToSlash(host.root) + "/.insteadOf", "GIT_CONFIG_VALUE_0": "https://github.com/",
	} {
		t.Setenv(name, value)
	}
	for _, command := range []string{"init -q", "add .", "-c user.name=test -c user.email=test@example.invalid commit -qm Start"} {
		git := exec.Command("git", strings.Fields(command)...)
		git.Dir = host.path("acme/json")
		host.check(git.Run())
	}
	e := newEditor(t, "-- chemical.mod --\nmodule app\nsource \"main.ch\"\nimport \"acme/json\"\n-- main.ch --\nfunc main() { parse() }\n")
	e.awaitErrors("chemical.mod:3 E8008")
	if entries := must(os.ReadDir(cache)); len(entries) > 0 {
		t.Errorf("opening the folder has written %v", entries)
	}
	command := e.action(e.at("chemical.mod", "‸acme"), "Fetch the remote modules").Command
	must(e.ExecuteCommand(t.Context(), &protocol.ExecuteCommandParams{Command: command.Command, Arguments: command.Arguments}))
	e.awaitErrors()
	if got := e.definition(e.at("main.ch", "‸parse")); !strings.HasSuffix(got, "j.ch:1 parse") {
		t.Errorf("the definition is %q", got)
	}
}

func TestLintsStayInPlaceWhileTyping(t *testing.T) {
	t.Parallel()
	e := newEditor(t, oneFile+"public func f() {\n    var unused = 1\n}\n")
	e.open("main.ch")
	e.awaitShown(protocol.DiagnosticSeverityWarning, "main.ch:2 W1902")
	e.replace("main.ch", 0, 0, "\n\n")
	e.awaitPublished("main.ch")
	e.expect(e.shown(func(_ string, d protocol.Diagnostic) string { return e.mapper("main.ch").Span(d.Range).Text() }), "unused")
}

// awaitPublished waits for the first diagnostics of a document's current text.
func (e *editor) awaitPublished(name string) {
	e.t.Helper()
	e.await(fmt.Sprint(e.versions[name]), func() string {
		e.mutex.Lock()
		defer e.mutex.Unlock()
		version, _ := e.published[name].Version.Get()
		return fmt.Sprint(version)
	})
}

func TestTheProjectsSettingsCount(t *testing.T) {
	t.Parallel()
	e := newEditor(t, oneFile+`public func f() {
    var unused = 1
    comptime if(def.test) { missing() }
}
`)
	e.open("main.ch")
	e.awaitShown(protocol.DiagnosticSeverityWarning, "main.ch:2 W1902")
	e.write("ex.toml", "set = [\"test\"]\n")
	e.awaitErrors("main.ch:3 E3101")
	e.awaitShown(protocol.DiagnosticSeverityWarning, "main.ch:2 W1902")
	e.write("ex.toml", "")
	e.awaitErrors()
	e.write("ex.toml", "[check]\nall-configurations = true\n")
	e.awaitErrors("main.ch:3 E3101")
	e.write("ex.toml", "[levels]\nW1902 = \"error\"\n")
	e.awaitErrors("main.ch:2 W1902")
	e.apply(e.action(e.at("main.ch", "‸unused"), "Allow W1902 here").Edit)
	e.awaitErrors()
	e.write("ex.toml", "[levels\n")
	faults := func() string { return fmt.Sprint(strings.Count(e.log(), "ex.toml:1")) }
	e.await("1", faults)
	e.write("ex.toml", "[check]\nall-configurations = true\n")
	e.awaitErrors("main.ch:4 E3101")
	e.write("ex.toml", "[levels\n")
	e.await("2", faults)
}

func TestASharedFileIsCheckedInAProjectThatLoads(t *testing.T) {
	t.Parallel()
	e := newEditor(t, `
-- a/chemical.mod --
module a
source "../b/shared.ch"
import nowhere
-- b/chemical.mod --
module b
source "shared.ch"
-- b/shared.ch --
`)
	at := e.set("b/shared.ch", "func f(count : int) : int { return ‸cuont }\n")
	e.action(at, "did you mean `count`?")
}

// An editor restores the unsaved text of its last session when it opens a file.
func TestAManifestThatIsOpenedWithUnsavedTextCounts(t *testing.T) {
	t.Parallel()
	e := newEditor(t, oneFile+"func one() { }\n-- draft.ch --\nfunc two() { one() }\n")
	at := e.at("draft.ch", "‸one")
	e.expect(e.definition(at), "")
	e.set("chemical.mod", e.text("chemical.mod")+"source \"draft.ch\"\n")
	e.expect(e.definition(at), "main.ch:1 one")
}

func TestAnImportThatLeadsNowhereHasNoDefinition(t *testing.T) {
	e := newEditor(t, "-- chemical.mod --\nmodule app\nimport nowhere\n-- main.xan --\nimport \"./gone\"\n")
	e.expect(e.definition(e.at("chemical.mod", "‸nowhere")), "")
	e.expect(e.definition(e.at("main.xan", "‸gone")), "")
}
