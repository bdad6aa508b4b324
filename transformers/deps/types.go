package deps

import (
	"slices"

	"ex/compiler"
	"ex/compiler/model"
	"ex/compiler/module"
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

func (g *symbolGraph) writtenTypeEdges(file *model.File) []edge {
	var edges []edge
	for r := range file.References() {
		if !isDependency(r) {
			continue
		}
		named := r.Symbol.Resolved()
		to, isType := g.index[named]
		if !isType {
			continue
		}
		user := file.Enclosing(r.Node())
		if user == nil || user.Kind.IsCallable() && user.Node().Body().Contains(r.Node()) {
			continue
		}
		from, ok := g.typeAround(user)
		// That a type's methods name it says nothing.
		if kind := typeEdgeKind(user, named); ok && (from != to || kind != signatureEdge) {
			edges = append(edges, edge{from, to, kind, r.Span()})
		}
	}
	return edges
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
				edges = append(edges, edge{from, to, implementsEdge, symbol.Span()})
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
