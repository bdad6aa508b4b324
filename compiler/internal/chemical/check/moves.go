package check

import (
	"ex/compiler/diag"
	"ex/compiler/model"
	"ex/compiler/syntax"
)

// moves are the variables whose values have been moved away, in the function being checked.
type moves struct {
	at  map[*model.Symbol]syntax.Node
	log []*model.Symbol
}

type move struct {
	symbol *model.Symbol
	at     syntax.Node
}

func (m *moves) reset() {
	if len(m.log) > 0 {
		*m = moves{}
	}
}

func (m *moves) add(moved move) {
	if m.at == nil {
		m.at = map[*model.Symbol]syntax.Node{}
	}
	m.at[moved.symbol] = moved.at
	m.log = append(m.log, moved.symbol)
}

// addCapture notes a move into a lambda, unless the variable has been moved already.
func (m *moves) addCapture(symbol *model.Symbol, name syntax.Node) {
	if _, moved := m.at[symbol]; !moved {
		m.add(move{symbol, name})
	}
}

// refill notes that a variable has a value again.
func (m *moves) refill(symbol *model.Symbol) { delete(m.at, symbol) }

func (m *moves) mark() int { return len(m.log) }

// takeSince undoes and returns the moves since a mark, so that one branch's do not count in the next.
func (m *moves) takeSince(mark int) (taken []move) {
	for _, symbol := range m.log[mark:] {
		if at, moved := m.at[symbol]; moved {
			taken = append(taken, move{symbol, at})
			delete(m.at, symbol)
		}
	}
	m.log = m.log[:mark]
	return taken
}

func (m *moves) restore(taken []move) {
	for _, moved := range taken {
		m.add(moved)
	}
}

func (c *checker) checkNotMoved(use syntax.Node, symbol *model.Symbol) {
	if len(c.moves.at) == 0 {
		return
	}
	if at, moved := c.moves.at[symbol]; moved {
		c.moves.refill(symbol) // one mistake, one diagnostic
		code := UseAfterMove
		if at.Parent().Kind() == syntax.KindParam {
			code = UseAfterCapture // which the compiler forgets
		}
		c.report(diag.New(code, use.Span(), "`%s` is used after it was moved", symbol.Name).See(at.Span(), "it is moved here"))
	}
}

// mustMove reports whether a value of this type cannot be copied.
// The compiler decides that for an instance of a generic type only where all its arguments are known.
func (c *checker) mustMove(t *model.Type) bool {
	t = t.Underlying()
	if t == nil {
		return false
	}
	switch t.Kind() {
	case model.ParamType:
		return !marked(t.Symbol(), markCopy)
	case model.NamedType, model.FunctionType:
		return isDestructible(t) && (!c.scope.generic || !isOpen(t))
	default:
		return false
	}
}

// move notes that an expression that has been checked is passed where a type is required.
func (c *checker) move(value syntax.Node, into *model.Type) {
	value = value.Unparen()
	if !isNamedValue(value) || c.function == nil {
		return
	}
	into = into.Underlying()
	if into == nil || into.Kind() != model.NamedType && into.Kind() != model.ParamType && !isCapturing(into) {
		return
	}
	if symbol := c.symbolOf(value); c.mayMove(value, symbol, c.record().TypeOf(value)) {
		c.moves.add(move{symbol, value})
	}
}

// mayMove reports whether passing a name on leaves its variable empty. It reports a part that cannot be moved.
func (c *checker) mayMove(value syntax.Node, symbol *model.Symbol, t *model.Type) bool {
	if symbol == nil || !c.mustMove(t) {
		return false
	}
	if symbol.Kind == model.Field || c.locals.originOf(symbol) == inPattern {
		c.report(diag.New(BadMove, value.Span(), "cannot move `%s` out of the value that holds it", symbol.Name).
			Because("`%s` cannot be copied, and the holder would destroy it again", FormatType(t)))
		return false
	}
	return symbol.Kind == model.Variable || symbol.Kind == model.Constant || symbol.Kind == model.Parameter
}

// borrowed checks an expression whose value stays where it is, so that `*p` copies nothing.
func (c *checker) borrowed(n syntax.Node) *model.Type {
	var t *model.Type
	switch {
	case n.Kind() == syntax.KindParen:
		t = c.borrowed(n.Operand())
	case n.Kind() == syntax.KindUnary && n.Op() == syntax.Star:
		t = c.dereference(n)
	default:
		return c.expr(n, nil)
	}
	c.record().SetType(n.ID, t)
	return t
}

// checkCopiedOut checks that reading through a pointer does not copy what must be moved.
func (c *checker) checkCopiedOut(n syntax.Node, t *model.Type) {
	if c.mustMove(t) && !c.inDestruct && (!c.unsafe || !is(t, model.ParamType)) {
		c.report(diag.New(BadMove, n.Span(), "this would copy a `%s`, which cannot be copied", FormatType(t)).
			Fix("take a reference or a pointer to it"))
	}
}

func (c *checker) checkCopiedElement(n syntax.Node, t *model.Type) {
	if !c.inAddress && !is(c.record().TypeOf(n.Operand()), model.ArrayType) {
		c.checkCopiedOut(n, t)
	}
}
