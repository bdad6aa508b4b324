//go:build unix

package node

import (
	"errors"
	"fmt"
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

const executable = "node"

// Exec turns this process into Node.js, so that the program has its streams, its signals and its exit status.
func (p *Program) Exec() error {
	args, release, err := p.prepare()
	if err != nil {
		return err
	}
	defer release()
	err = syscall.Exec(p.Node, append([]string{p.Node}, args...), os.Environ())
	return fmt.Errorf("cannot run %s: %w", p.Node, err)
}

func askToEnd(process *os.Process) error { return process.Signal(syscall.SIGTERM) }

// handOver puts a script into a file without a name, which the next program that is started inherits.
// It returns the JavaScript that takes the text out.
func handOver(script []byte) (take string, release func(), err error) {
	file, err := os.CreateTemp("", "ex-*.js")
	if err != nil {
		return "", nil, err
	}
	release = func() { _ = file.Close() } // it is of no more use
	errRemove := os.Remove(file.Name())
	_, errWrite := file.WriteAt(script, 0) // unlike Write, this leaves the position at the start
	_, errInherit := unix.FcntlInt(file.Fd(), unix.F_SETFD, 0)
	if err := errors.Join(errRemove, errWrite, errInherit); err != nil {
		release()
		return "", nil, err
	}
	return fmt.Sprintf("[fs.readFileSync(%[1]d, 'utf8'), fs.closeSync(%[1]d)][0]", file.Fd()), release, nil
}
