package driver

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"strings"
)

// Version describes this build: its version, its commit, and what it was built with and for.
func Version() string {
	commit := "not recorded"
	modified := ""
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range info.Settings {
			if setting.Key == "vcs.revision" {
				commit = setting.Value
			} else if setting.Key == "vcs.modified" && setting.Value == "true" {
				modified = " with changes"
			}
		}
	}
	return fmt.Sprintf("ex %s (commit %s%s, %s %s/%s)",
		release(), commit, modified, runtime.Version(), runtime.GOOS, runtime.GOARCH)
}

// release returns the version alone.
func release() string {
	if info, ok := debug.ReadBuildInfo(); ok && strings.HasPrefix(info.Main.Version, "v") {
		return info.Main.Version
	}
	return "devel"
}
