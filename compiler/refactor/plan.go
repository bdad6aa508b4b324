package refactor

import (
	"slices"
	"strings"

	"ex/compiler/edit"
)

// A library's users get its rules after all of them have been applied to the library. So what one rule has made may be
// gone again, under a name that only a later rule tells:
//
//	Rect::w=width // the library has neither Rect::w nor Rect::width,
//	Rect=Box      // but Box::width

// later returns the planned refactorings that follow one.
func (r *Refactorer) later(refactoring Refactoring) []Refactoring {
	index := slices.Index(r.plan, refactoring)
	if index < 0 {
		return nil
	}
	return r.plan[index+1:]
}

// migrateAhead brings the uses of a name up to date if later rules have renamed or rewritten its successor.
// It reports whether they have.
func (r *step) migrateAhead(rule *renaming) (found bool, err error) {
	owner, name := splitName(rule.from)
	path := owner + rule.to
	for _, next := range r.later(rule) {
		_, current := splitName(path)
		switch next := next.(type) {
		case *rewriting:
			if next.pattern.Spells(current) {
				return true, r.respellUnresolved(name, current)
			}
		case *renaming:
			path = next.follow(path)
			if successors := r.current().findAll(path); successors != nil {
				_, last := splitName(path)
				return true, r.migrate(rule, last, successors[0])
			}
		}
	}
	return false, nil
}

// follow returns what a rule makes of a qualified name. Either may leave out names at its start.
func (rule *renaming) follow(path string) string {
	isSeparator := func(r rune) bool { return r == ':' || r == '.' }
	renamed := strings.FieldsFunc(rule.from, isSeparator)
	names := strings.FieldsFunc(path, isSeparator)
	offset := 0
	for index, name := range names {
		offset += strings.Index(path[offset:], name)
		shared := min(index+1, len(renamed))
		if shared > 0 && slices.Equal(names[index+1-shared:index+1], renamed[len(renamed)-shared:]) {
			return path[:offset] + rule.to + path[offset+len(name):]
		}
		offset += len(name)
	}
	return path
}

// respellUnresolved gives the names that mean nothing the spelling that a later pattern looks for.
// They still mean nothing, so the result is refused if the pattern leaves one.
func (r *step) respellUnresolved(from, to string) error {
	var edits []edit.Edit
	for _, name := range r.current().names(from) {
		if !name.isResolved() && name.isLive() {
			edits = append(edits, edit.Edit{Span: name.node.Span(), Text: to})
		}
	}
	if edits == nil {
		return nil
	}
	draft, err := r.drafts.Try(edits)
	if err != nil {
		return err
	}
	r.result.Mended = true
	return r.accept(draft)
}
