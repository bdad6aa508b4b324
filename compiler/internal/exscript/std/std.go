// Package std embeds the standard library, which is written in EX Script.
package std

import (
	"embed"
	"strings"
)

// Prelude names the module whose exports every other module sees without an import.
const Prelude = "core"

const extension = ".xan"

//go:embed *.xan
var sources embed.FS

// Source returns the text of the module that is imported as std.name.
func Source(name string) (text string, found bool) {
	bytes, err := sources.ReadFile(name + extension)
	return string(bytes), err == nil
}

// Names returns the name of every module, in order.
func Names() []string {
	entries, _ := sources.ReadDir(".") // the folder is embedded, so it is there
	names := make([]string, len(entries))
	for index, entry := range entries {
		names[index] = strings.TrimSuffix(entry.Name(), extension)
	}
	return names
}
