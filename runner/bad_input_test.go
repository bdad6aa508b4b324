//go:build unix

package runner_test

import (
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"ex/compiler/source"
	"ex/internal/synth"
)

func TestHarmlessFiles(t *testing.T) {
	eachTrial(t, languages(), func(t trial) {
		t.write("src/empty"+t.extension, "")
		t.write("src/latin"+t.extension, "// caf\xe9 cr\xe8me\n")
		o := t.run()
		t.expect(o, 0)
		t.expectText("the Latin-1 file", o.files["src/latin"+t.extension], "// caf\xe9 cr\xe8me\n")
	})
}

func TestPathsWithSpacesAndOtherScripts(t *testing.T) {
	eachTrial(t, languages(), func(t trial) {
		t = t.fresh("мой проект #1")
		odd := "src/日本 語/a b&c%20" + t.extension
		must(t.T, os.Mkdir(t.path(filepath.Dir(odd)), 0o777))
		t.write(odd, strings.Replace(t.files()["src/main"+t.extension], `"./step"`, `"../step"`, 1))
		must(t.T, os.Remove(t.path("src/main"+t.extension)))
		o := t.run()
		t.expect(o, 0)
		if t.tool.name == "indexer" && !strings.Contains(o.stdout, "日本 語") ||
			t.tool.name == "codemod" && !strings.Contains(o.files[odd], "advance(advance(0))") {
			t.Errorf("the file was left out")
		}
	})
}

// expectRefusal runs the tool on a program with an error. It may write a site, and changes no source.
func (t trial) expectRefusal(words ...string) {
	t.Helper()
	t.tidy()
	before := t.files()
	o := t.run()
	t.expect(o, 1, words...)
	t.expectFiles(sourcesOf(o.files), before)
}

// tidy takes away fmt's work, which it would do beside a file with an error.
func (t trial) tidy() { must(t.T, os.RemoveAll(t.path("src/untidy"+t.extension))) }

func sourcesOf(files map[string]string) map[string]string {
	sources := maps.Clone(files)
	maps.DeleteFunc(sources, func(name, _ string) bool { return strings.HasPrefix(name, "../") })
	return sources
}

func TestBinaryFile(t *testing.T) {
	eachTrial(t, languages(), func(t trial) {
		noise := make([]byte, 64<<10)
		_, _ = rand.NewChaCha8([32]byte{}).Read(noise) // it cannot fail
		t.write("src/noise"+t.extension, string(noise))
		t.expectRefusal("noise" + t.extension)
	})
}

func TestUTF16WithoutAMark(t *testing.T) {
	eachTrial(t, languages(), func(t trial) {
		t.write("src/wide"+t.extension, "l\x00e\x00t\x00 \x00a\x00\n\x00")
		t.expectRefusal("wide"+t.extension, "UTF-16 without a byte order mark", "1 error")
	})
}

func TestImportOfWhatCannotBeRead(t *testing.T) {
	eachTrial(t, languages()[1:], func(t trial) {
		t.needProgram()
		t.words = append([]string{"src/main.xan"}, t.words...)
		must(t.T, os.Remove(t.path("src/step.xan")))
		must(t.T, os.Symlink("step.xan", t.path("src/step.xan")))
		t.expectRefusal("cannot read `step.xan`: too many levels of symbolic links", "1 error")
	})
}

func TestControlCharactersInAPath(t *testing.T) {
	t.Parallel()
	calls := []tool{
		{"indexer", []string{"--refs", "step"}},
		{"deps", []string{"--graph", "calls"}},
		{"deps", []string{"--graph", "calls", "--why", "step"}},
		{"deps", []string{"--unused"}},
		{"codemod", []string{"--pattern", "step($X)"}},
	}
	for _, call := range calls {
		t := trial{t, call, languages()[0], ""}.fresh("app")
		must(t.T, os.Remove(t.path("src/main.ch")))
		t.write("src/two\nlines\x1b[1m.ch", "public func main() : int { return step(0) }\nfunc idle() {}\n")
		if o := t.run(); !strings.Contains(o.stdout, "src/two lines [1m.ch:") || strings.Contains(o.stdout, "\x1b") {
			t.Errorf("%v prints %q", call, o.stdout)
		}
	}
}

func TestFileOverTheLimit(t *testing.T) {
	eachTrial(t, languages(), func(t trial) {
		t.write("src/vast"+t.extension, "")
		must(t.T, os.Truncate(t.path("src/vast"+t.extension), source.MaxFileSize+1))
		command := t.command()
		if err := command.Run(); err == nil {
			t.Error("it succeeds")
		}
		must(t.T, os.Remove(t.path("src/vast"+t.extension)))
		t.expect(t.complete(command), 1, "vast"+t.extension, "size limit of 256 MiB")
	})
}

func TestSourcesThatAreNoFiles(t *testing.T) {
	eachTrial(t, languages(), func(t trial) {
		clean := t.fresh("app").run()
		must(t.T, os.Symlink("absent", t.path("src/dangling"+t.extension)))
		must(t.T, os.Symlink("circle"+t.extension, t.path("src/circle"+t.extension)))
		must(t.T, os.Symlink(".", t.path("src/loop")))
		must(t.T, syscall.Mkfifo(t.path("src/pipe"+t.extension), 0o666))
		o := t.run()
		t.expectFiles(o.files, clean.files)
		if t.tool.name == "fmt" { // which takes only regular files
			t.expect(o, 0)
			return
		}
		t.expect(o, 0, "dangling", "circle", "loop", "pipe")
		if t.tool.name != "check" && t.tool.name != "lint" { // their output is the warnings
			t.expectText("the output", o.stdout, clean.stdout)
		}
	})
}

