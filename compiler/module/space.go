package module

import "slices"

// The configurations that can occur form a space, in which each of these dimensions is chosen freely.
// Every name of a condition follows from them: `win64` from the system and the processor, `tcc` from `clang`.
const (
	systemDimension = iota
	archDimension
	modeDimension
	cLibraryDimension
	firstSwitch // one dimension for each of switches follows
	dimensions  = firstSwitch + len(switches)
)

// maxChoices is the number of values of the largest dimension.
const maxChoices = len(arches)

var (
	systems = [...]OS{Linux, Windows, MacOS, freeBSD, android, cygwin, emscripten}
	arches  = [...]Arch{AMD64, ARM64, I386, arm, riscv, powerPC64, powerPC, s390x, wasm32, wasm64}
	modes   = [...]string{"debug", "release", "debug_quick", "debug_complete", "release_safe", "release_small", "release_fast"}
	// cLibraries starts with the system's own.
	cLibraries = [...]string{"", "gnu", "musl"}
	// switches are the names that are simply on or off.
	switches = [...]string{"clang", "mingw32", "mingw64", "test", "cbi", "lsp", "interpret", "client", "server", "js"}
)

// A point is a configuration, as the index of its value in each dimension.
type point [dimensions]uint8

// choices returns the number of values of a dimension.
func choices(dimension int) int {
	switch dimension {
	case systemDimension:
		return len(systems)
	case archDimension:
		return len(arches)
	case modeDimension:
		return len(modes)
	case cLibraryDimension:
		return len(cLibraries)
	}
	return 2
}

// point returns where a configuration lies. It ignores a flag that contradicts the rest, as in `--set linux=false`.
func (c Config) point() point {
	var p point
	p[systemDimension] = uint8(max(slices.Index(systems[:], c.OS), 0))
	p[archDimension] = uint8(max(slices.Index(arches[:], c.Arch), 0))
	for index, mode := range modes {
		if mode == string(c.Mode) || c.Flags[mode] && modeFamily(mode) == c.Mode {
			p[modeDimension] = uint8(index)
		}
	}
	for index, library := range cLibraries {
		if c.Flags[library] {
			p[cLibraryDimension] = uint8(index)
		}
	}
	for index, name := range switches {
		if c.Flags[name] {
			p[firstSwitch+index] = 1
		}
	}
	return p
}

func (p point) config() Config {
	mode := modes[p[modeDimension]]
	config := Config{OS: systems[p[systemDimension]], Arch: arches[p[archDimension]], Mode: modeFamily(mode)}
	if mode != string(config.Mode) {
		config = config.Set(mode, true)
	}
	if library := cLibraries[p[cLibraryDimension]]; library != "" {
		config = config.Set(library, true)
	}
	for index, name := range switches {
		if p[firstSwitch+index] == 1 {
			config = config.Set(name, true)
		}
	}
	return config
}

// dimensionsOf returns, in rising order, the dimensions that a name's value follows from.
func dimensionsOf(name string) []int {
	switch {
	case slices.Contains(modes[:], name):
		return []int{modeDimension}
	case slices.Contains(cLibraries[:], name):
		return []int{systemDimension, cLibraryDimension}
	case name == "tcc" || name == "c":
		return dimensionsOf("clang")
	case slices.Contains(switches[:], name):
		return []int{firstSwitch + slices.Index(switches[:], name)}
	}
	return []int{systemDimension, archDimension}
}
