package check

import (
	"ex/compiler/model"
	"ex/compiler/syntax"
)

// maxLazyDepth is how many values can wait on each other for their types.
const maxLazyDepth = 1000

// An initializer is the declaration of a global or a field, which is checked when its type is first needed.
type initializer struct {
	node          syntax.Node
	started, done bool
}

// declareGlobals binds the top-level variables, so that functions can use them wherever they stand.
func (c *checker) declareGlobals(root syntax.Node) {
	for node := range root.Children() {
		if node.Kind() != syntax.KindVarDecl && node.Kind() != syntax.KindMatch {
			continue
		}
		pending := &initializer{node: node}
		declare := func(declaration, ident syntax.Node) {
			symbol := c.define(variableKind(node.Flags()|ident.Flags()), declaration, ident)
			c.publish(node, ident, symbol).shared = symbol.Kind == model.Variable
			c.lazy[symbol] = pending
			if declaration == node {
				c.declareExtern(symbol)
			}
			c.noteLate(symbol, node)
		}
		if node.Kind() == syntax.KindVarDecl {
			declare(node, node.Name())
		} else {
			eachPatternVariable(node.Pattern(), func(ident syntax.Node) { declare(ident, ident) })
		}
	}
}

func variableKind(flags syntax.Flags) model.SymbolKind {
	if flags&syntax.FlagMutable != 0 {
		return model.Variable
	}
	return model.Constant
}

func (c *checker) topLevelStatement(node syntax.Node) {
	switch kind := node.Kind(); {
	case hoisted(kind) != 0, kind == syntax.KindImport, kind == syntax.KindExport:
	case kind == syntax.KindVarDecl:
		c.initialize(c.record.SymbolOf(node))
	case kind == syntax.KindMatch:
		var variable *model.Symbol // any will do: they share one initializer
		eachPatternVariable(node.Pattern(), func(ident syntax.Node) { variable = c.record.SymbolOf(ident) })
		if variable != nil {
			c.initialize(variable)
		} else {
			c.destructure(node)
		}
	default:
		c.local = true
		c.statement(node)
		c.local = false
	}
	c.dead = false
}

// symbolType returns the type of a value. That of a global or a field may have to be worked out first.
func (c *checker) symbolType(symbol *model.Symbol) *model.Type {
	if symbol.Type != nil || symbol.File != c.file {
		return symbol.Type
	}
	pending := c.lazy[symbol]
	switch {
	case pending == nil || pending.done:
	case symbol.Parent == nil && pending.node.Kind() == syntax.KindVarDecl && pending.node.Type().Exists():
		c.atTopLevel(func() { symbol.Type = c.typeOf(pending.node.Type()) })
	case pending.started:
		c.report(errorAt(CannotInfer, c.tree.Node(symbol.Ident), "the type of `%s` depends on itself", symbol.Name).
			Because("working it out needs it").Fix("write its type after its name"))
	case c.lazyDepth >= maxLazyDepth:
		c.report(errorAt(TooComplex, c.tree.Node(symbol.Ident), "over the limit of %d values wait for the type of `%s`", maxLazyDepth, symbol.Name).
			Because("each takes its type from the next").Fix("write its type after its name"))
	case symbol.Is(model.Local):
		c.initialize(symbol)
	default:
		c.atTopLevel(func() { c.initialize(symbol) })
	}
	return symbol.Type
}

// atTopLevel checks top-level code from the middle of other code.
func (c *checker) atTopLevel(check func()) {
	outer := c.context
	floor := c.floor
	s := c.openScope()
	facts := c.mark()
	c.context = context{function: &function{node: c.tree.Root()}}
	c.floor = len(c.locals)
	c.lazyDepth++
	check()
	c.lazyDepth--
	c.restore(facts)
	c.closeScope(s)
	c.context = outer
	c.floor = floor
}

// initialize checks the value of a global or a field, once.
func (c *checker) initialize(symbol *model.Symbol) {
	pending := c.lazy[symbol]
	if pending == nil || pending.started {
		return
	}
	pending.started = true
	defer func() { pending.done = true }()
	node := pending.node
	if node.Kind() == syntax.KindMatch {
		c.destructure(node)
		return
	}
	outer := c.context
	if symbol.Parent != nil {
		leave := c.enter(symbol.Parent)
		defer leave()
		outer = c.context
		c.function = &function{node: node}
		// The value is worked out at another time, when nothing that is known here holds.
		defer func(barrier int, facts flowMark) {
			c.restore(facts)
			c.barrier = barrier
		}(c.barrier, c.mark())
		c.barrier = len(c.facts)
	}
	c.owner = symbol
	c.startInitializer(symbol)
	if written := declaredType(node); written.Exists() && symbol.Parent == nil && symbol.Type == nil {
		symbol.Type = c.typeOf(written)
	}
	switch {
	case !node.Value().Exists() && symbol.Is(model.External):
	case !node.Value().Exists():
		c.report(errorAt(Unassigned, node.Name(), "the global `%s` has no value", symbol.Name).
			Because("a function could read it before anything assigns it").Fix("give it a value with `=`"))
	case node.Type().Exists():
		c.expect(node.Value(), symbol.Type)
	default:
		c.setSymbolType(symbol, c.inferVariable(node))
	}
	c.context = outer
}

// checkOrder reports a global that top-level code reads before its declaration has run.
func (c *checker) checkOrder(ident syntax.Node, b *binding) bool {
	if b.index >= 0 || b.imported || c.function.node.Kind() != syntax.KindFile {
		return true
	}
	pending := c.lazy[b.symbol]
	if pending == nil || b.symbol.Is(model.External) || ident.First() > pending.node.Last() {
		return true
	}
	c.report(errorAt(UsedTooEarly, ident, "`%s` is used before it has a value", b.symbol.Name).
		Because("top-level statements run from top to bottom").Fix("declare it above this line").
		See(b.symbol.Span(), "it is declared here"))
	return false
}
