package deps

import (
	"slices"
	"sort"

	"ex/compiler"
	"ex/compiler/model"
	"ex/compiler/module"
	"ex/compiler/syntax"
)

// A callBuilder finds the edges of the call graph.
type callBuilder struct {
	*symbolGraph
	// topLevel has the node for each file's code that is in no function.
	topLevel map[*model.File]int
}

// callGraph has an edge from each piece of code to the functions that it may run.
func callGraph(ctx *compiler.TransformerContext) *graph {
	program := ctx.Analyze()
	defer ctx.Time("calls")()
	b := callBuilder{newSymbolGraph(ofCalls, program, runsCode), map[*model.File]int{}}
	for _, file := range b.files {
		if file.HasStatements() {
			b.topLevel[file] = len(b.nodes)
			b.nodes = append(b.nodes, node{
				name: file.Module.ID + ":<" + file.Name + ">", kind: "top level", module: file.Module,
				at: file.Tree.Root().Span(), entry: file.Module.Origin == module.Own, file: file,
			})
		}
	}
	b.connect(b.edgesOf)
	b.dropIdleData()
	b.implementers = func(callee int) []int { return b.nodesOf(program.Descendants(b.nodes[callee].symbol)) }
	return &b.graph
}

// runsCode reports whether a symbol is a function, or data with an initial value that may hold or call one.
func runsCode(symbol *model.Symbol) bool {
	switch symbol.Kind {
	case model.Variable, model.Constant, model.Field, model.Case:
		value := symbol.Node().Value()
		return value.Exists() && value.Kind() != syntax.KindLiteral
	default:
		return symbol.Kind.IsCallable()
	}
}

func (b callBuilder) edgesOf(file *model.File) []edge {
	var edges []edge
	macros := outermostMacros(file.Tree)
	dispatched := map[[2]int]bool{}
	add := func(r model.Reference) {
		if !isDependency(r) {
			return
		}
		callee := r.Symbol.Resolved()
		to, ok := b.index[callee]
		if !ok {
			return
		}
		from, ok := b.index[file.Enclosing(r.Node())]
		if !ok {
			from, ok = b.topLevel[file]
			if !ok {
				return
			}
		}
		kind := callKind(r, callee, macros)
		throughInterface := isOfInterface(callee)
		if throughInterface && kind == callEdge {
			kind = interfaceEdge
		}
		dispatches := (throughInterface || mayBeOverridden(r, callee)) && !dispatched[[2]int{from, to}]
		if dispatches {
			dispatched[[2]int{from, to}] = true
		}
		edges = append(edges, edge{from: from, to: to, kind: kind, dispatches: dispatches, at: r.Span()})
	}
	for r := range file.References() {
		add(r)
	}
	for _, r := range file.ImplicitReferences() {
		add(r)
	}
	return edges
}

func isOfInterface(callee *model.Symbol) bool {
	return callee.Kind.IsCallable() && callee.Parent != nil && callee.Parent.Kind == model.Interface
}

// mayBeOverridden reports whether a use of a method can run one that replaces it. A call on `super` cannot.
func mayBeOverridden(r model.Reference, callee *model.Symbol) bool {
	isOnSuper := r.Node().Parent().Kind() == syntax.KindMember && r.Node().Parent().Operand().Text() == "super"
	return callee.Kind == model.Method && !callee.Is(model.Static) && !isOnSuper
}

func (b callBuilder) nodesOf(symbols []*model.Symbol) []int {
	var nodes []int
	for _, symbol := range symbols {
		if index, ok := b.index[symbol]; ok {
			nodes = append(nodes, index)
		}
	}
	return nodes
}

func callKind(r model.Reference, callee *model.Symbol, macros []syntax.Node) edgeKind {
	next := sort.Search(len(macros), func(index int) bool { return macros[index].ID >= r.ID })
	switch {
	case !callee.Kind.IsCallable():
		return valueEdge
	case r.Implicit:
		return implicitEdge
	case next < len(macros) && macros[next].Contains(r.Node()) && (r.Role == model.Call || callee.Kind == model.Component):
		return macroEdge
	case r.Role == model.Call:
		return callEdge
	}
	return valueEdge
}

// outermostMacros returns the macros that no other holds, in source order.
func outermostMacros(tree *syntax.Tree) []syntax.Node {
	var macros []syntax.Node
	for macro := range tree.Nodes(syntax.KindMacro) {
		for len(macros) > 0 && macro.Contains(macros[len(macros)-1]) {
			macros = macros[:len(macros)-1]
		}
		macros = append(macros, macro)
	}
	return macros
}

// dropIdleData removes the nodes that are not functions and lead to none.
func (b callBuilder) dropIdleData() {
	var functions []int
	isFunction := make([]bool, len(b.nodes))
	for symbol, index := range b.index {
		isFunction[index] = symbol.Kind.IsCallable()
		if isFunction[index] {
			functions = append(functions, index)
		}
	}
	var fromData []edge
	for _, e := range b.edges {
		if !isFunction[e.from] {
			fromData = append(fromData, edge{from: e.to, to: e.from})
		}
	}
	distance := newAdjacency(len(b.nodes), fromData).distances(functions, unlimited)
	if !slices.Contains(distance, unreached) {
		return
	}
	renumbered := make([]int, len(b.nodes))
	kept := b.nodes[:0]
	for index, n := range b.nodes {
		renumbered[index] = len(kept)
		if distance[index] != unreached {
			kept = append(kept, n)
		}
	}
	b.nodes = kept
	b.edges = slices.DeleteFunc(b.edges, func(e edge) bool { return distance[e.to] == unreached })
	for index, e := range b.edges {
		b.edges[index].from = renumbered[e.from]
		b.edges[index].to = renumbered[e.to]
	}
	for symbol, index := range b.index {
		b.index[symbol] = renumbered[index]
		if distance[index] == unreached {
			delete(b.index, symbol)
		}
	}
}
