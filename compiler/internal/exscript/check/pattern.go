package check

import (
	"slices"
	"strconv"
	"unicode"
	"unicode/utf8"

	"ex/compiler/internal/exscript/lexer"
	"ex/compiler/model"
	"ex/compiler/syntax"
)

// A matcher checks the patterns of one arm or one `let`, and gathers their variables.
type matcher struct {
	*checker
	flags     syntax.Flags
	variables []*model.Symbol
	// shared are the variables of the first alternative, which each later one binds again.
	shared []*model.Symbol
	// wildcards are those that stand for a value with several alternatives.
	wildcards []*pattern
	// broken says that a mistake was found, so that nothing follows from what the pattern covers.
	broken bool
	// readsShared says that a field is tested which other code can assign.
	readsShared bool
}

// isVariableName reports whether a bare name in a pattern declares a variable. One with a capital names something.
func isVariableName(ident syntax.Node) bool {
	first, _ := utf8.DecodeRuneInString(ident.Text())
	return !unicode.IsUpper(first)
}

// eachPatternVariable visits the names that a pattern declares.
func eachPatternVariable(node syntax.Node, visit func(ident syntax.Node)) {
	for node.Kind() == syntax.KindBinary {
		node = node.Left()
	}
	switch node.Kind() {
	case syntax.KindIdent:
		if isVariableName(node) {
			visit(node)
		}
	case syntax.KindFieldInit:
		if node.Value().Exists() {
			eachPatternVariable(node.Value(), visit)
		} else {
			visit(node.Name())
		}
	case syntax.KindIs, syntax.KindParen:
		eachPatternVariable(node.Operand(), visit)
	case syntax.KindCasePattern, syntax.KindTuple, syntax.KindArrayLit:
		eachPatternVariable(node.Items(), visit)
	case syntax.KindList, syntax.KindRest:
		for child := range node.Children() {
			eachPatternVariable(child, visit)
		}
	}
}

// bindPattern checks a pattern against a type, and declares its variables.
func (c *checker) bindPattern(node syntax.Node, t *model.Type, flags syntax.Flags) *pattern {
	m := matcher{checker: c, flags: flags}
	if p := m.pattern(node, t); !m.broken {
		return p
	}
	return &pattern{}
}

// irrefutable binds a pattern that has to match every value of a type.
func (c *checker) irrefutable(node syntax.Node, t *model.Type, flags syntax.Flags) {
	if kind := node.Kind(); kind == syntax.KindTuple || kind == syntax.KindCasePattern && node.Has(syntax.FlagBracketed) {
		t = c.usable(node, t)
	}
	p := c.bindPattern(node, t, flags)
	if p.isWildcard() {
		return
	}
	if missing, _ := c.prove([]*arm{{pattern: p}}, t); len(missing) > 0 {
		c.report(errorAt(Refutable, node, "this pattern does not match every %s", c.show(t)).Because("it leaves out `%s`", missing[0]).
			Fix("use `if let` or `match`").Fix("after a `let`, add `else { return }`"))
	}
}

// matchesAnyValue reports whether a pattern is one that unwraps in `if let`: a name, or a tuple or a record.
func (c *checker) matchesAnyValue(node syntax.Node, t *model.Type) bool {
	switch node.Kind() {
	case syntax.KindIdent:
		return isVariableName(node) && c.bareCase(node, t) == nil
	case syntax.KindTuple:
		return c.underlying(t).Kind() == model.ResultType
	}
	return node.Kind() == syntax.KindDefault
}

func (m *matcher) pattern(node syntax.Node, t *model.Type) *pattern {
	m.setType(node, t)
	switch node.Kind() {
	case syntax.KindDefault, syntax.KindNone, syntax.KindRest:
		return m.wildcard(t, nil)
	case syntax.KindParen:
		return m.pattern(node.Operand(), t)
	case syntax.KindIs:
		return m.typePattern(node, t)
	case syntax.KindIdent, syntax.KindMember:
		return m.namePattern(node, t)
	case syntax.KindCasePattern:
		return m.compound(node, t)
	case syntax.KindTuple:
		return m.tuplePattern(node, t)
	case syntax.KindArrayLit:
		return m.listPattern(node, t)
	}
	if node.Op() == syntax.Pipe {
		return m.anyOf(operands(node, syntax.Pipe), t)
	}
	return m.constantPattern(node, t)
}

