package unused

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"ex/compiler"
	"ex/compiler/extest"
	"ex/internal/corpustest"
	"ex/internal/synth"
)

// Each archive in testdata marks the lines that are to be listed. Its comment has the words of the command line.
func TestArchives(t *testing.T) {
	paths, err := filepath.Glob("testdata/*.txtar")
	if err != nil || len(paths) == 0 {
		t.Fatal("no archives", err)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			text, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			words, _, _ := strings.Cut(string(text), "-- ")
			ctx := extest.Load(t, string(text), strings.Fields(words)...)
			found := find(t, ctx)
			var got []string
			for _, f := range found {
				at := f.At.Position()
				got = append(got, fmt.Sprintf("%s:%d", at.Path, at.Line))
			}
			want := markedLines(t, ctx.Graph().Dir)
			for index, place := range got {
				if !slices.Contains(want, place) {
					t.Errorf("%s: the %s %s is listed", place, found[index].Kind, found[index].Name)
				}
			}
			for _, place := range want {
				if !slices.Contains(got, place) {
					t.Errorf("%s is not listed", place)
				}
			}
			checkDeleting(t, ctx, found)
		})
	}
}

func find(t *testing.T, ctx *compiler.TransformerContext) []Finding {
	t.Helper()
	report, err := Find(ctx)
	if err != nil || ctx.Diagnostics().HasErrors() {
		t.Fatal(err, ctx.Diagnostics())
	}
	return report.Unused
}

