package rules

import (
	"math"
	"slices"

	"ex/compiler/diag"
	"ex/compiler/model"
	"ex/compiler/syntax"
	"ex/compiler/view"
)

// A pass gives a rule one reading of a declaration, and takes its findings. A goroutine uses one for many declarations.
//
// The nodes include those of branches that the reading leaves out. Their names mean nothing, and findings in them are dropped.
// Asking for the type or the value of an expression checks its function again, so a rule first asks syntax and symbols.
type pass struct {
	*run
	rule *Rule

	// readings are all those of the declaration, and nodes has its nodes by kind.
	readings []view.Reading
	nodes    [math.MaxUint8 + 1][]syntax.Node
	kinds    []syntax.Kind
	found    []*finding

	reading view.Reading
	file    *model.File
	// references are the reading's written and implicit ones, and implicitAt has the nodes of the latter.
	references []model.Reference
	implicitAt map[syntax.NodeID]bool
	variables  variables
}

// A finding is a diagnostic about a node. It concerns the configurations that compile that node.
type finding struct {
	diag.Diagnostic
	rule *Rule
	node syntax.Node
	// subject is for the rule's confirm.
	subject *model.Symbol
}

func (r *run) newPass() *pass { return &pass{run: r} }

// begin starts on a declaration. It reports false if some of that was not parsed, since anything may be written there.
func (p *pass) begin(readings []view.Reading) bool {
	p.readings = readings
	p.found = nil
	for _, kind := range p.kinds {
		p.nodes[kind] = p.nodes[kind][:0]
	}
	p.kinds = p.kinds[:0]
	for _, part := range readings[0].Nodes {
		if part.Kind() == syntax.KindFile && part.Tree.Diagnostics.HasErrors() || p.hasSyntaxError(part) {
			return false
		}
		for id := part.Earliest(); id <= part.ID; id++ {
			p.add(part.Tree.Node(id))
		}
	}
	return len(p.nodes[syntax.KindBad]) == 0
}

func (p *pass) add(node syntax.Node) {
	kind := node.Kind()
	if len(p.nodes[kind]) == 0 {
		p.kinds = append(p.kinds, kind)
	}
	p.nodes[kind] = append(p.nodes[kind], node)
}

func (p *pass) hasSyntaxError(node syntax.Node) bool {
	if len(node.Tree.Diagnostics) == 0 {
		return false
	}
	offsets := p.syntaxErrors.get(node.Tree, syntaxErrorsIn)
	next, _ := slices.BinarySearch(offsets, node.Span().Start)
	return node.Has(syntax.FlagBroken) || next < len(offsets) && offsets[next] <= node.Span().End
}

// syntaxErrorsIn returns where each starts, in order.
func syntaxErrorsIn(tree *syntax.Tree) []uint32 {
	var offsets []uint32
	for _, d := range tree.Diagnostics {
		if d.Code.IsError() {
			offsets = append(offsets, d.Span.Start)
		}
	}
	slices.Sort(offsets)
	return offsets
}

// read goes on to one of the declaration's readings.
func (p *pass) read(reading view.Reading) {
	p.reading = reading
	p.file = reading.File
	p.references = slices.AppendSeq(p.references[:0], reading.References())
	p.implicitAt = nil
	p.variables.isCollected = false
}

// all returns the declaration's nodes of one kind, inner ones first.
func (p *pass) all(kind syntax.Kind) []syntax.Node { return p.nodes[kind] }

// callsImplicitly reports whether a node runs a function that it does not name: an operator's method or a destructor.
func (p *pass) callsImplicitly(node syntax.Node) bool {
	if p.implicitAt == nil {
		p.implicitAt = map[syntax.NodeID]bool{}
		for _, reference := range p.references {
			if reference.Implicit && reference.Symbol.Kind.IsCallable() {
				p.implicitAt[reference.ID] = true
			}
		}
	}
	return p.implicitAt[node.ID]
}

// report adds a finding about a node. A rule reports a place at most once for a reading.
func (p *pass) report(node syntax.Node, d diag.Diagnostic) { p.reportAbout(nil, node, d) }

func (p *pass) reportAbout(subject *model.Symbol, node syntax.Node, d diag.Diagnostic) {
	if !p.file.IsDead(node) {
		p.found = append(p.found, &finding{d, p.rule, node, subject})
	}
}
