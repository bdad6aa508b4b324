package check

import (
	"slices"

	"ex/compiler/internal/assist"
	"ex/compiler/model"
	"ex/compiler/syntax"
	"ex/internal/host"
)

// The keywords, by where they can start something.
const (
	valueKeywords       = "true false none if match try with fun async await new"
	statementKeywords   = valueKeywords + " let for while loop return raise break continue else"
	declarationKeywords = "import export struct class enum contract schema type test extern"
	memberKeywords      = "fun async static private override mut"
)

// Offer implements [assist.Place].
func (p place) Offer(list *assist.List) {
	name := p.node
	parent := assist.Around(name)
	switch {
	case assist.Qualifier(name).Exists():
		p.offerSelected(list, assist.Qualifier(name))
	case name.Kind() != syntax.KindIdent:
		p.offerStatement(list)
	case parent.Kind() == syntax.KindImportItem && parent.Value() == name:
		p.offerImportItem(list, assist.Around(parent))
	case parent.Kind() == syntax.KindFieldInit && parent.Name() == name:
		p.offerFields(list, assist.Around(parent))
	case parent.Kind() == syntax.KindVarDecl && parent.Name() == name && isAmongMembers(parent):
		list.AddKeywords(memberKeywords) // the name of a field, or the start of a method
	case assist.IsDeclared(name):
	case assist.IsType(name):
		p.offerNames(list, leadsToType)
	case isInPattern(name):
		p.offerInPattern(list)
	case assist.IsStatement(name):
		p.offerStatement(list)
	default:
		p.offerNames(list, isAny)
		p.offerArgumentNames(list, parent)
		list.AddKeywords(valueKeywords)
	}
}

func isAny(*model.Symbol) bool { return true }

func leadsToType(symbol *model.Symbol) bool {
	return symbol.Kind.IsType() || symbol.Kind == model.Namespace
}

func isAmongMembers(node syntax.Node) bool {
	_, isType := syntax.As[syntax.TypeDecl](assist.Around(assist.Around(node)))
	return isType
}

func (p place) offerStatement(list *assist.List) {
	if isAmongMembers(p.node) {
		list.AddKeywords(memberKeywords)
		return
	}
	if block := assist.Around(p.node); block.Len() == 1 {
		// Until its first colon is typed, a record is a block.
		p.offerSlots(list, p.expectedFields(block), nil)
	}
	p.offerNames(list, isAny)
	list.AddKeywords(statementKeywords)
	if p.owner == nil {
		list.AddKeywords(declarationKeywords)
	}
}

// offer adds a symbol under a name, if it passes a test.
func (p place) offer(list *assist.List, name string, symbol *model.Symbol, near assist.Nearness, test func(*model.Symbol) bool) {
	if symbol != nil && test(symbol.Resolved()) {
		list.Add(host.Candidate{Name: name, Symbol: symbol, Type: symbol.Resolved().Type}, near)
	}
}

// offerNames offers what is in scope, in the order of [checker.lookup].
func (p place) offerNames(list *assist.List, test func(*model.Symbol) bool) {
	for _, b := range slices.Backward(p.locals) {
		if b.path.name == p.selfTypeWord {
			p.offer(list, "Self", b.symbol, assist.Member, test)
		} else if b.symbol != nil && b.symbol.Ident != p.node.ID {
			p.offer(list, b.symbol.Name, b.symbol, assist.Local, test)
		}
	}
	for _, b := range p.globals {
		if b.symbol != nil {
			p.offer(list, b.symbol.Name, b.symbol, assist.Global, test)
		}
	}
	for _, symbol := range p.builtins {
		p.offer(list, symbol.Name, symbol, assist.Imported, test)
	}
	p.offerExports(list, p.prelude, assist.Imported, test)
}

func (p place) offerExports(list *assist.List, from *moduleState, near assist.Nearness, test func(*model.Symbol) bool) {
	if from == nil {
		return
	}
	for _, symbol := range from.exports {
		if symbol != nil {
			p.offer(list, symbol.Name, symbol, near, test)
		}
	}
}

