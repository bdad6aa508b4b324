package condition

import (
	"cmp"
	"slices"

	"ex/compiler/module"
	"ex/compiler/syntax"
)

// Branches returns the branches that depend on the configuration, in source order, each before those within it.
func Branches(tree *syntax.Tree) []module.Branch {
	var branches []module.Branch
	for node := range tree.Nodes(syntax.KindIf) {
		o := outcomesOf(node.Condition())
		if !o.configured || o.open && !node.Has(syntax.FlagComptime) {
			continue
		}
		for _, branch := range []module.Branch{{Node: node.Then(), Condition: o.yes}, {Node: node.Else(), Condition: o.no}} {
			if branch.Node.Exists() {
				branches = append(branches, branch)
			}
		}
	}
	slices.SortFunc(branches, func(a, b module.Branch) int {
		return cmp.Or(cmp.Compare(a.Node.First(), b.Node.First()), cmp.Compare(b.Node.ID, a.Node.ID))
	})
	var around []module.Branch
	for i := range branches {
		branch := &branches[i]
		for len(around) > 0 && !around[len(around)-1].Node.Contains(branch.Node) {
			around = around[:len(around)-1]
		}
		if len(around) > 0 {
			branch.Condition = around[len(around)-1].Condition.And(branch.Condition)
		}
		around = append(around, *branch)
	}
	return branches
}

// outcomes says when a condition can be true, and when it can be false.
type outcomes struct {
	yes, no module.Condition
	// configured says that some operand depends on the configuration, and open that some depends on more.
	configured, open bool
}

func (o outcomes) not() outcomes {
	o.yes, o.no = o.no, o.yes
	return o
}

func (o outcomes) and(other outcomes) outcomes {
	return outcomes{o.yes.And(other.yes), o.no.Or(other.no), o.configured || other.configured, o.open || other.open}
}

func outcomesOf(node syntax.Node) outcomes {
	node = node.Unparen()
	switch kind, op := node.Kind(), node.Op(); {
	case kind == syntax.KindLiteral && op == syntax.KwTrue:
		return outcomes{no: module.Never()}
	case kind == syntax.KindLiteral && op == syntax.KwFalse:
		return outcomes{yes: module.Never()}
	case kind == syntax.KindUnary && op == syntax.Bang:
		return outcomesOf(node.Operand()).not()
	case kind == syntax.KindBinary && op == syntax.AndAnd:
		return outcomesOf(node.Left()).and(outcomesOf(node.Right()))
	case kind == syntax.KindBinary && op == syntax.OrOr:
		return outcomesOf(node.Left()).not().and(outcomesOf(node.Right()).not()).not()
	}
	name, isFlag := Flag(node)
	value := true
	if !isFlag {
		name, value = backendTest(node)
	}
	yes, known := module.When(name, value)
	if !known {
		return outcomes{open: true}
	}
	no, _ := module.When(name, !value)
	return outcomes{yes: yes, no: no, configured: true}
}

// backendTest returns the name and value that an intrinsic's question about the backend comes down to.
func backendTest(node syntax.Node) (name string, value bool) {
	switch intrinsic(node) {
	case "is_clang":
		return "clang", true
	case "is_tcc_based":
		return "tcc", true
	case "is_comptime", "is_interpretation":
		return "interpret", true
	case "is_runtime":
		return "interpret", false
	case "supports":
		if node.Args().Text() == `"float128"` {
			return "c", false
		}
	}
	op := node.Op()
	if node.Kind() != syntax.KindBinary || op != syntax.Equal && op != syntax.NotEqual || intrinsic(node.Left()) != "get_backend_name" {
		return "", false
	}
	if backend := node.Right().Text(); backend == `"C"` || backend == `"LLVM"` {
		return "c", (backend == `"C"`) == (op == syntax.Equal)
	}
	return "", false
}

// intrinsic returns NAME if node calls intrinsics::NAME.
func intrinsic(node syntax.Node) string {
	if callee := node.Operand(); node.Kind() == syntax.KindCall && callee.Kind() == syntax.KindMember && callee.Operand().Text() == "intrinsics" {
		return callee.Name().Text()
	}
	return ""
}
