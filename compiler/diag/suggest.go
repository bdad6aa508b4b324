package diag

import (
	"iter"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Closest returns the candidate that name is most likely a misspelling of, whatever their order.
func Closest(name string, candidates iter.Seq[string]) (best string, found bool) {
	// A swap of two letters costs two edits, and is the commonest slip.
	limit := min(max(len(name)/2, 1), 3)
	folded := strings.ToLower(name)
	for candidate := range candidates {
		if gap := len(candidate) - len(name); candidate == name || candidate == "" || gap > limit || -gap > limit {
			continue
		}
		distance := levenshtein.ComputeDistance(folded, strings.ToLower(candidate))
		if distance >= len(name) {
			continue
		}
		if distance < limit || distance == limit && (!found || candidate < best) {
			best, limit, found = candidate, distance, true
		}
	}
	return best, found
}

// Suggest returns d with a "did you mean" fix, if a candidate is close to name.
func (d Diagnostic) Suggest(name string, candidates iter.Seq[string]) Diagnostic {
	if best, found := Closest(name, candidates); found {
		return d.Fix("did you mean `%s`?", best)
	}
	return d
}
