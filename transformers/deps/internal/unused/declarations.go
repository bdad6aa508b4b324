package unused

import (
	"cmp"
	"slices"

	"ex/compiler/model"
	"ex/compiler/module"
	"ex/compiler/syntax"
)

// A declaration is the vertex of the text that declares one of the target's symbols.
type declaration struct {
	vertex
	parent *vertex
	// exposed is reached if it is part of a library's API.
	exposed vertex
	// read is reached if it is a field whose value is taken.
	read vertex
	// symbols has one for each name that it declares. A macro can declare several.
	symbols []*model.Symbol
	// program is one that has it.
	program *model.Program
	// deletable is set if the declaration can be deleted by itself.
	deletable *model.Symbol
}

func (d *declaration) isListed() bool { return d.deletable != nil && !d.reached && d.parent.reached }

func (d *declaration) finding() Finding {
	symbol := d.deletable
	return Finding{
		Kind: symbol.Kind.String(), Name: d.program.QualifiedName(symbol), Module: symbol.File.Module.ID,
		At: symbol.Span(), Extent: symbol.Node().Span(), node: symbol.Node(),
	}
}

// addDeclarations adds the target's symbols, and the uses that follow from what they are.
// libraries has the IDs of the modules that have an API.
func (a *analysis) addDeclarations(files []*analyzedFile, libraries map[string]bool) {
	for _, file := range files {
		for _, symbol := range file.Symbols {
			if symbol.Kind != model.Namespace {
				a.declare(file.program, symbol)
			}
		}
	}
	for _, file := range files {
		for _, symbol := range file.Symbols {
			d := a.declarationOf(symbol)
			if d == nil {
				continue
			}
			a.linkDeclaration(symbol, d)
			if len(libraries) > 0 {
				a.linkExposure(symbol, d, libraries[file.Module.ID])
			}
		}
	}
}

func (a *analysis) declare(program *model.Program, symbol *model.Symbol) {
	d := a.declarations[symbol.Node()]
	if d == nil {
		d = &declaration{parent: a.root, program: program}
		a.declarations[symbol.Node()] = d
		a.ordered = append(a.ordered, d)
	}
	if !slices.ContainsFunc(d.symbols, func(other *model.Symbol) bool { return other.Name == symbol.Name }) {
		d.symbols = append(d.symbols, symbol)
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
	return a.declarations[symbol.Node()]
}

// vertexOf returns the vertex of a symbol. What has no declaration is always in use.
func (a *analysis) vertexOf(symbol *model.Symbol) *vertex {
	if d := a.declarationOf(symbol); d != nil {
		return &d.vertex
	}
	return a.root
}

// linkDeclaration adds what a symbol keeps, and what keeps it, apart from the names in code.
func (a *analysis) linkDeclaration(symbol *model.Symbol, d *declaration) {
	v := &d.vertex
	parent := a.vertexOf(symbol.Parent)
	if parent != v {
		d.parent = parent
	}
	a.link(v, parent)
	a.link(v, a.vertexOf(symbol.Type.Named()))
	a.link(v, a.vertexOf(symbol.Target()))
	a.linkImplementation(symbol, v)
	if symbol.Kind == model.Field {
		a.linkField(symbol, d)
	}
	for _, s := range a.selections[moduleName{symbol.File.Module.ID, symbol.Name}] {
		if slices.Equal(s.path, symbol.Path()) {
			a.link(s.item, v)
		}
	}
	switch kind := symbol.Node().Kind(); {
	case a.language.IsEntryPoint(symbol) || a.hasEffects(symbol):
		a.reach(v)
	case kind == syntax.KindImport || kind == syntax.KindImportItem: // listed as an import
	case isDeletable(symbol):
		d.deletable = cmp.Or(d.deletable, symbol)
	case !sharesDeclaration(symbol):
		a.link(parent, v)
	}
}

// linkImplementation keeps an impl while its type and its interface are both used, and links a member to those that it overrides.
func (a *analysis) linkImplementation(symbol *model.Symbol, v *vertex) {
	if symbol.Kind == model.Impl {
		implemented := a.root
		if bases := symbol.DeclaredBases(); len(bases) > 0 {
			implemented = a.vertexOf(bases[0])
		}
		a.linkBoth(a.vertexOf(symbol.Receiver()), implemented, v)
		return
	}
	for _, base := range symbol.Overrides() {
		a.linkImplementingMember(symbol, base)
		a.link(v, a.vertexOf(base))
	}
}

// linkImplementingMember keeps a member while its type and the member that it implements are both used.
func (a *analysis) linkImplementingMember(member, base *model.Symbol) {
	if member.Kind.IsType() {
		return
	}
	holder := member.Parent
	if member.Is(model.Extension) {
		holder = member.Receiver()
	}
	a.linkBoth(a.vertexOf(holder), a.vertexOf(base), a.vertexOf(member))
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
