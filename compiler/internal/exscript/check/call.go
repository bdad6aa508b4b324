package check

import (
	"iter"
	"slices"
	"strings"

	"ex/compiler/internal/repr"
	"ex/compiler/model"
	"ex/compiler/syntax"
)

// A slot is a parameter, or a field of a value that is made by a call.
type slot struct {
	// symbol is nil for a function that is known only by its type.
	symbol   *model.Symbol
	typ      *model.Type
	optional bool
	given    bool
}

// positionsOf returns the index of each slot that has a name.
func positionsOf(slots []slot) map[syntax.Name]int {
	positions := make(map[syntax.Name]int, len(slots))
	for index, s := range slots {
		if s.symbol != nil {
			positions[s.symbol.Word] = index
		}
	}
	return positions
}

func namesOf(slots []slot) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, s := range slots {
			if s.symbol != nil && !yield(s.symbol.Name) {
				return
			}
		}
	}
}

// A callee is what a call fills and what it then gives.
type callee struct {
	name     string
	slots    []slot
	variadic bool
	result   *model.Type
	symbol   *model.Symbol
}

// An argument is a value with the type that it has to fit.
type argument struct {
	node syntax.Node
	typ  *model.Type
	// param is the parameter or the field that it is for, if that is known.
	param *model.Symbol
}

func (c *checker) call(o operand, link syntax.Node, g goal) *model.Type {
	if o.symbol != nil && o.symbol.Is(model.Builtin) && o.symbol.Kind == model.Case {
		o.typ = c.wrapperType(o.symbol, g.typ)
		if o.symbol == c.ok && !link.Args().Exists() {
			c.fits(c.void, o.typ.Params()[0])
			return o.typ.Result()
		}
	}
	called, ok := c.calleeOf(o)
	var storage [4]argument
	args := storage[:0]
	if ok {
		args, ok = c.pair(link, &called, args)
	}
	if !ok {
		for arg := range link.Args().Children() {
			c.expect(argumentValue(arg), nil)
		}
		c.markUnknown(called.result)
		return called.result
	}
	if o.symbol != nil && o.symbol == c.assertion && args[0].typ == c.boolean {
		holds, _ := c.closedCondition(args[0].node)
		defer c.apply(c.surviving(holds, args[0].node.Last()+1, link.Last()-1))
		args = args[1:]
	}
	changesReceiver := o.changesReceiver()
	var holders []reliance
	if changesReceiver {
		holders = c.narrowedHolders(o.node.Operand())
	}
	c.checkArguments(args, called.result, g, o.variables)
	c.checkHolders(holders)
	if o.symbol != nil && o.symbol.Is(model.Generated) && o.symbol.Parent != nil && o.symbol.Parent.Kind == model.Schema {
		for _, arg := range args {
			c.noteValidation(arg.node, o.symbol.Parent.Type)
		}
	}
	c.notePassing(o, args)
	c.checkIgnoredArguments(args)
	c.checkOrdering(o, args)
	if isSuper(o.node) || isSuper(o.node.Operand()) && o.symbol != nil && o.symbol.Kind == model.Constructor {
		c.callBaseInit(link)
	}
	if c.runsOwnCode(o, called, args) {
		c.disturb(link)
	}
	if changesReceiver {
		c.checkStoring(link.Args(), o.node.Operand())
		c.forgetFields(o.node.Operand())
	}
	c.dead = c.dead || called.result == c.never && !o.skips
	return called.result
}

// checkOrdering holds a list that is sorted without a function to having Comparable elements.
func (c *checker) checkOrdering(o operand, args []argument) {
	if !c.isSorting(o.symbol) || len(args) > 0 && !c.mayBeNone(c.record.TypeOf(args[0].node)) {
		return
	}
	c.requireOrder(o.node)
}

func (c *checker) isSorting(method *model.Symbol) bool {
	return method != nil && method.Parent == c.list && (method.Name == "sorted" || method.Name == "sort")
}

