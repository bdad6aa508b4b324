package diag

import (
	"iter"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Closest returns the candidate that name is most likely a misspelling of, whatever their order.
func Closest(name string, candidates iter.Seq[string]) (best string, found bool) {
	limit := min(max(len(name)/2, 1), 3)
	folded := strings.ToLower(name)
	for candidate := range candidates {
		gap := len(candidate) - len(name)
		if candidate == name || candidate == "" || gap > limit || -gap > limit {
			continue
		}
		edits := distance(folded, strings.ToLower(candidate))
		if edits >= len(name) {
			continue
		}
		if edits < limit || edits == limit && (!found || candidate < best) {
			best = candidate
			limit = edits
			found = true
		}
	}
	return best, found
}

// distance counts edits. A swap of two neighbouring letters, the commonest slip, is one.
func distance(a, b string) int {
	for at := 0; len(a) == len(b) && at+1 < len(a); at++ {
		if a[at] != b[at] {
			if a[at] == b[at+1] && a[at+1] == b[at] && a[at+2:] == b[at+2:] {
				return 1
			}
			break
		}
	}
	return levenshtein.ComputeDistance(a, b)
}
