package check

import (
	"cmp"
	"slices"

	"ex/compiler/internal/repr"
	"ex/compiler/model"
	"ex/compiler/syntax"
)

// Functions and types are hoisted and variables are not, so code can reach a variable before its `let` has run:
//
//	fun show() -> Int { late + 1 }
//	let early = show() // refused
//	let late = 1
//
// The checker notes which declaration mentions which. To mention a function counts as calling it.

// A mention is a name in the code of a declaration. A nil user is the top-level code of the module.
type mention struct {
	user, used *model.Symbol
	at         syntax.TokenID
}

// A lateVariable is one that code can mention before it has a value.
type lateVariable struct {
	symbol *model.Symbol
	// user is the declaration whose code gives it its value, and ready the token after which it has one.
	user  *model.Symbol
	ready syntax.TokenID
}

// order holds what the order of a module's initialization is checked with.
type order struct {
	mentions []mention
	late     []lateVariable
	// isDeferred has the variables whose values run no code, so that what these mention waits until they are used.
	isDeferred map[*model.Symbol]*model.Symbol
}

// noteMention notes that the code being checked can run a function, make a value of a type, or use a variable.
func (c *checker) noteMention(used *model.Symbol, at syntax.Node) {
	if used == nil || used.File != c.file {
		return
	}
	user := c.user
	switch used.Kind {
	case model.Field, model.Parameter, model.Case, model.TypeParam:
		return
	case model.Variable, model.Constant:
		if used.Is(model.Local) && !used.Is(model.Static) {
			return // see noteCapture
		}
		user = c.immediateUser()
	}
	c.mentions = append(c.mentions, mention{user, used, at.Last()})
}

// noteImmediateMention is like noteMention for code that runs at once, even in the value of a deferred variable.
func (c *checker) noteImmediateMention(used *model.Symbol, at syntax.Node) {
	if used != nil && used.File == c.file {
		c.mentions = append(c.mentions, mention{c.immediateUser(), used, at.Last()})
	}
}

// immediateUser returns the declaration whose code is running when the code here runs.
func (c *checker) immediateUser() *model.Symbol {
	outer, isDeferred := c.isDeferred[c.user]
	if isDeferred && c.function.node.Kind() != syntax.KindLambda {
		return outer
	}
	return c.user
}

// noteCapture notes that a hoisted declaration uses a local variable from the code around it.
func (c *checker) noteCapture(b *binding, at syntax.Node) {
	if b.index < 0 || b.user == c.user || b.symbol.Kind.IsCallable() {
		return
	}
	ready := endOfDeclaration(b.symbol)
	if b.startsUnassigned {
		// Only where the declaration stands is it known to be assigned.
		for user := c.user; user != nil && user != b.user; user = user.Parent {
			ready = user.Node().First()
		}
	} else if b.symbol.Kind == model.Parameter {
		return
	}
	c.late = append(c.late, lateVariable{b.symbol, b.user, ready})
	c.mentions = append(c.mentions, mention{c.user, b.symbol, at.Last()})
}

// endOfDeclaration returns the token after which a variable has its value.
func endOfDeclaration(variable *model.Symbol) syntax.TokenID {
	node := variable.Node()
	if node.Kind() == syntax.KindVarDecl {
		return node.Last()
	}
	for outer := node; outer.Exists() && outer.Kind() != syntax.KindBlock && outer.Kind() != syntax.KindCase; outer = outer.Parent() {
		if outer.Kind() == syntax.KindMatch {
			return outer.Last()
		}
	}
	return node.First()
}

// startInitializer makes the right declaration the user of what the value of a global or a field mentions.
func (c *checker) startInitializer(symbol *model.Symbol) {
	if symbol.Kind == model.Field {
		c.user = symbol.Parent
		return
	}
	if value := symbol.Node().Value(); value.Exists() && isInert(value) {
		c.isDeferred[symbol] = c.user
		c.user = symbol
	}
}

// noteLate notes a global or a static field, which has its value once its declaration has run.
func (c *checker) noteLate(variable *model.Symbol, declaration syntax.Node) {
	if !variable.Is(model.External) {
		c.late = append(c.late, lateVariable{variable, c.user, declaration.Last()})
	}
}

