//go:build unix

package runner_test

import (
	"bufio"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"
)

// outputWords make the tool write to ../site, unless it edits.
func (t trial) outputWords() []string {
	if t.edits() {
		return nil
	}
	return []string{"-o", "../site"}
}

// asOrdinaryUser makes permissions count where the tests run as root, by running a copy of ex as nobody.
func (t trial) asOrdinaryUser(command *exec.Cmd) *exec.Cmd {
	if os.Geteuid() != 0 {
		return command
	}
	const nobody = 65534
	program, err := os.ReadFile(command.Path)
	must(t.T, err)
	command.Path = filepath.Join(t.TempDir(), "ex")
	// A process that another test forks while the copy is open for writing would keep it from running.
	syscall.ForkLock.RLock()
	err = os.WriteFile(command.Path, program, 0o755)
	syscall.ForkLock.RUnlock()
	must(t.T, err)
	must(t.T, filepath.WalkDir(filepath.Dir(filepath.Dir(t.dir)), func(path string, _ fs.DirEntry, _ error) error {
		return os.Lchown(path, nobody, nobody)
	}))
	command.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	return command
}

func TestUnreadableFile(t *testing.T) {
	eachTrial(t, languages(), func(t trial) {
		t.write("src/secret"+t.extension, "")
		must(t.T, os.Chmod(t.path("src/secret"+t.extension), 0))
		t.tidy()
		before := t.files()
		o := t.complete(t.asOrdinaryUser(t.command()))
		t.expect(o, 1, "secret"+t.extension, "permission denied")
		t.expectFiles(sourcesOf(o.files), before)
	})
}

func TestReadOnlyOutputFolder(t *testing.T) {
	eachTrial(t, languages(), func(t trial) {
		before := t.files()
		for _, folder := range []string{t.path(".."), t.path("src")} {
			must(t.T, os.Chmod(folder, 0o555))
			t.Cleanup(func() { must(t.T, os.Chmod(folder, 0o755)) })
		}
		o := t.complete(t.asOrdinaryUser(t.command(t.outputWords()...)))
		t.expect(o, 1, "permission denied")
		t.expectFiles(o.files, before)
	})
}

// A limit of no bytes on the size of files fails writes just as a full disk does.
func TestFullDiskKeepsTheEarlierResult(t *testing.T) {
	eachTrial(t, languages(), func(t trial) {
		if !t.edits() {
			t.expect(t.run(t.outputWords()...), 0)
		}
		t.write("src/more"+t.extension, t.keyword+" more() {}\n")
		before, command := t.files(), t.command(t.outputWords()...)
		command.Path, command.Args = "/bin/sh", slices.Concat([]string{"sh", "-c", `ulimit -f 0 && exec "$@"`, "sh"}, command.Args)
		o := t.complete(command)
		t.expect(o, 1, "file too large")
		t.expectFiles(o.files, before)
	})
}

func TestClosedPipe(t *testing.T) {
	eachTrial(t, languages(), func(t trial) {
		t.words = slices.DeleteFunc(slices.Clone(t.words), func(word string) bool { return word == "--write" })
		reader, writer, err := os.Pipe()
		must(t.T, err)
		must(t.T, reader.Close())
		command := t.command("--quiet")
		command.Stdout = writer
		o := t.complete(command)
		must(t.T, writer.Close())
		if t.tool.name == "refgen" { // its result is a folder
			t.expect(o, 0)
		} else {
			t.expect(o, 141)
		}
		t.expectText("standard error", o.stderr, "")
	})
}

// large returns the trial with a program of a few modules in a new folder.
func (t trial) large() trial {
	t.program = ""
	t = t.fresh("app")
	must(t.T, t.generated.Write(t.dir, 12_000))
	return t
}

func TestInterruptLeavesAllOrNothing(t *testing.T) {
	eachTrial(t, languages(), func(t trial) {
		t = t.large()
		before, start := t.files(), time.Now()
		whole := t.run(t.outputWords()...)
		took := time.Since(start)
		t.expect(whole, 0)
		// Wherever the signal falls, the result has to be right.
		for _, delay := range []time.Duration{took / 5, took / 2, took * 3 / 4, took * 9 / 10} {
			t = t.large()
			command := t.command(t.outputWords()...)
			must(t.T, command.Start())
			time.Sleep(delay)
			must(t.T, command.Process.Signal(os.Interrupt))
			o := t.complete(command)
			if o.status == 0 || maps.Equal(o.files, whole.files) {
				t.expectFiles(o.files, whole.files)
				continue
			}
			if o.status != -1 { // which is a signal before the process could catch it
				t.expect(o, 130, "interrupted")
			}
			t.expectFiles(sourcesOf(o.files), before)
			// Whatever it left of a site, the next run is as good as a first one.
			t.expectFiles(t.run(t.outputWords()...).files, whole.files)
		}
	})
}

func TestTwoRunsAtOnce(t *testing.T) {
	eachTrial(t, languages(), func(t trial) {
		alone := t.large().run(t.outputWords()...)
		t = t.large()
		first, second := t.command(t.outputWords()...), t.command(t.outputWords()...)
		must(t.T, first.Start())
		_ = second.Run() // the status tells
		a, b := t.complete(first), t.complete(second)
		if a.status != 0 {
			a, b = b, a
		}
		t.expect(a, 0)
		if !t.edits() || b.status != 1 && b.status != 2 { // the later run finds its work done
			t.expect(b, 0)
		}
		t.expectFiles(t.files(), alone.files)
	})
}

func TestOneCoreAndManyGiveTheSameBytes(t *testing.T) {
	eachTrial(t, languages(), func(t trial) {
		var outcomes []outcome
		for _, cores := range []string{"1", "8"} {
			t = t.large()
			command := t.command()
			command.Env = append(command.Environ(), "GOMAXPROCS="+cores)
			outcomes = append(outcomes, t.complete(command))
		}
		t.expect(outcomes[0], 0)
		t.expectText("the output", outcomes[1].stdout, outcomes[0].stdout)
		t.expectFiles(outcomes[1].files, outcomes[0].files)
	})
}

func TestWatchEqualsAColdRun(t *testing.T) {
	eachTrial(t, languages(), func(t trial) {
		if t.edits() {
			t.expect(t.run("--watch"), 2, "--watch")
			return
		}
		command := t.command(append(t.outputWords(), "--watch")...)
		command.Stderr = nil
		stderr, err := command.StderrPipe()
		must(t.T, err)
		must(t.T, command.Start())
		lines := bufio.NewScanner(stderr)
		await := func(verdict string) {
			for lines.Scan() {
				if strings.Contains(lines.Text(), "] "+verdict+" in ") {
					return
				}
			}
			t.Fatalf("the watch ends before a run is %s", verdict)
		}
		save := func(text string) {
			t.write("src/swap", text)
			must(t.T, os.Rename(t.path("src/swap"), t.path("src/step"+t.extension)))
		}
		await("done")
		clean := t.files()["src/step"+t.extension]
		save(strings.Replace(clean, "step(", "step((", 1))
		await("failed")
		edited := "\n" + strings.Replace(clean, "by one", "a little", 1)
		save(edited)
		await("done")
		must(t.T, command.Process.Signal(os.Interrupt))
		must(t.T, command.Wait())

		cold := t.fresh("app")
		cold.write("src/step"+t.extension, edited)
		t.expectFiles(t.files(), cold.run(t.outputWords()...).files)
	})
}
