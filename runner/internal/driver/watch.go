package driver

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"ex/compiler"
	"ex/compiler/diag"
	"ex/internal/crash"
)

// watch runs the transformer again after each change, until the user interrupts.
func (s *session) watch(ctx *compiler.TransformerContext, job compiler.Job) error {
	w, err := newWatcher(job)
	if err != nil {
		return err
	}
	defer w.close()
	here, err := os.Getwd()
	if err != nil {
		return err
	}
	for first := true; err == nil; first = false {
		start := time.Now()
		outcome := s.runOnce(ctx)
		took := time.Since(start)
		if endsWatching(outcome, first) {
			err = outcome
			break
		}
		verdict := "done"
		if conclude(s.console.stderr, outcome) != Done {
			verdict = "failed"
		}
		if !s.console.options.quiet {
			fmt.Fprintf(s.console.stderr, "[%s] %s in %d ms; watching for changes\n",
				time.Now().Format(time.TimeOnly), verdict, took.Milliseconds())
		}
		ctx, err = w.next(ctx)
		// If the current folder was replaced, results go into the new one. If it has gone, the run says what it lacks.
		_ = os.Chdir(here)
	}
	if errors.Is(err, context.Canceled) {
		return nil // the only way to end a watch
	}
	return err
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
	_, isWrongCall := errors.AsType[*diag.UsageError](outcome)
	return isBug || isWrongCall && first || errors.Is(outcome, context.Canceled) || isClosedPipe(outcome)
}
