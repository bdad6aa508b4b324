package emit

import (
	"slices"

	"ex/compiler/model"
	"ex/compiler/syntax"
	"ex/transformers/js/internal/code"
	"ex/transformers/js/internal/forms"
)

// steps are a condition: tests that all have to hold, with the statements between them.
//
//	if let user = find(id), user.isActive { … }      const $value1 = find(id);
//	                                                 if ($value1 !== undefined) {
//	                                                   const user = $value1;
//	                                                   if (user.isActive) { … }
//	                                                 }
type steps struct {
	tests []step
	// after are the statements that follow the last test.
	after code.Block
}

type step struct {
	before code.Block
	test   code.Expr
}

// addTest appends a test, after the statements that the current block has gathered.
func (e *emitter) addTest(s *steps, test code.Expr) {
	if last := len(s.tests) - 1; last >= 0 && e.block.IsEmpty() {
		joined := &s.tests[last]
		if len(joined.test.Text) > maxOperandText {
			joined.before.Append(e.capture(func() { joined.test = e.keep(joined.test, "holds") }))
		}
		joined.test = code.Both(joined.test, test)
		return
	}
	s.tests = append(s.tests, step{*e.block, test})
	*e.block = code.Block{}
}

// condition translates that of an `if` or a `while`. Its variables are declared in the current scope.
func (e *emitter) condition(node syntax.Node) (s steps) {
	s.after = e.capture(func() { e.addCondition(&s, node) })
	return s
}

func (e *emitter) addCondition(s *steps, node syntax.Node) {
	node = node.Unparen()
	switch {
	case node.Kind() == syntax.KindBinary && node.Op() == syntax.AndAnd:
		e.addCondition(s, node.Left())
		e.addCondition(s, node.Right())
	case node.Kind() == syntax.KindMatch:
		m := e.unwrap(node)
		e.addTest(s, m.test)
		e.bindAll(m.bindings)
	default:
		e.addTest(s, e.value(node))
	}
}

// unwrap matches the value of a `let` that may fail. A plain name there takes the value of an optional or a result.
func (e *emitter) unwrap(node syntax.Node) matching {
	pattern := node.Pattern()
	t := e.typeOf(node.Value())
	subject := e.keep(e.value(node.Value()), "value")
	isName := pattern.Kind() == syntax.KindDefault || e.variableOf(pattern) != nil
	switch form := forms.Of(t); {
	case form == forms.Result && (isName || pattern.Kind() == syntax.KindTuple):
		m := e.pattern(pattern, subject.Dot("value"), t.Underlying().Elem())
		m.test = code.Both(subject.Dot("ok"), m.test)
		return m
	case isName && form.May(forms.None):
		m := e.pattern(pattern, subject, t)
		m.test = isPresent(subject)
		return m
	}
	return e.pattern(pattern, subject, t)
}

func isPresent(value code.Expr) code.Expr { return code.Binary(value, "!==", code.Undefined()) }

// destructure translates `let pattern = value`, with or without an `else`.
func (e *emitter) destructure(node syntax.Node) {
	if node.Else().Exists() {
		m := e.unwrap(node)
		e.block.Add(mark(node) + code.If(code.Not(m.test), e.branch(node.Else(), destination{})))
		e.bindAll(m.bindings)
		return
	}
	pattern := node.Pattern()
	if pattern.Kind() == syntax.KindIs && pattern.Operand().Exists() {
		pattern = pattern.Operand()
	}
	if pattern.Kind() == syntax.KindDefault {
		e.deliver(node.Value(), destination{})
		return
	}
	e.bindAll(e.pattern(pattern, e.keep(e.value(node.Value()), "value"), e.typeOf(pattern)).bindings)
}

// An arm is one branch of an `if` or a `match`. One with no tests is always taken.
type arm struct {
	node  syntax.Node
	tests []step
	body  code.Block
}

func (e *emitter) arm(node, body syntax.Node, to destination, condition func(*steps)) arm {
	var s steps
	block := e.nested(func() {
		condition(&s)
		e.body(body, to)
	})
	return arm{node, s.tests, block}
}

func (e *emitter) ifChain(node syntax.Node, to destination) {
	var arms []arm
	last := node
	for ; node.Kind() == syntax.KindIf; node = node.Else() {
		arms = append(arms, e.arm(node, node.Then(), to, func(s *steps) { e.addCondition(s, node.Condition()) }))
		last = node
	}
	if node.Exists() {
		arms = append(arms, arm{node: node, body: e.branch(node, to)})
	} else {
		arms = append(arms, arm{node: last, body: e.nested(func() { e.giveNothing(last, to) })})
	}
	e.choose(arms)
}

func (e *emitter) match(node syntax.Node, to destination) {
	t := e.typeOf(node.Value())
	subject := e.keep(e.value(node.Value()), "subject")
	var arms []arm
	for index := range node.Items().Len() {
		item := node.Items().At(index)
		arms = append(arms, e.arm(item, item.Body(), to, func(s *steps) {
			m := e.anyOf(slices.Collect(item.Items().Children()), subject, t)
			// The checker has proved that the last arm takes all that is left.
			if item.Condition().Exists() || index < node.Items().Len()-1 && m.test != code.True() {
				e.addTest(s, m.test)
			}
			e.bindAll(m.bindings)
			if item.Condition().Exists() {
				e.addCondition(s, item.Condition())
			}
		}))
		if len(arms[index].tests) == 0 {
			break
		}
	}
	e.choose(arms)
}

// maxElseIfs is the length of the longest chain of `else if`. A JavaScript parser recurses on each.
const maxElseIfs = 200

