package lsp

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"go.lsp.dev/protocol"
)

// apply makes a workspace edit to the documents, which it opens.
func (e *editor) apply(edit *protocol.WorkspaceEdit) {
	for name, edits := range edit.Changes {
		e.applyTo(e.nameOf(name), edits)
	}
	for _, change := range edit.DocumentChanges {
		switch change := change.(type) {
		case *protocol.CreateFile:
			e.write(e.nameOf(change.URI), "")
		case *protocol.DeleteFile:
			e.check(os.Remove(change.URI.FsPath()))
			e.close(e.nameOf(change.URI))
		case *protocol.TextDocumentEdit:
			name := e.nameOf(change.TextDocument.URI)
			if orZero(change.TextDocument.Version) != e.versions[name] {
				e.t.Errorf("the edit of %s is for another version", name)
			}
			var edits []protocol.TextEdit
			for _, edit := range change.Edits {
				edits = append(edits, *edit.(*protocol.TextEdit))
			}
			e.applyTo(name, edits)
		default:
			e.t.Fatalf("unexpected %T", change)
		}
	}
}

func (e *editor) applyTo(name string, edits []protocol.TextEdit) {
	e.open(name)
	mapper := e.mapper(name)
	slices.SortStableFunc(edits, func(a, b protocol.TextEdit) int { return mapper.Span(a.Range).Compare(mapper.Span(b.Range)) })
	for _, edit := range slices.Backward(edits) {
		span := mapper.Span(edit.Range)
		e.replace(name, int(span.Start), int(span.End), edit.NewText)
	}
}

func (e *editor) rename(at protocol.TextDocumentPositionParams, to string) (*protocol.WorkspaceEdit, error) {
	return e.Rename(e.t.Context(), &protocol.RenameParams{TextDocumentPositionParams: at, NewName: to})
}

// action returns the code action at a position that has a title.
func (e *editor) action(at protocol.TextDocumentPositionParams, title string, only ...protocol.CodeActionKind) *protocol.CodeAction {
	e.t.Helper()
	params := &protocol.CodeActionParams{TextDocument: at.TextDocument, Range: protocol.Range{Start: at.Position, End: at.Position}}
	params.Context.Only = only
	var titles []string
	for _, offered := range must(e.CodeAction(e.t.Context(), params)) {
		action := offered.(*protocol.CodeAction)
		if action.Title == title {
			return action
		}
		titles = append(titles, action.Title)
	}
	e.t.Fatalf("the actions are %q", titles)
	return nil
}

const admin = `
-- admin/chemical.mod --
application admin
source "main.ch"
import "../store"
-- admin/main.ch --
func raise(box : &Box) : int { return weigh(box) }
`

func TestRenameReachesEveryConfigurationAndProject(t *testing.T) {
	for _, capabilities := range []string{"{}", modern} {
		e := newFolder(t, shop+admin).start(capabilities)
		e.set("src/unsaved.ch", "/* 😀 */ func extra(box : &Box) : int { return weigh(box) }\r\n")
		before := map[string]string{}
		for _, name := range []string{"src/main.ch", "src/unsaved.ch", "win/beep.ch", "store/src/box.ch", "admin/main.ch"} {
			before[name] = e.text(name)
		}
		e.apply(must(e.rename(e.at("src/unsaved.ch", "‸weigh"), "lift")))
		for name, text := range before {
			e.expect(e.text(name), strings.ReplaceAll(text, "weigh(", "lift("))
		}
	}
}

func TestRenameSaysWhyItRefuses(t *testing.T) {
	e := newEditor(t, shop+admin)
	for _, test := range []struct{ at, to, want string }{
		{"return ‸weigh", "beep", "beep.ch:"},
		{"return ‸weigh", "raise", "main.ch:1"},
		{"return ‸weigh", "1x", "is not a name"},
		{"‸twice", "again", "this would change a library ("},
	} {
		if _, err := e.rename(e.at("src/main.ch", test.at), test.to); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s to %s: got %v, want an error with %q", test.at, test.to, err, test.want)
		}
	}
	_, err := e.PrepareRename(t.Context(), &protocol.PrepareRenameParams{TextDocumentPositionParams: e.at("src/main.ch", "‸twice")})
	if err == nil || !strings.Contains(err.Error(), "the dependency `tools`") {
		t.Errorf("got %v", err)
	}
	e.awaitPublished("src/main.ch")
	e.awaitErrors()
}

