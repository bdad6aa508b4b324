// Package ex carries the source that users' own transformers are built against,
// so that an installed binary needs no checkout of this project.
package ex

import (
	"embed"
	"io/fs"
)

//go:embed go.mod go.sum compiler runner/driver runner/internal/driver runner/internal/policy
//go:embed internal/autofix internal/cmdline internal/crash internal/explain internal/gitcache
//go:embed internal/host internal/report internal/settings internal/usage
var source embed.FS

// Source returns this module with only the compiler, the driver and what they import in it.
func Source() fs.FS { return source }