// requireOrder notes that the elements of the list whose method is selected have to be Comparable.
func (c *checker) requireOrder(selection syntax.Node) {
	for _, receiver := range c.alternatives(c.record.TypeOf(selection.Operand())) {
		if list := c.ancestor(c.expected(receiver, func(t *model.Type) bool { return !isResult(t) }), c.list); list != nil {
			c.obligations = append(c.obligations, obligation{selection.Name(), c.list.TypeParams()[0], list.Args()[0], c.comparable})
		}
	}
}

func argumentValue(arg syntax.Node) syntax.Node {
	if arg.Kind() == syntax.KindFieldInit {
		return arg.Value()
	}
	if isSpread(arg) {
		return arg.Operand()
	}
	return arg
}

func isSpread(node syntax.Node) bool {
	return node.Kind() == syntax.KindUnary && node.Op() == syntax.Ellipsis
}

// wrapperType returns Ok, Err or Some as a function.
func (c *checker) wrapperType(symbol *model.Symbol, likely *model.Type) *model.Type {
	wrapped := c.fresh()
	result := c.optionalOf(wrapped)
	switch symbol {
	case c.err:
		result = resultOf(c.fresh(), wrapped)
	case c.ok:
		result = resultOf(wrapped, c.failure)
		if wanted := c.expected(likely, func(t *model.Type) bool { return t.Kind() == model.ResultType }); wanted != nil {
			result = resultOf(wrapped, wanted.Failure())
		}
	}
	return compose(repr.Type{Kind: model.FunctionType, Args: []*model.Type{wrapped}, Elem: result})
}

func (c *checker) calleeOf(o operand) (callee, bool) {
	called := callee{name: "this function", symbol: o.symbol}
	if o.symbol != nil {
		called.name = o.symbol.Name
	}
	if o.isType() || isSuper(o.node) {
		c.setType(o.node, o.typ)
		return c.constructor(o, called)
	}
	o.skips = false
	t := c.finish(o.node, c.asValue(o))
	signature := c.usable(o.node, t)
	if signature.Kind() != model.FunctionType {
		if signature != nil {
			d := errorAt(WrongOperand, o.node, "%s is not a function", subject(o.node)).Because("its type is %s", c.show(t))
			c.report(d.Fix("remove the parentheses"))
		}
		return callee{}, false
	}
	called.result = signature.Result()
	called = called.taking(signature)
	if len(o.others) > 0 {
		called.forgetNamesNotIn(o.symbol)
		for _, other := range o.others {
			called.forgetNamesNotIn(other)
		}
	}
	return called, true
}

// forgetNamesNotIn leaves a parameter its name only if a member that the call may reach has that name at the same position.
func (called callee) forgetNamesNotIn(member *model.Symbol) {
	params := parametersOf(member.Type)
	for index, s := range called.slots {
		if s.symbol != nil && (index >= len(params) || params[index].Word != s.symbol.Word) {
			called.slots[index].symbol = nil
		}
	}
}

func (called callee) taking(signature *model.Type) callee {
	params := parametersOf(signature)
	slots := make([]slot, 0, len(signature.Params()))
	for index, t := range signature.Params() {
		slots = append(slots, slot{typ: t, optional: signature.IsVariadic() && index == len(signature.Params())-1})
		if params != nil {
			slots[index].symbol = params[index]
			slots[index].optional = slots[index].optional || hasDefault(params[index])
		}
	}
	called.slots = slots
	called.variadic = signature.IsVariadic()
	return called
}

