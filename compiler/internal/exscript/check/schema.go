package check

import (
	"maps"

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
		t == c.void, t == c.never, declaredAs(t) == model.Class, declaredAs(t) == model.Interface:
		return t
	}
	parts := append([]*model.Type{repr.Of(t).Elem}, repr.Of(t).Args...)
	if t.Kind() == model.NamedType && !seen[t.Symbol()] && !c.plainData[t.Symbol()] && !c.isOpaque(t) && t.Symbol().Kind != model.Schema {
		seen[t.Symbol()] = true
		for _, param := range t.Symbol().TypeParams() {
			seen[param] = true
		}
		if info := infoOf(t.Symbol()); info == nil {
			parts = append(parts, t.Symbol().Type)
		} else {
			for _, field := range info.fields {
				parts = append(parts, c.symbolType(field))
			}
			for _, variant := range info.cases {
				parts = append(parts, payloadOf(variant)...)
			}
		}
	}
	for _, part := range parts {
		if culprit := c.notData(part, seen); culprit != nil {
			return culprit
		}
	}
	return nil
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
	c.local = true
	// The condition is tested only if the field is there.
	if b := c.bindLocal(field.Word, field); c.mayBeNone(field.Type) {
		c.learn(change{path: &b.path, typ: c.present(field.Type)})
	}
	c.expect(condition, c.boolean)
	c.restore(facts)
	c.closeScope(s)
	c.context = outer
}
