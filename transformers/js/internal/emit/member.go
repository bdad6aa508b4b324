package emit

import (
	"slices"
	"strconv"

	"ex/compiler/model"
	"ex/compiler/syntax"
	"ex/transformers/js/internal/code"
	"ex/transformers/js/internal/forms"
	"ex/transformers/js/internal/support"
)

func isLink(node syntax.Node) bool {
	kind := node.Kind()
	return kind == syntax.KindMember || kind == syntax.KindCall || kind == syntax.KindIndex || kind == syntax.KindInstantiate
}

// skippingLink returns the last `?.` of a chain that is still to be tested for `none`. After a result, `?.` is `?` and `.`.
func (e *emitter) skippingLink(node syntax.Node) syntax.Node {
	link := node
	for ; isLink(link); link = link.Operand() {
		if _, isDone := e.evaluated[link.ID]; isDone || e.tested[link.ID] || e.searched[link.ID] {
			break
		}
		if link.Op() == syntax.QuestionDot && e.formOf(link.Operand()) != forms.Result && !forms.IsQualifier(e.file, link.Operand()) {
			return link
		}
	}
	// Each link that was passed is translated next, and must not search the rest of the chain again.
	for ; node != link; node = node.Operand() {
		e.searched[node.ID] = true
	}
	return syntax.Node{Tree: node.Tree}
}

// optionalChain evaluates the rest of a chain only if the operand of a `?.` is there.
func (e *emitter) optionalChain(node, link syntax.Node) code.Expr {
	changes := e.changesThrough(node)
	if changes {
		link = e.firstToTest(link)
		e.pinHolder(link)
	}
	operand := link.Operand().Unparen()
	base := e.borrowed(operand, node)
	if node == link && link.Kind() == syntax.KindMember && !changes {
		if name, ok := e.plainProperty(link); ok {
			return code.Expr{Text: base.At(code.Postfix) + "?." + name, Precedence: code.Unary, Purity: max(base.Purity, code.Path)}
		}
	}
	if !changes {
		base = e.keep(base, "value")
		e.evaluated[operand.ID] = base
	}
	e.markTested(link)
	if e.formOf(node) == forms.Void {
		e.block.Add(code.If(isPresent(base), e.nested(func() { e.statementOf(node, e.plain(node)) })))
		return code.Undefined()
	}
	return e.choice(isPresent(base), func() code.Expr { return e.plain(node) }, code.Undefined)
}

// markTested notes that the operand of a `?.` is there, and so are those of the links before it.
func (e *emitter) markTested(link syntax.Node) {
	for ; isLink(link) && !e.tested[link.ID]; link = link.Operand().Unparen() {
		e.tested[link.ID] = true
	}
}

// changesThrough reports whether a chain calls a method that takes `mut self`.
func (e *emitter) changesThrough(node syntax.Node) bool {
	if !isLink(node) {
		return false
	}
	changes, isKnown := e.changesSelf[node.ID]
	if !isKnown {
		changes = node.Kind() == syntax.KindMember && forms.ChangesSelf(e.file.SymbolOf(node)) || e.changesThrough(node.Operand())
		e.changesSelf[node.ID] = changes
	}
	return changes
}

// holder translates what stands before a selection, an index or a call, and returns its type too.
func (e *emitter) holder(link, operation syntax.Node) (code.Expr, *model.Type) {
	operand := link.Operand()
	t := e.typeOf(operand)
	if link.Op() == syntax.QuestionDot && forms.Of(t) == forms.Result {
		return e.propagate(link, e.plain(operand), t), t.Underlying().Elem()
	}
	return e.borrowed(operand, operation), t
}

// holderType returns the type that holder does.
func (e *emitter) holderType(link syntax.Node) *model.Type {
	t := e.typeOf(link.Operand())
	if link.Op() == syntax.QuestionDot && forms.Of(t) == forms.Result {
		return t.Underlying().Elem()
	}
	return t
}

// plainProperty returns the property that a selection reads, if that is all that it does.
func (e *emitter) plainProperty(node syntax.Node) (string, bool) {
	if node.Name().Kind() == syntax.KindLiteral {
		return writtenPosition(node.Name()), true
	}
	field := e.file.SymbolOf(node)
	t := e.holderType(node)
	if field.Kind != model.Field || field.Is(model.External) || forms.IsCore(field) || e.mayBeBuiltIn(t, field.Name) || mayBeMethod(t, field) {
		return "", false
	}
	return e.property(field), true
}

func (e *emitter) member(node syntax.Node) code.Expr {
	if forms.IsQualifier(e.file, node.Operand()) {
		return e.name(node, e.caseOrMeaning(node))
	}
	symbol := e.file.SymbolOf(node)
	if symbol != nil && symbol.Kind == model.Method {
		return e.boundMethod(node, symbol)
	}
	value, t := e.holder(node, node)
	if name, ok := e.plainProperty(node); ok {
		return value.Dot(name)
	}
	return e.field(value, t, symbol)
}

