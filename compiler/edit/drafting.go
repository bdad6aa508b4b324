package edit

import (
	"ex/compiler/diag"
	"ex/compiler/internal/drafting"
	"ex/compiler/source"
)

// drafter is a session as a refactoring sees it.
type drafter struct{ session *Session }

// Drafting is for package refactor. A transformer has no key, and cannot call it.
func (s *Session) Drafting(drafting.Key) drafting.Session[Target, FileChange] { return drafter{s} }

func (d drafter) Try(edits []Edit, files ...FileChange) (drafting.Draft[Target], error) {
	made, err := d.session.try(edits, files)
	if err != nil {
		return nil, err
	}
	return made, nil
}

func (d drafter) RequireEditable(at source.Span) (diag.Diagnostic, bool) {
	return d.session.requireEditable(at)
}

func (d drafter) RefuseIncomplete(err error) error { return d.session.refuseIncomplete(err) }
