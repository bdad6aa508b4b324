package check

import (
	"ex/compiler/diag"
	"ex/compiler/model"
	"ex/compiler/syntax"
)

// A function is the body being checked.
type function struct {
	// symbol is the declared function, also inside its lambdas. It is nil in a macro or a global's value.
	symbol *model.Symbol
	self   *model.Symbol
	result *model.Type
	lambda bool
	// inferFrom is the return, or the body, that gives a lambda its result type. The returns before it wait.
	inferFrom syntax.NodeID
	waiting   []syntax.Node
	// inLoop says that a lambda is written inside a loop of another function.
	inLoop bool
	// firstLocal is the stack index of its first local, and firstVisible that of the first that it can use.
	firstLocal, firstVisible int
	loop                     *loop
}

// A loop is the innermost loop around a statement.
type loop struct {
	broken bool
	value  *model.Type
}

// globalValue checks the value of a global or the default of a field, and returns its type.
func (c *checker) globalValue(symbol *model.Symbol, declared *model.Type) *model.Type {
	decl := symbol.Node()
	c.atLoadTime = !decl.Has(syntax.FlagComptime)
	t := declared
	if value := decl.Value(); value.Exists() {
		if found := c.expr(value, declared); decl.Type().Exists() {
			c.convert(value, declared)
		} else {
			t = found
		}
	}
	if symbol.Kind != model.Field {
		c.checkStorable(decl, t)
		if isDestructible(t) && !marked(symbol, markNeverDestructed) {
			c.errorf(DestructibleGlobal, decl.Name(), "the global `%s` has a destructor, which nothing would run", symbol.Name)
		}
	}
	return t
}

func (c *checker) checkStorable(decl syntax.Node, t *model.Type) {
	if t == voidType && !isNamedValue(decl.Type()) {
		c.errorf(VoidValue, decl.Name(), "`%s` would have the type `void`", decl.Name().Text())
	}
}

func (c *checker) functionBody(symbol *model.Symbol) {
	if symbol.Type == nil {
		return
	}
	decl := symbol.Node()
	body := decl.Body()
	c.scope = entityOf(symbol).scope
	c.body = function{symbol: symbol, self: selfOf(symbol), result: symbol.Type.Result()}
	c.function = &c.body
	c.unsafe = decl.Has(syntax.FlagUnsafe)
	for _, param := range symbol.Params() {
		c.declareLocal(param, ordinary)
	}
	c.sequence(body)
	c.checkReturns(body, decl.Name())
}

func (c *checker) returnStatement(n syntax.Node) {
	if c.function == nil {
		c.expr(n.Value(), nil)
		return
	}
	c.returnValue(n.Value(), n)
}

func (c *checker) returnValue(value, at syntax.Node) {
	f := c.function
	switch {
	case f.inferFrom == at.ID:
		f.inferFrom = 0
		f.result = voidType
		if value.Exists() {
			f.result = c.expr(value, nil)
		}
		for _, earlier := range f.waiting {
			c.checkReturned(earlier.Value(), earlier)
		}
	case f.inferFrom != 0:
		c.expr(value, nil)
		f.waiting = append(f.waiting, at)
	default:
		c.expr(value, f.result)
		c.checkReturned(value, at)
	}
}

func (c *checker) checkReturned(value, at syntax.Node) {
	switch f := c.function; {
	case !value.Exists():
		if f.result.Underlying() != nil && !isVoid(f.result) {
			c.errorf(MissingReturn, at, "this `return` needs a value of type `%s`", FormatType(f.result))
		}
	case f.symbol != nil && f.symbol.Kind == model.Constructor && !f.lambda:
	case c.accepts(f.result, value):
		c.recordConversion(value, f.result)
	case f.lambda && f.result == voidType:
		c.report(diag.New(TypeMismatch, value.Span(), "this lambda returns nothing, so it cannot return `%s`", FormatType(c.record().TypeOf(value))).
			Because("a lambda has the result that is written or expected, or else that of its first `return` outside any `if` or `switch`").
			Fix("write its result type"))
	case f.lambda || f.symbol != nil && f.symbol.Parent != nil && f.symbol.Parent == declarationOf(f.result):
		c.mismatch(value, f.result) // no implicit constructor applies here
	default:
		c.convert(value, f.result)
	}
}

// checkReturns checks that a body that has a result cannot run off its end.
func (c *checker) checkReturns(body, name syntax.Node) {
	result := c.function.result
	if result.Underlying() == nil || isVoid(result) || c.file.Tree.Diagnostics.HasErrors() {
		return
	}
	if open := c.fallsThrough(body); open.Exists() {
		end := open.Tree.Span(open.Tree.Tokens[open.Last()])
		c.report(diag.New(MissingReturn, name.Span(), "this function must return `%s` on every path", FormatType(result)).
			See(end, "it can get here without a `return`"))
	}
}

// fallsThrough returns the statement after which n can end without returning, judging by last statements alone.
func (c *checker) fallsThrough(n syntax.Node) syntax.Node {
	none := syntax.Node{Tree: n.Tree}
	for {
		switch n.Kind() {
		case syntax.KindReturn, syntax.KindUnreachable, syntax.KindBad:
			return none
		case syntax.KindBlock:
			last := n.At(n.Len() - 1)
			if !last.Exists() || last.Kind() == syntax.KindBlock {
				return n
			}
			n = last
		case syntax.KindUnsafe, syntax.KindComptime, syntax.KindProvide:
			n = n.Body()
		case syntax.KindIf:
			if !n.Else().Exists() {
				return n
			}
			if open := c.fallsThrough(n.Then()); open.Exists() {
				return open
			}
			n = n.Else()
		case syntax.KindSwitch:
			for arm := range n.Items().Children() {
				if open := c.fallsThrough(arm.Body()); open.Exists() {
					return open
				}
			}
			if c.isExhaustive(n) {
				return none
			}
			return n
		case syntax.KindLoop:
			if c.record().TypeOf(n) == nil {
				return none // nothing breaks out of it
			}
			return n
		default:
			return n
		}
	}
}
