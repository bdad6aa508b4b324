package ownership

import (
	"slices"

	"ex/compiler/model"
	"ex/compiler/syntax"
	"ex/transformers/js/internal/forms"
)

// A site is a node, with the declared function around it. That is nil in a default value and in top-level code.
type site struct {
	file     *model.File
	node     syntax.Node
	function *model.Symbol
}

// A scanner finds what each piece of code changes and calls.
type scanner struct {
	*Facts
	site
	// closure is the innermost function of any sort, and escaping the innermost that can outlive the code around it.
	closure, escaping syntax.Node
	// callers has the calls of declared functions. It goes by name, since a method can be replaced.
	callers    map[string][]site
	disturbing []site
	looking    []site
	overridden map[*model.Symbol]bool
	// lenders are the calls and the bindings that a value may be lent to.
	lenders     []site
	assignments []assignment
	isLibrary   bool
}

func (s *scanner) scanFile(file *model.File) {
	s.site = site{file: file}
	s.closure = file.Tree.Root()
	s.escaping = s.closure
	s.scan(s.closure)
}

func (s *scanner) here(node syntax.Node) site { return site{s.file, node, s.function} }

func (s *scanner) scan(node syntax.Node) {
	switch node.Kind() {
	case syntax.KindIdent:
		s.use(node)
		s.noteLook(node)
		return
	case syntax.KindFuncDecl, syntax.KindLambda, syntax.KindTestDecl, syntax.KindStructDecl, syntax.KindClassDecl, syntax.KindSchemaDecl,
		syntax.KindEnumDecl, syntax.KindInterfaceDecl:
		s.scanClosure(node)
		return
	}
	s.scanChildren(node)
	switch node.Kind() {
	case syntax.KindAssign:
		s.assign(node.Target().Unparen(), node)
		s.assignments = append(s.assignments, assignment{s.here(node), s.escaping})
	case syntax.KindUnary:
		if forms.IsIncrement(node) {
			s.assign(node.Operand().Unparen(), node)
		} else if forms.IsOperator(node, "await") {
			s.disturbing = append(s.disturbing, s.here(node))
		}
	case syntax.KindMember:
		s.noteLook(node)
		if forms.ChangesSelf(s.file.SymbolOf(node)) {
			s.changeReceiver(node)
		}
	case syntax.KindCall:
		s.call(node)
	case syntax.KindProvide:
		s.disturbing = append(s.disturbing, s.here(node))
	case syntax.KindVarDecl, syntax.KindForIn, syntax.KindSwitch, syntax.KindMatch:
		s.lenders = append(s.lenders, s.here(node))
	}
}

func (s *scanner) scanChildren(node syntax.Node) {
	for _, id := range node.ChildIDs() {
		if id != 0 {
			s.scan(node.Tree.Node(id))
		}
	}
}

func (s *scanner) scanClosure(node syntax.Node) {
	function := s.function
	closure := s.closure
	escaping := s.escaping
	s.closure = node
	if !s.isCalledAtOnce(node) {
		s.escaping = node
	}
	if node.Kind() != syntax.KindLambda {
		s.function = nil
	}
	if node.Kind() == syntax.KindFuncDecl {
		s.function = s.file.SymbolOf(node)
		if owner := s.function.Parent; owner != nil && owner.Kind == model.Interface && forms.Of(s.function.Type.Result()) != forms.Void {
			s.indirect[s.function.Name] = true
		}
		if forms.ChangesSelf(s.function) {
			s.changing[s.function.Name] = true
		} else if s.function.Kind == model.Method && s.function.Parent.Kind != model.Class {
			s.unchanging[s.function.Name] = true
		}
		for _, replaced := range s.function.Overrides() {
			s.overridden[replaced] = true
		}
	}
	s.scanChildren(node)
	s.function = function
	s.closure = closure
	s.escaping = escaping
}

// isCalledAtOnce reports whether a node is a function literal that a method such as `map` calls and does not keep.
func (s *scanner) isCalledAtOnce(node syntax.Node) bool {
	call := node.Parent().Parent()
	if node.Kind() != syntax.KindLambda || node.Has(syntax.FlagAsync) || call.Kind() != syntax.KindCall {
		return false
	}
	method := forms.Meaning(s.file, call.Operand())
	return method != nil && forms.IsBuiltInType(method.Parent) && TakesFunction(method) && call.Args().At(call.Args().Len()-1) == node
}

func (s *scanner) use(ident syntax.Node) {
	symbol := forms.Meaning(s.file, ident)
	if symbol != nil && symbol.Kind.IsCallable() {
		reference, _ := s.file.ReferenceOf(ident)
		if reference.Role == model.Read || reference.Symbol != nil && reference.Symbol.Kind == model.Field {
			s.indirect[symbol.Name] = true
		}
	}
	if !isVariable(symbol) || !symbol.Is(model.Local) || symbol.Ident == ident.ID {
		return
	}
	if forms.IsSelf(symbol) {
		s.receivers[symbol.Parent] = symbol
	}
	v := s.variable(symbol)
	v.uses = append(v.uses, ident.ID)
	v.nested = v.nested || !s.closure.Contains(symbol.Node())
	v.captured = v.captured || !s.escaping.Contains(symbol.Node())
}

