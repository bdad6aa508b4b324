package check

import (
	"strconv"
	"strings"

	"ex/compiler/diag"
	"ex/compiler/internal/repr"
	"ex/compiler/model"
	"ex/compiler/syntax"
)

// symbolOf returns what a name or a selection that has been checked means, and nil for any other expression.
func (c *checker) symbolOf(n syntax.Node) *model.Symbol {
	if name := lastName(n.Unparen()); name.Exists() {
		return resolvedOrNil(c.record().SymbolOf(name))
	}
	return nil
}

// namedValue checks a name or a selection that is used in the given role.
func (c *checker) namedValue(n syntax.Node, role model.Role) *model.Type {
	symbol, t := c.named(n, role, role != model.Write)
	if t == nil && symbol != nil && symbol.Kind == model.Namespace {
		return voidType // as in the compiler
	}
	// A case without a payload can stand for its value.
	isCase := t.Kind() == model.FunctionType && t.Symbol() != nil && t.Symbol().Kind == model.Case
	if isCase && role != model.Call {
		return t.Result()
	}
	return t
}

// named checks an expression, and returns its symbol if it is a name or a selection.
// An assignment to a variable or to a part of it is no use of the variable's value.
func (c *checker) named(n syntax.Node, role model.Role, usesValue bool) (symbol *model.Symbol, t *model.Type) {
	switch n.Kind() {
	case syntax.KindIdent:
		symbol, t = c.identifier(n, role)
		if usesValue && symbol != nil {
			c.checkNotMoved(n, symbol)
		}
	case syntax.KindMember:
		symbol, t = c.selection(n, role, usesValue)
	case syntax.KindParen:
		symbol, t = c.named(n.Operand(), role, usesValue)
	case syntax.KindIndex:
		t = c.index(n)
		c.checkCopiedElement(n, t)
	default:
		return nil, c.expr(n, nil)
	}
	c.record().SetType(n.ID, t)
	return symbol, t
}

// roleFor returns the role in which a symbol is used: a type or a namespace is never read or called.
func roleFor(symbol *model.Symbol, role model.Role) model.Role {
	if named := resolvedOrNil(symbol); named != nil && (named.Kind.IsType() || named.Kind == model.Namespace) {
		return model.TypeUse
	}
	return role
}

func (c *checker) identifier(n syntax.Node, role model.Role) (*model.Symbol, *model.Type) {
	name := n.Word()
	if local := c.locals.find(name); local != nil {
		c.bind(n, local.symbol, roleFor(local.symbol, role))
		if f := c.function; f != nil && int(local.index) < f.firstVisible && !local.symbol.Kind.IsType() {
			c.report(diag.New(NotCaptured, n.Span(), "the lambda does not capture `%s`", n.Text()).
				Fix("list it before the parameters: `|%s|(…) => …`", n.Text()))
		}
		return resolvedOrNil(local.symbol), local.typ
	}
	symbol, t := c.lookup(name, false)
	if symbol == nil {
		if name == c.words.selfType && c.scope.enclosingType() != nil {
			t = c.namedType(n, n.Args())
			return declarationOf(t), t
		}
		symbol = builtinNamed(n.Text())
		if symbol == nil || symbol.Kind.IsType() {
			if !marked(c.scope.enclosingType(), markIncomplete) {
				c.unknownName(n)
			}
			return nil, nil
		}
		t = symbol.Type
	}
	c.bind(n, symbol, roleFor(symbol, role))
	symbol = resolvedOrNil(symbol)
	if symbol == nil {
		return nil, nil
	}
	c.checkAccess(n, symbol)
	if f := c.function; f != nil && (symbol.Kind == model.Field || role == model.Call && selfOf(symbol) != nil) {
		c.imply(n, f.self, model.Read)
		if f.self == nil {
			c.errorf(NoSelf, n, "`%s` needs `self`, which this function does not take", symbol.Name)
		}
	}
	return symbol, t
}

func (c *checker) selection(n syntax.Node, role model.Role, usesValue bool) (*model.Symbol, *model.Type) {
	owner, t := c.named(n.Operand(), model.Read, usesValue)
	name := n.Name()
	switch {
	case name.Kind() != syntax.KindIdent:
		return nil, nil
	case owner == nil || owner.Kind != model.Namespace:
		if owner != nil && owner.Kind.IsType() && len(owner.TypeParams()) > 0 && c.scope.enclosingType() != owner {
			// Nothing here gives the generic type its arguments; a call can still infer those of a case.
			if member := c.child(owner, name.Word()); member == nil || member.Kind != model.Case {
				b := c.typeArguments(owner.TypeParams(), n.Args())
				c.noteArguments(b)
				t = c.instance(owner, b)
			}
		}
		if is(t, model.FunctionType) && (owner == nil || !owner.Kind.IsCallable() && owner.Kind != model.Case) {
			if found, _ := c.member(elemOf(t), name.Word()); found != nil {
				// The compiler looks into the result.
				c.report(diag.New(NoSuchPart, name.Span(), "a function has no member `%s`", name.Text()).Fix("call it first"))
				t = elemOf(t)
			}
		}
		return c.selectMember(t, name, role)
	}
	symbol := c.child(owner, name.Word())
	if symbol == nil {
		symbol = c.missingChild(owner, name)
		if symbol == nil {
			return nil, nil
		}
	}
	t = c.typeOfSymbol(symbol)
	c.bind(name, symbol, roleFor(symbol, role))
	symbol = resolvedOrNil(symbol)
	if symbol != nil {
		c.checkAccess(name, symbol)
	}
	return symbol, t
}

// selectMember resolves and records the name of a member of a type.
func (c *checker) selectMember(of *model.Type, name syntax.Node, role model.Role) (*model.Symbol, *model.Type) {
	symbol, t := c.member(of, name.Word())
	if symbol == nil {
		// A struct whose members all have defaults gets a constructor named make.
		if name.Word() == c.words.make && marked(declarationOf(of), markDefaultConstructible) {
			return nil, repr.NewType(repr.Type{Kind: model.FunctionType, Elem: of})
		}
		part, found := c.positionalMember(of, name)
		// The members of a slice are built in, and no definition of them is published.
		if !found && !is(referent(of), model.SliceType) {
			c.unknownMember(of, name)
		}
		return nil, part
	}
	c.bind(name, symbol, roleFor(symbol, role))
	c.checkAccess(name, symbol)
	return resolvedOrNil(symbol), t
}

// positionalMember returns the type of a part of a tuple or a tuple struct, which is named _0, _1 and so on.
func (c *checker) positionalMember(of *model.Type, name syntax.Node) (t *model.Type, found bool) {
	digits, _ := strings.CutPrefix(name.Text(), "_")
	index, err := strconv.Atoi(digits)
	whole := of.Underlying()
	if isIndirect(whole) {
		whole = whole.Elem().Underlying()
	}
	switch {
	case whole == nil || err != nil:
	case whole.Kind() == model.TupleType && index < len(whole.Args()):
		return whole.Args()[index], true
	case isData(declarationOf(whole)):
		if fields := layoutOf(whole.Symbol()).fields; index < len(fields) && fields[index].Word == 0 {
			return c.substitute(fields[index].Type, bindingsOf(whole)), true
		}
	}
	return nil, false
}
