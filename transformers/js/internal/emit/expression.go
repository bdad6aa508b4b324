package emit

import (
	"go/constant"
	"strconv"
	"strings"

	"ex/compiler/model"
	"ex/compiler/syntax"
	"ex/transformers/js/internal/code"
	"ex/transformers/js/internal/forms"
	"ex/transformers/js/internal/ownership"
)

// value translates an expression whose value is given to something that may keep it, as the type that is wanted there.
func (e *emitter) value(node syntax.Node) code.Expr {
	node = node.Unparen()
	return e.conversionAt(node).apply(e.shared(node))
}

// shared is like value, without the conversion.
func (e *emitter) shared(node syntax.Node) code.Expr {
	node = node.Unparen()
	if e.formOf(node) == forms.Void {
		return e.orUnit(e.plain(node), e.typeOf(node))
	}
	if e.facts.IsLent(node) {
		return e.plain(node)
	}
	return e.share(node, e.plain(node))
}

func (e *emitter) share(node syntax.Node, value code.Expr) code.Expr {
	if !e.facts.MayBeOwned(e.file, node) {
		return value
	}
	if ownership.IsSelection(e.file, node) {
		return e.helper("$shareParts", code.Effect, value)
	}
	// A parameter may have been lent the `self` of a method that goes on changing it.
	if symbol := ownership.VariableOf(e.file, node); symbol != nil && symbol.Is(model.Local) && !e.facts.IsAssigned(symbol) || symbol != nil && forms.IsSelf(symbol) {
		if !e.formOf(node).Is(forms.List | forms.Map | forms.Set | forms.None) {
			return e.helper("$detach", code.Effect, value)
		}
	}
	return e.helper("$share", code.Effect, value)
}

// borrowed translates an operand that an operation only looks at.
func (e *emitter) borrowed(node, operation syntax.Node) code.Expr {
	node = node.Unparen()
	if e.facts.MayChangeDuring(e.file, node, operation.ID-1) {
		return e.share(node, e.plain(node))
	}
	return e.plain(node)
}

// maxOperandText is the length from which an operand is evaluated by a statement of its own.
// A chain of operators, fields or tests can be very long. JavaScript's parser recurses on it, and each link copies its text.
const maxOperandText = 4000

// plain translates an expression as it is: neither converted nor shared.
func (e *emitter) plain(node syntax.Node) code.Expr {
	node = node.Unparen()
	if value, ok := e.evaluated[node.ID]; ok {
		return value
	}
	var value code.Expr
	if link := e.skippingLink(node); link.Exists() {
		value = e.optionalChain(node, link)
	} else {
		value = e.operation(node)
	}
	if len(value.Text) > maxOperandText && canEndStatement(node) {
		return e.keep(value, "value")
	}
	return value
}

// canEndStatement reports whether a long chain can be cut after a node.
// `a.b.c` can be cut after `a.b`. `a.b()` cannot, since the call would lose its receiver.
func canEndStatement(node syntax.Node) bool {
	parent := node.Parent()
	if parent.At(0) != node || parent.Kind() == syntax.KindList {
		return false
	}
	return node.Kind() != syntax.KindMember || parent.Kind() == syntax.KindMember
}

func (e *emitter) operation(node syntax.Node) code.Expr {
	if isControl(node) {
		return e.controlValue(node)
	}
	switch node.Kind() {
	case syntax.KindLiteral:
		return e.literal(node)
	case syntax.KindTemplate:
		return e.template(node)
	case syntax.KindIdent:
		return e.name(node, e.meaning(node))
	case syntax.KindInstantiate:
		return e.plain(node.Operand())
	case syntax.KindMember:
		return e.member(node)
	case syntax.KindIndex:
		return e.index(node)
	case syntax.KindCall:
		return e.call(node)
	case syntax.KindArrayLit:
		return e.collection(node)
	case syntax.KindTuple:
		return e.tuple(node)
	case syntax.KindStructLit:
		return e.structLiteral(node)
	case syntax.KindLambda:
		return e.lambda(node)
	case syntax.KindIs:
		return e.is(node)
	case syntax.KindUnary:
		return e.unary(node)
	case syntax.KindBinary:
		return e.binary(node)
	}
	panic("a " + node.Kind().String() + " is translated as an expression")
}

