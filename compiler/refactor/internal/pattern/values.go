package pattern

import (
	"slices"

	"ex/compiler/internal/evaluation"
	"ex/compiler/model"
	"ex/compiler/source"
	"ex/compiler/syntax"
)

// maxCastReviews is how many reviews may add casts. Each level of nested matches that needs one takes a review.
const maxCastReviews = 32

// A valueSite is an expression that a replacement writes for one in the matched code:
// the code of a variable, or the replacement of the whole match.
type valueSite struct {
	site
	// old is absent for a receiver that was not written.
	old syntax.Node
}

// A writtenValue is the range of an edit's text that a valueSite takes.
type writtenValue struct {
	valueSite
	extract
}

// value has write produce an expression in the place of slot, with the cast that a review has found it to need.
func (f *frame) value(written, old, slot syntax.Node, write func(slot syntax.Node)) {
	at := valueSite{site{f.index, written.ID}, old}
	cast := f.rewrite.casts[at]
	if !cast.Exists() {
		start := len(f.text)
		write(slot)
		f.values = append(f.values, writtenValue{at, extract{start: start, end: len(f.text)}})
		return
	}
	operand := cast.Tree.NodeAt(0)
	f.operand(written, cast, slot, func() {
		write(operand)
		f.write(cast.Tree.File.Text[operand.Span().End:])
	})
}

// reviewValues reports whether each value of an edit has kept its type and its conversions. Inner ones come first,
// and one that is mended can change those around it, which then wait for the next review.
func (r *Rewrite) reviewValues(rendering *renderer, result Result, nodes *nodeTable) (good bool) {
	mendedAt := -1
	for _, v := range rendering.values {
		node := nodes.at(v.tokens)
		if v.start <= mendedAt || !node.Exists() || r.skips[v.match] != nil {
			continue
		}
		found := verdict{harm: r.miscompiled(evaluation.WithParens(node).Parent())}
		if found.harm == "" {
			found = r.judge(v, node, result.AnalysesOf(node))
		}
		if found == (verdict{}) {
			continue
		}
		mendedAt = max(mendedAt, v.start)
		if found.cast == "" || r.reviews > maxCastReviews {
			r.skip(v.match, "the rewrite would %s", found.harm)
		} else {
			r.casts[v.valueSite] = r.template.language.ParseFragment(source.NewFile("cast", found.cast), model.ExpressionFragment).Root().At(0)
		}
	}
	return mendedAt < 0
}

// miscompiled says what is wrong if the language's compiler would get one of some operations wrong.
func (r *Rewrite) miscompiled(operations ...syntax.Node) (harm string) {
	for _, operation := range operations {
		if construct := evaluation.RulesOf(r.template.language).Miscompiled(operation); construct != "" {
			return "write " + construct + ", which the compiler gets wrong"
		}
	}
	return ""
}

// judge compares the node that a value has become, in its analyses, with the old code.
func (r *Rewrite) judge(v writtenValue, node syntax.Node, files []*model.File) verdict {
	m := r.matches[v.match]
	replacement := r.template.readings[m.form]
	check := typeCheck{r.template.language, evaluation.RulesOf(r.template.language)}
	compare := func(old, current syntax.Node, judge func(before, after usage) verdict) verdict {
		return inEvery(usagesOf(m.Files, old), usagesOf(files, current), judge)
	}
	switch written := replacement.root.Tree.Node(v.written); {
	case written != replacement.root:
		if harm := r.hiddenMember(variable(written), usagesOf(files, node)); harm != "" || !v.old.Exists() {
			return verdict{harm: harm}
		}
		return compare(v.old, node, check.operand)
	case written.At(0).Kind() == syntax.KindCast:
		return verdict{} // the rule asks for this type
	case isArithmetic(written.At(0)):
		return compare(v.old, node, check.computedResult)
	case !isCallee(v.old) || !isCallee(node):
		return compare(v.old, node, check.result)
	}
	// Only the callee is replaced, so there is no room for a cast.
	harm := compare(v.old.Parent(), node.Parent(), check.result).harm
	for index := 0; harm == "" && index < min(v.old.Parent().Args().Len(), node.Parent().Args().Len()); index++ {
		harm = compare(v.old.Parent().Args().At(index), node.Parent().Args().At(index), check.operand).harm
	}
	return verdict{harm: harm}
}

// hiddenMember says what is wrong if a variable stands for a value of a derived type, which has a member of its own
// where the replacement means that of the constraint's type.
func (r *Rewrite) hiddenMember(name string, usages []usage) (harm string) {
	constraint := r.template.constraints[name]
	if constraint == nil {
		return ""
	}
	written := constraint.root.At(0)
	if written.Kind() == syntax.KindInstantiate {
		written = written.Operand()
	}
	named := constraint.paths[written.ID]
	for _, u := range usages {
		member := u.selected()
		isBelow := func(base *model.Symbol) bool { return base.Kind != model.Interface && isDeclaredBelow(member, base) }
		if named != nil && slices.ContainsFunc(named.symbols, isBelow) && len(member.Overrides()) == 0 {
			return "use the `" + member.Name + "` of `" + member.Owner().Name + "`, and not that of `" + written.Text() + "`"
		}
	}
	return ""
}
