package rules

import (
	"slices"
	"strings"

	"ex/compiler/edit"
	"ex/compiler/model"
	"ex/compiler/source"
	"ex/compiler/syntax"
)

// maxQuoted is how many bytes of code a message quotes.
const maxQuoted = 60

func quoted(node syntax.Node) string {
	return "`" + source.Abridge(node.Text(), maxQuoted, " …") + "`"
}

func isIncrement(node syntax.Node) bool {
	return node.Kind() == syntax.KindUnary && (node.Op() == syntax.PlusPlus || node.Op() == syntax.MinusMinus)
}

// every reports whether a node and all below it pass a test.
func every(node syntax.Node, test func(syntax.Node) bool) bool {
	passes := true
	node.Walk(func(part syntax.Node) bool {
		passes = passes && test(part)
		return passes
	})
	return passes
}

// isPure reports whether an expression only reads: it calls nothing, and changes nothing.
func (p *pass) isPure(node syntax.Node) bool {
	return every(node, func(part syntax.Node) bool {
		switch part.Kind() {
		case syntax.KindIdent, syntax.KindLiteral, syntax.KindParen, syntax.KindMember, syntax.KindCast, syntax.KindList,
			syntax.KindPrimitiveType, syntax.KindPointerType, syntax.KindLayout:
			return true
		case syntax.KindBinary, syntax.KindIndex:
			return !p.callsImplicitly(part)
		case syntax.KindUnary:
			readers := []syntax.TokenKind{syntax.Minus, syntax.Bang, syntax.Tilde, syntax.Star, syntax.Ampersand}
			return slices.Contains(readers, part.Op()) && !p.callsImplicitly(part)
		}
		return false
	})
}

// areSame reports whether two pure expressions that stand side by side have the same value.
func (p *pass) areSame(a, b syntax.Node) bool {
	a = a.Unparen()
	b = b.Unparen()
	field := p.fieldOfReceiver(a)
	if field != nil {
		return field == p.fieldOfReceiver(b)
	}
	return haveSameTokens(a, b) && p.isPure(a)
}

// fieldOfReceiver returns the field that `self.name` or a bare `name` stands for, or nil.
func (p *pass) fieldOfReceiver(node syntax.Node) *model.Symbol {
	isSelected := node.Kind() == syntax.KindMember && node.Operand().Kind() == syntax.KindIdent && node.Operand().Token().Kind == syntax.KwSelf
	if !isSelected && node.Kind() != syntax.KindIdent {
		return nil
	}
	symbol := p.file.SymbolOf(node)
	if symbol != nil && symbol.Kind == model.Field {
		return symbol
	}
	return nil
}

func haveSameTokens(a, b syntax.Node) bool {
	tree := a.Tree
	return slices.EqualFunc(tokensOf(a), tokensOf(b), func(a, b syntax.Token) bool { return a.Kind == b.Kind && tree.Text(a) == tree.Text(b) })
}

func tokensOf(node syntax.Node) []syntax.Token { return node.Tree.Tokens[node.First() : node.Last()+1] }

// spellingOf returns a node's tokens without the white space and the comments between them.
func spellingOf(node syntax.Node) string {
	var spelling strings.Builder
	for _, token := range tokensOf(node) {
		spelling.WriteString(node.Tree.Text(token))
		spelling.WriteByte(' ')
	}
	return spelling.String()
}

// typeOf returns the underlying type of an expression. That of a name or a field is the declared one, which costs nothing to ask.
func (p *pass) typeOf(node syntax.Node) *model.Type {
	node = node.Unparen()
	symbol := p.file.SymbolOf(node)
	if symbol != nil && (node.Kind() == syntax.KindIdent || node.Kind() == syntax.KindMember) {
		return symbol.Type.Underlying()
	}
	return p.file.TypeOf(node).Underlying()
}

// isScalar reports whether copying, overwriting or dropping a value of a type is sure to run no code.
func isScalar(t *model.Type) bool {
	t = t.Underlying()
	isEnum := t.Kind() == model.NamedType && t.Symbol().Kind == model.Enum
	return isEnum || t.Kind() == model.PrimitiveType || t.Kind() == model.PointerType
}

// deletion returns the edit that removes a run of statements from a block. It reports false if a comment would go with them.
func deletion(first, last syntax.Node) (edit.Edit, bool) {
	if first.Parent().Kind() != syntax.KindBlock {
		return edit.Edit{}, false
	}
	removal := edit.Delete(first, last)
	return withSpace(removal), len(first.Tree.CommentsIn(removal.Span.Start, removal.Span.End)) == 0
}

// withSpace widens a removal from a line that keeps other code, so that `{ a; b; }` does not become `{ a;  }`.
func withSpace(removal edit.Edit) edit.Edit {
	if strings.HasSuffix(removal.Span.Text(), "\n") {
		return removal
	}
	text := removal.Span.File.Text
	before := strings.TrimRight(text[:removal.Span.Start], " \t")
	after := text[removal.Span.End:]
	switch {
	case before == "" || strings.HasSuffix(before, "\n"): // the indentation stays
		removal.Span.End = uint32(len(text) - len(strings.TrimLeft(after, " \t")))
	case strings.TrimLeft(after, " \t\r\n") != after:
		removal.Span.Start = uint32(len(before))
	}
	return removal
}

// isFollowed reports whether a statement has another after it. Removing the last one could change the value of its block.
func isFollowed(statement syntax.Node) bool {
	block := statement.Parent()
	return block.Kind() == syntax.KindBlock && block.At(block.Len()-1) != statement
}
