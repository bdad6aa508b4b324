// Package reach keeps names meaning what they do when code, or what it names, gets another place.
// It qualifies names, changes imports and widens visibility. It goes by the usual rules of lookup,
// and leaves it to verification to find a name that something hides.
package reach

import (
	"slices"

	"ex/compiler/internal/compose"
	"ex/compiler/internal/writing"
	"ex/compiler/model"
	"ex/compiler/module"
	"ex/compiler/source"
	"ex/compiler/syntax"
	"ex/compiler/view"
)

// A Home is where a declaration stands.
type Home struct {
	Module *module.Module
	// Path is the real path of the file.
	Path      string
	Namespace []string
}

// A Place is a position in a home.
type Place struct {
	Home
	// Tree is nil for a file that is to be created.
	Tree   *syntax.Tree
	Offset uint32
}

// PlaceOf returns the present place of a node.
func PlaceOf(file *model.File, node syntax.Node) Place {
	return Place{Home{file.Module, file.Path(), NamespaceOf(node)}, node.Tree, node.Token().Start}
}

// NamespaceOf returns the names of the namespaces that are opened around a node.
func NamespaceOf(node syntax.Node) (names []string) {
	for outer := node.Parent(); outer.Exists(); outer = outer.Parent() {
		if outer.Kind() == syntax.KindNamespaceDecl {
			names = append(names, outer.Name().Text())
		}
	}
	slices.Reverse(names)
	return names
}

// IsSameModule reports whether two modules, of whatever graphs, are one.
func IsSameModule(a, b *module.Module) bool { return ImportsPath(a) == ImportsPath(b) }

// ImportsPath returns the real path of the file that has a module's imports.
func ImportsPath(m *module.Module) string {
	if m.Manifest != "" || len(m.Files) == 0 {
		return m.Manifest
	}
	return m.Files[0].Path
}

// A Program is the code that a plan is for.
type Program struct {
	Language model.Language
	// Files and Modules are those of every configuration.
	Files   []*view.File
	Modules []*module.Module
	// Read returns the present text of a file, which is empty for one that is to be created.
	Read       func(path string) *source.File
	IsEditable func(path string) bool
}

// A Plan collects what one set of edits needs.
type Plan struct {
	Program
	rules writing.Modules
	// homes has the new home of each declaration that moves.
	homes map[syntax.Node]Home
	// formerModules has the module that a declaration has left before this plan.
	formerModules map[syntax.Node]*module.Module
	// importers are by the path of the file that has their imports.
	importers map[string]*importer
	// visibilities has what each declaration has to have at least.
	visibilities map[syntax.Node]model.Visibility
	// gone has the code that leaves each file, by the file's path.
	gone map[string][]source.Span
	// usings has those of each tree.
	usings map[*syntax.Tree][]syntax.Node
}

// NewPlan returns a plan that changes nothing yet.
func NewPlan(program Program) *Plan {
	return &Plan{
		Program:       program,
		rules:         writing.ModulesOf(program.Language),
		homes:         map[syntax.Node]Home{},
		formerModules: map[syntax.Node]*module.Module{},
		importers:     map[string]*importer{},
		visibilities:  map[syntax.Node]model.Visibility{},
		gone:          map[string][]source.Span{},
		usings:        map[*syntax.Tree][]syntax.Node{},
	}
}

// Move notes that a declaration gets another home, and lets the imports that select it follow.
// It has to precede the questions about names.
func (p *Plan) Move(symbol *model.Symbol, to Home) {
	p.homes[symbol.Node()] = to
	p.Remove(symbol.Node().Span())
	p.redirect(symbol.File.Module, symbol.Path(), symbol, to)
}

// Follow lets the imports that select a path from a module follow a declaration that has left that place already.
func (p *Plan) Follow(from *module.Module, path []string, symbol *model.Symbol) {
	p.formerModules[symbol.Node()] = from
	p.redirect(from, path, symbol, p.HomeOf(symbol))
}

// Remove notes that some code leaves its file, with the imports that only it needs.
func (p *Plan) Remove(code source.Span) {
	p.gone[code.File.Path] = append(p.gone[code.File.Path], code)
}

// HomeOf returns where a symbol, or the type that it is a member of, is going to stand.
func (p *Plan) HomeOf(symbol *model.Symbol) Home {
	for symbol.Parent != nil && symbol.Parent.Kind != model.Namespace && symbol.Parent.File != nil {
		symbol = symbol.Parent
	}
	if home, isMoved := p.homes[symbol.Node()]; isMoved {
		return home
	}
	return PlaceOf(symbol.File, symbol.Node()).Home
}

// Changes returns those to imports and to visibility. If an import cannot be written, the obstacle says why.
func (p *Plan) Changes() (changes []compose.Change, obstacle string) {
	changes, obstacle = p.importChanges()
	for declaration, visibility := range p.visibilities {
		if e := p.rules.Publish(declaration, visibility); e.Span.File != nil {
			changes = append(changes, compose.Change{At: e.Span, Code: compose.Text(e.Text)})
		}
	}
	return changes, obstacle
}
