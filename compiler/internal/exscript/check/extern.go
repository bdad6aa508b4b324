package check

import (
	"slices"

	"ex/compiler/diag"
	"ex/compiler/internal/exscript/lexer"
	"ex/compiler/internal/exscript/parser"
	"ex/compiler/internal/kw"
	"ex/compiler/internal/repr"
	"ex/compiler/internal/sealed"
	"ex/compiler/model"
	"ex/compiler/module"
	"ex/compiler/syntax"
)

// isStandard reports whether a symbol belongs to the language or to its library.
func isStandard(symbol *model.Symbol) bool {
	return symbol.File == nil || symbol.File.Module.Origin == module.Embedded
}

func isExternClass(t *model.Type) bool {
	return declaredAs(t) == model.Class && t.Symbol().Is(model.External)
}

// declareExtern marks a symbol that JavaScript supplies, and notes where it is found.
func (c *checker) declareExtern(symbol *model.Symbol) {
	node := symbol.Node()
	from, as := parser.HostOf(node)
	inExternClass := symbol.Parent != nil && symbol.Parent.Kind == model.Class && symbol.Parent.Is(model.External)
	if !inExternClass && !parser.HasModifier(node, kw.Extern) {
		if from != 0 || as != 0 {
			c.report(errorAt(WrongExtern, node.Name(), "`%s` is not extern", symbol.Name).
				Because("`from` and `as` say where JavaScript has it").Fix("write `extern` before it"))
		}
		return
	}
	symbol.Traits |= model.External | model.Linked
	host := &sealed.Host{Module: c.stringAt(from), Name: symbol.Name}
	if as != 0 {
		host.Name = c.stringAt(as)
	}
	if repr.OutlineOf(symbol) == nil {
		repr.SetOutline(symbol, &repr.Outline{})
	}
	repr.OutlineOf(symbol).Host = host
	switch {
	case node.Kind() == syntax.KindFuncDecl && node.Body().Exists():
		c.report(errorAt(WrongExtern, node.Name(), "the extern function `%s` has a body", symbol.Name).
			Because("JavaScript supplies an extern function").Fix("remove the body, or `extern`"))
	case isStandard(symbol):
	case from != 0 && host.Module == "", host.Name == "":
		c.report(errorAt(WrongExtern, node.Name(), "`%s` is given an empty name in JavaScript", symbol.Name).
			Because("nothing can be found under it").Fix("name a module after `from`, such as `\"node:fs\"`, and an export after `as`"))
	case inExternClass && from != 0:
		c.report(errorAt(WrongExtern, node.Name(), "the member `%s` has a `from`", symbol.Name).
			Because("it is found in its class").Fix("write the `from` after the name of the class"))
	case !inExternClass && (c.local || symbol.Parent != nil):
		c.report(errorAt(WrongExtern, node.Name(), "`%s` cannot be extern here", symbol.Name).
			Because("an extern declaration stands at the top level of a file, or in an extern class").Fix("move it to the top level"))
	case node.Kind() == syntax.KindVarDecl:
		c.checkExternValue(symbol)
	case node.Kind() == syntax.KindFuncDecl:
		c.onceDeclared(func() { c.checkExternFunction(symbol) })
	}
}

func (c *checker) stringAt(token syntax.TokenID) string {
	if token == 0 {
		return ""
	}
	return lexer.Unquote(c.tree.Text(c.tree.Tokens[token]))
}

// checkExternValue checks an extern `let`, or a field of an extern class.
func (c *checker) checkExternValue(symbol *model.Symbol) {
	node := symbol.Node()
	switch {
	case node.Value().Exists():
		c.report(errorAt(WrongExtern, node.Name(), "the extern `%s` has a value", symbol.Name).
			Because("JavaScript supplies it").Fix("write only its type"))
	case symbol.Parent == nil && symbol.Kind == model.Variable:
		c.report(errorAt(WrongExtern, node.Name(), "the extern `%s` cannot be `mut`", symbol.Name).
			Because("only its own JavaScript module can assign it").Fix("remove `mut`"))
	default:
		c.postponed = append(c.postponed, func() { c.checkCrossing(node.Type(), symbol.Type, inwards) })
	}
}

