package codemod

import (
	"bufio"
	"cmp"
	"fmt"
	"slices"

	"ex/compiler"
	"ex/compiler/diag"
	"ex/compiler/edit"
	"ex/compiler/model"
	"ex/compiler/parallel"
	"ex/compiler/source"
	"ex/compiler/syntax"
	"ex/transformers/codemod/pattern"
)

// maxShown is how many bytes of a match's first line a search prints.
const maxShown = 200

// A finding is the matches in one file.
type finding struct {
	tree    *syntax.Tree
	matches []*pattern.Match
}

// find returns the matches that analysis vouches for, and a warning for each other place that may match.
func (r *run) find(p *pattern.Pattern) (found []finding, doubts diag.List, err error) {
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

// search prints each match of a rule's pattern. Like any transformer that only reads, it goes on despite errors.
func (r *run) search(rule *rule, check bool) error {
	found, doubts, err := r.find(rule.pattern)
	if err != nil {
		return err
	}
	r.ctx.Report(doubts...)
	r.ctx.Report(errorsOf(r.session.Views()[0])...)
	if len(found) == 0 {
		r.explainSilence(rule)
		fmt.Fprintln(r.ctx.Job().Stderr, "no match")
		return nil
	}
	here := source.CurrentFolder()
	err = r.ctx.WriteResult("", func(out *bufio.Writer) error {
		for _, f := range found {
			for _, m := range f.matches {
				at := m.Span().Position()
				at.Path = here.Shorten(at.Path)
				fmt.Fprintf(out, "%s: %s\n", at, source.Abridge(m.Span().Text(), maxShown, " …"))
			}
		}
		return nil
	})
	if err == nil && check {
		return compiler.ErrFindings
	}
	return err
}

// explainSilence warns of what is the likely cause when a pattern matches nothing.
func (r *run) explainSilence(rule *rule) {
	for _, name := range rule.pattern.UnknownTypes() {
		r.ctx.Report(diag.New(IdleRule, source.Span{}, "%v", rule.blame(fmt.Errorf("nothing matches, and no type is named `%s`", name))))
	}
}
