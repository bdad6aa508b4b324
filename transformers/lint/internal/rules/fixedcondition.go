package rules

import (
	"go/constant"
	"go/token"
	"slices"

	"ex/compiler/diag"
	"ex/compiler/model"
	"ex/compiler/module"
	"ex/compiler/syntax"
)

const codeFixedCondition diag.Code = "W1908"

func fixedCondition() Rule {
	return Rule{
		Code:    codeFixedCondition,
		Name:    "fixed-condition",
		Summary: "a condition or a comparison that always has the same result",
		run:     findFixedConditions,
	}
}

func findFixedConditions(p *pass) {
	for _, node := range p.all(syntax.KindBinary) {
		switch node.Op() {
		case syntax.Equal, syntax.NotEqual, syntax.Less, syntax.LessEqual, syntax.Greater, syntax.GreaterEqual:
			p.checkComparison(node)
		case syntax.AndAnd, syntax.OrOr:
			p.checkConnective(node)
		}
	}
	for _, node := range p.all(syntax.KindIf) {
		parent := node.Parent()
		if !node.Has(syntax.FlagComptime) && (parent.Kind() != syntax.KindIf || parent.Else() != node) {
			p.checkChain(node)
		}
	}
	for _, loop := range p.all(syntax.KindWhile) {
		p.checkLiterals(loop.Condition().Unparen())
	}
}

func (p *pass) reportFixed(condition syntax.Node, value bool, reason string, args ...any) {
	p.report(condition, diag.New(codeFixedCondition, condition.Span(), "%s is always %t", quoted(condition), value).Because(reason, args...))
}

// checkComparison finds `a == a` and `size < 0`.
func (p *pass) checkComparison(node syntax.Node) {
	left := node.Left().Unparen()
	right := node.Right().Unparen()
	op := node.Op()
	switch {
	case isZero(right) && (op == syntax.Less || op == syntax.GreaterEqual):
		p.checkSign(node, left, op == syntax.GreaterEqual)
	case isZero(left) && (op == syntax.Greater || op == syntax.LessEqual):
		p.checkSign(node, right, op == syntax.LessEqual)
	case p.areSame(left, right) && !isLiteral(left) && !p.isCase(left) && !p.callsImplicitly(node) && p.equalsItself(left):
		p.reportFixed(node, op == syntax.Equal || op == syntax.LessEqual || op == syntax.GreaterEqual, "both sides are the same")
	}
}

func (p *pass) isCase(node syntax.Node) bool {
	symbol := p.file.SymbolOf(node)
	return symbol != nil && symbol.Kind == model.Case
}

func isZero(node syntax.Node) bool { return node.Kind() == syntax.KindLiteral && node.Text() == "0" }

func (p *pass) checkSign(comparison, operand syntax.Node, value bool) {
	// Arithmetic on a narrow unsigned type is done in a signed one.
	kind := operand.Kind()
	if kind == syntax.KindBinary || kind == syntax.KindUnary && !isDereference(operand) {
		return
	}
	least := p.language.LeastValue(p.typeOf(operand))
	if least != nil && constant.Sign(least) == 0 {
		p.reportFixed(comparison, value, "%s has an unsigned type, so it is never negative", quoted(operand))
	}
}

// equalsItself reports whether an expression cannot be NaN, for which `x != x` is the usual test.
func (p *pass) equalsItself(node syntax.Node) bool {
	t := p.file.TypeOf(node).Underlying()
	least := p.language.LeastValue(t)
	if least != nil {
		return least.Kind() == constant.Int
	}
	if t.Kind() != model.NamedType || isScalar(t) {
		return isScalar(t)
	}
	// A struct, an optional or a collection may hold a number. A plain type of the language, such as its string, does not.
	file := t.Symbol().File
	return len(t.Args()) == 0 && (file == nil || file.Module.Origin == module.Embedded)
}

// checkConnective finds `x != 1 || x != 2` and `x == 1 && x == 2`.
func (p *pass) checkConnective(node syntax.Node) {
	decisive := node.Op() == syntax.OrOr
	left := node.Left().Unparen()
	right := node.Right().Unparen()
	if left.Kind() == syntax.KindBinary && left.Op() == node.Op() {
		left = left.Right().Unparen()
	}
	test := syntax.Equal
	if decisive {
		test = syntax.NotEqual
	}
	isTest := func(n syntax.Node) bool {
		return n.Kind() == syntax.KindBinary && n.Op() == test && !p.callsImplicitly(n)
	}
	if isTest(left) && isTest(right) && p.areSame(left.Left(), right.Left()) && p.areDifferentConstants(left.Right(), right.Right()) {
		p.reportFixed(node, decisive, "%s cannot be both %s and %s", quoted(left.Left()), quoted(left.Right()), quoted(right.Right()))
	}
}

func (p *pass) areDifferentConstants(a, b syntax.Node) bool {
	first := p.file.ConstantOf(a)
	second := p.file.ConstantOf(b)
	if first == nil || second == nil || first.Kind() != second.Kind() {
		return false
	}
	// A negative number can equal a large one once it is converted to an unsigned type.
	if first.Kind() == constant.Int && (constant.Sign(first) < 0) != (constant.Sign(second) < 0) {
		return constant.BitLen(first) < 8 && constant.BitLen(second) < 8
	}
	return constant.Compare(first, token.NEQ, second)
}

// checkChain finds a condition of literals, and one that an earlier `if` of the chain has already taken.
func (p *pass) checkChain(chain syntax.Node) {
	var earlier map[string]syntax.Node
	if chain.Else().Kind() == syntax.KindIf {
		earlier = map[string]syntax.Node{}
	}
	for link := chain; link.Kind() == syntax.KindIf; link = link.Else() {
		condition := link.Condition().Unparen()
		p.checkLiterals(condition)
		if earlier == nil || isLiteral(condition) {
			continue
		}
		if !p.isPure(condition) {
			clear(earlier) // it may change what those test
			continue
		}
		spelling := spellingOf(condition)
		twin, isRepeated := earlier[spelling]
		if isRepeated {
			p.report(link, diag.New(codeFixedCondition, condition.Span(), "%s is always false here", quoted(condition)).
				Because("an earlier branch has the same condition").See(twin.Span(), "it is tested here first"))
		} else {
			earlier[spelling] = condition
		}
	}
}

// checkLiterals finds a condition that computes with literals alone. A named constant is a switch that someone means to flip.
func (p *pass) checkLiterals(condition syntax.Node) {
	if condition.Kind() == syntax.KindLiteral || !isLiteral(condition) {
		return
	}
	result := p.file.ConstantOf(condition)
	if result != nil && result.Kind() == constant.Bool {
		p.reportFixed(condition, constant.BoolVal(result), "it is made of literals")
	}
}

// isLiteral reports whether an expression is made of literals and operators.
func isLiteral(node syntax.Node) bool {
	kinds := []syntax.Kind{syntax.KindLiteral, syntax.KindParen, syntax.KindUnary, syntax.KindBinary}
	return node.Exists() && every(node, func(part syntax.Node) bool { return slices.Contains(kinds, part.Kind()) })
}
