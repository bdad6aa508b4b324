package check

import (
	"go/constant"
	"slices"

	"ex/compiler/internal/exscript/parser"
	"ex/compiler/internal/kw"
	"ex/compiler/internal/repr"
	"ex/compiler/model"
	"ex/compiler/syntax"
)

// declareType gives a struct, class, enum, contract or schema its type, as yet without members.
func (c *checker) declareType(symbol *model.Symbol) {
	info := &typeInfo{members: map[syntax.Name]*model.Symbol{}, universe: c.universe}
	repr.OutlineOf(symbol).State = info
	c.module.types = append(c.module.types, symbol)
	var args []*model.Type
	for _, param := range symbol.TypeParams() {
		args = append(args, param.Type)
	}
	symbol.Type = named(symbol, args...)
	if symbol.Kind == model.Interface {
		info.self = &model.Symbol{
			Name: "Self", File: c.file, Parent: symbol, Decl: symbol.Decl, Kind: model.TypeParam, Traits: model.Local | model.Generated,
		}
		repr.SetOutline(info.self, &repr.Outline{Bases: []*model.Type{symbol.Type}})
		info.self.Type = repr.NewType(repr.Type{Kind: model.ParamType, Symbol: info.self, Detail: holdsParam})
	}
}

// declareRecord makes a struct without a name. It can mention every type parameter in scope.
func (c *checker) declareRecord(node syntax.Node) *model.Symbol {
	symbol := c.define(model.Struct, node, node.Name())
	symbol.Visibility = model.Public
	repr.SetOutline(symbol, &repr.Outline{TypeParams: c.typeParams})
	c.declareType(symbol)
	return symbol
}

func (c *checker) declareMembers(owner *model.Symbol) {
	defer c.enter(owner)()
	info := infoOf(owner)
	for node := range owner.Node().Body().Children() {
		switch node.Kind() {
		case syntax.KindVarDecl:
			c.declareField(owner, node)
		case syntax.KindFuncDecl:
			c.declareMethod(owner, node)
		case syntax.KindCaseDecl:
			c.declareCase(owner, node)
		default:
			info.incomplete = true
		}
	}
	if owner.Kind == model.Schema {
		c.declareValidator(owner)
	}
	if len(owner.Bases()) > 0 {
		c.onceDeclared(func() { c.checkBases(owner) })
	}
	c.onceDeclared(func() { c.checkOverrides(owner) })
}

// addMember defines a member of a type.
func (c *checker) addMember(owner *model.Symbol, kind model.SymbolKind, node syntax.Node) *model.Symbol {
	symbol := c.define(kind, node, node.Name())
	info := infoOf(owner)
	symbol.Parent = owner
	if node.Op() != syntax.KwPrivate {
		symbol.Visibility = model.Public
	}
	if earlier := info.members[symbol.Word]; earlier != nil {
		c.duplicate(node.Name(), earlier)
		return symbol
	}
	info.members[symbol.Word] = symbol
	info.ordered = append(info.ordered, symbol)
	switch kind {
	case model.Field:
		info.fields = append(info.fields, symbol)
		if owner.Kind == model.Schema {
			symbol.Traits |= model.Linked // its name is a key in data from outside
		}
	case model.Constructor:
		symbol.Traits |= model.WellKnown
	case model.Case:
		info.cases = append(info.cases, symbol)
	}
	return symbol
}

// declaredType returns the type that a field is declared with, without its `where`.
func declaredType(field syntax.Node) syntax.Node {
	if field.Type().Kind() == syntax.KindConstraint {
		return field.Type().Type()
	}
	return field.Type()
}

func (c *checker) declareField(owner *model.Symbol, node syntax.Node) {
	kind := model.Field
	if parser.HasModifier(node, kw.Static) {
		kind = variableKind(node.Flags())
	} else if owner.Kind == model.Enum {
		c.report(errorAt(Misplaced, node.Name(), "an enum has no fields").Because("its values are its cases").
			Fix("give the case a payload, as in `Circle(radius: Float)`"))
	}
	field := c.addMember(owner, kind, node)
	if kind != model.Field {
		field.Traits |= model.Static
	}
	c.declareExtern(field)
	if node.Value().Exists() || kind != model.Field {
		c.lazy[field] = &initializer{node: node}
	}
	if kind != model.Field {
		c.noteLate(field, node)
		c.postponed = append(c.postponed, func() { c.checkStaticField(field) })
	}
	if node.Type().Exists() {
		c.owner = field
		field.Type = c.slotType(node)
		c.owner = owner
	}
}

// checkStaticField reports a field that all instances of a generic type share, and that would have a type for each.
func (c *checker) checkStaticField(field *model.Symbol) {
	t := c.resolve(field.Type)
	self := infoOf(field.Parent).self
	if self != nil && mentions(t, self) || slices.ContainsFunc(field.Parent.TypeParams(), func(param *model.Symbol) bool { return mentions(t, param) }) {
		c.report(errorAt(Erased, field.Node().Name(), "the type of the static `%s` has a type parameter in it", field.Name).
			Because("there is one such field, whatever the arguments of `%s`", field.Parent.Name).Fix("make it a static function"))
	}
}

