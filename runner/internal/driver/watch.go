package driver

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"ex/compiler"
	"ex/internal/crash"
	"ex/internal/settings"
)

// watch runs the transformer again after each change, until the user interrupts.
func (s *session) watch(ctx *compiler.TransformerContext, job compiler.Job) error {
	w, err := newWatcher(job)
	if err != nil {
		return err
	}
	defer w.Close()
	here, err := os.Getwd()
	if err != nil {
		return err
	}
	for first := true; err == nil; first = false {
		start := time.Now()
		var outcome error
		ctx, outcome = s.reconfigure(ctx)
		if outcome == nil {
			outcome = s.runOnce(ctx)
		}
		took := time.Since(start)
		if endsWatching(outcome, first) {
			err = outcome
			break
		}
		stopProgram := func() {}
		switch {
		case conclude(s.console.stderr, outcome) != Done:
			s.sayWatching(fmt.Sprintf("failed in %d ms", took.Milliseconds()))
		case s.program == nil:
			s.sayWatching(fmt.Sprintf("done in %d ms", took.Milliseconds()))
		default:
			s.sayWatching(fmt.Sprintf("compiled in %d ms", took.Milliseconds()))
			stopProgram = s.startProgram(ctx.Context())
		}
		s.settings.Configure(&w.job)
		ctx, err = w.next(ctx)
		stopProgram()
		// If the current folder was replaced, results go into the new one. If it has gone, the run says what it lacks.
		_ = os.Chdir(here)
	}
	if errors.Is(err, context.Canceled) {
		return nil // the only way to end a watch
	}
	return err
}

func (s *session) sayWatching(news string) {
	if !s.options.quiet {
		fmt.Fprintf(s.console.stderr, "[%s] %s; watching for changes\n", time.Now().Format(time.TimeOnly), news)
	}
}

// errFlagsChanged ends a watch. A flag cannot be taken back, and going on with the old ones would give another result than a fresh run.
var errFlagsChanged = errors.New("the flags in " + settings.FileName + " have changed; start the watch again")

// reconfigure reads ex.toml again, and returns a context that has what it says.
func (s *session) reconfigure(ctx *compiler.TransformerContext) (*compiler.TransformerContext, error) {
	now, err := settings.Load(ctx)
	if err != nil {
		return ctx, err
	}
	if !now.HasSameFlags(s.settings, s.table) {
		return ctx, errFlagsChanged
	}
	if now.Dir == s.settings.Dir && now.Text() == s.settings.Text() {
		return ctx, nil
	}
	s.settings = now
	job := ctx.Job()
	now.Configure(&job)
	fresh, err := compiler.NewContext(ctx.Context(), job)
	if err != nil {
		return ctx, err
	}
	return s.reconfigure(fresh) // so that the new context has read the file, and watches it
}

// writesSources reports whether a transformer edits sources with the flags that it was given.
func writesSources(t *compiler.Transformer) bool {
	write := t.Flags.Lookup("write")
	return t.EditsSources && (write == nil || write.Value.String() != "false")
}

// endsWatching reports whether no edit of the target can mend an outcome.
// Later on, a wrong call can be a symbol's name that an edit has taken away for a moment.
func endsWatching(outcome error, first bool) bool {
	_, isBug := errors.AsType[*crash.Bug](outcome)
	isWrongCall := errors.Is(outcome, compiler.ErrUsage)
	return isBug || errors.Is(outcome, errFlagsChanged) || isWrongCall && first || errors.Is(outcome, context.Canceled) || isClosedPipe(outcome)
}
