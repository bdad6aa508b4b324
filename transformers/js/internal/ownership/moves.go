package ownership

import (
	"slices"

	"ex/compiler/model"
	"ex/compiler/syntax"
	"ex/transformers/js/internal/forms"
)

// A value is *moved* if it leaves a place that is assigned before anything can read it again. It then stays owned,
// which keeps each of these from copying a whole list:
//
//	names = names + [name]                                   // an append
//	let mut row = rows[key] or []; row.push(1); rows[key] = row // a value that is put back
//	names = added(names, name)                               // a value that is handed back, also through `?`

// An assignment is such a statement, with the innermost function around it that can outlive its surroundings.
type assignment struct {
	site
	escaping syntax.Node
}

// findMoves looks at each assignment, once all uses of variables are known.
func (s *scanner) findMoves() {
	for _, each := range s.assignments {
		s.site = each.site
		s.escaping = each.escaping
		statement := each.node
		target := statement.Target().Unparen()
		if !forms.Of(s.file.TypeOf(target)).May(forms.Changeable) || !s.isStablePlace(target) {
			continue
		}
		switch list := s.appendedList(statement); {
		case list.Exists():
			s.appended[statement] = list
			s.change(target, 1, statement)
			s.variable(s.rootOf(target)).isMovedInto = true
		case statement.Op() != syntax.Assign:
		case statement.Value().Kind() == syntax.KindIdent:
			s.putBack(statement)
		case statement.Value().Kind() == syntax.KindCall:
			s.handBack(statement, statement.Value())
		case isPropagatedCall(statement.Value()) && !isInTry(statement):
			// After an error the place is not assigned, but only a `catch` could still read it.
			s.handBack(statement, statement.Value().Operand())
		}
	}
}

// isPropagatedCall reports whether an expression has the form `f(…)?`.
func isPropagatedCall(node syntax.Node) bool {
	return node.Kind() == syntax.KindUnary && node.Op() == syntax.Question && node.Operand().Kind() == syntax.KindCall
}

func isInTry(node syntax.Node) bool {
	for node.Exists() && node.Kind() != syntax.KindTry {
		node = node.Parent()
	}
	return node.Exists()
}

// isStablePlace reports whether an expression is a variable or a part of one, and runs no code.
func (s *scanner) isStablePlace(place syntax.Node) bool {
	root := s.rootOf(place)
	isStable := root != nil && (!forms.IsSelf(root) || place.Kind() != syntax.KindIdent)
	place.Walk(func(node syntax.Node) bool {
		switch node.Kind() {
		case syntax.KindIdent, syntax.KindLiteral, syntax.KindParen, syntax.KindTuple, syntax.KindList:
		case syntax.KindMember, syntax.KindIndex:
			symbol := s.file.SymbolOf(node)
			isStable = isStable && node.Op() != syntax.QuestionDot && (symbol == nil || !symbol.Is(model.External))
		case syntax.KindBinary:
			isStable = isStable && forms.IsArithmetic(node.Op())
		default:
			isStable = false
		}
		return isStable
	})
	return isStable
}

// rootOf returns the variable that a place starts with, or nil.
func (s *scanner) rootOf(place syntax.Node) *model.Symbol {
	for VariableOf(s.file, place) == nil && (place.Kind() == syntax.KindMember || place.Kind() == syntax.KindIndex) {
		place = place.Operand().Unparen()
	}
	return VariableOf(s.file, place)
}

// isSamePlace reports whether an expression is written like a place, with names that mean the same.
func (s *scanner) isSamePlace(node, place syntax.Node) bool {
	node = node.Unparen()
	place = place.Unparen()
	if node.Kind() != place.Kind() || node.Op() != place.Op() || node.Len() != place.Len() || !node.Exists() {
		return !node.Exists() && !place.Exists()
	}
	for index := range node.Len() {
		if !s.isSamePlace(node.At(index), place.At(index)) {
			return false
		}
	}
	return node.Len() > 0 || node.Text() == place.Text() && forms.Meaning(s.file, node) == forms.Meaning(s.file, place)
}

// appendedList returns where an assignment reads the list that it makes longer, if it does that.
func (s *scanner) appendedList(statement syntax.Node) syntax.Node {
	none := syntax.Node{Tree: statement.Tree}
	target := statement.Target().Unparen()
	value := statement.Value()
	var list syntax.Node
	switch {
	case forms.Of(s.file.TypeOf(target))&^forms.None != forms.List:
		return none
	case statement.Op() != syntax.Assign:
		return target
	case value.Kind() == syntax.KindBinary && value.Op() == syntax.Plus:
		list = value.Left().Unparen()
	case value.Kind() == syntax.KindArrayLit && forms.IsSpread(value.Items().At(0)):
		list = value.Items().At(0).Operand().Unparen()
	default:
		return none
	}
	if fallback := list.Right(); withoutFallback(list) != list && fallback.Kind() == syntax.KindArrayLit && fallback.Items().Len() == 0 {
		list = list.Left().Unparen()
	}
	if !s.isSamePlace(list, target) {
		return none
	}
	return list
}

