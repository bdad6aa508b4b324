// Package driver runs one transformer as a program: it reads the flags, prints the diagnostics,
// watches for changes and sets the exit status. Built-in transformers and users' own go through it alike.
package driver

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"syscall"
	"time"

	"ex/compiler"
	"ex/internal/autofix"
	"ex/internal/cmdline"
	"ex/internal/crash"
	"ex/internal/report"
	"ex/internal/settings"
)

// grace is how long a transformer that edits no source gets to clean up after an interrupt.
const grace = 500 * time.Millisecond

// Run runs a built-in transformer with the words that follow its name on the command line.
func Run(t *compiler.Transformer, words []string) error { return RunCommand(commandOf(t), words) }

// RunOwn is like [Run], for a user's own transformer.
func RunOwn(t *compiler.Transformer, words []string) error {
	return run(commandOf(t), settings.OwnTable(t.Name), words)
}

func run(command Command, table string, words []string) error {
	t := command.Transformer
	options := newOptions(&t.Flags)
	err := cmdline.Parse(t, options.job, options.flags, words)
	switch {
	case errors.Is(err, flag.ErrHelp):
		return printHelp(command, options.flags)
	case err != nil && command.Program != nil && t.Arguments != "":
		return fmt.Errorf("%w\nthe program's own flags follow --, as in: %s", err, command.Usage)
	case err != nil:
		return err
	}
	if err := options.check(t); err != nil {
		return err
	}
	stopTuning := func() {}
	if options.watch {
		LimitMemory()
	} else {
		stopTuning = tuneForOneRun(t.EditsSources)
	}

	// With SIGPIPE caught, a closed pipe fails a write instead of ending the process half way through its work.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	run, stop := Interruptible()
	defer stop()

	s := &session{transformer: t, program: command.Program, table: table, options: options, console: newConsole(options)}
	err = options.profiled(s.job(), func() error {
		ctx, err := s.configure(run)
		if err != nil {
			return err
		}
		if options.watch {
			return s.watch(ctx, s.job())
		}
		outcome := s.runOnce(ctx)
		outcome = cmp.Or(s.nested.Err(), outcome)
		if t.Linger != nil && isSound(outcome) {
			stopTuning()
			return cmp.Or(t.Linger(run), outcome)
		}
		return outcome
	})
	if err != nil || s.program == nil || options.watch {
		return err
	}
	wasInterrupted := run.Err() != nil
	stop() // from here on a signal has its usual effect
	if wasInterrupted {
		return context.Canceled
	}
	return s.program.Exec()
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
	program     Program // nil unless the command runs the target
	// table is the transformer's name in ex.toml and in the baseline.
	table    string
	options  *options
	settings *settings.Settings
	// nested stands in for the exclusions of settings, if the transformer takes files.
	nested  settings.Nested
	console *console
}

// job returns the job as the flags and the settings have it so far.
func (s *session) job() compiler.Job {
	job := s.console.attach(*s.options.job)
	if s.transformer.TakesFiles {
		job.Excludes = s.nested.Excludes
	}
	return job
}

// configure applies the target's ex.toml, and returns the context for the first run.
func (s *session) configure(run context.Context) (*compiler.TransformerContext, error) {
	ctx, err := compiler.NewContext(run, s.job())
	if err != nil {
		return nil, err
	}
	s.settings, err = settings.Load(ctx)
	if err != nil {
		return nil, err
	}
	if s.settings.File == nil {
		return ctx, s.options.takeOver(s.transformer)
	}
	if s.transformer.TakesFiles && slices.Contains(s.options.job.Args, "-") {
		keepFormats(s.options.flags, &s.transformer.Flags)
	}
	protectTyped(s.options.flags)
	typed := s.outputs()
	if err := s.settings.SetFlags(s.table, s.transformer, s.options.flags); err != nil {
		return nil, err
	}
	if err := s.checkOutputs(typed, ctx.Language()); err != nil {
		return nil, err
	}
	if err := s.options.takeOver(s.transformer); err != nil {
		return nil, err
	}
	s.settings.Configure(s.options.job)
	return compiler.NewContext(run, s.job())
}

// runOnce runs the transformer and reports its findings.
func (s *session) runOnce(ctx *compiler.TransformerContext) error {
	finish := s.console.begin()
	ctx, outcome := s.runAndFix(ctx)
	if ctx == nil || errors.Is(outcome, context.Canceled) {
		finish(verdict{})
		return outcome
	}
	var v verdict
	var err error
	if s.options.writeBaseline && isSound(outcome) {
		v, err = s.recordBaseline(ctx)
	} else {
		v, err = s.judge(ctx, outcome)
	}
	hasErrors := len(report.Errors(v.findings)) > 0
	// A report without errors would pass a run that has failed for a clean one.
	if hasErrors || err == nil && isSound(outcome) {
		err = cmp.Or(s.writeReport(ctx, v.findings), err)
	}
	finish(v)
	if outcome == nil && hasErrors {
		outcome = compiler.ErrFindings
	}
	if isSound(outcome) {
		return cmp.Or(err, outcome)
	}
	return outcome
}

// runAndFix returns the context that has the diagnostics to report. After --fix that is one for the mended sources.
func (s *session) runAndFix(ctx *compiler.TransformerContext) (*compiler.TransformerContext, error) {
	if !s.options.fix {
		return ctx, s.interruptibly(ctx)
	}
	return autofix.Run(ctx.Context(), s.job(), func(ctx *compiler.TransformerContext) ([]report.Finding, error) {
		outcome := s.interruptibly(ctx)
		if !isSound(outcome) {
			return nil, outcome
		}
		v, err := s.judge(ctx, outcome)
		return v.findings, cmp.Or(err, outcome)
	})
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
