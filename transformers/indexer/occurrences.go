package indexer

import (
	"cmp"
	"iter"
	"slices"

	"ex/compiler/model"
)

// An occurrence is a reference with its place. One that is implicit covers no text.
type occurrence struct {
	model.Reference
	start, end   uint32
	line, column int
}

// occurrences yields all that a file defines and uses, in source order.
func occurrences(file *model.File) iter.Seq[*occurrence] {
	return func(yield func(*occurrence) bool) {
		starts, line := file.Tree.File.LineStarts(), 0
		emit := func(o *occurrence) bool {
			if o.start < starts[line] {
				line = file.Tree.File.Position(o.start).Line - 1
			}
			for line+1 < len(starts) && starts[line+1] <= o.start {
				line++
			}
			o.line, o.column = line+1, int(o.start-starts[line])+1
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
			written.Reference, written.start, written.end = r, span.Start, span.End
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
		return cmp.Or(cmp.Compare(a.Role, b.Role), a.Symbol.Span().Compare(b.Symbol.Span()), cmp.Compare(a.Symbol.Name, b.Symbol.Name))
	})
	return slices.CompactFunc(found, func(a, b occurrence) bool { return a.start == b.start && a.Symbol == b.Symbol && a.Role == b.Role })
}

// name returns the occurrence's text, or the symbol's name if none is written.
func (o *occurrence) name() string {
	if o.Implicit {
		return o.Symbol.Name
	}
	return o.File.Tree.File.Text[o.start:o.end]
}