// offerImportItem offers for the braces of an import or an export.
func (p place) offerImportItem(list *assist.List, statement syntax.Node) {
	if statement.Kind() == syntax.KindExport {
		p.offerNames(list, func(symbol *model.Symbol) bool { return symbol.File == p.file })
		return
	}
	isNew := func(symbol *model.Symbol) bool {
		b := p.globals[symbol.Word]
		return b == nil || symbol.Word == p.node.Word()
	}
	for index, edge := range p.unit.Module.Imports {
		if edge.Span.Start == statement.Value().Span().Start {
			p.offerExports(list, stateOf(p.unit.Imports[index]), assist.Member, isNew)
		}
	}
}

// offerSelected offers what can follow a module, a type or a value.
func (p place) offerSelected(list *assist.List, qualifier syntax.Node) {
	owner := p.record.SymbolOf(qualifier).Resolved()
	if owner == nil && qualifier.Kind() == syntax.KindIdent {
		owner = p.peekPath(qualifier)
	}
	t := p.TypeOf(qualifier)
	switch {
	case owner != nil && owner.Kind == model.Namespace && qualifier.Kind() == syntax.KindIdent:
		test := isAny
		if assist.IsType(p.node) {
			test = leadsToType
		}
		p.offerExports(list, p.lookup(qualifier.Word()).module, assist.Member, test)
	case owner != nil && owner.Kind.IsType():
		p.offerMembers(list, owner.Type, func(m member) bool { return belongsToType(m.symbol) })
	default:
		p.offerOfValue(list, t, qualifier.Parent().Op() == syntax.QuestionDot)
	}
}

// belongsToType reports whether a member is reached through its type, and not through a value.
func belongsToType(symbol *model.Symbol) bool {
	return symbol.Is(model.Static) || symbol.Kind == model.Case
}

// offerOfValue offers the members of a value. Of a union, those are what each alternative has.
func (p place) offerOfValue(list *assist.List, t *model.Type, looksThrough bool) {
	if result := p.underlying(t); result.Kind() == model.ResultType {
		t = named(p.resultMembers, result.Elem(), result.Failure())
		if looksThrough {
			t = result.Elem()
		}
	}
	if p.underlying(t) == nil {
		return
	}
	alternatives := p.alternatives(p.present(t))
	if len(alternatives) == 0 {
		return
	}
	p.offerMembers(list, alternatives[0], func(m member) bool {
		lacks := func(t *model.Type) bool { return p.findMember(t, m.symbol.Word).symbol == nil }
		isHiddenInit := m.symbol.Kind == model.Constructor && !isSuper(assist.Qualifier(p.node))
		return !belongsToType(m.symbol) && !isHiddenInit && !slices.ContainsFunc(alternatives, lacks)
	})
}

func (p place) offerMembers(list *assist.List, t *model.Type, test func(member) bool) {
	for m := range p.allMembers(t) {
		near := assist.Member
		if m.owner.Symbol() != p.underlying(t).Symbol() {
			near = assist.Global
		}
		if test(m) && p.mayAccess(m.symbol) {
			list.Add(host.Candidate{Name: m.symbol.Name, Symbol: m.symbol, Type: p.memberType(m, nil)}, near)
		}
	}
}

