package rules

import (
	"ex/compiler/diag"
	"ex/compiler/syntax"
)

const codeLiteralCondition diag.Code = "W1913"

// literalCondition is off by default, since nobody writes `if(true)` by accident: it opens a scope, or turns code off.
func literalCondition() Rule {
	return Rule{
		Code:       codeLiteralCondition,
		Name:       "literal-condition",
		Summary:    "a condition that a written `true` or `false` decides",
		IsOptional: true,
		run:        findLiteralConditions,
	}
}

func findLiteralConditions(p *pass) {
	for _, branch := range p.all(syntax.KindIf) {
		condition := branch.Condition()
		if !branch.Has(syntax.FlagComptime) && (isBool(condition, true) || isBool(condition, false)) {
			p.reportLiteral(condition, isBool(condition, true))
		}
	}
	for _, loop := range p.all(syntax.KindWhile) {
		if isBool(loop.Condition(), false) {
			p.reportLiteral(loop.Condition(), false)
		}
	}
	for _, node := range p.all(syntax.KindBinary) {
		decisive := node.Op() == syntax.OrOr
		isConnective := decisive || node.Op() == syntax.AndAnd
		if isConnective && (isBool(node.Left(), decisive) || isBool(node.Right(), decisive)) {
			p.reportLiteral(node, decisive)
		}
	}
}

func (p *pass) reportLiteral(condition syntax.Node, value bool) {
	p.report(condition, diag.New(codeLiteralCondition, condition.Span(), "this condition is always %t", value))
}

func isBool(node syntax.Node, value bool) bool {
	keyword := syntax.KwFalse
	if value {
		keyword = syntax.KwTrue
	}
	return node.Unparen().Kind() == syntax.KindLiteral && node.Unparen().Op() == keyword
}
