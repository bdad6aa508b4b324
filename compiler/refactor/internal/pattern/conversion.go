package pattern

import (
	"fmt"
	"go/constant"
	"slices"

	"ex/compiler/internal/evaluation"
	"ex/compiler/model"
	"ex/compiler/syntax"
)

// A usage is an expression in one analysis, with what its place makes of it.
type usage struct {
	file *model.File
	// node is the expression without any parentheses, and slot is with them.
	node, slot syntax.Node
	// own is its type, and used the type that it is converted to, by the constructor if there is one.
	own, used   *model.Type
	constructor *model.Symbol
}

func usagesOf(files []*model.File, node syntax.Node) []usage {
	node = node.Unparen()
	slot := evaluation.WithParens(node)
	var usages []usage
	for _, file := range files {
		if !isExpression(node.Kind()) && node.Kind() != syntax.KindIf && node.Kind() != syntax.KindSwitch || !isValue(file, node) {
			continue
		}
		u := usage{file: file, node: node, slot: slot, own: file.TypeOf(node), used: file.TypeOf(node)}
		if conversion, isConverted := file.ConversionOf(node); isConverted && conversion.To != nil {
			u.used = conversion.To
			u.constructor = conversion.Constructor
		}
		usages = append(usages, u)
	}
	return usages
}

func (u usage) constant() constant.Value { return u.file.ConstantOf(u.node) }

// callee returns what the expression is an argument of, or nil.
func (u usage) callee() *model.Symbol {
	if call := u.slot.Parent().Parent(); call.Kind() == syntax.KindCall && call.Args() == u.slot.Parent() {
		return u.file.SymbolOf(call.Operand().Unparen()).Resolved()
	}
	return nil
}

// hasDeclaredType reports whether the place has a type of its own, which does not follow from the expression.
func (u usage) hasDeclaredType() bool {
	switch parent := u.slot.Parent(); parent.Kind() {
	case syntax.KindCast, syntax.KindReturn, syntax.KindFieldInit:
		return true
	case syntax.KindAssign:
		return parent.Op() == syntax.Assign && parent.Value() == u.slot
	case syntax.KindVarDecl, syntax.KindParam:
		return parent.Type().Exists()
	}
	callee := u.callee()
	if callee == nil {
		return false
	}
	function := callee.Type.Underlying()
	params := function.Params()
	if function.IsVariadic() && len(params) > 0 {
		params = params[:len(params)-1]
	}
	index := slices.Index(u.slot.Parent().ChildIDs(), u.slot.ID)
	return index < len(params) && (params[index].Kind() != model.ParamType || len(callee.TypeParams()) == 0)
}

// selected returns the member that is selected from the expression, or nil.
func (u usage) selected() *model.Symbol {
	if parent := u.slot.Parent(); parent.Kind() == syntax.KindMember {
		return u.file.SymbolOf(parent)
	}
	return nil
}

// isTested reports whether the expression is a condition.
func (u usage) isTested() bool {
	parent := u.slot.Parent()
	isLogical := parent.Op() == syntax.AndAnd || parent.Op() == syntax.OrOr || parent.Op() == syntax.Bang
	return isLogical || parent.Condition() == u.slot
}

// A verdict says what a piece of new code needs in order to mean what the old code did. The zero verdict needs nothing.
type verdict struct {
	// cast is the code that converts it, with $X in its place. It is empty if no code can.
	cast string
	// harm says what the rewrite would do without it.
	harm string
}

// A typeCheck compares the types of some code before and after a rewrite.
type typeCheck struct {
	language model.Language
	rules    evaluation.Rules
}

func (c typeCheck) areAlike(a, b *model.Type) bool {
	return c.rules.Change(a, b, nil) == evaluation.Unchanged && c.rules.Change(b, a, nil) == evaluation.Unchanged
}

// isFixed reports whether a place converts a value to a declared type, and does not just take it as it is, as `any` does.
func (c typeCheck) isFixed(u usage) bool {
	return u.hasDeclaredType() && (u.used.Elem() != nil || c.rules.Change(u.own, u.used, nil) != evaluation.Viewing)
}

