package check

import (
	"ex/compiler/diag"
	"ex/compiler/model"
	"ex/compiler/syntax"
)

// A goal is what the place of an expression asks of it.
type goal struct {
	typ  *model.Type
	mode goalMode
}

type goalMode uint8

const (
	hinted    goalMode = iota // any type will do, and typ is the likely one
	required                  // the value has to fit typ
	returned                  // like required, for the last value of a function
	discarded                 // nothing takes the value, unless it is a result that fits typ
)

func hint(t *model.Type) goal { return goal{t, hinted} }

func (g goal) isFirm() bool { return g.mode == required || g.mode == returned }

// expect checks an expression that has to fit a type.
func (c *checker) expect(node syntax.Node, want *model.Type) *model.Type {
	return c.expr(node, goal{want, required})
}

// checkGoal holds an expression's type against its goal.
func (c *checker) checkGoal(node syntax.Node, t *model.Type, g goal) {
	switch {
	case g.isFirm():
		c.require(node, t, g.typ)
	case g.mode == discarded && g.typ != nil && c.underlying(t).Kind() == model.ResultType:
		c.require(node, t, g.typ)
	case g.mode == discarded:
		c.discard(node, t)
	}
}

// require reports a value that does not fit a type.
func (c *checker) require(node syntax.Node, t, want *model.Type) bool {
	c.overLimit = false
	views := len(c.views)
	if c.converts(t, want) || c.completes(node, t, want) {
		c.placeViews(views, node)
		c.noteConversion(node, want)
		c.noteConversionCode(node, t, want)
		return true
	}
	if c.overLimit {
		c.report(errorAt(TooComplex, node, "comparing these types is over the limit of %d parts or %d steps", maxTypeSize, maxSteps))
	} else {
		c.report(c.mismatch(node, t, want))
	}
	c.markUnknown(t)
	c.markUnknown(want)
	return false
}

// mismatch finds the most telling reason why a value does not fit a type.
func (c *checker) mismatch(node syntax.Node, t, want *model.Type) diag.Diagnostic {
	have, target := c.underlying(t), c.underlying(want)
	switch {
	case have == c.none:
		return errorAt(MayBeMissing, node, "`none` is not a value of type %s", c.show(want)).
			Because("only an optional type has `none` among its values").
			Fix("give a value that is there").Fix("change the type to %s", c.show(c.optionalOf(want)))
	case c.mayBeNone(have) && c.wouldConvert(c.present(have), want) && !c.mayBeNone(want):
		return c.mayBeMissing(node, t)
	case is(have, c.future) && !is(target, c.future):
		return c.notAwaited(node, t)
	case have.Kind() == model.ResultType && target.Kind() == model.ResultType && c.wouldFit(have.Elem(), target.Elem()):
		return c.wrongError(node, have.Failure(), target.Failure())
	case have.Kind() == model.ResultType && target.Kind() != model.ResultType:
		return c.unhandled(node, t)
	}
	if shape := c.expected(want, isShape); shape != nil && (have.Kind() == model.NamedType || have.Kind() == model.ParamType) {
		d := errorAt(NotConforming, node, "%s does not conform to %s", c.show(t), c.show(shape))
		return c.explainShape(d.Because("%s has type %s", subject(node), c.show(t)), have, shape)
	}
	d := errorAt(TypeMismatch, node, "expected %s, found %s", c.show(want), c.show(t)).Because("%s has type %s", subject(node), c.show(t))
	text := brief(node, "value")
	switch {
	case c.isPlainStruct(target) && c.isMadeOfFields(have) && have.Symbol() != target.Symbol() && c.show(want) != c.show(t):
		d = c.explainShape(d, have, target)
	case isFunction(have) && isFunction(target) && c.parameterObjection(have, target) != "":
		d = d.Because("%s %s", subject(node), c.parameterObjection(have, target)).Fix("call it from a function literal")
	case c.show(want) == c.show(t):
		d = d.Because("these are different types of the same name")
		if have.Kind() == model.NamedType && target.Kind() == model.NamedType {
			d = d.See(target.Symbol().Span(), "the expected one").See(have.Symbol().Span(), "the one found")
		}
	case c.wouldConvertParts(have, target):
		d = d.Because("only a whole value is converted, and nothing within it").Fix("convert each part, with `map`, `match` or a function literal")
	case have.Kind() == model.FunctionType && requiredArguments(have) == 0 && c.wouldConvert(have.Result(), want):
		d = d.Fix("call it: `%s()`", text)
	case target == c.text && c.isScalar(have):
		d = d.Fix("put it in a string: `\"{%s}\"`", text)
	case target == c.integer && have == c.float:
		d = d.Fix("drop the fraction with `.toInt()`, or use `.round()`")
	case c.isNumber(target) && have == c.text:
		d = d.Fix("parse it with `.to%s()`, which can fail", Format(target))
	case target == c.boolean && c.mayBeNone(have):
		d = d.Fix("compare it: `%s != none`", text)
	case target == c.boolean && c.isScalar(have):
		d = d.Fix("compare it with something: no value counts as true by itself")
	case have == c.anything || have.Kind() == model.UnionType:
		d = d.Fix("narrow it first: `if %s is %s { … }`", text, Format(c.resolve(want)))
	}
	return d.Fix("give a value of type %s here, or change the type that is expected", c.show(want))
}

func (c *checker) mayBeMissing(node syntax.Node, t *model.Type) diag.Diagnostic {
	text := brief(node, "value")
	name := "value"
	if last := node.Name(); node.Kind() == syntax.KindIdent {
		name = text
	} else if node.Kind() == syntax.KindMember && last.Kind() == syntax.KindIdent {
		name = last.Text()
	}
	return errorAt(MayBeMissing, node, "%s may be missing here", subject(node)).
		Because("%s has type %s", subject(node), c.show(t)).
		Fix("give a fallback: `%s or %s`", text, c.sample(c.present(t))).
		Fix("unwrap it first: `if let %s = %s { … }`", name, text)
}

// sample returns a plain value of a type, to show in a fix.
func (c *checker) sample(t *model.Type) string {
	t = c.underlying(t)
	switch {
	case t == c.text:
		return `""`
	case c.isNumber(t):
		return "0"
	case t == c.boolean:
		return "false"
	case is(t, c.list):
		return "[]"
	}
	return "fallback"
}

// usable returns the type of a value that is about to be taken apart or computed with.
// It reports a value that is still wrapped, and returns what is inside.
func (c *checker) usable(node syntax.Node, t *model.Type) *model.Type {
	switch inner := c.known(node, t); {
	case c.mayBeNone(inner):
		c.report(c.mayBeMissing(node, t))
	case inner.Kind() == model.ResultType:
		c.report(c.unhandled(node, t))
	case is(inner, c.future):
		c.report(c.notAwaited(node, t))
	case inner == c.never:
		c.report(errorAt(WrongOperand, node, "%s has no value to use", subject(node)).
			Because("its type is `Never` here, so this code is never reached").Fix("remove the code, or the test that rules every value out"))
	default:
		return inner
	}
	return nil
}
