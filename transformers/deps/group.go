package deps

import (
	"slices"

	"ex/compiler"
	"ex/compiler/model"
)

// A grouping says what --group folds the nodes of a call or a type graph into.
type grouping string

const (
	ungrouped grouping = ""
	byModule  grouping = "module"
	byFile    grouping = "file"
	byType    grouping = "type"
)

func (o *options) setGroup(text string) error {
	o.group = grouping(text)
	if !slices.Contains([]grouping{byModule, byFile, byType}, o.group) {
		return compiler.Usagef("choose module, file or type")
	}
	return nil
}

// groupOf returns the node that a node is folded into. Under byType, what belongs to no type goes into its module.
func (by grouping) groupOf(n *node, program *model.Program) node {
	if by == byFile {
		return node{name: n.module.ID + ":" + n.file.Name, kind: "file", module: n.module, at: n.file.Tree.File.Span(0, 0)}
	}
	if owner := outermostType(n.symbol); by == byType && owner != nil {
		return node{name: program.ID(owner), kind: owner.Kind.String(), module: owner.File.Module, at: owner.Span()}
	}
	return node{name: n.module.ID, kind: "module", module: n.module}
}

// outermostType returns the declared type that a symbol is or belongs to, or nil. The symbol may be nil.
func outermostType(symbol *model.Symbol) *model.Symbol {
	var outermost *model.Symbol
	for ; symbol != nil && symbol.File != nil && !symbol.Is(model.Local); symbol = symbol.Owner() {
		if symbol.Kind.IsType() && symbol.Name != "" {
			outermost = symbol
		}
	}
	return outermost
}

// folded returns the subgraph with a node for each group of its nodes, and without the edges within a group.
// With keepRoots its roots are their groups, and otherwise they are chosen anew.
func (v *subgraph) folded(by grouping, program *model.Program, keepRoots bool) *subgraph {
	groups := &graph{subject: v.subject}
	numbers := map[string]int{}
	groupOf := make([]int, len(v.nodes))
	for index := range v.nodes {
		group := by.groupOf(&v.nodes[index], program)
		number, known := numbers[group.name]
		if !known {
			number = len(groups.nodes)
			numbers[group.name] = number
			groups.nodes = append(groups.nodes, group)
		}
		groupOf[index] = number
		groups.nodes[number].entry = groups.nodes[number].entry || v.nodes[index].entry
	}
	for _, e := range slices.Concat(v.out...) {
		if groupOf[e.from] != groupOf[e.to] {
			groups.edges = append(groups.edges, edge{from: groupOf[e.from], to: groupOf[e.to], kind: e.kind, at: e.at})
		}
	}
	groups.find = func(name string) (int, error) {
		if number, isGroup := numbers[name]; isGroup {
			return number, nil
		}
		member, err := v.find(name)
		if err != nil {
			return 0, err
		}
		return groupOf[member], nil
	}
	var roots []int
	for _, root := range v.roots {
		roots = append(roots, groupOf[root])
	}
	slices.Sort(roots)

	part := *v
	part.graph = groups
	part = *part.withEdges(slices.Compact(roots), groups.edges)
	if !keepRoots {
		part.show(part.sources(), unlimited)
	}
	return &part
}
