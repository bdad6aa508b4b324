package unused

import (
	"slices"
	"strings"

	"ex/compiler/model"
	"ex/compiler/parallel"
	"ex/compiler/syntax"
)

// A use says that some code refers to a symbol.
type use struct {
	user   *vertex
	symbol *model.Symbol
	// written is the name as it stands there, and empty if none does.
	written string
}

// A looseName is a name that stands for no known symbol.
type looseName struct {
	id     syntax.NodeID
	text   string
	module string
	user   *vertex
}

// A scan is what one file says in one configuration.
type scan struct {
	file *model.File
	uses []use
	// unresolved are the names in live code that have no symbol, and the strings that name something
	// to the compiler. inactive are the names in dead branches.
	unresolved, inactive []syntax.Node
	macros               []syntax.Node
}

// scanOwnFiles reads the graph, and changes nothing.
func (w *wirer) scanOwnFiles() []scan {
	var scans []scan
	for file := range w.program.OwnFiles() {
		scans = append(scans, scan{file: file})
	}
	parallel.Each(len(scans), func(index int) {
		defer parallel.Blame(scans[index].file.Path())
		scans[index].collectUses(w)
		scans[index].collectNames()
	})
	return scans
}

func (s *scan) collectUses(w *wirer) {
	// Naming a symbol in an import is no use of it.
	imported := map[uint32]bool{}
	for _, i := range s.file.Module.Imports {
		for _, item := range i.Items {
			if item.Span.File == s.file.Tree.File {
				imported[item.Span.Start] = true
			}
		}
	}
	seen := map[use]bool{}
	var enclosing *model.Symbol
	user := w.root
	add := func(r model.Reference) {
		if r.Role == model.Definition || r.Symbol.Is(model.Local) || r.Role == model.Mention && imported[r.Span().Start] {
			return
		}
		u := use{symbol: r.Symbol}
		if r.Node().Kind() == syntax.KindIdent {
			u.written = r.Node().Text()
		}
		if !w.needsImport(s.file.Module, r.Symbol, u.written) && w.vertexOf(r.Symbol).reached {
			return
		}
		if around := s.file.Enclosing(r.Node()); around != enclosing {
			enclosing, user = around, w.vertexOf(around)
			if user.reached {
				user = w.root // so that all such uses of a symbol are one
			}
		}
		u.user = user
		switch {
		case user == w.root && !seen[u]:
			seen[u], s.uses = true, append(s.uses, u)
		case user != w.root && (len(s.uses) == 0 || s.uses[len(s.uses)-1] != u):
			s.uses = append(s.uses, u)
		}
	}
	for r := range s.file.References() {
		add(r)
	}
	for _, r := range s.file.ImplicitReferences() {
		add(r)
	}
}

func (s *scan) collectNames() {
	file := s.file
	for id := range syntax.NodeID(file.Tree.Size()) {
		switch node := file.Tree.Node(id); node.Kind() {
		case syntax.KindIdent:
			switch {
			case file.SymbolOf(node) != nil:
			case file.IsDead(node):
				s.inactive = append(s.inactive, node)
			case !isDeclaredOrImported(node):
				s.unresolved = append(s.unresolved, node)
			}
		case syntax.KindCall:
			if callee := file.SymbolOf(node.Operand()); callee != nil && callee.Is(model.Builtin) {
				for argument := range node.Args().Children() {
					if argument.Kind() == syntax.KindLiteral {
						s.unresolved = append(s.unresolved, argument)
					}
				}
			}
		case syntax.KindMacro:
			s.macros = append(s.macros, node)
		default:
		}
	}
}

// isDeclaredOrImported reports whether a name is not a use: it is a parameter's in a function type,
// or a part of the path of an import.
func isDeclaredOrImported(name syntax.Node) bool {
	parent := name.Parent()
	if parent.Kind() == syntax.KindParam {
		return parent.Name() == name
	}
	// No import's path is longer, and a chain of members elsewhere can be of any length.
	for range 8 {
		if parent.Kind() == syntax.KindMember {
			parent = parent.Parent()
		}
	}
	return parent.Kind() == syntax.KindImport
}

func (a *analysis) linkUses(s scan, wires *wirer) {
	for _, u := range s.uses {
		a.link(u.user, a.vertexOf(u.symbol))
		a.link(u.user, wires.demandFor(s.file.Module, u.symbol, u.written))
	}
	loose := func(node syntax.Node) looseName {
		return looseName{node.ID, strings.Trim(node.Text(), `"`), s.file.Module.ID, a.vertexOf(s.file.Enclosing(node))}
	}
	for _, node := range s.unresolved {
		a.loose = append(a.loose, loose(node))
	}
	if earlier, ok := a.inactive[s.file.Path()]; ok {
		a.inactive[s.file.Path()] = slices.DeleteFunc(earlier, func(name looseName) bool { return !s.file.IsDead(s.file.Tree.Node(name.id)) })
	} else {
		names := make([]looseName, len(s.inactive))
		for index, node := range s.inactive {
			names[index] = loose(node)
		}
		a.inactive[s.file.Path()] = names
	}
	for _, macro := range s.macros {
		a.plugins.users[macroUse{macroName(macro), s.file.Module.ID, a.vertexOf(s.file.Enclosing(macro))}] = true
	}
}

// linkLooseNames has each loose name keep every declaration and import that it could mean.
func (a *analysis) linkLooseNames() {
	anywhere, inModule := users{}, map[string]users{}
	for _, name := range a.loose {
		if inModule[name.module] == nil {
			inModule[name.module] = users{}
		}
		a.link(name.user, anywhere.of(name.text))
		a.link(name.user, inModule[name.module].of(name.text))
	}
	for _, s := range a.spellings {
		if user := anywhere[s.text]; user != nil {
			a.link(user, s.of)
		}
	}
	for _, i := range a.imports {
		if named := inModule[i.finding.Module]; named != nil {
			a.linkImportByName(i, func(text string) *vertex { return named[text] })
		}
	}
}

// users has a vertex for each key, which stands for all the code that has to do with it.
type users map[string]*vertex

func (u users) of(key string) *vertex {
	if u[key] == nil {
		u[key] = new(vertex)
	}
	return u[key]
}

// linkImportByName keeps an import for the user, if there is one, of each name that it brings.
func (a *analysis) linkImportByName(i *importState, userOf func(name string) *vertex) {
	link := func(name string, to *vertex) {
		if user := userOf(name); user != nil {
			a.link(user, to)
		}
	}
	for name, item := range i.items {
		link(name, &item.vertex)
	}
	if len(i.items) == 0 && !i.reached {
		link(i.alias, &i.vertex)
		for _, name := range a.exports[i.imported] {
			link(name, &i.vertex)
		}
	}
}
