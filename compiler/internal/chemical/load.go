package chemical

import (
	"ex/compiler/diag"
	"ex/compiler/internal/chemical/condition"
	"ex/compiler/internal/chemical/loader"
	"ex/compiler/internal/loading"
	"ex/compiler/module"
	"ex/compiler/syntax"
)

// Load returns the target's graph, or as much of it as the errors leave.
func (f *FrontEnd) Load(request loading.Request) (*module.Graph, diag.List) {
	return loader.Load(request, f.manifests)
}

// Branches returns a tree's compile-time branches in source order, each before those within it.
func (*FrontEnd) Branches(tree *syntax.Tree) []module.Branch { return condition.Branches(tree) }