func (s *scanner) assign(target, statement syntax.Node) {
	switch symbol := VariableOf(s.file, target); {
	case target.Kind() == syntax.KindTuple:
		for item := range target.Items().Children() {
			s.assign(item.Unparen(), statement)
		}
	case symbol != nil && forms.IsSelf(symbol):
		s.change(target, 1, statement)
	case symbol != nil:
		v := s.variable(symbol)
		v.values = append(v.values, statement)
	case target.Operand().Exists():
		s.change(target.Operand(), 1, statement)
	}
}

// changeReceiver notes the selection of a method that takes `mut self`.
func (s *scanner) changeReceiver(member syntax.Node) {
	depth := unlimited
	if forms.IsBuiltInType(s.file.SymbolOf(member).Parent) && s.file.TypeOf(member.Operand()).Underlying().Kind() != model.UnionType {
		depth = 1
	}
	at := member
	for at.Parent().Kind() == syntax.KindInstantiate {
		at = at.Parent()
	}
	if at.Parent().Kind() == syntax.KindCall {
		at = at.Parent()
	}
	s.change(member.Operand(), depth, at)
}

// change notes that a node changes a value in place, to some depth, and so changes all the values that hold it.
func (s *scanner) change(value syntax.Node, depth Depth, at syntax.Node) {
	for value = value.Unparen(); !(forms.Of(s.file.TypeOf(value)) &^ forms.None).Is(forms.Class); value = value.Operand().Unparen() {
		s.changedTypes[forms.Find(s.file.TypeOf(value), forms.Struct).Symbol()] = true
		if symbol := VariableOf(s.file, value); symbol != nil {
			s.changeVariable(symbol, depth, at)
			return
		}
		if value.Kind() != syntax.KindMember && value.Kind() != syntax.KindIndex {
			return
		}
		if value.Kind() == syntax.KindMember && forms.Of(s.file.TypeOf(value.Operand())).May(mayBeClass) {
			name := value.Name().Text()
			s.fields[name] = max(s.fields[name], depth)
			s.disturbing = append(s.disturbing, s.here(at))
		}
		depth = min(depth, unlimited-1) + 1
	}
}

func (s *scanner) changeVariable(symbol *model.Symbol, depth Depth, at syntax.Node) {
	v := s.variable(symbol)
	v.depth = max(v.depth, depth)
	index, _ := slices.BinarySearch(v.writes, at.ID)
	v.writes = slices.Insert(v.writes, index, at.ID)
	if !symbol.Is(model.Local) || !s.escaping.Contains(symbol.Node()) {
		v.reachable = true
	}
	v.sites = append(v.sites, s.here(at))
}

func (s *scanner) call(node syntax.Node) {
	callee := forms.Meaning(s.file, node.Operand())
	// On a union, the callee stands for methods that may do more than it does.
	if callee != nil && callee.Kind == model.Method && len(forms.Alternatives(s.file.TypeOf(receiverOf(node)))) > 1 {
		s.disturbing = append(s.disturbing, s.here(node))
	}
	switch {
	case callee == nil:
		s.disturbing = append(s.disturbing, s.here(node))
	case callee.Kind == model.Case:
	case callee.Kind.IsType() || callee.Kind == model.Constructor || forms.IsSelf(callee):
		s.callers["init"] = append(s.callers["init"], s.here(node))
	case !callee.Kind.IsCallable() || callee.Parent != nil && callee.Parent.Kind == model.Interface:
		s.disturbing = append(s.disturbing, s.here(node))
	case forms.IsStandard(callee) && (callee.Is(model.External) || forms.IsCore(callee)):
		switch last := node.Args().At(max(node.Args().Len()-1, 0)); {
		case s.isCalledAtOnce(last):
			s.lenders = append(s.lenders, s.here(node))
		case TakesFunction(callee) && last.Exists() && last.Kind() != syntax.KindLambda:
			s.disturbing = append(s.disturbing, s.here(node))
		}
	case callee.Is(model.External):
		s.disturbing = append(s.disturbing, s.here(node))
	default:
		s.callers[callee.Name] = append(s.callers[callee.Name], s.here(node))
		s.lenders = append(s.lenders, s.here(node))
	}
}

// spreadDisturbances makes each call of a function that holds a disturbance one too.
func (s *scanner) spreadDisturbances() {
	pending := s.disturbing
	for symbol, v := range s.variables {
		if v.reachable {
			pending = append(pending, v.sites...)
		}
		// Such a method is given a value that is owned, whether or not it changes all of it. Printing shares nothing.
		if forms.IsSelf(symbol) && (forms.ChangesSelf(symbol.Parent) || symbol.Parent.Name == "toString") {
			v.depth = unlimited
		}
	}
	for len(pending) > 0 {
		at := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		s.disturbances[at.file] = append(s.disturbances[at.file], at.node.ID)
		if at.function == nil {
			s.alwaysDisturbed = s.alwaysDisturbed || isInField(at.node)
			continue
		}
		name := at.function.Name
		s.alwaysDisturbed = s.alwaysDisturbed || name == "toString" || name == "compare"
		pending = append(pending, s.callers[name]...)
		delete(s.callers, name)
	}
	for _, nodes := range s.disturbances {
		slices.Sort(nodes)
	}
}

// isInField reports whether a node outside any declared function lies in the declaration of a type.
func isInField(node syntax.Node) bool {
	for ; node.Exists(); node = node.Parent() {
		if node.Kind().IsDeclaration() && node.Kind() != syntax.KindVarDecl {
			return node.Kind() != syntax.KindTestDecl
		}
	}
	return false
}
