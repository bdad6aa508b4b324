package edit

import (
	"cmp"
	"slices"

	"ex/compiler/model"
	"ex/compiler/source"
)

// hasBecome reports whether a symbol before the draft has become one after it. Their keys cannot tell: an edit
// changes the key of what it renames, and can give that key to another symbol. So this follows the declaration's text.
func (d *draftStep) hasBecome(before, after *model.Symbol) bool {
	switch {
	case before == after:
		return true
	case (before.Resolved() != before || after.Resolved() != after) && d.areOneTarget(before.Resolved(), after.Resolved()):
		return true
	case before.File == nil || after.File == nil:
		return before.File == after.File && before.Name == after.Name
	case before.File.Tree == after.File.Tree && before.Ident == after.Ident && before.Ident != 0:
		return true
	}
	start := before.Span().Start
	file, at := d.revisions[after.File.Path()].trace(after.Span().Start)
	inPlace := before.File.Path() == cmp.Or(file, after.File.Tree.File).Path && at.From <= start && start <= at.To
	switch {
	case inPlace && (at.Kept || before.Name == after.Name):
		return true
	case before.Kind == model.Namespace && after.Kind == model.Namespace:
		return d.isSameNamespace(before, after)
	case before.Is(model.Local) || at.Kept && before.Ident != 0:
		return false
	}
	// A declaration that an edit writes anew, in whatever file, takes the place of one with its name that an edit removes.
	return slices.Equal(before.Path(), after.Path()) && (before.Ident == 0 || d.removes(before.Span()))
}

// areOneTarget reports whether a name that has come to go through other aliases still leads to the same declaration.
func (d *draftStep) areOneTarget(before, after *model.Symbol) bool {
	return before.Kind != model.Alias && after.Kind != model.Alias && d.hasBecome(before, after)
}

// removes reports whether an edit replaces a name of the text before the draft.
func (d *draftStep) removes(name source.Span) bool {
	return slices.ContainsFunc(d.edits, func(e Edit) bool {
		return e.Span.File.Path == name.File.Path && e.Span.Start < name.End && name.Start < e.Span.End
	})
}

// isSameNamespace goes by names, since each reading may have another of the places that open a namespace.
func (d *draftStep) isSameNamespace(before, after *model.Symbol) bool {
	for before != nil && after != nil {
		name := after.Name
		if after.File != nil && after.Ident != 0 {
			name = d.formerSpan(after.Span()).Text()
		}
		if name != before.Name {
			return false
		}
		before = before.Parent
		after = after.Parent
	}
	return before == after
}

// formerSpan returns the place of a name before the draft. A name that an edit writes has only its new place.
func (d *draftStep) formerSpan(name source.Span) source.Span {
	r := d.revisions[name.File.Path]
	file, at := r.trace(name.Start)
	if r == nil || !at.Kept {
		return name
	}
	if respelled, found := r.kept[[2]uint32{name.Start, name.End}]; found {
		return respelled
	}
	return file.Span(at.From, min(at.From+name.End-name.Start, uint32(len(file.Text))))
}
