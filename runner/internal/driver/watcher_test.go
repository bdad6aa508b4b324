package driver

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"pgregory.net/rapid"

	"ex/compiler"
	"ex/compiler/edit"
	"ex/compiler/extest"
	"ex/compiler/module"
	"ex/internal/host"
)

// A project is a small program, and the texts that each of its files may be given.
type project struct {
	start string
	// paths are in the order of texts. Some are not there at the start.
	paths   []string
	texts   [][]string
	folders []string
}

func chemicalProject() project {
	sources := []string{
		"", "public func shared() : int { return 1 }\n", "public func shared() : uint { return 1u }\n",
		"public struct Thing { var size : int }\n", "func user() : int { return shared() }\n",
		"func measure(t : Thing) : int { return t.size }\n", "func broken( {\n",
		"public namespace ns { public func deep() {} }\n", "namespace ns { func near() { deep() } }\n",
	}
	return project{
		start: `-- chemical.mod --
module app
source "src"
source "win" if windows
import "./lib"
-- src/a.ch --
func first() : int { return shared() }
-- win/w.ch --
-- lib/chemical.mod --
module lib
source "src"
-- lib/src/l.ch --
public func shared() : int { return 1 }
`,
		paths: []string{"src/a.ch", "src/new/deep/b.ch", "win/x.ch", "lib/src/l.ch", "lib/src/m.ch", "lib/chemical.mod", "chemical.mod"},
		texts: [][]string{
			sources, sources, sources, sources, sources,
			{"module lib\nsource \"src\"\n", "module other\nsource \"src/l.ch\"\n", "module"},
			{"module app\nsource \"src\"\nimport \"./lib\"\n", "module app\nsource \"src\"\nsource \"win\" if windows\n"},
		},
		folders: []string{"src", "src/new", "lib", "lib/src"},
	}
}

func scriptProject() project {
	users := []string{
		"", "import { shared } from \"./lib/l\"\nfun user() -> Int { return shared() }\n",
		"import { shared } from \"pkg:web\"\nfun user() -> Int { return shared() }\n", "fun broken( {\n",
	}
	libraries := []string{"export fun shared() -> Int { return 1 }\n", "export fun shared() -> String { return \"\" }\n", ""}
	return project{
		start:   "-- a.xan --\n" + users[1] + "-- lib/l.xan --\n" + libraries[0],
		paths:   []string{"a.xan", "b.xan", "lib/l.xan", "lib/more/m.xan", "deps/web/index.xan"},
		texts:   [][]string{users, users, libraries, libraries, libraries},
		folders: []string{"lib", "deps"},
	}
}

// change does what an editor or git might.
func (p project) change(t *rapid.T, dir, aside string) {
	index := rapid.IntRange(0, len(p.paths)-1).Draw(t, "file")
	path, text := filepath.Join(dir, p.paths[index]), []byte(rapid.SampledFrom(p.texts[index]).Draw(t, "text"))
	check := func(errs ...error) {
		for _, err := range errs {
			if err != nil && !os.IsNotExist(err) {
				t.Fatal(err)
			}
		}
	}
	switch rapid.SampledFrom([]string{"write", "write", "rename over", "remove", "swap folder"}).Draw(t, "action") {
	case "write":
		check(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, text, 0o666))
	case "rename over":
		check(os.WriteFile(path+"~", text, 0o666), os.Rename(path+"~", path))
	case "remove":
		if p.paths[index] != "chemical.mod" {
			check(os.Remove(path))
		}
	case "swap folder":
		folder := filepath.Join(dir, rapid.SampledFrom(p.folders).Draw(t, "folder"))
		check(os.RemoveAll(aside))
		if os.Rename(folder, aside) == nil {
			check(os.CopyFS(folder, os.DirFS(aside)), os.WriteFile(path, text, 0o666))
		}
	}
}

