package check

import (
	"bufio"
	"encoding/json"
	"path/filepath"

	"ex/compiler/diag"
	"ex/compiler/source"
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
	Related []note   `json:"related,omitempty"`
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
func writeJSON(out *bufio.Writer, list diag.List) error {
	records, here := make([]record, len(list)), source.CurrentFolder()
	for index, d := range list {
		d = d.Completed()
		r := record{d.Code.Severity(), d.Code, locationOf(d.Span, here), d.Message, d.Why, append([]string{}, d.Fixes...), nil}
		for _, related := range d.Related {
			r.Related = append(r.Related, note{locationOf(related.Span, here), related.Message})
		}
		records[index] = r
	}
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(records)
}
