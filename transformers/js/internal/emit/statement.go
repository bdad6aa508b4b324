package emit

import (
	"slices"
	"strings"

	"ex/compiler/model"
	"ex/compiler/syntax"
	"ex/transformers/js/internal/code"
	"ex/transformers/js/internal/forms"
)

// A destination is where the value of a statement goes. The zero destination drops it.
type destination struct {
	// variable is assigned the value, unless it is returned.
	variable string
	returns  bool
	// typ is the type that is wanted there.
	typ *model.Type
}

func (d destination) drops() bool { return d.variable == "" && !d.returns }

// isControl reports whether a node is an expression in EX Script and a statement in JavaScript.
func isControl(node syntax.Node) bool {
	switch node.Kind() {
	case syntax.KindBlock, syntax.KindIf, syntax.KindSwitch, syntax.KindTry, syntax.KindProvide, syntax.KindAssign,
		syntax.KindWhile, syntax.KindLoop, syntax.KindForIn, syntax.KindReturn, syntax.KindThrow, syntax.KindBreak, syntax.KindContinue:
		return true
	}
	return forms.IsIncrement(node)
}

// deliver translates an expression as statements that give its value to a destination.
func (e *emitter) deliver(node syntax.Node, to destination) {
	node = node.Unparen()
	if isControl(node) && (to.drops() || !e.needsConversion(node)) {
		e.control(node, to)
		return
	}
	if to.returns && e.function.isTest {
		e.endTest(node)
		return
	}
	// A function that gives `Void` or `Void!` drops any last value but a result.
	passesResult := e.formOf(node).May(forms.Result) && forms.Of(to.typ) == forms.Result
	if to.drops() || to.returns && givesNothing(to.typ) && !passesResult {
		if node.Kind() != syntax.KindStructLit || node.Items().Exists() || node.Type().Exists() {
			e.statementOf(node, e.plain(node))
		}
		return
	}
	e.give(node, e.value(node), to)
}

func (e *emitter) statementOf(node syntax.Node, value code.Expr) {
	if value.Purity > code.Path {
		e.block.Add(mark(node) + value.Leading() + ";")
	}
}

func givesNothing(result *model.Type) bool {
	return forms.Of(result) == forms.Void || forms.Of(result) == forms.Result && forms.Of(result.Underlying().Elem()) == forms.Void
}

func (e *emitter) give(node syntax.Node, value code.Expr, to destination) {
	switch {
	case e.block.Leaves:
	case to.returns && e.function.isAsync && forms.Of(to.typ).May(mayBeFuture):
		e.block.Return(mark(node), e.helper("$box", code.Pure, value))
	case to.returns:
		e.block.Return(mark(node), value)
	default:
		e.block.Add(mark(node) + to.variable + " = " + value.Text + ";")
	}
}

const mayBeFuture = forms.Future | forms.Param | forms.Any

// giveNothing ends a path that has no value, such as an `if` with no `else`.
func (e *emitter) giveNothing(node syntax.Node, to destination) {
	if to.returns && e.function.isTest {
		return
	}
	if !to.drops() && !givesNothing(to.typ) || to.variable != "" && forms.Of(to.typ) == forms.Result {
		e.give(node, e.convertVoid(to.typ), to)
	}
}

func (e *emitter) control(node syntax.Node, to destination) {
	switch node.Kind() {
	case syntax.KindBlock:
		e.addBlock(e.branch(node, to))
		return
	case syntax.KindIf:
		e.ifChain(node, to)
		return
	case syntax.KindSwitch:
		e.match(node, to)
		return
	case syntax.KindTry:
		e.try(node, to)
		return
	case syntax.KindProvide:
		e.with(node, to)
		return
	case syntax.KindAssign, syntax.KindUnary:
		e.assignment(node)
	case syntax.KindWhile, syntax.KindLoop:
		e.while(node)
	case syntax.KindForIn:
		e.forIn(node)
	case syntax.KindReturn:
		e.returnStatement(node)
	case syntax.KindThrow:
		e.raise(node, e.value(node.Value()), e.typeOf(node.Value()))
	default:
		e.leaveLoop(node)
	}
	e.giveNothing(node, to)
}

func (e *emitter) addBlock(inner code.Block) {
	if !inner.IsEmpty() {
		e.block.Add(inner.Braced())
	}
	e.block.Leaves = e.block.Leaves || inner.Leaves
}

// branch translates a block or an expression that gets braces of its own.
func (e *emitter) branch(node syntax.Node, to destination) code.Block {
	return e.nested(func() { e.body(node, to) })
}