func (e *emitter) literal(node syntax.Node) code.Expr {
	text := node.Text()
	switch node.Op() {
	case syntax.KwNone:
		return code.Undefined()
	case syntax.KwTrue, syntax.KwFalse:
		return code.Atom(text)
	case syntax.Number:
		if len(text) > 1 && text[0] == '0' && !strings.ContainsAny(text[1:2], ".eExXoObB") {
			text = trimZeros(text)
		}
		if strings.ContainsAny(text, "pP") || len(text) > 2 && text[2] == '_' && text[0] == '0' {
			value, _ := constant.Float64Val(e.file.ConstantOf(node))
			text = strconv.FormatFloat(value, 'g', -1, 64)
		}
		return code.Expr{Text: text, Precedence: code.Unary}
	}
	return code.Quote(textOf(node))
}

// trimZeros drops the zeros that a number starts with, which would make it octal.
func trimZeros(number string) string {
	number = strings.TrimLeft(strings.ReplaceAll(number, "_", ""), "0")
	if number == "" || strings.ContainsAny(number[:1], ".eE") {
		return "0" + number
	}
	return number
}

// textOf returns the value of a string or a character that is written out.
func textOf(literal syntax.Node) string {
	quote := quoteLength(literal)
	return unescape(literal.Text()[quote : len(literal.Text())-quote])
}

func quoteLength(literal syntax.Node) int {
	if text := literal.Text(); len(text) >= 6 && strings.HasPrefix(text, `"""`) {
		return 3
	}
	return 1
}

