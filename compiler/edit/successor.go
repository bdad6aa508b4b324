package edit

import (
	"slices"

	"ex/compiler/model"
	"ex/compiler/source"
)

// hasBecome reports whether a symbol before the draft has become one after it. Their keys cannot tell: an edit
// changes the key of what it renames, and can give that key to another symbol. So this follows the declaration's text.
func (d *Draft) hasBecome(before, after *model.Symbol) bool {
	switch {
	case before == after:
		return true
	case before.File == nil || after.File == nil:
		return before.File == after.File && before.Name == after.Name
	case before.File.Tree == after.File.Tree && before.Ident == after.Ident && before.Ident != 0:
		return true
	}
	start := before.Span().Start
	at := d.revisions[after.File.Path()].back(after.Span().Start)
	inPlace := before.File.Path() == after.File.Path() && at.From <= start && start <= at.To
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

// removes reports whether an edit replaces a name of the text before the draft.
func (d *Draft) removes(name source.Span) bool {
	return slices.ContainsFunc(d.edits, func(e Edit) bool {
		return e.Span.File.Path == name.File.Path && e.Span.Start < name.End && name.Start < e.Span.End
	})
}

// isSameNamespace goes by names, since each reading may have another of the places that open a namespace.
func (d *Draft) isSameNamespace(before, after *model.Symbol) bool {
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
func (d *Draft) formerSpan(name source.Span) source.Span {
	r := d.revisions[name.File.Path]
	if r == nil || !r.back(name.Start).Kept {
		return name
	}
	start := r.back(name.Start).From
	if respelled, found := r.kept[[2]uint32{name.Start, name.End}]; found {
		return respelled
	}
	return r.before.Span(start, min(start+name.End-name.Start, uint32(len(r.before.Text))))
}
