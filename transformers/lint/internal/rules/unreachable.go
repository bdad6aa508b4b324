package rules

import (
	"slices"

	"ex/compiler/diag"
	"ex/compiler/model"
	"ex/compiler/syntax"
)

const codeUnreachable diag.Code = "W1904"

func unreachableCode() Rule {
	return Rule{
		Code:    codeUnreachable,
		Name:    "unreachable",
		Summary: "a statement that can never run",
		repeats: "W1003",
		run:     findUnreachableCode,
	}
}

func findUnreachableCode(p *pass) {
	for _, block := range p.all(syntax.KindBlock) {
		for index := range block.Len() - 1 {
			exit := block.At(index)
			if p.neverEnds(exit) {
				p.reportCodeAfter(exit, slices.Collect(block.Children())[index+1:])
				break
			}
		}
	}
}

func (p *pass) reportCodeAfter(exit syntax.Node, rest []syntax.Node) {
	index := slices.IndexFunc(rest, runsInPlace)
	if index < 0 {
		return
	}
	first := rest[index]
	last := rest[len(rest)-1]
	// A compiler that does not follow the flow as far asks for this statement.
	if first == last && first.Kind() == syntax.KindReturn && !isJump(exit) {
		return
	}
	d := diag.New(codeUnreachable, first.Span(), "this code is never reached").See(exit.Tree.Span(exit.Token()), "nothing runs after this")
	removal, keepsComments := deletion(first, last)
	switch {
	case !keepsComments || !isJump(exit) || !allOf(rest[index:], runsInPlace):
	case allOf(rest[index:], isBareJump):
		d = d.FixWith("remove it", removal)
	default: // the mistake may as well be the jump
		d = d.OfferFix("remove it", removal).Fix("move it up, or make the statement before it conditional")
	}
	p.report(first, d)
}

func allOf(nodes []syntax.Node, test func(syntax.Node) bool) bool {
	return !slices.ContainsFunc(nodes, func(node syntax.Node) bool { return !test(node) })
}

// runsInPlace reports whether a statement does something where it stands. A nested function can be called from above it.
func runsInPlace(statement syntax.Node) bool {
	kind := statement.Kind()
	return kind == syntax.KindVarDecl || !kind.IsDeclaration() && kind != syntax.KindUnreachable
}

func isJump(statement syntax.Node) bool {
	kind := statement.Kind()
	return kind == syntax.KindReturn || kind == syntax.KindBreak || kind == syntax.KindContinue
}

func isBareJump(statement syntax.Node) bool { return isJump(statement) && !statement.Value().Exists() }

// neverEnds reports whether the code after a statement cannot run. All branches of a compile-time `if` count,
// since one that no configuration takes may be there for another compiler.
func (p *pass) neverEnds(statement syntax.Node) bool {
	for ; statement.Kind() == syntax.KindIf; statement = statement.Else() {
		if !statement.Else().Exists() || !p.neverEnds(statement.Then()) {
			return false
		}
	}
	switch statement.Kind() {
	case syntax.KindReturn, syntax.KindBreak, syntax.KindContinue, syntax.KindThrow, syntax.KindUnreachable:
		return true
	case syntax.KindBlock:
		return p.neverEnds(statement.At(statement.Len() - 1))
	case syntax.KindUnsafe:
		return p.neverEnds(statement.Body())
	case syntax.KindLoop:
		return !mayBreak(statement.Body())
	case syntax.KindWhile:
		return isBool(statement.Condition(), true) && !mayBreak(statement.Body())
	case syntax.KindSwitch:
		arms := slices.Collect(statement.Items().Children())
		leaves := func(arm syntax.Node) bool { return p.neverEnds(arm.Body()) }
		return slices.ContainsFunc(arms, isDefault) && allOf(arms, leaves) && !mayBreak(statement)
	case syntax.KindCall:
		callee := p.file.SymbolOf(statement.Operand()).Resolved()
		return callee != nil && callee.Is(model.NoReturn) && statement.Operand().Op() != syntax.QuestionDot
	}
	return false
}

func isDefault(arm syntax.Node) bool {
	return arm.Items().At(0).Kind() == syntax.KindDefault && !arm.Condition().Exists()
}

// mayBreak reports whether code has a `break` that is not in a loop of its own, or a macro, which may stand for one.
// The header of a loop is not in it: `for item in (list or break)`.
func mayBreak(code syntax.Node) bool {
	found := false
	code.Walk(func(node syntax.Node) bool {
		found = found || node.Kind() == syntax.KindBreak || node.Kind() == syntax.KindMacro
		if !isLoop(node) {
			return !found
		}
		for part := range node.Children() {
			found = found || part != node.Body() && mayBreak(part)
		}
		return false
	})
	return found
}

func isLoop(node syntax.Node) bool {
	return slices.Contains([]syntax.Kind{syntax.KindLoop, syntax.KindWhile, syntax.KindDoWhile, syntax.KindFor, syntax.KindForIn}, node.Kind())
}