// result is all that a transformer could see, in every configuration.
func result(ctx *compiler.TransformerContext) string {
	var out strings.Builder
	for index, config := range ctx.Configurations() {
		view := ctx
		if index > 0 {
			view = ctx.Derive(compiler.Change{Config: &config})
		}
		program := view.Analyze()
		fmt.Fprintln(&out, config, view.Diagnostics())
		for file := range program.Files() {
			fmt.Fprintf(&out, "%s %s %q\n", file.Module.ID, file.Name, file.Tree.File.Text)
			for r := range file.References() {
				fmt.Fprintln(&out, r.Span().Position(), r.Role, program.ID(r.Symbol), r.Symbol.Span().Position(), len(program.References(r.Symbol)))
			}
		}
	}
	return out.String()
}

type failer interface{ Fatal(...any) }

// startWatching returns a watcher that gives up after a while, and a function for cold contexts.
func startWatching(t failer, dir string) (w *watcher, cold func() *compiler.TransformerContext, stop func()) {
	config, _ := module.HostConfig().WithTarget("linux")
	job := compiler.Job{Target: dir, Config: config, Offline: true}
	w, err := newWatcher(job)
	if err != nil {
		t.Fatal(err)
	}
	run, cancel := context.WithTimeout(context.Background(), 30*time.Second)
	cold = func() *compiler.TransformerContext {
		ctx, err := compiler.NewContext(run, job)
		if err != nil {
			t.Fatal(err)
		}
		return ctx
	}
	return w, cold, func() { cancel(); w.Close() }
}

func TestWatchingEqualsAColdRun(t *testing.T) {
	for name, p := range map[string]project{"Chemical": chemicalProject(), "EX Script": scriptProject()} {
		t.Run(name, func(t *testing.T) {
			rapid.Check(t, func(rt *rapid.T) {
				dir, aside := extest.Unpack(t, p.start), filepath.Join(t.TempDir(), "aside")
				w, cold, stop := startWatching(rt, dir)
				defer stop()
				ctx := cold()
				seen := result(ctx)
				for range rapid.IntRange(1, 8).Draw(rt, "steps") {
					p.change(rt, dir, aside)
					for want := result(cold()); seen != want; seen = result(ctx) {
						var err error
						ctx, err = w.next(ctx)
						if err != nil {
							rt.Fatalf("the watch stays at\n%s\nand a cold run gives\n%s", seen, want)
						}
					}
				}
			})
		})
	}
}

func TestWatchingOutlivesErrors(t *testing.T) {
	dir := extest.Unpack(t, chemicalProject().start+"-- src/other.ch --\n")
	w, cold, stop := startWatching(t, dir)
	defer stop()
	before := cold()
	before.Analyze().Diagnostics()
	// Nobody is waiting for events yet, and these must not block.
	w.events.Errors <- syscall.EINVAL
	w.events.Errors <- syscall.EINVAL
	if err := os.WriteFile(filepath.Join(dir, "src/other.ch"), []byte("func other() {}"), 0o666); err != nil {
		t.Fatal(err)
	}
	changed := &changeSet{names: map[string]bool{}}
	for changed.isEmpty() {
		if err := w.wait(before.Context(), changed); err != nil {
			t.Fatal(err)
		}
	}
	if host.Of(before).Refresh(changed.include) == nil {
		t.Error("got no change")
	}
}

func TestWatchingRedoesOnlyWhatAnEditReaches(t *testing.T) {
	dir := extest.Unpack(t, chemicalProject().start+"-- src/other.ch --\n")
	w, cold, stop := startWatching(t, dir)
	defer stop()
	before := cold()
	before.Analyze().Diagnostics()
	// Neither other files nor a save of the same text are a change.
	for name, text := range map[string]string{"src/.a.ch.swp": "x", "index.html": "x", "src/other.ch": ""} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if host.Of(before).Refresh(func(string) bool { return true }) != nil {
		t.Fatal("nothing has changed, and yet there is a new context")
	}
	if err := os.WriteFile(filepath.Join(dir, "src/a.ch"), []byte("func second() {}"), 0o666); err != nil {
		t.Fatal(err)
	}
	after, err := w.next(before)
	if err != nil {
		t.Fatal(err)
	}
	old, fresh := slices.Collect(before.Analyze().Files()), slices.Collect(after.Analyze().Files())
	if old[0] != fresh[0] || old[1] == fresh[1] {
		t.Error("only the edited module should be analyzed again")
	}
	if old[1].Tree == fresh[1].Tree || old[2].Tree != fresh[2].Tree {
		t.Error("only the edited file should be parsed again")
	}
}

