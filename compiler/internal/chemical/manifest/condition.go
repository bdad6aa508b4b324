package manifest

import (
	"slices"

	"ex/compiler/diag"
	"ex/compiler/internal/kw"
	"ex/compiler/internal/naming"
	"ex/compiler/module"
	"ex/compiler/syntax"
)

// maxAlternatives is how many `or` parts a condition can have.
const maxAlternatives = 64

// A Condition is what follows `if` in a statement. The zero Condition always holds.
type Condition struct {
	// Set is the configurations that meet it.
	Set module.Condition
	// alternatives are as written: it holds if all the flags of one do.
	alternatives [][]flag
}

// A flag is a name with the value that it must have.
type flag struct {
	name  string
	value bool
}

// Holds goes by the names as written, and so also follows a configuration such as `--set linux=false`,
// which is in no [module.Condition].
func (c Condition) Holds(config module.Config) bool {
	fails := func(f flag) bool {
		value, known := config.Defined(f.name)
		return !known || value != f.value
	}
	return c.alternatives == nil || slices.ContainsFunc(c.alternatives, func(all []flag) bool { return !slices.ContainsFunc(all, fails) })
}

// condition = ["if" all {("or" | "||") all}], where all = flag {("and" | "&&") flag}
func (p *parser) condition(unknown diag.Code) Condition {
	if !p.accept(kw.If) {
		return Condition{}
	}
	either := Condition{Set: module.Never()}
	for {
		var all []flag
		var set module.Condition
		for len(all) == 0 || p.accept(syntax.AndAnd) || p.acceptWord("and") {
			next, condition := p.flag(unknown)
			all = append(all, next)
			set = set.And(condition)
		}
		either.alternatives = append(either.alternatives, all)
		either.Set = either.Set.Or(set)
		if !p.accept(syntax.OrOr) && !p.acceptWord("or") {
			return either
		}
		if len(either.alternatives) == maxAlternatives {
			p.fail(diag.New(Malformed, p.Span(p.peek()), "this condition has more than the limit of %d alternatives", maxAlternatives))
		}
	}
}

// flag = ["!"] word
func (p *parser) flag(unknown diag.Code) (flag, module.Condition) {
	negated := p.accept(syntax.Bang)
	at := p.Span(p.peek())
	name := p.word("a condition, such as `windows`")
	condition, known := module.When(name, !negated)
	p.manifest.MayLackCode = p.manifest.MayLackCode || !known && unknown.IsError()
	if !known && !p.failed && p.log.Accepts(unknown) {
		misspelled := diag.New(unknown, at, "no condition is named `%.40s`", name)
		p.log.Add(naming.Suggest(misspelled, name, slices.Values(module.ConditionNames())))
	}
	return flag{name, !negated}, condition
}
