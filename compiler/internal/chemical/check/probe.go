package check

import (
	"slices"

	"ex/compiler/internal/analysis"
	"ex/compiler/internal/assist"
	"ex/compiler/model"
	"ex/compiler/syntax"
	"ex/internal/host"
)

// A probe is the node that an editor asks about, with what the check has found on its way there.
type probe struct {
	node syntax.Node
	// environment and locals are as they were at the innermost expression or statement around the node.
	environment environment
	locals      []local
	expected    map[syntax.NodeID]*model.Type
}

// isIn reports whether there is a probe, and its node lies in n.
func (p *probe) isIn(n syntax.Node) bool { return p != nil && n.Exists() && n.Contains(p.node) }

// salvage returns what was saved of the Bad node around the probe, and any other node itself.
// No other check looks into a Bad node, since all that it found there would follow from the syntax error.
func (p *probe) salvage(n syntax.Node) syntax.Node {
	if p.isIn(n) {
		return assist.Saved(n)
	}
	return n
}

// passProbe notes the surroundings of a node that is about to be checked, and returns the node to check.
func (c *checker) passProbe(n syntax.Node, want *model.Type) syntax.Node {
	n = c.probe.salvage(n)
	if c.probe.isIn(n) {
		c.probe.environment = c.environment
		c.probe.locals = append(c.probe.locals[:0], c.locals.stack[c.locals.floor:]...)
		c.probe.expected[n.ID] = want
	}
	return n
}

// A place implements [assist.Place]. Its checker is back in the surroundings of the node.
type place struct {
	*checker
	node     syntax.Node
	expected map[syntax.NodeID]*model.Type
	// units are this module and its dependencies.
	units []*unit
}

// Probe implements [analysis.Prober].
func (c *checker) Probe(in *analysis.File, node syntax.Node) assist.Place {
	p := &probe{node: node, environment: environmentAround(fileOf(in), node), expected: map[syntax.NodeID]*model.Type{}}
	c.probe = p
	c.taskRecorder = in.Recheck(c, node)
	c.probe = nil
	c.environment = p.environment
	c.suppressDiagnostics = true
	for _, each := range p.locals {
		c.locals.push(each.symbol, each.typ, each.origin)
	}
	return place{c, node, p.expected, c.file.unit.withDependencies()}
}

// environmentAround returns that of the innermost declaration around a node, or else of the top level of its file.
func environmentAround(f *file, node syntax.Node) environment {
	top := &scope{file: f}
	for _, symbol := range slices.Backward(f.File.Symbols) {
		e := entityOf(symbol)
		switch {
		case e == nil || e.scope == nil:
		case !symbol.Node().Contains(node):
			for top = e.scope; top.parent != nil; {
				top = top.parent
			}
		case e.layout != nil && e.layout.inner != nil:
			return environment{file: f, scope: e.layout.inner, owner: symbol, inBody: true}
		default:
			return environment{file: f, scope: e.scope, owner: symbol, inBody: true}
		}
	}
	return environment{file: f, scope: top, inBody: true}
}

// TypeOf implements [assist.Place].
func (p place) TypeOf(n syntax.Node) *model.Type { return p.record().TypeOf(n) }

// Expected implements [assist.Place].
func (p place) Expected(n syntax.Node) *model.Type { return p.expected[n.ID] }

// Fit implements [assist.Place].
func (p place) Fit(want, got *model.Type) assist.Fit {
	want = referent(want)
	got = referent(got)
	switch {
	case want == nil || got == nil || want == anyType:
		return assist.Indirect
	case sameType(want, got), declarationOf(want) != nil && declarationOf(want) == declarationOf(got) && isOpen(got):
		return assist.Identical
	case isVoid(got):
		return assist.Misfit
	case p.satisfies(want, got), isInteger(want) && isInteger(got):
		return assist.Convertible
	case got.Kind() == model.PrimitiveType && !isIndirect(want):
		return assist.Misfit
	}
	return assist.Indirect
}

// meaning returns the symbol and the type of an expression beside the node. The check may not have come by it.
func (p place) meaning(n syntax.Node) (*model.Symbol, *model.Type) {
	if n.Kind() != syntax.KindInstantiate {
		return p.named(n, model.Read, false)
	}
	symbol, t := p.named(n.Operand(), model.Read, false)
	if symbol == nil {
		return nil, nil
	}
	return symbol, p.substitute(t, p.typeArguments(symbol.TypeParams(), n.Args()))
}

// Callees implements [assist.Place].
func (p place) Callees(call syntax.Node) []host.Candidate {
	if variant := p.matchedVariant(call); variant != nil {
		symbol, t := p.member(variant, call.Operand().Word())
		return calleeOf(symbol, t)
	}
	symbol, t := p.meaning(call.Operand())
	if symbol == nil || !symbol.Kind.IsType() {
		t = referent(t)
		if t.Kind() == model.ParamType {
			t = callableBound(t)
		}
		return calleeOf(symbol, t)
	}
	var callees []host.Candidate
	if of := layoutOf(declarationOf(t)); of != nil {
		for _, constructor := range of.constructors {
			callees = append(callees, calleeOf(constructor, p.substitute(constructor.Type, bindingsOf(t.Underlying())))...)
		}
	}
	return callees
}

// calleeOf returns a function as the one callee of a call, and none for any other value.
func calleeOf(symbol *model.Symbol, t *model.Type) []host.Candidate {
	if t.Kind() != model.FunctionType {
		return nil
	}
	callee := host.Candidate{Symbol: symbol, Type: t}
	if symbol != nil {
		callee.Name = symbol.Name
	}
	var declared []*model.Symbol
	if t.Symbol() != nil {
		declared = t.Symbol().Params()
	}
	unwritten := len(declared) - len(t.Params())
	for index, paramType := range t.Params() {
		param := host.Candidate{Type: paramType}
		if unwritten >= 0 {
			param.Symbol = declared[unwritten+index]
			param.Name = param.Symbol.Name
		}
		callee.Params = append(callee.Params, param)
	}
	return []host.Candidate{callee}
}

// matchedVariant returns the variant of which a node is a pattern, or nil.
func (p place) matchedVariant(pattern syntax.Node) *model.Type {
	switch parent := assist.Around(pattern); {
	case parent.Kind() == syntax.KindCase && parent.Items().Contains(pattern):
		return variantOf(p.TypeOf(assist.Around(parent).Value()))
	case parent.Kind() == syntax.KindMatch && parent.Pattern() == pattern:
		return variantOf(p.TypeOf(parent.Value()))
	}
	return nil
}
