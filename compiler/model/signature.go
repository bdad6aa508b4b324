package model

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"ex/compiler/internal/kw"
	"ex/compiler/internal/sealed"
	"ex/compiler/syntax"
)

// A value with more tokens or bytes than these is shown as an ellipsis.
const (
	maxValueTokens = 160
	maxValueBytes  = 800
)

// A Gap is the white space before a part of a signature. A signature that is too long for one line is wrapped at some.
type Gap uint8

// Text returns the white space that the gap stands for in a signature that is shown as a block.
func (g Gap) Text(wrapped bool) string {
	if wrapped {
		return [...]string{"", " ", "\n", "\n    ", "\n    ", "\n"}[g]
	}
	return [...]string{"", " ", "\n", "", " ", ""}[g]
}

// A SignaturePart is one token of a signature.
type SignaturePart struct {
	Text string
	// Symbol is what a name means, if that is known.
	Symbol *Symbol
	// Token is where the part is written, if it is.
	Token syntax.TokenID
	Kind  syntax.TokenKind
	Gap   Gap
	// Inferred marks a part that is not written in the source.
	Inferred bool
}

// A Signature is a declaration as it is written, without its body and its comments.
type Signature []SignaturePart

// String returns the signature on one line.
func (s Signature) String() string { return string(s.Append(make([]byte, 0, 256))) }

// Append appends the signature on one line.
func (s Signature) Append(to []byte) []byte {
	for _, part := range s {
		if part.Gap.Text(false) != "" {
			to = append(to, ' ')
		}
		to = append(to, part.Text...)
	}
	return to
}

// Block returns the signature with an annotation a line and, if it is wider than width, a parameter a line.
func (s Signature) Block(width int) string {
	wrapped := s.Width() > width
	var text strings.Builder
	for _, part := range s {
		text.WriteString(part.Gap.Text(wrapped))
		text.WriteString(part.Text)
	}
	return text.String()
}

// Width returns the number of characters that follow the annotations, if nothing is wrapped.
func (s Signature) Width() int {
	width := 0
	for _, part := range s {
		width += len(part.Gap.Text(false))
		if part.Gap == sealed.GapAnnotation {
			width = 0
		}
		width += utf8.RuneCountInString(part.Text)
	}
	return width
}

// Signature returns the symbol's declaration. A variable with no written type gets the inferred one,
// unless its value makes that plain, and an enum's case with no written value gets its number.
func (s *Symbol) Signature() Signature { return s.SignatureIn(nil) }

// SignatureIn is like [Symbol.Signature], and reuses the storage of an earlier signature.
func (s *Symbol) SignatureIn(storage Signature) Signature {
	parts := storage[:0]
	if s.File == nil || s.Decl == 0 || s.Is(Generated) {
		return s.describe(parts)
	}
	node := s.Node()
	switch kind := node.Kind(); {
	case kind == syntax.KindMacro && s.Ident != 0 && !s.isMacroMember():
		return s.macroSignature(parts, node)
	case kind == syntax.KindImport, kind == syntax.KindImportItem, kind == syntax.KindExport:
	case kind == syntax.KindVarDecl && node.Name().ID != s.Ident:
		return s.describe(parts)
	case !kind.IsDeclaration() && kind != syntax.KindParam && kind != syntax.KindTypeParam:
		return s.describe(parts)
	}
	w := signatureWriter{tree: node.Tree, file: s.File, parts: parts, next: node.First()}
	w.declaration(node)
	if s.isNumbered() {
		number := strconv.Itoa(int(s.Parent.outline().NumberOf(s)))
		return append(w.parts, SignaturePart{Text: "=", Kind: syntax.Assign, Gap: sealed.GapSpace, Inferred: true},
			SignaturePart{Text: number, Kind: syntax.Number, Gap: sealed.GapSpace, Inferred: true})
	}
	if s.Type != nil && needsInferredType(node) {
		name := slices.IndexFunc(w.parts, func(part SignaturePart) bool { return part.Symbol == s })
		if name >= 0 {
			return slices.Insert(w.parts, name+1, s.typeParts()...)
		}
	}
	return w.parts
}

