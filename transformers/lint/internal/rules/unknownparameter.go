package rules

import (
	"slices"

	"ex/compiler/diag"
	"ex/compiler/edit"
	"ex/compiler/model"
	"ex/compiler/source"
	"ex/compiler/syntax"
)

const codeUnknownParameter diag.Code = "W1910"

func unknownParameter() Rule {
	return Rule{
		Code:    codeUnknownParameter,
		Name:    "unknown-parameter",
		Summary: "a `@param` that names no parameter",
		holds:   inSomeConfiguration,
		run:     findUnknownParameters,
	}
}

func findUnknownParameters(p *pass) {
	for _, decl := range p.all(syntax.KindFuncDecl) {
		if !p.docTags.get(decl.Tree, mayHaveTag) {
			return
		}
		var documented []source.Span
		for _, tag := range model.DocOf(p.language, decl).Tags {
			documented = append(documented, tag.Params...)
		}
		p.checkDocumented(decl, documented)
	}
}

func mayHaveTag(tree *syntax.Tree) bool { return anyCommentHas(tree, "@") }

func (p *pass) checkDocumented(decl syntax.Node, documented []source.Span) {
	if len(documented) == 0 {
		return
	}
	params := slices.Collect(decl.Params().Children())
	declared := slices.Concat(params, slices.Collect(decl.TypeParams().Children()), []syntax.Node{decl.Receiver()})
	unknown := slices.DeleteFunc(slices.Clone(documented), func(name source.Span) bool {
		return slices.ContainsFunc(declared, func(param syntax.Node) bool { return describes(name, param) })
	})
	undocumented := slices.DeleteFunc(params, func(param syntax.Node) bool {
		return param.Has(syntax.FlagImplicit) || slices.ContainsFunc(documented, func(name source.Span) bool { return describes(name, param) })
	})
	for index, name := range unknown {
		d := diag.New(codeUnknownParameter, name, "`%s` has no parameter `%s`", decl.Name().Text(), name.Text())
		// As many are left over on both sides, so they were probably renamed.
		if len(undocumented) == len(unknown) && undocumented[index].Name().Exists() {
			meant := undocumented[index].Name().Text()
			d = d.OfferFix("did you mean `"+meant+"`?", edit.Edit{Span: name, Text: meant})
		}
		p.report(decl, d)
	}
}

// describes reports whether a name in a tag stands for a parameter. Dots stand for a variadic one.
func describes(name source.Span, param syntax.Node) bool {
	if name.Text() == syntax.Ellipsis.String() {
		return param.Has(syntax.FlagVariadic)
	}
	return param.Name().Exists() && param.Name().Text() == name.Text()
}
