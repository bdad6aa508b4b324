// Package condition evaluates the conditions of Chemical's compile-time branches.
package condition

import (
	"slices"
	"strings"

	"ex/compiler/module"
	"ex/compiler/syntax"
)

// Flag returns NAME if node is def.NAME.
func Flag(node syntax.Node) (name string, ok bool) {
	if node.Kind() != syntax.KindMember || node.Operand().Kind() != syntax.KindIdent || node.Operand().Text() != "def" {
		return "", false
	}
	return node.Name().Text(), true
}

// Evaluate returns the value of a condition made of def.NAME, questions about the backend, true, false, !, && and ||.
// It asks other, which may be nil, about any other operand.
func Evaluate(node syntax.Node, config module.Config, other func(syntax.Node) (value, known bool)) (value, known bool) {
	node = node.Unparen()
	switch kind, op := node.Kind(), node.Op(); {
	case kind == syntax.KindLiteral && (op == syntax.KwTrue || op == syntax.KwFalse):
		return op == syntax.KwTrue, true
	case kind == syntax.KindUnary && op == syntax.Bang:
		value, known = Evaluate(node.Operand(), config, other)
		return known && !value, known
	case kind == syntax.KindBinary && (op == syntax.AndAnd || op == syntax.OrOr):
		left, leftKnown := Evaluate(node.Left(), config, other)
		right, rightKnown := Evaluate(node.Right(), config, other)
		if !leftKnown || !rightKnown {
			return false, false
		}
		return left && right || op == syntax.OrOr && (left || right), true
	}
	if name, wanted := Asked(node); name != "" {
		value, known = config.Defined(name)
		return known && value == wanted, known
	}
	if callee := node.Operand(); node.Kind() == syntax.KindCall && node.Args().At(0).Op() == syntax.String &&
		callee.Text() == "defined" {
		return slices.Contains(config.Definitions, strings.Trim(node.Args().Text(), `"`)), true
	}
	if other == nil {
		return false, false
	}
	return other(node)
}
