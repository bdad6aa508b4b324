package inline

import (
	"fmt"
	"slices"

	"ex/compiler/internal/evaluation"
	"ex/compiler/internal/kw"
	"ex/compiler/model"
	"ex/compiler/source"
	"ex/compiler/syntax"
)

// An argument is what one call gives for a parameter.
type argument struct {
	*parameter
	// value is absent for a receiver that is not written. Files are its analyses: the body's for a default value.
	value syntax.Node
	files []*model.File
	// isDefault says that the value is the parameter's own.
	isDefault bool
	// isHeld says that it is evaluated before the statement, into a variable.
	isHeld bool
}

// bind returns the arguments of the call in the order in which they are evaluated, with the receiver first.
func (s *site) bind() (all []*argument, obstacle string) {
	callee := s.Node.Operand()
	operand := callee.Tree.Node(0)
	if callee.Kind() == syntax.KindMember && isValue(s.Files[0], callee.Operand()) {
		operand = callee.Operand()
	}
	switch {
	case callee.Kind() != syntax.KindMember && callee.Kind() != syntax.KindIdent, callee.Op() == syntax.QuestionDot, s.Node.Op() == syntax.QuestionDot,
		evaluation.RulesOf(s.language).IsConditional(s.Node.Args()) && s.Node.Args().Exists(), operand.Exists() && operand.Token().Kind == kw.Super, contains(operand, isOptionalLink):
		return nil, "it is no plain call"
	case s.receiver != nil && (operand.Exists() || callee.Kind() == syntax.KindIdent):
		all = append(all, &argument{parameter: s.receiver, value: operand, files: s.Files})
	case s.receiver != nil && len(s.receiver.all()) > 0:
		return nil, "it has no receiver"
	case operand.Exists() && !isPath(operand):
		return nil, fmt.Sprintf("`%s` would not be evaluated", brief(operand))
	}
	given := map[*parameter]bool{}
	for position, node := range slices.Collect(s.Node.Args().Children()) {
		if node.Kind() == syntax.KindFieldInit {
			position = slices.IndexFunc(s.params, func(param *parameter) bool { return param.node.Name().Text() == node.Name().Text() })
			node = node.Value()
		}
		if position < 0 || position >= len(s.params) || node.Kind() == syntax.KindUnary && node.Op() == syntax.Ellipsis {
			return nil, fmt.Sprintf("analysis cannot tell which parameter `%s` is for", brief(node))
		}
		given[s.params[position]] = true
		all = append(all, &argument{parameter: s.params[position], value: node, files: s.Files})
	}
	for _, param := range s.params {
		value := param.node.Value()
		switch {
		case given[param]:
		case !value.Exists():
			return nil, fmt.Sprintf("it has no argument for `%s`", param.node.Name().Text())
		case s.acts(s.files, value) || s.readsState(s.files, value) || usesLocal(s.files[0], value):
			return nil, fmt.Sprintf("the default value of `%s` is no constant", param.node.Name().Text())
		default:
			all = append(all, &argument{parameter: param, value: value, files: s.files, isDefault: true})
		}
	}
	return all, ""
}

func isOptionalLink(node syntax.Node) bool { return node.Op() == syntax.QuestionDot }

// isValue reports whether an operand is no namespace and no type.
func isValue(file *model.File, node syntax.Node) bool {
	symbol := file.SymbolOf(node).Resolved()
	return symbol == nil || symbol.Kind != model.Namespace && !symbol.Kind.IsType()
}

func usesLocal(file *model.File, node syntax.Node) bool {
	for use := range file.ReferencesIn(node) {
		if use.Symbol.Is(model.Local) {
			return true
		}
	}
	return false
}

// isPath reports whether a node is a name, or a member of a path.
func isPath(node syntax.Node) bool {
	for node.Kind() == syntax.KindMember {
		node = node.Operand()
	}
	return node.Kind() == syntax.KindIdent
}

// withoutAddress returns what an address is taken of, and any other node itself.
func withoutAddress(node syntax.Node) syntax.Node {
	if inner := node.Unparen(); inner.Kind() == syntax.KindUnary && inner.Op() == syntax.Ampersand {
		return inner.Operand()
	}
	return node
}

// typeIn returns the type of an argument's parameter in one of the argument's analyses.
func (s *site) typeIn(file *model.File, a *argument) *model.Type {
	name := s.Node.Operand()
	if a.isDefault { // its analyses are those of the function's file, and not the caller's
		name = s.declaration
	}
	function := file.SymbolOf(name).Resolved()
	if !a.node.Exists() {
		return function.Parent.Type
	}
	return function.Params()[a.index].Type
}

// isShared reports whether a value leads to storage that other values can lead to.
func isShared(t *model.Type) bool {
	t = t.Underlying()
	return t.Kind() == model.PointerType || t.Symbol() != nil && t.Symbol().Kind == model.Class
}

// isBorrowed reports whether the function works on the argument itself, and not on a copy.
func (s *site) isBorrowed(a *argument) bool {
	isReference := s.typeIn(a.files[0], a).Underlying().Kind() == model.ReferenceType
	if a.parameter != s.receiver {
		return isReference
	}
	return !isShared(a.files[0].TypeOf(a.value.Unparen())) && (isReference || a.node.Has(syntax.FlagMutable))
}

