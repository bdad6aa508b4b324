package runner

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"

	"github.com/urfave/cli/v3"

	"ex/compiler"
	"ex/internal/cmdline"
	"ex/runner/internal/driver"
	"ex/runner/lsp"
)

const lspHelp = `Usage: ex lsp [flags]

The language server for Chemical and EX Script. An editor starts it, and talks to it on standard input and output.
It takes the flags of ex run that say how a project is loaded: --libs, --target, --mode, --set and --arg.
`

// standardStreams are the process's input and output as one connection.
type standardStreams struct {
	io.ReadCloser
	io.Writer
}

func serveEditor(_ context.Context, c *cli.Command) error {
	job, _, err := parseServerFlags(c.Args().Slice())
	switch {
	case errors.Is(err, flag.ErrHelp):
		_, err = fmt.Print(lspHelp)
		return err
	case err != nil:
		return err
	case job.Target != ".":
		return compiler.Usagef("lsp takes no target: the editor says which folders are open")
	}
	run, stop := driver.Interruptible()
	defer stop()
	driver.LimitMemory()
	return lsp.Serve(run, standardStreams{os.Stdin, os.Stdout}, func() (*compiler.Job, *flag.FlagSet) {
		job, flags, _ := parseServerFlags(c.Args().Slice()) // as above
		return job, flags
	})
}

func parseServerFlags(words []string) (*compiler.Job, *flag.FlagSet, error) {
	job, flags := cmdline.JobFlags()
	command := &compiler.Transformer{Name: "lsp"}
	command.Flags.Bool("stdio", true, "") // clients add it unasked
	return job, flags, cmdline.Parse(command, job, flags, words)
}
