package module

import "slices"

// conditionNames has each name once, in the order in which labels give them.
var conditionNames = [...]string{
	"linux", "windows", "macos", "freebsd", "android", "cygwin", "emscripten", "win32", "win64", "posix", "unix",
	"x86_64", "aarch64", "i386", "x86", "arm", "riscv", "powerpc64", "powerpc", "s390x", "wasm32", "wasm64",
	"is64Bit", "little_endian", "big_endian",
	"gnu", "musl", "debug", "release",
	"debug_quick", "debug_complete", "release_safe", "release_small", "release_fast",
	"clang", "tcc", "c", "mingw32", "mingw64", "test", "cbi", "lsp", "interpret", "client", "server", "js",
}

// ConditionNames returns the names that a condition can use.
func ConditionNames() []string { return slices.Clone(conditionNames[:]) }

// canonical gives the two names that have a second spelling their first.
func canonical(name string) string {
	switch name {
	case "isLinux":
		return "linux"
	case "isUnix":
		return "unix"
	case "riscv64":
		return "riscv"
	}
	return name
}

// Defined returns the value of a name in a condition, and whether there is such a name.
func (c Config) Defined(name string) (value, known bool) {
	name = canonical(name)
	value, known = c.Flags[name]
	if known {
		return value, true
	}
	switch name {
	case "windows", "macos", "freebsd", "android", "cygwin", "emscripten":
		return c.OS == OS(name), true
	case "x86_64", "i386", "arm", "aarch64", "powerpc", "powerpc64", "riscv", "s390x", "wasm32", "wasm64":
		return c.Arch == Arch(name), true
	case "debug", "release":
		return c.Mode == Mode(name), true
	case "linux":
		return c.OS == Linux || c.OS == android, true
	case "posix", "unix":
		return !c.has("windows"), true
	case "win32":
		return c.has("windows") && !c.has("is64Bit"), true
	case "win64":
		return c.has("windows") && c.has("is64Bit"), true
	case "gnu":
		return c.OS == Linux && !c.Flags["musl"], true
	case "x86":
		return c.has("i386"), true
	case "is64Bit":
		return c.Arch != i386 && c.Arch != arm && c.Arch != powerPC && c.Arch != wasm32, true
	case "little_endian":
		return !c.has("big_endian"), true
	case "big_endian":
		return c.Arch == powerPC || c.Arch == powerPC64 || c.Arch == s390x, true
	case "tcc":
		return !c.Flags["clang"], true
	case "c":
		return !c.Flags["clang"] || c.Flags["tcc"], true
	case "clang", "cbi", "lsp", "test", "musl", "mingw32", "mingw64", "interpret", "client", "server", "js",
		"debug_quick", "debug_complete", "release_safe", "release_small", "release_fast":
		return false, true
	}
	return false, false
}

func (c Config) has(name string) bool {
	value, _ := c.Defined(name)
	return value
}
