package emit

import (
	"slices"

	"ex/compiler/model"
	"ex/compiler/syntax"
	"ex/transformers/js/internal/code"
	"ex/transformers/js/internal/forms"
)

// A matching is a pattern applied to a value: one test that changes nothing, and then the values of its variables.
type matching struct {
	test     code.Expr
	bindings []binding
}

type binding struct {
	variable *model.Symbol
	value    code.Expr
}

func (m *matching) add(part matching) {
	m.test = code.Both(m.test, part.test)
	m.bindings = append(m.bindings, part.bindings...)
}

func (e *emitter) bindAll(bindings []binding) {
	for _, b := range bindings {
		at := code.Mark(b.variable.Span().Start)
		if global := e.names[b.variable]; global != "" {
			e.block.Add(at + global + " = " + b.value.Text + ";")
		} else {
			e.block.Add(at + e.keyword(b.variable) + e.declare(b.variable) + " = " + b.value.Text + ";")
		}
	}
}

// pattern matches a subject of type t, which can be evaluated any number of times.
func (e *emitter) pattern(node syntax.Node, subject code.Expr, t *model.Type) matching {
	if variable := e.variableOf(node); variable != nil {
		return matching{code.True(), []binding{{variable, subject}}}
	}
	switch node.Kind() {
	case syntax.KindNone, syntax.KindDefault, syntax.KindRest:
		return matching{test: code.True()}
	case syntax.KindParen:
		return e.pattern(node.Operand(), subject, t)
	case syntax.KindIs:
		m := matching{test: e.writtenTest(node.Type(), subject, t)}
		m.add(e.pattern(node.Operand(), subject, e.typeOf(node.Type())))
		return m
	case syntax.KindIdent, syntax.KindMember:
		return matching{test: e.namePattern(node, subject, t)}
	case syntax.KindCasePattern:
		return e.compound(node, subject, t)
	case syntax.KindTuple:
		return e.tuplePattern(node, subject, t)
	case syntax.KindArrayLit:
		return e.listPattern(node, subject, t)
	case syntax.KindBinary:
		if node.Op() == syntax.Pipe {
			return e.anyOf([]syntax.Node{node.Left(), node.Right()}, subject, t)
		}
		return matching{test: e.rangePattern(node, subject, t)}
	}
	return matching{test: code.Binary(subject, "===", e.plain(node))}
}

// part matches a pattern within another. The type of a constant there is its own, and not that of the subject.
func (e *emitter) part(node syntax.Node, subject code.Expr) matching {
	if !node.Exists() {
		return matching{test: code.True()}
	}
	return e.pattern(node, subject, e.typeOf(node))
}

// anyOf matches alternatives. A variable takes its value from the first that matches.
func (e *emitter) anyOf(nodes []syntax.Node, subject code.Expr, t *model.Type) matching {
	options := make([]matching, len(nodes))
	tests := make([]code.Expr, len(nodes))
	for index, node := range nodes {
		options[index] = e.pattern(node, subject, t)
		tests[index] = options[index].test
	}
	all := matching{test: code.Either(tests...)}
	all.bindings = options[len(options)-1].bindings
	for _, option := range slices.Backward(options[:len(options)-1]) {
		for index, later := range all.bindings {
			own := option.bindings[slices.IndexFunc(option.bindings, func(b binding) bool { return b.variable == later.variable })]
			if own.value != later.value {
				all.bindings[index].value = code.Conditional(option.test, own.value, later.value)
			}
		}
	}
	return all
}

func (e *emitter) rangePattern(node syntax.Node, subject code.Expr, t *model.Type) code.Expr {
	own := e.typeOf(node.Left())
	test := code.True()
	switch form := forms.Of(t); {
	case forms.Of(own) == forms.Char && form != forms.Char:
		test = e.formTest(subject, own, forms.Any)
	case forms.Of(own) != forms.Char && !form.Is(forms.Number):
		test = isTypeOf(subject, "number")
	}
	test = code.Both(test, e.order(subject, ">=", e.plain(node.Left()), forms.Of(own), e.sortsNatively(node.Left())))
	return code.Both(test, e.order(subject, upperTest(node), e.plain(node.Right()), forms.Of(own), e.sortsNatively(node.Right())))
}

