package outdir

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// ListName is the name of the list of generated files. After its header, each line has a path and a checksum:
//
//	std/index.html 5c0ffee5
//
// The checksum is missing while a file is being written, and in a list from a version that kept none.
const ListName = ".refgen"

const listHeader = "# " + Mark + "\n"

// A checksum tells whether a file still has the text that it was written with. The zero value matches any text.
type checksum struct {
	crc   uint32
	known bool
}

// Write adds to the text that the checksum is of.
func (c *checksum) Write(text []byte) (int, error) {
	c.crc = crc32.Update(c.crc, crc32.IEEETable, text)
	return len(text), nil
}

// matches allows for the line ends that git gives a file which is checked in.
func (c checksum) matches(text []byte) bool {
	return !c.known || crc32.ChecksumIEEE(text) == c.crc ||
		crc32.ChecksumIEEE(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))) == c.crc
}

// A list has the files that refgen has written into a folder, by path.
type list map[string]checksum

// parseList reports false for a text that is neither empty nor a list.
func parseList(text string) (list, bool) {
	lines, hasHeader := strings.CutPrefix(strings.ReplaceAll(text, "\r", ""), listHeader)
	if !hasHeader && text != "" {
		return nil, false
	}
	files := list{}
	for line := range strings.Lines(lines) {
		name, digits, _ := strings.Cut(strings.TrimSpace(line), " ")
		if name != "" {
			crc, err := strconv.ParseUint(digits, 16, 32)
			files[name] = checksum{uint32(crc), err == nil}
		}
	}
	return files, true
}

func (l list) names() []string {
	names := slices.AppendSeq(make([]string, 0, len(l)), maps.Keys(l))
	slices.Sort(names)
	return names
}

func (l list) format() []byte {
	const usualLine = 64
	text := append(make([]byte, 0, len(l)*usualLine), listHeader...)
	for _, name := range l.names() {
		text = append(text, name...)
		if sum := l[name]; sum.known {
			text = fmt.Appendf(text, " %08x", sum.crc)
		}
		text = append(text, '\n')
	}
	return text
}
