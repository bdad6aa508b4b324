package check

import (
	"iter"
	"maps"
	"slices"
	"strings"
	"unicode"

	"ex/compiler/internal/assist"
	"ex/compiler/macro"
	"ex/compiler/model"
	"ex/compiler/syntax"
	"ex/internal/host"
)

// The keywords, by where they can start something.
const (
	primitiveKeywords = `i8 i16 i32 i64 u8 u16 u32 u64 char short int long longlong bigint int128 uchar ushort uint ulong
		ulonglong ubigint uint128 bool any double longdouble float float128 void`
	typeKeywords      = primitiveKeywords + " mut dyn"
	valueKeywords     = "true false null if switch loop new sizeof alignof offsetof zeroed dyn unsafe comptime await"
	statementKeywords = `var const if else switch while do for loop return break continue unreachable default
		destruct delete dealloc provide unsafe comptime using type alias`
	memberKeywords      = "var const func impl struct union type comptime public private protected internal"
	declarationKeywords = memberKeywords + " variant interface enum namespace alias using export if unsafe async"
)

// A namingMacro has names of its own in its body, such as those of components and of their props.
type namingMacro interface {
	// Expects returns the kind of symbol that a name has to be, or 0 if it is in Chemical code.
	// A field is one of the owner's.
	Expects(checker macro.Checker, use, name syntax.Node) (kind model.SymbolKind, owner *model.Symbol)
}

// Offer implements [assist.Place].
func (p place) Offer(list *assist.List) {
	name := p.node
	parent := assist.Around(name)
	switch {
	case assist.Qualifier(name).Exists():
		p.offerSelected(list, assist.Qualifier(name))
	case name.Kind() != syntax.KindIdent && name.Kind() != syntax.KindPrimitiveType:
		p.offerUnparsed(list)
	case parent.Kind() == syntax.KindFieldInit && parent.Name() == name:
		p.offerFields(list, assist.Around(parent))
	case parent.Kind() == syntax.KindLayout && parent.Name() == name:
		p.offerMembers(list, p.typeExpr(parent.Type()), isField)
	case p.offerInPattern(list), p.offerInMacro(list), assist.IsDeclared(name):
	case parent.Kind() == syntax.KindSliceType: // until its `]` is typed, the length of an array reads as one
		p.offerNames(list, func(symbol *model.Symbol) bool { return leadsToType(symbol) || symbol.Kind == model.Constant })
		list.AddKeywords(typeKeywords)
	case parent.Kind() == syntax.KindLayout: // sizeof takes a variable for its type
		p.offerNames(list, isAny)
		list.AddKeywords(typeKeywords)
	case assist.IsType(name):
		p.offerNames(list, leadsToType)
		list.AddKeywords(typeKeywords)
	case assist.IsStatement(name):
		p.offerNames(list, isAny)
		list.AddKeywords(statementKeywords)
	default:
		p.offerNames(list, isAny)
		list.AddKeywords(valueKeywords)
		if parent.Op() == syntax.Less { // it may be a type argument whose `>` is still to come
			list.AddKeywords(primitiveKeywords)
		}
	}
}

func isAny(*model.Symbol) bool { return true }

func isField(symbol *model.Symbol) bool { return symbol.Kind == model.Field }

func isCase(symbol *model.Symbol) bool { return symbol.Kind == model.Case }

func leadsToType(symbol *model.Symbol) bool {
	return symbol.Kind.IsType() || symbol.Kind == model.Namespace || symbol.Kind == model.Case
}

// offerUnparsed offers what can stand where the parser has not taken the word for a name.
func (p place) offerUnparsed(list *assist.List) {
	switch owner := p.owner; {
	case p.function != nil:
		p.offerNames(list, isAny)
		list.AddKeywords(statementKeywords + " " + valueKeywords)
	case owner != nil && layoutOf(owner) != nil:
		list.AddKeywords(memberKeywords)
	default:
		list.AddKeywords(declarationKeywords)
	}
}

// offer adds a symbol under a name, if the code here may use it and it passes a test.
func (p place) offer(list *assist.List, candidate host.Candidate, near assist.Nearness, test func(*model.Symbol) bool) {
	if symbol := resolvedOrNil(candidate.Symbol); symbol != nil && test(symbol) && p.mayAccess(symbol) {
		list.Add(candidate, near)
	}
}