// checkInitialization reports each mention that leads to a variable which has no value yet.
func (c *checker) checkInitialization() {
	firstMention := map[*model.Symbol]syntax.TokenID{}
	for _, variable := range c.late {
		firstMention[variable.user] = nowhere
	}
	for _, m := range c.mentions {
		if first, declares := firstMention[m.user]; declares && m.at < first {
			firstMention[m.user] = m.at
		}
	}
	late := slices.DeleteFunc(c.late, func(v lateVariable) bool { return v.ready < firstMention[v.user] })
	if len(late) == 0 {
		return
	}
	mentionsOf := map[*model.Symbol][]mention{}
	for _, m := range slices.Concat(c.mentions, c.impliedMentions()) {
		mentionsOf[m.used] = append(mentionsOf[m.used], m)
	}
	// With the latest variable first, no declaration has to be visited again for an earlier one.
	slices.SortStableFunc(late, func(a, b lateVariable) int { return cmp.Compare(b.ready, a.ready) })
	visited := map[[2]*model.Symbol]bool{}
	reported := map[syntax.TokenID]bool{}
	for _, variable := range late {
		for pending := []*model.Symbol{variable.symbol}; len(pending) > 0; pending = pending[1:] {
			key := [2]*model.Symbol{pending[0], variable.user}
			if visited[key] {
				continue
			}
			visited[key] = true
			for _, m := range mentionsOf[pending[0]] {
				if m.user != variable.user {
					pending = append(pending, m.user)
				} else if m.at <= variable.ready && !reported[m.at] {
					reported[m.at] = true
					c.reportTooEarly(m, variable.symbol)
				}
			}
		}
	}
}

// impliedMentions lead from a method to those that can run in its place, and from a type to the code that runs
// without being named in this module: its `init`, its bases, and the methods that the language or another module calls.
func (c *checker) impliedMentions() []mention {
	var implied []mention
	add := func(user, used *model.Symbol) { implied = append(implied, mention{user, used, nowhere}) }
	standsFor := func(method, base *model.Symbol) {
		switch {
		case method.Kind != model.Method:
		case base.File == c.file && base.Kind == model.Method:
			add(base, method)
		default:
			add(method.Parent, method)
		}
	}
	for _, conformance := range c.conforming {
		standsFor(conformance.Symbol, conformance.Base)
	}
	for _, owner := range c.module.types {
		for _, base := range infoOf(owner).ancestors {
			add(owner, base.Symbol())
		}
		if owner.Kind == model.Schema {
			for _, made := range c.typesWithin(owner) {
				add(owner, made)
			}
		}
		for _, method := range infoOf(owner).ordered {
			if method.Kind == model.Constructor || method.Word == c.closeWord || method.Name == "toString" {
				add(owner, method)
			}
			for _, base := range method.Overrides() {
				standsFor(method, base)
			}
		}
	}
	return implied
}

// typesWithin returns the types of this module whose values a schema's validator makes.
func (c *checker) typesWithin(schema *model.Symbol) []*model.Symbol {
	var found []*model.Symbol
	seen := map[*model.Symbol]bool{schema: true}
	pending := c.heldTypes(schema)
	for ; len(pending) > 0; pending = pending[1:] {
		t := pending[0]
		if t == nil {
			continue
		}
		pending = append(append(pending, repr.Of(t).Elem), repr.Of(t).Args...)
		symbol := t.Symbol()
		if t.Kind() != model.NamedType || symbol.File != c.file || seen[symbol] {
			continue
		}
		seen[symbol] = true
		found = append(found, symbol)
		if symbol.Kind != model.Schema { // that leads to its own
			pending = append(pending, c.heldTypes(symbol)...)
		}
	}
	return found
}

func (c *checker) reportTooEarly(m mention, variable *model.Symbol) {
	d := errorAt(UsedTooEarly, variable.Node(), "`%s` is used before it has a value", variable.Name).
		Because("statements run from top to bottom")
	if m.used != variable {
		d = d.Because("`%s` can reach it from here, and statements run from top to bottom", m.used.Name)
	}
	d.Span = c.tree.Span(c.tree.Tokens[m.at])
	c.report(d.Fix("give `%s` its value above this line", variable.Name).See(variable.Span(), "it is declared here"))
}
