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
	reporting
}

// newOptions returns those of a transformer with the given flags of its own.
func newOptions(own *flag.FlagSet) *options {
	o := new(options)
	o.job, o.flags = cmdline.JobFlags()
	o.flags.BoolVar(&o.watch, "watch", false, "run again whenever a source or a manifest changes")
	o.flags.BoolVar(&o.timings, "timings", false, "print what each phase took")
	o.flags.BoolVar(&o.quiet, "quiet", false, "print only results and errors")
	o.flags.UintVar(&o.maxDiagnostics, "max-diagnostics", 100, "show at most `N` diagnostics; 0 shows all")
	o.register(o.flags, own)
	// A flag with no usage is left out of --help.
	o.flags.StringVar(&o.cpuProfile, "cpuprofile", "", "")
	o.flags.StringVar(&o.memProfile, "memprofile", "", "")
	return o
}

// check refuses flags that exclude each other.
func (o *options) check(t *compiler.Transformer) error {
	switch {
	case t.TakesFiles && (o.watch || o.fix):
		return compiler.Usagef("%s works on files and not on a program, so it has neither --watch nor --fix", t.Name)
	case o.watch && writesSources(t):
		return compiler.Usagef("--watch cannot rerun %s, while it edits sources", t.Name)
	case o.watch && (o.fix || o.writeBaseline):
		return compiler.Usagef("--watch goes with neither --fix nor --write-baseline")
	case o.fix && writesSources(t):
		return compiler.Usagef("--fix cannot rerun %s, while it edits sources", t.Name)
	case o.writeBaseline && o.baseline != nil && *o.baseline == "":
		return compiler.Usagef("--write-baseline needs a baseline, and --baseline is empty")
	}
	return nil
}

// SharedFlags returns the flags of every run, for a transformer with the given flags of its own.
func SharedFlags(own *flag.FlagSet) *flag.FlagSet { return newOptions(own).flags }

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
// The error is [flag.ErrHelp] or a usage error.
func SplitCall(words []string) (Call, error) {
	var own flag.FlagSet
	own.String("format", "", "") // many transformers have their own, so it follows the name
	flags := SharedFlags(&own)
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
