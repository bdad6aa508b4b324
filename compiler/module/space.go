package module

import "slices"

// The configurations that can occur form a space, in which each of these dimensions is chosen freely.
// Every name of a condition follows from them: `win64` from the system and the processor, `tcc` from the backend.
const (
	systemDimension = iota
	archDimension
	modeDimension
	cLibraryDimension
	backendDimension
	firstSwitch // one dimension for each of switches follows
	dimensions  = firstSwitch + len(switches)
)

// The backends. Chemical has one compiler that is built on TinyCC, and one that is built on LLVM.
const (
	tinyCC = iota
	llvm
	llvmThroughC      // --use-c
	llvmThroughTinyCC // --use-tcc, and every plugin
)

// maxChoices is the number of values of the largest dimension.
const maxChoices = len(arches)

var (
	systems = [...]OS{Linux, Windows, MacOS, freeBSD, android, cygwin, emscripten}
	arches  = [...]Arch{amd64, arm64, i386, arm, riscv, powerPC64, powerPC, s390x, wasm32, wasm64}
	modes   = [...]string{"debug", "release", "debug_quick", "debug_complete", "release_safe", "release_small", "release_fast"}
	// cLibraries starts with the system's own.
	cLibraries = [...]string{"", "gnu", "musl"}
	// backends has the flags that select each backend.
	backends = [...][]string{tinyCC: {}, llvm: {"clang"}, llvmThroughC: {"clang", "c"}, llvmThroughTinyCC: {"clang", "tcc"}}
	// switches are the names that are simply on or off.
	switches = [...]string{"mingw32", "mingw64", "test", "cbi", "lsp", "interpret", "client", "server", "js"}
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
	case backendDimension:
		return len(backends)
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
	p[backendDimension] = c.backend()
	for index, name := range switches {
		if c.Flags[name] {
			p[firstSwitch+index] = 1
		}
	}
	return p
}

// backend returns the index of a configuration's backend.
func (c Config) backend() uint8 {
	switch {
	case !c.has("clang"):
		return tinyCC
	case c.has("tcc"):
		return llvmThroughTinyCC
	case c.has("c"):
		return llvmThroughC
	}
	return llvm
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
	for _, name := range backends[p[backendDimension]] {
		config = config.Set(name, true)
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
	case name == "clang" || name == "tcc" || name == "c":
		return []int{backendDimension}
	case slices.Contains(switches[:], name):
		return []int{firstSwitch + slices.Index(switches[:], name)}
	}
	return []int{systemDimension, archDimension}
}
