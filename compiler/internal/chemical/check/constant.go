package check

import (
	"go/constant"
	"slices"
	"strings"

	"ex/compiler/internal/chemical/condition"
	"ex/compiler/internal/fold"
	"ex/compiler/model"
	"ex/compiler/syntax"
)

// maxConstantSteps is how many operations a compile-time value can take. One that takes more is unknown.
const maxConstantSteps = 1000

// An evaluator works out the compile-time values that decide a branch or size an array.
// It records nothing, since the constants it follows can be in any module.
type evaluator struct {
	*checker
	steps int
}

func (c *checker) truth(n syntax.Node) (value, known bool) {
	return (&evaluator{c, maxConstantSteps}).truth(n)
}

func (c *checker) integerConstant(n syntax.Node) (value uint64, known bool) {
	if result := (&evaluator{c, maxConstantSteps}).value(n); result.Kind() == constant.Int {
		return constant.Uint64Val(result)
	}
	return 0, false
}

func (e *evaluator) truth(n syntax.Node) (value, known bool) {
	return condition.Evaluate(n, e.config, func(operand syntax.Node) (bool, bool) {
		result := e.operand(operand)
		return result.Kind() == constant.Bool && constant.BoolVal(result), result.Kind() == constant.Bool
	})
}

func (e *evaluator) value(n syntax.Node) constant.Value {
	if result := e.operand(n.Unparen()); result.Kind() != constant.Unknown || e.steps < 0 {
		return result
	}
	if value, known := e.truth(n); known {
		return constant.MakeBool(value)
	}
	return constant.MakeUnknown()
}

func (e *evaluator) operand(n syntax.Node) constant.Value {
	e.steps--
	if e.steps < 0 {
		return constant.MakeUnknown()
	}
	switch n.Kind() {
	case syntax.KindLiteral:
		if value, isInteger := integerValue(n); isInteger {
			return constant.MakeUint64(value)
		}
		if n.Op() == syntax.String {
			return constant.MakeString(strings.Trim(n.Text(), `"`))
		}
	case syntax.KindCast:
		return e.value(n.Operand())
	case syntax.KindComptime:
		return e.value(n.Body())
	case syntax.KindBinary:
		if isWorkedOut(n.Op()) {
			return fold.Binary(e.value(n.Left()), n.Op(), e.value(n.Right()))
		}
	case syntax.KindIdent, syntax.KindMember:
		return e.named(n)
	default:
	}
	return constant.MakeUnknown()
}

// isWorkedOut leaves && and || to [condition.Evaluate], which knows the flags among their operands.
func isWorkedOut(op syntax.TokenKind) bool { return op != syntax.AndAnd && op != syntax.OrOr }

// named returns the value of a constant, worked out where it is declared.
func (e *evaluator) named(n syntax.Node) constant.Value {
	symbol := e.findWritten(n)
	if symbol == nil || symbol.Kind != model.Constant || symbol.File == nil {
		return constant.MakeUnknown()
	}
	if declared := entityOf(symbol); declared != nil {
		outer := e.environment
		floor := e.locals.floor
		e.environment = environment{file: declared.scope.file, scope: declared.scope}
		e.locals.floor = len(e.locals.stack)
		defer func() {
			e.environment = outer
			e.locals.floor = floor
		}()
	}
	return e.value(symbol.Node().Value())
}

// findWritten looks a path up through namespaces alone, which needs no signature to be resolved. It records nothing.
func (c *checker) findWritten(path syntax.Node) *model.Symbol {
	var steps []syntax.Node
	for ; path.Kind() == syntax.KindMember; path = path.Operand() {
		steps = append(steps, path.Name())
	}
	if path.Kind() != syntax.KindIdent {
		return nil
	}
	symbol, _ := c.visible(path.Word(), true)
	if local := c.locals.find(path.Word()); local != nil {
		symbol = local.symbol
	}
	for _, step := range slices.Backward(steps) {
		if symbol == nil || symbol.Kind != model.Namespace || step.Kind() != syntax.KindIdent {
			return nil
		}
		symbol = c.child(symbol, step.Word())
	}
	return symbol
}

// isDecided reports whether it is known which branch of a compile-time if is live.
func (c *checker) isDecided(n syntax.Node) bool {
	for ; n.Kind() == syntax.KindIf; n = n.Else() {
		if value, known := c.truth(n.Condition()); value || !known {
			return known
		}
	}
	return true
}

// checkNeedsNoVariable checks that a compile-time condition that has been checked reads no variable of a running function.
func (c *checker) checkNeedsNoVariable(n syntax.Node) {
	if c.function == nil || marked(c.function.symbol, markComptime) {
		return
	}
	n.Walk(func(part syntax.Node) bool {
		symbol := c.record().SymbolOf(part)
		if isRuntimeVariable(symbol) {
			c.errorf(NotConstant, part, "`%s` is not known at compile time", symbol.Name)
		}
		return part.Kind() == syntax.KindBinary || part.Kind() == syntax.KindUnary || part.Kind() == syntax.KindParen
	})
}

// liveBranch returns the live branch of a compile-time if, and records the others as dead.
// A condition that cannot be worked out is taken to hold.
func (c *checker) liveBranch(n syntax.Node) syntax.Node {
	for ; n.Kind() == syntax.KindIf; n = n.Else() {
		c.checkSoon(n.Condition())
		if value, known := c.truth(n.Condition()); value || !known {
			c.record().Skip(n.Else().ID)
			return n.Then()
		}
		c.record().Skip(n.Then().ID)
	}
	return n
}

func isRuntimeVariable(symbol *model.Symbol) bool {
	if symbol == nil || !symbol.Is(model.Local) || symbol.Node().Has(syntax.FlagComptime) {
		return false
	}
	return symbol.Kind == model.Variable || symbol.Kind == model.Parameter
}