// putBack moves a value into a variable and back, if nothing can look at its place meanwhile.
func (s *scanner) putBack(statement syntax.Node) {
	value := statement.Value()
	place := statement.Target().Unparen()
	symbol := VariableOf(s.file, value)
	v := s.variables[symbol]
	if v == nil || !symbol.Is(model.Local) || v.nested || len(v.writes) == 0 || slices.Max(v.uses) != value.ID {
		return
	}
	declaration, block := bindingOf(symbol)
	if block != statement.Parent() {
		return
	}
	taken := withoutFallback(declaration.Value().Unparen()).Unparen()
	if !s.isSamePlace(taken, place) || s.isConverted(taken) || s.isConverted(value) || !s.isUnseen(place, symbol, declaration, statement) {
		return
	}
	s.lent[taken] = true
	s.lent[value] = true
	s.change(place, unlimited, declaration)
	s.changeVariable(symbol, unlimited, statement)
}

// bindingOf returns the `let` that gives a variable all of its value, and the block that then runs.
func bindingOf(variable *model.Symbol) (declaration, block syntax.Node) {
	declaration = variable.Node()
	if declaration.Kind() == syntax.KindVarDecl {
		return declaration, declaration.Parent()
	}
	switch binding := declaration.Parent(); {
	case binding.Kind() != syntax.KindMatch || forms.Of(variable.File.TypeOf(binding.Value())).May(forms.Result):
		return declaration, syntax.Node{}
	case binding.Parent().Kind() == syntax.KindIf:
		return binding, binding.Parent().Then()
	default:
		return binding, binding.Parent()
	}
}

func (s *scanner) isConverted(value syntax.Node) bool {
	conversion, converts := s.file.ConversionOf(value)
	return converts && !keepsValue(s.file.TypeOf(value), conversion.To)
}

// maxWindow is the most nodes that can stand between taking a value and putting it back. It keeps the search linear.
const maxWindow = 400

// isUnseen reports whether the code from a variable's declaration to a statement always reaches that statement,
// and can neither read a place nor make its text mean another.
func (s *scanner) isUnseen(place syntax.Node, holder *model.Symbol, declaration, statement syntax.Node) bool {
	first := declaration.ID + 1
	last := statement.Earliest() - 1
	if last > first+maxWindow {
		return false
	}
	root := s.rootOf(place)
	isPrivate := s.isPrivate(place)
	names := namesIn(place)
	for id := first; id <= last; id++ {
		node := statement.Tree.Node(id)
		switch {
		case mayLeave(node), assignsSeveral(node), node.Kind() == syntax.KindIdent && VariableOf(s.file, node) == root:
			return false
		case isPrivate:
		case s.mayRunOtherCode(node), node.Kind() == syntax.KindMember && names[node.Name().Text()] && s.rootOf(node) != holder:
			return false
		}
		if changed := s.rootOf(s.changedBy(node)); changed != nil && names[changed.Name] {
			return false
		}
	}
	return true
}

func namesIn(place syntax.Node) map[string]bool {
	names := map[string]bool{}
	place.Walk(func(node syntax.Node) bool {
		if node.Kind() == syntax.KindIdent {
			names[node.Text()] = true
		}
		return true
	})
	return names
}

// changedBy returns the place that a node assigns or calls a `mut self` method on, if there is one.
func (s *scanner) changedBy(node syntax.Node) syntax.Node {
	switch {
	case node.Kind() == syntax.KindAssign:
		return node.Target().Unparen()
	case forms.IsIncrement(node), node.Kind() == syntax.KindMember && forms.ChangesSelf(s.file.SymbolOf(node)):
		return node.Operand().Unparen()
	}
	return syntax.Node{Tree: node.Tree}
}

// assignsSeveral reports whether a node is an assignment for which [scanner.changedBy] has no one place to give.
func assignsSeveral(node syntax.Node) bool {
	return node.Kind() == syntax.KindAssign && node.Target().Unparen().Kind() == syntax.KindTuple
}

// mayLeave reports whether a node can keep the statements after it from running.
func mayLeave(node syntax.Node) bool {
	switch node.Kind() {
	case syntax.KindReturn, syntax.KindThrow, syntax.KindBreak, syntax.KindContinue, syntax.KindProvide:
		return true
	}
	return node.Op() == syntax.Question || node.Op() == syntax.QuestionDot
}

