package deps

import (
	"slices"

	"ex/compiler"
	"ex/compiler/model"
	"ex/compiler/module"
	"ex/compiler/parallel"
)

// A symbolGraph is a graph whose nodes are symbols.
type symbolGraph struct {
	graph
	program *model.Program
	files   []*model.File
	index   map[*model.Symbol]int
}

// newSymbolGraph returns a graph with no edges yet, and a node for each symbol that passes a test.
func newSymbolGraph(of subject, program *model.Program, isNode func(*model.Symbol) bool) *symbolGraph {
	var symbols []*model.Symbol
	for symbol := range program.Symbols() {
		if isNode(symbol) {
			symbols = append(symbols, symbol)
		}
	}
	g := &symbolGraph{program: program, files: slices.Collect(program.Files()), index: make(map[*model.Symbol]int, len(symbols))}
	g.subject = of
	g.nodes = make([]node, len(symbols))
	for index, symbol := range symbols {
		g.index[symbol] = index
		g.nodes[index] = node{
			name: program.ID(symbol), kind: symbol.Kind.String(), module: symbol.File.Module, at: symbol.Span(),
			entry: symbol.Is(model.EntryPoint) && symbol.File.Module.Origin == module.Own,
			file:  symbol.File, symbol: symbol,
		}
	}
	g.find = g.findSymbol
	return g
}

// connect adds the edges that each file gives.
func (g *symbolGraph) connect(edgesOf func(file *model.File) []edge) {
	found := make([][]edge, len(g.files))
	parallel.Each(len(g.files), func(index int) {
		defer parallel.Blame(g.files[index].Path())
		found[index] = edgesOf(g.files[index])
	})
	g.edges = slices.Concat(found...)
}

func (g *symbolGraph) findSymbol(name string) (int, error) {
	if found := g.where(func(n *node) bool { return n.name == name }); found != nil {
		return found[0], nil
	}
	symbol, err := g.program.Find(name)
	if err != nil {
		return 0, err
	}
	if index, ok := g.index[symbol.Resolved()]; ok {
		return index, nil
	}
	hint := "ex run indexer --refs lists its uses"
	switch kind := symbol.Resolved().Kind; {
	case symbol.Is(model.Local | model.Builtin):
	case kind.IsCallable():
		hint = "use --graph calls"
	case kind.IsType():
		hint = "use --graph types"
	}
	return 0, compiler.Usagef("the %s `%s` is not in the graph of %s: %s", symbol.Kind, name, g.subject, hint)
}

// isDependency reports whether a reference uses something that is not local.
func isDependency(r model.Reference) bool {
	return r.Role != model.Definition && r.Role != model.Mention && !r.Symbol.Is(model.Local)
}
