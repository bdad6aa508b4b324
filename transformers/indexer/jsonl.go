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
func writeJSONL(ctx *compiler.TransformerContext, packages []scipPackage, out io.Writer) error {
	table := newSymbolTable(ctx.Analyze(), packages)
	here := source.CurrentFolder()
	newWriter := func() *jsonlWriter {
		return &jsonlWriter{describer: table.newDescriber(), quotedNames: map[*model.Symbol][]byte{}}
	}
	return stream.Write(ctx.Context(), out, len(table.files), newWriter, func(w *jsonlWriter, piece *stream.Piece, index int) error {
		file := table.files[index]
		defer parallel.Blame(file.Path())
		w.startFile()
		w.forgetNames()
		opening := jsontext.Append([]byte(`{"path":`), here.Shorten(file.Path()))
		for o := range occurrences(file) {
			piece.Bytes = append(piece.Bytes, opening...)
			piece.Bytes = w.appendFields(piece.Bytes, o)
			piece.Bytes = append(piece.Bytes, "}\n"...)
			piece.Spill()
		}
		ctx.Progress("indexing", index+1, len(table.files))
		return nil
	})
}

// maxQuotedNames is how many names a jsonlWriter remembers at a time.
const maxQuotedNames = 512

// A jsonlWriter turns one file at a time into rows. It belongs to one goroutine.
type jsonlWriter struct {
	*describer
	// quotedNames has recent symbols' names as JSON, since a file names few symbols, and often. They lie in storage.
	quotedNames map[*model.Symbol][]byte
	storage     []byte
}

func (w *jsonlWriter) forgetNames() {
	clear(w.quotedNames)
	w.storage = w.storage[:0]
}

// quotedName returns a symbol's name as a JSON string, which is valid until the next call.
func (w *jsonlWriter) quotedName(symbol *model.Symbol) []byte {
	if name, ok := w.quotedNames[symbol]; ok {
		return name
	}
	if len(w.quotedNames) == maxQuotedNames {
		w.forgetNames()
	}
	start := len(w.storage)
	w.storage = jsontext.Append(w.storage, w.nameOf(symbol))
	w.quotedNames[symbol] = w.storage[start:]
	return w.storage[start:]
}

// appendFields appends the fields of an occurrence's object that follow its path.
func (w *jsonlWriter) appendFields(row []byte, o *occurrence) []byte {
	row = append(row, `,"line":`...)
	row = strconv.AppendInt(row, int64(o.line), 10)
	row = append(row, `,"column":`...)
	row = strconv.AppendInt(row, int64(o.column), 10)
	row = appendField(row, `,"name":`, o.name())
	if o.Role == model.Definition {
		row = append(row, `,"role":"definition"`...)
	} else {
		row = appendField(row, `,"role":"reference","use":`, o.Role.String())
	}
	row = append(row, `,"symbol":`...)
	row = append(row, w.quotedName(o.Symbol)...)
	if o.Implicit {
		row = append(row, `,"implicit":true`...)
	}
	if o.Role != model.Definition {
		return row
	}
	row = appendField(row, `,"kind":`, o.Symbol.Kind.String())
	row = appendField(row, `,"module":`, o.File.Module.ID)
	if !o.Symbol.Is(model.Local) {
		row = appendField(row, `,"visibility":`, o.Symbol.Visibility.String())
	}
	row = appendField(row, `,"signature":`, w.signatureOf(o.Symbol))
	if doc := documentation(w.table.program.Language, o.Symbol, declarationOf(o)); doc != "" {
		row = appendField(row, `,"documentation":`, doc)
	}
	return row
}

// appendField appends a key that is JSON already, and a string.
func appendField[Text string | []byte](row []byte, key string, value Text) []byte {
	row = append(row, key...)
	return jsontext.Append(row, value)
}
