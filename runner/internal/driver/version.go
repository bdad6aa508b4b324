package driver

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"strings"
)

// Version describes this build: its version, its commit, and what it was built with and for.
func Version() string {
	version := "devel"
	commit := "not recorded"
	modified := ""
	if info, ok := debug.ReadBuildInfo(); ok {
		if strings.HasPrefix(info.Main.Version, "v") {
			version = info.Main.Version
		}
		for _, setting := range info.Settings {
			if setting.Key == "vcs.revision" {
				commit = setting.Value
			} else if setting.Key == "vcs.modified" && setting.Value == "true" {
				modified = " with changes"
			}
		}
	}
	return fmt.Sprintf("ex %s (commit %s%s, %s %s/%s)",
		version, commit, modified, runtime.Version(), runtime.GOOS, runtime.GOARCH)
}