// namePattern matches a case, a type or a constant.
func (e *emitter) namePattern(node syntax.Node, subject code.Expr, t *model.Type) code.Expr {
	switch symbol := e.caseOrMeaning(node); {
	case symbol.Kind == model.Case || forms.IsNone(symbol):
		return e.caseTest(symbol, subject, t)
	case symbol.Kind.IsType():
		return e.typeTest(subject, t, symbol.Type)
	default:
		return e.equality(subject, e.global(symbol), forms.Of(t), forms.Of(symbol.Type))
	}
}

// caseOrMeaning is like meaning, and also knows `Result.Ok` and `Option.None`, whose names mean no symbol.
func (e *emitter) caseOrMeaning(node syntax.Node) *model.Symbol {
	if symbol := e.meaning(node); symbol != nil || node.Kind() != syntax.KindMember {
		return symbol
	}
	if owner := e.meaning(node.Operand()); owner != nil && owner.Is(model.Builtin) {
		return &model.Symbol{Name: node.Name().Text(), Kind: model.Case, Traits: model.Builtin}
	}
	return nil
}

func (e *emitter) caseTest(symbol *model.Symbol, subject code.Expr, t *model.Type) code.Expr {
	if !symbol.Is(model.Builtin) {
		isCase := code.Binary(subject.Dot("$case"), "===", code.Quote(e.property(symbol)))
		return code.Both(e.typeTest(subject, t, symbol.Parent.Type), isCase)
	}
	test := subject.Dot("ok")
	switch symbol.Name {
	case "None":
		return code.Not(isPresent(subject))
	case "Some":
		return isPresent(subject)
	case "Err":
		test = code.Not(test)
	}
	if forms.Of(t) != forms.Result {
		return code.Both(code.Binary(subject, "instanceof", e.support("$Result")), test)
	}
	return test
}

const madeOfFields = forms.Struct | forms.Class | forms.Shape | forms.Error

// ownerOfFields returns the alternative of a type whose fields a pattern such as `{ kind: "key", code }` names.
func (e *emitter) ownerOfFields(pattern syntax.Node, t *model.Type) *model.Type {
	var named []*model.Symbol
	for item := range pattern.Items().Children() {
		if item.Kind() != syntax.KindFieldInit {
			continue
		}
		for reference := range e.file.ReferencesIn(item) {
			if reference.Symbol.Kind == model.Field && (reference.ID == item.ID || reference.ID == item.Name().ID) {
				named = append(named, reference.Symbol)
			}
		}
	}
	for _, alternative := range forms.Alternatives(t) {
		own := forms.Find(alternative, madeOfFields)
		lacks := func(field *model.Symbol) bool { return forms.Member(own.Symbol(), field.Name) != field }
		if own != nil && !slices.ContainsFunc(named, lacks) {
			return own
		}
	}
	return forms.Find(t, madeOfFields)
}

// compound matches `Name(…)`, `Name { … }` and `{ … }`.
func (e *emitter) compound(node syntax.Node, subject code.Expr, t *model.Type) matching {
	own := e.ownerOfFields(node, t)
	if node.Name().Exists() {
		symbol := e.caseOrMeaning(node.Name())
		if symbol.Kind == model.Case {
			return e.casePattern(node, symbol, subject, t)
		}
		own = symbol.Type.Underlying()
	}
	m := matching{test: e.typeTest(subject, t, own)}
	if !forms.Of(own).Is(madeOfFields) {
		m.add(e.pattern(node.Items().At(0), subject, own))
		return m
	}
	fields := e.outlineOf(own.Symbol()).fields
	e.addParts(&m, node, fields, func(index int) code.Expr { return e.field(subject, own, fields[index]) })
	if forms.Of(own) != forms.Struct && slices.ContainsFunc(fields, e.facts.MayBeOwnedField) {
		e.shareBindings(m.bindings)
	}
	return m
}

