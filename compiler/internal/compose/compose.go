// Package compose puts new code together from text and from copies of old code, and turns it into edits.
// An edit knows which of its parts are copies, so verification can hold their names to what they meant.
package compose

import (
	"cmp"
	"slices"
	"strings"

	"ex/compiler/internal/layout"
	"ex/compiler/internal/splice"
	"ex/compiler/source"
	"ex/compiler/syntax"
)

// Code is new text in pieces.
type Code []piece

type piece struct {
	text string
	// from is the old code that the piece stands for, if any.
	from source.Span
	// isOpen marks a copy that has no text yet, since other changes may lie within it.
	isOpen bool
}

// Text returns code that is new.
func Text(text string) Code { return Code{{text: text}} }

// Copy returns old code, with the changes that are made within it.
func Copy(old source.Span) Code { return Code{{from: old, isOpen: true}} }

// Respell returns a new spelling of an old name, which has to keep its meaning.
func Respell(name source.Span, spelling string) Code { return Code{{text: spelling, from: name}} }

// Join returns the parts as one piece of code.
func Join(parts ...Code) Code { return slices.Concat(parts...) }

// String returns the text, with each copy as it was.
func (c Code) String() string {
	var text strings.Builder
	for _, p := range c {
		if p.isOpen {
			text.WriteString(p.from.Text())
		}
		text.WriteString(p.text)
	}
	return text.String()
}

// A Change puts code in the place of a span. Changes can nest, as these two calls do:
//
//	pair(pair(1, 2), 3) → pair(3, pair(2, 1))
//
// An inner change shows where the outer one copies its place, and is lost otherwise.
type Change struct {
	At   source.Span
	Code Code
}

// Insert returns the change that adds code at an offset. Insertions at one place keep their order.
func Insert(file *source.File, offset uint32, code Code) Change {
	return Change{file.Span(offset, offset), code}
}

// changes are in order of place. An insertion comes before the others at its place, and an outer change before an inner.
type changes []Change

func sorted(all []Change) changes {
	reach := func(c Change) int64 {
		if c.At.Start == c.At.End {
			return source.MaxFileSize + 1
		}
		return int64(c.At.End)
	}
	all = slices.Clone(all)
	slices.SortStableFunc(all, func(a, b Change) int {
		return cmp.Or(compareStarts(a, b.At), cmp.Compare(reach(b), reach(a)))
	})
	return all
}

func compareStarts(c Change, at source.Span) int {
	return cmp.Or(strings.Compare(c.At.File.Path, at.File.Path), cmp.Compare(c.At.Start, at.Start))
}

// Edits returns an edit for each outermost change.
func Edits(all []Change) []source.Edit {
	inOrder := sorted(all)
	var edits []source.Edit
	var last source.Span
	for _, change := range inOrder {
		isInLast := last.File != nil && last.File.Path == change.At.File.Path && change.At.Start < last.End && change.At.End <= last.End
		if isInLast {
			continue
		}
		last = change.At
		var text strings.Builder
		var kept []splice.Kept
		for _, p := range inOrder.expand(nil, change.Code, change.At) {
			if p.from.File != nil && p.text != "" {
				kept = append(kept, splice.Kept{From: p.from, Start: text.Len(), End: text.Len() + len(p.text)})
			}
			text.WriteString(p.text)
		}
		edits = append(edits, source.Edit{Span: change.At, Text: text.String(), Kept: kept})
	}
	return edits
}

// CopyWith returns old code with the given changes, and with no others.
func CopyWith(old source.Span, within []Change) Code {
	return sorted(within).expand(nil, Copy(old), source.Span{})
}

// expand appends code, which is that of the change at the place owner, with the text of its copies.
func (all changes) expand(to, code Code, owner source.Span) Code {
	for _, p := range code {
		if !p.isOpen {
			to = append(to, p)
			continue
		}
		rest := p.from
		first, _ := slices.BinarySearchFunc(all, rest, compareStarts)
		for _, inner := range all[first:] {
			if inner.At.File.Path != rest.File.Path || inner.At.Start >= rest.End {
				break
			}
			if inner.At == owner || inner.At.Start < rest.Start || inner.At.End > rest.End {
				continue
			}
			before := rest.File.Span(rest.Start, inner.At.Start)
			to = all.expand(append(to, piece{text: before.Text(), from: before}), inner.Code, inner.At)
			rest.Start = inner.At.End
		}
		to = append(to, piece{text: rest.Text(), from: rest})
	}
	return to
}

// Shift returns the changes that give the lines of some code, but for its first, the indentation and the line ends
// of another place. The lines within a string or a macro's text stay as they are.
func Shift(tree *syntax.Tree, code source.Span, to layout.Layout) []Change {
	from := layout.At(code)
	text := tree.File.Text
	var shifts []Change
	for start := code.Start; from != to; {
		length := strings.IndexByte(text[start:code.End], '\n')
		if length < 0 {
			break
		}
		lineFeed := start + uint32(length)
		start = lineFeed + 1
		if !layout.IsFreeBreak(tree, lineFeed) {
			continue
		}
		lineEnd := tree.File.Span(uint32(len(strings.TrimSuffix(text[:lineFeed], "\r"))), start)
		written := to.LineEnd
		if strings.HasPrefix(text[start:code.End], from.Indent) && !layout.IsBlank(text[start:]) {
			lineEnd.End += uint32(len(from.Indent))
			written += to.Indent
		}
		shifts = append(shifts, Change{lineEnd, Text(written)})
	}
	return shifts
}

// Replacing returns the code with other code in the place of a part of one of its copies.
func (c Code) Replacing(part source.Span, other Code) Code {
	index := slices.IndexFunc(c, func(p piece) bool { return p.isOpen && p.from.Contains(part) })
	whole := c[index].from
	return Join(c[:index], Copy(whole.File.Span(whole.Start, part.Start)), other, Copy(whole.File.Span(part.End, whole.End)), c[index+1:])
}
