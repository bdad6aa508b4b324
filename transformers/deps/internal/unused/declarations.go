package unused

import (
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
	// exposed is reached if it is part of a library's API.
	exposed vertex
}

func (d *declaration) isListed() bool { return !d.reached && d.parent.reached }

// A spelling is the name of a declaration.
type spelling struct {
	text string
	of   *vertex
	// isOutward says that generated code can name it: it is at the top level, or a method.
	isOutward bool
}

// A fileIndex has the declarations of one file. Configurations share trees, but not symbols.
type fileIndex struct {
	// positions has, for each node, its place in all plus one.
	positions []int32
	all       []*declaration
}

// index makes a declaration for each of the target's symbols that has none yet.
func (a *analysis) index(program *model.Program) {
	for file := range program.OwnFiles() {
		in := a.indexes[file.Tree]
		if in == nil {
			in = &fileIndex{positions: make([]int32, file.Tree.Size()), all: make([]*declaration, 0, len(file.Symbols))}
			a.indexes[file.Tree] = in
		}
		var spare []declaration
		for count, symbol := range file.Symbols {
			if symbol.Kind == model.Namespace || in.positions[symbol.Decl] != 0 {
				continue
			}
			if spare == nil {
				spare = make([]declaration, len(file.Symbols)-count)
			}
			spare[0].parent = a.root
			in.all, spare = append(in.all, &spare[0]), spare[1:]
			in.positions[symbol.Decl] = int32(len(in.all))
		}
	}
}

// declarationOf returns the declaration of a symbol, or the one around a local. It is nil for what is not
// the target's to delete.
func (a *analysis) declarationOf(symbol *model.Symbol) *declaration {
	for symbol != nil && symbol.Is(model.Local) {
		symbol = symbol.Parent
	}
	if symbol == nil || symbol.File == nil || symbol.File.Module.Origin != module.Own || symbol.Kind == model.Namespace {
		return nil
	}
	if in := a.indexes[symbol.File.Tree]; in.positions[symbol.Decl] != 0 {
		return in.all[in.positions[symbol.Decl]-1]
	}
	return nil
}

// vertexOf returns the vertex of a symbol. What has no declaration is always in use.
func (a *analysis) vertexOf(symbol *model.Symbol) *vertex {
	if d := a.declarationOf(symbol); d != nil {
		return &d.vertex
	}
	return a.root
}

// declare adds the target's symbols, and the uses that follow from what they are. It returns those that could be listed.
func (a *analysis) declare(program *model.Program) (deletable []*model.Symbol) {
	a.index(program)
	for symbol := range program.Symbols() {
		d := a.declarationOf(symbol)
		if d == nil {
			continue
		}
		v, parent := &d.vertex, a.vertexOf(symbol.Parent)
		if parent != v {
			d.parent = parent
		}
		a.link(v, parent)
		a.link(v, a.vertexOf(symbol.Type.Named()))
		a.link(v, a.vertexOf(symbol.Target()))
		a.linkImplementation(program, symbol, v)
		switch kind := symbol.Node().Kind(); {
		case program.Language.IsEntryPoint(symbol) || hasEffects(symbol):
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

// describe keeps the names of the symbols that nothing has reached so far, and prepares the findings of the deletable.
func (a *analysis) describe(program *model.Program, deletable []*model.Symbol) {
	for symbol := range program.Symbols() {
		if v := a.vertexOf(symbol); !v.reached {
			a.spellings = append(a.spellings, spelling{symbol.Name, v, isTopLevel(symbol) || symbol.Kind == model.Method})
		}
	}
	for _, symbol := range deletable {
		if d := a.declarationOf(symbol); !d.reached && d.finding == nil {
			d.finding = &Finding{symbol.Kind.String(), program.QualifiedName(symbol), symbol.File.Module.ID, symbol.Span(), symbol.Node().Span()}
			a.described = append(a.described, d)
		}
	}
}

// linkImplementation keeps an impl while its type and its interface are both used,
// and a member while its type and the member that it implements are.
func (a *analysis) linkImplementation(program *model.Program, symbol *model.Symbol, v *vertex) {
	if symbol.Kind == model.Function {
		return
	}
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
		return !symbol.Is(model.Generated|model.WellKnown) && (isTopLevel(symbol) || !symbol.Is(model.External))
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
