package check

import (
	"go/constant"
	"go/token"
	"maps"
	"slices"

	"ex/compiler/internal/kw"
	"ex/compiler/internal/repr"
	"ex/compiler/internal/sealed"
	"ex/compiler/model"
	"ex/compiler/syntax"
)

// declareValidator gives a schema the functions that turn data from outside into a checked value.
func (c *checker) declareValidator(schema *model.Symbol) {
	info := infoOf(schema)
	for _, f := range []struct {
		name, param string
		input       *model.Type
	}{{"validate", "value", c.anything}, {"parse", "json", c.text}} {
		word := c.names.Intern(f.name)
		if own := info.members[word]; own != nil {
			c.report(errorAt(Duplicate, own.Node().Name(), "a schema already has a `%s`", f.name).
				Because("`%s.%s` is generated from its fields", schema.Name, f.name).Fix("choose another name"))
			continue
		}
		symbol := &model.Symbol{
			Name: f.name, Word: word, File: c.file, Parent: schema, Decl: schema.Decl, Kind: model.Method,
			Visibility: model.Public, Traits: model.Static | model.Generated | schema.Traits&model.Local,
		}
		repr.SetOutline(symbol, &repr.Outline{Params: []*model.Symbol{{
			Name: f.param, Word: c.names.Intern(f.param), File: c.file, Parent: symbol, Decl: schema.Decl,
			Kind: model.Parameter, Traits: model.Local | model.Generated, Type: f.input,
		}}})
		result := resultOf(schema.Type, c.failure)
		symbol.Type = compose(repr.Type{Kind: model.FunctionType, Symbol: symbol, Args: []*model.Type{f.input}, Elem: result})
		repr.OutlineOf(symbol).Header = new(validatorHeader(symbol))
		info.members[word] = symbol
		info.ordered = append(info.ordered, symbol)
		if !c.local {
			c.file.Symbols = append(c.file.Symbols, symbol)
		}
	}
	c.onceDeclared(func() { c.checkSchema(schema) })
}

// validatorHeader spells out `static fun validate(value: Any) -> Schema!`.
func validatorHeader(validator *model.Symbol) model.Signature {
	token := func(kind syntax.TokenKind, gap model.Gap) model.SignaturePart {
		return model.SignaturePart{Text: kind.String(), Kind: kind, Gap: gap}
	}
	name := func(text string, symbol *model.Symbol, gap model.Gap) model.SignaturePart {
		return model.SignaturePart{Text: text, Symbol: symbol, Kind: syntax.Identifier, Gap: gap}
	}
	param := validator.Params()[0]
	schema := validator.Parent
	return model.Signature{
		token(kw.Static, sealed.GapNone), token(kw.Fun, sealed.GapSpace), name(validator.Name, validator, sealed.GapSpace),
		token(syntax.LParen, sealed.GapNone), name(param.Name, nil, sealed.GapIndent), token(syntax.Colon, sealed.GapNone),
		name(Format(param.Type), param.Type.Named(), sealed.GapSpace), token(syntax.RParen, sealed.GapOutdent),
		token(syntax.Arrow, sealed.GapSpace), name(Format(schema.Type), schema, sealed.GapSpace), token(syntax.Bang, sealed.GapNone),
	}
}

// checkSchema reports each field that no validator could check in data.
func (c *checker) checkSchema(schema *model.Symbol) {
	seen := map[*model.Symbol]bool{}
	isData := true
	for _, field := range infoOf(schema).fields {
		if culprit := c.notData(c.symbolType(field), seen); culprit != nil {
			isData = false
			c.report(errorAt(CannotValidate, field.Node().Name(), "the schema cannot validate its field `%s`", field.Name).
				Because("%s is not plain data", c.show(culprit)).
				Fix("use numbers, strings, booleans, enums, collections, structs or other schemas").
				Fix("declare `%s` as a `struct` if it never comes from outside", schema.Name))
		}
	}
	if !isData {
		return
	}
	if c.plainData == nil {
		c.plainData = map[*model.Symbol]bool{}
	}
	maps.Copy(c.plainData, seen)
}

