package pattern

import (
	"slices"
	"sync"

	"ex/compiler/model"
	"ex/compiler/module"
	"ex/compiler/syntax"
)

// A writtenMatch is the range of an edit's text that replaces a match.
type writtenMatch struct {
	extract
	match int
	// carried are the parts of it that are the code of variables.
	carried []extract
}

func (w writtenMatch) carries(code extract) bool {
	return slices.ContainsFunc(w.carried, func(carried extract) bool { return carried.contains(code) })
}

// reviewCalls reports whether a replacement leaves the recursion of the program as it is. A match in the very
// declaration that its replacement uses is left alone, since that is how the declaration does its job:
//
//	func empty(&self) : bool { return self.size() == 0 } // for `$S.size() == 0` → `$S.empty()`
func (r *Rewrite) reviewCalls(written writtenMatch, start uint32, result Result, nodes *nodeTable) bool {
	at := result.Tree.File.Span(start+uint32(written.start), start+uint32(written.end))
	own := nodes.within(written, start)
	if len(own) == 0 {
		return true
	}
	m := r.matches[written.match]
	earlier := usedByPattern(m)
	for _, file := range result.AnalysesOf(own[0]) {
		function := file.Enclosing(own[0])
		for _, used := range usedAt(file, own) {
			if slices.ContainsFunc(earlier, func(old *model.Symbol) bool { return old.Name == used.Name && old.Key() == used.Key() }) {
				continue
			}
			isAround := used.File.Tree == result.Tree && used.Node().Span().Contains(at) && used.Node().Span() != at
			if isAround || standsFor(used, function) {
				r.skips[written.match] = &Skip{}
				return false
			}
			if r.template.calls.leadsTo(used, function) && !r.wasRecursive(m, earlier) {
				const format = "the rewrite would call `%s`, which calls `%s` again, so it may never end"
				r.skip(written.match, format, used.Name, function.Name)
				return false
			}
		}
	}
	return true
}

// standsFor reports whether a call of an interface's or a base's method may run a function.
func standsFor(method, function *model.Symbol) bool {
	if function == nil || function.Kind != model.Method || method.Kind != model.Method || method.Name != function.Name {
		return false
	}
	return slices.Contains(function.Overrides(), method) || method.Owner() != nil && method.Owner().Kind == model.Interface
}

// usedByPattern returns what the matched code uses, apart from the code of the variables.
func usedByPattern(m *Match) (used []*model.Symbol) {
	var nodes []syntax.Node
	for id, place := range m.places {
		written := m.form.root.Tree.Node(syntax.NodeID(id))
		if !place.isEmpty() && written != m.form.root && (variable(written) == "" || isLabel(written) || isCallee(written)) {
			nodes = append(nodes, place.first(), lastName(place.first()))
		}
	}
	for _, file := range m.Files {
		used = append(used, usedAt(file, nodes)...)
	}
	return used
}

// usedAt returns the functions, variables and aliases of types that some nodes use, not counting the nodes' children.
func usedAt(file *model.File, nodes []syntax.Node) (used []*model.Symbol) {
	for _, node := range nodes {
		uses := slices.Clone(implicitUsesAt(file, node))
		if use, isName := file.ReferenceOf(node); isName {
			uses = append(uses, use)
		}
		for _, use := range uses {
			symbol := use.Symbol.Resolved()
			hasCode := symbol.Kind.IsCallable() || slices.Contains([]model.SymbolKind{model.Variable, model.Constant, model.TypeAlias}, symbol.Kind)
			if hasCode && symbol.File != nil && use.Role != model.Definition {
				used = append(used, symbol)
			}
		}
	}
	return used
}

// wasRecursive reports whether the matched code already led back to the function that holds it.
func (r *Rewrite) wasRecursive(m *Match, used []*model.Symbol) bool {
	return slices.ContainsFunc(m.Files, func(file *model.File) bool {
		function := file.Enclosing(m.First())
		return slices.ContainsFunc(used, func(callee *model.Symbol) bool { return r.template.calls.leadsTo(callee, function) })
	})
}

// A callGraph finds what a function calls, however indirectly. It is safe for concurrent use.
type callGraph struct {
	mutex   sync.Mutex
	reached map[callSearch]callees
}

// callees are functions by their names.
type callees map[string][]*model.Symbol

// A callSearch starts at a function, and stays in modules up to some origin: a library does not call its users.
type callSearch struct {
	from   *model.Symbol
	within module.Origin
}

// leadsTo reports whether one function is another, or calls it. Both are of one program.
func (g *callGraph) leadsTo(from, to *model.Symbol) bool {
	if to == nil || !from.Kind.IsCallable() || !to.Kind.IsCallable() {
		return false
	}
	g.mutex.Lock()
	defer g.mutex.Unlock()
	search := callSearch{from, to.File.Module.Origin}
	if g.reached[search] == nil {
		g.reached[search] = search.run()
	}
	return slices.ContainsFunc(g.reached[search][to.Name], func(callee *model.Symbol) bool { return callee == to || standsFor(callee, to) })
}

func (s callSearch) run() callees {
	reached := callees{s.from.Name: {s.from}}
	for queue := []*model.Symbol{s.from}; len(queue) > 0; queue = queue[1:] {
		caller := queue[0]
		if caller.File == nil || caller.File.Module.Origin > s.within {
			continue
		}
		for use := range caller.File.ReferencesIn(caller.Node()) {
			if callee := use.Symbol.Resolved(); callee.Kind.IsCallable() && !slices.Contains(reached[callee.Name], callee) {
				reached[callee.Name] = append(reached[callee.Name], callee)
				queue = append(queue, callee)
			}
		}
	}
	return reached
}
