package check

import (
	"slices"

	"ex/compiler/model"
	"ex/compiler/syntax"
)

// maxNarrowedArms is how many arms of one match get their variables narrowed by the arms before them.
const maxNarrowedArms = 64

// matchable returns the type that the patterns for a value are checked against. For a narrowed value
// that is its declared type, so that an arm for what cannot come is no mistake:
//
//	if id is Int {                           // id is declared Int | String
//	    match id { n: Int => 1, s: String => 2 } // both arms are allowed
//	}
func (c *checker) matchable(value syntax.Node, t *model.Type) *model.Type {
	if is(c.underlying(t), c.future) {
		return c.usable(value, t)
	}
	declared := c.declaredTypeOf(value, t)
	if declared == t {
		return t
	}
	members := c.alternatives(declared)
	if slices.ContainsFunc(c.alternatives(t), func(t *model.Type) bool { return !containsType(members, t) }) {
		return t
	}
	return declared
}

// excluded returns arms that stand for what narrowing has ruled out of a matchable type.
func (c *checker) excluded(matchable, narrowed *model.Type) []*arm {
	if matchable == narrowed || matchable == nil {
		return nil
	}
	var arms []*arm
	members, possible := c.alternatives(matchable), c.alternatives(narrowed)
	for index, t := range members {
		if !containsType(possible, t) {
			arms = append(arms, &arm{pattern: asAlternative(members, index, &pattern{typ: t})})
		}
	}
	return arms
}

func (c *checker) match(node syntax.Node, g goal) *model.Type {
	value := node.Value()
	narrowed := c.expr(value, goal{})
	t := c.matchable(value, narrowed)
	resource := c.resourceIn(value)
	arms := c.excluded(t, narrowed)
	implied := len(arms)
	broken := t == nil
	narrowings := 0
	guards := tokenRange{nowhere, 0}
	settled := 0
	entry := c.mark()
	values := branches{goal: g, typ: c.never}
	start := c.mark()
	paths := make([]outcome, 0, node.Items().Len())
	for item := range node.Items().Children() {
		item = c.probe.salvage(item)
		if item.Kind() != syntax.KindCase {
			broken = true
			continue
		}
		s := c.openLocalScope()
		m := matcher{checker: c}
		current := &arm{node: item, pattern: m.anyOf(slices.Collect(item.Items().Children()), t), guarded: item.Condition().Exists()}
		broken = broken || m.broken
		if !broken && len(m.wildcards) > 0 && len(arms) > 0 && narrowings < maxNarrowedArms {
			c.narrowWildcards(arms, current, m.wildcards, t)
			narrowings++
		}
		arms = append(arms, current)
		c.holdAll(item.Items(), resource)
		if !m.broken {
			c.narrowSubject(value, current.pattern, narrowed, guards)
		}
		current.readsShared = m.readsShared
		assignments, disturbances := len(c.assignments), c.disturbances
		var assigned []*accessPath
		if guard := item.Condition(); current.guarded {
			whenTrue, _ := c.condition(guard)
			c.apply(whenTrue)
			assigned = slices.Clone(c.assignments[assignments:])
			guards = tokenRange{min(guards.first, guard.First()), guard.Last()}
		}
		if c.disturbances != disturbances {
			// What the arms so far have seen in an instance may be different now.
			for _, earlier := range arms[settled:] {
				earlier.guarded = earlier.guarded || earlier.readsShared
			}
			settled = len(arms)
		}
		c.branch(&values, item.Body())
		c.closeScope(s)
		paths = append(paths, c.changesSince(entry))
		c.restore(start)
		// A guard that fails has still run.
		for _, p := range assigned {
			c.forget(p)
		}
		start = c.mark()
	}
	c.restore(entry)
	c.apply(c.mergeAll(paths))
	if !broken {
		c.checkCoverage(node, arms, implied, t)
	}
	return c.branchesType(values)
}

// A tokenRange is empty if its first token comes after its last.
type tokenRange struct{ first, last syntax.TokenID }

