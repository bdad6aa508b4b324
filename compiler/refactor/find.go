package refactor

import (
	"cmp"
	"path/filepath"
	"slices"

	"ex/compiler/diag"
	"ex/compiler/model"
	"ex/compiler/parallel"
	"ex/compiler/refactor/internal/pattern"
	"ex/compiler/source"
	"ex/compiler/syntax"
	"ex/compiler/view"
)

// Find returns the matches of a pattern in the code that the session may edit, in order of path and position.
// The doubts are warnings about other places that may match, but that analysis cannot judge.
func (r *Refactorer) Find(p *Pattern) (matches []source.Span, doubts diag.List, err error) {
	s := &step{Refactorer: r}
	found, doubts, err := s.find(p.parsed)
	if s.incomplete != nil {
		return nil, nil, r.drafts.RefuseIncomplete(s.incomplete)
	}
	p.found = map[source.Span]*pattern.Match{}
	for _, file := range found {
		for _, match := range file.matches {
			matches = append(matches, match.Span())
			p.found[match.Span()] = match
		}
	}
	return matches, doubts, err
}

// A finding is the matches in one file.
type finding struct {
	readFile
	matches []*pattern.Match
}

// find returns the matches that analysis vouches for, and a warning for each other place that may match.
func (r *step) find(p *pattern.Pattern) (found []finding, doubts diag.List, err error) {
	current := r.current()
	if p.Module != "" && current.moduleNamed(p.Module) == nil {
		return nil, nil, nil
	}
	isAdmitted := func(file *source.File) bool {
		path, _ := filepath.Rel(current.folder(), file.Path) // empty for a file on another volume
		return p.AdmitsPath(filepath.ToSlash(cmp.Or(path, file.Path)))
	}
	files := current.read(func(file *view.File) bool {
		return current.isEditable(file) && isAdmitted(file.Tree.File) && p.MayMatch(file.Tree)
	})
	if err := p.Resolve(current.findAll, current.usesUnknown); err != nil {
		return nil, nil, err
	}
	found = make([]finding, len(files))
	errs := make([]error, len(files))
	parallel.Each(len(files), func(index int) {
		defer parallel.Blame(files[index].tree.File.Path)
		found[index].readFile = files[index]
		found[index].matches, errs[index] = p.Find(files[index].tree, files[index].analysesOf)
	})
	if err := cmp.Or(errs...); err != nil {
		return nil, nil, err
	}
	for index := range found {
		found[index].matches = slices.DeleteFunc(found[index].matches, func(m *pattern.Match) bool {
			reason := doubtAbout(m)
			if reason != "" {
				doubts = append(doubts, mayMatch(m.Span(), reason))
			}
			return reason != ""
		})
	}
	for _, at := range slices.Concat(current.unparsed(p.Words()...), current.onBrokenLines(p.Words())) {
		if !slices.ContainsFunc(doubts, func(d diag.Diagnostic) bool { return d.Span.File == at.File && d.Span.Contains(at) }) {
			doubts = append(doubts, mayMatch(at, unparsedReason))
		}
	}
	for _, file := range r.outsideFiles() {
		matches, err := p.Find(file.tree, func(syntax.Node) []*model.File { return nil })
		if err != nil {
			return nil, nil, err
		}
		for _, m := range matches {
			doubts = append(doubts, mayMatch(m.Span(), file.reason()))
		}
	}
	doubts = slices.DeleteFunc(doubts, func(d diag.Diagnostic) bool { return !isAdmitted(d.Span.File) })
	return slices.DeleteFunc(found, func(f finding) bool { return len(f.matches) == 0 }), doubts, nil
}

// doubtAbout returns why analysis cannot vouch for a match, or "" if it can.
func doubtAbout(m *pattern.Match) string {
	switch {
	case hasSyntaxError(m.First().Tree, m.Span()):
		return unparsedReason
	case m.Files == nil:
		return deadReason
	case m.IsDisputed:
		return "it matches in some configurations, and not in others"
	case m.IsUnresolved():
		return "a name here does not resolve, so analysis cannot tell whether it is the pattern's"
	case m.HasUnsureSurrounding:
		return "analysis cannot tell whether the code around it matches the surrounding pattern"
	case m.Untyped.Exists():
		return "the type that --where asks about is not known"
	}
	return ""
}

func mayMatch(at source.Span, reason string) diag.Diagnostic {
	return diag.New(UnreachedCode, at, "this may match the pattern, and is left out").Because("%s", reason)
}

// usesUnknown reports whether live code has a word, not as a member's name, that means nothing.
func (c code) usesUnknown(word string) bool {
	return slices.ContainsFunc(c.names(word), func(name site) bool {
		return !name.isResolved() && name.node.Parent().Name() != name.node && name.isLive()
	})
}
