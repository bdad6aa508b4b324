package check

import (
	"slices"
	"strconv"

	"ex/compiler/internal/exscript/lexer"
	"ex/compiler/internal/repr"
	"ex/compiler/model"
	"ex/compiler/syntax"
)

// typeOf returns the type that a type's syntax stands for. One that is left out is Void.
func (c *checker) typeOf(node syntax.Node) *model.Type {
	c.passProbe(node, nil)
	var t *model.Type
	switch node.Kind() {
	case syntax.KindIdent, syntax.KindMember, syntax.KindInstantiate:
		t = c.namedType(node, false)
	case syntax.KindNone:
		t = c.void
	case syntax.KindParen:
		t = c.typeOf(node.Operand())
	case syntax.KindLiteral:
		t = c.none
		if node.Op() == syntax.String {
			t = stringType(node)
		}
	case syntax.KindOptionalType:
		t = c.optionalOf(c.typeOf(node.Type()))
	case syntax.KindResultType:
		failure := c.failure
		if node.Else().Exists() {
			failure = c.typeOf(node.Else())
		}
		t = resultOf(c.typeOf(node.Type()), failure)
	case syntax.KindSliceType:
		if entry := node.Type(); entry.Op() == syntax.Colon {
			t = c.keyed(node, named(c.dictionary, c.typeOf(entry.Left()), c.typeOf(entry.Right())))
		} else {
			t = named(c.list, c.typeOf(entry))
		}
	case syntax.KindTuple:
		t = c.tupleOf(c.typesOf(node.Items()))
	case syntax.KindBinary:
		var members []*model.Type
		for _, operand := range operands(node, syntax.Pipe) {
			members = append(members, c.typeOf(operand))
		}
		t = c.unionOf(members...)
	case syntax.KindFuncType:
		var params []*model.Type
		for param := range node.Params().Children() {
			params = append(params, c.typeOf(param.Type()))
		}
		t = compose(repr.Type{Kind: model.FunctionType, Args: params, Elem: c.callResult(node, c.typeOf(node.Result()))})
	case syntax.KindStructDecl:
		t = c.recordType(node)
	}
	c.setType(node, t)
	return t
}

// slotType returns the written type of a field or a parameter, which `name?:` makes optional.
func (c *checker) slotType(declaration syntax.Node) *model.Type {
	t := c.typeOf(declaredType(declaration))
	if declaration.Has(syntax.FlagPostfix) {
		return c.optionalOf(t)
	}
	return t
}

func (c *checker) typesOf(list syntax.Node) []*model.Type {
	var types []*model.Type
	for node := range list.Children() {
		types = append(types, c.typeOf(node))
	}
	return types
}

// operands returns the operands of a chain of one operator, from left to right.
func operands(node syntax.Node, op syntax.TokenKind) []syntax.Node {
	var all []syntax.Node
	for ; node.Kind() == syntax.KindBinary && node.Op() == op; node = node.Left() {
		all = append(all, node.Right())
	}
	all = append(all, node)
	slices.Reverse(all)
	return all
}

// stringType returns the type whose only value is a string literal.
func stringType(literal syntax.Node) *model.Type {
	return repr.NewType(repr.Type{Kind: model.LiteralType, Text: new(strconv.Quote(lexer.Unquote(literal.Text())))})
}

func (c *checker) recordType(node syntax.Node) *model.Type {
	record := c.declareRecord(node)
	outer := c.owner
	c.owner = record
	for field := range node.Body().Children() {
		if field.Kind() == syntax.KindVarDecl {
			c.declareField(record, field)
		} else {
			infoOf(record).incomplete = true
		}
	}
	c.owner = outer
	return record.Type
}

// resolvePath returns what `name` or `module.name` means, and records it with a role. It may be an alias.
func (c *checker) resolvePath(node syntax.Node, what string, role model.Role) *model.Symbol {
	if node.Kind() == syntax.KindIdent {
		b := c.resolveName(node, what)
		if b == nil {
			return nil
		}
		c.refer(node, b, role)
		return b.symbol
	}
	var symbol *model.Symbol
	name := node.Name()
	before := node.Operand()
	owner := c.resolvePath(before, "module or type", model.TypeUse)
	meant := owner.Resolved()
	switch {
	case owner == nil:
	case owner.Kind == model.Namespace:
		symbol = c.exported(c.lookup(before.Word()).module, name, owner.Name)
	case meant.Kind == model.TypeAlias && (meant.Is(model.Builtin) || !aliasInfoOf(owner.Resolved()).visited):
		// It has no members, or none yet; and no member is a type.
		c.wrongKind(before, meant, "a module")
	case meant.Kind.IsType():
		t := c.underlying(meant.Type)
		symbol = c.findMember(t, name.Word()).symbol
		if symbol == nil && t != nil {
			c.unknownMember(name, t, "member")
		}
	default:
		c.wrongKind(before, meant, "a module or a type")
	}
	c.record.Bind(name.ID, symbol, role)
	return symbol
}

