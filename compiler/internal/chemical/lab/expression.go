package lab

import (
	"slices"
	"strconv"
	"strings"

	"ex/compiler/internal/chemical/lexer"
	"ex/compiler/module"
	"ex/compiler/syntax"
)

// eval evaluates an expression or a statement.
func (e *Evaluator) eval(node syntax.Node) value {
	result, _ := e.locate(node)
	if name, isExternal := result.(external); isExternal {
		return unknown{name.node}
	}
	return result
}

// locate is eval that also says where the value is stored, if anywhere, and leaves an external name as it is.
func (e *Evaluator) locate(node syntax.Node) (result value, stored pointer) {
	if !node.Exists() {
		return null{}, stored
	}
	e.depth++
	e.spend(1, node)
	switch node.Kind() {
	case syntax.KindIdent:
		result, stored = e.identifier(node)
	case syntax.KindMember:
		result, stored = e.locate(node.Operand())
		result, stored = e.selection(result, stored, node.Name().Text(), node)
	case syntax.KindIndex:
		result, stored = e.element(e.eval(node.Operand()), e.eval(node.Index()), node)
	case syntax.KindParen, syntax.KindInstantiate:
		result, stored = e.locate(node.Operand())
	case syntax.KindUnary:
		result, stored = e.unary(node)
	default:
		result = e.compute(node)
	}
	e.depth--
	return result, stored
}

func (e *Evaluator) compute(node syntax.Node) value {
	switch node.Kind() {
	case syntax.KindLiteral:
		return e.literal(node)
	case syntax.KindCall:
		return e.call(node)
	case syntax.KindBinary:
		return e.binary(node)
	case syntax.KindCast:
		return e.convert(e.eval(node.Operand()), node.Type())
	case syntax.KindIn:
		return e.membership(node)
	case syntax.KindArrayLit, syntax.KindTuple:
		items := make([]value, 0, node.Items().Len())
		for item := range node.Items().Children() {
			items = append(items, e.copied(e.eval(item), item))
		}
		return &list{items, node.Items()}
	case syntax.KindStructLit:
		return e.structLiteral(node)
	case syntax.KindLambda:
		return e.lambda(node)
	case syntax.KindTemplate:
		return e.template(node)
	case syntax.KindZeroed:
		return e.zero(node.Type())
	case syntax.KindNew:
		if node.Target().Exists() {
			e.unsupported(node)
		}
		return variable(e.initializer(node))
	case syntax.KindIs:
		return e.isCase(node)
	case syntax.KindLayout:
		return unknown{node}
	}
	return e.statement(node)
}

func (e *Evaluator) identifier(node syntax.Node) (value, pointer) {
	name := node.Text()
	if stored, declared := e.lookup(name, node); declared {
		return *e.slot(stored, node), stored
	}
	if name == "def" {
		return targetHandle{}, pointer{}
	}
	return external{name: name, node: node}, pointer{}
}

// selection returns a member of something.
func (e *Evaluator) selection(of value, stored pointer, name string, at syntax.Node) (value, pointer) {
	var declared *member
	switch of, _ := e.follow(of, stored, at); of := of.(type) {
	case *record:
		if field, has := of.fields[name]; has {
			return *e.slot(field, at), field
		} else if of.of == nil {
			e.spend(fieldSteps, at)
			of.fields[name] = variable(null{})
			return null{}, of.fields[name]
		}
	case *list:
		if index, err := strconv.Atoi(strings.TrimPrefix(name, "_")); err == nil {
			return e.element(of, size(index), at)
		}
	case *namespace:
		declared = of.members[name]
	case importedFile:
		if of.file != nil && !of.file.IsManifest() {
			declared = e.script(of.file).members[name]
		}
	case external:
		return qualified(of, name, at), pointer{}
	case targetHandle:
		return e.flag(of, name, at), pointer{}
	case moduleHandle, jobHandle:
		return e.property(of, name, at), pointer{}
	case unknown:
		return of, pointer{}
	case null:
		e.fault(at, "`%s` is null", excerpt(at.Operand()))
	}
	if declared == nil {
		return unknown{at}, pointer{}
	}
	stored = e.storage(declared)
	return *e.slot(stored, at), stored
}

func (e *Evaluator) flag(target targetHandle, name string, at syntax.Node) value {
	config := e.request.Config
	if target.job != nil {
		config = target.job.Config
	}
	if _, known := config.Defined(name); !known {
		return unknown{at}
	}
	return e.defined(name, config)
}

// defined answers a script's question about the configuration, and notes that the graph may depend on it.
func (e *Evaluator) defined(name string, config module.Config) boolean {
	if asked, known := module.When(name, true); known && !slices.Contains(e.asked, asked) {
		e.asked = append(e.asked, asked)
	}
	value, _ := config.Defined(name)
	return boolean{value}
}

// Conditions returns what the scripts have asked about the configuration.
func (e *Evaluator) Conditions() []module.Condition { return e.asked }

func (e *Evaluator) element(of, index value, at syntax.Node) (value, pointer) {
	if _, isUnknown := of.(unknown); isUnknown {
		return of, pointer{}
	}
	offset := int(e.integer(argument{value: index, node: at}))
	var item pointer
	switch of := of.(type) {
	case *list:
		item = pointer{of, offset}
	case pointer:
		item = pointer{of.into, of.index + offset}
	case text:
		if offset == len(of) {
			return character(0), pointer{}
		} else if offset < 0 || offset > len(of) {
			e.fault(at, "the index %d is outside a string of %d", offset, len(of))
		}
		return character(of[offset]), pointer{}
	default:
		e.mismatch(at, of, "a list")
	}
	return *e.slot(item, at), item
}