func (s *site) isCopiedThroughPointer(a *argument) bool {
	t := s.typeIn(a.files[0], a)
	isByValue := !isShared(t) && t.Underlying().Kind() != model.ReferenceType
	return a.parameter == s.receiver && isByValue && a.files[0].TypeOf(a.value.Unparen()).Underlying().Kind() == model.PointerType
}

// isFixedPlace reports whether a path names the same storage whatever the call does.
func (s *site) isFixedPlace(node syntax.Node) bool {
	for node = node.Unparen(); node.Kind() == syntax.KindMember; node = node.Operand().Unparen() {
		if operand := node.Operand().Unparen(); isShared(s.Files[0].TypeOf(operand)) {
			return operand.Kind() == syntax.KindIdent && !s.isChangedBy(s.Files, operand, s.Node.Args())
		}
	}
	return node.Kind() == syntax.KindIdent
}

// isSteady reports whether an argument with no side effect has the same value whatever the call does.
func (s *site) isSteady(a *argument) bool {
	switch place := withoutAddress(a.value); {
	case a.isDefault:
		return true
	case place != a.value || s.isBorrowed(a):
		return s.isFixedPlace(place)
	case a.parameter == s.receiver:
		return !s.isChangedBy(s.Files, a.value, s.Node.Args())
	}
	return !s.isChangedBy(s.Files, a.value, s.Node)
}

// needsVariable reports whether an argument cannot be written where its parameter is used, whatever the others do.
func (s *site) needsVariable(a *argument) bool {
	uses := a.all()
	value := a.value.Unparen()
	bodyActs := func(node syntax.Node) bool { return s.acts(s.files, node) }
	isOnce := len(uses) == 1 && !s.isConditional(uses[0], s.code)
	isSimple := isPath(withoutAddress(value)) || a.files[0].ConstantOf(value) != nil && !contains(value, s.rules.HasIdentity) ||
		value.Kind() == syntax.KindLiteral && !s.rules.HasIdentity(value)
	isCopy := !s.isBorrowed(a) && (a.parameter != s.receiver || !isShared(a.files[0].TypeOf(value)) || isShared(s.typeIn(a.files[0], a)))
	switch {
	case a.isCaptured, isCopy && (a.isChanged || a.node.Has(syntax.FlagMutable) && a.parameter != s.receiver):
		return true
	case !isSimple && (len(uses) > 1 || s.Caution > 0 || contains(value, makesObject) && !isOnce && len(uses) > 0):
		return true
	case !value.Token().Kind.IsWord() && withoutAddress(value) == value && slices.ContainsFunc(uses, s.startsStatement):
		return true
	case s.acts(a.files, value):
		matters := func(node syntax.Node) bool {
			return bodyActs(node) || s.readsState(s.files, node) || s.MayFail(s.files, node)
		}
		return !isOnce || len(s.statements) > 0 || s.dropsValue || s.isAfter(uses[0], s.code, matters)
	case s.MayFail(a.files, value) && !slices.ContainsFunc(uses, func(use syntax.Node) bool { return s.isFirstThing(use) }):
		return !s.isBorrowed(a) || !s.isSteady(a)
	}
	return !s.isSteady(a) && slices.ContainsFunc(uses, func(use syntax.Node) bool { return s.isAfter(use, s.code, bodyActs) })
}

// isFirstThing reports whether a node of the body is sure to be evaluated, and before any side effect.
func (s *site) isFirstThing(use syntax.Node) bool {
	isDropped := s.dropsValue && s.value.Contains(use)
	return !isDropped && !s.isConditional(use, s.code) && !s.isAfter(use, s.code, func(node syntax.Node) bool { return s.acts(s.files, node) })
}

// startsStatement reports whether other code in the place of a name could continue the statement before it.
func (s *site) startsStatement(name syntax.Node) bool {
	for node := name; node.First() == name.First() && node != s.value; node = node.Parent() {
		if node.Parent().Kind() == syntax.KindBlock {
			return true
		}
	}
	return false
}

// holdInOrder marks the arguments that need a variable, and those that would be overtaken by a later one:
//
//	func sub(a : int, b : int) : int { return b - a }
//	sub(next(), next()) → var a = next(); next() - a
func (s *site) holdInOrder(all []*argument) {
	for index, a := range slices.Backward(all) {
		if !a.value.Exists() {
			continue
		}
		a.isHeld = a.isHeld || s.needsVariable(a)
		for _, later := range all[index+1:] {
			isUnaffected := a.isDefault || later.isDefault || !s.acts(s.Files, a.value) && (s.isBorrowed(a) || withoutAddress(a.value) != a.value) && s.isSteady(a)
			if !isUnaffected && s.interfere(s.Files, a.value, later.value) && (later.isHeld || !s.keepsOrder(a, later)) {
				a.isHeld = true
			}
		}
	}
}

// keepsOrder reports whether the body evaluates each use of one parameter before each of a later one,
// or hands both on in their order, as the call did.
func (s *site) keepsOrder(first, second *argument) bool {
	for _, a := range first.all() {
		for _, b := range second.all() {
			common := a
			for !common.Contains(b) {
				common = common.Parent()
			}
			isHandedOn := common.Kind() == syntax.KindList && a.Parent() == common && b.Parent() == common
			if a.First() > b.First() || common.Kind() == syntax.KindAssign || !evaluation.RulesOf(s.language).IsOrdered(common) && !isHandedOn {
				return false
			}
		}
	}
	return true
}

func brief(node syntax.Node) string { return source.Abridge(node.Text(), 40, "…") }