// choose takes the first arm whose tests hold. If each has one plain test that is a chain of `else if`.
// Otherwise the arms follow each other in a block, which each leaves when it is done.
func (e *emitter) choose(arms []arm) {
	leaves := len(arms) > 0 && len(arms[len(arms)-1].tests) == 0 && !slices.ContainsFunc(arms, func(a arm) bool { return !a.body.Leaves })
	if last := len(arms) - 1; last >= 0 && len(arms[last].tests) == 0 && arms[last].body.IsEmpty() {
		arms = arms[:last]
	}
	if len(arms) == 0 {
		return
	}
	if len(arms[0].tests) > 0 {
		e.block.Append(arms[0].tests[0].before) // it declares only names that are made up
		arms[0].tests[0].before = code.Block{}
	}
	needsBlock := func(a arm) bool { return len(a.tests) > 1 || len(a.tests) == 1 && !a.tests[0].before.IsEmpty() }
	if len(arms) > maxElseIfs || len(arms) > 1 && slices.ContainsFunc(arms, needsBlock) {
		e.sequence(arms)
	} else {
		e.block.Add(elseIfs(arms))
	}
	e.block.Leaves = e.block.Leaves || leaves
}

func elseIfs(arms []arm) string {
	if len(arms) == 1 && len(arms[0].tests) > 0 {
		return guarded(arms[0]).Text()
	}
	var chain []byte
	for index, a := range arms {
		if index > 0 {
			chain = append(chain, " else "...)
		}
		if len(a.tests) > 0 {
			chain = append(chain, mark(a.node)+"if ("+a.tests[0].test.Text+") "...)
		}
		chain = append(chain, a.body.Braced()...)
	}
	return string(chain)
}

func (e *emitter) sequence(arms []arm) {
	done := &label{}
	var all code.Block
	for index, a := range arms {
		if index < len(arms)-1 && !a.body.Leaves {
			a.body.Leave(e.jump("break", done))
		}
		if len(a.tests) == 0 || !a.tests[0].before.IsEmpty() {
			all.Add(guarded(a).Braced())
		} else {
			all.Add(guarded(a).Text())
		}
	}
	if done.name == "" {
		e.block.Append(all)
	} else {
		e.block.Add(done.before(all.Braced()))
	}
}

// guarded returns an arm's body within its tests.
func guarded(a arm) code.Block {
	inner := a.body
	for _, each := range slices.Backward(a.tests) {
		outer := code.Block{Statements: slices.Clone(each.before.Statements)}
		if each.test == code.True() && len(a.tests) > 1 {
			outer.Add(inner.Braced())
		} else {
			outer.Add(mark(a.node) + code.If(each.test, inner))
		}
		inner = outer
	}
	return inner
}

// isConditional reports whether an `if` with a value can be written with `? :`.
func (e *emitter) isConditional(node syntax.Node) bool {
	if e.formOf(node) == forms.Void {
		return false
	}
	for depth := 0; node.Kind() == syntax.KindIf; depth++ {
		if depth == maxElseIfs || !isSimple(node.Condition()) || node.Then().Len() != 1 || !isSimple(node.Then().At(0)) {
			return false
		}
		node = node.Else()
	}
	return node.Len() == 1 && isSimple(node.At(0))
}

// isSimple reports whether an expression is unlikely to need statements.
func isSimple(node syntax.Node) bool {
	simple := true
	node.Walk(func(inner syntax.Node) bool {
		simple = simple && !isControl(inner) && !inner.Kind().IsDeclaration() && inner.Kind() != syntax.KindMatch && inner.Op() != syntax.Question
		return simple && inner.Kind() != syntax.KindLambda
	})
	return simple
}

// controlValue returns the value of an expression that is a statement in JavaScript.
func (e *emitter) controlValue(node syntax.Node) code.Expr {
	t := e.typeOf(node)
	switch {
	case node.Kind() == syntax.KindIf && e.isConditional(node):
		return e.conditional(node)
	case forms.Of(t)&^forms.Void == 0 || t == nil:
		e.control(node, destination{})
		return code.Undefined()
	}
	name := e.declareTemporary("value")
	e.control(node, destination{variable: name, typ: t})
	return code.Atom(name)
}

func (e *emitter) conditional(node syntax.Node) code.Expr {
	return e.choice(e.value(node.Condition()), func() code.Expr { return e.value(node.Then().At(0)) }, func() code.Expr {
		if node.Else().Kind() == syntax.KindIf {
			return e.conditional(node.Else())
		}
		return e.value(node.Else().At(0))
	})
}

// choice evaluates one of two expressions, with `? :` unless one needs statements.
func (e *emitter) choice(test code.Expr, then, otherwise func() code.Expr) code.Expr {
	first, beforeFirst := e.aside(then)
	second, beforeSecond := e.aside(otherwise)
	if beforeFirst.IsEmpty() && beforeSecond.IsEmpty() {
		return code.Conditional(test, first, second)
	}
	name := e.declareTemporary("value")
	assigning := func(block code.Block, value code.Expr) string {
		if !block.Leaves {
			block.Add(name + " = " + value.Text + ";")
		}
		return block.Braced()
	}
	e.block.Add("if (" + test.Text + ") " + assigning(beforeFirst, first) + " else " + assigning(beforeSecond, second))
	return code.Atom(name)
}

// variableOf returns the variable that a pattern is just the name of, or nil.
func (e *emitter) variableOf(pattern syntax.Node) *model.Symbol {
	if pattern.Kind() == syntax.KindParam {
		return e.file.SymbolOf(pattern)
	}
	if pattern.Kind() != syntax.KindIdent {
		return nil
	}
	reference, _ := e.file.ReferenceOf(pattern)
	if reference.Role != model.Definition && reference.Role != model.Write {
		return nil
	}
	return reference.Symbol
}
