package check

import (
	"ex/compiler/diag"
	"ex/compiler/internal/repr"
	"ex/compiler/model"
	"ex/compiler/syntax"
)

// expr checks an expression and records its type. want guides literals and inference, and is not enforced.
func (c *checker) expr(n syntax.Node, want *model.Type) *model.Type {
	if c.probe != nil {
		n = c.passProbe(n, want)
	}
	t := c.exprType(n, want)
	c.record().SetType(n.ID, t)
	return t
}

func (c *checker) exprType(n syntax.Node, want *model.Type) *model.Type {
	switch n.Kind() {
	case syntax.KindIdent, syntax.KindMember:
		return c.namedValue(n, model.Read)
	case syntax.KindLiteral:
		return literalType(n)
	case syntax.KindCall:
		return c.call(n, want)
	case syntax.KindBinary:
		return c.binary(n)
	case syntax.KindUnary:
		return c.unary(n)
	case syntax.KindIndex:
		t := c.index(n)
		c.checkCopiedElement(n, t)
		return t
	case syntax.KindParen:
		return c.expr(n.Operand(), want)
	case syntax.KindCast:
		t := c.typeExpr(n.Type())
		c.expr(n.Operand(), t)
		return t
	case syntax.KindStructLit:
		return c.structLiteral(n, want)
	case syntax.KindArrayLit:
		return c.arrayLiteral(n, want)
	case syntax.KindLambda:
		return c.lambda(n, want)
	case syntax.KindNone:
		return nil
	default:
		return c.rareExprType(n, want)
	}
}

func (c *checker) rareExprType(n syntax.Node, want *model.Type) *model.Type {
	switch n.Kind() {
	case syntax.KindIf:
		return c.ifChain(n, want)
	case syntax.KindSwitch:
		t := c.switchCases(n, want)
		if !c.isExhaustive(n) {
			c.errorf(MissingCase, n.Value(), "a `switch` that gives a value needs a `default`")
		}
		return t
	case syntax.KindLoop:
		return c.endlessLoop(n)
	case syntax.KindIs:
		c.needsRunning(n)
		c.expr(n.Operand(), nil)
		c.typeExpr(n.Type())
		return boolType
	case syntax.KindIn:
		c.expr(n.Operand(), nil)
		c.exprList(n.Items())
		return boolType
	case syntax.KindTemplate:
		return c.template(n)
	case syntax.KindTuple:
		return repr.NewType(repr.Type{Kind: model.TupleType, Args: c.exprList(n.Items())})
	case syntax.KindInstantiate:
		if symbol, t := c.named(n.Operand(), model.Read, true); symbol != nil {
			b := c.typeArguments(symbol.TypeParams(), n.Args())
			c.noteArguments(b)
			c.record().SetTypeArgs(n, b.args)
			return c.substitute(t, b)
		}
		c.typeList(n.Args())
		return nil
	case syntax.KindLayout:
		if t := c.typeExpr(n.Type()); n.Name().Exists() {
			c.offsetMember(t, n.Name())
		}
		return sizeType
	case syntax.KindNew:
		return c.newValue(n)
	case syntax.KindZeroed:
		return c.zeroed(n, want)
	case syntax.KindDynValue:
		return c.dynamicValue(n)
	case syntax.KindUnsafe, syntax.KindComptime:
		return c.specialBlock(n, want)
	case syntax.KindMagic:
		return c.runtimeValue(n)
	case syntax.KindMacro:
		return c.macro(n)
	case syntax.KindForeign:
		return c.foreign(n)
	default:
		return nil
	}
}

// offsetMember resolves the field of an offsetof, at which the compiler's front end does not look.
func (c *checker) offsetMember(t *model.Type, name syntax.Node) {
	if field, _ := c.member(t, name.Word()); field != nil {
		c.bind(name, field, model.Read)
	} else if owner := declarationOf(t); isData(owner) && !c.mayBeUnreadMember(owner, name) {
		d := diag.New(NoSuchPart, name.Span(), "`%s` has no field `%s`", owner.Name, name.Text())
		c.report(c.suggestMember(d, name.Text(), owner))
	}
}

// template checks a backtick string. A struct in it is written by its method named stream.
func (c *checker) template(n syntax.Node) *model.Type {
	for part := range n.Children() {
		if t := overloadable(c.expr(part, nil)); t != nil {
			method, _ := c.member(t, c.unspelled("stream"))
			c.imply(part, method, model.Call)
		}
	}
	return templateType
}

func (c *checker) exprList(list syntax.Node) (types []*model.Type) {
	for item := range list.Children() {
		types = append(types, c.expr(item, nil))
	}
	return types
}

// needsRunning reports an expression that cannot be a global's value.
func (c *checker) needsRunning(n syntax.Node) {
	if c.atLoadTime {
		c.atLoadTime = false // once for the whole value
		c.errorf(NotConstant, n, "this needs running code, and stands outside any function")
	}
}

// specialBlock checks an unsafe or a comptime block or value. A block declares into the one around it.
func (c *checker) specialBlock(n syntax.Node, want *model.Type) (t *model.Type) {
	unsafe := c.unsafe
	ignoreLifetimes := c.ignoreLifetimes
	if n.Value().Exists() {
		c.ignoreLifetimes = true
	} else if n.Kind() == syntax.KindUnsafe {
		c.unsafe = true
	}
	if body := n.Body(); body.Kind() == syntax.KindBlock {
		t = c.valueSequence(body, want)
	} else {
		t = c.expr(body, want)
	}
	c.unsafe = unsafe
	c.ignoreLifetimes = ignoreLifetimes
	return t
}

// runtimeValue checks %runtime_value(…) and %runtime_block_value { … }, whose locals can hide the function's.
func (c *checker) runtimeValue(n syntax.Node) *model.Type {
	if c.function == nil {
		c.function = &function{}
	}
	first := c.function.firstLocal
	c.function.firstLocal = len(c.locals.stack)
	body := n.Body()
	if !body.Exists() {
		body = n.Args().At(0)
	}
	t := c.block(body, nil)
	c.function.firstLocal = first
	return wrapped(detailRuntime, t)
}
