package indexer

import (
	"cmp"
	"strconv"
	"strings"

	"ex/compiler/model"
	"ex/compiler/syntax"
)

// A describer names and describes the symbols of one file at a time. It belongs to one goroutine.
type describer struct {
	table *symbolTable
	// locals are the file's `local N` symbols, in the order of their numbers.
	locals []*model.Symbol
	// numbers has the number of the local that each node declares. An entry that locals does not confirm is stale.
	numbers []uint32
	// crowded has the numbers of the locals that share their node with another.
	crowded map[*model.Symbol]uint32
	// recent spares most lookups in the table, which is too large for the processor's cache.
	recent [512]recentName

	// These are kept from file to file, to save allocations.
	numbered  []string
	signature model.Signature
	text      []byte
}

type recentName struct {
	symbol *model.Symbol
	text   string
}

func (d *describer) startFile() { d.locals, d.crowded = d.locals[:0], map[*model.Symbol]uint32{} }

// nameOf returns a symbol's SCIP name within the current file.
func (d *describer) nameOf(symbol *model.Symbol) string {
	node := int(cmp.Or(symbol.Ident, symbol.Decl))
	if symbol.Is(model.Local) && d.localAt(node) == symbol {
		return d.numbered[d.numbers[node]]
	}
	if name, ok := d.globalName(symbol); ok {
		return name
	}
	if number, ok := d.crowded[symbol]; ok {
		return d.numbered[number]
	}
	number := len(d.locals)
	if other := d.localAt(node); !symbol.Is(model.Local) || other != nil && int(cmp.Or(other.Ident, other.Decl)) == node {
		d.crowded[symbol] = uint32(number)
	} else {
		d.numbers = append(d.numbers, make([]uint32, max(node+1-len(d.numbers), 0))...)
		d.numbers[node] = uint32(number)
	}
	d.locals = append(d.locals, symbol)
	if number == len(d.numbered) {
		d.numbered = append(d.numbered, "local "+strconv.Itoa(number))
	}
	return d.numbered[number]
}

func (d *describer) globalName(symbol *model.Symbol) (name string, ok bool) {
	if symbol == nil {
		return "", false
	}
	recent := &d.recent[int(symbol.Decl)%len(d.recent)]
	if recent.symbol != symbol {
		*recent = recentName{symbol, d.table.global(symbol)}
	}
	return recent.text, recent.text != ""
}

func (d *describer) localAt(node int) *model.Symbol {
	if node < len(d.numbers) && int(d.numbers[node]) < len(d.locals) {
		return d.locals[d.numbers[node]]
	}
	return nil
}

// signatureOf returns a symbol's signature, in a buffer that the next call overwrites.
func (d *describer) signatureOf(symbol *model.Symbol) []byte {
	d.signature = symbol.SignatureIn(d.signature)
	d.text = d.signature.Append(d.text[:0])
	return d.text
}

// declarationOf returns the declaration that a definition belongs to. A namespace has several.
func declarationOf(o *occurrence) syntax.Node {
	if o.Symbol.File == o.File && (o.Implicit || o.Symbol.Ident == o.ID) {
		return o.Symbol.Node()
	}
	return o.Node().Parent()
}

// documentation returns the doc comment of one of a symbol's declarations as Markdown, with a paragraph for each tag.
func documentation(language model.Language, symbol *model.Symbol, declaration syntax.Node) string {
	var doc model.Doc
	switch {
	case symbol.Is(model.Local): // a comment above a local is about the code there
	case declaration == symbol.Node():
		doc = symbol.Doc()
	default:
		doc = model.DocOf(language, declaration)
	}
	if len(doc.Tags) == 0 {
		return doc.Text
	}
	paragraphs := []string{doc.Text}
	for _, tag := range doc.Tags {
		words := []string{"@" + tag.Name}
		for _, param := range tag.Params {
			words = append(words, "`"+param.Text()+"`")
		}
		paragraphs = append(paragraphs, strings.TrimSpace(strings.Join(append(words, tag.Text), " ")))
	}
	return strings.TrimLeft(strings.Join(paragraphs, "\n\n"), "\n")
}
