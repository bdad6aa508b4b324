package edit_test

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"ex/compiler"
	"ex/compiler/edit"
	"ex/compiler/extest"
	"ex/compiler/syntax"
)

const manifest = "-- chemical.mod --\nmodule app\nsource \"src\"\n"

// proposing returns a transformer that proposes edits for each node of a kind.
func proposing(kind syntax.Kind, editsFor func(syntax.Node) []edit.Edit) *compiler.Transformer {
	t := &compiler.Transformer{Name: "tool"}
	options := edit.Flags(t)
	t.Run = func(ctx *compiler.TransformerContext) error {
		var edits []edit.Edit
		for _, tree := range ctx.Parse() {
			for node := range tree.Nodes(kind) {
				edits = append(edits, editsFor(node)...)
			}
		}
		return edit.Propose(ctx, options, edits...)
	}
	return t
}

func one(editFor func(syntax.Node) edit.Edit) func(syntax.Node) []edit.Edit {
	return func(node syntax.Node) []edit.Edit { return []edit.Edit{editFor(node)} }
}

// bumping replaces each literal with 2, after calling meanwhile.
func bumping(meanwhile func()) *compiler.Transformer {
	return proposing(syntax.KindLiteral, one(func(node syntax.Node) edit.Edit {
		meanwhile()
		return edit.Replace(node, "2")
	}))
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func project(t *testing.T, files map[string]string) string {
	dir := extest.Unpack(t, manifest)
	must(t, os.Mkdir(filepath.Join(dir, "src"), 0o777))
	for name, text := range files {
		must(t, os.WriteFile(filepath.Join(dir, "src", name), []byte(text), 0o666))
	}
	return dir
}

func TestEditsTakeTheLayoutOfTheirPlace(t *testing.T) {
	method := one(func(n syntax.Node) edit.Edit { return edit.Append(n.Body(), "func f() {\n}") })
	remove := one(func(n syntax.Node) edit.Edit { return edit.Delete(n) })
	before := func(code string) func(syntax.Node) []edit.Edit {
		return one(func(n syntax.Node) edit.Edit { return edit.InsertBefore(n, code) })
	}
	for _, c := range []struct {
		kind          syntax.Kind
		edits         func(syntax.Node) []edit.Edit
		before, after string
	}{
		{syntax.KindStructDecl, method, "struct S {}\n", "struct S {\n    func f() {\n    }\n}\n"},
		{syntax.KindStructDecl, method, "struct S {\r\n\tvar a : int // a\r\n}", "struct S {\r\n\tvar a : int // a\r\n\tfunc f() {\r\n\t}\r\n}"},
		{syntax.KindVarDecl, one(func(n syntax.Node) edit.Edit { return edit.InsertBefore(n, "var b = 2") }),
			"func f() {\n  var a = 1\n}\n", "func f() {\n  var b = 2\n  var a = 1\n}\n"},
		{syntax.KindVarDecl, one(func(n syntax.Node) edit.Edit { return edit.Delete(n) }),
			"func f() {\n  var a = 1;\n  f(); var b = 2\n}\n", "func f() {\n  f(); \n}\n"},
		{syntax.KindFuncDecl, remove, "var a = 1 // a\n\n/** f */\n// more\n@inline\nfunc f() {} // end\n\n// b\nvar b = 1\n", "var a = 1 // a\n\n// b\nvar b = 1\n"},
		{syntax.KindFuncDecl, remove, "var a = 1\r\n\r\n// f\r\nfunc f() {}\r\n\r\nfunc g() {}\r\n", "var a = 1\r\n"},
		{syntax.KindFuncDecl, remove, "func f() {}\n\nfunc g() {}\n", ""},
		{syntax.KindFuncDecl, remove, "// Copyright Ann\n// Free to use.\nfunc f() {}\n", "// Copyright Ann\n// Free to use.\n"},
		{syntax.KindFuncDecl, remove, "// ---- all ----\n// f\nfunc f() {}\nvar a = 1\n", "// ---- all ----\nvar a = 1\n"},
		{syntax.KindFuncDecl, remove, "struct S {\n  // f\n  func f() {}\n\n  var a : int\n}\n", "struct S {\n  var a : int\n}\n"},
		{syntax.KindAnnotation, remove, "/** f */\n@inline\nfunc f() {}\n", "/** f */\nfunc f() {}\n"},
		{syntax.KindFuncDecl, before("var a = 1"), "/** f */\nfunc f() {}\n", "var a = 1\n/** f */\nfunc f() {}\n"},
		{syntax.KindFuncDecl, before("@inline"), "/** f */\nfunc f() {}\n", "/** f */\n@inline\nfunc f() {}\n"},
	} {
		result := extest.RunIn(t, proposing(c.kind, c.edits), project(t, map[string]string{"a.ch": c.before}), "--write")
		if got := result.File(t, "src/a.ch"); got != c.after {
			t.Errorf("%q becomes %q, not %q: %v", c.before, got, c.after, result.Diagnostics)
		}
	}
}

func TestRefusals(t *testing.T) {
	const program = manifest + "-- src/a.ch --\nvar g = 1\nfunc f() : int {\n    return g\n}\n"
	for code, edits := range map[string]func(syntax.Node) []edit.Edit{
		"E8201": one(func(n syntax.Node) edit.Edit { return edit.Replace(n.Value(), "missing") }),
		"E8202": one(func(n syntax.Node) edit.Edit { return edit.InsertBefore(n, "var g = 2") }),
		"E8204": func(n syntax.Node) []edit.Edit { return []edit.Edit{edit.Delete(n), edit.Replace(n.Value(), "1")} },
	} {
		result := extest.Run(t, proposing(syntax.KindReturn, edits), program, "--write")
		if !errors.Is(result.Err, edit.ErrRefused) || len(result.Diagnostics) != 1 || string(result.Diagnostics[0].Code) != code {
			t.Errorf("want %s, got %v and %v", code, result.Err, result.Diagnostics)
		}
		if !strings.HasSuffix(program, result.File(t, "src/a.ch")) {
			t.Errorf("the file is changed despite %s", code)
		}
	}
}

var oddFiles = map[string]string{
	"crlf.ch":         "// one\r\nvar a = 1\r\n",
	"mark.ch":         "\uFEFFvar b = 1 // caf\xE9\n",
	"mark2.ch":        "\uFEFF// x\n\nvar c = 1",
	"with space é.ch": "var d = 1\n" + strings.Repeat("\n", 6) + "var e = 1\n" + strings.Repeat("\n", 7) + "var f = 1\n// end",
}

func requireBumped(t *testing.T, result extest.Result) {
	t.Helper()
	must(t, result.Err)
	for name, text := range oddFiles {
		if got, want := result.File(t, "src/"+name), strings.ReplaceAll(text, "1", "2"); got != want {
			t.Errorf("%s is %q, not %q", name, got, want)
		}
	}
}

func TestWritingKeepsEveryOtherByte(t *testing.T) {
	requireBumped(t, extest.RunIn(t, bumping(func() {}), project(t, oddFiles), "--write"))
}

func TestGitAppliesTheDiff(t *testing.T) {
	result := extest.RunIn(t, bumping(func() {}), project(t, oddFiles))
	apply := exec.Command("git", "-c", "core.autocrlf=false", "apply", "--whitespace=nowarn")
	apply.Dir, apply.Stdin = result.Dir, strings.NewReader(result.Stdout)
	if said, err := apply.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s\n%s", err, said, result.Stdout)
	}
	requireBumped(t, result)
}

