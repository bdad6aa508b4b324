package indexer

import (
	"cmp"
	"iter"
	"slices"

	"ex/compiler/model"
	"ex/compiler/source"
)

// An occurrence is a reference with its place. One that is implicit covers no text.
type occurrence struct {
	model.Reference
	start, end   uint32
	line, column int
}

// occurrences yields all that a file defines and uses, in source order. An occurrence is valid until the next.
func occurrences(file *model.File) iter.Seq[*occurrence] {
	return func(yield func(*occurrence) bool) {
		lines := lineCursor{file: file.Tree.File, starts: file.Tree.File.LineStarts()}
		emit := func(o *occurrence) bool {
			o.line, o.column = lines.moveTo(o.start)
			return yield(o)
		}
		implicit := implicitOccurrences(file)
		var written occurrence
		for r := range file.References() {
			span := r.Span()
			for ; len(implicit) > 0 && implicit[0].start < span.Start; implicit = implicit[1:] {
				if !emit(&implicit[0]) {
					return
				}
			}
			written = occurrence{Reference: r, start: span.Start, end: span.End}
			if !emit(&written) {
				return
			}
		}
		for index := range implicit {
			if !emit(&implicit[index]) {
				return
			}
		}
	}
}

// A lineCursor finds the lines of offsets that mostly rise, without a search for each.
type lineCursor struct {
	file   *source.File
	starts []uint32
	index  int
}

// moveTo returns the line and the column of an offset, both from 1.
func (c *lineCursor) moveTo(offset uint32) (line, column int) {
	if offset < c.starts[c.index] {
		c.index = c.file.Position(offset).Line - 1
	}
	for c.index+1 < len(c.starts) && c.starts[c.index+1] <= offset {
		c.index++
	}
	return c.index + 1, int(offset-c.starts[c.index]) + 1
}

// implicitOccurrences returns the implicit uses, and the definitions of symbols whose name is not written.
// The links of a chain such as `a + b + c` start at one place, and are listed once.
func implicitOccurrences(file *model.File) []occurrence {
	found := make([]occurrence, 0, len(file.ImplicitReferences()))
	for _, symbol := range file.Symbols {
		if r, ok := file.ReferenceOf(file.Tree.Node(symbol.Ident)); !ok || r.Symbol != symbol {
			r = model.Reference{File: file, Symbol: symbol, ID: symbol.Decl, Role: model.Definition, Implicit: true}
			found = append(found, occurrence{Reference: r, start: symbol.Span().Start, end: symbol.Span().Start})
		}
	}
	for _, r := range file.ImplicitReferences() {
		start := r.Node().Token().Start
		found = append(found, occurrence{Reference: r, start: start, end: start})
	}
	slices.SortStableFunc(found, func(a, b occurrence) int {
		if a.start != b.start {
			return cmp.Compare(a.start, b.start)
		}
		return cmp.Or(
			cmp.Compare(a.Role, b.Role),
			a.Symbol.Span().Compare(b.Symbol.Span()),
			cmp.Compare(a.Symbol.Name, b.Symbol.Name),
		)
	})
	return slices.CompactFunc(found, func(a, b occurrence) bool {
		return a.start == b.start && a.Symbol == b.Symbol && a.Role == b.Role
	})
}

// name returns the occurrence's text, or the symbol's name if none is written.
func (o *occurrence) name() string {
	if o.Implicit {
		return o.Symbol.Name
	}
	return o.File.Tree.File.Text[o.start:o.end]
}
