package analysis

import (
	"ex/compiler/diag"
	"ex/compiler/module"
	"ex/compiler/source"
)

// Only so many diagnostics of a file and of a module get a "did you mean", since each is a search of all names.
const (
	maxFileSuggestions   = 20
	maxModuleSuggestions = 200
)

// A Suggestion adds to a diagnostic the name that may have been meant. It runs after the check has ended.
type Suggestion func(diag.Diagnostic) diag.Diagnostic

// A SuggestionQuota counts the suggestions that one answer has given. The zero value is ready.
type SuggestionQuota struct {
	byFile map[*File]int
	byUnit map[*Unit]int
}

// take counts one more suggestion in a file, and reports whether there was room for it.
func (q *SuggestionQuota) take(f *File) bool {
	if q.byFile[f] == maxFileSuggestions || q.byUnit[f.Unit] == maxModuleSuggestions {
		return false
	}
	if q.byFile == nil {
		q.byFile = map[*File]int{}
		q.byUnit = map[*Unit]int{}
	}
	q.byFile[f]++
	q.byUnit[f.Unit]++
	return true
}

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
	if len(rare.suggestions) < maxFileSuggestions {
		rare.suggestions[at] = prepare()
	}
}

// diagnosticsOf returns those that a configuration gets, the first few with their suggestions.
func (f *File) diagnosticsOf(findings []finding, config module.Config, quota *SuggestionQuota) diag.List {
	var list diag.List
	for _, each := range findings {
		if !each.condition.Holds(config) {
			continue
		}
		d := each.diagnostic
		if each.suggest != nil && quota.take(f) {
			d = each.suggest(d)
		}
		list = append(list, d)
	}
	return list
}
