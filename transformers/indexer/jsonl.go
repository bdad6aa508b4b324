package indexer

import (
	"io"
	"strconv"

	"ex/compiler"
	"ex/compiler/model"
	"ex/compiler/parallel"
	"ex/compiler/source"
	"ex/transformers/internal/jsontext"
	"ex/transformers/internal/stream"
)

// writeJSONL writes a JSON object a line, for every occurrence in the graph.
func writeJSONL(ctx *compiler.TransformerContext, out io.Writer) error {
	table, here := newSymbolTable(ctx.Analyze()), source.CurrentFolder()
	newDescriber := func() *describer { return &describer{table: table} }
	return stream.Write(ctx.Context(), out, len(table.files), newDescriber, func(d *describer, piece *stream.Piece, index int) error {
		file := table.files[index]
		defer parallel.Blame(file.Path())
		d.startFile()
		opening := append(jsontext.Append([]byte(`{"path":`), here.Shorten(file.Path())), `,"line":`...)
		for o := range occurrences(file) {
			piece.Bytes = appendRow(append(piece.Bytes, opening...), o, d)
			piece.Spill()
		}
		ctx.Progress("indexing", index+1, len(table.files))
		return nil
	})
}

// appendRow appends an occurrence's object from the value of its line on.
func appendRow(row []byte, o *occurrence, d *describer) []byte {
	row = strconv.AppendInt(row, int64(o.line), 10)
	row = strconv.AppendInt(append(row, `,"column":`...), int64(o.column), 10)
	row = jsontext.Append(append(row, `,"name":`...), o.name())
	if o.Role == model.Definition {
		row = append(row, `,"role":"definition","symbol":`...)
	} else {
		row = append(append(append(row, `,"role":"reference","use":"`...), o.Role.String()...), `","symbol":`...)
	}
	row = jsontext.Append(row, d.nameOf(o.Symbol))
	if o.Implicit {
		row = append(row, `,"implicit":true`...)
	}
	if o.Role == model.Definition {
		row = jsontext.Append(append(row, `,"kind":`...), o.Symbol.Kind.String())
		row = jsontext.Append(append(row, `,"module":`...), o.File.Module.ID)
		row = jsontext.Append(append(row, `,"signature":`...), d.signatureOf(o.Symbol))
		if doc := documentation(d.table.program.Language, o.Symbol, declarationOf(o)); doc != "" {
			row = jsontext.Append(append(row, `,"documentation":`...), doc)
		}
	}
	return append(row, "}\n"...)
}