func hasOwnCondition(field *model.Symbol) bool {
	return field.Node().Kind() == syntax.KindVarDecl && field.Node().Type().Kind() == syntax.KindConstraint
}

// hasCondition reports whether a field has a condition, or replaces one that has. Each of them is tested.
func hasCondition(field *model.Symbol) bool {
	return hasOwnCondition(field) || slices.ContainsFunc(field.Overrides(), hasCondition)
}

func (c *checker) declareMethod(owner *model.Symbol, node syntax.Node) {
	kind := model.Method
	if node.Name().Word() == c.initWord {
		kind = model.Constructor
	}
	method := c.addMember(owner, kind, node)
	repr.SetOutline(method, &repr.Outline{})
	switch {
	case parser.HasModifier(node, kw.Static):
		method.Traits |= model.Static
	case owner.Kind == model.Interface && !node.Body().Exists():
		method.Traits |= model.Abstract
	}
	canHaveInit := owner.Kind == model.Struct || owner.Kind == model.Class
	if kind == model.Constructor && (!canHaveInit || node.Has(syntax.FlagAsync) || node.Result().Exists()) {
		c.report(errorAt(Misplaced, node.Name(), "this cannot be an `init`").
			Because("an `init` belongs to a class or a struct, is not async and has no result").
			Fix("make it a `static fun` of another name"))
	}
	c.declareTypeParams(method)
	c.resolveFunction(method)
}

// declareCase gives a case with a payload the type of a function that makes it.
func (c *checker) declareCase(owner *model.Symbol, node syntax.Node) {
	symbol := c.addMember(owner, model.Case, node)
	repr.SetOutline(symbol, &repr.Outline{})
	symbol.Type = owner.Type
	if !node.Params().Exists() {
		return
	}
	var payload []*model.Type
	c.owner = symbol
	for param := range node.Params().Children() {
		var field *model.Symbol
		t := c.typeOf(param.Type())
		if name := param.Name(); name.Exists() {
			field = c.define(model.Field, param, name)
		} else {
			field = &model.Symbol{File: c.file, Parent: symbol, Decl: param.ID, Kind: model.Parameter, Traits: model.Local}
		}
		field.Visibility = model.Public
		field.Type = t
		payload = append(payload, t)
		repr.OutlineOf(symbol).Params = append(repr.OutlineOf(symbol).Params, field)
	}
	c.rejectDuplicates(symbol.Params())
	c.owner = owner
	symbol.Type = compose(repr.Type{Kind: model.FunctionType, Symbol: symbol, Args: payload, Elem: owner.Type})
}

// payloadOf returns the types that a case holds.
func payloadOf(symbol *model.Symbol) []*model.Type {
	if symbol.Type.Kind() != model.FunctionType {
		return nil
	}
	return symbol.Type.Params()
}

// checkMembers checks the methods of a type, and the values and conditions of its fields.
func (c *checker) checkMembers(owner *model.Symbol) {
	defer c.enter(owner)()
	for node := range owner.Node().Body().Children() {
		switch symbol := c.record.SymbolOf(node); node.Kind() {
		case syntax.KindFuncDecl:
			c.checkFunction(symbol)
		case syntax.KindVarDecl:
			c.initialize(symbol)
			if hasOwnCondition(symbol) {
				c.checkConstraint(symbol)
			}
		case syntax.KindCaseDecl:
			if value := node.Value(); value.Exists() {
				c.expect(value, c.unionOf(c.integer, c.text))
			}
		}
	}
	if owner.Kind == model.Enum {
		c.checkCaseValues(owner)
	}
	if owner.Kind == model.Class && len(owner.Bases()) > 0 {
		c.postponed = append(c.postponed, func() { c.checkConstruction(owner) })
	}
}

// checkCaseValues reports two cases that data could not tell apart. A case without a value is its name there.
func (c *checker) checkCaseValues(enum *model.Symbol) {
	cases := infoOf(enum).cases
	if !slices.ContainsFunc(cases, func(symbol *model.Symbol) bool { return symbol.Node().Value().Exists() }) {
		return
	}
	taken := map[string]*model.Symbol{}
	for _, symbol := range cases {
		data := constant.MakeString(symbol.Name)
		if value := symbol.Node().Value(); value.Exists() {
			data = literalValue(value)
			if data == nil {
				c.report(errorAt(Misplaced, value, "the value of a case is a literal").
					Because("it stands for the case in data").Fix("write a number or a string"))
				continue
			}
		}
		if earlier := taken[data.ExactString()]; earlier != nil {
			c.report(errorAt(Duplicate, symbol.Node().Name(), "`%s` and `%s` are both %s in data", earlier.Name, symbol.Name, data).
				Because("a schema could not tell them apart").Fix("give each case its own value").See(earlier.Span(), "the first"))
		}
		taken[data.ExactString()] = symbol
	}
}
