package syntaxtest

import (
	"strings"

	"ex/compiler/syntax"
)

var flagNames = [...]string{
	"const", "mut", "comptime", "unsafe", "async", "variadic", "implicit", "ref", "raw", "negated", "postfix",
	"bracketed", "reversed", "capturing", "broken",
}

// Dump returns the tree under n as an s-expression: `(Binary + a (Call f [1]))`.
// Names, literals and primitive types stand as their text, a List in square brackets, a flag after a colon,
// and an absent part before the last present one as `_`.
func Dump(n syntax.Node) string {
	var text strings.Builder
	dump(&text, n)
	return text.String()
}

func dump(text *strings.Builder, n syntax.Node) {
	separator := " "
	closing := ")"
	switch n.Kind() {
	case syntax.KindNone:
		text.WriteString("_")
		return
	case syntax.KindIdent, syntax.KindLiteral, syntax.KindPrimitiveType, syntax.KindLifetime:
		text.WriteString(n.Text())
		return
	case syntax.KindList:
		separator = "["
		closing = "]"
	default:
		text.WriteString("(" + n.Kind().String())
		if n.Op() != syntax.NoToken {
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
		dump(text, n.Tree.Node(child))
		separator = " "
	}
	text.WriteString(closing)
}
