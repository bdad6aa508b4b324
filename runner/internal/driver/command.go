package driver

import (
	"context"
	"fmt"
	"strings"

	"ex/compiler"
)

// A Command is a transformer with the way that it is called.
type Command struct {
	*compiler.Transformer
	// Usage is the call as --help shows it.
	Usage string
	// Program, if set, is what the transformer's last run has compiled. It is started after a run that has found no error.
	Program Program
}

// A Program is the target's own code, ready to run with this process's streams.
type Program interface {
	// Exec has the program take the place of this process. If it returns, the error can be the program's [Status].
	Exec() error
	// Run runs the program beside this process, until it ends or the context does.
	Run(context.Context) error
}

// commandOf returns the command `ex run NAME`.
func commandOf(t *compiler.Transformer) Command {
	if t.TakesFiles {
		return Command{Transformer: t, Usage: "ex run " + t.Name + " [PATH...] [flags]"}
	}
	return Command{Transformer: t, Usage: strings.Join(strings.Fields("ex run "+t.Name+" [target] "+t.Arguments+" [flags]"), " ")}
}

// RunCommand is like [Run], for a transformer that is a command of its own.
func RunCommand(c Command, words []string) error { return run(c, c.Name, words) }

// startProgram runs the program while the watch goes on. Stop ends it, and returns when it has gone.
func (s *session) startProgram(run context.Context) (stop func()) {
	running, cancel := context.WithCancel(run)
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		outcome := s.program.Run(running)
		if running.Err() != nil {
			return
		}
		if status := conclude(s.console.stderr, outcome); status < 0 {
			s.sayWatching("ended by a signal")
		} else {
			s.sayWatching(fmt.Sprintf("exited with status %d", int(status)))
		}
	}()
	return func() {
		cancel()
		<-ended
	}
}
