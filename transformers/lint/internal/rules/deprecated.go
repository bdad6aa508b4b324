package rules

import (
	"go/constant"
	"slices"
	"strings"

	"ex/compiler/diag"
	"ex/compiler/model"
	"ex/compiler/syntax"
)

const codeDeprecated diag.Code = "W1901"

func deprecatedUse() Rule {
	return Rule{
		Code:    codeDeprecated,
		Name:    "deprecated",
		Summary: "a use of something that is deprecated",
		holds:   inSomeConfiguration,
		run:     findDeprecatedUses,
	}
}

func findDeprecatedUses(p *pass) {
	var reported map[syntax.NodeID]bool
	for _, use := range p.references {
		if !isChosen(use) || !p.isDeprecated(use.Symbol) || reported[use.ID] || p.isExcused(use) {
			continue
		}
		if reported == nil {
			reported = map[syntax.NodeID]bool{}
		}
		reported[use.ID] = true
		d := diag.New(codeDeprecated, use.Span(), "`%s` is deprecated", p.reading.Program.QualifiedName(use.Symbol)).
			See(use.Symbol.Span(), "it is declared here")
		d.Why = adviceOn(use.Symbol)
		p.report(use.Node(), d)
	}
}

// isChosen reports whether a reference is a use that its author could avoid. An import only leads to the uses.
func isChosen(use model.Reference) bool {
	if use.Implicit {
		return use.Symbol.Kind.IsCallable() && use.Symbol.Kind != model.Destructor
	}
	return use.Role != model.Definition && use.Role != model.Mention
}

// isDeprecated reports whether an annotation or a tag of its comment deprecates a symbol.
func (p *pass) isDeprecated(symbol *model.Symbol) bool {
	if symbol.Is(model.Deprecated) {
		return true
	}
	if symbol.File == nil || symbol.Is(model.Local) || !p.deprecations.get(symbol.File.Tree, mayHaveDeprecatedTag) {
		return false
	}
	return slices.ContainsFunc(symbol.Doc().Tags, isDeprecatedTag)
}

func isDeprecatedTag(tag model.Tag) bool { return tag.Kind == model.DeprecatedTag }

func mayHaveDeprecatedTag(tree *syntax.Tree) bool { return anyCommentHas(tree, "@deprecated") }

func anyCommentHas(tree *syntax.Tree, text string) bool {
	return slices.ContainsFunc(tree.Comments, func(comment syntax.Token) bool { return strings.Contains(tree.Text(comment), text) })
}

// isExcused reports whether a use lies in code that is deprecated itself, or that is a part of what it uses.
func (p *pass) isExcused(use model.Reference) bool {
	for outer := p.file.Enclosing(use.Node()); outer != nil; outer = outer.Parent {
		if p.isDeprecated(outer) || outer.Receiver() == use.Symbol {
			return true
		}
	}
	return false
}

// adviceOn returns what the author of a deprecated symbol says about it, or "".
func adviceOn(symbol *model.Symbol) string {
	tags := symbol.Doc().Tags
	index := slices.IndexFunc(tags, isDeprecatedTag)
	if index >= 0 && tags[index].Text != "" {
		return strings.Join(strings.Fields(tags[index].Text), " ")
	}
	argument := symbol.Node().Annotation("deprecated").Args().At(0)
	if argument.Exists() {
		value := symbol.File.ConstantOf(argument)
		if value != nil && value.Kind() == constant.String {
			return strings.Join(strings.Fields(constant.StringVal(value)), " ")
		}
	}
	return ""
}
