package condition

import (
	"ex/compiler/module"
	"ex/compiler/syntax"
)

// Of returns the configurations in which a condition is true. It reports false if it depends on more than the configuration.
func Of(node syntax.Node) (module.Condition, bool) {
	node = node.Unparen()
	switch {
	case node.Kind() == syntax.KindLiteral && node.Op() == syntax.KwTrue:
		return module.Condition{}, true
	case node.Kind() == syntax.KindLiteral && node.Op() == syntax.KwFalse:
		return module.Never(), true
	case node.Kind() == syntax.KindUnary && node.Op() == syntax.Bang:
		operand, known := Of(node.Operand())
		return operand.Not(), known
	case node.Kind() == syntax.KindBinary && (node.Op() == syntax.AndAnd || node.Op() == syntax.OrOr):
		left, leftKnown := Of(node.Left())
		right, rightKnown := Of(node.Right())
		if node.Op() == syntax.AndAnd {
			return left.And(right), leftKnown && rightKnown
		}
		return left.Or(right), leftKnown && rightKnown
	}
	return Test(node)
}

// Test returns where a def.NAME or a question about the backend is true. It reports false for any other node.
func Test(node syntax.Node) (module.Condition, bool) {
	if name, value := Asked(node); name != "" {
		return module.When(name, value)
	}
	return module.Never(), false
}

// Asked returns the name that a def.NAME or a question about the backend asks for, and the value that makes it true.
// For any other node the name is empty.
func Asked(node syntax.Node) (name string, value bool) {
	switch node.Kind() {
	case syntax.KindMember:
		name, _ = Flag(node)
		return name, true
	case syntax.KindCall, syntax.KindBinary:
		return backendTest(node)
	default:
		return "", false
	}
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
