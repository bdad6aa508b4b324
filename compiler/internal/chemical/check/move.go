package check

import (
	"slices"
	"sync"

	"ex/compiler/internal/analysis"
	"ex/compiler/internal/loading"
	"ex/compiler/syntax"
)

// An outline reads no function's body, so it outlasts an edit in one. This file has the exceptions,
// and all of the checker's lasting records that hold a node. A new one of either has to be added here.

// CanMove implements [analysis.Mover].
func (*Analyzer) CanMove(in *analysis.File, shift *analysis.Shift) bool {
	if loading.IsDependency(in.Unit.Module.Origin) && len(shift.Old.Diagnostics)+len(shift.New.Diagnostics) > 0 {
		return false // what the parser has missed in a dependency is part of its outline
	}
	if shift.Old.Diagnostics.HasErrors() != shift.New.Diagnostics.HasErrors() {
		// The value of a global can be checked with the outline, and a syntax error silences a lambda's missing return.
		for node := range shift.All() {
			if node.Kind() == syntax.KindLambda {
				return false
			}
		}
	}
	return slices.Equal(appendAsked(nil, shift.Old), appendAsked(nil, shift.New))
}

// Move implements [analysis.Mover].
func (*Analyzer) Move(in *analysis.File, shift *analysis.Shift) {
	f := fileOf(in)
	f.Tree = shift.New
	for index := range f.tasks {
		f.tasks[index].node = shift.Node(f.tasks[index].node).ID
	}
	for _, s := range f.usings {
		s.using = shift.Node(s.using.ID)
	}
	if notes := notesIn(in.OutlineNotes()); notes != nil {
		for _, calls := range notes.ofGlobals {
			for index := range calls {
				calls[index].callee = shift.Node(calls[index].callee.ID)
			}
		}
	}
	f.unit.forwardings = sync.OnceValue(f.unit.findForwardings)
}

// AffectsOtherBodies implements [analysis.Mover]: each instance of generic code reports that code's misnamed variables.
func (*Analyzer) AffectsOtherBodies(in *analysis.File) bool {
	for notes := range fileOf(in).genericNotes() {
		if len(notes.misnamed) > 0 {
			return true
		}
	}
	return false
}

// Resume implements [analysis.Mover].
func (a *Analyzer) Resume() { a.bounds.Clear() }
