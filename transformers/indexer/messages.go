package indexer

import "github.com/scip-code/scip/bindings/go/scip"

// batchSize is how many messages are encoded at a time. Their memory is reused, and stays in the cache.
const batchSize = 128

// An occurrenceMessage holds an occurrence and all that it points to.
type occurrenceMessage struct {
	message scip.Occurrence
	typed   scip.Occurrence_SingleLineRange
	line    scip.SingleLineRange
	numbers [3]int32
}

// at returns the occurrence, with both forms of a range within one line.
func (m *occurrenceMessage) at(start scip.Position, length int32) *scip.Occurrence {
	*m = occurrenceMessage{numbers: [3]int32{start.Line, start.Character, start.Character + length}}
	m.line.Line, m.line.StartCharacter, m.line.EndCharacter = m.numbers[0], m.numbers[1], m.numbers[2]
	m.typed.SingleLineRange = &m.line
	m.message.Range, m.message.TypedRange = m.numbers[:], &m.typed //nolint:staticcheck // older readers know only Range
	return &m.message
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
