package ownership

import (
	"slices"

	"ex/compiler/model"
	"ex/compiler/syntax"
	"ex/transformers/js/internal/forms"
)

// A loan gives a value to some variables or parameters without sharing it.
type loan struct {
	file      *model.File
	value     syntax.Node
	borrowers []*model.Symbol
	// isOfElements says that the borrowers get the elements of the value, one after another.
	isOfElements bool
}

// loans returns every loan that is safe.
func (s *scanner) loans() []loan {
	var loans []loan
	lend := func(at site, value syntax.Node, last syntax.NodeID, borrowers ...*model.Symbol) {
		value = value.Unparen()
		if !value.Exists() || !forms.Of(at.file.TypeOf(value)).May(forms.Changeable) || slices.ContainsFunc(borrowers, s.cannotBorrow) {
			return
		}
		isOfElements := at.node.Kind() == syntax.KindForIn || isBuiltInCall(at)
		if !isOfElements && IsSelection(at.file, value) {
			return
		}
		from := s.originOf(at.file, value)
		if from.root == nil && !from.isField || s.mayChange(at.file, from, value.ID, last) {
			return
		}
		// What a `let` has borrowed is safe only as far as its own last use.
		if kind := at.node.Kind(); (kind == syntax.KindVarDecl || kind == syntax.KindMatch) && s.mayBorrowBriefly(from.root) {
			return
		}
		if conversion, converts := at.file.ConversionOf(value); !converts || keepsValue(at.file.TypeOf(value), conversion.To) {
			loans = append(loans, loan{at.file, value, borrowers, isOfElements})
		}
	}
	for _, at := range s.lenders {
		switch node := at.node; node.Kind() {
		case syntax.KindCall:
			if !isBuiltInCall(at) {
				s.eachArgument(at, func(value syntax.Node, param *model.Symbol) { lend(at, value, node.ID, param) })
			} else if params, ok := elementParams(at); ok {
				lend(at, receiverOf(node), node.ID, params...)
			}
		case syntax.KindVarDecl:
			if symbol := at.file.SymbolOf(node); symbol != nil && symbol.Kind != model.Field {
				lend(at, withoutFallback(node.Value()), s.endOfLife(node, symbol), symbol)
			}
		default:
			if variables, end, ok := patternOf(at); ok {
				lend(at, node.Value(), end.ID, variables...)
			}
		}
	}
	return loans
}

func isBuiltInCall(at site) bool {
	return at.node.Kind() == syntax.KindCall && forms.IsBuiltInType(forms.Meaning(at.file, at.node.Operand()).Parent)
}

// elementParams returns the parameters that get the elements in a call such as `items.map(item => …)`.
func elementParams(at site) (params []*model.Symbol, ok bool) {
	method := forms.Meaning(at.file, at.node.Operand())
	lambda := at.node.Args().At(at.node.Args().Len() - 1)
	declared := method.Type.Params()
	function := forms.Find(declared[len(declared)-1], forms.Function)
	if forms.Of(at.file.TypeOf(receiverOf(at.node)))&^forms.None != forms.List || forms.ChangesSelf(method) {
		return nil, false
	}
	for index := range lambda.Params().Len() {
		if param := lambda.Params().At(index); isElement(function.Params()[index], method) {
			if param.Kind() != syntax.KindParam {
				return nil, false
			}
			params = append(params, at.file.SymbolOf(param))
		}
	}
	return params, !slices.Contains(params, nil)
}

// keepsValue reports whether a conversion gives the very value, and does not put it or its parts into a new one.
func keepsValue(from, to *model.Type) bool {
	return !forms.Of(to).May(forms.Result|forms.Struct) || forms.Of(to)&^forms.None == forms.Struct &&
		forms.Find(from, forms.Struct).Symbol() == forms.Find(to, forms.Struct).Symbol()
}

// withoutFallback returns `rows[key]` for `rows[key] or []`.
func withoutFallback(value syntax.Node) syntax.Node {
	if value.Kind() == syntax.KindBinary && forms.IsOperator(value, "or") {
		return value.Left()
	}
	return value
}

func (s *scanner) cannotBorrow(symbol *model.Symbol) bool {
	v := s.variables[symbol]
	return !symbol.Is(model.Local) || symbol.Is(model.Static) || v != nil && (v.captured || len(v.writes) > 0 || len(v.values) > 0)
}

func (s *scanner) mayBorrowBriefly(symbol *model.Symbol) bool {
	return symbol != nil && symbol.Node().Kind() == syntax.KindVarDecl && !s.cannotBorrow(symbol)
}

// endOfLife returns the end of the last statement of a variable's block that uses it.
// An assignment stores only after it has read all that it needs, so there the life ends just before.
func (s *scanner) endOfLife(declaration syntax.Node, symbol *model.Symbol) syntax.NodeID {
	v := s.variables[symbol]
	if v == nil || len(v.uses) == 0 {
		return declaration.ID
	}
	statement := declaration.Tree.Node(slices.Max(v.uses))
	for statement.Parent().Exists() && statement.Parent() != declaration.Parent() {
		statement = statement.Parent()
	}
	if statement.Kind() == syntax.KindAssign && statement.Target().Kind() != syntax.KindTuple {
		return statement.ID - 1
	}
	return statement.ID
}

