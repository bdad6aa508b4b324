package check

import (
	"slices"

	"ex/compiler/internal/analysis"
	"ex/compiler/internal/assist"
	"ex/compiler/internal/repr"
	"ex/compiler/model"
	"ex/compiler/syntax"
	"ex/internal/host"
)

// A probe is the node that an editor asks about, with what the check has found on its way there.
type probe struct {
	node    syntax.Node
	checker *checker
	// context and locals are as they were at the innermost expression, statement or type around the node.
	context  context
	locals   []*binding
	expected map[syntax.NodeID]*model.Type
}

// isIn reports whether there is a probe, and its node lies in another.
func (p *probe) isIn(node syntax.Node) bool {
	return p != nil && node.Exists() && node.Contains(p.node)
}

// salvage returns what was saved of the Bad statement or arm around the probe, and any other node itself.
// No other check looks into a Bad node, since all that it found there would follow from the syntax error.
func (p *probe) salvage(node syntax.Node) syntax.Node {
	if !p.isIn(node) {
		return node
	}
	switch saved := assist.Saved(node); {
	case hoisted(saved.Kind()) != 0, saved.Kind() == syntax.KindImport, saved.Kind() == syntax.KindExport:
		return node
	default:
		return saved
	}
}

// passProbe notes the surroundings of a node that is about to be checked.
func (c *checker) passProbe(node syntax.Node, want *model.Type) {
	if c.probe.isIn(node) {
		c.probe.context = c.context
		c.probe.locals = slices.Clone(c.locals[c.floor:])
		c.probe.expected[node.ID] = want
	}
}

// A place implements [assist.Place]. Its checker has done the module, and is back in the surroundings of the node.
type place struct {
	*checker
	node   syntax.Node
	wanted map[syntax.NodeID]*model.Type
}

// Probe implements [analysis.Prober].
func (m *moduleChecker) Probe(file *analysis.File, node syntax.Node) assist.Place {
	p := &probe{node: node, expected: map[syntax.NodeID]*model.Type{}}
	m.probe = p
	m.Analyzer = &Analyzer{names: m.names, universe: stateOf(file.Unit).universe}
	file.Reoutline(m)
	c := p.checker
	c.probe = nil
	c.owner = p.context.owner
	for _, b := range p.locals {
		c.innermost.set(b.path.name, b)
	}
	c.locals = p.locals
	return place{c, node, p.expected}
}

// TypeOf implements [assist.Place].
func (p place) TypeOf(node syntax.Node) *model.Type { return p.record.TypeOf(node) }

// Expected implements [assist.Place].
func (p place) Expected(node syntax.Node) *model.Type { return p.resolve(p.wanted[node.ID]) }

// Fit implements [assist.Place].
func (p place) Fit(want, got *model.Type) assist.Fit {
	switch inner := p.underlying(got); {
	case p.underlying(want) == p.anything, p.underlying(want) == p.never, inner == p.never:
		return assist.Indirect
	case p.present(want).Identical(got):
		return assist.Identical
	case inner == p.void:
		return assist.Misfit
	case p.wouldConvert(got, want):
		return assist.Convertible
	}
	return assist.Indirect
}

// Callees implements [assist.Place].
func (p place) Callees(call syntax.Node) []host.Candidate {
	o := operand{node: call.Operand(), typ: p.TypeOf(call.Operand()), symbol: p.record.SymbolOf(call.Operand()).Resolved()}
	if p.underlying(o.typ) == nil {
		return nil
	}
	p.function = &function{}
	called, ok := p.calleeOf(o)
	if !ok {
		return nil
	}
	found := host.Candidate{Symbol: called.symbol}
	if o.symbol != nil {
		found.Name = o.symbol.Name
	}
	var params []*model.Type
	for _, each := range called.slots {
		param := host.Candidate{Symbol: each.symbol, Type: each.typ}
		if each.symbol != nil {
			param.Name = each.symbol.Name
			param.Type = p.unlessOpen(each.typ, each.symbol.Type)
		}
		params = append(params, param.Type)
		found.Params = append(found.Params, param)
	}
	result := called.result
	if called.symbol != nil && called.symbol.Type.Kind() == model.FunctionType && !o.isType() {
		result = p.unlessOpen(result, called.symbol.Type.Result())
	}
	found.Type = compose(repr.Type{Kind: model.FunctionType, Args: params, Elem: result, Variadic: called.variadic})
	return []host.Candidate{found}
}

// unlessOpen returns an inferred type, or the declared one if a half-typed call has left a part of it undecided.
func (p place) unlessOpen(inferred, declared *model.Type) *model.Type {
	if p.lacksPart(inferred) && declared != nil {
		return declared
	}
	return inferred
}

func (p place) lacksPart(t *model.Type) bool {
	if t == nil || t == p.never || isVariable(t) {
		return true
	}
	parts := repr.Of(t)
	return slices.ContainsFunc(parts.Args, p.lacksPart) || parts.Elem != nil && !parts.Alias && p.lacksPart(parts.Elem)
}