// operand judges the code of a variable. It has to be converted as it was, and no further:
//
//	micros(n) → (n as i64) * 1000000 // where micros takes an i64, and n is an int
func (c typeCheck) operand(before, after usage) verdict {
	if harm := c.changedAccess(before, after); harm != "" {
		return verdict{harm: harm}
	}
	dropped := fmt.Sprintf("drop the conversion of `%s` to `%s`", brief(before.node), c.language.FormatType(before.used))
	if before.constructor != nil {
		if c.areAlike(before.used, after.used) || isSameConstructor(after.callee(), before.constructor) {
			return verdict{}
		}
		return verdict{harm: dropped}
	}
	// A rule that writes another type for a variable asks for that.
	isRetyped := after.slot.Parent().Kind() == syntax.KindVarDecl && before.slot.Parent().Kind() == syntax.KindVarDecl
	if isRetyped && after.hasDeclaredType() {
		return verdict{}
	}
	// A literal takes its type from its place, which is a conversion by another name.
	before.own = after.own
	if !c.keepsConversion(before, after) {
		return verdict{c.rules.Cast(before.own, before.used), dropped}
	}
	narrows := func(from *model.Type) bool {
		return c.rules.Change(from, after.used, before.constant()) == evaluation.Narrowing
	}
	if c.isFixed(after) && before.slot.Parent().Kind() != syntax.KindCast && narrows(before.own) && narrows(before.used) {
		const format = "convert `%s` from `%s` to `%s`, where it may not fit"
		return verdict{harm: fmt.Sprintf(format, brief(before.node), c.language.FormatType(before.own), c.language.FormatType(after.used))}
	}
	return verdict{}
}

// changedAccess says what is wrong if a variable's code was passed by value, and the new code works on the original:
//
//	next(p) → p.bump() // where next changed a copy
func (c typeCheck) changedAccess(before, after usage) (harm string) {
	old := c.rules.Access(before.file, before.node)
	current := c.rules.Access(after.file, after.node)
	isBorrowed := after.selected() != nil || after.used.Underlying().Kind() == model.ReferenceType || after.slot.Parent().Kind() == syntax.KindUnary
	switch {
	case old == evaluation.Copying && current == evaluation.Changing:
		return fmt.Sprintf("change `%s` itself, which was passed as a copy", brief(before.node))
	case old == evaluation.Moving && isBorrowed:
		return fmt.Sprintf("no longer move `%s`, so that its destructor runs later", brief(before.node))
	}
	return ""
}

// isSameConstructor reports whether a callee is a constructor of another program, or the type that it makes.
func isSameConstructor(callee, constructor *model.Symbol) bool {
	return callee != nil && (callee.Key() == constructor.Key() || callee.Key() == constructor.Owner().Key())
}

// keepsConversion reports whether a variable's code has the value in its new place that it had in its old one.
func (c typeCheck) keepsConversion(before, after usage) bool {
	change := c.rules.Change(before.own, before.used, before.constant())
	if before.hasDeclaredType() && before.slot.Parent().Kind() != syntax.KindCast && !c.rules.IsExact(before.file, before.node) {
		change = evaluation.Narrowing
	}
	isConvertedAlike := c.areAlike(before.used, after.used)
	switch change {
	case evaluation.Widening:
		return isConvertedAlike || c.isFixed(after) || after.slot.Parent().Index() == after.slot
	case evaluation.Wrapping, evaluation.Narrowing:
		return isConvertedAlike && (c.isFixed(after) || !before.hasDeclaredType())
	case evaluation.Testing:
		return isConvertedAlike || after.isTested()
	case evaluation.Reinterpreting:
		member := after.selected()
		return c.isFixed(after) || member != nil && !isDeclaredBelow(member, before.used.Named())
	default:
		return isConvertedAlike || !c.computesInLess(before, after)
	}
}

// computesInLess reports whether a literal has become an operand of arithmetic in a smaller type than it had:
//
//	times(small, 100) → small * 100 // which is a u8, if small is
func (c typeCheck) computesInLess(before, after usage) bool {
	operation := after.slot.Parent()
	decidesType := operation.Kind() == syntax.KindBinary && c.areAlike(after.file.TypeOf(operation), after.used)
	return decidesType && before.constant() != nil && c.rules.Change(before.used, after.used, nil) == evaluation.Narrowing
}

// result judges the replacement of a whole match. It has to have the type that the match had, as far as its place can tell:
//
//	var low = low_byte(n) → var low = (n & 255) as u8
func (c typeCheck) result(before, after usage) verdict {
	if c.language.IsDiscarded(after.slot) || c.keepsType(before, after) {
		return verdict{}
	}
	harm := fmt.Sprintf("change the type here from `%s` to `%s`", c.language.FormatType(before.own), c.language.FormatType(after.own))
	return verdict{c.rules.Cast(after.own, before.own), harm}
}

