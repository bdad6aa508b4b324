package runner

// This file has the commands that compile EX Script: ex build, ex run FILE.xan and ex test.
// The last two are the only ones that run a target's code.

import (
	"context"
	"errors"
	"os"
	"strconv"
	"strings"

	"github.com/urfave/cli/v3"

	"ex/compiler"
	"ex/compiler/source"
	"ex/runner/internal/driver"
	"ex/runner/internal/node"
	"ex/transformers/js"
)

const buildHelp = `Writes an ES module for Node.js 20 or later, and its source map beside it. A program with errors gives no output.

Examples:
  ex build                               the program in this folder, as dist/NAME.mjs
  ex build main.xan --prod -o app.mjs    only what main reaches; start it with: node app.mjs`

const runProgramHelp = `Needs Node.js 20 or later. The program gets the words after --, the streams and the signals, and its exit status is that of ex.

Examples:
  ex run main.xan
  ex run main.xan -- --verbose notes.txt
  ex run server.xan --watch              start it again after each change`

const testHelp = `Needs Node.js 20 or later. Runs the test blocks of the target's own files, and exits with 1 if one fails.

Examples:
  ex test                                every test in and below this folder
  ex test cart.xan --filter discount     those with "discount" in their title
  ex test --watch`

func buildCommand() driver.Command {
	t := &compiler.Transformer{Name: "build", Summary: "compile EX Script to one JavaScript file", Help: buildHelp}
	output := t.Flags.String("output", "", "write to `FILE`, or with - to standard output (default: dist/NAME.mjs)")
	prod := t.Flags.Bool("prod", false, "leave out what the program does not reach")
	t.Settings = []string{"prod"}
	t.PathSettings = []string{"output"}
	t.Run = func(ctx *compiler.TransformerContext) error {
		emitter := js.New()
		if err := emitter.Flags.Parse([]string{"--bundle", "--prod=" + strconv.FormatBool(*prod), "--output=" + *output}); err != nil {
			return err
		}
		return emitter.Run(ctx)
	}
	return driver.Command{Transformer: t, Usage: "ex build [target] [flags]"}
}

func runProgramCommand() driver.Command {
	t := &compiler.Transformer{Name: "run", Summary: "run an EX Script program", Help: runProgramHelp, Arguments: "ARGS"}
	return runningCommand(t, "ex run FILE.xan [flags] [-- ARGS]", js.BundleProgram)
}

func testCommand() driver.Command {
	t := &compiler.Transformer{Name: "test", Summary: "run the tests of an EX Script program", Help: testHelp}
	filter := t.Flags.String("filter", "", "run only the tests with `TEXT` in their title")
	return runningCommand(t, "ex test [target] [flags]", func(ctx *compiler.TransformerContext) (*source.File, string, error) {
		return js.BundleTests(ctx, *filter)
	})
}

// A bundler compiles a target to one module of JavaScript.
type bundler func(*compiler.TransformerContext) (module *source.File, sourceMap string, err error)

// runningCommand returns a command that has Node.js run what compile gives.
func runningCommand(t *compiler.Transformer, usage string, compile bundler) driver.Command {
	// This takes the place of the driver's --format and -o. A user who leaves out the -- before a program's own -o
	// would otherwise get that file replaced by a report.
	t.Flags.Func("format", "", func(string) error { return errors.New("the diagnostics take their format from --report") })
	program := new(node.Program)
	t.Run = func(ctx *compiler.TransformerContext) error {
		module, sourceMap, err := compile(ctx)
		if err != nil {
			return err
		}
		path, err := node.Find()
		*program = node.Program{Node: path, Module: module, SourceMap: sourceMap, Target: ctx.Job().Target, Args: ctx.Job().Args}
		return err
	}
	return driver.Command{Transformer: t, Usage: usage, Program: program}
}

// asSubcommand leaves all of a command's words to the driver.
func asSubcommand(command driver.Command) *cli.Command {
	action := func(_ context.Context, c *cli.Command) error { return driver.RunCommand(command, c.Args().Slice()) }
	return &cli.Command{
		Name: command.Name, Usage: command.Summary, UsageText: command.Usage, Description: command.Help,
		SkipFlagParsing: true, HideHelp: true, Action: action,
	}
}

// isProgram reports whether the word after `ex run` names EX Script. A folder is a transformer, whatever its name.
func isProgram(word string) bool {
	if !strings.HasSuffix(word, compiler.ScriptExtension) {
		return false
	}
	info, err := os.Stat(word)
	return err != nil || !info.IsDir()
}
