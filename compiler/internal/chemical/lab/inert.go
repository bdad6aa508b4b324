package lab

import "ex/compiler/syntax"

// inert reports whether code cannot change the graph, whether it runs or not.
// Such code may stand under a condition that the evaluator cannot decide:
//
//	if(getenv("VERBOSE") != null) { printf("%s", job.getName().data()) }
func (e *Evaluator) inert(code syntax.Node) bool {
	return !e.holds(code, func(n syntax.Node) bool {
		if call, isCall := syntax.As[syntax.Call](n); isCall {
			name := call.Callee().LastName().Text()
			return e.mayCallScript(call) || !isIgnored(name) && !onlyReads(name)
		}
		switch n.Kind() {
		case syntax.KindAssign, syntax.KindReturn, syntax.KindBreak, syntax.KindContinue:
			return true
		case syntax.KindUnary:
			return n.Op() == syntax.PlusPlus || n.Op() == syntax.MinusMinus
		}
		return false
	})
}

// mayCallScript reports whether a call, which is not evaluated, may run a function that a script declares.
func (e *Evaluator) mayCallScript(call syntax.Call) bool {
	callee := call.Callee()
	for callee.Kind() == syntax.KindInstantiate {
		callee = callee.Operand()
	}
	name := callee.LastName().Text()
	if callee.Kind() != syntax.KindMember {
		_, isDeclared := e.lookup(name, callee)
		return isDeclared
	}
	root := callee
	for root.Kind() == syntax.KindMember {
		root = root.Operand()
	}
	switch receiver := e.valueOfName(root).(type) {
	case contextHandle, jobHandle, moduleHandle, text, *list:
		if root == callee.Operand() {
			// As in [Evaluator.method], only an extension can add to the methods of these.
			extension := e.find(name, callee)
			return extension != nil && extension.node.Receiver().Exists()
		}
	case importedFile:
		if receiver.file != nil && !receiver.file.IsManifest() {
			e.script(receiver.file) // for its functions to be known
		}
	}
	return e.functions[name]
}

// valueOfName returns what a declared name stands for, through any pointers. It returns nil for any other node.
func (e *Evaluator) valueOfName(node syntax.Node) value {
	if node.Kind() != syntax.KindIdent {
		return nil
	}
	stored, isDeclared := e.lookup(node.Text(), node)
	if !isDeclared {
		return nil
	}
	held := *e.slot(stored, node)
	if target, isPointer := held.(pointer); isPointer && uint(target.index) < uint(len(target.into.items)) {
		return target.into.items[target.index]
	}
	return held
}
