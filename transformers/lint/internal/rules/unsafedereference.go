package rules

import (
	"slices"

	"ex/compiler/diag"
	"ex/compiler/syntax"
)

const codeUnsafeDereference diag.Code = "W1906"

func unsafeDereference() Rule {
	return Rule{
		Code:    codeUnsafeDereference,
		Name:    "unsafe-dereference",
		Summary: "a `*` outside `unsafe`, which the compiler warns of",
		holds:   inSomeConfiguration,
		run:     findUnsafeDereferences,
	}
}

func findUnsafeDereferences(p *pass) {
	if !slices.ContainsFunc(p.all(syntax.KindUnary), isDereference) {
		return
	}
	for _, part := range p.reading.Nodes {
		if isInUnsafe(part) {
			continue
		}
		part.Walk(func(node syntax.Node) bool {
			if isDereference(node) {
				p.report(node, diag.New(codeUnsafeDereference, node.Span(), "%s is dereferenced outside `unsafe`", quoted(node.Operand().Unparen())))
			}
			return !isUnsafe(node)
		})
	}
}

func isDereference(node syntax.Node) bool {
	return node.Kind() == syntax.KindUnary && node.Op() == syntax.Star
}

func isUnsafe(node syntax.Node) bool {
	return node.Kind() == syntax.KindUnsafe || node.Has(syntax.FlagUnsafe)
}

func isInUnsafe(node syntax.Node) bool {
	for node.Exists() && node.Kind() != syntax.KindUnsafe {
		node = node.Parent()
	}
	return node.Exists()
}