// narrowSubject narrows the matched value within an arm, or each one of a tuple that is matched, unless the code
// that has run since it was read may have changed it.
func (c *checker) narrowSubject(value syntax.Node, p *pattern, t *model.Type, since tokenRange) {
	value = value.Unparen()
	if value.Kind() == syntax.KindTuple && len(p.parts) == value.Items().Len() {
		for index, part := range p.parts {
			item := value.Items().At(index)
			later := since
			if index+1 < len(p.parts) {
				later = tokenRange{item.Last() + 1, max(since.last, value.Last())}
			}
			c.narrowSubject(item, part, c.record.TypeOf(item), later)
		}
		return
	}
	matched := c.matchedType(p, t)
	c.apply(c.surviving(c.narrowing(value, matched), since.first, since.last))
	if value.Kind() == syntax.KindMember && matched != nil && c.isFixedStrings(matched) {
		var holders []*model.Type
		for _, text := range c.alternatives(matched) {
			inside, _ := c.discriminate(value, text)
			holders = append(holders, inside)
		}
		c.apply(c.surviving(c.narrowing(value.Operand(), c.unionOf(holders...)), since.first, since.last))
	}
}

// matchedType returns the type of the values of t that a pattern matches, or nil if that says nothing new.
func (c *checker) matchedType(p *pattern, t *model.Type) *model.Type {
	matched := p.typ
	if matched == nil && p.options != nil {
		types := make([]*model.Type, len(p.options))
		for index, option := range p.options {
			types[index] = c.matchedType(option, t)
		}
		matched = c.unionOf(types...)
	}
	if matched == nil || t == nil || matched == c.none {
		return nil
	}
	if matched == c.underlying(t) || p.isWildcard() && c.isInstance(t, matched) {
		return nil
	}
	return matched
}

// narrowWildcards takes from the type of each variable of an arm the alternatives that earlier arms have taken:
//
//	match find() {   // a String?
//	    none => 0,
//	    name => name.length // name is a String
func (c *checker) narrowWildcards(earlier []*arm, current *arm, wildcards []*pattern, t *model.Type) {
	for _, p := range wildcards {
		members := c.alternatives(p.typ)
		for index, member := range members {
			p.options = append(p.options, asAlternative(members, index, &pattern{typ: member}))
		}
		_, finished := c.prove(append(slices.Clip(earlier), current), t)
		var left []*model.Type
		for index, option := range p.options {
			if option.reached {
				left = append(left, members[index])
			}
		}
		p.options = nil
		if finished && len(left) > 0 && len(left) < len(members) {
			p.typ = c.unionOf(left...)
			if p.variable != nil {
				c.setSymbolType(p.variable, p.typ)
			}
		}
	}
}

func (c *checker) checkCoverage(node syntax.Node, arms []*arm, implied int, t *model.Type) {
	missing, finished := c.prove(arms, t)
	at := node.Span()
	at.End = node.Value().Span().End
	switch {
	case !finished:
		c.report(errorAtKeyword(TooComplex, node, "this match is over the limit of %d steps to prove complete", maxProofSteps).
			Because("its patterns overlap in too many ways").Fix("split it into nested matches"))
		return
	case len(missing) > 0:
		d := errorAt(NotExhaustive, node, "this match does not cover %s", listed(len(missing), func(i int) string { return missing[i] })).
			Because("%s has type %s", subject(node.Value()), c.show(t)).Fix("add an arm: `%s => …`", missing[0])
		d.Span = at
		if missing[0] != "_" {
			d = d.Fix("add `_ => …` for all that is left")
		} else {
			d.Message = "this match does not cover every " + c.show(t)
		}
		if slices.ContainsFunc(arms, func(a *arm) bool { return a.guarded }) {
			d.Why += ", and an arm with `if` covers nothing for sure"
		}
		c.report(d)
	}
	for _, a := range arms[implied:] {
		if !a.reached && implied == 0 {
			c.report(errorAt(UnreachableArm, a.node.Items(), "this arm is never taken").
				Because("the arms before it match all that it does").Fix("remove it, or move it up"))
		}
	}
}
