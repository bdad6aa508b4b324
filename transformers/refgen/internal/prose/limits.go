package prose

import "strings"

// Markdown is parsed up to these limits, past which parsing takes quadratic time. Other text is shown as it stands.
const (
	MaxSize    = 1 << 20
	maxMarkers = 2000 // of brackets and emphasis in one paragraph
	maxNesting = 200  // bytes of indentation, quote marks and bullets at the start of a line
)

// isWithinLimits reports whether text is small and flat enough to parse.
func isWithinLimits(text string) bool {
	if len(text) <= maxNesting {
		return true
	}
	markers := 0
	for line := range strings.Lines(text) {
		if strings.TrimSpace(line) == "" {
			markers = 0
		}
		for _, marker := range [...]string{"[", "*", "~", " _", "<"} {
			markers += strings.Count(line, marker)
		}
		if markers > maxMarkers || isNestedTooDeep(line) {
			return false
		}
	}
	return len(text) <= MaxSize
}

// isNestedTooDeep reports whether a line starts with too many marks of quotes and lists.
// A long row of dashes or digits alone nests nothing.
func isNestedTooDeep(line string) bool {
	content := strings.TrimLeft(line, "> \t-+*.0123456789")
	margin := line[:len(line)-len(content)]
	return len(margin) > maxNesting && strings.ContainsAny(margin, "> ")
}
