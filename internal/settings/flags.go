package settings

import (
	"flag"
	"slices"
	"strings"

	"ex/compiler"
	"ex/compiler/diag"
	"ex/compiler/source"
)

// A Flag is a key of the file that stands for a flag. An array gives the flag once for each element.
type Flag struct {
	Name   string
	Values []string
	at     source.Span
}

// A permit names the flags of a set that the file may set. It may set no other, so a new flag is safe until it is listed.
type permit struct{ values, paths []string }

func (p permit) names() []string { return slices.Concat(p.values, p.paths) }

// commonFlags are those of every run that can stand above the first table, for all transformers.
func commonFlags() permit {
	return permit{
		values: []string{"target", "mode", "set", "arg", "offline", "deny-warnings", "max-diagnostics"},
		paths:  []string{"libs", "baseline"},
	}
}

// sharedFlags are those of every run that can stand in a transformer's table.
func sharedFlags() permit {
	shared := commonFlags()
	shared.values = append(shared.values, "format", "report")
	shared.paths = append(shared.paths, "output", "report-output")
	return shared
}

// ownFlags are those that a transformer lists. The switches of a write are refused even then.
func ownFlags(t *compiler.Transformer) permit {
	isWrite := func(name string) bool { return name == "write" || name == "partial" || name == "fix" }
	own := permit{slices.DeleteFunc(slices.Clone(t.Settings), isWrite), slices.DeleteFunc(slices.Clone(t.PathSettings), isWrite)}
	if slices.Contains(own.values, "output") {
		own.paths = append(own.paths, "output")
	}
	return own
}

// flagsFor returns those for the transformer with the given table: the common ones that the table does not replace, and its own.
func (s *Settings) flagsFor(table string) (common, own []Flag) {
	own = s.tables[table]
	common = slices.DeleteFunc(slices.Clone(s.common), func(f Flag) bool {
		return slices.ContainsFunc(own, func(other Flag) bool { return other.Name == f.Name })
	})
	return common, own
}

// HasSameFlags reports whether two settings give the transformer with the given table the same flags.
func (s *Settings) HasSameFlags(other *Settings, table string) bool {
	return slices.EqualFunc(slices.Concat(s.flagsFor(table)), slices.Concat(other.flagsFor(table)), func(a, b Flag) bool {
		return a.Name == b.Name && slices.Equal(a.Values, b.Values)
	})
}

// HasTable reports whether the file has flags in a table.
func (s *Settings) HasTable(table string) bool { return len(s.tables[table]) > 0 }

// SetFlags sets the flags that the file has for a transformer, but for those that the command line has set.
// Afterwards [flag.FlagSet.Visit] still visits only the latter. The shared flags are those of every run.
func (s *Settings) SetFlags(table string, t *compiler.Transformer, shared *flag.FlagSet) error {
	common, own := s.flagsFor(table)
	for _, f := range common {
		err := s.set(table, f, shared, commonFlags())
		if err != nil {
			return err
		}
	}
	for _, f := range own {
		set, permitted := shared, sharedFlags()
		if t.Flags.Lookup(f.Name) != nil {
			set, permitted = &t.Flags, ownFlags(t)
		}
		if !slices.Contains(permitted.names(), f.Name) {
			return refusal(f, t, set.Lookup(f.Name) != nil)
		}
		err := s.set(table, f, set, permitted)
		if err != nil {
			return err
		}
	}
	return nil
}

func refusal(f Flag, t *compiler.Transformer, isFlag bool) error {
	settable := slices.Concat(ownFlags(t).names(), slices.DeleteFunc(sharedFlags().names(), func(name string) bool {
		return t.Flags.Lookup(name) != nil
	}))
	closest, isClose := diag.Closest(f.Name, slices.Values(settable))
	switch {
	case f.Name == "keep" || f.Name == "exclude" && !isFlag:
		return misplaced(f.at, f.Name)
	case isFlag:
		return faultAt(f.at, "--%s can be given only on the command line: it is not among the Settings of %s, "+
			"which are the flags that cannot make it write or run anything", f.Name, t.Name)
	case isClose:
		return faultAt(f.at, "unknown key `%s`; did you mean `%s`?", f.Name, closest)
	}
	return faultAt(f.at, "unknown key `%s`; for %s there can be %s", f.Name, t.Name, strings.Join(settable, ", "))
}

// set passes over a flag that the set lacks. A test's run and an editor have only some of the flags of every run.
func (s *Settings) set(table string, f Flag, set *flag.FlagSet, permitted permit) error {
	target := set.Lookup(f.Name)
	isGiven := false
	set.Visit(func(given *flag.Flag) { isGiven = isGiven || given.Name == f.Name })
	if target == nil || isGiven {
		return nil
	}
	for _, value := range f.Values {
		if slices.Contains(permitted.paths, f.Name) {
			path, err := s.pathFor(table, f.Name, value)
			if err != nil {
				return faultAt(f.at, "`%s` cannot be %q: %v", f.Name, value, err)
			}
			value = path
		}
		err := target.Value.Set(value)
		if err != nil {
			return faultAt(f.at, "invalid value %q for `%s`: %s", value, f.Name, expectation(target, err))
		}
	}
	return nil
}

// expectation says what a flag takes. For its own types, the flag package says no more than "parse error".
func expectation(f *flag.Flag, refusal error) string {
	getter, isTyped := f.Value.(flag.Getter)
	if isTyped {
		switch getter.Get().(type) {
		case bool:
			return "it takes true or false"
		case int, int64:
			return "it takes a whole number"
		case uint, uint64:
			return "it takes a whole number from 0 up"
		}
	}
	return refusal.Error()
}

// FaultOf returns an error about the first of some keys that a transformer's table has.
func (s *Settings) FaultOf(table string, names []string, cause error) error {
	for _, name := range names {
		for _, f := range s.tables[table] {
			if f.Name == name {
				return faultAt(f.at, "`%s` cannot be %q: %v", f.Name, strings.Join(f.Values, ", "), cause)
			}
		}
	}
	return cause
}
