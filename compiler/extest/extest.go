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
	"context"
	"flag"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"ex/compiler"
	"ex/compiler/diag"
	"ex/internal/autofix"
	"ex/internal/cmdline"
	"ex/internal/report"
	"ex/internal/settings"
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
	job, flags := cmdline.JobFlags()
	must(t, configure(t.Context(), &compiler.Transformer{Name: "the test"}, job, flags, Unpack(t, archive), words))
	ctx, err := compiler.NewContext(t.Context(), *job)
	must(t, err)
	return ctx
}

// Run runs a transformer on an archive, with the words that would follow its name on the command line.
// The archive's folder is the current one meanwhile, so the test cannot be parallel.
//
// With --fix, it applies the fixes and returns the diagnostics that remain. It takes flags from the archive's ex.toml,
// but returns every diagnostic as it was reported, whatever a level, a comment or a baseline says.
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

	var stdout, stderr strings.Builder
	result := Result{Dir: dir}
	ctx, err := run(t.Context(), transformer, dir, words, &stdout, &stderr)
	if ctx != nil {
		result.Diagnostics = ctx.Diagnostics()
	}
	result.Stdout = stdout.String()
	result.Stderr = stderr.String()
	result.Err = err
	return result
}

// run returns the context that has the run's diagnostics, or nil if it did not start.
func run(test context.Context, t *compiler.Transformer, dir string, words []string, stdout, stderr io.Writer) (*compiler.TransformerContext, error) {
	job, flags := cmdline.JobFlags()
	job.Stdout = stdout
	job.Stderr = stderr
	fix := false
	if t.Flags.Lookup("fix") == nil {
		flags.BoolVar(&fix, "fix", false, "")
	}
	if err := configure(test, t, job, flags, dir, words); err != nil {
		return nil, err
	}
	if fix {
		return autofix.Run(test, *job, func(ctx *compiler.TransformerContext) ([]report.Finding, error) {
			err := cmdline.Run(t, ctx)
			return report.FindingsOf(ctx.Diagnostics()), err
		})
	}
	ctx, err := compiler.NewContext(test, *job)
	if err != nil {
		return nil, err
	}
	return ctx, cmdline.Run(t, ctx)
}

// File returns the text that a file of the archive has after the run.
func (r Result) File(t testing.TB, name string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(r.Dir, name))
	must(t, err)
	return string(text)
}

// configure sets a job and the flags from the words, and from the archive's ex.toml.
func configure(test context.Context, t *compiler.Transformer, job *compiler.Job, flags *flag.FlagSet, dir string, words []string) error {
	libs := filepath.Join(dir, "libs")
	if info, err := os.Stat(libs); err == nil && info.IsDir() {
		job.Libs = libs
	}
	if err := cmdline.Parse(t, job, flags, words); err != nil {
		return err
	}
	if !filepath.IsAbs(job.Target) {
		job.Target = filepath.Join(dir, job.Target)
	}
	ctx, err := compiler.NewContext(test, *job)
	if err != nil {
		return err
	}
	project, err := settings.Load(ctx)
	if err != nil {
		return err
	}
	project.Configure(job)
	if table := settings.OwnTable(t.Name); project.HasTable(table) {
		return project.SetFlags(table, t, flags)
	}
	return project.SetFlags(t.Name, t, flags)
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