func TestWatchingSeesChangesOutsideOfTheSourceFolders(t *testing.T) {
	const archive = `-- top/app/chemical.mod --
module app
source "src"
import "../../links/lib"
-- top/app/src/a.ch --
-- top/app/tools/deep/er/notes.txt --
-- one/chemical.mod --
module one
source "l.ch"
-- one/l.ch --
-- two/chemical.mod --
module two
source "l.ch"
-- two/l.ch --
-- links/note.md --
linked
`
	write := func(path, text string) error { return os.WriteFile(path, []byte(text), 0o666) }
	steps := []struct {
		name string
		do   func() error
	}{
		{"an import's link is pointed elsewhere", func() error {
			return errors.Join(os.Symlink("../two", "links/new"), os.Rename("links/new", "links/lib"))
		}},
		{"a parent folder is replaced", func() error {
			return errors.Join(os.CopyFS("new", os.DirFS("top")), write("new/app/src/a.ch", "func a() {}"),
				os.Rename("top", "old"), os.Rename("new", "top"))
		}},
		{"a file in the new folder is edited", func() error { return write("top/app/src/a.ch", "func b() {}") }},
		{"it is edited through a hard link", func() error {
			return errors.Join(os.Link("top/app/src/a.ch", "old/hard"), write("old/hard", "func longer() {}"))
		}},
		{"a file that was missing appears", func() error { return write("top/app/README.md", "first") }},
		{"it is moved away", func() error { return os.Rename("top/app/README.md", "top/app/README.md~") }},
		{"it comes back as a link", func() error { return os.Symlink("../../links/note.md", "top/app/README.md") }},
		{"the linked file is edited", func() error { return write("links/note.md", "edited since") }},
		{"a nearer manifest appears", func() error { return write("top/app/tools/chemical.mod", "module tools\n") }},
	}
	dir := extest.Unpack(t, archive)
	t.Chdir(dir)
	if err := os.Symlink("../one", "links/lib"); err != nil {
		t.Skip(err)
	}
	withReadme := func(ctx *compiler.TransformerContext) string {
		readme, err := ctx.Read(filepath.Join(ctx.Graph().Dir, "README.md"))
		if err != nil {
			return result(ctx)
		}
		return result(ctx) + readme.Text
	}
	w, cold, stop := startWatching(t, filepath.Join(dir, "top/app/tools/deep/er"))
	defer stop()
	ctx := cold()
	seen := withReadme(ctx)
	for _, step := range steps {
		// The first look suspects everything, which would hide a change that the watcher cannot see.
		folders, routes, _ := w.inputs(ctx)
		earlier := &changeSet{names: map[string]bool{}}
		w.poll(slices.Concat(folders, routes), earlier)
		if err := errors.Join(w.follow(folders, earlier), step.do()); err != nil {
			t.Fatal(err)
		}
		want := withReadme(cold())
		if seen == want {
			t.Fatalf("nothing changes when %s", step.name)
		}
		for ; seen != want; seen = withReadme(ctx) {
			var err error
			ctx, err = w.next(ctx)
			if err != nil {
				t.Fatalf("when %s, the watch stays at\n%s", step.name, seen)
			}
		}
	}
}

func TestAnEditingTransformerIsWatchedOnlyWhileItReports(t *testing.T) {
	transformer := new(compiler.Transformer)
	edit.Flags(transformer)
	if writesSources(transformer) {
		t.Error("it writes without --write")
	}
	if err := transformer.Flags.Set("write", "true"); err != nil || !writesSources(transformer) {
		t.Errorf("it does not write with --write: %v", err)
	}
	if !writesSources(&compiler.Transformer{EditsSources: true}) {
		t.Error("one without --write has no way to only report")
	}
}