// constructor returns how a type is called: as its `init`, or else with its fields.
func (c *checker) constructor(o operand, called callee) (callee, bool) {
	t := c.underlying(o.typ)
	called.result = o.typ
	if isSuper(o.node) {
		called.result = c.void
	}
	c.noteMention(t.Symbol(), o.node)
	if init := c.findMember(t, c.initWord); init.symbol != nil && init.symbol.Kind == model.Constructor && t.Kind() != model.ParamType {
		c.imply(o.node.LastName(), init.symbol, model.Call)
		c.checkAccess(o.node, init.symbol)
		called.symbol = init.symbol
		return called.taking(c.memberType(init, c.instantiate(init.symbol.TypeParams(), nil))), true
	}
	if t == nil || c.isIncomplete(t) {
		return called, false
	}
	if isExternClass(t) {
		c.report(errorAt(WrongSort, o.node, "the extern class %s has no `init`", c.show(t)).
			Because("only JavaScript can make its values").Fix("declare its constructor, as in `init(text: String)`"))
		return callee{}, false
	}
	if !c.isMadeOfFields(t) || isShape(t) {
		c.wrongKind(o.node, o.symbol, "a function, a class or a struct")
		return callee{}, false
	}
	called.slots = c.fieldSlots(t)
	return called, true
}

// pair finds the slot of each argument, and reports any that is left over on either side.
func (c *checker) pair(call syntax.Node, called *callee, args []argument) ([]argument, bool) {
	next := 0
	for arg := range call.Args().Children() {
		index := next
		if arg.Kind() == syntax.KindFieldInit {
			index = c.namedSlot(arg.Name(), called)
			if index < 0 {
				return nil, false
			}
		} else if next >= len(called.slots) {
			c.wrongArguments(arg, call, called)
			return nil, false
		}
		s := &called.slots[index]
		t := s.typ
		rest := called.variadic && index == len(called.slots)-1
		switch {
		case isSpread(arg) && !rest:
			c.report(errorAt(WrongArguments, arg, "a list can only be spread into a `...` parameter").
				Because("`%s` takes one value here", called.name))
			return nil, false
		case s.given && !rest:
			c.report(errorAt(WrongArguments, arg, "`%s` is given twice", s.symbol.Name).
				Because("an earlier argument is for the same parameter").Fix("remove one"))
			return nil, false
		case rest && !isSpread(arg):
			t = c.element(t)
		}
		next = index + 1
		s.given = true
		if rest {
			next = index
		}
		args = append(args, argument{argumentValue(arg), t, s.symbol})
	}
	if slices.ContainsFunc(called.slots, func(s slot) bool { return !s.given && !s.optional }) {
		c.wrongArguments(call, call, called)
		return nil, false
	}
	return args, true
}

func (c *checker) namedSlot(name syntax.Node, called *callee) int {
	index := slices.IndexFunc(called.slots, func(s slot) bool { return s.symbol != nil && s.symbol.Word == name.Word() })
	if index >= 0 {
		if symbol := called.slots[index].symbol; !symbol.Is(model.Generated) {
			c.record.Bind(name.ID, symbol, model.Write)
		}
		return index
	}
	d := errorAt(WrongArguments, name, "`%s` has no parameter named `%s`", called.name, name.Text()).
		Because("it takes %s", c.describeSlots(called))
	c.report(c.suggest(d, name.Text(), namesOf(called.slots)).Fix("give the argument by position"))
	return -1
}

func (c *checker) wrongArguments(at, call syntax.Node, called *callee) {
	needed := 0
	for _, s := range called.slots {
		if !s.optional {
			needed++
		}
	}
	takes := counted(len(called.slots), "argument")
	fix := "remove what is too much"
	switch {
	case at == call && needed < len(called.slots):
		takes = "at least " + counted(needed, "argument")
	case needed < len(called.slots):
		takes = "at most " + takes
	}
	if at == call {
		missing := called.slots[slices.IndexFunc(called.slots, func(s slot) bool { return !s.given && !s.optional })]
		fix = "add an argument for `" + c.describeSlot(missing) + "`"
	}
	name := "`" + called.name + "`"
	if called.symbol == nil {
		name = called.name
	}
	d := errorAt(WrongArguments, at, "%s takes %s, and is given %d", name, takes, call.Args().Len()).
		Because("it takes %s", c.describeSlots(called)).Fix("%s", fix)
	if called.symbol != nil && called.symbol.File != nil {
		d = d.See(called.symbol.Span(), "it is declared here")
	}
	c.report(d)
}

