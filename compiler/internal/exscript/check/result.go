package check

import (
	"ex/compiler/diag"
	"ex/compiler/model"
	"ex/compiler/syntax"
)

// A handler is the `catch` that errors go to within a `try`.
type handler struct{ errors []*model.Type }

func (c *checker) unhandled(node syntax.Node, t *model.Type) diag.Diagnostic {
	text := brief(node, "…")
	return errorAt(UnhandledResult, node, "%s may be an error here", subject(node)).Because("its type is %s", c.show(t)).
		Fix("pass the error on: `%s?`", text).Fix("give a fallback: `%s or %s`", text, c.sample(c.underlying(t).Elem())).
		Fix("`match` it against `Ok(value)` and `Err(error)`")
}

func (c *checker) notAwaited(node syntax.Node, t *model.Type) diag.Diagnostic {
	d := errorAt(NotAwaited, node, "%s is a future, not its value", subject(node)).Because("its type is %s", c.show(t)).
		Fix("wait for it: `await %s`", brief(node, "…"))
	if !c.function.async && c.function.symbol != nil {
		d = d.Fix("make `%s` async, so that it can wait", c.function.symbol.Name)
	}
	return d
}

func (c *checker) wrongError(node syntax.Node, have, want *model.Type) diag.Diagnostic {
	d := errorAt(WrongError, node, "expected an error of type %s, found %s", c.show(want), c.show(have))
	if c.underlying(want) == c.failure {
		return d.Because("an error is a message, or a value of a declared type").Fix("raise a string that says what went wrong")
	}
	return d.Because("the function's errors have type %s", c.show(want)).
		Fix("convert the error with `mapErr`").Fix("write a plain `!`, which takes any error")
}

// errorType returns the type of the errors that can leave the current function, and whether any can.
func (c *checker) errorType() (*model.Type, bool) {
	result := c.underlying(c.function.result)
	if result.Kind() == model.ResultType && !c.function.infers {
		return result.Failure(), true
	}
	// A function whose result is in error may have been meant to raise.
	kind := c.function.node.Kind()
	inFunction := kind == syntax.KindLambda || kind != syntax.KindFile && c.function.symbol != nil
	return nil, result == nil && inFunction
}

// sendError sends an error from a `raise` or a `?` to the nearest `catch`, or out of the function.
func (c *checker) sendError(at syntax.Node, keyword syntax.TokenID, t *model.Type) {
	f := c.function
	want, raises := c.errorType()
	if f.handler != nil {
		want = c.failure
		raises = true
		f.handler.errors = append(f.handler.errors, t)
	}
	if raises {
		if !c.raisable(t, want) {
			c.report(c.wrongError(at, t, want))
		}
		return
	}
	token := c.tree.Tokens[keyword]
	d := diag.New(CannotRaise, c.tree.Span(token), "`%s` is outside a function that may raise", c.tree.Text(token))
	result := Format(resultOf(c.resolve(f.result), c.failure))
	switch {
	case f.symbol != nil:
		d = d.Because("`%s` returns %s, which has no `!`", f.symbol.Name, c.show(f.result)).Fix("declare its result as `-> %s`", result)
	case f.node.Kind() == syntax.KindLambda:
		d = d.Because("the function literal around it has no `!` in its result").
			Fix("give the literal a result, as in `fun(x) -> Int! { … }`")
	default:
		d = d.Because("top-level code has no caller to take the error").Fix("move the code into `fun main() -> Void!`")
	}
	c.report(d.Fix("handle the error here, with `try { … } catch error { … }`"))
}

func (c *checker) raise(node syntax.Node) {
	want, _ := c.errorType()
	c.sendError(node.Value(), node.First(), c.expr(node.Value(), hint(want)))
	c.checkLeaving(node.Value())
}

// propagate checks `operand?`, and returns the type of the value within the result.
func (c *checker) propagate(link, operand syntax.Node, t *model.Type) *model.Type {
	switch result := c.known(operand, t); {
	case result == nil:
		if h := c.function.handler; h != nil {
			h.errors = append(h.errors, nil)
		}
		return nil
	case result.Kind() == model.ResultType:
		c.sendError(operand, operand.Last()+1, result.Failure())
		return result.Elem()
	case is(result, c.future):
		return c.usable(operand, t)
	}
	d := errorAt(NotAResult, link, "`?` needs a result").Because("%s has type %s", subject(operand), c.show(t))
	if c.mayBeNone(t) {
		d = d.Fix("say what the error is: `%s or raise \"missing\"`", brief(operand, "…")).Fix("write `or return none` to pass `none` on")
	}
	c.report(d.Fix("remove the `?`"))
	return c.present(t)
}

// try checks `try { … } catch error { … }`. The error has the one declared type of all that can arrive, or is an Error.
func (c *checker) try(node syntax.Node, g goal) *model.Type {
	f := c.function
	values := branches{goal: g, typ: c.never}
	outer := f.handler
	start := c.mark()
	assignments := len(c.assignments)
	caught := &handler{}
	f.handler = caught
	c.branch(&values, node.Body())
	f.handler = outer
	finished := c.takeChanges(start)

	s := c.openLocalScope()
	c.forgetAssigned(assignments)
	if pattern := node.Pattern(); pattern.Exists() {
		t := c.unionOf(caught.errors...)
		if t != nil && (t.Kind() != model.NamedType && t.Kind() != model.ParamType || t == c.text) {
			t = c.failure
		}
		c.irrefutable(pattern, t, 0)
	}
	c.branch(&values, node.Else())
	c.closeScope(s)
	c.apply(c.merge(finished, c.takeChanges(start)))
	return c.branchesType(values)
}
