package emit

import (
	"ex/compiler/syntax"
	"ex/transformers/js/internal/code"
	"ex/transformers/js/internal/forms"
)

func (e *emitter) leaveLoop(node syntax.Node) {
	statement := node.Text() + ";"
	if f := e.function; f.loop != f.innermost {
		statement = e.jump(node.Text(), f.loop)
	}
	e.block.Leave(mark(node) + statement)
}

// loopBody adds the body of a loop to the current block.
func (e *emitter) loopBody(node syntax.Node, loop *label) {
	f := e.function
	outer := f.loop
	innermost := f.innermost
	f.loop = loop
	f.innermost = loop
	e.body(node.Body(), destination{})
	f.loop = outer
	f.innermost = innermost
}

// while translates `while` and `loop`. A condition that needs statements moves into the body.
func (e *emitter) while(node syntax.Node) {
	loop := &label{}
	test := code.True()
	body := e.nested(func() {
		if node.Condition().Exists() {
			innermost := e.function.innermost
			e.function.innermost = loop
			steps := e.condition(node.Condition())
			e.function.innermost = innermost
			if steps.tests[0].before.IsEmpty() {
				test = steps.tests[0].test
				steps.tests = steps.tests[1:]
			}
			for _, step := range steps.tests {
				e.block.Append(step.before)
				e.block.Add(code.If(code.Not(step.test), code.Block{Statements: []string{"break;"}, Leaves: true}))
			}
			e.block.Append(steps.after)
		}
		e.loopBody(node, loop)
	})
	e.block.Add(mark(node) + loop.before("while ("+test.Text+") "+body.Braced()))
}

func (e *emitter) forIn(node syntax.Node) {
	pattern := node.Pattern()
	collection := node.Value().Unparen()
	form := e.formOf(collection)
	var first, end, items code.Expr
	upTo := "<"
	switch {
	case isRange(collection):
		first, end = e.operands(collection, e.value)
		upTo = upperTest(collection)
		if end.Purity != code.Constant {
			first = e.keep(first, "start")
			end = e.keep(end, "end")
		}
	case form == forms.Range:
		whole := e.keep(e.value(collection), "range")
		first = whole.Dot("start")
		end = whole.Dot("end")
	default:
		items = e.value(collection)
	}
	loop := &label{}
	var header string
	body := e.nested(func() {
		switch {
		case !items.Exists():
			name := e.loopVariable(pattern, true)
			// JavaScript would take a bare `in` in the first value for that of another kind of loop.
			header = "let " + name + " = " + first.At(code.Additive) + "; " + code.Binary(code.Atom(name), upTo, end).Text + "; " + name + "++"
		case form == forms.Map && pattern.Kind() == syntax.KindTuple:
			key := e.loopVariable(pattern.Items().At(0), false)
			header = "const [" + key + ", " + e.loopVariable(pattern.Items().At(1), false) + "] of " + items.Text
		case form == forms.Map:
			header = "const " + e.loopVariable(pattern, false) + " of " + e.helper("$Map_entries", code.Pure, items).Text
		default:
			header = "const " + e.loopVariable(pattern, false) + " of " + items.Text
		}
		e.loopBody(node, loop)
	})
	e.block.Add(mark(node) + loop.before("for ("+header+") "+body.Braced()))
}

// loopVariable returns the name that a loop's header gives each element. Unless the pattern is one that
// never changes, the body then starts by binding it.
func (e *emitter) loopVariable(pattern syntax.Node, counts bool) string {
	if symbol := e.variableOf(pattern); symbol != nil && !e.facts.IsAssigned(symbol) {
		return e.declare(symbol)
	}
	hint := "item"
	if counts {
		hint = "index"
	}
	name := e.newName(hint)
	e.bindAll(e.pattern(pattern, code.Atom(name), e.typeOf(pattern)).bindings)
	return name
}

func isRange(node syntax.Node) bool {
	return node.Kind() == syntax.KindBinary && (node.Op() == syntax.DotDot || node.Op() == syntax.Ellipsis)
}

// upperTest returns the operator that holds between a number in a range and the range's right side.
func upperTest(written syntax.Node) string {
	if written.Op() == syntax.Ellipsis {
		return "<="
	}
	return "<"
}

// bounds returns the start of a range that is written out, and the first number that is not in it.
func (e *emitter) bounds(node syntax.Node) (start, end code.Expr) {
	start, end = e.operands(node, e.value)
	if node.Op() == syntax.Ellipsis {
		end = code.Binary(end, "+", code.Number(1))
	}
	return start, end
}