// computedResult judges a replacement that does arithmetic. A cast of its result comes too late to widen that:
//
//	micros(n) → n * 1000000 // where micros takes an int, and returns an i64
func (c typeCheck) computedResult(before, after usage) verdict {
	for _, computed := range append(shiftedTypes(after.file, after.node), after.own) {
		isNarrower := c.rules.Change(computed, before.own, nil) == evaluation.Widening || c.rules.Change(before.own, computed, nil) == evaluation.Narrowing
		if isNarrower && !c.language.IsDiscarded(after.slot) {
			const format = "compute in `%s` what was `%s`"
			return verdict{harm: fmt.Sprintf(format, c.language.FormatType(computed), c.language.FormatType(before.own))}
		}
	}
	return c.result(before, after)
}

// shiftedTypes returns the types of what an operation and its operands shift to the left. A shift is done in
// that type, however wide its count is.
func shiftedTypes(file *model.File, operation syntax.Node) (types []*model.Type) {
	if len(operation.Text()) > maxInspected {
		return nil
	}
	operation.Walk(func(node syntax.Node) bool {
		if node.Kind() == syntax.KindBinary && node.Op() == syntax.ShiftLeft {
			types = append(types, file.TypeOf(node.Left()))
		}
		return node.Kind() == syntax.KindBinary || node.Kind() == syntax.KindUnary || node.Kind() == syntax.KindParen
	})
	return types
}

// isArithmetic reports whether some code is an operation whose value depends on the size of its type, or has one as an operand.
func isArithmetic(code syntax.Node) bool {
	code = code.Unparen()
	switch op := code.Op(); code.Kind() {
	case syntax.KindBinary:
		dependsOnSize := slices.Contains([]syntax.TokenKind{syntax.Plus, syntax.Minus, syntax.Star, syntax.Slash, syntax.ShiftLeft}, op)
		return dependsOnSize || isArithmetic(code.Left()) || isArithmetic(code.Right())
	case syntax.KindUnary:
		return (op == syntax.Minus || op == syntax.Tilde) && code.Operand().Kind() != syntax.KindLiteral
	}
	return false
}

func (c typeCheck) keepsType(before, after usage) bool {
	change := c.rules.Change(after.own, before.own, after.constant())
	if c.rules.IsExact(before.file, before.node) && !c.rules.IsExact(after.file, after.node) && c.rules.Cast(after.own, before.own) != "" {
		change = evaluation.Narrowing
	}
	isCast := after.slot.Parent().Kind() == syntax.KindCast
	if c.isFixed(after) && !isCast && c.areAlike(after.used, before.own) {
		return true
	}
	switch change {
	case evaluation.Unchanged:
		return true
	case evaluation.Viewing:
		return c.areAlike(before.used, after.used) || c.isFixed(after) || after.selected() != nil
	case evaluation.Widening:
		// A place that takes any type, as an argument of printf does, widens nothing.
		takesAny := c.rules.Change(after.own, after.used, nil) == evaluation.Viewing
		return c.areAlike(before.used, after.used) && !takesAny || isCast || after.isTested()
	case evaluation.Testing:
		return after.isTested()
	case evaluation.Unrelated, evaluation.Reinterpreting:
		return c.isFixed(after) && !isCast // if the value does not fit there, that is a new error
	default:
		return false
	}
}

// inEvery judges the analyses of the old code against those of the new. It is not known which of them share a
// configuration, so each has to agree with one of the other side.
func inEvery(before, after []usage, judge func(before, after usage) verdict) verdict {
	if len(before) == 0 || len(after) == 0 {
		return verdict{}
	}
	var found []verdict
	agreed := make([]bool, len(after))
	for _, old := range before {
		agrees := false
		for index, current := range after {
			if judge(old, current) == (verdict{}) {
				agrees = true
				agreed[index] = true
			}
		}
		if !agrees {
			found = append(found, judge(old, after[0]))
		}
	}
	if index := slices.Index(agreed, false); index >= 0 && found == nil {
		found = append(found, judge(before[0], after[index]))
	}
	if found == nil {
		return verdict{}
	}
	// One cast has to serve every configuration.
	for _, old := range before {
		if other := judge(old, after[0]); other.cast != found[0].cast && (other.harm != "" || !sameSpelling(old, before[0])) {
			return verdict{harm: found[0].harm}
		}
	}
	return found[0]
}

func sameSpelling(a, b usage) bool {
	return a.own.Canonical() == b.own.Canonical() && a.used.Canonical() == b.used.Canonical()
}
