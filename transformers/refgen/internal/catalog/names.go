package catalog

import (
	"fmt"
	"hash/crc32"
	"strconv"
	"strings"
	"unicode/utf8"
)

// maxNameLength keeps a file's name well within what file systems take.
const maxNameLength = 120

// A namer hands out names for files or anchors that stay distinct where case is ignored.
// It counts how often each was asked for.
type namer map[string]int

func (n namer) unique(name string) string {
	name = slug(name)
	key := strings.ToLower(name)
	n[key]++
	if n[key] == 1 {
		return name
	}
	return n.unique(name + "-" + strconv.Itoa(n[key]))
}

// folder returns a name that is neither one of the site's own files nor a device on Windows.
func (n namer) folder(name string) string {
	name = slug(name)
	stem, _, _ := strings.Cut(strings.ToLower(name), ".")
	if isDevice(stem) {
		name = "_" + name
	}
	for _, extension := range []string{".html", ".md", ".js", ".css", ".xml", ".txt"} {
		if strings.HasSuffix(strings.ToLower(name), extension) {
			name += "_"
		}
	}
	return n.unique(name)
}

// isDevice reports whether Windows reserves a lower-case name. It does com1, but neither com nor com10.
func isDevice(name string) bool {
	switch name {
	case "con", "prn", "aux", "nul":
		return true
	}
	isPort := strings.HasPrefix(name, "com") || strings.HasPrefix(name, "lpt")
	return isPort && len(name) == 4 && '0' <= name[3] && name[3] <= '9'
}

func isPlain(r rune) bool {
	return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' || r == '_'
}

// slug turns any text into ASCII letters, digits, `_`, `-` and single inner dots. Other scripts are
// spelled by number, since file systems disagree on which of their names are the same.
func slug(text string) string {
	if len(text) <= maxNameLength && text != "" && strings.IndexFunc(text, func(r rune) bool { return !isPlain(r) }) < 0 {
		return text
	}
	var name []byte
	var separator byte
	for _, r := range text {
		switch {
		case isPlain(r) || r >= utf8.RuneSelf:
			if separator != 0 && len(name) > 0 {
				name = append(name, separator)
			}
			separator = 0
			if isPlain(r) {
				name = append(name, byte(r))
			} else {
				name = fmt.Appendf(name, "u%04x", r)
			}
		case r == '.' || r == '/' || r == ':':
			separator = '.'
		case separator == 0:
			separator = '-'
		}
	}
	switch {
	case len(name) == 0:
		return "_"
	case len(name) > maxNameLength:
		return fmt.Sprintf("%s_%08x", name[:maxNameLength-20], crc32.ChecksumIEEE(name))
	}
	return string(name)
}
