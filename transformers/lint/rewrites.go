package lint

import (
	"cmp"
	"slices"
	"strings"

	"ex/compiler"
	"ex/compiler/diag"
	"ex/compiler/edit"
	"ex/compiler/refactor"
	"ex/compiler/source"
)

// rewrite returns the verified edits of the pattern's rewrite, in order of place. There are none if they would break the program.
func (p pattern) rewrite(ctx *compiler.TransformerContext) []edit.Edit {
	quiet := ctx.Derive(compiler.Change{}) // a match that is skipped is still a finding, and needs no warning
	session, err := edit.Begin(quiet, &edit.Options{Partial: true})
	if err != nil {
		return nil
	}
	_, err = refactor.New(quiet, session).Apply(p.Refactoring)
	if err != nil {
		return nil
	}
	changes, err := session.Changes()
	if err != nil {
		return nil
	}
	var edits []edit.Edit
	for _, change := range changes {
		edits = append(edits, byLine(change)...)
	}
	return edits
}

// byLine cuts an edit of whole lines into one for each, if it keeps their number and each stays a line of its own.
func byLine(change edit.Edit) []edit.Edit {
	before := slices.Collect(strings.Lines(change.Span.Text()))
	after := slices.Collect(strings.Lines(change.Text))
	if len(before) != len(after) {
		return []edit.Edit{change}
	}
	edits := make([]edit.Edit, len(before))
	start := change.Span.Start
	for index, line := range before {
		end := start + uint32(len(line))
		edits[index] = edit.Edit{Span: change.Span.File.Span(start, end), Text: after[index]}
		start = end
	}
	return edits
}

// attach gives each finding the edits on its lines. Both lists are in order of place.
// An edit that also rewrites a match on another line needs review, since a comment may allow that match.
func attach(found diag.List, edits []edit.Edit) {
	for index := range found {
		match := found[index].Span
		first, _ := slices.BinarySearchFunc(edits, match, func(e edit.Edit, match source.Span) int {
			return cmp.Or(cmp.Compare(e.Span.File.Path, match.File.Path), cmp.Compare(e.Span.End, match.Start+1))
		})
		last := first
		for last < len(edits) && overlap(edits[last].Span, match) {
			last++
		}
		if first == last {
			continue
		}
		changed := match.File.Span(edits[first].Span.Start, edits[last-1].Span.End)
		isShared := func(other diag.Diagnostic) bool {
			return overlap(other.Span, changed) && other.Span.Position().Line != match.Position().Line
		}
		found[index].Edits = edits[first:last:last]
		found[index].NeedsReview = slices.ContainsFunc(found[max(index-1, 0):min(index+2, len(found))], isShared)
	}
}

func overlap(a, b source.Span) bool {
	return a.File.Path == b.File.Path && a.Start < b.End && b.Start < a.End
}

// describeFixes says in each finding what the rewrite does. It quotes the edit, or else the rule: filling in the
// rule's variables would give other code, such as `n + 1 * 2` for `$A * 2`.
func (p pattern) describeFixes(found diag.List) {
	for index, d := range found {
		if *p.Rewrite == "" {
			found[index] = d.Fix("remove it")
			continue
		}
		code := cmp.Or(replacementOf(d), *p.Rewrite)
		found[index] = d.Fix("rewrite it as `%s`", strings.Join(strings.Fields(code), " "))
	}
}

// replacementOf returns what a finding's edits put in its place, or "" if they also change other code.
func replacementOf(d diag.Diagnostic) string {
	if len(d.Edits) != 1 || d.Edits[0].Span.Start > d.Span.Start || d.Edits[0].Span.End < d.Span.End {
		return ""
	}
	change := d.Edits[0]
	text := change.Span.File.Text
	rest, keepsStart := strings.CutPrefix(change.Text, text[change.Span.Start:d.Span.Start])
	code, keepsEnd := strings.CutSuffix(rest, text[d.Span.End:change.Span.End])
	if !keepsStart || !keepsEnd {
		return ""
	}
	return code
}