func TestARefusalGivesEachCauseOnce(t *testing.T) {
	e := newEditor(t, "-- main.xan --\nfun main() {\n    let a = 1\n    let b = 2\n    print(a, a, a, b)\n}\n")
	for _, test := range []struct{ at, to, want string }{
		{"‸main", "start", "relies on this name"},
		{"‸b = 2", "a", "would mean another"},
	} {
		_, err := e.rename(e.at("main.xan", test.at), test.to)
		if err == nil || strings.Count(err.Error(), test.want) != 1 {
			t.Errorf("%s to %s: got %v, want an error that has %q once", test.at, test.to, err, test.want)
		}
	}
}

func TestRenameSeesWhatWasJustWrittenToDisk(t *testing.T) {
	const use = "func late(box : &Box) : int { return weigh(box) }\n"
	for name, files := range map[string]map[string]string{
		"a file that had a use": {"win/beep.ch": "// new\n" + use},
		"a file that had none":  {"src/quiet.ch": use},
		"a new file":            {"src/late.ch": use},
		"a new project": {
			"late/chemical.mod": "module late\nsource \"late.ch\"\nimport \"../store\"\n",
			"late/late.ch":      use,
		},
	} {
		t.Run(name, func(t *testing.T) {
			e := newEditor(t, shop+"-- src/quiet.ch --\n")
			at := e.at("src/main.ch", "return ‸weigh")
			e.references(at)
			for path, text := range files {
				e.write(path, text)
			}
			e.apply(must(e.rename(at, "lift")))
			for path, text := range files {
				e.expect(e.text(path), strings.ReplaceAll(text, "weigh(", "lift("))
			}
		})
	}
}

func TestRenameInEXScript(t *testing.T) {
	e := newEditor(t, "-- a.xan --\nexport fun one() -> Int { 1 }\n-- b.xan --\nimport { one } from \"./a\"\nprint(one())\n")
	e.apply(must(e.rename(e.at("b.xan", "(‸one"), "unit")))
	e.expect(e.text("a.xan")+e.text("b.xan"), "export fun unit() -> Int { 1 }\nimport { unit } from \"./a\"\nprint(unit())\n")
}

func TestAFixIsACodeAction(t *testing.T) {
	e := newEditor(t, oneFile)
	at := e.set("main.ch", "func f(count : int) : int {\n    return ‸cuont\n}\n")
	e.apply(e.action(at, "did you mean `count`?").Edit)
	e.expect(e.text("main.ch"), "func f(count : int) : int {\n    return count\n}\n")
}

func TestFixAllDoesNotWaitForAPause(t *testing.T) {
	e := newEditor(t, "-- main.xan --\n")
	at := e.set("main.xan", "‸fun main() {\n    let mut count = 1\n    print(count)\n}\n")
	e.apply(e.action(at, "Make all safe fixes", protocol.CodeActionKindSourceFixAll).Edit)
	e.expect(e.text("main.xan"), "fun main() {\n    let count = 1\n    print(count)\n}\n")
}

// refactor chooses a refactoring, and applies it.
func (e *editor) refactor(at protocol.TextDocumentPositionParams, title string) error {
	e.t.Helper()
	resolved, err := e.CodeActionResolve(e.t.Context(), e.action(at, title, protocol.CodeActionKindRefactor))
	if err == nil {
		e.apply(resolved.Edit)
	}
	return err
}

