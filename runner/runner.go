// Package runner is the ex command: it finds the transformer that a call names, and hands it to the driver.
package runner

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/urfave/cli/v2"

	"ex/compiler"
	"ex/compiler/diag"
	"ex/runner/internal/driver"
)

const description = `Examples:
  ex run check                   report the errors of the project in this folder
  ex run refgen app -o site      document the project in app/
  ex run deps --help             show a transformer's flags`

// Main runs the command line and exits.
func Main() {
	driver.Exit(func() error {
		var unknownTopic error
		app := newApp()
		app.CommandNotFound = func(c *cli.Context, word string) { unknownTopic = unknownCommand(c.App, word) }
		err := app.Run(os.Args)
		return errors.Join(err, unknownTopic)
	})
}

func newApp() *cli.App {
	app := &cli.App{
		Name:        "ex",
		Usage:       "run whole-program tools over Chemical and EX Script projects",
		UsageText:   "ex run <transformer> [target] [flags]\nex <command>",
		Description: description,
		HideVersion: true,
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "explain", Usage: "the same as: ex explain `CODE`"},
			&cli.BoolFlag{Name: "version", Usage: "the same as: ex version", DisableDefaultText: true},
		},
		Commands: []*cli.Command{
			{Name: "run", Usage: "run a transformer on a target", SkipFlagParsing: true, HideHelp: true, Action: run},
			{Name: "list", Usage: "list the transformers", Action: taking(0, list)},
			{Name: "explain", Usage: "explain a diagnostic's code, or list the codes", ArgsUsage: "[code]", Action: taking(1, explainCode)},
			{Name: "new", Usage: "start a transformer of your own", ArgsUsage: "<folder>", Action: taking(1, newTransformer)},
			{Name: "completion", Usage: "print a shell's completion script", ArgsUsage: "bash|fish|zsh", Action: taking(1, completion)},
			{Name: "complete", Hidden: true, SkipFlagParsing: true, HideHelp: true, Action: complete},
			{Name: "version", Usage: "print the version and the commit", Action: taking(0, version)},
		},
		Action:         withoutCommand,
		OnUsageError:   usageError,
		ExitErrHandler: func(*cli.Context, error) {}, // the driver sets the status
	}
	for _, command := range app.Commands {
		command.OnUsageError = usageError
		command.HideHelpCommand = true
	}
	return app
}

func usageError(_ *cli.Context, err error, _ bool) error {
	return compiler.Usagef("%v; see `ex --help`", err)
}

// taking returns an action that takes at most limit words, and is given the first.
func taking(limit int, action func(word string) error) cli.ActionFunc {
	return func(c *cli.Context) error {
		if c.NArg() > limit {
			return compiler.Usagef("unexpected argument %q; see `ex %s --help`", c.Args().Get(limit), c.Command.Name)
		}
		return action(c.Args().First())
	}
}

func withoutCommand(c *cli.Context) error {
	word := c.Args().First()
	switch {
	case c.IsSet("explain"):
		return explainCode(c.String("explain"))
	case c.Bool("version"):
		return version("")
	case word == "":
		return cli.ShowAppHelp(c)
	case builtin(word) != nil:
		return compiler.Usagef("%s is a transformer; did you mean `ex run %s`?", word, strings.Join(c.Args().Slice(), " "))
	}
	return unknownCommand(c.App, word)
}

func commandNames(app *cli.App) []string {
	var names []string
	for _, command := range app.VisibleCommands() {
		names = append(names, command.Name)
	}
	return names
}

func unknownCommand(app *cli.App, word string) error {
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
