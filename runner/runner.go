// Package runner is the ex command: it finds the transformer that a call names, and hands it to the driver.
package runner

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/urfave/cli/v3"

	"ex/compiler"
	"ex/compiler/diag"
	"ex/runner/internal/driver"
)

const description = `Examples:
  ex run check                   report the errors of the project in this folder
  ex run refgen app -o site      document the project in app/
  ex run deps --help             show a transformer's flags
  ex run main.xan -- notes.txt   run an EX Script program with an argument`

// Main runs the command line and exits.
func Main() {
	driver.Exit(func() error {
		var unknownTopic error
		app := newApp()
		app.CommandNotFound = func(_ context.Context, c *cli.Command, word string) { unknownTopic = unknownCommand(c.Root(), word) }
		err := app.Run(context.Background(), os.Args)
		return errors.Join(err, unknownTopic)
	})
}

func newApp() *cli.Command {
	app := &cli.Command{
		Name:        "ex",
		Usage:       "run whole-program tools over Chemical and EX Script projects",
		UsageText:   "ex run <transformer> [target] [flags]\nex run FILE.xan [flags] [-- ARGS]\nex <command>",
		Description: description,
		HideVersion: true,
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "explain", Usage: "the same as: ex explain `CODE`", Local: true},
			&cli.BoolFlag{Name: "version", Usage: "the same as: ex version", HideDefault: true, Local: true},
		},
		Commands: []*cli.Command{
			{Name: "run", Usage: "run a transformer on a target, or an EX Script program", SkipFlagParsing: true, HideHelp: true, Action: run},
			asSubcommand(buildCommand()),
			asSubcommand(testCommand()),
			{Name: "lsp", Usage: "serve an editor on standard input and output", SkipFlagParsing: true, HideHelp: true, Action: serveEditor},
			{Name: "list", Usage: "list the transformers", Action: taking(0, list)},
			{Name: "explain", Usage: "explain a diagnostic's code, or list the codes", ArgsUsage: "[code]", Action: taking(1, explainCode)},
			{Name: "new", Usage: "start a transformer of your own", ArgsUsage: "<folder>", Action: taking(1, newTransformer)},
			{Name: "completion", Usage: "print a shell's completion script", ArgsUsage: "bash|fish|zsh", Action: taking(1, completion)},
			{Name: "complete", Hidden: true, SkipFlagParsing: true, HideHelp: true, Action: complete},
			{Name: "version", Usage: "print the version and the commit", Action: taking(0, version)},
		},
		Action:         withoutCommand,
		OnUsageError:   usageError,
		ExitErrHandler: func(context.Context, *cli.Command, error) {}, // the driver sets the status
	}
	for _, command := range app.Commands {
		command.OnUsageError = usageError
		command.HideHelpCommand = true
	}
	return app
}

func usageError(_ context.Context, _ *cli.Command, err error, _ bool) error {
	return compiler.Usagef("%v; see `ex --help`", err)
}

// taking returns an action that takes at most limit words, and is given the first.
func taking(limit int, action func(word string) error) cli.ActionFunc {
	return func(_ context.Context, c *cli.Command) error {
		if c.NArg() > limit {
			return compiler.Usagef("unexpected argument %q; see `ex %s --help`", c.Args().Get(limit), c.Name)
		}
		return action(c.Args().First())
	}
}

func withoutCommand(_ context.Context, c *cli.Command) error {
	word := c.Args().First()
	switch {
	case c.IsSet("explain"):
		return explainCode(c.String("explain"))
	case c.Bool("version"):
		return version("")
	case word == "":
		return cli.ShowRootCommandHelp(c)
	case builtin(word) != nil:
		return compiler.Usagef("%s is a transformer; did you mean `ex run %s`?", word, strings.Join(c.Args().Slice(), " "))
	case isProgram(word):
		return compiler.Usagef("%s is a program; did you mean `ex run %s`?", word, word)
	}
	return unknownCommand(c.Root(), word)
}

func commandNames(app *cli.Command) []string {
	var names []string
	for _, command := range app.VisibleCommands() {
		names = append(names, command.Name)
	}
	return names
}

func unknownCommand(app *cli.Command, word string) error {
	names := commandNames(app)
	if closest, found := diag.Closest(word, slices.Values(names)); found {
		return compiler.Usagef("unknown command %q; did you mean `ex %s`?", word, closest)
	}
	return compiler.Usagef("unknown command %q; the commands are %s", word, strings.Join(names, ", "))
}

func list(string) error {
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	for _, t := range builtins() {
		fmt.Fprintf(table, "%s\t%s\n", t.Name, t.Summary)
	}
	return table.Flush()
}

func version(string) error {
	_, err := fmt.Println(driver.Version())
	return err
}
