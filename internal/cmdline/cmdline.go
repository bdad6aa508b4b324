// Package cmdline turns the words that follow a transformer's name into a job, and calls the transformer.
// The runner and the test helper share it, so a test takes the same words as a real run, and ends the same way.
package cmdline

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"ex/compiler"
	"ex/compiler/diag"
	"ex/compiler/module"
)

// JobFlags returns a job for this host, and the flags that say what it loads.
func JobFlags() (*compiler.Job, *flag.FlagSet) {
	job := &compiler.Job{Target: ".", Config: module.HostConfig(), BuildArgs: map[string]string{}}
	set := new(flag.FlagSet)
	set.StringVar(&job.Libs, "libs", "", "Chemical's libraries are in `DIR` (default: those of the installed Chemical)")
	set.Func("target", "conditions see the platform `OS-ARCH` (default: this host)", func(value string) (err error) {
		job.Config, err = job.Config.WithTarget(value)
		return err
	})
	set.Func("mode", "conditions see `MODE`: debug or release (default: debug)", func(value string) (err error) {
		job.Config, err = job.Config.WithMode(value)
		return err
	})
	set.Func("set", "conditions see `FLAG[=false]`; can be repeated", func(value string) (err error) {
		job.Config, err = withFlag(job.Config, value)
		return err
	})
	set.Func("arg", "give build.lab the argument `NAME[=VALUE]`; also written --arg-NAME[=VALUE]", func(arg string) error {
		name, value, _ := strings.Cut(arg, "=")
		if name == "" {
			return errors.New("the name is missing")
		}
		job.BuildArgs[name] = value
		return nil
	})
	set.BoolVar(&job.Offline, "offline", false, "fetch nothing: use only remote modules that are already cached")
	return job, set
}

// Parse sets the shared flags, the transformer's own, and the job's target and arguments.
// Flags can stand anywhere before a `--`. The error is [flag.ErrHelp] or a usage error.
func Parse(t *compiler.Transformer, job *compiler.Job, shared *flag.FlagSet, words []string) error {
	all, err := merge(t, shared)
	if err != nil {
		return err
	}
	var positional, literal []string
	if end := slices.Index(words, "--"); end >= 0 {
		literal = words[end+1:]
		words = words[:end]
	}
	for words = SpellArgs(words); len(words) > 0; {
		if err := all.Parse(words); err != nil {
			return reword(err, all)
		}
		words = all.Args()
		if len(words) > 0 {
			positional = append(positional, words[0])
			words = words[1:]
		}
	}
	positional = append(positional, literal...)
	switch {
	case t.TakesFiles && len(positional) == 0:
		job.Args = []string{job.Target}
	case t.TakesFiles:
		job.Target = nearestFolder(positional[0])
		job.Args = positional
	case len(positional) > 0:
		job.Target = positional[0]
		job.Args = positional[1:]
	}
	if len(job.Args) > 0 && t.Arguments == "" && !t.TakesFiles {
		return compiler.Usagef("%s takes one target, but %q follows %q", t.Name, job.Args[0], job.Target)
	}
	job.Macros = t.Macros
	job.Annotations = t.Annotations
	return nil
}

// nearestFolder returns a path if it is that of a folder, and otherwise the nearest folder above it that exists.
func nearestFolder(path string) string {
	for path != filepath.Dir(path) {
		info, err := os.Stat(path)
		if err == nil && info.IsDir() {
			break
		}
		path = filepath.Dir(path)
	}
	return path
}

// SpellArgs returns the words with each --arg-NAME written as --arg=NAME.
func SpellArgs(words []string) []string {
	words = slices.Clone(words)
	for index, word := range words {
		if arg, found := strings.CutPrefix(word, "--arg-"); found {
			words[index] = "--arg=" + arg
		}
	}
	return words
}

// isSwitch reports whether a flag stands without a value.
func isSwitch(f *flag.Flag) bool {
	value, ok := f.Value.(interface{ IsBoolFlag() bool })
	return ok && value.IsBoolFlag()
}

// merge returns a set that passes each flag on to the set that defines it.
func merge(t *compiler.Transformer, shared *flag.FlagSet) (all *flag.FlagSet, err error) {
	all = flag.NewFlagSet(t.Name, flag.ContinueOnError)
	all.SetOutput(io.Discard)
	all.Usage = func() {}
	forward := func(name string, f *flag.Flag, to *flag.FlagSet) {
		set := func(value string) error { return to.Set(f.Name, value) }
		switch {
		case all.Lookup(name) != nil:
			err = fmt.Errorf("%s defines --%s, which is a flag of every run: give it another name", t.Name, name)
		case isSwitch(f):
			all.BoolFunc(name, f.Usage, set)
		default:
			all.Func(name, f.Usage, set)
		}
	}
	shared.VisitAll(func(f *flag.Flag) { forward(f.Name, f, shared) })
	t.Flags.VisitAll(func(f *flag.Flag) { forward(f.Name, f, &t.Flags) })
	if output := t.Flags.Lookup("output"); output != nil && all.Lookup("o") == nil {
		forward("o", output, &t.Flags)
	}
	if output := shared.Lookup("output"); output != nil && all.Lookup("o") == nil {
		forward("o", output, shared)
	}
	return all, err
}

// reword gives an error of package flag the usual two dashes, and a suggestion.
func reword(err error, set *flag.FlagSet) error {
	if errors.Is(err, flag.ErrHelp) {
		return err
	}
	if name, unknown := strings.CutPrefix(err.Error(), "flag provided but not defined: -"); unknown {
		var names []string
		set.VisitAll(func(f *flag.Flag) { names = append(names, f.Name) })
		if closest, found := diag.Closest(name, slices.Values(names)); found {
			return compiler.Usagef("unknown flag %s; did you mean %s?", Dashed(name), Dashed(closest))
		}
		return compiler.Usagef("unknown flag %s; --help lists the flags", Dashed(name))
	}
	if name, bare := strings.CutPrefix(err.Error(), "flag needs an argument: -"); bare {
		return compiler.Usagef("%s needs a value", Dashed(name))
	}
	return compiler.Usagef("%s", strings.NewReplacer(`" for flag -`, `" for --`, `" for -`, `" for --`).Replace(err.Error()))
}

// Dashed returns a flag's name as it is typed.
func Dashed(name string) string {
	if len(name) == 1 {
		return "-" + name
	}
	return "--" + name
}

// withFlag returns a configuration with one name set, written NAME or NAME=false.
func withFlag(c module.Config, setting string) (module.Config, error) {
	name, text, hasValue := strings.Cut(setting, "=")
	if _, known := c.Defined(name); !known {
		if best, found := diag.Closest(name, slices.Values(module.ConditionNames())); found {
			return c, fmt.Errorf("no condition is named %q: did you mean %s?", name, best)
		}
		return c, fmt.Errorf("no condition is named %q: the names are %s", name, strings.Join(module.ConditionNames(), ", "))
	}
	value, err := strconv.ParseBool(text)
	if hasValue && err != nil {
		return c, fmt.Errorf("cannot set %s to %q: write true or false", name, text)
	}
	return c.Set(name, value || !hasValue), nil
}