// notData returns the part of a type that data from outside the program cannot be, or nil.
func (c *checker) notData(t *model.Type, seen map[*model.Symbol]bool) *model.Type {
	t = c.followVariable(t)
	switch {
	case t == nil || isVariable(t):
		return nil
	case t.Kind() == model.ParamType && seen[t.Symbol()]:
		return nil // its argument is checked where it is given
	case t.Kind() == model.FunctionType, t.Kind() == model.ResultType, t.Kind() == model.ParamType, is(t, c.future),
		is(t, c.dictionary) && !c.isDataKey(t.Args()[0]), t == c.span, t == c.void, t == c.never, declaredAs(t) == model.Class, declaredAs(t) == model.Interface:
		return t
	}
	parts := append([]*model.Type{repr.Of(t).Elem}, repr.Of(t).Args...)
	if t.Kind() == model.NamedType && !seen[t.Symbol()] && !c.plainData[t.Symbol()] && !c.isOpaque(t) && t.Symbol().Kind != model.Schema {
		seen[t.Symbol()] = true
		for _, param := range t.Symbol().TypeParams() {
			seen[param] = true
		}
		parts = append(parts, c.heldTypes(t.Symbol())...)
	}
	for _, part := range parts {
		if culprit := c.notData(part, seen); culprit != nil {
			return culprit
		}
	}
	return nil
}

// heldTypes returns the types of the fields and payloads of a declared type, or what an alias stands for.
func (c *checker) heldTypes(owner *model.Symbol) []*model.Type {
	info := infoOf(owner)
	if info == nil {
		return []*model.Type{owner.Type}
	}
	var held []*model.Type
	for _, field := range info.fields {
		held = append(held, c.symbolType(field))
	}
	for _, variant := range info.cases {
		held = append(held, payloadOf(variant)...)
	}
	return held
}

// isDataKey reports whether the keys of a map can be those of a JSON object: strings, or what is written as one.
func (c *checker) isDataKey(key *model.Type) bool {
	return !slices.ContainsFunc(c.alternatives(key), func(t *model.Type) bool {
		hasPayload := isEnum(t) && slices.ContainsFunc(infoOf(t.Symbol()).cases, func(symbol *model.Symbol) bool { return payloadOf(symbol) != nil })
		return t != nil && !c.isText(t) && t != c.integer && t != c.char && t.Kind() != model.ParamType && (!isEnum(t) || hasPayload)
	})
}

// checkDefault reports a literal default that plainly fails its field's condition. The others are tested as the program runs.
func (c *checker) checkDefault(field *model.Symbol, condition syntax.Node) {
	value := literalValue(field.Node().Value())
	if value == nil {
		return
	}
	operand := func(node syntax.Node) constant.Value {
		if node.Kind() == syntax.KindIdent && node.Word() == field.Word {
			return value
		}
		return literalValue(node)
	}
	fails := func(left syntax.Node, op token.Token, right syntax.Node) bool {
		a, b := operand(left), operand(right)
		return a != nil && b != nil && (a.Kind() == constant.String) == (b.Kind() == constant.String) &&
			a.Kind() != constant.Bool && b.Kind() != constant.Bool && !constant.Compare(a, op, b)
	}
	comparisons := map[syntax.TokenKind]token.Token{
		syntax.Less: token.LSS, syntax.LessEqual: token.LEQ, syntax.Greater: token.GTR, syntax.GreaterEqual: token.GEQ,
		syntax.Equal: token.EQL, syntax.NotEqual: token.NEQ, syntax.DotDot: token.LSS, syntax.Ellipsis: token.LEQ,
	}
	for _, test := range operands(condition.Unparen(), syntax.AndAnd) {
		if test.Kind() != syntax.KindBinary {
			continue
		}
		left, right := test.Left(), test.Right()
		op, compares := comparisons[test.Op()]
		failed := compares && fails(left, op, right)
		if test.Op() == kw.In && !test.Has(syntax.FlagNegated) && c.record.TypeOf(right) == c.span && right.Kind() == syntax.KindBinary {
			failed = fails(left, token.GEQ, right.Left()) || fails(left, comparisons[right.Op()], right.Right())
		}
		if failed {
			c.report(errorAt(CannotValidate, field.Node().Value(), "the default of `%s` fails its condition", field.Name).
				Because("`%s` is false for it", brief(test, "…")).Fix("change the default, or the condition"))
			return
		}
	}
}

// checkConstraint checks the `where` of a field, which sees that field by its name.
func (c *checker) checkConstraint(field *model.Symbol) {
	condition := field.Node().Type().Bounds().At(0)
	if field.Parent.Kind != model.Schema {
		c.report(errorAt(Misplaced, condition, "only the fields of a schema have conditions").
			Because("nothing would test this one").Fix("declare `%s` as a `schema`", field.Parent.Name))
	}
	outer := c.context
	s := c.openScope()
	facts := c.mark()
	c.owner = field
	c.function = &function{node: field.Node()}
	c.user = field.Parent
	c.local = true
	// The condition is tested only if the field is there.
	if b := c.bindLocal(field.Word, field); c.mayBeNone(field.Type) {
		c.learn(change{path: &b.path, typ: c.present(field.Type)})
	}
	c.expect(condition, c.boolean)
	c.checkDefault(field, condition)
	c.restore(facts)
	c.closeScope(s)
	c.context = outer
}
