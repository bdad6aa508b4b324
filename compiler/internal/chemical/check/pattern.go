package check

import (
	"iter"
	"slices"
	"strings"

	"ex/compiler/diag"
	"ex/compiler/internal/english"
	"ex/compiler/model"
	"ex/compiler/syntax"
)

// variantOf returns the variant that a value is, or points or refers to, or nil.
func variantOf(t *model.Type) *model.Type {
	for t = t.Underlying(); isIndirect(t); {
		t = t.Elem().Underlying()
	}
	if !isKind(t, model.Variant) {
		return nil
	}
	return t
}

func hasDefault(n syntax.Node) bool {
	for arm := range n.Items().Children() {
		for item := range arm.Items().Children() {
			if item.Kind() == syntax.KindDefault {
				return true
			}
		}
	}
	return false
}

// isExhaustive reports whether a switch that has been checked takes every value.
func (c *checker) isExhaustive(n syntax.Node) bool {
	subject := c.record().TypeOf(n.Value())
	return subject == nil || variantOf(subject) != nil || hasDefault(n)
}

// switchCases checks a switch, and returns the type of the first case that has one.
func (c *checker) switchCases(n syntax.Node, want *model.Type) (t *model.Type) {
	subject := c.expr(n.Value(), nil)
	variant := variantOf(subject)
	unknown := variant == nil && anyPart(subject, func(part *model.Type) bool { return part == nil || elemMissing(part) })
	isCountable := isInteger(enumBase(subject)) || subject.Underlying() == boolType || is(subject, model.ParamType)
	if variant == nil && !unknown && !isCountable {
		c.errorf(BadCondition, n.Value(), "a `switch` takes an integer, an enum or a variant, not `%s`", FormatType(subject))
		unknown = true
	}
	var moved []move
	for arm := range n.Items().Children() {
		arm = c.probe.salvage(arm)
		start := c.openBlock()
		before := c.moves.mark()
		for item := range arm.Items().Children() {
			switch kind := item.Kind(); {
			case kind == syntax.KindDefault:
			case variant != nil || kind == syntax.KindCasePattern,
				unknown && (kind == syntax.KindCall || kind == syntax.KindIdent):
				c.casePattern(item, variant, false)
			default:
				c.expr(item, nil)
			}
		}
		if found := c.valueSequence(arm.Body(), want); t == nil {
			t = found
		}
		moved = append(moved, c.moves.takeSince(before)...)
		c.closeBlock(start)
	}
	c.moves.restore(moved)
	if variant != nil {
		c.checkCoverage(n, variant)
	}
	return t
}

func elemMissing(t *model.Type) bool {
	return t.Elem() == nil && (isIndirect(t))
}

// checkCoverage checks a switch on a variant as the compiler does: by the number of its branches.
//
//	variant Light { Red(); Amber(); Green() }
//	switch(light) { Red() => { } Amber(), Green() => { } }     // refused: two branches
//	switch(light) { Red() => { } Amber() => { } default => { } } // fine
func (c *checker) checkCoverage(n syntax.Node, variant *model.Type) {
	cases := layoutOf(variant.Symbol()).fields
	if n.Items().Len() >= len(cases) || hasDefault(n) {
		return
	}
	named := map[*model.Symbol]bool{}
	for arm := range n.Items().Children() {
		for item := range arm.Items().Children() {
			named[c.record().SymbolOf(caseName(item))] = true
		}
	}
	var missing []string
	for _, each := range cases {
		if !named[each] && len(missing) < 8 {
			missing = append(missing, "`"+each.Name+"`")
		}
	}
	d := diag.New(MissingCase, n.Value().Span(), "this `switch` does not cover every case of `%s`", variant.Symbol().Name)
	if len(missing) == 0 {
		c.report(d.Because("without a `default`, each case needs a branch of its own"))
		return
	}
	c.report(d.Because("it lacks %s", strings.Join(missing, ", ")))
}

func caseName(pattern syntax.Node) syntax.Node {
	switch pattern.Kind() {
	case syntax.KindCall:
		return pattern.Operand()
	case syntax.KindCasePattern:
		return pattern.Name()
	default:
		return pattern
	}
}

