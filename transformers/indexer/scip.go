package indexer

import (
	"cmp"
	"io"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"

	"github.com/scip-code/scip/bindings/go/scip"
	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"

	"ex/compiler"
	"ex/compiler/model"
	"ex/compiler/parallel"
	"ex/compiler/source"
	"ex/transformers/internal/stream"
)

const (
	// bytesPerNode is about what a document takes for each node of its tree.
	bytesPerNode = 40
	// batchSize is how many symbols are encoded at a time. Each batch reuses the messages of the last.
	batchSize = 128
)

// writeSCIP writes the metadata, a document for each file of the project, and the other files' symbols.
// Each is encoded as an Index of its own, so that files can be encoded in parallel. A reader of protobuf
// merges messages that follow each other, and so sees one Index.
func writeSCIP(ctx *compiler.TransformerContext, project project, packages []scipPackage, out io.Writer) error {
	table := newSymbolTable(ctx.Analyze(), packages)
	unlisted := map[*model.File][]*model.Symbol{}
	for _, symbol := range table.unlisted {
		unlisted[symbol.File] = append(unlisted[symbol.File], symbol)
	}
	newWriter := func() *scipWriter {
		return &scipWriter{describer: table.newDescriber(), project: project, language: languageID(table.program)}
	}
	return stream.Write(ctx.Context(), out, len(table.files)+1, newWriter, func(w *scipWriter, piece *stream.Piece, index int) error {
		w.startFile()
		if index == 0 {
			w.writeMetadata(piece)
			w.writeExternal(piece, unlisted[nil]) // the builtins
			return w.err
		}
		file := table.files[index-1]
		defer parallel.Blame(file.Path())
		symbols := slices.Concat(file.Symbols, unlisted[file])
		if project.has(file) {
			w.writeDocument(piece, file, symbols)
		} else {
			w.writeExternal(piece, symbols)
		}
		ctx.Progress("indexing", index, len(table.files))
		return w.err
	})
}

// A scipWriter turns one file at a time into messages. It belongs to one goroutine.
type scipWriter struct {
	*describer
	project  project
	language string
	err      error
	// markLength is that of the current file's byte order mark.
	markLength int

	// These are kept from file to file, to save allocations.
	symbols              [batchSize]scip.SymbolInformation
	signatures           [batchSize]scip.Signature
	document, occurrence []byte
}

// encode appends a message, and keeps the first error.
func (w *scipWriter) encode(to []byte, message proto.Message) []byte {
	to, err := proto.MarshalOptions{}.MarshalAppend(to, message)
	w.err = cmp.Or(w.err, err)
	return to
}

func (w *scipWriter) writeMetadata(piece *stream.Piece) {
	metadata := &scip.Metadata{
		ToolInfo:             &scip.ToolInfo{Name: "ex", Version: toolVersion()},
		ProjectRoot:          w.project.uri(),
		TextDocumentEncoding: scip.TextEncoding_UTF8,
	}
	piece.Bytes = w.encode(piece.Bytes, &scip.Index{Metadata: metadata})
}

// toolVersion returns the version that Go has recorded for this build.
func toolVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && strings.HasPrefix(info.Main.Version, "v") {
		return info.Main.Version
	}
	return "devel"
}

func (w *scipWriter) writeExternal(piece *stream.Piece, symbols []*model.Symbol) {
	for batch := range slices.Chunk(symbols, batchSize) {
		piece.Bytes = w.encode(piece.Bytes, &scip.Index{ExternalSymbols: w.describeAll(batch)})
		piece.Spill()
	}
}

// writeDocument encodes a document in parts, which a reader merges.
func (w *scipWriter) writeDocument(piece *stream.Piece, file *model.File, symbols []*model.Symbol) {
	w.markLength = markLength(file.Path())
	w.document = slices.Grow(w.document[:0], bytesPerNode*file.Tree.Size())
	w.document = w.encode(w.document, &scip.Document{
		Language:         w.language,
		RelativePath:     validText(filepath.ToSlash(w.project.root.Shorten(file.Path()))),
		PositionEncoding: scip.PositionEncoding_UTF8CodeUnitOffsetFromLineStart,
	})
	for o := range occurrences(file) {
		if !o.Implicit || !o.Symbol.Is(model.Local) {
			w.occurrence = w.appendOccurrence(w.occurrence[:0], o)
			w.document = appendBytes(w.document, documentOccurrences, w.occurrence)
		}
	}
	for batch := range slices.Chunk(append(symbols, w.locals...), batchSize) {
		w.document = w.encode(w.document, &scip.Document{Symbols: w.describeAll(batch)})
	}
	piece.Bytes = protowire.AppendTag(piece.Bytes, indexDocuments, protowire.BytesType)
	piece.Bytes = protowire.AppendVarint(piece.Bytes, uint64(len(w.document)))
	piece.Append(w.document)
}

func (w *scipWriter) appendOccurrence(to []byte, o *occurrence) []byte {
	start := w.position(o.line, o.column)
	end := scip.Position{Line: start.Line, Character: start.Character + int32(o.end-o.start)}
	to = appendRange(to, nameRangeFields(), scip.Range{Start: start, End: end})
	to = appendString(to, occurrenceSymbol, w.nameOf(o.Symbol))
	to = appendNumber(to, occurrenceRoles, int32(roles(o)))
	if o.Role == model.Definition && !o.Symbol.Is(model.Local) {
		to = appendRange(to, enclosingRangeFields(), w.rangeOf(declarationOf(o).Span()))
	}
	return to
}