func TestParametersAreMovedAndRemoved(t *testing.T) {
	const code = "struct S { func f(&self, %s) : int { return a } }\nfunc g(s : S) : int { return s.f(%s) }\n"
	e := newFolder(t, oneFile+fmt.Sprintf(code, "a : int, b : bool", "1, true")).start(modern)
	e.check(e.refactor(e.at("main.ch", "‸b : bool"), "Move the parameter `b` left"))
	e.expect(e.text("main.ch"), fmt.Sprintf(code, "b : bool, a : int", "true, 1"))
	if err := e.refactor(e.at("main.ch", "‸a : int"), "Remove the parameter `a`"); err == nil {
		t.Error("a parameter that is used was removed")
	}
	e.check(e.refactor(e.at("main.ch", "‸b : bool"), "Remove the parameter `b`"))
	e.expect(e.text("main.ch"), fmt.Sprintf(code, "a : int", "1"))

	offered := e.action(e.at("main.ch", "‸a : int"), "Remove the parameter `a`")
	e.replace("main.ch", len(e.text("main.ch")), len(e.text("main.ch")), "\n")
	if _, err := e.CodeActionResolve(t.Context(), offered); err == nil || !strings.Contains(err.Error(), "has changed") {
		t.Errorf("after an edit, got %v", err)
	}
}

func TestADeclarationIsMovedToANewFile(t *testing.T) {
	e := newFolder(t, `
-- a.xan --
export fun one() -> Int { 1 }

export fun two() -> Int { 2 }
-- b.xan --
import { one } from "./a"
print(one())
`).start(modern)
	e.check(e.refactor(e.at("a.xan", "‸one"), "Move `one` to the new file one.xan"))
	e.expect(e.text("a.xan"), "export fun two() -> Int { 2 }\n")
	e.expect(e.text("one.xan"), "export fun one() -> Int { 1 }\n")
	e.expect(e.text("b.xan"), "import { one } from \"./one\"\nprint(one())\n")

	e = newFolder(t, shop+admin).start(modern)
	e.check(e.refactor(e.at("store/src/box.ch", "func ‸weigh"), "Move `weigh` to the new file weigh.ch"))
	if got := e.definition(e.at("admin/main.ch", "‸weigh")); !strings.HasPrefix(got, "store/src/weigh.ch:") {
		t.Errorf("the definition is at %s", got)
	}
}

func TestImportsFollowAFileThatTheEditorMoves(t *testing.T) {
	e := newFolder(t, shop+admin+`
-- a.xan --
export fun one() -> Int { 1 }
-- b.xan --
import { one } from "./a"
print(one())
`).start(modern)
	move := func(from, to string) *protocol.WorkspaceEdit {
		files := []protocol.FileRename{{OldURI: string(e.document(from).URI), NewURI: string(e.document(to).URI)}}
		return must(e.WillRenameFiles(t.Context(), &protocol.RenameFilesParams{Files: files}))
	}
	e.apply(move("a.xan", "lib/first.xan"))
	e.expect(e.text("b.xan"), "import { one } from \"./lib/first\"\nprint(one())\n")

	manifests := e.text("chemical.mod") + e.text("admin/chemical.mod")
	e.apply(move("win", "windows"))
	e.apply(move("store", "depot"))
	want := strings.NewReplacer(`"win"`, `"windows"`, `/store"`, `/depot"`).Replace(manifests)
	e.expect(e.text("chemical.mod")+e.text("admin/chemical.mod"), want)
	e.expect(e.log(), "")
}

func TestALibraryInTheOpenFolderIsRenamedWithItsUsers(t *testing.T) {
	e := newEditor(t, shop)
	e.apply(must(e.rename(e.at("libs/tools/tools.ch", "‸twice"), "doubled")))
	e.expect(e.definition(e.at("src/main.ch", "‸doubled")), "libs/tools/tools.ch:1 doubled")
}

func TestInliningReachesEveryProject(t *testing.T) {
	e := newFolder(t, `
-- lib/chemical.mod --
module lib
source "lib.ch"
-- lib/lib.ch --
public func twice(x : int) : int { return x * 2 }
-- a/chemical.mod --
module a
source "a.ch"
import "../lib"
-- a/a.ch --
func a(n : int) : int { return twice(n + 1) }
-- b/chemical.mod --
module b
source "b.ch"
import "../lib"
-- b/b.ch --
func b(n : int) : int { return twice(n) }
`).start(modern)
	e.check(e.refactor(e.at("a/a.ch", "‸twice"), "Inline `twice` everywhere"))
	e.expect(e.text("a/a.ch")+e.text("b/b.ch"), "func a(n : int) : int { return (n + 1) * 2 }\nfunc b(n : int) : int { return n * 2 }\n")
}