func TestWritingKeepsLinksAndPermissions(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs symbolic links and Unix permissions")
	}
	dir := project(t, nil)
	target, link := filepath.Join(dir, "real.txt"), filepath.Join(dir, "src", "a.ch")
	must(t, os.WriteFile(target, []byte("var a = 1\n"), 0o666))
	must(t, os.Chmod(target, 0o750))
	must(t, os.Symlink("../real.txt", link))
	result := extest.RunIn(t, bumping(func() {}), dir, "--write")
	_, err := os.Readlink(link)
	must(t, err)
	info, err := os.Stat(target)
	must(t, err)
	if got := result.File(t, "real.txt"); got != "var a = 2\n" || info.Mode().Perm() != 0o750 {
		t.Errorf("the file has %q and mode %v", got, info.Mode())
	}
}

func TestNothingIsWrittenUnlessAllIs(t *testing.T) {
	overwrite := func(name, text string) func() {
		return func() { must(t, os.WriteFile(name, []byte(text), 0o666)) }
	}
	for _, c := range []struct {
		last      string
		meanwhile func()
		says      string
	}{
		{"\xFF\xFEv\x00a\x00r\x00 \x00z\x00=\x001\x00", func() {}, "z.ch is UTF-16"},
		{"var z = 1\n", overwrite("src/z.ch", "var z = 7\n"), "z.ch has changed since it was read"},
		{"func z() {}\n", overwrite("src/z.ch", "func y() {}\n"), "z.ch has changed since it was read"},
	} {
		result := extest.RunIn(t, bumping(c.meanwhile), project(t, map[string]string{"a.ch": "var a = 1\n", "z.ch": c.last}), "--write")
		left, err := filepath.Glob(filepath.Join(result.Dir, "src", ".*"))
		must(t, err)
		if result.Err == nil || !strings.Contains(result.Err.Error(), c.says) || result.File(t, "src/a.ch") != "var a = 1\n" || len(left) > 0 {
			t.Errorf("want %q and no change, got %v, %q and %v", c.says, result.Err, result.File(t, "src/a.ch"), left)
		}
	}
}

func TestCheck(t *testing.T) {
	for text, want := range map[string]error{"var a = 1\n": compiler.ErrFindings, "var a = 2\n": nil} {
		result := extest.RunIn(t, bumping(func() {}), project(t, map[string]string{"a.ch": text}), "--check")
		if !errors.Is(result.Err, want) || result.File(t, "src/a.ch") != text || slices.Contains(strings.Split(result.Stdout, "\n"), "+var a = 2") != (want != nil) {
			t.Errorf("%q gives %v and %q", text, result.Err, result.Stdout)
		}
	}
}