// body adds the statements of a block, or one expression, to the current block.
func (e *emitter) body(node syntax.Node, to destination) {
	if node.Kind() != syntax.KindBlock || !to.drops() && e.needsConversion(node) {
		e.deliver(node, to)
		return
	}
	hoisted := hoistedIn(e.file, node)
	for _, symbol := range hoisted {
		e.declare(symbol)
	}
	start := len(e.block.Statements)
	// A type is translated where it stands, since it can use the variables before it, and is then moved up.
	types := map[*model.Symbol]code.Block{}
	hasValue := false
	for index := range node.Len() {
		switch statement := node.At(index); {
		case statement.Kind() == syntax.KindFuncDecl:
			e.declaration(e.file.SymbolOf(statement))
		case isTypeDeclaration(statement):
			symbol := e.file.SymbolOf(statement)
			types[symbol] = e.capture(func() { e.declaration(symbol) })
			e.staticFields(symbol)
		case statement.Kind() == syntax.KindVarDecl:
			e.variable(statement)
		case statement.Kind() == syntax.KindMatch:
			e.destructure(statement)
		case statement.Kind() == syntax.KindTypeDecl || e.block.Leaves:
		case index == node.Len()-1:
			e.deliver(statement, to)
			hasValue = true
		default:
			e.deliver(statement, destination{})
		}
	}
	for _, symbol := range slices.Backward(hoisted) {
		e.block.Statements = slices.Insert(e.block.Statements, start, types[symbol].Statements...)
	}
	if !hasValue {
		e.giveNothing(node, to)
	}
}

func isTypeDeclaration(node syntax.Node) bool {
	switch node.Kind() {
	case syntax.KindStructDecl, syntax.KindClassDecl, syntax.KindSchemaDecl, syntax.KindEnumDecl, syntax.KindInterfaceDecl:
		return true
	}
	return false
}

// hoistedIn returns the functions and the types that a file or a block declares, with each class after its base.
func hoistedIn(file *model.File, block syntax.Node) []*model.Symbol {
	var hoisted []*model.Symbol
	var added map[*model.Symbol]bool
	var add func(*model.Symbol)
	add = func(symbol *model.Symbol) {
		if added[symbol] {
			return
		}
		if base := forms.Superclass(symbol); base != nil && base.Node().Parent() == block {
			add(base)
		}
		if added == nil {
			added = map[*model.Symbol]bool{}
		}
		added[symbol] = true
		hoisted = append(hoisted, symbol)
	}
	for node := range block.Children() {
		if node.Kind() == syntax.KindFuncDecl || isTypeDeclaration(node) {
			add(file.SymbolOf(node))
		}
	}
	return hoisted
}

func (e *emitter) keyword(symbol *model.Symbol) string {
	if e.facts.IsAssigned(symbol) {
		return "let "
	}
	return "const "
}

// variable translates a local `let`.
func (e *emitter) variable(node syntax.Node) {
	symbol := e.file.SymbolOf(node)
	value := node.Value().Unparen()
	switch {
	case !value.Exists():
		e.block.Add(mark(node) + "let " + e.declare(symbol) + ";")
	case isControl(value) && !e.isConditional(value):
		name := e.declare(symbol)
		e.block.Add(mark(node) + "let " + name + ";")
		e.deliver(value, destination{variable: name, typ: symbol.Type})
	default:
		initial := e.value(value)
		e.block.Add(mark(node) + e.keyword(symbol) + e.declare(symbol) + " = " + initial.Text + ";")
	}
}

// topLevelStatement keeps the names that a statement makes up in a block, apart from those of other pieces.
func (e *emitter) topLevelStatement(piece *Piece) {
	node := piece.Node
	var value code.Expr
	inner := e.nested(func() {
		switch {
		case isTypeDeclaration(node):
			e.staticFields(e.file.SymbolOf(node))
		case node.Kind() == syntax.KindMatch:
			e.destructure(node)
		case node.Kind() != syntax.KindVarDecl:
			e.deliver(node, destination{})
		case node.Value().Exists():
			value = e.value(node.Value())
		}
	})
	if value.Exists() {
		name := e.names[piece.Declares[0]]
		if inner.IsEmpty() {
			e.block.Add(mark(node) + e.keyword(piece.Declares[0]) + name + " = " + value.Text + ";")
			return
		}
		inner.Add(name + " = " + value.Text + ";")
	}
	for _, symbol := range piece.Declares {
		if !symbol.Is(model.External) {
			e.block.Add(mark(node) + "let " + e.names[symbol] + ";")
		}
	}
	if slices.ContainsFunc(inner.Statements, declaresTemporary) {
		e.addBlock(inner)
	} else {
		e.block.Append(inner)
	}
}

func declaresTemporary(statement string) bool {
	return strings.HasPrefix(statement, "const ") || strings.HasPrefix(statement, "let ") || strings.HasPrefix(statement, "function ")
}

func (e *emitter) returnStatement(node syntax.Node) {
	to := destination{returns: true, typ: e.function.result}
	if node.Value().Exists() {
		e.deliver(node.Value(), to)
	} else {
		e.giveNothing(node, to)
	}
	e.block.Leave(mark(node) + e.function.end)
}

// A handler is the `catch` that errors go to. It is reached by leaving a block, with the error in a variable.
type handler struct {
	label
	variable string
}