// offerFields offers the fields that a literal or a pattern does not give yet, or the parameters of a call.
func (p place) offerFields(list *assist.List, whole syntax.Node) {
	if whole.Kind() == syntax.KindCall {
		p.offerArgumentNames(list, whole)
		return
	}
	t := p.TypeOf(whole)
	head := whole.Type()
	if whole.Kind() == syntax.KindCasePattern {
		head = whole.Name()
	}
	slots := p.expectedFields(whole)
	switch symbol := p.record.SymbolOf(head).Resolved(); {
	case !head.Exists() && slots != nil:
		t = p.Expected(whole)
	case symbol != nil && symbol.Kind == model.Case && symbol.Type.Kind() == model.FunctionType:
		slots = callee{}.taking(symbol.Type).slots
	case symbol != nil && symbol.Kind.IsType() && whole.Kind() == syntax.KindCasePattern:
		slots = p.fieldSlots(symbol.Type)
	case p.underlying(t) != nil && p.isMadeOfFields(p.underlying(t)):
		slots = p.fieldSlots(p.underlying(t))
	}
	p.offerSlots(list, slots, assist.GivenFields(whole.Items(), p.node))
	if !head.Exists() && whole.Kind() == syntax.KindStructLit && (t == nil || isRecord(t)) {
		p.offerNames(list, isAny) // a record can have any field, and a name alone gives it a variable's value
	}
}

// expectedFields returns the fields of each type that the place of a literal takes.
func (p place) expectedFields(literal syntax.Node) (slots []slot) {
	want := p.Expected(literal)
	if p.underlying(want).Kind() == model.ResultType {
		want = p.underlying(want).Elem()
	}
	if p.underlying(want) == nil || literal.Type().Exists() {
		return nil
	}
	for _, t := range p.alternatives(want) {
		if p.isMadeOfFields(t) && declaredAs(t) != model.Class {
			slots = append(slots, p.fieldSlots(t)...)
		}
	}
	return slots
}

func (p place) offerSlots(list *assist.List, slots []slot, given map[string]bool) {
	near := assist.Local // fields are mostly given in the order of their declarations
	for _, each := range slots {
		if each.symbol != nil && each.symbol.Ident != p.node.ID && !given[each.symbol.Name] && p.mayAccess(each.symbol) {
			list.Add(host.Candidate{Name: each.symbol.Name, Symbol: each.symbol, Type: each.typ}, near)
			near = assist.Member
		}
	}
}

func (p place) offerArgumentNames(list *assist.List, call syntax.Node) {
	if call.Kind() != syntax.KindCall || call.Operand() == p.node {
		return
	}
	for _, called := range p.Callees(call) {
		for _, param := range called.Params {
			list.Add(host.Candidate{Name: param.Name, Symbol: param.Symbol}, assist.Unlikely)
		}
	}
}

func isInPattern(node syntax.Node) bool {
	for ; ; node = assist.Around(node) {
		switch parent := assist.Around(node); parent.Kind() {
		case syntax.KindCasePattern:
			return true
		case syntax.KindCase:
			return parent.Items().Contains(node)
		case syntax.KindTuple, syntax.KindArrayLit, syntax.KindParen, syntax.KindBinary, syntax.KindFieldInit, syntax.KindIs:
		default:
			return parent.Pattern() == node
		}
	}
}

// offerInPattern offers the cases of the matched value, which need no qualifying, and what else a pattern can name.
func (p place) offerInPattern(list *assist.List) {
	pattern := p.node
	if pattern.Parent().Name() == pattern {
		pattern = pattern.Parent()
	}
	t := p.TypeOf(pattern)
	if p.underlying(t) != nil {
		for _, alternative := range p.alternatives(t) {
			for _, each := range p.casesOf(alternative) {
				p.offer(list, each.Name, each, assist.Local, isAny)
			}
		}
	}
	p.offerNames(list, func(symbol *model.Symbol) bool {
		isConstant := symbol.Kind == model.Constant && symbol.Ident != 0 && !isVariableName(symbol.File.Tree.Node(symbol.Ident))
		return leadsToType(symbol) || isConstant || symbol.Kind == model.Case
	})
}

// casesOf returns the cases that a pattern can name for a value of a type.
func (p place) casesOf(t *model.Type) []*model.Symbol {
	switch {
	case t.Kind() == model.ResultType:
		return []*model.Symbol{p.ok, p.err}
	case t == p.none:
		return []*model.Symbol{p.some, p.noneName}
	case isEnum(t):
		return infoOf(t.Symbol()).cases
	}
	return nil
}
