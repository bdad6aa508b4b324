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
	"ex/internal/usage"
)

// A Transformer is a tool that runs over a whole program.
type Transformer struct {
	Name string
	// Summary is one line for `ex list`, and Help the rest of --help, with examples.
	Summary, Help string
	// Flags are the transformer's own. One named "output" also answers to -o.
	// A `QUOTED` word in a flag's usage names its value in --help.
	Flags flag.FlagSet
	// Settings names the flags that a project's ex.toml may set. That file is the target's text, so list none
	// that makes the transformer write, fetch or run anything, and none whose value is a path.
	Settings []string
	// PathSettings is like Settings, for flags that name a file or a folder. The path is taken from
	// the folder of ex.toml, and is refused unless it stays inside that folder. List only paths that are read,
	// and "output", which ex.toml can set only to a path in the folder ex-out.
	PathSettings []string
	// ReportFormats are values of the transformer's own --format, such as "sarif", for which it writes no result.
	// The driver then writes the diagnostics in that format, to the transformer's --output if it has one.
	// A transformer that has no --format gets all of the driver's.
	ReportFormats []string
	// Checks, if set, is asked after Run whether the run looked for a code in each of the target's own files
	// that the run has loaded. A comment that allows such a code where it was not found is reported as needless.
	Checks func(diag.Code) bool
	// Arguments describes the words that may follow the target, such as "NAME...". If it is empty, none may.
	Arguments string
	// TakesFiles marks a transformer that works on files and folders, and needs no program. Its arguments are their paths,
	// "." by default, for [TransformerContext.NamedFiles]. The target is the project of the first. It has no --watch or --fix.
	TakesFiles bool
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

// ErrUsage is what [errors.Is] finds in a usage error. Such an error is a wrong call, and ends a run with status 2.
var ErrUsage = usage.Err

// Usagef returns a usage error with a formatted message.
func Usagef(format string, args ...any) error { return usage.Errorf(format, args...) }
