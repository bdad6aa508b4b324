package unused

import (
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

// A scan is what the readings of one analyzed file say.
type scan struct {
	file    *analyzedFile
	demands *demandFinder
	uses    []use
	// reads are the uses that take the value of one of the target's fields.
	reads []use
	// unresolved are the names in live code that have no symbol, and the strings that name something to the compiler.
	unresolved []syntax.Node
	// live are all the names in live code.
	live   []syntax.NodeID
	macros []syntax.Node
}

// addUses links each of the target's declarations to what its code uses.
func (a *analysis) addUses(files []*analyzedFile) {
	finders := map[*model.Program]*demandFinder{}
	scans := make([]scan, len(files))
	for index, file := range files {
		if finders[file.program] == nil {
			finders[file.program] = a.newDemandFinder(file.program)
		}
		scans[index] = scan{file: file, demands: finders[file.program]}
	}
	parallel.Each(len(scans), func(index int) {
		defer parallel.Blame(files[index].Path())
		scans[index].collectUses(a)
		scans[index].collectNames()
	})
	for _, s := range scans {
		m := s.file.Module
		for _, u := range s.uses {
			a.link(u.user, a.vertexOf(u.symbol))
			a.link(u.user, s.demands.demandFor(m, u.symbol, u.written))
		}
		for _, u := range s.reads {
			a.linkRead(u.user, u.symbol)
		}
		for _, node := range s.unresolved {
			a.addUnresolved(s.file.File, node)
		}
		for _, macro := range s.macros {
			a.plugins.uses[macroUse{macroName(macro), m.ID, a.vertexOf(s.file.Enclosing(macro))}] = true
		}
	}
	a.addNeverCompiled(scans)
}

// collectUses only reads the graph, so that files can be scanned side by side.
func (s *scan) collectUses(a *analysis) {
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
	for _, reading := range s.file.readings {
		for r := range reading.References() {
			if r.Role == model.Definition || r.Symbol.Is(model.Local) || r.Role == model.Mention && imported[r.Span().Start] {
				continue
			}
			if isRead(r) && a.declarationOf(r.Symbol) != nil {
				s.reads = append(s.reads, use{user: a.vertexOf(s.file.Enclosing(r.Node())), symbol: r.Symbol})
			}
			u := use{symbol: r.Symbol}
			if r.Node().Kind() == syntax.KindIdent {
				u.written = r.Node().Text()
			}
			if !s.demands.needsImport(s.file.Module, r.Symbol, u.written) && a.vertexOf(r.Symbol).reached {
				continue
			}
			u.user = a.vertexOf(s.file.Enclosing(r.Node()))
			if u.user.reached {
				u.user = a.root // so that all such uses of a symbol are one
				if seen[u] {
					continue
				}
				seen[u] = true
			}
			s.uses = append(s.uses, u)
		}
	}
}

func (s *scan) collectNames() {
	for _, reading := range s.file.readings {
		for _, code := range reading.Nodes {
			for id := code.Earliest(); id <= code.ID; id++ {
				s.collectName(code.Tree.Node(id))
			}
		}
	}
}

func (s *scan) collectName(node syntax.Node) {
	if call, ok := syntax.As[syntax.Call](node); ok {
		s.collectQuotedNames(call)
		return
	}
	switch {
	case node.Kind() == syntax.KindMacro:
		s.macros = append(s.macros, node)
	case node.Kind() != syntax.KindIdent:
	case s.file.SymbolOf(node) != nil:
		s.live = append(s.live, node.ID)
	case !s.file.IsDead(node):
		s.live = append(s.live, node.ID)
		if !isDeclaredOrImported(node) {
			s.unresolved = append(s.unresolved, node)
		}
	}
}

// collectQuotedNames takes the literals that are passed to a builtin as names, since the compiler may look them up.
func (s *scan) collectQuotedNames(call syntax.Call) {
	callee := s.file.SymbolOf(call.Callee())
	if callee == nil || !callee.Is(model.Builtin) {
		return
	}
	for argument := range call.Args() {
		if argument.Kind() == syntax.KindLiteral {
			s.unresolved = append(s.unresolved, argument)
		}
	}
}

// maxImportPath is more names than any import's path has. A chain of members elsewhere can be of any length.
const maxImportPath = 8

// isDeclaredOrImported reports whether a name is not a use: it is a parameter's in a function type,
// or a part of the path of an import.
func isDeclaredOrImported(name syntax.Node) bool {
	parent := name.Parent()
	if param, ok := syntax.As[syntax.Param](parent); ok {
		return param.Name() == name
	}
	for range maxImportPath {
		if parent.Kind() == syntax.KindMember {
			parent = parent.Parent()
		}
	}
	return parent.Kind() == syntax.KindImport
}
