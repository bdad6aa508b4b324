package unused

import (
	"slices"

	"ex/compiler/model"
	"ex/compiler/module"
	"ex/compiler/syntax"
)

// A declaration is the vertex of a symbol of the target.
type declaration struct {
	vertex
	parent *vertex
	// finding is set if the declaration can be deleted by itself.
	finding *Finding
}

func (d *declaration) isListed() bool { return !d.reached && d.parent.reached }

// A spelling is the name of a declaration.
type spelling struct {
	text string
	of   *vertex
	// isOutward says that generated code can name it: it is at the top level, or a method.
	isOutward bool
}

// vertexOf returns the vertex of a symbol. What is not the target's to delete is always in use.
func (a *analysis) vertexOf(symbol *model.Symbol) *vertex {
	for symbol != nil && symbol.Is(model.Local) {
		symbol = symbol.Parent
	}
	if symbol == nil || symbol.File == nil || symbol.File.Module.Origin != module.Own || symbol.Kind == model.Namespace {
		return a.root
	}
	d := a.declarations[symbol.Node()]
	if d == nil {
		d = &declaration{parent: a.root}
		a.declarations[symbol.Node()] = d
	}
	return &d.vertex
}

// declare adds the target's symbols, and the uses that follow from what they are. It returns those that could be listed.
func (a *analysis) declare(program *model.Program) (deletable []*model.Symbol) {
	count := 0
	for file := range program.OwnFiles() {
		count += len(file.Symbols)
	}
	a.spellings = slices.Grow(a.spellings, count)
	for symbol := range program.Symbols() {
		v := a.vertexOf(symbol)
		if v == a.root {
			continue
		}
		d, parent := a.declarations[symbol.Node()], a.vertexOf(symbol.Parent)
		if parent != v {
			d.parent = parent
		}
		a.link(v, parent)
		a.link(v, a.vertexOf(symbol.Type.Named()))
		a.link(v, a.vertexOf(symbol.Target()))
		a.spellings = append(a.spellings, spelling{symbol.Name, v, isTopLevel(symbol) || symbol.Kind == model.Method})
		a.linkImplementation(program, symbol, v)
		switch kind := symbol.Node().Kind(); {
		case isEntry(symbol) || hasEffects(symbol):
			a.reach(v)
		case kind == syntax.KindImport || kind == syntax.KindImportItem: // listed as an import
		case isDeletable(symbol):
			deletable = append(deletable, symbol)
		case !sharesDeclaration(symbol):
			a.link(parent, v)
		}
	}
	return deletable
}

// describe prepares the findings of the symbols that nothing has reached so far.
func (a *analysis) describe(program *model.Program, symbols []*model.Symbol) {
	for _, symbol := range symbols {
		if d := a.declarations[symbol.Node()]; !d.reached && d.finding == nil {
			d.finding = &Finding{symbol.Kind.String(), program.QualifiedName(symbol), symbol.File.Module.ID, symbol.Span(), symbol.Node().Span()}
			a.described = append(a.described, d)
		}
	}
}

// linkImplementation keeps an impl while its type and its interface are both used,
// and a member while its type and the member that it implements are.
func (a *analysis) linkImplementation(program *model.Program, symbol *model.Symbol, v *vertex) {
	implemented := program.Implemented(symbol)
	switch {
	case symbol.Kind == model.Impl && len(implemented) == 0:
		a.link(a.vertexOf(symbol.Receiver()), v)
	case symbol.Kind == model.Impl:
		a.linkBoth(a.vertexOf(symbol.Receiver()), a.vertexOf(implemented[0]), v)
	case !symbol.Kind.IsType():
		holder := symbol.Parent
		if symbol.Is(model.Extension) {
			holder = symbol.Receiver()
		}
		for _, base := range implemented {
			a.linkBoth(a.vertexOf(holder), a.vertexOf(base), v)
		}
		for _, base := range symbol.Overrides() {
			a.link(v, a.vertexOf(base))
		}
	}
}

func isTopLevel(symbol *model.Symbol) bool {
	return symbol.Parent == nil || symbol.Parent.Kind == model.Namespace
}

// sharesDeclaration reports whether a symbol is a by-product of the declaration of another.
func sharesDeclaration(symbol *model.Symbol) bool {
	main := symbol.File.SymbolOf(symbol.Node())
	return main != nil && main != symbol && main.Node() == symbol.Node() && isDeletable(main)
}

