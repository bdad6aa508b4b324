package check

import (
	"iter"
	"slices"
	"strings"

	"ex/compiler/diag"
	"ex/compiler/internal/macrokit"
	"ex/compiler/macro"
	"ex/compiler/model"
	"ex/compiler/syntax"
)

// macroOf returns the macro that a node uses, or nil.
func (c *checker) macroOf(use syntax.Node) macro.Macro {
	return c.macros[macrokit.NameOf(use)]
}

// MacroMayUse implements [analysis.Analyzer].
func (a *Analyzer) MacroMayUse(use syntax.Node, name string) bool {
	return macrokit.MayUse(a.macros[macrokit.NameOf(use)], use, name)
}

func (c *checker) declareMacro(use syntax.Node, parent *model.Symbol) {
	host := &macroScope{c, use, parent, parent}
	if declarer, ok := c.macroOf(use).(macro.Declarer); ok {
		declarer.Declare(host, use)
	}
	if !c.inBody {
		c.later(statementTask, use, host.first)
	}
}

// A macroScope implements [macro.Scope].
type macroScope struct {
	c      *checker
	use    syntax.Node
	parent *model.Symbol
	// first is the first symbol that the macro declares, which owns its body.
	first *model.Symbol
}

func (s *macroScope) Declare(kind model.SymbolKind, name syntax.Node, parent *model.Symbol) *model.Symbol {
	c := s.c
	if parent != nil {
		member := c.newMember(kind, name, name, parent)
		entityOf(parent).members.put(member)
		return member
	}
	symbol := c.newMember(kind, s.use, name, s.parent)
	if name.Kind() == syntax.KindLiteral {
		symbol.Name = strings.TrimSuffix(strings.TrimPrefix(name.Text(), `"`), `"`)
	}
	e := c.attachEntity(symbol, c.scope)
	e.progress = finished
	e.marks = c.marksOf(s.use)
	symbol.Traits |= e.marks.traits()
	if kind == model.Test {
		symbol.Traits |= model.EntryPoint
	}
	if s.first == s.parent {
		s.first = symbol
	}
	c.enter(symbol)
	return symbol
}

func (s *macroScope) SetType(symbol *model.Symbol, resolve func(macro.Checker) *model.Type) {
	e := entityOf(symbol)
	if e == nil {
		e = s.c.attachEntity(symbol, s.c.scope)
	}
	e.progress = notStarted
	e.byMacro = func(c *checker) { symbol.Type = resolve(macroChecker{c}) }
	if !s.c.inBody {
		s.c.file.unit.entities = append(s.c.file.unit.entities, e)
	}
}

func (s *macroScope) Implement(resolve func(macro.Checker) (implemented, target *model.Type)) {
	e := s.c.newEntity(model.Impl, s.use, syntax.Node{Tree: s.use.Tree}, s.parent)
	e.symbol.Traits |= model.Generated
	e.symbol.Visibility = model.Public
	e.layout = &layout{inner: s.c.scope}
	e.byMacro = func(c *checker) {
		implemented, target := resolve(macroChecker{c})
		if implemented != nil && target != nil {
			e.symbol.Name = FormatType(implemented) + " for " + FormatType(target)
			e.symbol.Type = target
			c.imply(s.use, declarationOf(implemented), model.TypeUse)
			c.implement(e, implemented, s.use)
		}
	}
}

// macro checks a use of a macro, and returns its type.
func (c *checker) macro(use syntax.Node) (t *model.Type) {
	start := c.openBlock()
	atLoadTime := c.atLoadTime
	c.atLoadTime = false
	if resolver, ok := c.macroOf(use).(macro.Resolver); ok {
		t = resolver.Resolve(macroChecker{c}, use)
	} else {
		c.foreign(use)
	}
	c.closeBlock(start)
	c.atLoadTime = atLoadTime
	return t
}

// foreign checks the host code in a part of a macro's body.
func (c *checker) foreign(n syntax.Node) *model.Type {
	start := c.openBlock()
	for child := range n.Children() {
		// A name that the macro declared is no expression.
		if bound, _ := c.record().Name(child); bound == nil && child.Kind() != syntax.KindAnnotation {
			c.statement(child)
		}
	}
	c.closeBlock(start)
	return nil
}

// A macroChecker implements [macro.Checker].
type macroChecker struct{ c *checker }

func (m macroChecker) File() *model.File                   { return m.c.record().SoFar() }
func (m macroChecker) Check(node syntax.Node) *model.Type  { return m.c.valueStatement(node, nil) }
func (m macroChecker) Type(node syntax.Node) *model.Type   { return m.c.typeExpr(node) }
func (m macroChecker) Lookup(path ...string) *model.Symbol { return m.c.lookupPath(path...) }
func (m macroChecker) Report(d diag.Diagnostic)            { m.c.report(d) }

func (m macroChecker) ReferenceTo(t *model.Type, mutable bool) *model.Type {
	return m.c.referenceTo(t, mutable)
}

func (m macroChecker) StringType() *model.Type { return stringType }

func (m macroChecker) Member(owner *model.Symbol, name string) *model.Symbol {
	word := m.c.unspelled(name)
	if e := m.c.resolved(owner); e != nil && e.members.get(word) != nil {
		return e.members.get(word)
	}
	return m.c.child(owner, word)
}

func (m macroChecker) Fields(owner *model.Symbol) []*model.Symbol {
	if of := layoutOf(owner); of != nil {
		return slices.Clip(of.fields)
	}
	return nil
}

func (m macroChecker) Instance(symbol *model.Symbol, args ...*model.Type) *model.Type {
	if symbol == nil || !symbol.Kind.IsType() || len(args) != len(symbol.TypeParams()) {
		return nil
	}
	return m.c.instance(symbol, bindings{symbol.TypeParams(), args})
}

func (m macroChecker) Suggest(d diag.Diagnostic, name string, kind model.SymbolKind) diag.Diagnostic {
	return m.c.suggest(d, name, func() iter.Seq[*model.Symbol] {
		visible := m.c.visibleSymbols()
		return func(yield func(*model.Symbol) bool) {
			visible(func(symbol *model.Symbol) bool { return symbol.Kind != kind || yield(symbol) })
		}
	})
}

func (m macroChecker) Bind(name syntax.Node, symbol *model.Symbol, role model.Role) {
	if symbol != nil && symbol.Word != name.Word() {
		if alias, _ := m.c.lookup(name.Word(), false); resolvedOrNil(alias) == symbol {
			symbol = alias
		}
	}
	m.c.bind(name, symbol, role)
}

func (m macroChecker) Imply(at syntax.Node, symbol *model.Symbol, role model.Role) {
	m.c.imply(at, symbol, role)
}

func (m macroChecker) DeclareLocal(name string, at syntax.Node, t *model.Type) *model.Symbol {
	symbol := &model.Symbol{
		Name: name, Word: m.c.names.Intern(name), Kind: model.Variable, Traits: model.Local | model.Generated,
		File: m.c.file.File, Decl: at.ID, Parent: m.c.owner, Type: t,
	}
	if at.Kind() == syntax.KindIdent && at.Text() == name {
		symbol = m.c.newLocal(model.Variable, at, at, t)
	} else {
		m.c.imply(at, symbol, model.Definition)
	}
	m.c.locals.push(symbol, t, ordinary)
	return symbol
}