// unescape decodes what stands between quotes. A line end is an LF, whatever the file has.
func unescape(text string) string {
	text = strings.ReplaceAll(text, "\r\n", "\n")
	var value strings.Builder
	for {
		before, escape, found := strings.Cut(text, `\`)
		value.WriteString(before)
		if !found {
			return value.String()
		}
		if digits, isCode := strings.CutPrefix(escape, "u{"); isCode {
			digits, text, _ = strings.Cut(digits, "}")
			point, _ := strconv.ParseInt(digits, 16, 32) // the lexer has checked it
			value.WriteRune(rune(point))
			continue
		}
		if index := strings.IndexByte("nrt0", escape[0]); index >= 0 {
			value.WriteByte("\n\r\t\x00"[index])
		} else {
			value.WriteByte(escape[0])
		}
		text = escape[1:]
	}
}

func (e *emitter) template(node syntax.Node) code.Expr {
	parts := e.inOrder(node.Len(), func(index int) code.Expr { return e.embedded(node.At(index)) })
	quote := quoteLength(node)
	first := node.Tree.Text(node.Token())
	text := []byte("`" + code.Escape(unescape(first[quote:len(first)-1]), '`'))
	purity := code.Pure
	for index, part := range parts {
		after := node.Tree.Text(node.Tree.Tokens[node.At(index).Last()+1])
		end := len(after) - 1
		if index == len(parts)-1 {
			end = len(after) - quote
		}
		text = append(text, "${"+part.Text+"}"+code.Escape(unescape(after[1:end]), '`')...)
		purity = max(purity, part.Purity)
	}
	return code.Expr{Text: string(text) + "`", Precedence: code.Postfix, Purity: purity}
}

// embedded translates a value that is written as text, into something that JavaScript writes in the same way.
func (e *emitter) embedded(node syntax.Node) code.Expr {
	switch form := e.formOf(node); {
	case form.Is(forms.Bool | forms.Number | forms.Text):
		return e.plain(node)
	case form == forms.Void:
		e.discard(e.plain(node))
		return code.Quote("()")
	case form == forms.Error:
		return e.helper("$message", code.Effect, e.plain(node))
	}
	return marked(node, e.helper("$text", code.Effect, e.plain(node)))
}

// name translates a name that means a symbol, with or without its module or its type before it.
func (e *emitter) name(node syntax.Node, symbol *model.Symbol) code.Expr {
	switch {
	case forms.IsNone(symbol):
		return code.Undefined()
	case forms.IsSelf(symbol):
		return code.Atom(e.self(symbol.Parent))
	case symbol.Is(model.Builtin) && symbol.Name == "Some":
		return code.Arrow("$value", code.Atom("$value"))
	case symbol.Is(model.Builtin):
		return e.support("$" + strings.ToLower(symbol.Name))
	case isFromSupport(symbol):
		return e.support(supportName(resolveAlias(symbol)))
	case symbol.Is(model.External) && symbol.Kind.IsCallable():
		return e.hostFunction(e.global(symbol), symbol)
	case symbol.Is(model.External):
		return marked(node, e.fromHost(e.global(symbol), symbol.Type, symbol))
	}
	return e.global(symbol)
}

// global returns the JavaScript for a variable, a function, a type, or a member that is reached through its type.
func (e *emitter) global(symbol *model.Symbol) code.Expr {
	if _, isLocal := e.locals[symbol]; isLocal {
		return e.reference(symbol)
	}
	if owner := symbol.Parent; owner != nil && owner.Kind.IsType() {
		class := e.global(owner)
		if symbol.Kind == model.Method && !symbol.Is(model.Static) {
			class = class.Dot("prototype") // it does not use `self`
		}
		member := class.Dot(e.property(symbol))
		if symbol.Kind == model.Case || symbol.Kind == model.Method {
			member.Purity = code.Constant
		}
		return member
	}
	if symbol.Is(model.External) {
		return e.hostName(symbol)
	}
	return e.reference(symbol)
}

func (e *emitter) is(node syntax.Node) code.Expr {
	subject := e.repeatable(e.plain(node.Operand()), "value")
	test := e.writtenTest(node.Type(), subject, e.typeOf(node.Operand()))
	if node.Has(syntax.FlagNegated) {
		return code.Not(test)
	}
	return test
}

func (e *emitter) unary(node syntax.Node) code.Expr {
	operand := node.Operand()
	switch node.Op() {
	case syntax.Question:
		return e.propagate(node, e.plain(operand), e.typeOf(operand))
	case syntax.Bang:
		return code.Not(e.closedCondition(operand))
	case syntax.Minus:
		value := e.value(operand)
		negated := code.Prefix("-", value)
		if operand.Kind() == syntax.KindLiteral && (e.formOf(node) != forms.Int || value.Text != "0") {
			return code.Expr{Text: "-" + value.Text, Precedence: code.Unary}
		}
		if e.formOf(node) == forms.Int {
			return code.Binary(code.Number(0), "-", value) // an Int is never -0
		}
		return negated
	}
	waited := marked(node, code.Prefix("await ", e.plain(operand)))
	waited.Purity = code.Effect
	if e.formOf(node).May(mayBeFuture) {
		return e.helper("$unbox", code.Effect, waited)
	}
	return waited
}

// closedCondition translates a condition as a value. It can bind variables that only the rest of it sees.
func (e *emitter) closedCondition(node syntax.Node) code.Expr {
	defer e.closeScope(e.openScope())
	s := e.condition(node)
	if len(s.tests) == 1 {
		e.block.Append(s.tests[0].before)
		return s.tests[0].test
	}
	name := e.newName("holds")
	e.block.Add("let " + name + " = false;")
	e.block.Append(guarded(arm{node, s.tests, code.Block{Statements: []string{name + " = true;"}}}))
	return code.Atom(name)
}
