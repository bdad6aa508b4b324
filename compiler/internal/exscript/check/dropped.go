package check

import (
	"slices"
	"strings"

	"ex/compiler/model"
	"ex/compiler/syntax"
)

// mustBeSeen returns a result or a future that a value of a type is or holds in a collection or a tuple, or nil.
func (c *checker) mustBeSeen(t *model.Type) *model.Type {
	var seen []*model.Type
	var find func(t *model.Type) *model.Type
	find = func(t *model.Type) *model.Type {
		if declaredAs(t) == model.TypeAlias {
			if containsType(seen, t) || len(seen) > maxUnfolding {
				return nil
			}
			seen = append(seen, t)
		}
		t = c.underlying(t)
		switch {
		case isResult(t) || is(t, c.future):
			return t
		case t.Kind() == model.OptionalType:
			return find(t.Elem())
		case t.Kind() == model.UnionType || t.Kind() == model.TupleType || c.isOpaque(t):
			for _, part := range t.Args() {
				if found := find(part); found != nil {
					return found
				}
			}
		}
		return nil
	}
	return find(t)
}

// discard reports a value that is thrown away although it has to be looked at.
func (c *checker) discard(node syntax.Node, t *model.Type) {
	if t == c.void {
		return
	}
	dropped := c.mustBeSeen(t)
	if dropped == nil {
		return
	}
	text := brief(node, "…")
	switch isWhole := dropped == c.underlying(c.present(t)); {
	case isWhole && isResult(dropped):
		c.report(errorAt(DroppedResult, node, "this result is dropped").
			Because("%s has type %s, so an error would go unnoticed", subject(node), c.show(t)).
			Fix("pass the error on: `%s?`", text).Fix("handle it with `match`, `or` or `try`").
			Fix("ignore it on purpose: `let _ = %s`", text))
	case isWhole:
		c.report(errorAt(NotAwaited, node, "this future is dropped").
			Because("%s has type %s, and nothing waits for it", subject(node), c.show(t)).
			Fix("wait for it: `await %s`", text).Fix("let it run by itself: `let _ = %s`", text))
	case isResult(dropped):
		c.report(errorAt(DroppedResult, node, "these results are dropped").Because("%s has type %s", subject(node), c.show(t)).
			Fix("use a `for` loop, and handle each with `?`").Fix("ignore them on purpose: `let _ = %s`", text))
	default:
		c.report(errorAt(NotAwaited, node, "these futures are dropped").Because("%s has type %s", subject(node), c.show(t)).
			Fix("wait for them with `all` of `std.async`"))
	}
}

// checkIgnoredArguments drops each result that is given to a parameter which does not ask for one and is never read:
//
//	fun ignore<T>(value: T) {}
//	ignore(save()) // refused
func (c *checker) checkIgnoredArguments(args []argument) {
	for _, arg := range args {
		param := arg.param
		if param == nil || param.Kind != model.Parameter || param.Type != c.anything && param.Type.Kind() != model.ParamType {
			continue
		}
		t := c.record.TypeOf(arg.node)
		if !param.Parent.Node().Body().Exists() || strings.HasPrefix(param.Name, "_") || c.mustBeSeen(t) == nil {
			continue
		}
		isParam := func(token syntax.Token) bool { return token.Kind.IsWord() && token.Name() == param.Word }
		if body := param.Parent.Node().Body(); !slices.ContainsFunc(body.Tree.Tokens[body.First():body.Last()], isParam) {
			c.discard(arg.node, t)
		}
	}
}

// An unreadResult is the result of a call that a local variable holds, and that nothing has read.
type unreadResult struct {
	value syntax.Node
	// until is the end of the block that stores it.
	until syntax.TokenID
}

// store drops the result that a variable holds unread, and notes the one that it is given:
//
//	let mut saved = save(a) // refused
//	saved = save(b)
func (c *checker) store(b *binding, value syntax.Node) {
	if b.index < 0 || b.isCaptured || b.function != c.function || b.symbol == nil || b.symbol.Kind != model.Variable {
		return
	}
	if b.unread != nil && value.First() < b.unread.until && !c.dead {
		c.discard(b.unread.value, c.record.TypeOf(b.unread.value))
	}
	b.unread = nil
	if value.Kind() != syntax.KindCall && value.Kind() != syntax.KindUnary || !isResult(c.underlying(c.record.TypeOf(value))) {
		return
	}
	if called := c.record.SymbolOf(value.Operand()); called != c.ok && called != c.err {
		b.unread = &unreadResult{value, value.Parent().Parent().Last()}
	}
}