// offerNames offers what is in scope. Each name is looked up, so that it means what it would if it were written.
func (p place) offerNames(list *assist.List, test func(*model.Symbol) bool) {
	for _, each := range slices.Backward(p.locals.stack) {
		p.offer(list, host.Candidate{Name: each.symbol.Name, Symbol: each.symbol, Type: each.typ}, assist.Local, test)
	}
	typesOnly := p.function == nil
	for symbol, near := range p.inScope() {
		if list.Admits(symbol.Name, near) {
			found, t := p.lookup(p.wordOf(symbol), typesOnly)
			p.offer(list, host.Candidate{Name: symbol.Name, Symbol: found, Type: t}, near, test)
		}
	}
	p.offerBuiltins(list, nil, test)
	if p.scope.enclosingType() != nil && test(p.scope.enclosingType()) {
		list.AddKeywords("Self")
	}
}

// wordOf returns the name of a symbol. One that a manifest's import makes has no word.
func (p place) wordOf(symbol *model.Symbol) syntax.Name {
	if symbol.Word == 0 {
		return p.names.Intern(symbol.Name)
	}
	return symbol.Word
}

// inScope yields the symbols other than locals whose names may be in scope, nearest first.
func (p place) inScope() iter.Seq2[*model.Symbol, assist.Nearness] {
	type group struct {
		symbols iter.Seq[*model.Symbol]
		near    assist.Nearness
	}
	var groups []group
	for s := p.scope; s != nil; s = s.parent {
		switch owner := resolvedOrNil(s.owner); {
		case s.kind == namesScope:
			groups = append(groups, group{s.names.all(), assist.Member})
		case owner == nil:
		case s.kind == membersScope:
			groups = append(groups, group{membersOf(owner), assist.Member}, group{membersOf(receiverOf(owner.Type)), assist.Member})
		case owner.Kind == model.Namespace:
			groups = append(groups, group{p.membersIn(owner), assist.Global})
			fallthrough
		default:
			groups = append(groups, group{func(yield func(*model.Symbol) bool) { yield(s.owner) }, assist.Global})
		}
	}
	groups = append(groups, group{p.file.unit.names.all(), assist.Global})
	for _, names := range p.file.unit.imported {
		groups = append(groups, group{names.all(), assist.Imported})
	}
	return func(yield func(*model.Symbol, assist.Nearness) bool) {
		for _, each := range groups {
			for symbol := range each.symbols {
				if !yield(symbol, each.near) {
					return
				}
			}
		}
	}
}

// offerBuiltins offers what the compiler declares in a namespace of its own, or with no owner at the top level.
func (p place) offerBuiltins(list *assist.List, owner *model.Symbol, test func(*model.Symbol) bool) {
	all := builtins()
	if owner == builtinNamed("def") {
		all = flags()
	}
	for symbol := range maps.Values(all) {
		if symbol.Parent == owner {
			p.offer(list, host.Candidate{Name: symbol.Name, Symbol: symbol, Type: symbol.Type}, assist.Imported, test)
		}
	}
}

// offerFields offers the fields and the bases that a literal does not give yet.
func (p place) offerFields(list *assist.List, literal syntax.Node) {
	t := p.TypeOf(literal)
	if literal.Type().Exists() {
		t = p.typeExpr(literal.Type())
	}
	t = referent(t)
	e := entityOf(declarationOf(t))
	if e == nil || e.layout == nil {
		return
	}
	given := assist.GivenFields(literal.Items(), p.node)
	isMissing := func(symbol *model.Symbol) bool { return !given[symbol.Name] }
	near := assist.Local // fields are mostly given in the order of their declarations
	for _, field := range e.layout.fields {
		if isMissing(field) {
			list.Add(host.Candidate{Name: field.Name, Symbol: field, Type: p.substitute(field.Type, bindingsOf(t))}, near)
			near = assist.Global
		}
	}
	for _, base := range e.Bases {
		if named := declarationOf(base); isData(named) {
			p.offer(list, host.Candidate{Name: named.Name, Symbol: named, Type: base}, assist.Global, isMissing)
		}
	}
}

