// Package extest tests transformers on programs that are written as txtar archives:
//
//	-- chemical.mod --
//	module demo
//	source "src"
//	-- src/main.ch --
//	func main() : int { return 0 }
//
// The archive's folder is the target. If it has a libs folder, that holds all of the libraries.
// Otherwise they are found as `ex` finds them: through --libs, CHEMICAL_HOME or the installed compiler.
package extest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"ex/compiler"
	"ex/compiler/diag"
	"ex/internal/cmdline"
)

// A Result is what a run of a transformer left.
type Result struct {
	Stdout, Stderr string
	Diagnostics    diag.List
	// Err is what the transformer returned, or the fault in its flags.
	Err error
	// Dir is the real path of the folder that holds the archive's files.
	Dir string
}

// Unpack writes an archive's files into a temporary folder, and returns its real path.
func Unpack(t testing.TB, archive string) string {
	t.Helper()
	dir, err := filepath.EvalSymlinks(t.TempDir())
	must(t, err)
	files, err := txtar.FS(txtar.Parse([]byte(archive)))
	must(t, err)
	must(t, os.CopyFS(dir, files))
	return dir
}

// Load returns a context for an archive, in which nothing has been loaded yet.
// The words are the flags of every run, and a target within the archive.
func Load(t testing.TB, archive string, words ...string) *compiler.TransformerContext {
	t.Helper()
	job, err := newJob(Unpack(t, archive), &compiler.Transformer{Name: "the test"}, words)
	must(t, err)
	ctx, err := compiler.NewContext(t.Context(), *job)
	must(t, err)
	return ctx
}

// Run runs a transformer on an archive, with the words that would follow its name on the command line.
// The archive's folder is the current one meanwhile, so the test cannot be parallel.
func Run(t testing.TB, transformer *compiler.Transformer, archive string, words ...string) Result {
	t.Helper()
	return RunIn(t, transformer, Unpack(t, archive), words...)
}

// RunIn is like [Run], for a folder that is already there, such as the Dir of an earlier result.
func RunIn(t testing.TB, transformer *compiler.Transformer, dir string, words ...string) Result {
	t.Helper()
	here, err := os.Getwd()
	must(t, err)
	t.Chdir(dir)
	defer t.Chdir(here)

	job, err := newJob(dir, transformer, words)
	if err != nil {
		return Result{Err: err, Dir: dir}
	}
	var stdout, stderr strings.Builder
	job.Stdout = &stdout
	job.Stderr = &stderr
	ctx, err := compiler.NewContext(t.Context(), *job)
	if err != nil {
		return Result{Err: err, Dir: dir}
	}
	err = cmdline.Run(transformer, ctx)
	return Result{Stdout: stdout.String(), Stderr: stderr.String(), Diagnostics: ctx.Diagnostics(), Err: err, Dir: dir}
}

// File returns the text that a file of the archive has after the run.
func (r Result) File(t testing.TB, name string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(r.Dir, name))
	must(t, err)
	return string(text)
}

// Corpus returns the checkout of the Chemical repository that EX_CORPUS names, or skips the test.
func Corpus(t testing.TB) string {
	t.Helper()
	dir := os.Getenv("EX_CORPUS")
	if dir == "" {
		t.Skip("EX_CORPUS is not set")
	}
	return dir
}

func newJob(dir string, transformer *compiler.Transformer, words []string) (*compiler.Job, error) {
	job, flags := cmdline.JobFlags()
	libs := filepath.Join(dir, "libs")
	if info, err := os.Stat(libs); err == nil && info.IsDir() {
		job.Libs = libs
	}
	err := cmdline.Parse(transformer, job, flags, words)
	if !filepath.IsAbs(job.Target) {
		job.Target = filepath.Join(dir, job.Target)
	}
	return job, err
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
