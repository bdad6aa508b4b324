package indexer

import (
	"strconv"
	"strings"

	"ex/compiler/model"
	"ex/compiler/syntax"
)

// A describer names and describes the symbols of one file at a time. It belongs to one goroutine.
type describer struct {
	table *symbolTable
	seen  map[*model.Symbol]string
	// locals are the file's `local N` symbols, in the order of their numbers.
	locals []*model.Symbol

	// These are kept from file to file, to save allocations.
	numbered  []string
	signature model.Signature
}

func (d *describer) startFile() {
	d.seen, d.locals = map[*model.Symbol]string{}, d.locals[:0]
}

// nameOf returns a symbol's SCIP name within the current file.
func (d *describer) nameOf(symbol *model.Symbol) string {
	if name, ok := d.seen[symbol]; ok {
		return name
	}
	name := d.table.globals[symbol].text
	if name == "" {
		if len(d.numbered) == len(d.locals) {
			d.numbered = append(d.numbered, "local "+strconv.Itoa(len(d.locals)))
		}
		name, d.locals = d.numbered[len(d.locals)], append(d.locals, symbol)
	}
	d.seen[symbol] = name
	return name
}

func (d *describer) signatureOf(symbol *model.Symbol) string {
	d.signature = symbol.SignatureIn(d.signature)
	return d.signature.String()
}

// declarationOf returns the declaration that a definition belongs to. A namespace has several.
func declarationOf(o *occurrence) syntax.Node {
	if o.Symbol.File == o.File && (o.Implicit || o.Symbol.Ident == o.ID) {
		return o.Symbol.Node()
	}
	return o.Node().Parent()
}

// documentation returns the doc comment of one of a symbol's declarations as Markdown, with a paragraph for each tag.
func documentation(symbol *model.Symbol, declaration syntax.Node) string {
	var doc model.Doc
	switch {
	case symbol.Is(model.Local): // a comment above a local is about the code there
	case declaration == symbol.Node():
		doc = symbol.Doc()
	default:
		doc = model.DocOf(declaration)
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
