package driver

import (
	"errors"
	"flag"
	"io"
	"slices"
	"strconv"
	"strings"

	"ex/compiler"
	"ex/internal/cmdline"
)

// options are what the flags of every run say.
type options struct {
	job   *compiler.Job
	flags *flag.FlagSet

	watch, timings, quiet  bool
	maxDiagnostics         uint
	cpuProfile, memProfile string
}

func newOptions() *options {
	o := new(options)
	o.job, o.flags = cmdline.JobFlags()
	o.flags.BoolVar(&o.watch, "watch", false, "run again whenever a source or a manifest changes")
	o.flags.BoolVar(&o.timings, "timings", false, "print what each phase took")
	o.flags.BoolVar(&o.quiet, "quiet", false, "print only results and errors")
	o.flags.UintVar(&o.maxDiagnostics, "max-diagnostics", 100, "show at most `N` diagnostics; 0 shows all")
	// A flag with no usage is left out of --help.
	o.flags.StringVar(&o.cpuProfile, "cpuprofile", "", "")
	o.flags.StringVar(&o.memProfile, "memprofile", "", "")
	return o
}

// SharedFlags returns the flags of every run.
func SharedFlags() *flag.FlagSet { return newOptions().flags }

// A Call is what follows `ex run`.
type Call struct {
	Transformer string
	// Words are all the others, for [Run].
	Words []string
}

// Has reports whether a switch of every run is on, for use before the transformer's own flags are known.
func (c Call) Has(name string) (on bool) {
	for _, word := range c.Words {
		if word == "--" {
			break
		}
		if given, value, hasValue := strings.Cut(word, "="); given == "-"+name || given == "--"+name {
			explicit, _ := strconv.ParseBool(value) // the transformer refuses a wrong value
			on = explicit || !hasValue
		}
	}
	return on
}

// SplitCall finds the transformer's name, which the flags of every run may precede.
// The error is [flag.ErrHelp] or a [ex/compiler/diag.UsageError].
func SplitCall(words []string) (Call, error) {
	flags := SharedFlags()
	flags.SetOutput(io.Discard)
	switch err := flags.Parse(cmdline.SpellArgs(words)); {
	case errors.Is(err, flag.ErrHelp):
		return Call{}, err
	case err != nil:
		return Call{}, compiler.Usagef("%v; a transformer's own flags follow its name", err)
	case flags.NArg() == 0:
		return Call{}, compiler.Usagef("name a transformer: ex run <transformer> [target] [flags]; `ex list` shows them")
	}
	at := len(words) - flags.NArg()
	return Call{Transformer: words[at], Words: slices.Concat(words[:at], words[at+1:])}, nil
}
