//go:build unix

package runner_test

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/tools/txtar"
)

func needNode(t *testing.T) string {
	t.Helper()
	path, err := exec.LookPath("node")
	if err != nil {
		t.Skip("Node.js is not installed")
	}
	return path
}

// A project is a folder of EX Script. Its test fails if ex leaves a temporary file.
type project struct {
	*testing.T
	dir, temporary string
}

func newProject(t *testing.T, archive string) project {
	p := project{t, t.TempDir(), t.TempDir()}
	for _, file := range txtar.Parse([]byte(archive)).Files {
		p.write(file.Name, string(file.Data))
	}
	t.Cleanup(func() {
		left, err := os.ReadDir(p.temporary)
		if err != nil || len(left) > 0 {
			t.Errorf("the temporary folder has %v; error: %v", left, err)
		}
	})
	return p
}

// write replaces a file in one step, so that a watch sees one change.
func (p project) write(name, text string) {
	path := filepath.Join(p.dir, name)
	must(p.T, os.MkdirAll(filepath.Dir(path), 0o777))
	must(p.T, os.WriteFile(path+"~", []byte(text), 0o777))
	must(p.T, os.Rename(path+"~", path))
}

// command returns a call of ex, which is killed if it hangs.
func (p project) command(words ...string) *exec.Cmd {
	run, cancel := context.WithTimeout(p.Context(), 2*time.Minute)
	p.Cleanup(cancel)
	command := exec.CommandContext(run, "ex", words...)
	command.Dir = p.dir
	command.Env = append(command.Environ(), "TMPDIR="+p.temporary)
	return command
}

func (p project) complete(command *exec.Cmd) outcome {
	var stdout, stderr bytes.Buffer
	command.Stdout = &stdout
	command.Stderr = &stderr
	_ = command.Run() // the status tells
	return outcome{status: command.ProcessState.ExitCode(), stdout: stdout.String(), stderr: stderr.String()}
}

func (p project) run(words ...string) outcome { return p.complete(p.command(words...)) }

// A process is a running call of ex, with both of its streams in one pipe.
type process struct {
	*testing.T
	*exec.Cmd
	pipe  *os.File
	lines *bufio.Scanner
}

func (p project) start(words ...string) process {
	reader, writer, err := os.Pipe()
	must(p.T, err)
	must(p.T, reader.SetDeadline(time.Now().Add(2*time.Minute)))
	p.Cleanup(func() { _ = reader.Close() })
	command := p.command(words...)
	command.Stdout = writer
	command.Stderr = writer
	must(p.T, command.Start())
	must(p.T, writer.Close())
	return process{p.T, command, reader, bufio.NewScanner(reader)}
}

// await reads up to a line that holds some text.
func (p process) await(text string) {
	p.Helper()
	var passed []string
	for p.lines.Scan() {
		if strings.Contains(p.lines.Text(), text) {
			return
		}
		passed = append(passed, p.lines.Text())
	}
	p.Fatalf("no line has %q, after %q", text, passed)
}

// end sends a signal, and returns how the process has ended. The pipe's end shows that no child has outlived it.
func (p process) end(signal syscall.Signal) syscall.WaitStatus {
	p.Helper()
	must(p.T, p.Process.Signal(signal))
	for p.lines.Scan() {
	}
	must(p.T, p.lines.Err())
	_ = p.Wait() // the status tells
	return p.ProcessState.Sys().(syscall.WaitStatus)
}

// server returns a program that prints a line and stays.
func server(line string) string {
	return fmt.Sprintf("import std.async\nasync fun main() {\n    print(%q)\n    await async.sleep(600_000)\n}\n", line)
}

const trap = `-- trap.mjs --
export const exitOn = (signal, status) => void process.on(signal, () => process.exit(status));
export const ignore = (signal) => void process.on(signal, () => console.log("ignored"));
`

func TestASignalEndsTheProgramAsItWouldEndNode(t *testing.T) {
	needNode(t)
	t.Parallel()
	p := newProject(t, "-- main.xan --\n"+server("ready"))
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGKILL} {
		running := p.start("run", "main.xan")
		running.await("ready")
		if status := running.end(signal); status.Signal() != signal {
			t.Errorf("%v has given %v", signal, running.ProcessState)
		}
	}
}

func TestTheProgramCanHandleASignal(t *testing.T) {
	needNode(t)
	t.Parallel()
	p := newProject(t, trap+`-- main.xan --
extern fun exitOn(signal: String, status: Int) from "./trap.mjs"
exitOn("SIGINT", 42)
`+server("ready"))
	running := p.start("run", "main.xan")
	running.await("ready")
	if status := running.end(syscall.SIGINT); status.ExitStatus() != 42 {
		t.Errorf("got %v", running.ProcessState)
	}
}

func TestAClosedPipeEndsTheProgram(t *testing.T) {
	needNode(t)
	t.Parallel()
	running := newProject(t, "-- main.xan --\nloop { print(\"more\") }\n").start("run", "main.xan")
	running.await("more")
	must(t, running.pipe.Close())
	_ = running.Wait() // the status tells
	if running.ProcessState.ExitCode() != 141 {
		t.Errorf("got %v", running.ProcessState)
	}
}

