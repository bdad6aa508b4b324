package module

import (
	"slices"
	"strings"
	"testing"
)

var linux = Config{OS: Linux, Arch: amd64, Mode: Debug}

func trueNames(config Config) string {
	return strings.Join(slices.DeleteFunc(ConditionNames(), func(name string) bool { return !config.has(name) }), " ")
}

func TestTargets(t *testing.T) {
	for target, want := range map[string]string{
		"linux-x86_64":               "linux posix unix x86_64 is64Bit little_endian gnu debug tcc c",
		"windows":                    "windows win64 x86_64 is64Bit little_endian debug tcc c",
		"windows-386":                "windows win32 i386 x86 little_endian debug tcc c",
		"darwin-arm64":               "macos posix unix aarch64 is64Bit little_endian debug tcc c",
		"aarch64-linux-android":      "linux android posix unix aarch64 is64Bit little_endian debug tcc c",
		"powerpc-unknown-linux-musl": "linux posix unix powerpc big_endian musl debug tcc c",
	} {
		config, err := linux.WithTarget(target)
		if got := trueNames(config); err != nil || got != want {
			t.Errorf("%s: got %s, %v\nwant %s", target, got, err, want)
		}
	}
	for _, target := range []string{"", "plan9-x86_64", "linux-windows", "linux-"} {
		if _, err := linux.WithTarget(target); err == nil {
			t.Errorf("the target %q is accepted", target)
		}
	}
}

func TestModesAndFlags(t *testing.T) {
	config, _ := linux.WithMode("release_small")
	config = config.Set("clang", true)
	changed := config.Set("isUnix", false)
	if got, want := trueNames(changed), "linux posix x86_64 is64Bit little_endian gnu release release_small clang"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if got := changed.String(); got != "linux-x86_64 release clang release_small !unix" {
		t.Errorf("the label is %q", got)
	}
	if !config.has("unix") || linux.Flags != nil {
		t.Error("a flag changed the configuration that it was added to")
	}
	for _, mode := range []string{"fast", "debug_fast", "test"} {
		if _, err := linux.WithMode(mode); err == nil {
			t.Errorf("the mode %q is accepted", mode)
		}
	}
}

func TestEveryNameIsDefined(t *testing.T) {
	for _, name := range ConditionNames() {
		if _, known := linux.Defined(name); !known {
			t.Errorf("%s has no value", name)
		}
	}
	if _, known := linux.Defined("window"); known {
		t.Error("a misspelt name has a value")
	}
}
