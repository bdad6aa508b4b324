package deps

import (
	"slices"

	"ex/compiler"
	"ex/compiler/model"
	"ex/compiler/module"
	"ex/compiler/syntax"
)

// typeGraph has an edge from each type to those that its bases, fields and methods' signatures name.
func typeGraph(ctx *compiler.TransformerContext) *graph {
	program := ctx.Analyze()
	defer ctx.Time("types")()
	// Nearly every type names those that are built into ex, so edges to them say nothing.
	g := newSymbolGraph(ofTypes, program, func(s *model.Symbol) bool {
		return s.Kind.IsType() && s.Name != "" && s.File.Module.Origin != module.Embedded
	})
	g.connect(func(file *model.File) []edge { return append(g.writtenTypeEdges(file), g.structuralEdges(file)...) })
	return &g.graph
}

// writtenTypeEdges reads only the declarations of types and their members, which are a small part of most files.
func (g *symbolGraph) writtenTypeEdges(file *model.File) []edge {
	var edges []edge
	for _, user := range file.Symbols {
		from, ok := g.typeAround(user)
		if !ok {
			continue
		}
		eachUseOutsideBody(user, func(r model.Reference) {
			named := r.Symbol.Resolved()
			if to, isType := g.index[named]; isType {
				// That a type's methods name it says nothing.
				if kind := typeEdgeKind(user, named); from != to || kind != signatureEdge {
					edges = append(edges, edge{from: from, to: to, kind: kind, at: r.Span()})
				}
			}
		})
	}
	return edges
}

// eachUseOutsideBody visits what a declaration depends on, apart from its members and a function's body.
func eachUseOutsideBody(user *model.Symbol, visit func(model.Reference)) {
	file := user.File
	declaration := user.Node()
	if file.SymbolOf(declaration) != user {
		return // it is generated from the declaration of another
	}
	declaration.Walk(func(node syntax.Node) bool {
		switch kind := node.Kind(); {
		case kind == syntax.KindIdent:
			if r, ok := file.ReferenceOf(node); ok && isDependency(r) {
				visit(r)
			}
		case user.Kind.IsCallable() && node == declaration.Body():
			return false
		case kind.IsDeclaration() || kind == syntax.KindMacro:
			member := file.SymbolOf(node)
			return member == nil || member == user || member.Is(model.Local)
		}
		return true
	})
}

// structuralEdges returns those to the interfaces that a file's types implement by their shape alone.
func (g *symbolGraph) structuralEdges(file *model.File) []edge {
	var edges []edge
	for _, symbol := range file.Symbols {
		from, isType := g.index[symbol]
		if !isType {
			continue
		}
		for _, base := range g.program.Implemented(symbol) {
			if to, ok := g.index[base]; ok && !hasBase(symbol, base) {
				edges = append(edges, edge{from: from, to: to, kind: implementsEdge, at: symbol.Span()})
			}
		}
	}
	return edges
}

// typeAround returns the node of the type that a symbol is, or belongs to.
func (g *symbolGraph) typeAround(symbol *model.Symbol) (int, bool) {
	if symbol.Kind == model.Impl {
		symbol = symbol.Receiver()
	}
	for ; symbol != nil && !symbol.Is(model.Local); symbol = symbol.Owner() {
		if index, ok := g.index[symbol]; ok {
			return index, true
		}
	}
	return 0, false
}

func typeEdgeKind(user, named *model.Symbol) edgeKind {
	switch {
	case hasBase(user, named) && named.Kind == model.Interface && user.Kind != model.Interface:
		return implementsEdge
	case hasBase(user, named):
		return inheritsEdge
	case user.Kind == model.TypeAlias:
		return aliasEdge
	case user.Kind == model.Field || user.Kind == model.Case:
		return fieldEdge
	}
	return signatureEdge
}

func hasBase(symbol, base *model.Symbol) bool {
	return slices.ContainsFunc(symbol.Bases(), func(t *model.Type) bool { return t.Named() == base })
}
