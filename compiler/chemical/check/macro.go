package check

import (
	"ex/compiler/diag"
	"ex/compiler/macro"
	"ex/compiler/model"
	"ex/compiler/syntax"
)

// macroOf returns the macro that a node uses, or nil.
func (c *checker) macroOf(use syntax.Node) macro.Macro {
	for _, token := range use.Tree.Tokens[use.First() : use.Last()+1] {
		if token.Kind == syntax.MacroName {
			return c.macros[use.Tree.Text(token)]
		}
	}
	return nil
}

func (c *checker) declareMacro(use syntax.Node, parent *model.Symbol) {
	host := &macroScope{c, use, parent, parent}
	if declarer, ok := c.macroOf(use).(macro.Declarer); ok {
		declarer.Declare(host, use)
	}
	if !c.inBody {
		c.later(use, host.first)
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
	e := attachEntity(symbol, c.scope)
	e.progress, e.marks = finished, c.marksOf(s.use)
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

func (s *macroScope) Implement(target syntax.Node, interfacePath ...string) {
	c := s.c
	e := c.newEntity(model.Impl, s.use, syntax.Node{Tree: s.use.Tree}, s.parent)
	e.symbol.Traits, e.symbol.Visibility = e.symbol.Traits|model.Generated, model.Public
	e.layout = &layout{inner: c.scope, generated: &generatedImpl{target, interfacePath}}
}

// A generatedImpl is what a macro said of an impl that it stands for.
type generatedImpl struct {
	target        syntax.Node
	interfacePath []string
}

func (c *checker) resolveMacroImpl(e *entity) {
	impl := e.layout.generated
	if len(impl.interfacePath) == 0 {
		return
	}
	e.symbol.Type = c.typ(impl.target)
	e.symbol.Name = impl.interfacePath[len(impl.interfacePath)-1] + " for " + impl.target.Text()
	if implemented := c.lookupPath(impl.interfacePath...); implemented != nil {
		c.imply(e.symbol.Node(), implemented, model.TypeUse)
		c.implement(e, c.instance(implemented, c.typeArguments(implemented.TypeParams(), impl.target.Annotations())), impl.target)
	}
}

// macro checks a use of a macro, and returns its type.
func (c *checker) macro(use syntax.Node) (t *model.Type) {
	start, atLoadTime := c.openBlock(), c.atLoadTime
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
		if _, bound := c.file.ReferenceOf(child); !bound {
			c.statement(child)
		}
	}
	c.closeBlock(start)
	return nil
}

// A macroChecker implements [macro.Checker].
type macroChecker struct{ c *checker }

func (m macroChecker) File() *model.File                   { return m.c.file.File }
func (m macroChecker) Check(node syntax.Node) *model.Type  { return m.c.valueStatement(node, nil) }
func (m macroChecker) Type(node syntax.Node) *model.Type   { return m.c.typ(node) }
func (m macroChecker) Lookup(path ...string) *model.Symbol { return m.c.lookupPath(path...) }
func (m macroChecker) Report(d diag.Diagnostic)            { m.c.report(d) }

func (m macroChecker) Bind(name syntax.Node, symbol *model.Symbol, role model.Role) {
	m.c.bind(name, symbol, role)
}

func (m macroChecker) Imply(at syntax.Node, symbol *model.Symbol, role model.Role) {
	m.c.imply(at, symbol, role)
}

func (m macroChecker) DeclareLocal(name string, at syntax.Node, t *model.Type) *model.Symbol {
	symbol := &model.Symbol{
		Name: name, Word: m.c.Names.Intern(name), Kind: model.Variable, Traits: model.Local | model.Generated,
		File: m.c.file.File, Decl: at.ID, Parent: m.c.owner, Type: t,
	}
	if at.Kind() == syntax.KindIdent && at.Text() == name {
		symbol = m.c.newLocal(model.Variable, at, at, t)
	}
	m.c.locals.push(symbol, t, ordinary)
	return symbol
}
