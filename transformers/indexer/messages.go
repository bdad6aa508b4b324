package indexer

import (
	"encoding/binary"

	"github.com/scip-code/scip/bindings/go/scip"
	"google.golang.org/protobuf/encoding/protowire"
)

// batchSize is how many symbols are encoded at a time. Their memory is reused, and stays in the cache.
const batchSize = 128

// The numbers of fields in scip.proto. Occurrences are most of an index, and building a message for each
// costs more than analysis does, so they are written field by field.
const (
	documentsField   protowire.Number = 2 // of an Index
	occurrencesField protowire.Number = 2 // of a Document
	symbolField      protowire.Number = 2 // of an Occurrence, as is the next
	rolesField       protowire.Number = 3
)

// rangeFields are an Occurrence's fields for one range. Older readers know only the packed one.
type rangeFields struct{ packed, singleLine, multiLine protowire.Number }

func nameRange() rangeFields      { return rangeFields{1, 8, 9} }
func enclosingRange() rangeFields { return rangeFields{7, 10, 11} }

// append writes a range in both forms.
func (f rangeFields) append(to []byte, r scip.Range) []byte {
	numbers, typedField := []int32{r.Start.Line, r.Start.Character, r.End.Line, r.End.Character}, f.multiLine
	if r.Start.Line == r.End.Line {
		numbers, typedField = append(numbers[:2], r.End.Character), f.singleLine
	}
	// Four numbers take under 128 bytes, so each form's length is one byte, which is filled in afterwards.
	to = append(appendFieldTag(to, f.packed, protowire.BytesType), 0)
	start := len(to)
	for _, number := range numbers {
		to = binary.AppendUvarint(to, uint64(number))
	}
	to[start-1] = byte(len(to) - start)
	to = append(appendFieldTag(to, typedField, protowire.BytesType), 0)
	start = len(to)
	for index, number := range numbers {
		to = appendNumber(to, protowire.Number(index+1), number)
	}
	to[start-1] = byte(len(to) - start)
	return to
}

// appendFieldTag is [protowire.AppendTag] in a form that is inlined.
func appendFieldTag(to []byte, field protowire.Number, kind protowire.Type) []byte {
	return binary.AppendUvarint(to, protowire.EncodeTag(field, kind))
}

func appendNumber(to []byte, field protowire.Number, number int32) []byte {
	if number == 0 {
		return to
	}
	return binary.AppendUvarint(appendFieldTag(to, field, protowire.VarintType), uint64(number))
}

func appendBytes[Bytes string | []byte](to []byte, field protowire.Number, value Bytes) []byte {
	return append(binary.AppendUvarint(appendFieldTag(to, field, protowire.BytesType), uint64(len(value))), value...)
}

// A symbolMessage holds a symbol's information and its signature.
type symbolMessage struct {
	message   scip.SymbolInformation
	signature scip.Signature
}

func (m *symbolMessage) signed(language, text string) *scip.SymbolInformation {
	*m = symbolMessage{}
	m.signature.Language, m.signature.Text = language, text
	m.message.SignatureDocumentation = &m.signature
	return &m.message
}
