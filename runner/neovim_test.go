package runner_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"
)

// The call follows characters that UTF-8 and UTF-16 count differently, and one file is only for Windows.
const neovimProject = `
-- chemical.mod --
application shop
source "src"
source "win" if windows
-- src/main.ch --
func main() : int {
    var box = Box { label : "", weight : 2 }
    /* 😀é */ return weigh(&box)
}
-- src/box.ch --
struct Box {
    var label : *char
    var weight : int
}
func weigh(box : &Box) : int { return box.weight }
-- win/beep.ch --
func beep(box : &Box) : int { return weigh(box) }
`

// TestNeovim drives a real editor, which is set up with the lines of the manual.
func TestNeovim(t *testing.T) {
	t.Parallel()
	if exec.Command("nvim", "--clean", "--headless", "-c", `execute "cquit" !has("nvim-0.11")`).Run() != nil {
		t.Skip("Neovim 0.11 or later is not installed; .ci/run installs it if micromamba is")
	}
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	read := func(path ...string) string {
		t.Helper()
		text, err := os.ReadFile(filepath.Join(path...))
		check(err)
		return string(text)
	}
	home := t.TempDir()
	project := filepath.Join(home, "my project")
	archive := txtar.Parse([]byte(neovimProject))
	files, err := txtar.FS(archive)
	check(err)
	check(os.CopyFS(project, files))
	_, setup, _ := strings.Cut(read("../docs/editors.md"), "```lua")
	setup, _, _ = strings.Cut(setup, "```")
	check(os.WriteFile(filepath.Join(home, "init.lua"), []byte(setup), 0o666))
	script, err := filepath.Abs("testdata/neovim/drive.lua")
	check(err)

	editor := exec.CommandContext(t.Context(), "nvim", "--headless", "-n", "-i", "NONE", "-u", filepath.Join(home, "init.lua"), "-l", script)
	editor.Dir = project
	editor.Env = os.Environ() // whose PATH starts with this package's ex
	for _, name := range []string{"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME"} {
		editor.Env = append(editor.Env, name+"="+home)
	}
	output, err := editor.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, output)
	}

	const want = "box.ch:5:6\nvar size : int = box.weight\nE3101\n"
	if got := read(project, "answers.txt"); got != want {
		t.Errorf("got:\n%swant:\n%s", got, want)
	}
	for _, file := range archive.Files {
		want := strings.ReplaceAll(string(file.Data), "weigh(", "lift(")
		if got := read(project, file.Name); got != want {
			t.Errorf("after the rename, %s is:\n%s", file.Name, got)
		}
	}
}
