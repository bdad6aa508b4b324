package assist

import (
	"ex/compiler/model"
	"ex/compiler/syntax"
	"ex/internal/host"
)

// A slot is what the code around a name asks of it.
type slot struct {
	// want is the type that is expected, if one is.
	want *model.Type
	// name is that of the parameter or the field that the value would fill.
	name string
	// isStatement says that the value is not used.
	isStatement bool
	// taken has the labels of the other arms, if the value is a label of a switch.
	taken map[string]bool
}

// slotOf returns the slot of the path that ends in a name.
func slotOf(place Place, name syntax.Node) slot {
	if name.Kind() != syntax.KindIdent && name.Kind() != syntax.KindMember || IsType(name) {
		return slot{}
	}
	value := name
	if name.Kind() == syntax.KindIdent && Qualifier(name).Exists() {
		value = name.Parent()
	}
	if parent := value.Parent(); parent.Kind() == syntax.KindCall && parent.Operand() == value {
		value = parent
	}
	found := slot{want: place.Expected(value), isStatement: IsStatement(value)}
	switch parent := Around(value); {
	case parent.Kind() == syntax.KindBinary && parent.Right() == value && parent.Op() != syntax.AndAnd && parent.Op() != syntax.OrOr:
		found.want = place.TypeOf(parent.Left())
	case parent.Kind() == syntax.KindFieldInit && parent.Name() == value:
		return slot{}
	case parent.Kind() == syntax.KindFieldInit:
		found.name = parent.Name().Text()
	case parent.Kind() == syntax.KindAssign && parent.Value() == value && parent.Target().Kind() == syntax.KindMember:
		found.name = parent.Target().Name().Text()
	case parent.Kind() == syntax.KindCall && parent.Operand() != value:
		// A call that is half typed lacks arguments, so the check has not paired them with parameters.
		if param, isKnown := parameterOf(place, parent, value); isKnown {
			found.name = param.Name
			found.want = param.Type
		}
	case parent.Kind() == syntax.KindCase && parent.Items().Contains(value):
		found.want = place.TypeOf(Around(parent).Value())
		found.taken = otherLabels(Around(parent), value)
	}
	return found
}

// otherLabels returns the last name of each label of a switch that is a plain name or a path, but for one label.
func otherLabels(choice, own syntax.Node) map[string]bool {
	names := map[string]bool{}
	for arm := range choice.Items().Children() {
		for label := range arm.Items().Children() {
			switch {
			case label == own:
			case label.Kind() == syntax.KindMember:
				names[label.Name().Text()] = true
			case label.Kind() == syntax.KindIdent:
				names[label.Text()] = true
			}
		}
	}
	return names
}

func parameterOf(place Place, call, argument syntax.Node) (param host.Candidate, isKnown bool) {
	callees := place.Callees(call)
	if len(callees) != 1 {
		return param, false
	}
	index := ActiveParameter(call, callees[0], argument.Span().Start)
	if index >= len(callees[0].Params) {
		return param, false
	}
	return callees[0].Params[index], true
}

// fit tells how well a symbol of a type suits the slot. A function does if its result does.
func (s slot) fit(place Place, symbol *model.Symbol, t *model.Type) Fit {
	switch {
	case symbol == nil:
		return Indirect
	case s.isStatement && s.want == nil:
		isInert := symbol.Kind == model.Case || symbol.Kind.IsType() || symbol.Kind == model.Constant && !symbol.Is(model.Local)
		if isInert {
			return Misfit
		}
		return Indirect
	case s.want.Underlying() == nil || t.Underlying() == nil:
		return Indirect
	}
	if function := t.Underlying(); function.Kind() == model.FunctionType && s.want.Underlying().Kind() != model.FunctionType {
		t = function.Result()
		if t.Underlying() == nil {
			return Indirect
		}
	}
	fit := place.Fit(s.want, t)
	if symbol.Kind.IsType() && t.Underlying().Kind() == model.PrimitiveType {
		return Misfit // the name of such a type starts no value
	}
	return fit
}