// raise sends an error to the nearest `catch`, or out of the function.
func (e *emitter) raise(at syntax.Node, failure code.Expr, t *model.Type) {
	switch f := e.function; {
	case f.handler != nil:
		e.block.Add(mark(at) + f.handler.variable + " = " + failure.Text + ";")
		e.block.Leave(e.jump("break", &f.handler.label))
	case f.isTest:
		e.block.Leave(mark(at) + e.helper("$raisedInTest", code.Effect, failure).Text + ";")
	default:
		failure = e.errorConversion(t, f.result.Underlying().Failure()).apply(failure)
		e.block.Leave(mark(at) + "return " + e.helper("$err", code.Pure, failure).Text + ";")
	}
}

// propagate translates `result?`, and returns the value within.
func (e *emitter) propagate(at syntax.Node, result code.Expr, t *model.Type) code.Expr {
	result = e.keep(result, "result")
	failure := result.Dot("value")
	errorType := t.Underlying().Failure()
	e.block.Add(mark(at) + code.If(code.Not(result.Dot("ok")), e.nested(func() {
		f := e.function
		if f.handler == nil && !f.isTest && e.errorConversion(errorType, f.result.Underlying().Failure()) == nil {
			e.block.Leave("return " + result.Text + ";")
		} else {
			e.raise(at, failure, errorType)
		}
	})))
	return code.Atom(failure.Text) // a result never changes
}

// try translates `try { … } catch error { … }`, which has nothing to do with JavaScript's exceptions:
//
//	let $error1;
//	$block3: {
//	  $block2: { …; if (!$result4.ok) { $error1 = $result4.value; break $block2; } …; break $block3; }
//	  const error = $error1; …
//	}
func (e *emitter) try(node syntax.Node, to destination) {
	caught := &handler{variable: e.declareTemporary("error")}
	outer := e.function.handler
	e.function.handler = caught
	body := e.branch(node.Body(), to)
	e.function.handler = outer
	done := &label{}
	leaves := body.Leaves
	if !body.Leaves {
		body.Leave(e.jump("break", done))
	}
	whole := e.nested(func() {
		e.block.Add(caught.before(body.Braced()))
		if pattern := node.Pattern(); pattern.Exists() {
			e.bindAll(e.pattern(pattern, code.Atom(caught.variable), e.typeOf(pattern)).bindings)
		}
		e.body(node.Else(), to)
	})
	e.block.Add(mark(node) + done.before(whole.Braced()))
	e.block.Leaves = e.block.Leaves || leaves && whole.Leaves
}

// with translates `with name = resource { … }`.
func (e *emitter) with(node syntax.Node, to destination) {
	e.addBlock(e.nested(func() {
		t := e.typeOf(node.Value())
		resource := e.value(node.Value())
		name := e.newName("resource")
		if node.Name().Exists() {
			name = e.declare(e.file.SymbolOf(node.Name()))
		}
		e.block.Add(mark(node) + "let " + name + " = " + resource.Text + ";")
		body := e.branch(node.Body(), to)
		panicked := e.newName("panicked")
		closing := e.nested(func() { e.closeResource(node, code.Variable(name), t, panicked) })
		onPanic := ""
		if strings.Contains(closing.Text(), panicked) {
			e.block.Add("let " + panicked + " = false;")
			onPanic = " catch ($error) " + code.Block{Statements: []string{panicked + " = true;", "throw $error;"}}.Braced()
		}
		e.block.Add("try " + body.Braced() + onPanic + " finally " + closing.Braced())
		e.block.Leaves = body.Leaves
	}))
}

// closeResource calls `close`. Its error takes the place of whatever the block ended with, except for a panic.
func (e *emitter) closeResource(node syntax.Node, resource code.Expr, t *model.Type, panicked string) {
	var closer *model.Symbol
	var failure *model.Type
	isAsync := false
	for reference := range e.file.ReferencesIn(node) {
		if !reference.Implicit || reference.ID != node.ID {
			continue
		}
		closer = reference.Symbol
		result := closer.Type.Underlying().Result()
		if forms.Of(result) == forms.Future {
			isAsync = true
			result = forms.Arg(result, 0)
		}
		if forms.Of(result) == forms.Result {
			failure = result.Underlying().Failure()
		}
		if forms.ChangesSelf(closer) {
			resource = e.helper("$own", code.Effect, resource)
		}
	}
	call := resource.Dot(e.property(closer)).Call(code.Effect)
	if closer.Is(model.External) {
		call = e.callHost(resource.Dot(e.property(closer)), closer, nil)
	}
	call = marked(node, call)
	if isAsync {
		call = code.Prefix("await ", call)
	}
	if failure == nil {
		e.discard(call)
		return
	}
	result := e.keep(call, "result")
	failed := code.Not(result.Dot("ok"))
	if len(forms.Alternatives(t)) > 1 {
		failed = code.Both(code.Binary(result, "instanceof", e.support("$Result")), failed)
	}
	failed = code.Both(failed, code.Not(code.Variable(panicked)))
	e.block.Add(code.If(failed, e.nested(func() { e.raise(node, result.Dot("value"), failure) })))
}
