package rules

import (
	"slices"

	"ex/compiler/diag"
	"ex/compiler/model"
	"ex/compiler/syntax"
)

const codeDroppedResult diag.Code = "W1907"

func droppedResult() Rule {
	return Rule{
		Code:    codeDroppedResult,
		Name:    "dropped-result",
		Summary: "a call whose `Result` nothing looks at",
		holds:   inSomeConfiguration,
		run:     findDroppedResults,
	}
}

// findDroppedResults is about a result that a library declares. Dropping one of a [model.ResultType] is an error.
func findDroppedResults(p *pass) {
	for _, node := range p.all(syntax.KindCall) {
		callee := syntax.Call{Node: node}.Callee()
		// The declared type counts. A function that gives back a `T`, as `replace` does, has not failed if that is an error.
		function := p.file.SymbolOf(callee).Resolved()
		if function != nil && isResult(function.Type.Underlying().Result().Underlying()) && p.language.IsDiscarded(node) {
			p.report(node, diag.New(codeDroppedResult, node.Span(), "the result of `%s` is dropped, though it may be an error", function.Name))
		}
	}
}

// isResult reports whether a type is a choice between the cases Ok and Err.
func isResult(t *model.Type) bool {
	if t.Kind() != model.NamedType || t.Symbol().File == nil {
		return false
	}
	decl, isType := syntax.As[syntax.TypeDecl](t.Symbol().Node())
	if !isType || t.Symbol().Kind != model.Variant {
		return false
	}
	var names []string
	for each := range decl.Cases() {
		names = append(names, each.Name().Text())
		if len(names) > 2 {
			return false
		}
	}
	return slices.Contains(names, "Ok") && slices.Contains(names, "Err")
}
