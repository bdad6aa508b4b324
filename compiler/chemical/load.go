package chemical

import (
	"ex/compiler/diag"
	"ex/compiler/module"
	"ex/compiler/syntax"
)

// Load returns the target's graph, or as much of it as the errors leave.
func (f *FrontEnd) Load(request module.Request) (*module.Graph, diag.List) { panic("not implemented") }

// Conditions returns when each of a tree's compile-time branches is live.
func (*FrontEnd) Conditions(*syntax.Tree) []module.Condition { return nil }
