package report

import (
	"bufio"
	"path/filepath"

	"ex/compiler/diag"
	"ex/compiler/source"
	"ex/internal/explain"
)

// A location is a span for programs: 1-based lines and byte columns, with the end just past the last byte.
type location struct {
	Path      string `json:"path,omitempty"`
	Line      int    `json:"line,omitempty"`
	Column    int    `json:"column,omitempty"`
	EndLine   int    `json:"endLine,omitempty"`
	EndColumn int    `json:"endColumn,omitempty"`
}

type record struct {
	Severity string    `json:"severity"`
	Code     diag.Code `json:"code"`
	location
	Message string   `json:"message"`
	Why     string   `json:"why"`
	Fixes   []string `json:"fixes"`
	// Edits carry out the first of the Fixes.
	Edits       []editRecord `json:"edits,omitempty"`
	NeedsReview bool         `json:"needsReview,omitempty"`
	Related     []note       `json:"related,omitempty"`
}

type editRecord struct {
	location
	Text string `json:"text"`
}

type note struct {
	location
	Message string `json:"message"`
}

func locationOf(span source.Span, here source.Folder) location {
	if span.File == nil {
		return location{}
	}
	start, end := span.Position(), span.File.Position(span.End)
	return location{filepath.ToSlash(here.Shorten(start.Path)), start.Line, start.Column, end.Line, end.Column}
}

// writeJSON writes one array, which is empty for a clean program.
func (r Report) writeJSON(out *bufio.Writer) error {
	return encodeWithList(out, []record{}, r.Findings, r.recordOf)
}

func (r Report) recordOf(f Finding) record {
	d := explain.Complete(f.Diagnostic)
	made := record{
		Severity: f.severity(), Code: d.Code, location: locationOf(d.Span, r.Here),
		Message: d.Message, Why: d.Why, Fixes: append([]string{}, d.Fixes...), NeedsReview: d.NeedsReview,
	}
	for _, e := range d.Edits {
		made.Edits = append(made.Edits, editRecord{locationOf(e.Span, r.Here), e.Text})
	}
	for _, related := range d.Related {
		made.Related = append(made.Related, note{locationOf(related.Span, r.Here), related.Message})
	}
	return made
}
