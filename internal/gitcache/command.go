package gitcache

import (
	"bytes"
	"context"
	"errors"
	"os/exec"
	"slices"
	"strings"
	"time"
)

// A Command is one call of the user's git. Every call goes through it.
type Command struct {
	// Dir is where git runs, and alone decides which repository it works on.
	Dir  string
	Args []string
	// Input is git's standard input.
	Input string
	// Env has further variables, each as NAME=VALUE.
	Env []string
}

// Run returns what git printed. If git fails, the error has the first line of its complaint,
// and wraps an [exec.ExitError].
func (c Command) Run(ctx context.Context) (string, error) {
	var complaint bytes.Buffer
	command := exec.CommandContext(ctx, "git", c.Args...)
	command.Dir = c.Dir
	inherited := slices.DeleteFunc(command.Environ(), describesRepository)
	command.Env = slices.Concat(inherited, []string{"GIT_TERMINAL_PROMPT=0"}, c.Env)
	command.Stdin = strings.NewReader(c.Input)
	command.Stderr = &complaint
	command.WaitDelay = time.Second
	output, err := command.Output()
	if ctx.Err() != nil {
		return "", context.Cause(ctx)
	}
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && complaint.Len() > 0 {
		first, _, _ := strings.Cut(strings.TrimSpace(complaint.String()), "\n")
		err = failure{exit, strings.TrimPrefix(strings.TrimSpace(first), "fatal: ")}
	}
	return string(output), err
}

// A failure is git's exit with the reason that it gave.
type failure struct {
	exit   *exec.ExitError
	reason string
}

func (f failure) Error() string { return "git: " + f.reason }
func (f failure) Unwrap() error { return f.exit }

// describesRepository reports whether a NAME=VALUE setting is one that git gives a hook for the hook's own repository.
// The list is that of `git rev-parse --local-env-vars`, with the two that a receiving server adds. It leaves out
// the settings of `git -c`, which are the user's choice, and which git too passes on to other repositories.
func describesRepository(setting string) bool {
	name, _, _ := strings.Cut(setting, "=")
	switch name {
	case "GIT_ALTERNATE_OBJECT_DIRECTORIES", "GIT_COMMON_DIR", "GIT_CONFIG", "GIT_DIR", "GIT_GRAFT_FILE",
		"GIT_IMPLICIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_INTERNAL_SUPER_PREFIX", "GIT_NO_REPLACE_OBJECTS",
		"GIT_OBJECT_DIRECTORY", "GIT_PREFIX", "GIT_REPLACE_REF_BASE", "GIT_SHALLOW_FILE", "GIT_WORK_TREE",
		"GIT_NAMESPACE", "GIT_QUARANTINE_PATH":
		return true
	}
	return false
}