// mayRunOtherCode reports whether a node can call a function of the program, if only a `toString` or a `compare`.
func (s *scanner) mayRunOtherCode(node syntax.Node) bool {
	const primitive = forms.Bool | forms.Number | forms.Text
	switch node.Kind() {
	case syntax.KindCall:
		callee := forms.Meaning(s.file, node.Operand())
		return callee == nil || !forms.IsBuiltInType(callee.Parent) || TakesFunction(callee) || callee.Name == "join"
	case syntax.KindBinary:
		isOrder := syntax.Equal <= node.Op() && node.Op() <= syntax.Greater && node.Op() != syntax.Equal && node.Op() != syntax.NotEqual
		return isOrder && !forms.Of(s.file.TypeOf(node.Left())).Is(primitive)
	case syntax.KindStructLit:
		return true
	}
	isEmbedded := node.Parent().Kind() == syntax.KindTemplate
	return forms.IsOperator(node, "await") || isEmbedded && !forms.Of(s.file.TypeOf(node)).Is(primitive)
}

// isPrivate reports whether only the function that a place is written in can see it, or change what it means.
func (s *scanner) isPrivate(place syntax.Node) bool {
	isPrivate := true
	place.Walk(func(node syntax.Node) bool {
		if node.Kind() == syntax.KindMember && forms.Of(s.file.TypeOf(node.Operand())).May(mayBeClass) {
			isPrivate = false
		}
		if symbol := VariableOf(s.file, node); symbol != nil && symbol.Kind != model.Constant {
			isPrivate = isPrivate && symbol.Is(model.Local) && !symbol.Is(model.Static) && !forms.IsSelf(symbol) && !s.variable(symbol).nested
		}
		return isPrivate
	})
	return isPrivate
}

// handBack moves a value into a function that changes it, and out again where the function returns it.
func (s *scanner) handBack(statement, call syntax.Node) {
	place := statement.Target().Unparen()
	callee := forms.Meaning(s.file, call.Operand())
	if callee == nil || callee.Kind != model.Function || callee.Node().Has(syntax.FlagAsync) || s.indirect[callee.Name] {
		return
	}
	if s.isLibrary && callee.IsPublic() || !s.isPrivate(place) || s.isConverted(statement.Value()) {
		return
	}
	// A result cannot be owned, so its value can only be moved straight out of it, by `?`.
	if returnsResult(callee) != isPropagatedCall(statement.Value()) || s.mayRedirect(call, place) {
		return
	}
	s.eachArgument(s.here(call), func(arg syntax.Node, param *model.Symbol) {
		v := s.variables[param]
		if v == nil || len(v.writes) == 0 || v.nested || !s.isSamePlace(arg, place) || s.isConverted(arg) {
			return
		}
		// A second argument for the same place finds the write of the first.
		if anyBetween(s.variable(s.rootOf(place)).writes, call.Earliest(), call.ID) {
			return
		}
		s.lent[arg.Unparen()] = true
		s.lent[call] = true
		s.change(place, unlimited, call)
		s.returnOwned(callee, param)
	})
}

// mayRedirect reports whether the arguments of a call can make a place's text mean another:
//
//	rows[at] = added({ at += 1; 0 }, rows[at])
func (s *scanner) mayRedirect(call, place syntax.Node) bool {
	names := namesIn(place)
	mayRedirect := false
	call.Walk(func(node syntax.Node) bool {
		changed := s.rootOf(s.changedBy(node))
		mayRedirect = mayRedirect || assignsSeveral(node) || changed != nil && names[changed.Name]
		return !mayRedirect
	})
	return mayRedirect
}

// returnOwned lets a function take a parameter's value as it is owned, and return it so.
func (s *scanner) returnOwned(function, param *model.Symbol) {
	v := s.variables[param]
	if v.isMovedInto && s.givesOwned[function] {
		return
	}
	v.depth = unlimited
	v.isMovedInto = true
	s.givesOwned[function] = true
	returned := function.Type.Result()
	if returnsResult(function) {
		returned = returned.Underlying().Elem()
	}
	for _, id := range v.uses {
		use := function.File.Tree.Node(id)
		if isReturned(withOk(function.File, use)) && function.File.TypeOf(use).Identical(returned) {
			s.lent[use] = true
		}
	}
}

func returnsResult(function *model.Symbol) bool {
	return forms.Of(function.Type.Result()) == forms.Result
}

// withOk returns the `Ok(value)` around a value, or else the value.
func withOk(file *model.File, value syntax.Node) syntax.Node {
	call := value.Parent().Parent()
	if call.Kind() != syntax.KindCall || value.Parent() != call.Args() {
		return value
	}
	callee := forms.Meaning(file, call.Operand())
	if callee == nil || !callee.Is(model.Builtin) || callee.Name != "Ok" {
		return value
	}
	return call
}

// isReturned reports whether an expression's value is the result of its function.
func isReturned(node syntax.Node) bool {
	for parent := node.Parent(); ; node, parent = parent, parent.Parent() {
		switch parent.Kind() {
		case syntax.KindReturn:
			return true
		case syntax.KindFuncDecl:
			return parent.Body() == node
		case syntax.KindBlock:
			if parent.At(parent.Len()-1) != node {
				return false
			}
		case syntax.KindIf:
			if parent.Condition() == node {
				return false
			}
		default:
			return false
		}
	}
}
