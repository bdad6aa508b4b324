package analysis

import (
	"ex/compiler/diag"
	"ex/compiler/source"
)

// maxSuggestions is how many diagnostics of a file get a "did you mean", since each is a search of all names.
const maxSuggestions = 20

// A Suggestion adds to a diagnostic the name that may have been meant. It runs after the check has ended.
type Suggestion func(diag.Diagnostic) diag.Diagnostic

// A finding is a diagnostic that may be owed a suggestion. Whether it gets one depends on the bodies before it,
// which may not be checked yet.
type finding struct {
	diagnostic diag.Diagnostic
	suggest    Suggestion
}

// Report records a diagnostic.
func (r *Recorder) Report(d diag.Diagnostic) {
	rare := r.facts.addRare()
	rare.diagnostics = append(rare.diagnostics, finding{d, rare.suggestions[d.Span]})
}

// SuggestAt gives a suggestion to the diagnostic that is about to be reported at a place.
// It calls prepare only if the suggestion can be used.
func (r *Recorder) SuggestAt(at source.Span, prepare func() Suggestion) {
	rare := r.facts.addRare()
	if rare.suggestions == nil {
		rare.suggestions = map[source.Span]Suggestion{}
	}
	if len(rare.suggestions) < maxSuggestions {
		rare.suggestions[at] = prepare()
	}
}

func withSuggestions(findings []finding) diag.List {
	var list diag.List
	suggested := 0
	for _, each := range findings {
		d := each.diagnostic
		if each.suggest != nil && suggested < maxSuggestions {
			d = each.suggest(d)
			suggested++
		}
		list = append(list, d)
	}
	return list
}
