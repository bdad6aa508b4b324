// Package drafting declares what a refactoring can ask of an edit.Session, and a transformer cannot: a look at a step
// before it is taken. Package edit imports this one, so its types are type parameters here.
package drafting

import (
	"ex/compiler/diag"
	"ex/compiler/source"
)

// A Key opens a session to a refactoring. Only the importers of this package can make one.
type Key struct{ _ struct{} }

// A Session is a refactoring's side of an edit.Session.
type Session[Target, FileChange any] interface {
	// Try makes edits to a copy of the current code, and then creates, moves and deletes files, as Apply would.
	Try(edits []source.Edit, files ...FileChange) (Draft[Target], error)
	// RequireEditable returns why a place may not be changed, if that is so.
	RequireEditable(at source.Span) (reason diag.Diagnostic, editable bool)
	// RefuseIncomplete refuses edits for the error of a view, whose answer then lacks some configurations.
	RefuseIncomplete(err error) error
}

// A Draft is a step that has not been taken.
type Draft[Target any] interface {
	// Targets returns the code with the draft's edits, in the order of the session's targets.
	Targets() []Target
	// Start returns the offset, in the new text of its file, of the edit with the given index.
	Start(index int) uint32
	// Accept takes the step, unless a name would change its meaning.
	Accept() error
}
