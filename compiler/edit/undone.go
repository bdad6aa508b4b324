package edit

import (
	"fmt"
	"slices"
	"strings"

	"ex/compiler/diag"
	"ex/compiler/internal/evaluation"
	"ex/compiler/internal/loading"
)

// Leave notes places that need the change, or may, and that the edits leave as they are. Each is a warning that says why.
// While there is one, [Session.Finish] writes nothing unless the options allow a partial change.
// Withdraw takes the places back, for when a later step has dealt with them.
func (s *Session) Leave(places ...diag.Diagnostic) (withdraw func()) {
	index := len(s.left)
	s.left = append(s.left, places)
	return func() { s.left[index] = nil }
}

// leaveUnreadFiles notes each file that may be edited, and that cannot be read, is no text, or is past a limit of the parser.
// Unlike the code around a syntax error, it cannot even be searched for a word.
func (s *Session) leaveUnreadFiles() {
	rules := evaluation.RulesOf(s.ctx.Language())
	for _, target := range s.current {
		for _, file := range target.Files {
			tree := file.Tree
			if !tree.Diagnostics.HasErrors() || !s.Editable(tree.File.Path) {
				continue
			}
			isBinary := strings.ContainsRune(tree.File.Text, 0)
			index := slices.IndexFunc(tree.Diagnostics, func(d diag.Diagnostic) bool {
				return d.Code == loading.UnreadableFile || rules.IsOverLimit(d.Code) || isBinary && d.Code.IsError()
			})
			if index >= 0 {
				cause := tree.Diagnostics[index]
				s.Leave(diag.New(unreadFile, cause.Span, "this file is left out: %s", cause.Message).Because("%s", cause.Why))
			}
		}
	}
}

// undone returns the places that are left, in order.
func (s *Session) undone() diag.List { return slices.Concat(s.left...).Sorted() }

// isHalfDone reports whether places are left, and the user has not allowed that.
func (s *Session) isHalfDone() bool { return !s.options.Partial && len(s.undone()) > 0 }

// refuseHalfDone refuses the edits with an error for each place that is left, since --quiet shows no warning.
func (s *Session) refuseHalfDone() error {
	places := s.undone()
	for index, d := range places {
		d.Message = fmt.Sprintf("%s (%s)", d.Message, d.Code)
		d.Code = halfDone
		places[index] = d
	}
	return s.Refuse(places...)
}