func TestWatchingAProgram(t *testing.T) {
	needNode(t)
	t.Parallel()
	p := newProject(t, trap+"-- main.xan --\n"+server("first"))
	running := p.start("run", "main.xan", "--watch", "--", "word")
	running.await("first")
	p.write("main.xan", "let count: Int = \"one\"\n")
	running.await("E1001")
	running.await("failed in")
	p.write("main.xan", "fun main(args: [String]) -> Int {\n    print(\"got\", args[0])\n    3\n}\n")
	running.await("got word")
	running.await("exited with status 3")
	p.write("main.xan", "extern fun ignore(signal: String) from \"./trap.mjs\"\nignore(\"SIGTERM\")\n"+server("stubborn"))
	running.await("stubborn")
	p.write("main.xan", server("last"))
	running.await("ignored")
	running.await("last")
	if status := running.end(syscall.SIGINT); status.ExitStatus() != 0 {
		t.Errorf("got %v", running.ProcessState)
	}
}

func TestWatchingTheJavaScriptOfAnExtern(t *testing.T) {
	needNode(t)
	t.Parallel()
	p := newProject(t, "-- app/main.xan --\nextern let word: String from \"../host/words.mjs\"\nprint(\"got\", word)\n")
	running := p.start("run", "app/main.xan", "--watch")
	running.await("exited with status 1")
	p.write("host/words.mjs", `export const word = "first";`)
	running.await("got first")
	p.write("host/words.mjs", `export const word = "second";`)
	running.await("got second")
	running.end(syscall.SIGINT)
}

func TestWatchingTests(t *testing.T) {
	needNode(t)
	t.Parallel()
	p := newProject(t, "-- a.xan --\ntest \"a\" { assert(false) }\n")
	running := p.start("test", "--watch")
	running.await("0 passed, 1 failed")
	p.write("more/b.xan", "test \"b\" {}\n")
	running.await("1 passed, 1 failed")
	running.end(syscall.SIGTERM)
}

func TestWatchingABuild(t *testing.T) {
	t.Parallel()
	p := newProject(t, "-- main.xan --\nprint(\"first\")\n")
	running := p.start("build", "--watch", "-o", "app.mjs")
	running.await("done in")
	p.write("main.xan", "print(\"second\")\n")
	running.await("done in")
	running.end(syscall.SIGINT)
	built, err := os.ReadFile(filepath.Join(p.dir, "app.mjs"))
	if err != nil || !bytes.Contains(built, []byte("second")) {
		t.Errorf("got %s and the error %v", built, err)
	}
}

func TestWithoutNode(t *testing.T) {
	t.Parallel()
	// A `node` in the project is not the user's, even if the PATH has the current folder.
	p := newProject(t, "-- main.xan --\nprint(1)\n-- node --\n#!/bin/sh\necho planted\n")
	for _, words := range [][]string{{"run", "main.xan"}, {"test"}, {"test", "--watch"}} {
		command := p.command(words...)
		command.Env = append(command.Env, "PATH=.")
		if o := p.complete(command); o.status != 2 || o.stdout != "" || !strings.Contains(o.stderr, "needs Node.js 20 or later") {
			t.Errorf("%v: got %+v", words, o)
		}
	}
}

func TestWithAnOldNode(t *testing.T) {
	needNode(t)
	t.Parallel()
	p := newProject(t, `-- main.xan --
print(1)
-- old.cjs --
Object.defineProperties(process, { version: { value: "v18.19.0" }, versions: { value: { node: "18.19.0" } } });
`)
	command := p.command("run", "main.xan")
	command.Env = append(command.Env, "NODE_OPTIONS=--require ./old.cjs")
	if o := p.complete(command); o.status != 2 || o.stdout != "" || !regexp.MustCompile(`needs Node.js 20 or later, and .* is v18.19.0`).MatchString(o.stderr) {
		t.Errorf("got %+v", o)
	}
}

func TestHelloWorldIsUnderOneKilobyte(t *testing.T) {
	t.Parallel()
	p := newProject(t, "-- hello.xan --\nfun main() { print(\"Hello, world!\") }\n")
	p.run("build", "hello.xan", "--prod", "-o", "hello.mjs")
	built, err := os.ReadFile(filepath.Join(p.dir, "hello.mjs"))
	must(t, err)
	t.Logf("%d bytes", len(built))
	if len(built) >= 1000 {
		t.Errorf("got %d bytes:\n%s", len(built), built)
	}
	printed, err := exec.Command(needNode(t), filepath.Join(p.dir, "hello.mjs")).CombinedOutput()
	if err != nil || string(printed) != "Hello, world!\n" {
		t.Errorf("got %q and the error %v", printed, err)
	}
}

// Neither the form of a file nor the name of its folder changes a place in a stack trace.
func TestPlacesInEveryKindOfFile(t *testing.T) {
	needNode(t)
	t.Parallel()
	const text = "// Déjà vu.\nfun main() {\n    panic(\"here\")\n}\n"
	for name, text := range map[string]string{
		"crlf/main.xan":           strings.ReplaceAll(text, "\n", "\r\n"),
		"cr/main.xan":             strings.ReplaceAll(text, "\n", "\r"),
		"mark/main.xan":           "\ufeff" + text,
		"a (b) #1 %20?/é 'x'.xan": text,
	} {
		p := newProject(t, "")
		p.write(name, text)
		if o := p.run("run", name); o.status != 1 || o.stderr != "panic: here\n    at main ("+name+":3:5)\n" {
			t.Errorf("%s: got %+v", name, o)
		}
	}
}