func (c *checker) describeSlots(called *callee) string {
	var parts []string
	for _, s := range called.slots[:min(len(called.slots), maxListed)] {
		parts = append(parts, c.describeSlot(s))
	}
	if len(called.slots) > maxListed {
		parts = append(parts, "…")
	}
	return "`(" + strings.Join(parts, ", ") + ")`"
}

func (c *checker) describeSlot(s slot) string {
	if s.symbol == nil || s.symbol.Name == "" {
		return Format(c.resolve(s.typ))
	}
	return s.symbol.Name + ": " + Format(c.resolve(s.typ))
}

// checkArguments fits values to parameters or fields, and so infers the variables made since first.
// Function literals come last, since their parameters take their types from what the other arguments decide:
//
//	fun apply<T>(f: fun(T) -> T, to: T) -> T { f(to) }
//	apply(x => x + 1, 2) // 2 makes T an Int, and only then is x + 1 checked
func (c *checker) checkArguments(args []argument, result *model.Type, g goal, first int) {
	last := len(c.variables)
	if first == last {
		for _, arg := range args {
			c.expect(arg.node, arg.typ)
		}
		return
	}
	likely := c.likelyArguments(result, g, first)
	widen := func(widens bool) {
		for index := first; index < last; index++ {
			c.variables[index].widens = widens
		}
	}
	widenings := c.widenings
	var fitted []argument
	widen(true)
	for _, lambdas := range [2]bool{false, true} {
		for _, arg := range args {
			if (arg.node.Kind() == syntax.KindLambda) != lambdas {
				continue
			}
			guide := c.rewrite(c.resolve(arg.typ), holdsVariable, func(variable *model.Type) *model.Type {
				if index := indexOf(variable) - first; 0 <= index && index < len(likely) && likely[index] != nil {
					return likely[index]
				}
				return variable
			})
			if lambdas || !isOpen(arg.typ) {
				widen(false)
				c.require(arg.node, c.expectOrUnknown(arg.node, guide), arg.typ)
				widen(!lambdas)
			} else {
				t := c.expr(arg.node, hint(guide))
				if g.isFirm() {
					t = c.towards(arg.node, t, guide)
				}
				if c.require(arg.node, t, arg.typ) {
					fitted = append(fitted, arg)
				}
			}
		}
	}
	widen(false)
	if c.widenings == widenings {
		return
	}
	// An argument that fitted the narrower type need not fit the wider: a Cell<Int> is no Cell<Int?>.
	for _, arg := range fitted {
		c.require(arg.node, c.record.TypeOf(arg.node), arg.typ)
	}
}

// expectOrUnknown checks a value against a type. It returns nil if it has been reported not to fit.
func (c *checker) expectOrUnknown(node syntax.Node, want *model.Type) *model.Type {
	if t := c.expect(node, want); c.wouldConvert(t, want) || c.completes(node, t, want) {
		return t
	}
	return nil
}

// likelyArguments returns what a goal suggests for the variables from first on, with nil where it is silent.
func (c *checker) likelyArguments(result *model.Type, g goal, first int) []*model.Type {
	if g.typ == nil || !isOpen(result) || c.underlying(g.typ) == c.anything {
		return nil
	}
	before := c.snapshot()
	want := g.typ
	if result := c.underlying(result); isResult(result) && c.underlying(c.underlying(want).Failure()) == c.failure {
		// A plain `!` takes errors of many types, so it suggests none.
		want = resultOf(c.underlying(want).Elem(), result.Failure())
	}
	if !c.converts(result, want) {
		return nil
	}
	// A class fits only with the very same arguments, so for it the goal decides.
	if g.isFirm() && declaredAs(result) == model.Class && is(c.underlying(c.present(g.typ)), result.Symbol()) {
		return nil
	}
	likely := make([]*model.Type, len(c.variables)-first)
	for index := range likely {
		if t := c.resolve(c.variables[first+index].self); !isOpen(t) {
			likely[index] = t
		}
	}
	c.rollBack(before)
	return likely
}
