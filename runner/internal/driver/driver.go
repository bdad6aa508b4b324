// Package driver runs one transformer as a program: it reads the flags, prints the diagnostics,
// watches for changes and sets the exit status. Built-in transformers and users' own go through it alike.
package driver

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"os"
	"os/signal"
	"syscall"
	"time"

	"ex/compiler"
	"ex/internal/cmdline"
	"ex/internal/crash"
)

// grace is how long a transformer that edits no source gets to clean up after an interrupt.
const grace = 500 * time.Millisecond

// Run runs a transformer with the words that follow its name on the command line.
func Run(t *compiler.Transformer, words []string) error {
	options := newOptions()
	if err := cmdline.Parse(t, options.job, options.flags, words); errors.Is(err, flag.ErrHelp) {
		return printHelp(t, options.flags)
	} else if err != nil {
		return err
	}
	if options.watch && writesSources(t) {
		return compiler.Usagef("--watch cannot rerun %s, while it edits sources", t.Name)
	}
	stopTuning := func() {}
	if options.watch {
		limitMemory()
	} else {
		stopTuning = tuneForOneRun()
	}

	// With SIGPIPE caught, a closed pipe fails a write instead of ending the process half way through its work.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	run, stop := Interruptible()
	defer stop()

	s := &session{transformer: t, console: newConsole(options)}
	job := s.console.attach(*options.job)
	return options.profiled(job, func() error {
		ctx, err := compiler.NewContext(run, job)
		if err != nil {
			return err
		}
		if options.watch {
			return s.watch(ctx, job)
		}
		outcome := s.runOnce(ctx)
		if t.Linger != nil && (outcome == nil || errors.Is(outcome, compiler.ErrFindings)) {
			stopTuning()
			return cmp.Or(t.Linger(run), outcome)
		}
		return outcome
	})
}

// Interruptible returns a context that Ctrl-C, or a request to end the process, cancels.
func Interruptible() (context.Context, context.CancelFunc) {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // as under nohup
		signals = append(signals, syscall.SIGHUP)
	}
	return signal.NotifyContext(context.Background(), signals...)
}

// A session is a transformer with the console that its runs report to.
type session struct {
	transformer *compiler.Transformer
	console     *console
}

// runOnce runs the transformer and prints its diagnostics.
func (s *session) runOnce(ctx *compiler.TransformerContext) error {
	finish := s.console.begin()
	err := s.interruptibly(ctx)
	if errors.Is(err, context.Canceled) {
		finish(nil)
		return err
	}
	diagnostics := ctx.Diagnostics()
	finish(diagnostics)
	if err == nil && diagnostics.HasErrors() {
		return compiler.ErrFindings
	}
	return err
}

// interruptibly runs the transformer, and turns its panic into an error. After an interrupt it abandons
// the run, unless that could leave sources half edited.
func (s *session) interruptibly(ctx *compiler.TransformerContext) error {
	run := ctx.Context()
	done := make(chan error, 1)
	go func() {
		done <- guard(func() error {
			err := cmdline.Run(s.transformer, ctx)
			ctx.Diagnostics() // checks the bodies that the transformer has not needed
			return err
		})
	}()
	var err error
	select {
	case err = <-done:
	case <-run.Done():
		var abandon <-chan time.Time
		if !s.transformer.EditsSources {
			abandon = time.After(grace)
		}
		select {
		case err = <-done:
		case <-abandon:
		}
	}
	// An interrupt cuts loading short, so neither a clean result nor a failure means anything. Edits that were made stand.
	if run.Err() != nil && (!s.transformer.EditsSources || err != nil || ctx.Diagnostics().HasErrors()) {
		return context.Canceled
	}
	return err
}

// guard returns work's error, or its panic as a [crash.Bug].
func guard(work func() error) (err error) {
	defer func() {
		if recovered := recover(); recovered != nil {
			err = crash.AsBug(recovered)
		}
	}()
	return work()
}