// eachArgument visits the receiver and the arguments of a call whose function is known and is done when it returns.
func (s *scanner) eachArgument(at site, visit func(value syntax.Node, param *model.Symbol)) {
	operand := at.node.Operand()
	callee := forms.Meaning(at.file, operand)
	if callee.Node().Kind() != syntax.KindFuncDecl || callee.Node().Has(syntax.FlagAsync) || s.overridden[callee] {
		return
	}
	if callee.Kind == model.Method && !callee.Is(model.Static) {
		receiver := receiverOf(at.node)
		if len(forms.Alternatives(at.file.TypeOf(receiver))) != 1 || at.file.TypeOf(receiver).Kind() == model.ParamType {
			return
		}
		if !forms.ChangesSelf(callee) {
			if self := s.receivers[callee]; self != nil {
				visit(receiver, self)
			} else {
				s.lent[receiver.Unparen()] = true // the method does not look at it
			}
		}
	}
	params := forms.Params(callee)
	for index, position := range forms.Positions(at.node.Args(), params) {
		if position < len(params) && !params[position].Node().Has(syntax.FlagVariadic) {
			visit(forms.ValueOf(at.node.Args().At(index)), params[position])
		}
	}
}

// patternOf returns the variables that a `for`, a `match` or a `let` with a pattern binds, and the node that their
// life ends with. It is not ok if one of them would be a new value that holds parts of the matched one.
func patternOf(at site) (variables []*model.Symbol, end syntax.Node, ok bool) {
	patterns := []syntax.Node{at.node.Pattern()}
	end = at.node
	ok = true
	switch at.node.Kind() {
	case syntax.KindForIn:
		ok = !forms.Of(at.file.TypeOf(at.node.Value())).May(forms.Map) || at.node.Pattern().Kind() == syntax.KindTuple
	case syntax.KindSwitch:
		for arm := range at.node.Items().Children() {
			patterns = append(patterns, arm.Items())
		}
	default:
		end = end.Parent()
		for end.Kind() == syntax.KindBinary || end.Kind() == syntax.KindParen {
			end = end.Parent()
		}
	}
	for _, pattern := range patterns {
		variables = append(variables, forms.PatternVariables(at.file, pattern)...)
	}
	isRest := func(variable *model.Symbol) bool { return variable.Node().Parent().Kind() == syntax.KindRest }
	return variables, end, ok && !slices.ContainsFunc(variables, isRest)
}

// grant makes the loans, and passes the depth of each value on to its borrowers, and to theirs.
func (f *Facts) grant(pending []loan) {
	for _, each := range pending {
		f.lent[each.value] = true
		if root := f.originOf(each.file, each.value).root; root != nil {
			v := f.variable(root)
			v.loans = append(v.loans, each)
		}
	}
	for len(pending) > 0 {
		each := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		depth := f.originOf(each.file, each.value).depth
		if each.isOfElements {
			depth = depth.inner()
		}
		for _, borrower := range each.borrowers {
			if v := f.variable(borrower); depth > v.depth {
				v.depth = depth
				pending = append(pending, v.loans...)
			}
		}
	}
}

// isExclusive reports whether a variable only ever holds new values, and nothing else sees one before its last change.
//
//	let mut squares = []
//	for n in 0..10 { squares.push(n * n) }
//	return squares
func (f *Facts) isExclusive(symbol *model.Symbol, v *variable) bool {
	declaration := symbol.Node()
	if v.reachable || v.nested || v.isMovedInto || declaration.Kind() != syntax.KindVarDecl || !isNew(symbol.File, declaration.Value()) {
		return false
	}
	for _, statement := range v.values {
		if statement.Op() != syntax.Assign || statement.Target().Kind() != syntax.KindIdent || !isNew(symbol.File, statement.Value()) {
			return false
		}
	}
	for _, id := range v.uses {
		if use := declaration.Tree.Node(id); !isLookedAt(symbol.File, v, use) && mayChangeAfter(v, use, declaration) {
			return false
		}
	}
	return true
}

// isNew reports whether an expression gives a value that nothing else holds.
func isNew(file *model.File, value syntax.Node) bool {
	value = value.Unparen()
	switch value.Kind() {
	case syntax.KindArrayLit, syntax.KindTuple, syntax.KindStructLit:
		return true
	case syntax.KindCall:
		callee := forms.Meaning(file, value.Operand())
		if callee == nil || callee.Kind != model.Method {
			return forms.IsBuiltInType(callee)
		}
		return forms.IsBuiltInType(callee.Parent) && forms.Of(callee.Type.Result()).Is(forms.List|forms.Set)
	}
	return false
}

// isLookedAt reports whether a use of a variable is over before the variable next changes, and keeps nothing.
func isLookedAt(file *model.File, v *variable, use syntax.Node) bool {
	parent := use.Parent()
	last := parent.ID
	switch parent.Kind() {
	case syntax.KindAssign:
		return parent.Target() == use
	case syntax.KindMember:
		if method := file.SymbolOf(parent); method != nil && method.Kind == model.Method {
			if !forms.IsBuiltInType(method.Parent) || parent.Parent().Kind() != syntax.KindCall {
				return false
			}
			last = parent.Parent().ID - 1
		}
	case syntax.KindIndex:
		if parent.Operand() != use {
			return false
		}
	case syntax.KindForIn:
	case syntax.KindBinary:
		if parent.Op() != syntax.Equal && parent.Op() != syntax.NotEqual && !forms.IsOperator(parent, "in") {
			return false
		}
	default:
		return false
	}
	return !anyBetween(v.writes, use.ID, last)
}

func mayChangeAfter(v *variable, use, declaration syntax.Node) bool {
	if use.Parent().Kind() == syntax.KindReturn {
		return false
	}
	first := use.ID
	for node := use; node.Exists() && node != declaration.Parent(); node = node.Parent() {
		if kind := node.Kind(); kind == syntax.KindForIn || kind == syntax.KindWhile || kind == syntax.KindLoop {
			first = node.Earliest()
		}
	}
	return v.writes[len(v.writes)-1] >= first
}
