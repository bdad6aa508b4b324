// Package compiler is the API that every transformer is written against.
// A [Transformer] is given a [TransformerContext], which loads, parses and analyzes the target
// as far as the transformer asks.
package compiler

import (
	"context"
	"errors"
	"flag"

	"ex/compiler/diag"
	"ex/compiler/macro"
)

// A Transformer is a tool that runs over a whole program.
type Transformer struct {
	Name string
	// Summary is one line for `ex list`, and Help the rest of --help, with examples.
	Summary, Help string
	// Flags are the transformer's own. One named "output" also answers to -o.
	// A `QUOTED` word in a flag's usage names its value in --help.
	Flags flag.FlagSet
	// Arguments describes the words that may follow the target, such as "NAME...". If it is empty, none may.
	Arguments string
	// Macros are added to the built-in ones.
	Macros []macro.Macro
	// Annotations are added to those that Chemical knows. Each is a name without its @, such as "equatable".
	Annotations []string
	// EditsSources marks a transformer that can change sources. --watch reruns it only if it has
	// a --write switch, and that is off.
	EditsSources bool
	// Run does the work. Under --watch it is called again for each change.
	Run func(*TransformerContext) error
	// Linger, if set, is called after Run has succeeded and the diagnostics are printed, and the process
	// ends when it returns. It keeps a server alive until the context is cancelled.
	Linger func(context.Context) error
}

// ErrFindings ends a run with status 1 and no further message: the output says what was found.
var ErrFindings = errors.New("there are findings")

// Usagef returns a [diag.UsageError], which ends a run with status 2, with a formatted message.
func Usagef(format string, args ...any) error { return diag.Usagef(format, args...) }