// refer records that an Ident means a binding. `Self` and `this` mean something without spelling it.
func (c *checker) refer(ident syntax.Node, b *binding, role model.Role) {
	switch {
	case b.symbol.Is(model.Generated) && b.symbol.Kind == model.Parameter: // a `self` that the method does not declare
		c.imply(ident, b.symbol, role)
	case b.symbol.Is(model.Generated) && b.symbol.Kind != model.Namespace:
	case ident.Word() != b.symbol.Word:
		c.imply(ident, b.symbol, role)
	default:
		c.record.Bind(ident.ID, b.symbol, role)
	}
}

func (c *checker) wrongKind(node syntax.Node, symbol *model.Symbol, wanted string) {
	sort := symbol.Kind.String()
	switch symbol.Kind {
	case model.Interface:
		sort = "contract"
	case model.Namespace:
		sort = "module"
	}
	d := errorAt(WrongSort, node, "expected %s, found the %s `%s`", wanted, sort, symbol.Name).Because("%s has to stand here", wanted)
	switch {
	case wanted != "a value":
	case symbol.Kind == model.Struct || symbol.Kind == model.Schema:
		d = d.Fix("make one: `%s { … }`", symbol.Name)
	case symbol.Kind == model.Class:
		d = d.Fix("make one: `%s(…)`", symbol.Name)
	case symbol.Kind == model.Enum || symbol.Kind == model.Namespace:
		d = d.Fix("name one of its members after a `.`")
	}
	c.report(d)
}

// namedType resolves a type's name. Where arguments can be inferred, they may be left out.
func (c *checker) namedType(node syntax.Node, infers bool) *model.Type {
	path := node
	args := []*model.Type(nil)
	if node.Kind() == syntax.KindInstantiate {
		path = node.Operand()
		args = c.typesOf(node.Args())
	}
	if path.Kind() != syntax.KindIdent && (path.Kind() != syntax.KindMember || !isPath(path)) {
		c.expr(path, goal{})
		c.report(errorAt(WrongSort, path, "expected a type, found a value").Because("a type's name has to stand here"))
		return nil
	}
	symbol := c.resolvePath(path, "type", model.TypeUse)
	switch {
	case symbol == nil:
		return nil
	case !symbol.Resolved().Kind.IsType():
		c.wrongKind(path, symbol.Resolved(), "a type")
		return nil
	case path.Kind() == syntax.KindIdent && path.Word() == c.selfTypeWord && args == nil:
		return symbol.Type
	}
	return c.applyType(node, symbol.Resolved(), args, infers)
}

// isPath reports whether a node is a name, or a few with dots between.
func isPath(node syntax.Node) bool {
	for range 4 {
		if node.Kind() != syntax.KindMember || node.Op() != syntax.Dot || node.Name().Kind() != syntax.KindIdent {
			break
		}
		node = node.Operand()
	}
	return node.Kind() == syntax.KindIdent
}

// applyType returns a declared type with its arguments.
func (c *checker) applyType(at syntax.Node, symbol *model.Symbol, args []*model.Type, infers bool) *model.Type {
	params := symbol.TypeParams()
	count := len(params)
	switch {
	case symbol == c.result && (len(args) == 1 || len(args) == 2):
		return resultOf(args[0], append(args, c.failure)[1])
	case symbol == c.option && len(args) == 1:
		return c.optionalOf(args[0])
	case symbol == c.result:
		count = 2
	case symbol == c.option:
		count = 1
	case infers && args == nil:
		args = c.instantiate(params, nil)
	}
	if len(args) != count {
		c.wrongTypeArgs(at, symbol, count, len(args))
		return nil
	}
	if symbol.Is(model.Builtin) || symbol.Kind == model.TypeParam {
		return symbol.Type
	}
	if count > 0 {
		c.noteInstance(at, args)
		c.onceDeclared(func() {
			mark := len(c.obligations)
			c.requireBounds(at, params, params, args)
			c.checkBounds(mark)
		})
	}
	return c.keyed(at, named(symbol, args...))
}

func (c *checker) wrongTypeArgs(at syntax.Node, symbol *model.Symbol, wanted, given int) {
	c.report(errorAt(WrongTypeArgs, at, "`%s` takes %s", symbol.Name, counted(wanted, "type argument")).
		Because("here it has %d", given).Fix("write one type between `<` and `>` for each of its type parameters"))
}
