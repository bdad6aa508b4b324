package driver

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"strings"
	"syscall"

	"ex/compiler"
	"ex/compiler/source"
	"ex/internal/crash"
	"ex/internal/report"
)

// A Status is an exit status. As an error, it ends the program with no further message.
type Status int

// The statuses. The last two are what a shell reports for SIGINT and SIGPIPE.
const (
	Done        Status = 0
	Failed      Status = 1
	WrongCall   Status = 2
	Bug         Status = 3
	Interrupted Status = 130
	ClosedPipe  Status = 141
)

// Error names the status.
func (s Status) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

// Exit calls main, says what went wrong, and ends the process with the matching status.
func Exit(main func() error) { os.Exit(int(conclude(os.Stderr, guard(main)))) }

// conclude tells the user what an outcome means, and returns its status.
func conclude(stderr io.Writer, err error) Status {
	if status, ok := errors.AsType[Status](err); ok {
		return status
	}
	if bug, ok := errors.AsType[*crash.Bug](err); ok {
		say(stderr, "internal error while processing "+cmp.Or(source.DisplayPath(bug.Path), "the target")+": "+bug.Cause)
		fmt.Fprintf(stderr, "\n%s\n%s\n%s", bug.Stack, Version(), howToReport)
		return Bug
	}
	switch {
	case err == nil:
		return Done
	case errors.Is(err, compiler.ErrFindings):
		return Failed
	case isClosedPipe(err):
		return ClosedPipe
	case errors.Is(err, context.Canceled):
		say(stderr, "interrupted")
		return Interrupted
	}
	say(stderr, err.Error())
	if errors.Is(err, compiler.ErrUsage) {
		return WrongCall
	}
	return Failed
}

func isClosedPipe(err error) bool {
	const windowsNoData = syscall.Errno(232) // "the pipe is being closed"
	return errors.Is(err, syscall.EPIPE) || runtime.GOOS == "windows" && errors.Is(err, windowsNoData)
}

const howToReport = `This is a bug in ex or in the transformer, not in your program. Please report it in the issue tracker
of the repository that it came from, with the command, the text above and, if you can share it, the file.
`

// say prints a message, which can quote the target's text.
func say(stderr io.Writer, message string) {
	lines := strings.Split(strings.TrimRight(message, "\n"), "\n")
	for index, line := range lines {
		lines[index] = report.Harmless(line)
	}
	fmt.Fprintf(stderr, "ex: %s\n", strings.Join(lines, "\n"))
}
