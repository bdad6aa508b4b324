package check

import (
	"slices"
	"sync"

	"ex/compiler/diag"
	"ex/compiler/internal/kw"
	"ex/compiler/model"
	"ex/compiler/syntax"
)

// An overload is the interface in core::ops, and its method, behind an operator.
type overload struct{ interfaceName, method string }

var binaryOverloads = [syntax.Identifier]overload{
	syntax.Plus: {"Add", "add"}, syntax.Minus: {"Sub", "sub"}, syntax.Star: {"Mul", "mul"}, syntax.Slash: {"Div", "div"},
	syntax.Percent: {"Rem", "rem"}, syntax.Ampersand: {"BitAnd", "bitand"}, syntax.Pipe: {"BitOr", "bitor"},
	syntax.Caret: {"BitXor", "bitxor"}, syntax.ShiftLeft: {"Shl", "shl"}, syntax.ShiftRight: {"Shr", "shr"},
	syntax.Equal: {"PartialEq", "eq"}, syntax.NotEqual: {"PartialEq", "ne"}, syntax.Greater: {"Ord", "gt"},
	syntax.Less: {"Ord", "lt"}, syntax.GreaterEqual: {"Ord", "gte"}, syntax.LessEqual: {"Ord", "lte"},
}

var (
	prefixOverloads = [syntax.Identifier]overload{
		syntax.Minus: {"Neg", "neg"}, syntax.Bang: {"Not", "not"}, syntax.Tilde: {"BitNot", "bitnot"},
		syntax.PlusPlus: {"Increment", "inc_pre"}, syntax.MinusMinus: {"Decrement", "dec_pre"},
	}
	postfixOverloads = [syntax.Identifier]overload{
		syntax.PlusPlus: {"Increment", "inc_post"}, syntax.MinusMinus: {"Decrement", "dec_post"},
	}
	indexOverloads = []overload{{"Index", "index"}, {"IndexMut", "index"}, {"IndexMut", "index_mut"}}
)

func unaryOverload(n syntax.Node) overload {
	if n.Has(syntax.FlagPostfix) {
		return postfixOverloads[n.Op()]
	}
	return prefixOverloads[n.Op()]
}

// assigning returns the overload of `+=` for that of `+`.
func (o overload) assigning() overload {
	return overload{o.interfaceName + "Assign", o.method + "_assign"}
}

// operatorMethods has the name of each method that an operator can call.
var operatorMethods = sync.OnceValue(func() map[string]bool {
	names := map[string]bool{}
	for _, o := range slices.Concat(binaryOverloads[:], prefixOverloads[:], postfixOverloads[:], indexOverloads) {
		names[o.method] = true
	}
	for _, o := range binaryOverloads {
		names[o.assigning().method] = true
	}
	return names
})

// overloadable returns the type on which an operator has to be a method: a struct or the like, or a reference to one.
func overloadable(t *model.Type) *model.Type {
	t = referent(t)
	if t.Kind() == model.NamedType && t.Symbol().Kind != model.Enum {
		return t
	}
	return nil
}

// operatorMethod records the call that an operator on t stands for, and returns the method's type.
func (c *checker) operatorMethod(n syntax.Node, t *model.Type, operator string, choices ...overload) *model.Type {
	for _, choice := range choices {
		if method, methodType := c.coreMethod(t, choice.interfaceName, choice.method); method != nil {
			c.imply(n, method, model.Call)
			return methodType
		}
	}
	if !c.mayHaveUnreadImpl(t.Symbol()) {
		d := diag.New(BadOperand, n.Span(), "`%s` has no operator `%s`", FormatType(t), operator)
		if name := choices[0].interfaceName; name != "" {
			d = d.Fix("implement `core::ops::%s` for it", name)
		}
		c.report(d)
	}
	return nil
}

func isComparison(op syntax.TokenKind) bool { return syntax.Equal <= op && op <= syntax.OrOr }

func (c *checker) binary(n syntax.Node) *model.Type {
	c.needsRunning(n)
	left, right := c.expr(n.Left(), nil), c.expr(n.Right(), nil)
	if operand := overloadable(left); operand != nil {
		return c.overloadedBinary(n, operand)
	}
	if left.Underlying() != nil && (!isScalar(left) || !isScalar(right)) {
		c.notScalar(n, left, right)
		left = nil
	}
	if isComparison(n.Op()) {
		if c.record().KeepsTypes() {
			c.recordCompared(n, enumBase(left), enumBase(right))
		}
		return boolType
	}
	result := arithmeticResult(n, enumBase(left), enumBase(right), c.longBits)
	if c.record().KeepsTypes() {
		c.recordOperands(n, result)
	}
	return result
}

