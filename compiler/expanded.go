package compiler

import (
	"slices"
	"sort"
	"strings"

	"ex/compiler/diag"
	"ex/compiler/internal/macrokit"
	"ex/compiler/internal/splice"
	"ex/compiler/source"
	"ex/compiler/syntax"
)

// expansionTitle starts the path of the file in which a diagnostic shows an expansion.
const expansionTitle = "the expansion of #"

// An expandedFile relates a file as it is written to its text with one round of expansions in place.
type expandedFile struct {
	tree       *syntax.Tree
	expansions []Expansion
	failures   diag.List
	// text is the expanded text.
	text *splice.Text
	// starts has the offset of each expansion in the expanded text, and syntaxErrors what parsing that reported.
	starts       []uint32
	syntaxErrors diag.List
}

// expandedFiles are the files that have expansions, by path.
type expandedFiles map[string]*expandedFile

// expand returns the expanded text.
func (f *expandedFile) expand() string {
	written := f.tree.File.Text
	f.text = new(splice.Text)
	var copied uint32
	for _, expansion := range f.expansions {
		f.text.Copy(written, copied, expansion.Span.Start)
		f.starts = append(f.starts, f.text.Len())
		f.text.Append(expansion.Text, splice.Origin{From: expansion.Span.Start, To: expansion.Span.End})
		copied = expansion.Span.End
	}
	f.text.Copy(written, copied, uint32(len(written)))
	return f.text.String()
}

// before returns the index of the last expansion that starts at or before an expanded offset, or -1.
func (f *expandedFile) before(offset uint32) int {
	return sort.Search(len(f.starts), func(index int) bool { return f.starts[index] > offset }) - 1
}

func (f *expandedFile) end(index int) uint32 {
	return f.starts[index] + uint32(len(f.expansions[index].Text))
}

// written returns the bytes that an expanded byte comes from: itself, or a whole use.
func (f *expandedFile) written(offset uint32) (start, end uint32) {
	origin := f.text.Back(offset)
	if origin.Kept {
		return origin.From, origin.From + 1
	}
	return origin.From, origin.To
}

func (files expandedFiles) of(span source.Span) *expandedFile {
	if span.File == nil {
		return nil
	}
	return files[span.File.Path]
}

// writtenSpan returns the place in the written text of a span of the expanded one.
func (files expandedFiles) writtenSpan(span source.Span) source.Span {
	f := files.of(span)
	if f == nil {
		return span
	}
	start, _ := f.written(span.Start)
	if span.End == span.Start {
		return f.tree.File.Span(start, start)
	}
	_, end := f.written(span.End - 1)
	return f.tree.File.Span(start, end)
}

// moveBack returns a diagnostic of the expanded program with the places of the written one.
// One that an expansion causes is at its use, with a note that shows the expansion.
func (files expandedFiles) moveBack(d diag.Diagnostic) diag.Diagnostic {
	moved := d
	moved.Span, moved.Related = files.writtenSpan(d.Span), slices.Clone(d.Related)
	hasExpansion := false
	for index, note := range d.Related {
		moved.Related[index].Span = files.writtenSpan(note.Span)
		hasExpansion = hasExpansion || note.Span.File != nil && strings.HasPrefix(note.Span.File.Path, expansionTitle)
	}
	f := files.of(d.Span)
	if f == nil {
		return moved
	}
	index := f.before(d.Span.Start)
	if index < 0 || d.Span.Start >= f.end(index) && !f.isNewSyntaxError(d) {
		return moved
	}
	expansion := f.expansions[index]
	moved.Span = expansion.Span
	if hasExpansion {
		return moved
	}
	shown := source.NewFile(expansionTitle+macrokit.NameOf(expansion.Use), expansion.Text)
	within := func(offset uint32) uint32 { return min(offset, f.end(index)) - f.starts[index] }
	return moved.See(shown.Span(within(d.Span.Start), within(d.Span.End)), "the macro stands for this code")
}

// isNewSyntaxError reports whether d is a syntax error in a file that had none. An expansion that
// stops short or closes too much only shows in the code after it.
func (f *expandedFile) isNewSyntaxError(d diag.Diagnostic) bool {
	return !f.tree.Diagnostics.HasErrors() && d.Code.IsError() &&
		slices.ContainsFunc(f.syntaxErrors, func(e diag.Diagnostic) bool { return e.Span == d.Span && e.Code == d.Code })
}

// absorb puts the next round's expansions into those that hold their uses. It leaves starts out of date.
func (files expandedFiles) absorb(next []Expansion) {
	for len(next) > 0 {
		f, index := files.of(next[0].Span), -1
		if f != nil {
			index = f.before(next[0].Span.Start)
		}
		if index < 0 || next[0].Span.End > f.end(index) {
			next = next[1:]
			continue
		}
		outer, file := &f.expansions[index], next[0].Span.File
		var text strings.Builder
		copied, end := f.starts[index], f.end(index)
		for ; len(next) > 0 && next[0].Span.File == file && next[0].Span.End <= end; next = next[1:] {
			text.WriteString(file.Text[copied:next[0].Span.Start])
			text.WriteString(next[0].Text)
			copied = next[0].Span.End
		}
		outer.Text = text.String() + file.Text[copied:end]
	}
}