// offerInPattern reports whether the name is a part of a pattern, and offers what can stand there.
func (p place) offerInPattern(list *assist.List) bool {
	name := p.node
	pattern := name
	if parent := assist.Around(name); parent.Kind() == syntax.KindCasePattern || parent.Kind() == syntax.KindCall {
		pattern = parent
	}
	variant := p.matchedVariant(pattern)
	switch {
	case variant != nil && caseName(pattern) == name:
		p.offerCases(list, variant, assist.Around(assist.Around(pattern)))
	case variant != nil:
		if matched, t := p.member(variant, caseName(pattern).Word()); matched != nil {
			for _, callee := range calleeOf(matched, t) {
				for _, param := range callee.Params {
					list.Add(param, assist.Member)
				}
			}
		}
	case pattern.Kind() == syntax.KindCasePattern && pattern.Name() == name, p.mayStartPattern(list.Prefix()):
		p.offerAnyCase(list)
	default:
		return pattern.Kind() == syntax.KindCasePattern
	}
	return true
}

// mayStartPattern reports whether the name is a capitalized one that ends a line after `var`, as in `var So`.
func (p place) mayStartPattern(prefix string) bool {
	decl := p.node.Parent()
	isBare := decl.Kind() == syntax.KindVarDecl && decl.Name() == p.node && decl.Last() == p.node.Last()
	return isBare && p.function != nil && strings.IndexFunc(prefix, unicode.IsUpper) == 0
}

// offerCases offers the cases of a variant, and first those that the arms of a switch lack.
func (p place) offerCases(list *assist.List, variant *model.Type, arms syntax.Node) {
	taken := map[string]bool{}
	for arm := range arms.Items().Children() {
		for item := range arm.Items().Children() {
			if name := caseName(item); name != p.node {
				taken[name.Text()] = true
			}
		}
	}
	for _, each := range layoutOf(variant.Symbol()).fields {
		near := assist.Local
		if taken[each.Name] {
			near = assist.Unlikely
		}
		p.offer(list, host.Candidate{Name: each.Name, Symbol: each, Type: each.Type}, near, isCase)
	}
	if arms.Kind() == syntax.KindSwitch {
		list.AddKeywords("default")
	}
}

// offerAnyCase is for a pattern whose value is still to come. It offers the cases of the locals' variants,
// and then those of the variants in scope and in its namespaces.
func (p place) offerAnyCase(list *assist.List) {
	offerOf := func(symbol *model.Symbol, near assist.Nearness) {
		symbol = resolvedOrNil(symbol)
		if symbol != nil && symbol.Kind == model.Variant {
			for _, each := range layoutOf(symbol).fields {
				p.offer(list, host.Candidate{Name: each.Name, Symbol: each, Type: each.Type}, near, isCase)
			}
		}
	}
	for _, each := range p.locals.stack {
		offerOf(variantOf(each.typ).Symbol(), assist.Local)
	}
	for symbol, near := range p.inScope() {
		offerOf(symbol, near)
		if symbol.Kind == model.Namespace {
			for member := range p.membersIn(symbol) {
				offerOf(member, near)
			}
		}
	}
}

// offerInMacro reports whether the name is a macro's own, and offers what can stand there.
func (p place) offerInMacro(list *assist.List) bool {
	use := p.node.Parent()
	for use.Kind() == syntax.KindForeign {
		use = use.Parent()
	}
	if use.Kind() != syntax.KindMacro {
		return false
	}
	naming, isNaming := p.macroOf(use).(namingMacro)
	if !isNaming {
		return false
	}
	kind, owner := naming.Expects(macroChecker{p.checker}, use, p.node)
	switch {
	case kind == 0:
		return false
	case kind != model.Field:
		p.offerNames(list, func(symbol *model.Symbol) bool { return symbol.Kind == kind })
	case owner != nil:
		for prop := range membersOf(owner) {
			if prop.File != p.file.File || prop.Ident != p.node.ID { // reading a prop can declare it
				list.Add(host.Candidate{Name: prop.Name, Symbol: prop, Type: prop.Type}, assist.Member)
			}
		}
		p.offerMembers(list, owner.Type, isField)
	}
	return true
}