// isDeletable reports whether deleting a symbol that nothing names leaves the program as it was. Fields and
// cases give a type its layout and values, and constructors and destructors run without being named.
func isDeletable(symbol *model.Symbol) bool {
	node := symbol.Node().Kind()
	if symbol.Name == "" || !node.IsDeclaration() && (node != syntax.KindMacro || symbol.Ident == 0) {
		return false
	}
	switch symbol.Kind {
	case model.Field, model.Case, model.Constructor, model.Destructor, model.Test:
		return false
	case model.Variable, model.Constant:
		return isTopLevel(symbol) && symbol.Node().Name().ID == symbol.Ident
	default:
		// Code outside the program may know a type's external methods by their order.
		return !symbol.Is(model.Generated) && (isTopLevel(symbol) || !symbol.Is(model.External))
	}
}

// hasEffects reports whether a global's initial value calls a function when the program starts.
func hasEffects(symbol *model.Symbol) bool {
	if symbol.Kind != model.Variable && symbol.Kind != model.Constant || symbol.Node().Has(syntax.FlagComptime) {
		return false
	}
	found := false
	symbol.Node().Value().Walk(func(n syntax.Node) bool {
		if n.Kind() == syntax.KindCall {
			callee := symbol.File.SymbolOf(n.Operand())
			found = found || callee == nil || !onlyMakesValue(callee.Resolved())
		}
		return !found && n.Kind() != syntax.KindLambda
	})
	return found
}

func onlyMakesValue(callee *model.Symbol) bool {
	return callee.Kind.IsType() || callee.Kind == model.Constructor || callee.Kind == model.Case ||
		callee.File != nil && callee.Node().Has(syntax.FlagComptime)
}

// exposeAPI reaches all that code outside the target can use: the libraries' public declarations,
// and the public members of every type that those hand out.
func (a *analysis) exposeAPI(program *model.Program, graph *module.Graph) {
	var pending []*model.Symbol
	exposed := map[*model.Symbol]bool{}
	expose := func(symbol *model.Symbol) {
		if !exposed[symbol] && a.vertexOf(symbol) != a.root && !symbol.Is(model.Local) {
			exposed[symbol], pending = true, append(pending, symbol)
		}
	}
	exposeMembers := func(owner *model.Symbol) {
		for _, member := range program.Members(owner) {
			// What implements an interface is used if that is.
			if member.Visibility == model.Public && (owner.Kind != model.Impl || len(member.Overrides()) == 0) {
				expose(member)
			}
		}
	}
	libraries := librariesOf(graph)
	for symbol := range program.Symbols() {
		switch {
		case !libraries[symbol.File.Module.Index] || !isTopLevel(symbol):
		case symbol.Kind == model.Impl && a.vertexOf(symbol.Receiver()) == a.root:
			exposeMembers(symbol)
		case symbol.Kind != model.Impl && symbol.IsPublic():
			expose(symbol)
		}
	}
	for ; len(pending) > 0; pending = pending[1:] {
		symbol := pending[0]
		a.reach(a.vertexOf(symbol))
		for _, owner := range append(program.Impls(symbol), symbol) {
			exposeMembers(owner)
		}
		target := symbol.Target()
		if expose(target); target != nil && target.Kind == model.Namespace {
			exposeMembers(target)
		}
		for _, t := range append(slices.Clip(symbol.Bases()), symbol.Type) {
			eachNamed(t, expose)
		}
	}
}

// librariesOf says for each module whether it is the target's, and others may import it. A file that is a module
// without a manifest is only a part of whatever imports it, unless the target names it or a library re-exports it.
func librariesOf(graph *module.Graph) []bool {
	libraries := make([]bool, len(graph.Modules))
	for _, root := range graph.Roots {
		libraries[root.Index] = root.Manifest == ""
	}
	for index, m := range slices.Backward(graph.Modules) {
		libraries[index] = m.Origin == module.Own && (libraries[index] || m.Manifest != "" && !m.Application)
		for _, i := range m.Imports {
			libraries[i.Module.Index] = libraries[i.Module.Index] || libraries[index] && i.Exported
		}
	}
	return libraries
}

// eachNamed visits the symbols that a type is built from.
func eachNamed(t *model.Type, visit func(*model.Symbol)) {
	seen := map[*model.Type]bool{nil: true}
	for pending := []*model.Type{t}; len(pending) > 0; pending = pending[1:] {
		if t = pending[0]; !seen[t] {
			seen[t], pending = true, append(append(pending, t.Elem), t.Args...)
			if t.Kind == model.NamedType {
				visit(t.Symbol)
			}
		}
	}
}
