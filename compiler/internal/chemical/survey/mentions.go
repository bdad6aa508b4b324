package survey

import (
	"ex/compiler/internal/chemical/condition"
	"ex/compiler/internal/variability"
	"ex/compiler/syntax"
)

// Mentions implements [variability.Surveyor].
func (*Surveyor) Mentions(code, except syntax.Node, visit func(variability.Mention)) {
	m := mentioner{visit}
	if kind := code.Kind(); !kind.IsDeclaration() && !kind.HoldsDeclarations() {
		m.readTests(code) // it may be the condition of a compile-time if
	}
	pending := append(make([]syntax.NodeID, 0, 64), code.ID)
	for len(pending) > 0 {
		node := code.Tree.Node(pending[len(pending)-1])
		pending = pending[:len(pending)-1]
		if node.Exists() && node != except {
			pending = m.read(node, pending)
		}
	}
}

// A mentioner goes through code without recursing. Its methods add what is still to be read to the pending nodes.
type mentioner struct {
	visit func(variability.Mention)
}

func (m mentioner) read(node syntax.Node, pending []syntax.NodeID) []syntax.NodeID {
	switch kind := node.Kind(); {
	case kind == syntax.KindIdent:
		m.visit(variability.Mention{Token: node.First(), Word: variability.Word{Name: node.Word()}})
		return pending
	case isCompileTimeIf(node):
		return m.readChain(node, pending)
	case kind == syntax.KindVarDecl && node.Has(syntax.FlagConst), kind == syntax.KindProvide:
		m.readTests(node.Value())
	}
	// A name that is declared here, or that of a field in a literal, is not looked up in the scopes.
	var declared syntax.Node
	switch kind := node.Kind(); {
	case kind == syntax.KindMember && node.Name().Kind() == syntax.KindIdent:
		declared = node.Name()
		m.visit(variability.Mention{Token: declared.First(), Word: variability.Word{Name: declared.Word(), Selected: true}})
	case kind.IsDeclaration(), kind == syntax.KindParam, kind == syntax.KindTypeParam,
		kind == syntax.KindFieldInit && node.Value().Exists():
		declared = node.Name()
	}
	for _, child := range node.ChildIDs() {
		if child != declared.ID {
			pending = append(pending, child)
		}
	}
	return pending
}

// readChain mentions each branch, since whether it is taken matters even if it is empty.
func (m mentioner) readChain(chain syntax.Node, pending []syntax.NodeID) []syntax.NodeID {
	arms, closed := armsOf(chain)
	for _, each := range arms {
		if !closed {
			m.readTests(each.node.Condition())
			pending = append(pending, each.node.Condition().ID)
		}
		pending = m.readBranch(each.node.Then(), pending)
	}
	return m.readBranch(arms[len(arms)-1].node.Else(), pending)
}

// readTests mentions what a value that the checker may work out asks of the configuration.
// Anywhere else def.NAME is a bool like any other, and both branches of a plain `if` on it are compiled.
func (m mentioner) readTests(value syntax.Node) {
	value.Walk(func(node syntax.Node) bool {
		test, isTest := condition.Test(node)
		if isTest {
			m.visit(variability.Mention{Token: node.First(), Test: test})
		}
		switch node.Kind() {
		case syntax.KindParen, syntax.KindUnary, syntax.KindBinary, syntax.KindCast, syntax.KindComptime:
			return !isTest
		default:
			return false
		}
	})
}

func (m mentioner) readBranch(branch syntax.Node, pending []syntax.NodeID) []syntax.NodeID {
	if !branch.Exists() {
		return pending
	}
	m.visit(variability.Mention{Token: branch.First()})
	return append(pending, branch.ID)
}