func (e *Evaluator) unary(node syntax.Node) (value, pointer) {
	operand, stored := e.locate(node.Operand())
	if name, isExternal := operand.(external); isExternal {
		return unknown{name.node}, pointer{}
	}
	switch node.Op() {
	case syntax.Ampersand:
		if stored.into == nil {
			stored = variable(operand)
		}
		return stored, pointer{}
	case syntax.Star:
		switch operand.(type) {
		case pointer, text, *list, null:
			return e.element(operand, whole(0), node)
		}
		return operand, stored // a reference, or a handle
	case syntax.PlusPlus, syntax.MinusMinus:
		step := int64(1)
		if node.Op() == syntax.MinusMinus {
			step = -1
		}
		changed := e.operate(syntax.Plus, operand, whole(step), node)
		e.store(stored, operand, changed, node.Operand())
		if !node.Has(syntax.FlagPostfix) {
			return changed, pointer{}
		}
		return operand, pointer{}
	}
	return e.prefix(node.Op(), operand, node), pointer{}
}

// binary goes along a chain's left side in a loop, so that the chain can have any length.
func (e *Evaluator) binary(node syntax.Node) value {
	var chain []syntax.Node
	for ; node.Kind() == syntax.KindBinary; node = node.Left() {
		chain = append(chain, node)
	}
	result := e.eval(node)
	for _, link := range slices.Backward(chain) {
		e.spend(1, link)
		if op := link.Op(); op == syntax.AndAnd || op == syntax.OrOr {
			result = e.logical(result, link)
		} else {
			result = e.operate(op, result, e.eval(link.Right()), link)
		}
	}
	return result
}

func (e *Evaluator) logical(left value, node syntax.Node) value {
	decisive := node.Op() == syntax.OrOr
	if _, isUnknown := left.(unknown); isUnknown && e.inert(node.Right()) {
		if right, isBoolean := e.eval(node.Right()).(boolean); isBoolean && right.value == decisive {
			return right
		}
		return left
	}
	if e.decide(left, node.Left()) == decisive {
		return boolean{decisive}
	}
	right := e.eval(node.Right())
	if _, isUnknown := right.(unknown); isUnknown {
		return right
	}
	return boolean{e.decide(right, node.Right())}
}

func (e *Evaluator) membership(node syntax.Node) value {
	subject := e.eval(node.Operand())
	found := false
	for item := range node.Items().Children() {
		found = found || e.decide(e.operate(syntax.Equal, subject, e.eval(item), item), item)
	}
	return truth(found != node.Has(syntax.FlagNegated))
}

func (e *Evaluator) literal(node syntax.Node) value {
	e.spend(len(node.Text())/bytesPerStep, node)
	switch node.Op() {
	case syntax.KwTrue, syntax.KwFalse:
		return truth(node.Op() == syntax.KwTrue)
	case syntax.KwNull:
		return null{}
	case syntax.String, syntax.MultilineString:
		if decoded, err := lexer.DecodeString(node.Text()); err == nil {
			return text(decoded)
		}
	case syntax.Char:
		if decoded, err := lexer.DecodeChar(node.Text()); err == nil {
			return character(byte(decoded))
		}
	case syntax.Number:
		switch number, err := lexer.DecodeNumber(node.Text()); {
		case err != nil:
		case number.IsFloat():
			return converted(fraction{value: number.Float}, numberType(number.Type.String()), node)
		case number.Suffixed:
			return converted(whole(int64(number.Int)), numberType(number.Type.String()), node)
		default:
			return whole(int64(number.Int))
		}
	}
	return unknown{node}
}

// template joins the text of a backtick string with its embedded values.
func (e *Evaluator) template(node syntax.Node) value {
	var joined value = text("")
	embedded := 0
	for id := node.First(); id <= node.Last(); id++ {
		e.spend(1, node)
		if child := node.At(embedded); child.Exists() && child.First() == id {
			joined = e.appended(joined, e.eval(child), child)
			id = child.Last()
			embedded++
		} else if token := node.Tree.Tokens[id]; token.Kind == syntax.TemplateText || token.Kind == syntax.TemplateResume {
			piece, _ := lexer.DecodeTemplate(node.Tree.Text(token)) // a bad escape stays as written
			joined = e.appended(joined, text(piece), node)
		} else if token.Kind != syntax.TemplateOpen && token.Kind != syntax.RBrace {
			return unknown{node} // a format specifier
		}
	}
	return joined
}

func (e *Evaluator) lambda(node syntax.Node) value {
	e.spend(recordSteps, node)
	captured := map[string]pointer{}
	for capture := range node.Captures().Children() {
		e.spend(fieldSteps, capture)
		current, stored := e.locate(capture.Name())
		if !capture.Has(syntax.FlagReference) || stored.into == nil {
			stored = variable(e.copied(current, capture))
		}
		captured[capture.Name().Text()] = stored
	}
	return &function{node: node, scope: e.frame.scope, captured: captured}
}