func markedLines(t *testing.T, dir string) (places []string) {
	t.Helper()
	err := filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := os.ReadFile(path)
		for index, line := range strings.Split(string(text), "\n") {
			if strings.HasSuffix(line, "// unused") {
				places = append(places, fmt.Sprintf("%s:%d", path, index+1))
			}
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return places
}

// withoutFindings returns the text that each file with findings has once they are deleted.
func withoutFindings(found []Finding) map[string]string {
	texts := map[string]string{}
	for _, f := range slices.Backward(found) {
		file := f.Extent.File
		if _, ok := texts[file.Path]; !ok {
			texts[file.Path] = file.Text
		}
		texts[file.Path] = texts[file.Path][:f.Extent.Start] + texts[file.Path][f.Extent.End:]
	}
	return texts
}

// checkDeleting deletes the findings, and checks that no configuration breaks and that nothing more is found.
func checkDeleting(t *testing.T, ctx *compiler.TransformerContext, found []Finding) {
	t.Helper()
	if slices.ContainsFunc(found, func(f Finding) bool { return filepath.Ext(f.At.File.Path) == ".lab" }) {
		return // a script has to be edited by hand
	}
	after := ctx.Derive(compiler.Change{Texts: withoutFindings(found)})
	for _, config := range ctx.Configurations() {
		if errorsOf(ctx.Derive(compiler.Change{Config: &config})) == "" {
			if broken := errorsOf(after.Derive(compiler.Change{Config: &config})); broken != "" {
				t.Fatalf("deleting the findings breaks %v:\n%s", config, broken)
			}
		}
	}
	for _, f := range find(t, after) {
		t.Errorf("a second run finds the %s %s", f.Kind, f.Name)
	}
}

func errorsOf(ctx *compiler.TransformerContext) string {
	ctx.Analyze()
	var text strings.Builder
	for _, d := range ctx.Diagnostics() {
		if d.Code.IsError() {
			fmt.Fprintln(&text, d)
		}
	}
	return text.String()
}

func TestEveryPlatformKeepsWhatItUses(t *testing.T) {
	var manifest, shared, platforms strings.Builder
	manifest.WriteString("-- chemical.mod --\napplication app\nsource \"main.ch\"\n")
	shared.WriteString("-- main.ch --\nfunc main() : int { return width() }\nfunc idle() {}\n")
	for _, system := range []string{"linux", "windows", "macos", "freebsd"} {
		for _, cpu := range []string{"x86_64", "aarch64", "i386", "arm", "riscv", "s390x", "powerpc64"} {
			name := system + "_" + cpu
			fmt.Fprintf(&manifest, "source \"%s.ch\" if %s and %s\n", name, system, cpu)
			fmt.Fprintf(&shared, "func on_%s() : int { return 8 }\n", name)
			fmt.Fprintf(&platforms, "-- %[1]s.ch --\nfunc width() : int { return on_%[1]s() }\n", name)
		}
	}
	report, err := Find(extest.Load(t, manifest.String()+shared.String()+platforms.String()))
	found := report.Unused
	if err != nil || len(found) != 1 || found[0].Name != "idle" {
		t.Errorf("got %v and the error %v, want only idle", found, err)
	}
}

func TestDeletingBreaksNoCombinationOfAGeneratedProgram(t *testing.T) {
	for seed := range uint64(8) {
		ctx := extest.Load(t, synth.Conditional(seed))
		report, err := Find(ctx)
		if err != nil {
			t.Fatal(err)
		}
		after := ctx.Derive(compiler.Change{Texts: withoutFindings(report.Unused)})
		for _, config := range synth.ConditionalConfigs() {
			before := errorsOf(ctx.Derive(compiler.Change{Config: &config}))
			broken := errorsOf(after.Derive(compiler.Change{Config: &config}))
			if strings.Count(broken, "\n") > strings.Count(before, "\n") {
				t.Fatalf("seed %d: deleting the findings breaks %v:\n%s", seed, config, broken)
			}
		}
	}
}

func TestACancelledRunFindsNothing(t *testing.T) {
	job := extest.Load(t, "-- chemical.mod --\napplication app\nsource \"a.ch\"\n-- a.ch --\nfunc idle() {}\n").Job()
	run, cancel := context.WithCancel(t.Context())
	defer cancel()
	ctx, err := compiler.NewContext(run, job)
	if err != nil {
		t.Fatal(err)
	}
	ctx.View()
	cancel()
	if found, err := Find(ctx); found.Unused != nil || !errors.Is(err, context.Canceled) {
		t.Errorf("got %v and the error %v", found, err)
	}
}

const planted = `
func planted_leaf() : int { return 1 }
func planted_ping(n : int) : int { return planted_pong(n) + planted_leaf() }
private func planted_pong(n : int) : int { return planted_ping(n) }
struct PlantedBox<T> { var item : T; func get(&self) : int { return PLANTED_LIMIT } }
const PLANTED_LIMIT : int = 3
var planted_count : int = 0
enum PlantedMode { On, Off }
variant PlantedShape { Dot(x : int) }
type PlantedAlias = *char
interface PlantedInterface { func act(&self) }
namespace planted { func inner() {} }
comptime if(def.windows) { func planted_for_windows() {} }
`

func TestPlantedInTheCorpus(t *testing.T) {
	libs := filepath.Join(corpustest.Dir(t), "lang", "libs")
	for _, name := range []string{"std", "net", "fs", "json", "http", "crypto", "regex", "page", "process", "archive"} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			manifest, err := os.ReadFile(filepath.Join(libs, name, "chemical.mod"))
			if err != nil {
				t.Fatal(err)
			}
			if err := os.CopyFS(dir, os.DirFS(filepath.Join(libs, name))); err != nil {
				t.Fatal(err)
			}
			for path, text := range map[string]string{
				"chemical.mod":       string(manifest) + "\nsource \"planted.ch\"\nimport \"./spare\"\n",
				"planted.ch":         planted,
				"spare/chemical.mod": "module spare\nsource \"a.ch\"\n",
				"spare/a.ch":         "public func spare_part() {}\n",
			} {
				path = filepath.Join(dir, path)
				if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
					t.Fatal(err)
				}
				if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
					t.Fatal(err)
				}
			}
			ctx := extest.Load(t, "", dir, "--libs", libs)
			found := find(t, ctx)
			ours := slices.DeleteFunc(slices.Clone(found), func(f Finding) bool { return f.Name != "spare" && filepath.Base(f.At.File.Path) != "planted.ch" })
			if want := strings.Count(planted, "\n"); len(ours) != want { // a line each, and the import
				t.Errorf("found %d of the %d planted things", len(ours), want)
			}
			checkDeleting(t, ctx, found)
		})
	}
}
