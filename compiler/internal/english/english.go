// Package english words the parts of messages.
package english

import "strconv"

// Counted returns a number with its noun, in the plural unless it is 1.
func Counted(count int, noun string) string {
	if count != 1 {
		noun += "s"
	}
	return strconv.Itoa(count) + " " + noun
}
