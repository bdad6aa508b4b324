package driver

import (
	"bufio"
	"context"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"ex/compiler"
	"ex/compiler/parallel"
)

// TestMain makes the property tests repeatable, unless a seed is given.
func TestMain(m *testing.M) {
	if err := errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", "40"), flag.Set("rapid.nofailfile", "true")); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

func TestStatuses(t *testing.T) {
	bug := guard(func() error {
		parallel.Each(4, func(int) {
			defer parallel.Blame("a.ch")
			panic("oh")
		})
		return nil
	})
	for _, c := range []struct {
		err     error
		status  Status
		message string
	}{
		{nil, Done, ""},
		{compiler.ErrFindings, Failed, ""},
		{errors.New("no \x1b[2J"), Failed, "ex: no ␛[2J"},
		{fmt.Errorf("so: %w", compiler.Usagef("wrong")), WrongCall, "ex: so: wrong"},
		{bug, Bug, "ex: internal error while processing a.ch: oh"},
		{context.Canceled, Interrupted, "ex: interrupted"},
		{&fs.PathError{Op: "write", Err: syscall.EPIPE}, ClosedPipe, ""},
	} {
		var stderr strings.Builder
		status := conclude(&stderr, c.err)
		if first, _, _ := strings.Cut(stderr.String(), "\n"); status != c.status || first != c.message {
			t.Errorf("%v: got %d and %q", c.err, status, first)
		}
	}
}

func TestAnInterruptNeverAbandonsEdits(t *testing.T) {
	for _, edits := range []bool{false, true} {
		synctest.Test(t, func(t *testing.T) {
			run, interrupt := context.WithCancel(t.Context())
			ctx, err := compiler.NewContext(run, compiler.Job{Target: "."})
			if err != nil {
				t.Fatal(err)
			}
			s := session{transformer: &compiler.Transformer{EditsSources: edits, Run: func(*compiler.TransformerContext) error {
				interrupt()
				time.Sleep(time.Minute)
				return nil
			}}}
			if err := s.interruptibly(ctx); (err == nil) != edits {
				t.Errorf("with EditsSources %t, got %v", edits, err)
			}
			time.Sleep(time.Minute)
		})
	}
}

func TestAnInterruptedRunIsNoSuccess(t *testing.T) {
	run, interrupt := context.WithCancel(t.Context())
	ctx, err := compiler.NewContext(run, compiler.Job{Target: "."})
	if err != nil {
		t.Fatal(err)
	}
	s := session{transformer: &compiler.Transformer{Run: func(*compiler.TransformerContext) error {
		interrupt()
		return nil
	}}}
	if err := s.interruptibly(ctx); !errors.Is(err, context.Canceled) {
		t.Errorf("the run gives %v", err)
	}
	if err := ctx.WriteResult("", func(*bufio.Writer) error { return nil }); !errors.Is(err, context.Canceled) {
		t.Errorf("writing a result gives %v", err)
	}
}

func TestProgressWaitsASecondAndGivesWay(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var terminal strings.Builder
		p := &progress{terminal: &terminal}
		after := func(wait time.Duration) string {
			time.Sleep(wait)
			p.mutex.Lock()
			defer p.mutex.Unlock()
			return terminal.String()
		}
		stop := p.start()
		defer stop()
		p.report("parsing", 1, 4)
		if got := after(950 * time.Millisecond); got != "" {
			t.Errorf("a quick run shows %q", got)
		}
		if got := after(200 * time.Millisecond); !strings.Contains(got, "parsing  25%") {
			t.Errorf("a slow run shows %q", got)
		}
		fmt.Fprint(p.above(&terminal), "result")
		if got := after(500 * time.Millisecond); !strings.HasSuffix(got, " \rresult") {
			t.Errorf("the bar is not erased before a result: %q", got)
		}
	})
}
