package module

import (
	"cmp"
	"fmt"
	"maps"
	"runtime"
	"slices"
	"strings"
)

// An OS is an operating system, as conditions spell it.
type OS string

// The operating systems. Those without a name here are written as conditions spell them, as in OS("freebsd").
const (
	Linux      OS = "linux"
	Windows    OS = "windows"
	MacOS      OS = "macos"
	freeBSD    OS = "freebsd"
	android    OS = "android"
	cygwin     OS = "cygwin"
	emscripten OS = "emscripten"
)

// An Arch is a processor family, as conditions spell it.
type Arch string

// The processor families. Other packages write them as conditions spell them, as in Arch("x86_64").
const (
	amd64     Arch = "x86_64"
	arm64     Arch = "aarch64"
	i386      Arch = "i386"
	arm       Arch = "arm"
	riscv     Arch = "riscv"
	powerPC64 Arch = "powerpc64"
	powerPC   Arch = "powerpc"
	s390x     Arch = "s390x"
	wasm32    Arch = "wasm32"
	wasm64    Arch = "wasm64"
)

// A Mode is debug or release.
type Mode string

// The modes.
const (
	Debug   Mode = "debug"
	Release Mode = "release"
)

// A Config is what conditions see. Its methods return changed copies.
type Config struct {
	OS   OS
	Arch Arch
	Mode Mode
	// Flags override what follows from the rest.
	Flags map[string]bool
	// Definitions, for intrinsics::defined, and Annotations are the names that build scripts add, sorted.
	Definitions, Annotations []string
}

// HostConfig returns the default configuration: this machine, in debug mode.
func HostConfig() Config {
	return Config{OS: parseOS(runtime.GOOS), Arch: parseArch(runtime.GOARCH), Mode: Debug}
}

// parseOS takes Go's spellings too, which users know as well as Chemical's.
func parseOS(name string) OS {
	if name == "darwin" {
		return MacOS
	}
	return OS(name)
}

func parseArch(name string) Arch {
	switch name {
	case "amd64", "x64":
		return amd64
	case "arm64":
		return arm64
	case "386", "x86", "i686":
		return i386
	case "riscv64":
		return riscv
	case "ppc64", "ppc64le":
		return powerPC64
	}
	return Arch(name)
}

// WithTarget returns c for another platform, written OS-ARCH. Either half may be left out,
// and a triple such as x86_64-unknown-linux-musl works too.
func (c Config) WithTarget(target string) (Config, error) {
	var system OS
	var arch Arch
	for word := range strings.SplitSeq(target, "-") {
		switch {
		case slices.Contains(systems[:], parseOS(word)) && (system == "" || system == Linux && parseOS(word) == android):
			system = parseOS(word)
		case slices.Contains(arches[:], parseArch(word)) && arch == "":
			arch = parseArch(word)
		case word == "musl" || word == "gnu":
			c = c.Set(word, true)
		case word == "unknown" || word == "pc" || word == "apple" || word == "msvc":
		default:
			return c, fmt.Errorf("unknown target %q: write OS-ARCH, where OS is one of %s, and ARCH one of %s",
				target, list(systems[:]), list(arches[:]))
		}
	}
	c.OS, c.Arch = cmp.Or(system, c.OS), cmp.Or(arch, c.Arch)
	return c, nil
}

// WithMode returns c in another mode: debug, release, or one of their variants such as release_fast.
func (c Config) WithMode(mode string) (Config, error) {
	if !slices.Contains(modes[:], mode) {
		return c, fmt.Errorf("unknown mode %q: write debug or release", mode)
	}
	c.Mode = modeFamily(mode)
	if mode != string(c.Mode) {
		c = c.Set(mode, true)
	}
	return c, nil
}

// modeFamily returns Release for release_fast.
func modeFamily(mode string) Mode {
	family, _, _ := strings.Cut(mode, "_")
	return Mode(family)
}

// Set returns c with one name overridden.
func (c Config) Set(name string, value bool) Config {
	flags := make(map[string]bool, len(c.Flags)+1)
	maps.Copy(flags, c.Flags)
	flags[canonical(name)] = value
	c.Flags = flags
	return c
}

// String names the whole configuration, as in "linux-x86_64 debug test".
func (c Config) String() string {
	words := []string{string(c.OS) + "-" + string(c.Arch), string(c.Mode)}
	for _, name := range slices.Sorted(maps.Keys(c.Flags)) {
		if c.Flags[name] {
			words = append(words, name)
		} else {
			words = append(words, "!"+name)
		}
	}
	return strings.Join(words, " ")
}

func list[Word ~string](words []Word) string {
	var text strings.Builder
	for _, word := range words {
		text.WriteString(", " + string(word))
	}
	return strings.TrimPrefix(text.String(), ", ")
}
