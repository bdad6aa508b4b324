package module

import "maps"

// An OS is an operating system, as conditions spell it.
type OS string

// An Arch is a processor family, as conditions spell it.
type Arch string

// A Mode is debug or release.
type Mode string

// A Config is what conditions see.
type Config struct {
	OS   OS
	Arch Arch
	Mode Mode
	// Flags override what follows from the rest.
	Flags map[string]bool
}

// Equal reports whether two configurations are the same.
func (c Config) Equal(other Config) bool {
	return c.OS == other.OS && c.Arch == other.Arch && c.Mode == other.Mode && maps.Equal(c.Flags, other.Flags)
}

// Defined returns the value of a name in a condition, and whether there is such a name.
func (c Config) Defined(name string) (value, known bool) {
	if value, known = c.Flags[name]; known {
		return value, true
	}
	return name == string(c.OS) || name == string(c.Arch) || name == string(c.Mode), true
}

// A Condition reports whether a piece of code is live in a configuration.
type Condition func(Config) bool
