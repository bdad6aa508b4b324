package ownership

import (
	"maps"
	"slices"

	"ex/compiler/model"
	"ex/compiler/syntax"
	"ex/transformers/js/internal/forms"
)

// A method with `mut self` changes its receiver in place without looking at the mark. Other code may share that
// value while the method runs, and then has to get a copy:
//
//	counter.tick(() => { before = counter }) // tick goes on changing counter, and must not change before
//
// So such a method tells the support library while it runs, if it can lead to code that sees more than its own values.

// IsWatched reports whether other code may take the receiver of a method with `mut self` while the method runs.
func (f *Facts) IsWatched(method *model.Symbol) bool {
	return forms.ChangesSelf(method) && method.Parent.Kind != model.Class && f.looksOutside[method.Name]
}

// isReachableSelf reports whether a variable is a `mut self` that other code may change under another name.
func (f *Facts) isReachableSelf(variable *model.Symbol) bool {
	return f.hasReachableReceiver && variable != nil && forms.IsSelf(variable) && forms.ChangesSelf(variable.Parent)
}

// noteLook notes a node that reads a changeable value which is not the function's own.
func (s *scanner) noteLook(node syntax.Node) {
	if s.function == nil || !forms.Of(s.file.TypeOf(node)).May(forms.Changeable) {
		return
	}
	symbol := VariableOf(s.file, node)
	isOuterVariable := symbol != nil && symbol.Kind != model.Constant && (symbol.File != s.file || !s.function.Node().Contains(symbol.Node()))
	if isOuterVariable || node.Kind() == syntax.KindMember && forms.Of(s.file.TypeOf(node.Operand())).May(mayBeClass) {
		s.looking = append(s.looking, s.here(node))
	}
}

// findWatched finds the functions that lead to such a node or to unknown code. None matters unless
// some receiver is reachable from elsewhere.
func (s *scanner) findWatched() {
	isReachable := false
	for _, v := range s.variables {
		isReachable = isReachable || v.depth == unlimited && (v.reachable || v.nested)
	}
	for _, depth := range s.fields {
		isReachable = isReachable || depth == unlimited
	}
	if !isReachable {
		return
	}
	s.hasReachableReceiver = true
	callers := maps.Clone(s.callers)
	pending := slices.Concat(s.looking, s.disturbing)
	for len(pending) > 0 {
		function := pending[len(pending)-1].function
		pending = pending[:len(pending)-1]
		if function != nil {
			s.looksOutside[function.Name] = true
			pending = append(pending, callers[function.Name]...)
			delete(callers, function.Name)
		}
	}
}
