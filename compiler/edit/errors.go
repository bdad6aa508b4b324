package edit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"ex/compiler/diag"
)

// Errors returns what would stop [Session.Finish]: each error of the target in the run's configuration,
// and each that the steps bring about in any other view.
func (s *Session) Errors() diag.List {
	var found diag.List
	seen := map[string]bool{}
	Programs(s.current)
	for index, view := range s.current {
		original := s.original[index]
		seenBefore := sync.OnceValue(func() map[errorKey][]uint32 { return indexErrors(original) })
		for _, d := range view.Context.Diagnostics() {
			switch {
			case !d.Code.IsError() || seen[d.String()]:
				continue
			case !s.wasThere(d, seenBefore()):
				found = append(found, asNewError(d, view))
			case index == 0:
				found = append(found, d)
			default:
				continue
			}
			seen[d.String()] = true
		}
	}
	return found
}

func asNewError(d diag.Diagnostic, view View) diag.Diagnostic {
	d.Message = fmt.Sprintf("%s: %s (%s)", strings.TrimSpace("the change would cause an error "+view.Label), d.Message, d.Code)
	d.Code, d.Why, d.Fixes = NewError, cmp.Or(d.Why, "this is the code as it would be"), nil
	return d
}

type errorKey struct {
	path string
	code diag.Code
}

func keyOf(d diag.Diagnostic) errorKey { return errorKey{d.Span.Position().Path, d.Code} }

// indexErrors returns the offsets of a view's diagnostics, in rising order.
func indexErrors(view View) map[errorKey][]uint32 {
	view.Program()
	offsets := map[errorKey][]uint32{}
	for _, d := range view.Context.Diagnostics() {
		offsets[keyOf(d)] = append(offsets[keyOf(d)], d.Span.Start)
	}
	return offsets
}

func (s *Session) wasThere(d diag.Diagnostic, earlier map[errorKey][]uint32) bool {
	key := keyOf(d)
	at := s.files[key.path].back(d.Span.Start)
	index, _ := slices.BinarySearch(earlier[key], at.from)
	return index < len(earlier[key]) && earlier[key][index] <= at.to
}