// field reads a field of a value of type t.
func (e *emitter) field(value code.Expr, t *model.Type, field *model.Symbol) code.Expr {
	switch {
	case field.Name == "message" && forms.Of(t).May(forms.Error):
		return e.helper("$message", code.Pure, value)
	case e.mayBeBuiltIn(t, field.Name):
		dispatcher := e.dispatcher(field.Name)
		if forms.Of(field.Type) == forms.Function {
			return dispatcher.Dot("bind").Call(code.Pure, code.Undefined(), value)
		}
		return dispatcher.Call(code.Pure, value)
	case forms.IsBuiltInType(field.Parent):
		return e.builtIn(supportName(field), t, code.Pure, value)
	case field.Is(model.External):
		return e.fromHost(value.Dot(e.property(field)), field.Type, field)
	case mayBeMethod(t, field):
		return e.helper("$fieldOrMethod", code.Effect, value, code.Quote(e.property(field)))
	}
	return value.Dot(e.property(field))
}

// mayBeMethod reports whether what is read as a field of a value of type t can be a method, which needs its receiver:
//
//	let speaker: { speak: fun() -> String } = Dog()
func mayBeMethod(t *model.Type, field *model.Symbol) bool {
	if field.Kind == model.Method {
		return true
	}
	return forms.Of(field.Type).May(forms.Function|forms.Any) && (forms.Of(t).May(forms.Shape|forms.Param) || len(forms.Alternatives(t)) > 1)
}

// boundMethod translates a method that is used as a value.
func (e *emitter) boundMethod(node syntax.Node, method *model.Symbol) code.Expr {
	receiver, t := e.holder(node, node)
	if forms.ChangesSelf(method) && !forms.Of(t).Is(forms.Class|forms.None) {
		receiver = e.helper("$own", code.Effect, e.share(node.Operand(), receiver))
	} else {
		receiver = e.share(node.Operand(), receiver)
	}
	receiver = e.keep(receiver, "receiver")
	if method.Is(model.External) && !forms.IsStandard(method) {
		return e.hostFunction(receiver.Dot(e.property(method)), method)
	}
	if function, ok := e.libraryFunction(method, t); ok {
		return function.Dot("bind").Call(code.Pure, code.Undefined(), receiver)
	}
	return e.methodOf(node, receiver, method).Dot("bind").Call(code.Pure, receiver)
}

// methodOf returns the function for a method, which for `super` is that of the base class.
func (e *emitter) methodOf(member syntax.Node, receiver code.Expr, method *model.Symbol) code.Expr {
	if isSuper(member.Operand()) {
		receiver = e.global(e.typeOf(member.Operand()).Symbol()).Dot("prototype")
	}
	return receiver.DotAt(mark(member.Name()), e.property(method))
}

// libraryFunction returns the function of the support library that stands for a method of a value of type t, if one does.
func (e *emitter) libraryFunction(method *model.Symbol, t *model.Type) (code.Expr, bool) {
	switch {
	case e.mayBeBuiltIn(t, method.Name):
		return e.dispatcher(method.Name), true
	case forms.IsBuiltInType(method.Parent):
		return e.support(supportName(resolveAlias(method))), true
	}
	return code.Expr{}, false
}

// mayBeBuiltIn reports whether it is known only at run time if a member is that of a built-in type, or of which:
//
//	fun largest<T: Comparable>(a: T, b: T) -> T { if a.compare(b) > 0 { a } else { b } } // T may be Int
func (e *emitter) mayBeBuiltIn(t *model.Type, name string) bool {
	if !e.builtInNames[name] {
		return false
	}
	alternatives := forms.Alternatives(t)
	return slices.ContainsFunc(alternatives, func(alternative *model.Type) bool {
		switch form := forms.Of(alternative); {
		case alternative.Kind() == model.ParamType:
			return slices.ContainsFunc(alternative.Symbol().Bases(), func(bound *model.Type) bool { return e.mayBeBuiltIn(bound, name) })
		case form.Is(forms.Shape):
			return len(e.builtInsWith(alternative.Symbol())) > 0
		default:
			return len(alternatives) > 1 && forms.Of(t)&^forms.None != form && !form.May(forms.Struct|forms.Class|forms.Enum|forms.Error)
		}
	})
}

