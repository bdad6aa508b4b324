package analysis

import (
	"ex/compiler/diag"
	"ex/compiler/module"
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
	// condition says which of the programs that share the unit get it.
	condition module.Condition
}

// Report records a diagnostic.
func (r *Recorder) Report(d diag.Diagnostic) { r.ReportWhere(module.Condition{}, d) }

// ReportWhere records a diagnostic that only some configurations get.
func (r *Recorder) ReportWhere(condition module.Condition, d diag.Diagnostic) {
	if !condition.Always() {
		r.ConsultCondition(condition)
	}
	rare := r.facts.addRare()
	rare.diagnostics = append(rare.diagnostics, finding{d, rare.suggestions[d.Span], condition})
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

// diagnosticsOf returns those that a configuration gets, the first few with their suggestions.
func diagnosticsOf(findings []finding, config module.Config) diag.List {
	var list diag.List
	suggested := 0
	for _, each := range findings {
		if !each.condition.Holds(config) {
			continue
		}
		d := each.diagnostic
		if each.suggest != nil && suggested < maxSuggestions {
			d = each.suggest(d)
			suggested++
		}
		list = append(list, d)
	}
	return list
}
