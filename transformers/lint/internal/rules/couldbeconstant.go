package rules

import (
	"ex/compiler/diag"
	"ex/compiler/model"
	"ex/compiler/syntax"
)

const codeCouldBeConstant diag.Code = "W1905"

func couldBeConstant() Rule {
	return Rule{
		Code:    codeCouldBeConstant,
		Name:    "could-be-const",
		Summary: "a local variable that never changes",
		run:     findUnchangedVariables,
	}
}

func findUnchangedVariables(p *pass) {
	for _, v := range p.declared() {
		decl := v.Node()
		if v.Kind != model.Variable || decl.Kind() != syntax.KindVarDecl || decl.Parent().Kind() != syntax.KindBlock {
			continue
		}
		if !v.isRead || v.mayHaveOtherUses {
			continue
		}
		change, isPossible := p.language.MakeConstant(v.Symbol, v.uses)
		if !isPossible {
			continue
		}
		title := "declare it with `" + change.Text + "`"
		if change.Text == "" {
			title = "remove `" + decl.Tree.Text(decl.Tree.Tokens[decl.Tree.TokenAt(change.Span.Start)]) + "`"
		}
		p.report(decl, diag.New(codeCouldBeConstant, v.Span(), "`%s` never changes, and could be a constant", v.Name).FixWith(title, change))
	}
}
