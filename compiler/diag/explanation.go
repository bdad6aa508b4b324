package diag

import (
	"embed"
	"io/fs"

	"ex/internal/explain"
)

//go:embed explain/*.md
var explanations embed.FS

// Explanations returns what `ex explain` shows: a Markdown page for each built-in code, such as explain/E1007.md.
func Explanations() fs.FS { return explanations }

// Completed returns d with the reason and the fixes of its code's explanation, where it has none of its own.
func (d Diagnostic) Completed() Diagnostic {
	if d.Why != "" && len(d.Fixes) > 0 {
		return d
	}
	explanation, _ := explain.Find(explanations, string(d.Code))
	if d.Why == "" {
		d.Why = explanation.Why
	}
	if len(d.Fixes) == 0 {
		d.Fixes = explanation.Fixes
	}
	return d
}
