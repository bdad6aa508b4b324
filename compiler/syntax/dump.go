package syntax

import "strings"

var flagNames = [...]string{
	"const", "mut", "comptime", "unsafe", "async", "variadic", "implicit", "ref", "raw", "negated", "postfix",
	"bracketed", "reversed", "capturing", "broken",
}

// Dump returns the tree under n as an s-expression, for tests and debugging: `(Binary + a (Call f [1]))`.
// Names, literals and primitive types stand as their text, a List in square brackets, a flag after a colon,
// and an absent part before the last present one as `_`.
func (n Node) Dump() string {
	var text strings.Builder
	n.dump(&text)
	return text.String()
}

func (n Node) dump(text *strings.Builder) {
	separator := " "
	closing := ")"
	switch n.Kind() {
	case KindNone:
		text.WriteString("_")
		return
	case KindIdent, KindLiteral, KindPrimitiveType, KindLifetime:
		text.WriteString(n.Text())
		return
	case KindList:
		separator = "["
		closing = "]"
	default:
		text.WriteString("(" + n.Kind().String())
		if n.Op() != NoToken {
			text.WriteString(" " + n.Op().String())
		}
		for bit, name := range flagNames {
			if n.Has(1 << bit) {
				text.WriteString(" :" + name)
			}
		}
	}
	children := n.ChildIDs()
	for len(children) > 0 && children[len(children)-1] == 0 {
		children = children[:len(children)-1]
	}
	for _, child := range children {
		text.WriteString(separator)
		Node{n.Tree, child}.dump(text)
		separator = " "
	}
	text.WriteString(closing)
}
