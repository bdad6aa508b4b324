package indexer

import "github.com/scip-code/scip/bindings/go/scip"

// A pool hands out zeroed values. Setting used to 0 takes them all back.
type pool[T any] struct {
	blocks []*[poolBlock]T
	used   int
}

const poolBlock = 128

func (p *pool[T]) next() *T {
	block, index := p.used/poolBlock, p.used%poolBlock
	if block == len(p.blocks) {
		p.blocks = append(p.blocks, new([poolBlock]T))
	} else if index == 0 {
		clear(p.blocks[block][:])
	}
	p.used++
	return &p.blocks[block][index]
}

// An occurrenceMessage holds an occurrence and all that it points to.
type occurrenceMessage struct {
	message scip.Occurrence
	typed   scip.Occurrence_SingleLineRange
	line    scip.SingleLineRange
	numbers [3]int32
}

// at returns the occurrence, with both forms of a range within one line.
func (m *occurrenceMessage) at(start scip.Position, length int32) *scip.Occurrence {
	m.numbers = [3]int32{start.Line, start.Character, start.Character + length}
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
	m.signature.Language, m.signature.Text = language, text
	m.message.SignatureDocumentation = &m.signature
	return &m.message
}