// recordOperands records that two numbers are converted to one type for an operator. The count of a shift is not.
func (c *checker) recordOperands(n syntax.Node, common *model.Type) {
	isNumber := func(t *model.Type) bool { return isInteger(enumBase(t)) || isFloat(t) }
	if !isNumber(c.record().TypeOf(n.Left())) || !isNumber(c.record().TypeOf(n.Right())) {
		return
	}
	c.recordConversion(n.Left(), common)
	if !isShift(n.Op()) {
		c.recordConversion(n.Right(), common)
	}
}

// recordCompared records the type as which two numbers are compared, unless that depends on the width of `long`.
func (c *checker) recordCompared(n syntax.Node, left, right *model.Type) {
	if left == right || n.Op() == syntax.AndAnd || n.Op() == syntax.OrOr {
		return
	}
	narrow := arithmeticResult(n, left, right, func() int { return 32 })
	wide := arithmeticResult(n, left, right, func() int { return 64 })
	if narrow == wide {
		c.recordOperands(n, wide)
	}
}

// recordOperand records the conversion of the right operand of an operator's method, which the compiler does not check.
func (c *checker) recordOperand(value syntax.Node, param *model.Type) {
	if c.record().KeepsTypes() && c.accepts(param, value) {
		c.recordConversion(value, param)
	}
}

func isShift(op syntax.TokenKind) bool { return op == syntax.ShiftLeft || op == syntax.ShiftRight }

// arithmeticResult returns the type of a built-in operation. It asks for the width of `long` only where that matters.
func arithmeticResult(n syntax.Node, left, right *model.Type, longBits func() int) *model.Type {
	switch {
	case left == nil || right == nil:
		return nil
	case isInteger(left) && isInteger(right):
		return integerResult(n, left, right, longBits)
	case isInteger(left) && isFloat(right):
		return right
	case n.Op() == syntax.Minus && left.Kind() == model.PointerType && right.Kind() == model.PointerType:
		return primitives[kw.ULong]
	}
	return left
}

func (c *checker) notScalar(n syntax.Node, left, right *model.Type) {
	operand := n.Left()
	t := left
	if isScalar(left) {
		operand = n.Right()
		t = right
	}
	d := diag.New(BadOperand, operand.Span(), "`%s` does not apply to `%s`", n.Op(), FormatType(t))
	if is(t, model.ReferenceType) && isScalar(referent(t)) {
		d = d.Fix("read through the reference: `*%s`", firstLine(operand))
	}
	c.report(d)
}

func (c *checker) overloadedBinary(n syntax.Node, operand *model.Type) *model.Type {
	method := c.operatorMethod(n, operand, n.Op().String(), binaryOverloads[n.Op()])
	if params := method.Params(); len(params) == 1 {
		c.recordOperand(n.Right(), params[0])
	}
	if !isComparison(n.Op()) {
		return elemOf(method)
	}
	if method != nil && len(allParams(method)) == 2 {
		other := allParams(method)[1]
		if !isKind(referent(other), model.Interface) && !c.accepts(other, n.Right()) {
			c.mismatch(n.Right(), other)
		}
	}
	return boolType
}

// integerResult returns the type of an operation on two integers. With `small : u8` and `big : u64`:
//
//	small + 1   // u8: a plain literal takes the other's type if it fits
//	small + 300 // int: otherwise the wider wins
//	big + -1    // i64: and is signed if either is
func integerResult(n syntax.Node, left, right *model.Type, longBits func() int) *model.Type {
	if left == right {
		return left
	}
	switch {
	case left == intType && !isShift(n.Op()) && fits(n.Left(), right, longBits):
		return right
	case right == intType && fits(n.Right(), left, longBits):
		return left
	}
	wider := right
	if bitsOf(left, longBits) > bitsOf(right, longBits) {
		wider = left
	}
	if isUnsigned(left) != isUnsigned(right) {
		return signed(wider)
	}
	return wider
}

// fits reports whether an expression is a literal within the range of an integer type.
func fits(n syntax.Node, t *model.Type, longBits func() int) bool {
	value, isLiteral := integerValue(n.Unparen())
	bits := bitsOf(t, longBits)
	if !isUnsigned(t) {
		bits--
	}
	return isLiteral && value>>bits == 0
}

func bitsOf(t *model.Type, longBits func() int) int {
	switch keywordOf(signed(t)) {
	case kw.I8, kw.Char:
		return 8
	case kw.I16, kw.Short:
		return 16
	case kw.I32, kw.Int:
		return 32
	case kw.Long:
		return longBits()
	case kw.Int128:
		return 128
	default:
		return 64
	}
}

// longBits returns the width of `long` in this configuration.
func (c *checker) longBits() int {
	if c.isLong64Bit() {
		return 64
	}
	return 32
}

