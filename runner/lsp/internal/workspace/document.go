package workspace

import (
	"strings"

	"go.lsp.dev/uri"

	"ex/compiler/source"
)

const byteOrderMark = "\ufeff"

// A Document is one version of a file that is open in the editor. It is immutable.
type Document struct {
	// URI is as the editor spells it.
	URI     uri.URI
	Version int32
	// Prefix is the byte order mark, if the editor has one before Text.
	Prefix string
	// Text is as the editor has it. File has it as the compiler reads it, with the same offsets, under its real path.
	Text string
	File *source.File
}

// NewDocument returns the document for an editor's text of the file at a real path.
func NewDocument(name uri.URI, path string, version int32, text string) *Document {
	rest := strings.TrimPrefix(text, byteOrderMark)
	return &Document{
		URI: name, Version: version, Prefix: text[:len(text)-len(rest)], Text: rest,
		File: source.NewFile(path, replaceLoneReturns(rest)),
	}
}

// Replace returns the document with text in the place of a span of its file.
func (d *Document) Replace(span source.Span, text string) *Document {
	return NewDocument(d.URI, d.File.Path, d.Version, d.Prefix+d.Text[:span.Start]+text+d.Text[span.End:])
}

// isSaved reports whether the file on disk has the document's text.
func (d *Document) isSaved() bool {
	onDisk, err := source.Read(d.File.Path)
	return err == nil && onDisk.Text == d.File.Text
}

// replaceLoneReturns gives a text the line ends that [source.File] asks for.
func replaceLoneReturns(text string) string {
	if strings.Count(text, "\r") == strings.Count(text, "\r\n") {
		return text
	}
	return strings.NewReplacer("\r\n", "\r\n", "\r", "\n").Replace(text)
}