func (m *matcher) wildcard(t *model.Type, variable *model.Symbol) *pattern {
	p := &pattern{typ: t, variable: variable}
	if isChoice(m.underlying(t)) {
		m.wildcards = append(m.wildcards, p)
	}
	return p
}

func (m *matcher) variable(ident syntax.Node, t *model.Type) *pattern {
	named := func(symbol *model.Symbol) bool { return symbol.Word == ident.Word() }
	symbol := m.file.SymbolOf(ident)
	switch index := slices.IndexFunc(m.shared, named); {
	case index >= 0:
		symbol = m.shared[index]
		m.record.Bind(ident.ID, symbol, model.Write)
		m.setSymbolType(symbol, m.unionOf(symbol.Type, t))
		m.variables = append(m.variables, symbol)
		return &pattern{typ: t}
	case symbol == nil:
		symbol = m.define(variableKind(m.flags|ident.Flags()), ident, ident)
		if earlier := m.innermost.get(symbol.Word); earlier != nil && slices.Contains(m.variables, earlier.symbol) {
			m.duplicate(ident, earlier.symbol)
		}
		m.bindLocal(symbol.Word, symbol)
	}
	m.setSymbolType(symbol, t)
	m.variables = append(m.variables, symbol)
	return m.wildcard(t, symbol)
}

// anyOf checks alternatives, which have to bind the same names.
func (m *matcher) anyOf(nodes []syntax.Node, t *model.Type) *pattern {
	if len(nodes) == 1 {
		return m.pattern(nodes[0], t)
	}
	p := &pattern{}
	before := len(m.variables)
	shared := m.shared
	wildcards := len(m.wildcards)
	var first []*model.Symbol
	for index, node := range nodes {
		p.options = append(p.options, m.pattern(node, t))
		own := m.variables[before:]
		if index == 0 {
			first = slices.Clone(own)
			m.shared = slices.Concat(shared, first)
		} else if len(own) != len(first) || slices.ContainsFunc(own, func(s *model.Symbol) bool { return !slices.Contains(first, s) }) {
			m.report(errorAt(WrongPattern, node, "this alternative binds other names than the first").
				Because("the arm needs each variable whichever alternative matched").
				Fix("bind the same names in each, or write separate arms"))
		}
		m.variables = m.variables[:before]
	}
	m.variables = append(m.variables, first...)
	m.shared = shared
	m.wildcards = m.wildcards[:wildcards]
	return p
}

// narrowTo finds the alternative of t that a pattern is about, and has build check the pattern against it.
// A value that can be anything is taken to be of type own. If there is no such alternative, build gets nil.
func (m *matcher) narrowTo(
	node syntax.Node, t *model.Type, accepts func(*model.Type) bool, own func() *model.Type, build func(*model.Type) *pattern,
) *pattern {
	if isVariable(m.underlying(t)) && own != nil {
		m.fits(t, own())
	}
	members := m.alternatives(m.known(node, t))
	for index, alternative := range members {
		if alternative == nil {
			m.broken = true
			return build(nil)
		}
		if accepts(alternative) {
			m.checkAlternative(node, members, index, accepts)
			return asAlternative(members, index, build(alternative))
		}
	}
	if own != nil {
		exact := own()
		if slices.ContainsFunc(members, func(wide *model.Type) bool { return m.isWide(wide) || !m.isScalar(exact) && m.isInstance(exact, wide) }) {
			exact = m.withAnyArguments(exact)
			if !isConstantPattern(node) {
				m.checkTest(node, t, exact)
			}
			build(exact)
			return opaque(exact)
		}
	}
	if inner := m.underlying(t); inner.Kind() == model.ResultType {
		m.report(errorAt(UnhandledResult, node, "this pattern is for a value, and %s may be an error", m.show(t)).
			Because("a result is matched with `Ok` and `Err`").Fix("write `Ok(%s)`", brief(node, "…")))
	} else {
		m.impossible(node, t, "`"+brief(node, "…")+"`")
	}
	m.broken = true
	return build(nil)
}

func isConstantPattern(node syntax.Node) bool {
	return node.Kind() == syntax.KindLiteral || node.Kind() == syntax.KindUnary
}