func (c *checker) unary(n syntax.Node) *model.Type {
	operand := n.Operand()
	var t *model.Type
	switch n.Op() {
	case syntax.Ampersand:
		return c.address(n)
	case syntax.Star:
		t = c.dereference(n)
		c.checkCopiedOut(n, t)
		return t
	case kw.Await:
		return c.awaited(operand)
	case syntax.PlusPlus, syntax.MinusMinus:
		c.needsRunning(n)
		_, t = c.named(operand, model.Write, true)
	case syntax.Minus:
		t = c.expr(operand, nil)
	default:
		c.needsRunning(n)
		t = c.expr(operand, nil)
	}
	if of := overloadable(t); of != nil {
		return elemOf(c.operatorMethod(n, of, n.Op().String(), unaryOverload(n)))
	}
	switch n.Op() {
	case syntax.Minus:
		return signed(t)
	case syntax.Bang:
		c.checkTestable(operand, t)
	case syntax.PlusPlus, syntax.MinusMinus:
		if is(t, model.ReferenceType) {
			return referent(t)
		}
	default:
	}
	return t
}

// awaited returns the result of awaiting an expression.
func (c *checker) awaited(operand syntax.Node) *model.Type {
	t := c.expr(operand, nil).Underlying()
	if call := operand.Unparen(); call.Kind() == syntax.KindCall {
		if callee := c.symbolOf(call.Operand()); marked(callee, markAsync) {
			return elemOf(c.record().TypeOf(call.Operand()))
		}
	}
	if t.Kind() == model.NamedType && len(t.Args()) == 1 {
		return t.Args()[0] // a future of it
	}
	return nil
}

func (c *checker) dereference(n syntax.Node) *model.Type {
	c.needsRunning(n)
	switch t := c.expr(n.Operand(), nil).Underlying(); {
	case t == nil:
	case isIndirect(t):
		return t.Elem()
	case t == stringType:
		return charType
	default:
		c.errorf(BadOperand, n.Operand(), "`*` needs a pointer or a reference, not `%s`", FormatType(t))
	}
	return nil
}

func (c *checker) index(n syntax.Node) *model.Type {
	c.needsRunning(n)
	given := c.expr(n.Operand(), nil)
	c.expr(n.Index(), nil)
	if of := overloadable(given); of != nil {
		return elemOf(elemOf(c.operatorMethod(n, of, "[]", indexOverloads...)))
	}
	switch t := referent(given); {
	case t == nil:
		return nil
	case t == stringType:
		return charType
	case t.Kind() == model.ArrayType || t.Kind() == model.PointerType || t.Kind() == model.SliceType:
		return t.Elem()
	}
	// To the compiler the element is void, which is an error only where a value is needed.
	code := NoSuchPart
	element := voidType
	switch around := n.Parent(); around.Kind() {
	case syntax.KindVarDecl, syntax.KindBinary, syntax.KindReturn, syntax.KindMember, syntax.KindIf, syntax.KindWhile:
		code = BadOperand
		element = nil
	case syntax.KindAssign:
		if around.Op() == syntax.Assign {
			code = BadOperand
			element = nil
		}
	default:
	}
	if given != voidType || n.Operand().Kind() != syntax.KindIndex {
		c.errorf(code, n.Operand(), "`%s` cannot be indexed", FormatType(given))
		return element
	}
	return voidType
}

// address checks &x and &raw x.
func (c *checker) address(n syntax.Node) *model.Type {
	operand := n.Operand()
	raw := n.Has(syntax.FlagRaw)
	mutable := n.Has(syntax.FlagMutable)
	outer := c.inAddress
	c.inAddress = true
	t := c.borrowed(operand)
	c.inAddress = outer
	if raw && operand.Kind() == syntax.KindUnary && operand.Op() == syntax.Star {
		c.checkCopiedOut(operand, t)
	}
	isStruct := overloadable(t) != nil && !is(t, model.ReferenceType)
	aggregate := t.Underlying() == nil || isStruct || is(t, model.DynamicType) || isCapturing(t)
	symbol := c.symbolOf(operand)
	isConstant := symbol != nil && symbol.Kind == model.Constant && c.locals.originOf(symbol) == ordinary
	switch {
	case c.isTemporary(operand) && !aggregate:
		c.report(diag.New(BadAddress, operand.Span(), "this value is stored nowhere, so it has no address").Fix("put it in a `var` first"))
	case marked(symbol, markComptime) && !symbol.Kind.IsCallable():
		c.errorf(BadAddress, operand, "`%s` exists only at compile time, so it has no address", symbol.Name)
	case isConstant && raw && symbol.Is(model.Local),
		isConstant && !raw && (mutable || !aggregate):
		c.report(diag.New(BadAddress, operand.Span(), "cannot take this address of the constant `%s`", symbol.Name).
			Fix("declare it with `var`"))
	}
	if !raw {
		return c.referenceTo(t, mutable)
	}
	c.needsRunning(n)
	if is(t, model.ReferenceType) {
		t = elemOf(t)
	}
	return c.pointerTo(t, mutable)
}
