// Package splice builds a text from an earlier one and replacements, and maps its offsets back.
package splice

import (
	"sort"
	"strings"

	"ex/compiler/internal/sealed"
	"ex/compiler/source"
)

// An Origin is the range of earlier text that some new text comes from.
type Origin struct {
	From, To uint32
	// Kept says that the new text is a copy of the range, and not written in its place.
	Kept bool
}

// Kept marks a part of an edit's text that stands for earlier code.
type Kept = sealed.Kept[source.Span]

// A Text is put together from parts, each with its origin. The zero value is empty, and is not to be copied.
type Text struct {
	text  strings.Builder
	parts []part
}

type part struct {
	start  uint32
	origin Origin
}

// Copy appends a range of the earlier text.
func (t *Text) Copy(earlier string, from, to uint32) {
	t.Append(earlier[from:to], Origin{From: from, To: to, Kept: true})
}

// Append appends text that has the given origin.
func (t *Text) Append(text string, origin Origin) {
	t.parts = append(t.parts, part{t.Len(), origin})
	t.text.WriteString(text)
}

// Len returns the length of the text so far.
func (t *Text) Len() uint32 { return uint32(t.text.Len()) }

// String returns the text so far.
func (t *Text) String() string { return t.text.String() }

// Back returns where the byte at offset comes from: one earlier offset if it is kept, and otherwise
// the whole range that was replaced. The text must have a part.
func (t *Text) Back(offset uint32) Origin {
	next := sort.Search(len(t.parts), func(index int) bool { return t.parts[index].start > offset })
	holder := t.parts[next-1]
	if !holder.origin.Kept {
		return holder.origin
	}
	at := min(holder.origin.From+offset-holder.start, holder.origin.To)
	return Origin{From: at, To: at, Kept: true}
}
