package refactor

import (
	"cmp"
	"slices"

	"ex/compiler/diag"
	"ex/compiler/edit"
	"ex/compiler/model"
	"ex/compiler/parallel"
	"ex/compiler/refactor/internal/pattern"
	"ex/compiler/source"
	"ex/compiler/syntax"
)

// Find returns the matches of a pattern in the code that the session may edit, in order of path and position.
// The doubts are warnings about other places that may match, but that analysis cannot judge.
func (r *Refactorer) Find(p *Pattern) (matches []source.Span, doubts diag.List, err error) {
	found, doubts, err := r.find(p.parsed)
	for _, file := range found {
		for _, match := range file.matches {
			matches = append(matches, match.Span())
		}
	}
	return matches, doubts, err
}

// A finding is the matches in one file.
type finding struct {
	tree    *syntax.Tree
	matches []*pattern.Match
}

// find returns the matches that analysis vouches for, and a warning for each other place that may match.
func (r *Refactorer) find(p *pattern.Pattern) (found []finding, doubts diag.List, err error) {
	views, err := r.viewsFor(p)
	if err != nil {
		return nil, nil, err
	}
	files := r.editable(cover(views))
	if err := p.Resolve(edit.Programs(views), func(word string) bool { return usesUnknown(files, word) }); err != nil {
		return nil, nil, err
	}
	found = make([]finding, len(files))
	errs := make([]error, len(files))
	parallel.Each(len(files), func(index int) {
		defer parallel.Blame(files[index].path())
		found[index].tree = files[index].tree
		found[index].matches, errs[index] = p.Find(files[index].tree, files[index].analysisOf)
	})
	if err := cmp.Or(errs...); err != nil {
		return nil, nil, err
	}
	for index := range found {
		found[index].matches = slices.DeleteFunc(found[index].matches, func(m *pattern.Match) bool {
			if m.File == nil {
				doubts = append(doubts, mayMatch(m, deadReason))
			} else if m.Untyped.Exists() {
				doubts = append(doubts, mayMatch(m, "the type that --where asks about is not known"))
			}
			return m.File == nil || m.Untyped.Exists()
		})
	}
	for _, file := range r.outsideFiles() {
		matches, err := p.Find(file.tree, func(syntax.Node) *model.File { return nil })
		if err != nil {
			return nil, nil, err
		}
		for _, m := range matches {
			doubts = append(doubts, mayMatch(m, file.reason()))
		}
	}
	return slices.DeleteFunc(found, func(f finding) bool { return len(f.matches) == 0 }), doubts, nil
}

func mayMatch(m *pattern.Match, reason string) diag.Diagnostic {
	return diag.New(UnreachedCode, m.Span(), "this may match the pattern, and is left out").Because("%s", reason)
}

// usesUnknown reports whether live code has a word, not as a member's name, that means nothing.
func usesUnknown(files []*covered, word string) bool {
	for _, c := range files {
		for name := range spelled(c.tree, word) {
			if !c.isResolved(name) && name.Parent().Name() != name && c.analysisOf(name) != nil {
				return true
			}
		}
	}
	return false
}