// SignatureOf returns a declaration as it is written, with no symbols, in the storage of an earlier signature.
func SignatureOf(storage Signature, declaration syntax.Node) Signature {
	w := signatureWriter{tree: declaration.Tree, parts: storage[:0], next: declaration.First()}
	w.declaration(declaration)
	return w.parts
}

// IsAsWritten reports whether [SignatureOf] and [DocOf] its node give the symbol's signature and documentation.
func (s *Symbol) IsAsWritten() bool {
	if s.File == nil || s.Ident == 0 || s.Is(Generated) {
		return false
	}
	node := s.Node()
	hasInferredPart := s.isNumbered() || s.Type != nil && needsInferredType(node)
	return node.Kind().IsDeclaration() && node.Name().ID == s.Ident && !hasInferredPart
}

func (s *Symbol) isNumbered() bool {
	return s.Kind == Case && s.Parent != nil && s.Parent.outline().NumberOf != nil && !s.Node().Value().Exists()
}

func needsInferredType(node syntax.Node) bool {
	isVariable := node.Kind() == syntax.KindVarDecl || node.Kind() == syntax.KindParam
	if !isVariable || node.Type().Exists() || node.Has(syntax.FlagImplicit) {
		return false
	}
	value := node.Value()
	if value.Kind() == syntax.KindUnary {
		value = value.Operand()
	}
	return value.Kind() != syntax.KindLiteral && !value.Type().Exists()
}

// describe makes a signature for a symbol that has no declaration of its own.
func (s *Symbol) describe(parts Signature) Signature {
	name := SignaturePart{Text: s.Name, Symbol: s, Kind: syntax.Identifier}
	if header := s.outline().Header; header != nil {
		return append(parts, *header...)
	}
	if s.Kind < Variable {
		parts = append(parts, SignaturePart{Text: s.Kind.String(), Kind: kw.Type})
		name.Gap = sealed.GapSpace
	}
	parts = append(parts, name)
	if s.Type != nil && s.File != nil && s.Kind >= Function {
		parts = append(parts, s.typeParts()...)
	}
	return parts
}

func (s *Symbol) typeParts() []SignaturePart {
	return []SignaturePart{
		{Text: ":", Kind: syntax.Colon, Gap: sealed.GapSpace, Inferred: true},
		{Text: s.File.language.FormatType(s.Type), Symbol: s.Type.Named(), Kind: syntax.Identifier, Gap: sealed.GapSpace, Inferred: true},
	}
}

// macroSignature returns a macro's tokens up to the name that it declares, and any parentheses after that.
func (s *Symbol) macroSignature(parts Signature, node syntax.Node) Signature {
	tree := node.Tree
	name := tree.Node(s.Ident).First()
	last := name
	for id := name + 1; id <= min(node.Last(), name+maxValueTokens) && tree.Text(tree.Tokens[name+1]) == "("; id++ {
		if tree.Text(tree.Tokens[id]) == ")" {
			last = id
			break
		}
	}
	w := signatureWriter{tree: tree, file: s.File, parts: parts, next: node.First()}
	w.upTo(last + 1)
	w.parts[name-node.First()].Symbol = s
	return w.parts
}

// A signatureWriter copies a declaration's tokens.
type signatureWriter struct {
	tree *syntax.Tree
	// file, if set, says what the names mean.
	file  *File
	parts Signature
	// next is the first token that is neither copied nor skipped.
	next syntax.TokenID
}

// A landmark is a node of a header that is more than its tokens.
type landmark struct {
	node syntax.Node
	// elide says that an ellipsis stands for the node. Otherwise it is a name.
	elide bool
}

func (w *signatureWriter) declaration(node syntax.Node) {
	end := node.Last() + 1
	if body := node.Body(); body.Exists() {
		end = body.First()
	}
	var storage [16]landmark
	marks := appendLandmarks(storage[:0], node, w.file != nil)
	// Parts are not in source order: a receiver stands before the name.
	slices.SortFunc(marks, func(a, b landmark) int { return int(a.node.First()) - int(b.node.First()) })
	for _, mark := range marks {
		if mark.node.First() < w.next || mark.node.First() >= end {
			continue
		}
		w.upTo(mark.node.First() + 1)
		part := &w.parts[len(w.parts)-1]
		if !mark.elide {
			part.Symbol = w.file.SymbolOf(mark.node)
			continue
		}
		part.Text = "…"
		part.Kind = syntax.Ellipsis
		w.next = mark.node.Last() + 1
		if mark.node.Kind() == syntax.KindBlock {
			part.Text = "{ … }"
		}
	}
	w.upTo(end)
	for len(w.parts) > 1 && endsHeader(w.parts[len(w.parts)-1].Kind) {
		w.parts = w.parts[:len(w.parts)-1]
	}
	w.markGaps(node, marks)
}

