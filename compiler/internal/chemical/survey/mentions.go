package survey

import (
	"ex/compiler/internal/chemical/condition"
	"ex/compiler/internal/variability"
	"ex/compiler/syntax"
)

// Mentions implements [variability.Surveyor].
func (*Surveyor) Mentions(code, except syntax.Node, visit func(variability.Mention)) {
	m := mentioner{visit: visit, pending: append(make([]syntax.NodeID, 0, 32), code.ID)}
	if kind := code.Kind(); !kind.IsDeclaration() && !kind.HoldsDeclarations() {
		m.readTests(code) // it may be the condition of a compile-time if
	}
	for len(m.pending) > 0 {
		node := code.Tree.Node(m.pending[len(m.pending)-1])
		m.pending = m.pending[:len(m.pending)-1]
		if node.Exists() && node != except {
			m.read(node)
		}
	}
}

// A mentioner goes through code without recursing.
type mentioner struct {
	visit   func(variability.Mention)
	pending []syntax.NodeID
}

func (m *mentioner) read(node syntax.Node) {
	switch kind := node.Kind(); {
	case kind == syntax.KindIdent:
		m.visit(variability.Mention{Token: node.First(), Word: variability.Word{Name: node.Word()}})
		return
	case isCompileTimeIf(node):
		m.readChain(node)
		return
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
			m.pending = append(m.pending, child)
		}
	}
}

// readChain mentions each branch, since whether it is taken matters even if it is empty.
func (m *mentioner) readChain(chain syntax.Node) {
	arms, closed := armsOf(chain)
	for _, each := range arms {
		if !closed {
			m.readTests(each.node.Condition())
			m.pending = append(m.pending, each.node.Condition().ID)
		}
		m.readBranch(each.node.Then())
	}
	m.readBranch(arms[len(arms)-1].node.Else())
}

// readTests mentions what a value that the checker may work out asks of the configuration.
// Anywhere else def.NAME is a bool like any other, and both branches of a plain `if` on it are compiled.
func (m *mentioner) readTests(value syntax.Node) {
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

func (m *mentioner) readBranch(branch syntax.Node) {
	if branch.Exists() {
		m.visit(variability.Mention{Token: branch.First()})
		m.pending = append(m.pending, branch.ID)
	}
}