// shareBindings is for what a pattern takes out of an instance. Sharing the subject has not reached that,
// since the instance goes on owning its fields.
func (e *emitter) shareBindings(bindings []binding) {
	for index, b := range bindings {
		switch {
		case b.variable.Node().Parent().Kind() == syntax.KindRest: // a new list, of elements that may be owned
			bindings[index].value = e.helper("$shareParts", code.Effect, b.value)
		case forms.Of(b.variable.Type).May(forms.Changeable):
			bindings[index].value = e.helper("$share", code.Effect, b.value)
		}
	}
}

func (e *emitter) casePattern(node syntax.Node, symbol *model.Symbol, subject code.Expr, t *model.Type) matching {
	m := matching{test: e.caseTest(symbol, subject, t)}
	switch {
	case !symbol.Is(model.Builtin):
		e.addParts(&m, node, symbol.Params(), func(index int) code.Expr { return subject.Dot(position(index)) })
	case symbol.Name == "Some":
		m.add(e.part(node.Items().At(0), subject))
	default:
		m.add(e.part(node.Items().At(0), subject.Dot("value")))
	}
	return m
}

// addParts matches the patterns for fields, which are given by position or by name.
func (e *emitter) addParts(m *matching, node syntax.Node, fields []*model.Symbol, read func(index int) code.Expr) {
	for index := range node.Items().Len() {
		switch item := node.Items().At(index); {
		case item.Kind() == syntax.KindRest:
		case item.Kind() == syntax.KindFieldInit:
			named := slices.IndexFunc(fields, func(field *model.Symbol) bool { return field.Word == item.Name().Word() })
			m.add(e.part(forms.ValueOf(item), read(named)))
		case item.Kind() == syntax.KindIs && item.Operand().Exists() && e.file.SymbolOf(item.Operand()) == fields[index]:
			m.add(e.part(item.Type(), read(index))) // in `Circle(radius: r)`, r is a variable
		default:
			m.add(e.part(item, read(index)))
		}
	}
}

func (e *emitter) tuplePattern(node syntax.Node, subject code.Expr, t *model.Type) matching {
	m := matching{test: code.True()}
	for _, alternative := range forms.Alternatives(t) {
		if forms.Of(alternative).Is(forms.Tuple|forms.Void) && len(alternative.Args()) == node.Items().Len() {
			m.test = e.typeTest(subject, t, alternative)
			break
		}
	}
	for index := range node.Items().Len() {
		m.add(e.part(node.Items().At(index), subject.Dot(position(index))))
	}
	return m
}

func (e *emitter) listPattern(node syntax.Node, subject code.Expr, t *model.Type) matching {
	items := slices.Collect(node.Items().Children())
	rest := slices.IndexFunc(items, func(item syntax.Node) bool { return item.Kind() == syntax.KindRest })
	length := subject.Dot("length")
	m := matching{test: e.typeTest(subject, t, forms.Find(t, forms.List))}
	if rest < 0 {
		m.test = code.Both(m.test, code.Binary(length, "===", code.Number(len(items))))
	} else if len(items) > 1 {
		m.test = code.Both(m.test, code.Binary(length, ">=", code.Number(len(items)-1)))
	}
	for index, item := range items {
		switch after := len(items) - 1 - index; {
		case rest < 0 || index < rest:
			m.add(e.part(item, subject.Index(code.Number(index))))
		case index > rest:
			m.add(e.part(item, subject.Index(code.Binary(length, "-", code.Number(after+1)))))
		case item.Len() > 0 && after == 0:
			m.add(e.part(item.At(0), subject.Dot("slice").Call(code.Pure, code.Number(index))))
		case item.Len() > 0:
			m.add(e.part(item.At(0), subject.Dot("slice").Call(code.Pure, code.Number(index), code.Number(-after))))
		}
	}
	return m
}