func endsHeader(kind syntax.TokenKind) bool {
	return kind == syntax.Semicolon || kind == syntax.Comma || kind == syntax.FatArrow || kind == syntax.Assign
}

// appendLandmarks finds the names in a declaration's header, and the parts of it that are left out.
func appendLandmarks(marks []landmark, declaration syntax.Node, withNames bool) []landmark {
	body, value := declaration.Body(), declaration.Value()
	var storage [32]syntax.NodeID
	for pending := append(storage[:0], declaration.ChildIDs()...); len(pending) > 0; {
		node := declaration.Tree.Node(pending[len(pending)-1])
		pending = pending[:len(pending)-1]
		switch inner := node.Body(); {
		case !node.Exists() || node == body:
		case node.Kind() == syntax.KindIdent:
			if withNames {
				marks = append(marks, landmark{node: node})
			}
		case node == value && isLong(node):
			marks = append(marks, landmark{node, true})
		default:
			for _, id := range node.ChildIDs() {
				if id == inner.ID && inner.Kind() == syntax.KindBlock {
					marks = append(marks, landmark{inner, true})
				} else {
					pending = append(pending, id)
				}
			}
		}
	}
	return marks
}

// isLong reports whether a value is too long to show, whatever the file's line ends.
func isLong(value syntax.Node) bool {
	text := value.Text()
	return value.Last()-value.First() > maxValueTokens || len(text)-strings.Count(text, "\r") > maxValueBytes
}

// upTo copies the tokens before end, with the spaces that the author put between them on one line.
func (w *signatureWriter) upTo(end syntax.TokenID) {
	tree := w.tree
	for ; w.next < end; w.next++ {
		token := tree.Tokens[w.next]
		part := SignaturePart{Text: tree.Text(token), Token: w.next, Kind: token.Kind}
		if !token.Kind.IsWord() && !token.Kind.IsPunctuation() {
			part.Text = strings.ReplaceAll(part.Text, "\r\n", "\n")
		}
		if len(w.parts) > 0 {
			previous := tree.Tokens[w.next-1]
			opens := previous.Kind == syntax.LParen || previous.Kind == syntax.LBracket
			closes := token.Kind == syntax.RParen || token.Kind == syntax.RBracket || token.Kind == syntax.Comma
			if previous.End() < token.Start && !opens && !closes {
				part.Gap = sealed.GapSpace
			}
		}
		w.parts = append(w.parts, part)
	}
}

// markGaps marks where annotations end and where the signature can wrap.
func (w *signatureWriter) markGaps(node syntax.Node, marks []landmark) {
	// Tokens are asked for in rising order, so one pass finds how many before each were left out.
	omitted := node.First()
	mark := func(token syntax.TokenID, gap Gap) {
		for ; len(marks) > 0 && marks[0].node.Last() < token; marks = marks[1:] {
			omitted += marks[0].node.Last() - marks[0].node.First()
		}
		if index := int(token - omitted); index < len(w.parts) {
			w.parts[index].Gap = gap
		}
	}
	for annotation := range node.Annotations().Children() {
		mark(annotation.Last()+1, sealed.GapAnnotation)
	}
	if params := node.Params(); params.Exists() {
		gap := Gap(sealed.GapIndent)
		for param := range params.Children() {
			mark(param.First(), gap)
			gap = sealed.GapNext
		}
		closer := params.Last() + 1
		if node.Tree.Tokens[closer].Kind == syntax.Comma {
			closer++
		}
		mark(closer, sealed.GapOutdent)
	}
	if where := node.Where(); where.Exists() && node.Tree.Tokens[where.First()-1].Kind == kw.Where {
		mark(where.First()-1, sealed.GapNext)
	}
}