// casePattern checks `Case`, `Case(a, b)` or `Case{a, b}`, and declares its variables.
// Only in a switch can those hide other locals.
func (c *checker) casePattern(pattern syntax.Node, variant *model.Type, unique bool) {
	name := caseName(pattern)
	variables := pattern.Items()
	if pattern.Kind() == syntax.KindCall {
		variables = pattern.Args()
	}
	var matched *model.Symbol
	var payload []*model.Type
	switch {
	case name.Kind() != syntax.KindIdent:
		c.errorf(BadPattern, name, "a case of a variant is matched by its bare name")
	case variant != nil:
		var t *model.Type
		matched, t = c.member(variant, name.Word())
		if matched == nil || matched.Kind != model.Case || t == nil {
			c.unknownMember(variant, name)
			matched = nil
		} else {
			payload = t.Params()
			c.bind(name, matched, model.Read)
		}
	}
	for index, variable := range slices.Collect(variables.Children()) {
		if variable.Kind() != syntax.KindIdent {
			if kind := variable.Kind(); kind != syntax.KindDefault && kind != syntax.KindRest {
				c.errorf(BadPattern, variable, "a pattern takes only names here")
			}
			continue
		}
		var t *model.Type
		if matched != nil {
			index = c.payloadIndex(matched, variable, index, pattern.Has(syntax.FlagBracketed))
			if index >= 0 {
				t = payload[index]
			}
		}
		if symbol := c.newLocal(model.Variable, variable, variable, t); unique {
			c.declareLocal(symbol, inPattern)
		} else {
			c.locals.push(symbol, t, inPattern)
		}
	}
}

// payloadIndex returns which of a case's parameters a pattern's variable takes, or -1.
func (c *checker) payloadIndex(matched *model.Symbol, variable syntax.Node, position int, byName bool) int {
	params := matched.Params()
	isNamesake := func(param *model.Symbol) bool { return param.Word == variable.Word() }
	if !byName {
		if position < len(params) {
			// When the compiler makes an instance of generic code, it finds the parameter again by the variable's name.
			if c.scope.generic && isNamesake(params[position]) {
				c.imply(variable, params[position], model.Read)
			} else if c.scope.generic && !slices.ContainsFunc(params, isNamesake) {
				c.noteMisnamed(variable, params[position])
			}
			return position
		}
		if !marked(matched, markIncomplete) {
			c.errorf(BadPattern, variable, "`%s` holds %s", matched.Name, english.Counted(len(params), "value"))
		}
		return -1
	}
	index := slices.IndexFunc(params, isNamesake)
	if index < 0 && marked(matched, markIncomplete) {
		return -1
	}
	if index < 0 {
		d := diag.New(UnknownMember, variable.Span(), "`%s` has no `%s`", matched.Name, variable.Text())
		c.report(c.suggest(d, variable.Text(), func() iter.Seq[*model.Symbol] { return slices.Values(params) }))
		return -1
	}
	c.imply(variable, params[index], model.Read)
	return index
}

// match checks `var Pattern = value else …`.
func (c *checker) match(n syntax.Node) {
	pattern := n.Pattern()
	value := n.Value()
	otherwise := n.Else()
	t := c.borrowed(value)
	if pattern.Kind() != syntax.KindCasePattern {
		c.destructure(pattern, t)
		c.statement(otherwise)
		return
	}
	variant := variantOf(t)
	if referent(t) != nil && (variant == nil || referent(t) != variant) {
		c.errorf(BadPattern, value, "a pattern needs a variant or a reference to one, not `%s`", FormatType(t))
	}
	c.casePattern(pattern, variant, true)
	switch otherwise.Kind() {
	case syntax.KindReturn:
		// The compiler does not hold this value to the function's result.
		var want *model.Type
		if c.function != nil {
			want = c.function.result
		}
		c.expr(otherwise.Value(), want)
	case syntax.KindBreak:
		c.expr(otherwise.Value(), nil)
	case syntax.KindNone, syntax.KindContinue, syntax.KindUnreachable, syntax.KindBlock, syntax.KindUnsafe:
		c.statement(otherwise)
	default:
		c.borrowed(otherwise)
		if pattern.Items().Len() != 1 {
			c.errorf(BadPattern, otherwise, "a default value needs a pattern with exactly one variable")
		}
	}
}

// destructure declares the variables of a tuple or an array pattern.
func (c *checker) destructure(pattern syntax.Node, t *model.Type) {
	if pattern.Kind() == syntax.KindIdent {
		c.declareLocal(c.newLocal(model.Variable, pattern, pattern, t), ordinary)
		return
	}
	whole := referent(t)
	items := pattern.Items()
	for index := range items.Len() {
		var part *model.Type
		if whole.Kind() == model.TupleType && len(whole.Args()) == items.Len() {
			part = whole.Args()[index]
		} else if whole != nil && (whole.Kind() == model.ArrayType || whole.Kind() == model.SliceType) {
			part = whole.Elem()
		}
		c.destructure(items.At(index), part)
	}
}
