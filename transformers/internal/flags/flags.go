// Package flags tells a flag that was typed from one that a project's ex.toml has set.
package flags

import "flag"

// IsTyped reports whether a flag was given on the command line.
func IsTyped(set *flag.FlagSet, name string) (isTyped bool) {
	set.Visit(func(f *flag.Flag) { isTyped = isTyped || f.Name == name })
	return isTyped
}

// KeepIfTyped gives a flag's variable another value, unless the flag was given on the command line.
// It is for a setting that is about a transformer's usual result, in a run that asks for something else.
func KeepIfTyped[T any](set *flag.FlagSet, name string, variable *T, otherwise T) {
	if !IsTyped(set, name) {
		*variable = otherwise
	}
}
