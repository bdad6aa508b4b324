package rules

import (
	"slices"

	"ex/compiler/diag"
	"ex/compiler/model"
	"ex/compiler/module"
	"ex/compiler/parallel"
	"ex/compiler/syntax"
	"ex/compiler/view"
)

const codeUnreadParameter diag.Code = "W1903"

func unreadParameter() Rule {
	return Rule{
		Code:    codeUnreadParameter,
		Name:    "unread-parameter",
		Summary: "a parameter that nothing reads, of a function that is free to drop it",
		run:     findUnreadParameters,
		confirm: withoutBoundFunctions,
	}
}

func findUnreadParameters(p *pass) {
	for _, v := range p.declared() {
		param := v.Node()
		decl := param.Parent().Parent()
		if !v.isUnread() || decl.Kind() != syntax.KindFuncDecl || param.Parent() != decl.Params() {
			continue
		}
		if param.Has(syntax.FlagImplicit|syntax.FlagVariadic) || !decl.Body().Exists() || isStub(decl.Body()) {
			continue
		}
		if isInferredFrom(v.Type) || runsDestructor(v.Type) {
			continue
		}
		function := p.file.SymbolOf(decl)
		if function != nil && p.choosesParameters(function) {
			p.reportAbout(function, param, diag.New(codeUnreadParameter, v.Span(), "`%s` never reads its parameter `%s`", function.Name, v.Name))
		}
	}
}

// isInferredFrom reports whether a parameter may be there only to give a call its type argument.
func isInferredFrom(t *model.Type) bool {
	return t.Underlying().Kind() == model.ParamType && t.Underlying().Symbol().Parent.Kind.IsCallable()
}

// isStub reports whether a body plainly does nothing: it is empty, or only gives a literal.
func isStub(body syntax.Node) bool {
	if body.Kind() != syntax.KindBlock || body.Len() > 1 {
		return false
	}
	only := body.At(0)
	if only.Kind() == syntax.KindReturn {
		only = only.Value()
	}
	return !only.Exists() || only.Kind() == syntax.KindLiteral
}

// choosesParameters reports whether a function's own declaration leaves it free to have any parameters.
func (p *pass) choosesParameters(function *model.Symbol) bool {
	owner := function.Parent
	if owner != nil && (owner.Kind == model.Interface || owner.Kind == model.Impl) {
		return false
	}
	isBound := p.language.IsEntryPoint(function) || function.Is(model.External|model.WellKnown) || len(function.Overrides()) > 0
	// The arguments of a constructor tell it from the others.
	return !isBound && function.Kind != model.Constructor
}

// withoutBoundFunctions leaves out the findings about functions whose parameters other code relies on.
//
// Asking for all uses of each function would cost more than all rules together. Most uses are plainly calls,
// so only the other places that spell such a function's name are analyzed.
func withoutBoundFunctions(r *run, found []*finding) []*finding {
	isWanted := map[syntax.Name]bool{}
	for _, f := range found {
		isWanted[f.subject.Word] = true
	}
	files := r.view.Files()
	spelled := make([][]syntax.Node, len(files))
	parallel.Each(len(files), func(index int) { spelled[index] = spellingsBesideCalls(files[index], isWanted) })
	// A method can implement one of an interface by its shape alone.
	isRequired := map[syntax.Name]bool{}
	var doubtful []syntax.Node
	for index, file := range files {
		for _, name := range spelled[index] {
			if name.Parent().Parent().Parent().Kind() == syntax.KindInterfaceDecl {
				isRequired[name.Word()] = true
			} else if file.Module.Origin == module.Own {
				doubtful = append(doubtful, name)
			}
		}
	}
	isBound := r.boundAt(doubtful)
	isHandler := idleHandlers(files, found)
	return slices.DeleteFunc(found, func(f *finding) bool {
		return isBound[f.subject.Key()] || isHandler[f.node.Parent()] || f.subject.Kind == model.Method && isRequired[f.subject.Word]
	})
}

// idleHandlers returns the parameter lists of the plain functions that read none of several parameters, and that nothing calls.
// Such a list is the shape of a callback that is not registered yet:
//
//	func on_close(window : *Window, data : *void) { quit() }
func idleHandlers(files []*view.File, found []*finding) map[syntax.Node]bool {
	unread := map[syntax.Node]int{}
	candidates := map[syntax.Name][]syntax.Node{}
	for _, f := range found {
		list := f.node.Parent()
		unread[list]++
		if f.subject.Kind == model.Function && list.Len() > 1 && unread[list] == list.Len() {
			candidates[f.subject.Word] = append(candidates[f.subject.Word], list)
		}
	}
	for _, file := range files {
		if len(candidates) == 0 || file.Module.Origin != module.Own {
			continue
		}
		for call := range file.Tree.Nodes(syntax.KindCall) {
			callee := call.Operand().LastName()
			if callee.Exists() {
				delete(candidates, callee.Word())
			}
		}
	}
	isHandler := map[syntax.Node]bool{}
	for _, lists := range candidates {
		for _, list := range lists {
			isHandler[list] = true
		}
	}
	return isHandler
}

// spellingsBesideCalls returns the Idents of some words that are not called or imported.
func spellingsBesideCalls(file *view.File, isWanted map[syntax.Name]bool) []syntax.Node {
	var names []syntax.Node
	for name := range file.Tree.Nodes(syntax.KindIdent) {
		if isWanted[name.Word()] && !isCalledOrImported(name) {
			names = append(names, name)
		}
	}
	return names
}

func isCalledOrImported(name syntax.Node) bool {
	path := name
	for path.Parent().LastName() == name {
		path = path.Parent()
	}
	parent := path.Parent()
	switch parent.Kind() {
	case syntax.KindCall:
		return true
	case syntax.KindImportItem, syntax.KindExport, syntax.KindUsing:
		return !parent.Alias().Exists()
	}
	return false
}

// boundAt returns the functions that some names take as a value, override, or declare for one platform of several.
func (r *run) boundAt(names []syntax.Node) map[model.Key]bool {
	readings, err := r.view.ReadingsAt(names)
	if !r.succeeded(err) {
		return nil
	}
	isBound := map[model.Key]bool{}
	declaredAt := map[model.Key]syntax.Node{}
	for index, name := range names {
		for _, reading := range readings[index] {
			for use := range reading.File.ReferencesIn(name) {
				if !use.Symbol.Kind.IsCallable() {
					continue
				}
				key := use.Symbol.Key()
				other, isDeclared := declaredAt[key]
				if use.Role != model.Definition || isDeclared && other != name {
					isBound[key] = true
					continue
				}
				declaredAt[key] = name
				for _, overridden := range use.Symbol.Overrides() {
					isBound[overridden.Key()] = true
				}
			}
		}
	}
	return isBound
}