// checkExternFunction checks a signature. The future and the `!` around its result stand for a promise and for throwing.
func (c *checker) checkExternFunction(symbol *model.Symbol) {
	for _, param := range parametersOf(symbol.Type) {
		c.checkCrossing(param.Node(), param.Type, outwards)
		if value := param.Node().Value(); value.Exists() && value.Op() != syntax.KwNone {
			c.report(errorAt(WrongExtern, value, "the parameter `%s` of an extern function has a default", param.Name).
				Because("JavaScript supplies the function, with its own defaults").
				Fix("write `%s?:` to let a call leave it out", param.Name).Fix("call it from a function that has the default"))
		}
	}
	result := c.underlying(symbol.Type.Result())
	if is(result, c.future) {
		result = c.underlying(result.Args()[0])
	}
	if result.Kind() == model.ResultType && c.underlying(result.Failure()) == c.failure {
		result = result.Elem()
	}
	c.checkCrossing(symbol.Node().Result(), result, inwards)
}

// A direction is the way in which a value crosses between the program and JavaScript.
type direction bool

const (
	inwards  direction = false
	outwards direction = true
)

// A crossing is a declared type that is being looked into.
type crossing struct {
	symbol *model.Symbol
	way    direction
}

func (c *checker) checkCrossing(at syntax.Node, t *model.Type, way direction) {
	culprit := c.cannotCross(t, way, map[crossing]bool{})
	if culprit == nil {
		return
	}
	c.report(c.explainCrossing(errorAt(CannotCross, at, "%s cannot cross between the program and JavaScript", c.show(culprit)), culprit))
}

func (c *checker) explainCrossing(d diag.Diagnostic, t *model.Type) diag.Diagnostic {
	switch kind := declaredAs(t); {
	case t.Kind() == model.ResultType:
		return d.Because("a plain `!` around an extern function's result stands for what it throws, and JavaScript has no other results").
			Fix("write a plain `!` there, and none anywhere else")
	case is(t, c.future):
		return d.Because("only an extern function's own result can be a promise").Fix("declare an `extern async fun` that gives the value")
	case t.Kind() == model.ParamType:
		return d.Because("it can stand for a type that does not cross").Fix("write `Any`, or the type that is meant")
	case kind == model.Class:
		return d.Because("JavaScript does not know this class").Fix("declare it as an `extern class`, or pass a record")
	case (kind == model.Struct || kind == model.Schema) && !c.isOpaque(t):
		return d.Because("a value from JavaScript is a plain object, and no %s", c.show(t)).
			Fix("write a record type, such as `{ name: String }`").Fix("write `Any`, and validate the value with a schema")
	}
	return d.Because("JavaScript has no value of that form").Fix("use numbers, strings, lists and records, and convert on this side")
}

// cannotCross returns the part of a type that has no form in JavaScript, or nil.
func (c *checker) cannotCross(t *model.Type, way direction, seen map[crossing]bool) *model.Type {
	firstOf := func(types []*model.Type, way direction) *model.Type {
		for _, part := range types {
			if culprit := c.cannotCross(part, way, seen); culprit != nil {
				return culprit
			}
		}
		return nil
	}
	switch kind := declaredAs(t); {
	case t == nil, t.Kind() == model.PrimitiveType, c.isScalar(t), isExternClass(t):
		return nil
	case t.Kind() == model.FunctionType:
		// The other side gives a function its arguments.
		if culprit := firstOf(t.Params(), !way); culprit != nil {
			return culprit
		}
		return c.cannotCross(t.Result(), way, seen)
	case isChoice(t), t.Kind() == model.TupleType, is(t, c.list):
		return firstOf(append(slices.Clip(repr.Of(t).Args), repr.Of(t).Elem), way)
	case kind == model.TypeAlias, isRecord(t), way == outwards && (kind == model.Struct || kind == model.Schema) && !c.isOpaque(t):
		if seen[crossing{t.Symbol(), way}] {
			return firstOf(t.Args(), way)
		}
		seen[crossing{t.Symbol(), way}] = true
		if kind == model.TypeAlias {
			return c.cannotCross(c.underlying(t), way, seen)
		}
		var fields []*model.Type
		for _, field := range c.fieldsOf(t) {
			fields = append(fields, c.memberType(field, nil))
		}
		return firstOf(fields, way)
	}
	return t
}