func (w *scipWriter) rangeOf(span source.Span) scip.Range {
	start := span.File.Position(span.Start)
	end := span.File.Position(span.End)
	return scip.Range{Start: w.position(start.Line, start.Column), End: w.position(end.Line, end.Column)}
}

// position converts a place in the decoded text to one in the file on disk, which is what a reader of the index opens.
func (w *scipWriter) position(line, column int) scip.Position {
	if line == 1 {
		column += w.markLength
	}
	return scip.Position{Line: int32(line - 1), Character: int32(column - 1)}
}

// markLength returns the number of bytes in the UTF-8 byte order mark that a file starts with, or 0.
func markLength(path string) int {
	const mark = "\uFEFF"
	file, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0) // a named pipe must not block the run
	if err != nil {
		return 0 // parsing has reported it
	}
	defer func() { _ = file.Close() }()
	var start [len(mark)]byte
	if _, err := file.ReadAt(start[:], 0); err != nil || string(start[:]) != mark {
		return 0
	}
	return len(mark)
}

func roles(o *occurrence) scip.SymbolRole {
	var roles scip.SymbolRole
	switch o.Role {
	case model.Definition:
		roles = scip.SymbolRole_Definition
		if o.Symbol.Kind == model.Test {
			roles |= scip.SymbolRole_Test
		}
	case model.Write:
		roles = scip.SymbolRole_WriteAccess
	case model.Read:
		roles = scip.SymbolRole_ReadAccess
	case model.Mention:
		roles = scip.SymbolRole_Import
	case model.Call, model.TypeUse:
	}
	if o.Implicit {
		roles |= scip.SymbolRole_Generated
	}
	return roles
}

// describeAll returns the information on one batch of symbols, in memory that the next call reuses.
func (w *scipWriter) describeAll(symbols []*model.Symbol) []*scip.SymbolInformation {
	all := make([]*scip.SymbolInformation, len(symbols))
	for index, symbol := range symbols {
		w.signatures[index] = scip.Signature{Language: w.language, Text: validText(string(w.signatureOf(symbol)))}
		w.symbols[index] = scip.SymbolInformation{
			Symbol:                 w.nameOf(symbol),
			Kind:                   scipKind(symbol),
			DisplayName:            validText(symbol.Name),
			SignatureDocumentation: &w.signatures[index],
		}
		information := &w.symbols[index]
		if doc := documentation(w.table.program.Language, symbol, symbol.Node()); doc != "" {
			information.Documentation = []string{validText(doc)}
		}
		if symbol.Is(model.Local) {
			information.EnclosingSymbol = w.table.global(symbol.Parent)
		} else {
			information.Relationships = w.relationships(symbol)
		}
		all[index] = information
	}
	return all
}

// relationships links a type to what it inherits and implements, and a member to those that it overrides.
func (w *scipWriter) relationships(symbol *model.Symbol) []*scip.Relationship {
	var all []*scip.Relationship
	seen := map[string]bool{}
	addBasesOf := func(derived *model.Symbol) {
		for _, base := range w.table.program.Implemented(derived) {
			name := w.table.global(base)
			// An external symbol cannot point into the project.
			pointsIn := !w.project.has(symbol.File) && w.project.has(base.File)
			if name == "" || seen[name] || pointsIn {
				continue
			}
			seen[name] = true
			all = append(all, &scip.Relationship{Symbol: name, IsImplementation: true, IsReference: !base.Kind.IsType()})
		}
	}
	addBasesOf(symbol)
	if symbol.Kind.IsType() {
		for _, impl := range w.table.program.Impls(symbol) {
			addBasesOf(impl)
		}
	}
	return all
}

func scipKind(symbol *model.Symbol) scip.SymbolInformation_Kind {
	switch {
	case symbol.Kind == model.Method && symbol.Is(model.Abstract):
		return scip.SymbolInformation_AbstractMethod
	case symbol.Kind == model.Method && symbol.Is(model.Static):
		return scip.SymbolInformation_StaticMethod
	}
	return [...]scip.SymbolInformation_Kind{
		model.Namespace:   scip.SymbolInformation_Namespace,
		model.Struct:      scip.SymbolInformation_Struct,
		model.Union:       scip.SymbolInformation_Union,
		model.Variant:     scip.SymbolInformation_Enum,
		model.Interface:   scip.SymbolInformation_Interface,
		model.Enum:        scip.SymbolInformation_Enum,
		model.Class:       scip.SymbolInformation_Class,
		model.Schema:      scip.SymbolInformation_Struct,
		model.TypeAlias:   scip.SymbolInformation_TypeAlias,
		model.TypeParam:   scip.SymbolInformation_TypeParameter,
		model.Impl:        scip.SymbolInformation_Extension,
		model.Function:    scip.SymbolInformation_Function,
		model.Method:      scip.SymbolInformation_Method,
		model.Constructor: scip.SymbolInformation_Constructor,
		model.Destructor:  scip.SymbolInformation_Method,
		model.Component:   scip.SymbolInformation_Function,
		model.Test:        scip.SymbolInformation_Function,
		model.Variable:    scip.SymbolInformation_Variable,
		model.Constant:    scip.SymbolInformation_Constant,
		model.Field:       scip.SymbolInformation_Field,
		model.Case:        scip.SymbolInformation_EnumMember,
		model.Parameter:   scip.SymbolInformation_Parameter,
		model.Alias:       scip.SymbolInformation_TypeAlias,
	}[symbol.Resolved().Kind]
}
