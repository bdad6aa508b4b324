package runner

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v3"

	"ex/compiler"
	"ex/compiler/diag"
	"ex/runner/internal/driver"
	"ex/runner/internal/own"
)

const runHelp = `Usage: ex run <transformer> [target] [flags]
       ex run FILE.xan [flags] [-- ARGS]

The second form runs an EX Script program with Node.js.
The target is a .mod, .lab or .xan file, or a folder; by default, this one.
The transformer is a folder (./mytool), a repository (org/repo[@version] or a git URL), or one of these:
`

func run(_ context.Context, c *cli.Command) error {
	call, err := driver.SplitCall(c.Args().Slice())
	if errors.Is(err, flag.ErrHelp) {
		fmt.Print(runHelp + "\n")
		return list("")
	}
	if err != nil {
		return err
	}
	if t := builtin(call.Transformer); t != nil {
		return driver.Run(t, call.Words)
	}
	if isProgram(call.Transformer) {
		return driver.RunCommand(runProgramCommand(), slices.Concat([]string{call.Transformer}, call.Words))
	}
	if own.IsOwn(call.Transformer) {
		return runOwn(call)
	}
	for _, program := range []string{call.Transformer + compiler.ScriptExtension, filepath.Join(call.Transformer, "main.xan")} {
		if _, err := os.Stat(program); err == nil {
			return compiler.Usagef("unknown transformer %q; did you mean `ex run %s`?", call.Transformer, program)
		}
	}
	if closest, found := diag.Closest(call.Transformer, slices.Values(builtinNames())); found {
		return compiler.Usagef("unknown transformer %q; did you mean `%s`?", call.Transformer, closest)
	}
	return compiler.Usagef("unknown transformer %q: use %s, or a path such as ./%s for one of your own",
		call.Transformer, strings.Join(builtinNames(), ", "), call.Transformer)
}

func runOwn(call driver.Call) error {
	builder := own.Builder{Offline: call.Has("offline"), Messages: os.Stderr}
	if call.Has("quiet") {
		builder.Messages = io.Discard
	}
	run, stop := driver.Interruptible()
	program, err := builder.Program(run, call.Transformer)
	stop()
	if err != nil {
		return err
	}
	return own.Exec(program, call.Words)
}

func builtin(name string) *compiler.Transformer {
	for _, t := range builtins() {
		if t.Name == name {
			return t
		}
	}
	return nil
}

func builtinNames() []string {
	var names []string
	for _, t := range builtins() {
		names = append(names, t.Name)
	}
	return names
}
