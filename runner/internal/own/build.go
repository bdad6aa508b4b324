package own

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"ex/compiler"
)

// keptBuilds is how many binaries, and how many versions of the API, the cache holds.
const keptBuilds = 24

// A Builder turns the name of a transformer into a program.
type Builder struct {
	// Offline forbids fetching, by git and by Go.
	Offline bool
	// Messages is told of slow work.
	Messages io.Writer
}

// Program returns the binary of the transformer that a folder or a repository holds.
// It builds one unless the cache has it for this content and this ex.
func (b Builder) Program(run context.Context, name string) (string, error) {
	dir, err := b.locate(run, name)
	if err != nil {
		return "", err
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", fmt.Errorf("there is nowhere to keep built transformers: %w", err)
	}
	cache = filepath.Join(cache, "ex")
	name = describe(name)
	r, err := newRecipe(dir, cache)
	switch {
	case errors.Is(err, errNoTransformer):
		return "", compiler.Usagef("%s is not a transformer: %v. `ex new` starts one; the target follows its name", name, err)
	case err != nil:
		return "", err
	case exists(r.program):
		return r.program, nil
	}
	fmt.Fprintf(b.Messages, "building %s\n", name)
	program, err := b.build(run, r)
	if err != nil {
		return "", fmt.Errorf("cannot build %s: %w", name, err)
	}
	return program, nil
}

// build follows a recipe, and returns where in the cache the binary is.
func (b Builder) build(run context.Context, r recipe) (program string, err error) {
	if _, err := exec.LookPath("go"); err != nil {
		return "", errors.New("transformers of your own are written in Go, and there is no `go` on PATH; install it from https://go.dev/dl")
	}
	for _, folder := range []string{filepath.Dir(r.api), filepath.Dir(r.program)} {
		if err := os.MkdirAll(folder, 0o777); err != nil {
			return "", err
		}
	}
	if !exists(r.api) {
		prune(filepath.Dir(r.api))
		if err := writeAPI(r.api); err != nil {
			return "", err
		}
	}
	staging, err := os.MkdirTemp(r.cache, "build-*")
	if err != nil {
		return "", err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(staging)) }()
	if err := r.module.write(staging, r.api); err != nil {
		return "", err
	}
	built := filepath.Join(staging, filepath.Base(r.program))
	command := exec.CommandContext(run, "go", "build", "-buildmode=exe", "-buildvcs=false", "-mod=readonly",
		"-modfile", filepath.Join(staging, "go.mod"), "-o", built, ".")
	command.Dir = r.dir
	command.Env = append(command.Environ(), "GOWORK=off", "GOOS="+runtime.GOOS, "GOARCH="+runtime.GOARCH)
	if b.Offline {
		command.Env = append(command.Env, "GOPROXY=off", "GONOPROXY=none")
	}
	if output, err := command.CombinedOutput(); run.Err() != nil {
		return "", run.Err()
	} else if err != nil {
		return "", fmt.Errorf("go build: %w\n%s", err, strings.TrimSpace(string(output)))
	}
	program = r.program
	// If the folder changed meanwhile, as when a log goes there, the binary is of no known content: no later run may find it.
	if now, err := newRecipe(r.dir, r.cache); err != nil || now.program != r.program {
		program = filepath.Join(filepath.Dir(program), rand.Text()+programSuffix)
	}
	prune(filepath.Dir(program))
	if err := os.Rename(built, program); err != nil && !exists(program) {
		return "", err
	}
	return program, nil
}

// prune removes all but the newest entries of a folder in the cache. What it cannot remove does no harm.
func prune(folder string) {
	entries, _ := os.ReadDir(folder)
	var infos []os.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			infos = append(infos, info)
		}
	}
	slices.SortFunc(infos, func(a, b os.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	for _, info := range infos[min(len(infos), keptBuilds):] {
		_ = os.RemoveAll(filepath.Join(folder, info.Name()))
	}
}
