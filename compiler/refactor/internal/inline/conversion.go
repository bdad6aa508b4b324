package inline

import (
	"slices"
	"strings"

	"ex/compiler/internal/compose"
	"ex/compiler/internal/evaluation"
	"ex/compiler/model"
	"ex/compiler/source"
	"ex/compiler/syntax"
)

// An operand is the new code of an expression.
type operand struct {
	code compose.Code
	// shape is a node that binds as tightly. It is absent for a variable's name.
	shape  syntax.Node
	isCast bool
}

// at returns the code with the parentheses that it needs in the place of a node.
func (o operand) at(language model.Language, slot syntax.Node) compose.Code {
	// A cast binds more tightly than readers expect.
	kind := slot.Parent().Kind()
	isOperand := kind == syntax.KindBinary || kind == syntax.KindUnary || kind == syntax.KindCast
	if o.shape.Exists() && (o.isCast && isOperand || evaluation.RulesOf(language).NeedsParens(o.shape, slot)) {
		return compose.Join(compose.Text("("), o.code, compose.Text(")"))
	}
	return o.code
}

// A conversion is what a value needs in order to have the type of a parameter or of a result.
type conversion struct {
	isNeeded bool
	// cast is the code that does it, with $X for the value. It is empty if only a place of that type can.
	cast string
	to   *model.Type
}

// conversionOf returns one that serves all of a value's analyses.
func (s *site) conversionOf(files []*model.File, value syntax.Node, typeIn func(*model.File) *model.Type) conversion {
	rules := evaluation.RulesOf(s.language)
	value = value.Unparen()
	c := conversion{to: typeIn(files[0])}
	canCast := true
	for _, file := range files {
		from, to := file.TypeOf(value), typeIn(file)
		implicit, _ := file.ConversionOf(value)
		isAlike := from != nil && to != nil && rules.Change(from, to, nil) == evaluation.Unchanged && implicit.Constructor == nil
		mayAdapt := s.Caution > 0 && file.ConstantOf(value) != nil
		c.isNeeded = c.isNeeded || !isAlike || mayAdapt || !rules.IsExact(file, value) || !s.rules.StandsAlone(file, value)
		c.cast = rules.Cast(from, to)
		canCast = canCast && c.cast != "" && rules.Change(from, to, nil) != evaluation.Testing
	}
	if !canCast || !c.isNeeded {
		c.cast = ""
	}
	return c
}

// isTypedPlace reports whether the place of a node converts any value to the node's own type, and to no other.
func (s *site) isTypedPlace(files []*model.File, node syntax.Node) bool {
	slot := evaluation.WithParens(node)
	return !slices.ContainsFunc(files, func(file *model.File) bool {
		implicit, isConverted := file.ConversionOf(node)
		return isConverted && !implicit.To.Identical(file.TypeOf(node)) || !s.declaresType(file, slot)
	})
}

func (s *site) declaresType(file *model.File, slot syntax.Node) bool {
	switch parent := slot.Parent(); parent.Kind() {
	case syntax.KindVarDecl, syntax.KindParam:
		return parent.Type().Exists() && parent.Value() == slot
	case syntax.KindAssign:
		return parent.Op() == syntax.Assign && parent.Value() == slot
	case syntax.KindArrayType:
		return true // a length is the same in any type
	case syntax.KindReturn:
		return slot != s.value && !isInLambda(slot, slot.Tree.Root())
	case syntax.KindList:
		call := parent.Parent()
		if call.Kind() != syntax.KindCall {
			return false
		}
		callee := file.SymbolOf(call.Operand()).Resolved()
		isPlain := callee != nil && (callee.Kind == model.Function || callee.Kind == model.Method) && callee.File != nil
		return isPlain && len(callee.TypeParams()) == 0 && !callee.Type.Underlying().IsVariadic() && !callee.Node().Has(syntax.FlagComptime)
	}
	return false
}

// isSelectedFrom reports whether a node is the operand of a member.
func isSelectedFrom(node syntax.Node) bool {
	slot := evaluation.WithParens(node)
	return slot.Parent().Kind() == syntax.KindMember && slot.Parent().Operand() == slot
}

// cast returns an operand with a conversion's cast. The type is spelled as the declaration spells it, if it does.
func (s *site) cast(value operand, c conversion, written syntax.Node) operand {
	shape := s.language.ParseFragment(source.NewFile("cast", c.cast), model.ExpressionFragment).Root().At(0)
	variable := shape.Tree.NodeAt(0)
	rest := c.cast[variable.Span().End:]
	code := compose.Text(rest)
	if start, endsWithType := strings.CutSuffix(rest, " "+s.language.FormatType(c.to)); endsWithType && written.Exists() {
		code = compose.Join(compose.Text(start+" "), s.carried(written))
	}
	return operand{compose.Join(value.at(s.language, variable), code), shape, shape.Kind() == syntax.KindCast}
}