// checkAlternative reports a pattern that is about one member of a union, if a value of another could be taken for it.
func (m *matcher) checkAlternative(node syntax.Node, members []*model.Type, index int, accepts func(*model.Type) bool) {
	if len(members) == 1 || isConstantPattern(node) {
		return
	}
	own := members[index]
	if !m.checkTestAmong(node, members, own) {
		m.broken = true
		return
	}
	isOther := func(t *model.Type) bool { return t != nil && accepts(t) && !m.isInstance(t, own) }
	if other := slices.IndexFunc(members[index+1:], isOther); other >= 0 && node.Kind() != syntax.KindBinary {
		m.report(errorAt(WrongPattern, node, "this pattern fits both %s and %s", m.show(own), m.show(members[index+1+other])).
			Because("a pattern takes one member of a union apart").Fix("write the name of the type before its fields, in an arm for each"))
		m.broken = true
	}
}

func (m *matcher) constantPattern(node syntax.Node, t *model.Type) *pattern {
	var own *model.Type
	text := node.Text()
	if node.Kind() == syntax.KindBinary {
		own = m.expr(node.Left(), goal{})
		m.expect(node.Right(), own)
		if !m.isNumber(own) && own != m.char {
			m.report(errorAt(WrongPattern, node, "a range of %s is no pattern", m.show(own)).Because("ranges are of numbers or characters"))
		}
	} else {
		own = m.expr(node, goal{})
		if node.Op() == syntax.String {
			text = strconv.Quote(lexer.Unquote(text))
		}
	}
	accepts := func(t *model.Type) bool { return t == own || isLiteral(t) && literalText(t) == text }
	if own == m.integer && m.expected(t, accepts) == nil {
		accepts = m.isNumber
	}
	return m.narrowTo(node, t, accepts, func() *model.Type { return own }, func(t *model.Type) *pattern {
		switch {
		case t == m.boolean && text == "false":
			return &pattern{typ: t, form: form{index: 2}}
		case t == m.boolean || t == m.none || isLiteral(t):
			return &pattern{typ: t, form: form{index: 1}}
		case t == m.text && node.Op() == syntax.String:
			return &pattern{typ: comparedString(node), form: form{text: text}}
		}
		return &pattern{typ: t, form: form{text: text}}
	})
}

// typePattern checks `name: Type` and `is Type`.
func (m *matcher) typePattern(node syntax.Node, t *model.Type) *pattern {
	if symbol := m.caseOf(node.Type(), t); symbol != nil && !node.Operand().Exists() {
		return m.casePattern(node.Type(), symbol, t)
	}
	return m.typeTest(node.Type(), node.Operand(), m.testedType(node.Type()), t)
}

func (m *matcher) typeTest(written, inner syntax.Node, tested, t *model.Type) *pattern {
	inside, _ := m.split(m.known(written, t), tested)
	if inside == m.never {
		m.impossible(written, t, m.show(tested))
		inside = nil
	}
	if inside == nil {
		m.broken = true
		return m.pattern(inner, tested)
	}
	m.broken = !m.checkTest(written, t, tested) || m.broken
	wildcards := len(m.wildcards)
	within := m.pattern(inner, inside)
	m.wildcards = m.wildcards[:wildcards]
	if !within.isWildcard() && isChoice(inside) {
		return opaque(inside)
	}
	p := &pattern{typ: inside}
	members := m.alternatives(t)
	for index, alternative := range members {
		if m.isInstance(alternative, tested) {
			option := &pattern{typ: alternative, form: within.form, parts: within.parts, options: within.options}
			p.options = append(p.options, asAlternative(members, index, option))
		} else if some, _ := m.split(alternative, tested); some != m.never {
			p.options = append(p.options, asAlternative(members, index, opaque(some)))
		}
	}
	return p
}

// namePattern checks a name, which is a case, a variable, a type or a constant.
func (m *matcher) namePattern(node syntax.Node, t *model.Type) *pattern {
	if node.Kind() == syntax.KindIdent && isVariableName(node) && m.bareCase(node, t) == nil {
		return m.variable(node, t)
	}
	symbol := m.patternName(node, t)
	switch {
	case symbol == nil:
	case symbol.Kind == model.Case || symbol == m.noneName:
		return m.casePattern(node, symbol, t)
	case symbol.Kind.IsType():
		return m.typeTest(node, node.Value(), m.withAnyArguments(m.applyType(node, symbol, nil, true)), t)
	case symbol.Kind == model.Constant:
		m.noteMention(symbol, node)
		if b := m.lookup(symbol.Word); b != nil && b.symbol == symbol {
			m.noteCapture(b, node)
		}
		if own := m.symbolType(symbol); m.overlaps(t, own) {
			return opaque(own)
		}
		m.impossible(node, t, subject(node))
	default:
		m.wrongKind(node, symbol, "a case, a type or a constant")
	}
	m.broken = true
	return &pattern{}
}
