package own

import (
	"errors"
	"os"
	"os/exec"
	"os/signal"

	"ex/runner/internal/driver"
)

const programSuffix = ".exe"

// Exec runs a built transformer with this process's streams, and returns its status.
func Exec(program string, words []string) error {
	// The console sends Ctrl-C to both processes, and the transformer decides when to stop.
	signal.Notify(make(chan os.Signal, 1), os.Interrupt)
	command := exec.Command(program, words...)
	command.Stdin = os.Stdin
	command.Stdout = os.Stdout
	command.Stderr = os.Stderr
	err := command.Run()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return driver.Status(exit.ExitCode())
	}
	return err
}