// dispatcher returns a function that finds the member of a name in any value, and applies it.
func (e *emitter) dispatcher(name string) code.Expr {
	members := map[string]*model.Symbol{}
	var properties []code.Expr
	isMethod := false
	// Where two types share a representation, the wider comes first.
	for _, each := range [...]struct {
		form forms.Form
		key  string
	}{
		{forms.Bool, "boolean"}, {forms.Float, "number"}, {forms.Int, "number"}, {forms.String, "string"}, {forms.Char, "string"},
		{forms.Range, "range"}, {forms.List, "list"}, {forms.Map, "map"}, {forms.Set, "set"},
	} {
		owner := e.builtIns[slices.IndexFunc(e.builtIns, func(symbol *model.Symbol) bool { return forms.Of(symbol.Type) == each.form })]
		if member := e.builtInMembers[owner][name]; member != nil && members[each.key] == nil {
			members[each.key] = member
			isMethod = member.Kind == model.Method
			properties = append(properties, code.Property(each.key, code.Atom(supportName(resolveAlias(member)))))
		}
	}
	call := code.Atom("$dispatch").Call(code.Pure, code.Quote(propertyName(name)), code.Atom(strconv.FormatBool(isMethod)), code.Object(properties...))
	declaration := &support.Declaration{Name: "$any_" + name, Index: len(e.Library)}
	declaration.Text = "const " + declaration.Name + " = " + call.Text + ";"
	e.piece.Support = append(e.piece.Support, declaration)
	return code.Atom(declaration.Name)
}

// isFromSupport reports whether the support library has the code of a function or a member of the standard library.
func isFromSupport(symbol *model.Symbol) bool {
	return forms.IsStandard(symbol) && resolveAlias(symbol).Is(model.External) || forms.IsBuiltInType(symbol.Parent)
}

func supportName(symbol *model.Symbol) string {
	if symbol.Parent != nil {
		return "$" + symbol.Parent.Name + "_" + symbol.Name
	}
	return "$" + standardModule(symbol) + "_" + symbol.Name
}

// resolveAlias returns the member that a function of std.core is another name for, and any other symbol itself.
// Each of its functions that has a body is such an alias: `fun includes(value: T) -> Bool { self.contains(value) }`.
func resolveAlias(symbol *model.Symbol) *model.Symbol {
	body := symbol.Node().Body()
	if !forms.IsCore(symbol) || symbol.Kind != model.Method && symbol.Kind != model.Function || !body.Exists() {
		return symbol
	}
	target := body.At(0)
	if target.Kind() == syntax.KindCall {
		target = target.Operand()
	}
	return symbol.File.SymbolOf(target)
}

// hasPlainKeys reports whether the elements or the keys of a collection can be compared with `===`.
func hasPlainKeys(collection *model.Type) bool {
	return forms.OfKeys(collection).Is(forms.Plain &^ forms.Float)
}

// builtIn applies a function of the support library, or the part of JavaScript that does its job.
// The first argument is the receiver, of type t.
func (e *emitter) builtIn(name string, t *model.Type, purity code.Purity, args ...code.Expr) code.Expr {
	isPlain := hasPlainKeys(t)
	if name == "$List_join" {
		isPlain = forms.OfValues(t).Is(forms.Bool | forms.Number | forms.Text)
	}
	if isPlain && e.Library[name+"_plain"] != nil {
		name += "_plain"
	}
	native, ok := e.Library[name].Native()
	switch {
	case !ok || slices.ContainsFunc(args, code.Expr.IsSpread):
		return e.helper(name, purity, args...)
	case native.IsGlobal:
		return code.Atom(native.Name).Call(purity, args...)
	case native.IsCall:
		return args[0].Dot(native.Name).Call(purity, args[1:]...)
	}
	member := args[0].Dot(native.Name)
	member.Purity = max(member.Purity, code.Path)
	return member
}

func (e *emitter) index(node syntax.Node) code.Expr {
	t := e.holderType(node)
	holder := func() code.Expr {
		value, _ := e.holder(node, node)
		return value
	}
	if forms.Of(t)&^forms.None == forms.Tuple {
		return holder().Dot(writtenPosition(node.Index()))
	}
	collection, index := e.pair(holder, func() code.Expr { return e.value(node.Index()) })
	isRange := e.formOf(node.Index()) == forms.Range
	switch form := forms.Of(t) &^ forms.None; {
	case form == forms.Map:
		return e.builtIn("$Map_get", t, code.Pure, collection, index)
	case form == forms.List && isRange:
		if e.facts.MayHoldOwned(e.file, node.Operand()) {
			return marked(node, e.helper("$shareParts", code.Effect, e.helper("$listIn", code.Pure, collection, index)))
		}
		return marked(node, e.helper("$listIn", code.Pure, collection, index))
	case form == forms.List:
		if hasEffect(index) {
			collection = e.keep(collection, "list")
		}
		return e.element(node, e.repeatable(collection, "list"), index)
	case isRange:
		return marked(node, e.helper("$textIn", code.Pure, collection, index))
	}
	return marked(node, e.helper("$charAt", code.Pure, collection, index))
}

// element selects an element of a list that can be evaluated twice, and panics if there is none.
func (e *emitter) element(at syntax.Node, list, index code.Expr) code.Expr {
	return list.Index(marked(at, e.helper("$index", code.Pure, index, list.Dot("length"))))
}
