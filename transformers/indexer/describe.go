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
	// locals are the file's `local N` symbols, in the order of their numbers.
	locals []*model.Symbol
	// localNames has the name of each of them.
	localNames map[*model.Symbol]string

	// These are kept from file to file, to save allocations. numbered has "local 0", "local 1" and so on.
	numbered  []string
	signature model.Signature
	text      []byte
}

func (t *symbolTable) newDescriber() *describer {
	return &describer{table: t, localNames: map[*model.Symbol]string{}}
}

func (d *describer) startFile() {
	// Clearing the map would take as long as the largest file so far.
	for _, local := range d.locals {
		delete(d.localNames, local)
	}
	d.locals = d.locals[:0]
}

// nameOf returns a symbol's SCIP name within the current file. One without a global name gets the file's next number.
func (d *describer) nameOf(symbol *model.Symbol) string {
	if name := d.table.global(symbol); name != "" {
		return name
	}
	if name, ok := d.localNames[symbol]; ok {
		return name
	}
	number := len(d.locals)
	if number == len(d.numbered) {
		d.numbered = append(d.numbered, "local "+strconv.Itoa(number))
	}
	d.locals = append(d.locals, symbol)
	d.localNames[symbol] = d.numbered[number]
	return d.numbered[number]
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
		words = append(words, tag.Text)
		paragraphs = append(paragraphs, strings.TrimSpace(strings.Join(words, " ")))
	}
	return strings.TrimLeft(strings.Join(paragraphs, "\n\n"), "\n")
}
