package node

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/signal"
)

// executable has its extension so that no batch file is found, whose arguments cmd.exe would read as commands.
const executable = "node.exe"

// Exec runs the program to its end, since Windows cannot replace a process.
func (p *Program) Exec() error {
	// The console sends Ctrl-C to both processes, and the program decides when to stop.
	signal.Notify(make(chan os.Signal, 1), os.Interrupt)
	return p.Run(context.Background())
}

func askToEnd(process *os.Process) error { return process.Kill() }

// handOver puts a script into a temporary file. It returns the JavaScript that takes the text out and removes the file.
func handOver(script []byte) (take string, release func(), err error) {
	file, err := os.CreateTemp("", "ex-*.js")
	if err != nil {
		return "", nil, err
	}
	release = func() { _ = os.Remove(file.Name()) } // it is gone if Node.js has started
	_, errWrite := file.Write(script)
	name, errQuote := json.Marshal(file.Name())
	if err := errors.Join(errWrite, errQuote, file.Close()); err != nil {
		release()
		return "", nil, err
	}
	return fmt.Sprintf("[fs.readFileSync(%[1]s, 'utf8'), fs.unlinkSync(%[1]s)][0]", name), release, nil
}
