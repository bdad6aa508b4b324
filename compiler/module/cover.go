package module

import (
	"cmp"
	"slices"
)

// Cover returns a configuration near base that meets as many of the conditions as go together.
// Plain Windows and plain macOS come first and by themselves, since they are what people build.
// It reports false if no real configuration meets any.
func Cover(base Config, conditions []Condition) (Config, bool) {
	for _, system := range Systems()[:3] {
		plain := base
		if system != base.OS {
			plain.OS, plain.Arch = system, system.arches()[0]
		}
		needs := func(c Condition) bool { return c.Holds(plain) && !c.Holds(base) }
		if slices.ContainsFunc(conditions, needs) {
			return plain, true
		}
	}
	var wanted term
	var best Config
	found := false
	for _, condition := range conditions {
		if found && condition.implied(wanted) {
			continue
		}
		for _, t := range condition.terms {
			both := term{wanted.on | t.on, wanted.off | t.off}
			if config, ok := both.meet(base); ok {
				wanted, best, found = both, config, true
				break
			}
		}
	}
	return best, found
}

func (c Condition) implied(by term) bool { return slices.ContainsFunc(c.terms, by.implies) }

// Distinct returns the conditions that ask for something, each once, in a fixed order.
func Distinct(conditions []Condition) []Condition {
	compare := func(a, b Condition) int {
		return slices.CompareFunc(a.terms, b.terms, func(a, b term) int {
			return cmp.Or(cmp.Compare(a.on, b.on), cmp.Compare(a.off, b.off))
		})
	}
	conditions = slices.DeleteFunc(slices.Clone(conditions), func(c Condition) bool { return len(c.terms) == 0 })
	slices.SortFunc(conditions, compare)
	return slices.CompactFunc(conditions, func(a, b Condition) bool { return compare(a, b) == 0 })
}

// Systems returns the operating systems on which c can hold.
func (c Condition) Systems() []OS {
	return slices.DeleteFunc(Systems(), func(system OS) bool {
		return !c.Always() && !slices.ContainsFunc(c.terms, func(t term) bool {
			_, ok := t.meetOn(Config{OS: system, Arch: AMD64, Mode: Debug})
			return ok
		})
	})
}

func (t term) possible() bool {
	_, ok := t.meet(Config{OS: Linux, Arch: AMD64, Mode: Debug})
	return ok
}

// meet returns the configuration nearest to base in which t holds.
func (t term) meet(base Config) (Config, bool) {
	if t.on&t.off != 0 {
		return base, false
	}
	for _, system := range append([]OS{base.OS}, Systems()...) {
		base.OS = system
		if config, ok := t.meetOn(base); ok {
			return config, true
		}
	}
	return base, false
}

// meetOn is meet on base's operating system.
func (t term) meetOn(config Config) (Config, bool) {
	platformNames := bit("gnu") - 1
	platform := term{t.on & platformNames, t.off & platformNames}
	arches := config.OS.arches()
	for _, arch := range arches {
		if slices.Contains(arches, config.Arch) && platform.holds(config) {
			break
		}
		config.Arch = arch
	}
	if !platform.holds(config) {
		return config, false
	}
	config = t.choose(config)
	// The names from here on can be turned on and off freely.
	for name, value := range (term{t.on &^ (bit("debug_quick") - 1), t.off &^ (bit("debug_quick") - 1)}).literals() {
		if config.has(name) != value {
			config = config.Set(name, value)
		}
	}
	return config, t.holds(config)
}

// arches returns the processor families that a system runs on, the commonest first.
func (system OS) arches() []Arch {
	switch system {
	case Windows, Cygwin, Android:
		return []Arch{AMD64, ARM64, I386, ARM}
	case MacOS:
		return []Arch{ARM64, AMD64}
	case Emscripten:
		return []Arch{Wasm32, Wasm64}
	}
	return Arches()
}

// choose picks the mode, the C library and the backend that t asks for.
func (t term) choose(config Config) Config {
	for name, value := range t.literals() {
		if config.has(name) == value {
			continue
		}
		switch name {
		case "debug", "release":
			config.Mode = Debug
			if value == (name == "release") {
				config.Mode = Release
			}
		case "debug_quick", "debug_complete", "release_safe", "release_small", "release_fast":
			if value {
				config, _ = config.WithMode(name) // each of these is a mode
			}
		case "gnu", "musl":
			if config.OS == Linux {
				config = config.Set("musl", value == (name == "musl"))
			}
		case "tcc", "c":
			config = config.Set("clang", !value)
		}
	}
	return config
}