func TestMissingSourceFolder(t *testing.T) {
	eachTrial(t, languages()[:1], func(t trial) {
		t.needProgram()
		t.write("chemical.mod", "module app\nsource \"src\"\nsource \"gone\"\n")
		t.expectRefusal("`gone` does not exist", "chemical.mod:3:")
	})
}

func TestInheritanceCycle(t *testing.T) {
	eachTrial(t, languages()[:1], func(t trial) {
		t.needProgram()
		t.write("src/cycle.ch", "public struct A : B { func f(&self) { g() } }\npublic struct B : A { func g(&self) { f() } }\n")
		if t.tool.name == "codemod" { // which an old error does not stop
			t.expect(t.run(), 0, "changed 2 files")
			return
		}
		t.expectRefusal("cycle.ch")
	})
}

func TestNestingOverTheLimit(t *testing.T) {
	eachTrial(t, languages(), func(t trial) {
		t.write("src/deep"+t.extension, t.keyword+" deep() {\n"+strings.Repeat("if (true) {\n", 30_000)+strings.Repeat("}\n", 30_001))
		t.expectRefusal("deep"+t.extension, "nest")
	})
}

func TestChainsOfAHundredThousand(t *testing.T) {
	if testing.Short() {
		t.Skip("runs every transformer on large programs")
	}
	for _, shape := range synth.Chains() {
		t.Run(shape.Name, func(t *testing.T) {
			eachTrial(t, []language{{name: "chemical"}}, func(t trial) {
				must(t.T, shape.Write(t.dir, 100_000))
				t.expect(t.run(), 0)
			})
		})
	}
	t.Run("exscript", func(t *testing.T) {
		eachTrial(t, languages()[1:], func(t trial) {
			chain := func(link string) string { return strings.Repeat(link, 100_000) }
			t.write("src/chains.xan", "export class Link { next: Link, value: Int }\nexport fun last(x: Int, link: Link) -> Int {\n"+
				chain("if x == 0 { x } else ")+"{ link"+chain(".next")+".value"+chain(" + x")+" }\n}\n")
			t.expect(t.run(), 0)
		})
	})
}

// A habit is a way in which people's editors save a file.
type habit struct {
	name string
	save func(string) string
	// keepsLayout says that the lines and columns stay as they are.
	keepsLayout bool
}

func habits() []habit {
	utf16 := func(order unicode.Endianness) func(string) string {
		return func(text string) string {
			encoded, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text) // the text is valid
			return encoded
		}
	}
	return []habit{
		{"CRLF", strings.NewReplacer("\n", "\r\n").Replace, true},
		{"lone CR", strings.NewReplacer("\n", "\r").Replace, true},
		{"CR among LF", strings.NewReplacer("{\n", "{\r").Replace, true},
		{"byte order mark", func(text string) string { return "\ufeff" + text }, true},
		{"UTF-16LE", utf16(unicode.LittleEndian), true},
		{"UTF-16BE", utf16(unicode.BigEndian), true},
		{"no last newline", func(text string) string { return strings.TrimSuffix(text, "\n") }, true},
		{"tabs", strings.NewReplacer("    ", "\t", "module ", "module\t").Replace, false},
		{"trailing spaces", strings.NewReplacer("\n", " \t\n").Replace, false},
		{"blank lines", func(text string) string { return "\n\n" + text + "\n\n" }, false},
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	positions := regexp.MustCompile(`\d+`)
	eachTrial(t, languages(), func(t trial) {
		clean := t.run()
		for _, habit := range habits() {
			t.Run(habit.name, func(sub *testing.T) {
				t := trial{sub, t.tool, t.language, ""}.fresh("app")
				for name, text := range t.files() {
					t.write(name, habit.save(text))
				}
				if t.tool.name == "codemod" && strings.HasPrefix(habit.name, "UTF-16") {
					t.expectRefusal("main"+t.extension, "UTF-16")
					return
				}
				if t.tool.name == "fmt" {
					t.expectFormatted(habit, clean)
					return
				}
				o := t.run()
				t.expect(o, 0)
				t.expectText("standard error", o.stderr, clean.stderr)
				// The sources are saved as before, edited or not. A site shows them, so it has their layout.
				want := sourcesOf(clean.files)
				for name, text := range want {
					want[name] = habit.save(text)
				}
				if !habit.keepsLayout {
					t.expectText("the output", positions.ReplaceAllString(o.stdout, "N"), positions.ReplaceAllString(clean.stdout, "N"))
					t.expectFiles(sourcesOf(o.files), want)
					return
				}
				t.expectText("the output", o.stdout, clean.stdout)
				withSite := maps.Clone(clean.files)
				maps.Copy(withSite, want)
				t.expectFiles(o.files, withSite)
			})
		}
	})
}

// expectFormatted runs fmt on files that were saved with a habit. It keeps their encoding and line ends, and mends the rest.
func (t trial) expectFormatted(habit habit, clean outcome) {
	t.Helper()
	want := maps.Clone(clean.files)
	status := 0
	switch {
	case strings.HasPrefix(habit.name, "UTF-16"):
		want = t.files()
		status = 1
	case habit.keepsLayout && habit.name != "no last newline":
		for name, text := range want {
			want[name] = habit.save(text)
		}
	}
	o := t.run()
	t.expect(o, status)
	t.expectFiles(o.files, want)
}
