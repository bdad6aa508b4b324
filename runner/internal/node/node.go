// Package node runs a compiled program with the user's Node.js.
//
// The program is never a file that Node.js finds by its name. It is handed over as part of a script, launch.js,
// which loads it as if it lay beside its source. So it finds the project's packages, that folder can be read-only,
// and nothing is left to remove.
package node

import (
	"context"
	_ "embed" // for launch.js
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"time"

	"ex/compiler"
	"ex/compiler/source"
	"ex/runner/internal/driver"
)

//go:embed launch.js
var launcher string

// stopTime is how long a program that is asked to end may take before it is killed.
const stopTime = 2 * time.Second

// A Program is a bundle with all that is needed to run it.
type Program struct {
	// Node is the path that [Find] gives.
	Node string
	// Module is the JavaScript, at the path where it seems to lie.
	Module    *source.File
	SourceMap string
	// Target is what the user named, and Args are the words for the program.
	Target string
	Args   []string
}

// Find returns the path of Node.js. Its version is checked by launch.js, which saves starting it twice.
func Find() (string, error) {
	path, err := exec.LookPath(executable)
	if err != nil {
		return "", compiler.Usagef("running EX Script needs Node.js 20 or later, and there is no `node` on the PATH\n" +
			"install it from https://nodejs.org, or with your system's package manager")
	}
	return path, nil
}

// Run runs the program with this process's streams, until it ends or the context does. The error can be a [driver.Status].
func (p *Program) Run(run context.Context) error {
	args, release, err := p.prepare()
	if err != nil {
		return err
	}
	defer release()
	command := exec.CommandContext(run, p.Node, args...)
	command.Stdin = os.Stdin
	command.Stdout = os.Stdout
	command.Stderr = os.Stderr
	command.Cancel = func() error { return askToEnd(command.Process) }
	command.WaitDelay = stopTime
	err = command.Run()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return driver.Status(exit.ExitCode())
	}
	if err != nil {
		return fmt.Errorf("cannot run %s: %w", p.Node, err)
	}
	return nil
}

// prepare hands the program over, and returns the arguments for Node.js. Release is due once that has ended.
func (p *Program) prepare() (args []string, release func(), err error) {
	program, err := json.Marshal(map[string]string{
		"path": p.Module.Path, "text": p.Module.Text, "sourceMap": p.SourceMap,
	})
	if err != nil {
		return nil, nil, err
	}
	take, release, err := handOver(fmt.Appendf(nil, "(%s)(%s)", launcher, program))
	if err != nil {
		return nil, nil, fmt.Errorf("cannot hand the program to Node.js through a temporary file: %w", err)
	}
	// The flag lets import.meta.resolve start from another place than its module's.
	args = []string{"--experimental-import-meta-resolve", "--eval", "eval(" + take + ")", "--", p.Target}
	return append(args, p.Args...), release, nil
}
