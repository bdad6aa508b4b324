package pattern

import (
	"fmt"
	"slices"
	"strings"

	"ex/compiler/edit"
	"ex/compiler/internal/layout"
	"ex/compiler/internal/textfile"
	"ex/compiler/source"
	"ex/compiler/syntax"
)

// A Rewrite replaces the matches in one file. Its edits are a proposal: [Rewrite.Review] looks at their
// result, and has the next ones mend or leave out each place that did not come out as meant.
type Rewrite struct {
	template *Template
	tree     *syntax.Tree
	matches  []*Match

	skips     map[int]*Skip
	repairs   map[site]repair
	qualified map[site]bool
	// casts has the code that converts a value, with a variable in the value's place.
	casts map[valueSite]syntax.Node
	// renderings go with the last edits. Those that only move comments have none.
	renderings []*renderer
	reviews    int
	// sameWords remembers which nodes of the replacement and the pattern have the same [ownWords].
	sameWords map[[2]syntax.Node]bool
}

// A Skip is a match that is left as it is.
type Skip struct {
	Span source.Span
	// Reason is empty for a match that needs no change.
	Reason string
	// Cause, if set, is the place of the declaration that is in the way.
	Cause source.Span
}

// A site is one node of the replacement at one match.
type site struct {
	match   int
	written syntax.NodeID
}

// Rewrite starts on matches that [Pattern.Find] gave for one tree.
func (t *Template) Rewrite(tree *syntax.Tree, matches []*Match) *Rewrite {
	r := &Rewrite{
		template:  t,
		tree:      tree,
		matches:   matches,
		skips:     map[int]*Skip{},
		repairs:   map[site]repair{},
		qualified: map[site]bool{},
		casts:     map[valueSite]syntax.Node{},
		sameWords: map[[2]syntax.Node]bool{},
	}
	effects := t.language.Effects(tree)
	for index, m := range matches {
		replacement := t.readings[m.form].form
		check := evaluationCheck{t.language, m, replacement, effects}
		code, how := check.change()
		guarding := check.changedGuard(t.readings[m.form].guardChanges)
		isStatement := holdsStatements(m.First().Parent()) || isBranch(m.First())
		givesStatements := replacement.isRun() || m.form.isValue() && !replacement.isValue()
		switch {
		case how != "":
			r.skip(index, "the rewrite would %s `%s`, where side effects may make that matter", how, brief(code))
		case guarding != "":
			r.skip(index, "the rewrite would %s", guarding)
		case m.dropsOptionalChain(replacement):
			r.skip(index, "the rewrite has no place for the `?.` here")
		case givesStatements && !isStatement:
			r.skip(index, "the rewrite gives statements, and this is part of a larger piece of code")
		}
	}
	return r
}

func (r *Rewrite) skip(index int, format string, args ...any) *Skip {
	r.skips[index] = &Skip{Span: r.matches[index].Span(), Reason: fmt.Sprintf(format, args...)}
	return r.skips[index]
}

// Skips returns the matches that are left out, in source order.
func (r *Rewrite) Skips() []Skip {
	var all []Skip
	for index := range r.matches {
		if skip := r.skips[index]; skip != nil && skip.Reason != "" {
			all = append(all, *skip)
		}
	}
	return all
}

// Edits returns the edits for every match that is not skipped.
func (r *Rewrite) Edits() ([]edit.Edit, error) {
	edits := make([]edit.Edit, 0, len(r.matches))
	r.renderings = make([]*renderer, 0, len(r.matches))
	done := uint32(0)
	size := 0
	for index, m := range r.matches {
		if r.skips[index] != nil || m.Span().Start < done {
			continue
		}
		at := r.replaced(m)
		done = at.End
		rendering, comments := r.render(index)
		size += len(rendering.text)
		if size > source.MaxFileSize {
			return nil, fmt.Errorf("after the rewrite of %s, %w", source.DisplayPath(r.tree.File.Path), textfile.ErrTooLarge)
		}
		if comments != nil {
			edits = append(edits, above(m, at, comments))
			r.renderings = append(r.renderings, nil)
		}
		edits = append(edits, edit.Edit{Span: at, Text: string(rendering.text), Kept: rendering.kept})
		r.renderings = append(r.renderings, rendering)
	}
	return edits, nil
}

// replaced returns the span that a match's replacement takes. Deleted statements take their lines and comments with them.
func (r *Rewrite) replaced(m *Match) source.Span {
	if r.deletes(m) && holdsStatements(m.First().Parent()) {
		return edit.Delete(m.code().first(), m.code().last()).Span
	}
	return r.template.readings[m.form].withOuterComments(m)
}

// deletes reports whether a match's replacement is no code at all.
func (r *Rewrite) deletes(m *Match) bool {
	f := frame{match: m}
	return f.isEmpty(r.template.readings[m.form].root)
}

// render writes an outermost match's replacement, and returns the comments that have no place in it.
func (r *Rewrite) render(index int) (rendering *renderer, displaced []string) {
	m := r.matches[index]
	attempt := func(loose map[uint32]bool) *renderer {
		rendering := &renderer{output: output{tree: r.tree, layout: layout.At(m.Span())}, rewrite: r, loose: loose}
		rendering.dropped = map[uint32]bool{}
		rendering.replace(index, m.code().first())
		return rendering
	}
	rendering = attempt(nil)
	comments := r.tree.CommentsIn(r.replaced(m).Start, r.replaced(m).End)
	loose := map[uint32]bool{}
	for _, comment := range comments {
		loose[comment.Start] = true
	}
	for _, kept := range rendering.kept {
		for _, comment := range r.tree.CommentsIn(kept.From.Start, kept.From.End) {
			delete(loose, comment.Start)
		}
	}
	if len(loose) > 0 {
		rendering = attempt(loose)
	}
	texts := slices.Clone(r.template.readings[m.form].outside)
	for _, comment := range comments {
		if loose[comment.Start] && !rendering.dropped[comment.Start] {
			texts = append(texts, commentText(r.tree, comment))
		}
	}
	if rendering.afterItem != "" {
		texts = append(texts, strings.TrimSpace(rendering.afterItem))
		rendering.afterItem = ""
	}
	for _, text := range texts {
		if isInline(text) && len(rendering.text) > 0 {
			rendering.write(" " + text)
		} else {
			displaced = append(displaced, text)
		}
	}
	if rendering.needsBreak && !layout.IsBlank(r.tree.File.Text[r.replaced(m).End:]) {
		rendering.write(" ")
	}
	return rendering, displaced
}
