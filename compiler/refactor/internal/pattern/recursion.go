package pattern

import (
	"slices"
	"sync"

	"ex/compiler/model"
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
func (r *Rewrite) reviewCalls(written writtenMatch, start uint32, result Result, own []syntax.Node) bool {
	at := result.Tree.File.Span(start+uint32(written.start), start+uint32(written.end))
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
			if r.template.calls.leadsTo(result.ProgramOf(own[0], file), used, function) && !r.wasRecursive(m, earlier, result) {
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
			hasCode := mayRunCode(symbol) || slices.Contains([]model.SymbolKind{model.Variable, model.Constant, model.TypeAlias}, symbol.Kind)
			if hasCode && symbol.File != nil && use.Role != model.Definition {
				used = append(used, symbol)
			}
		}
	}
	return used
}

// wasRecursive reports whether the matched code already led back to the function that holds it.
func (r *Rewrite) wasRecursive(m *Match, used []*model.Symbol, result Result) bool {
	return slices.ContainsFunc(m.Files, func(file *model.File) bool {
		function := file.Enclosing(m.First())
		program := result.ProgramBefore(m.First(), file)
		return slices.ContainsFunc(used, func(callee *model.Symbol) bool { return r.template.calls.leadsTo(program, callee, function) })
	})
}

// A callGraph finds what a function calls, however indirectly. It is safe for concurrent use.
type callGraph struct {
	mutex   sync.Mutex
	reached map[callSearch]callees
}

// callees are functions by their names.
type callees map[string][]*model.Symbol

// A callSearch starts at a function of a program.
type callSearch struct {
	program *model.Program
	from    *model.Symbol
}

// leadsTo reports whether one function of a program is another, or may call it. A variable that holds one counts as a function.
func (g *callGraph) leadsTo(program *model.Program, from, to *model.Symbol) bool {
	if to == nil || !mayRunCode(from) || !mayRunCode(to) {
		return false
	}
	g.mutex.Lock()
	defer g.mutex.Unlock()
	search := callSearch{program, from}
	if g.reached[search] == nil {
		g.reached[search] = search.run()
	}
	return slices.ContainsFunc(g.reached[search][to.Name], func(callee *model.Symbol) bool { return callee == to || standsFor(callee, to) })
}

// mayRunCode reports whether a symbol is a function, or a global or a field that can hold one.
// What a local variable holds is found in the function around it.
func mayRunCode(symbol *model.Symbol) bool {
	switch symbol.Kind {
	case model.Variable, model.Constant, model.Field:
		return !symbol.Is(model.Local) && holdsFunction(symbol.Type, maxTypeDepth)
	}
	return symbol.Kind.IsCallable()
}

// maxTypeDepth ends the search in an alias that holds itself.
const maxTypeDepth = 8

// holdsFunction reports whether a type is that of a function, or of a list, a map or the like of functions.
func holdsFunction(t *model.Type, depth int) bool {
	t = t.Underlying()
	if t == nil || depth == 0 {
		return false
	}
	holdsOne := func(part *model.Type) bool { return holdsFunction(part, depth-1) }
	return t.Kind() == model.FunctionType || holdsOne(t.Elem()) || slices.ContainsFunc(t.Args(), holdsOne)
}

func (s callSearch) run() callees {
	reached := callees{s.from.Name: {s.from}}
	for queue := []*model.Symbol{s.from}; len(queue) > 0; queue = queue[1:] {
		for _, callee := range s.calleesOf(queue[0]) {
			if mayRunCode(callee) && !slices.Contains(reached[callee.Name], callee) {
				reached[callee.Name] = append(reached[callee.Name], callee)
				queue = append(queue, callee)
			}
		}
	}
	return reached
}

// calleesOf returns what a declaration uses, the methods that may run in its place, and what is used to give it a value.
func (s callSearch) calleesOf(caller *model.Symbol) []*model.Symbol {
	if caller.File == nil {
		return nil
	}
	found := usedWithin(caller.File, caller.Node())
	switch owner := caller.Owner(); {
	case !caller.Kind.IsCallable():
		for _, use := range s.program.References(caller) {
			if store := storeAround(use); store.Exists() {
				found = append(found, usedWithin(use.File, store)...)
			}
		}
	case caller.Kind == model.Method && owner != nil && (owner.Kind == model.Interface || owner.Kind == model.Class):
		found = append(found, s.program.Descendants(caller)...)
	}
	return found
}

func usedWithin(file *model.File, code syntax.Node) (used []*model.Symbol) {
	for use := range file.ReferencesIn(code) {
		used = append(used, use.Symbol.Resolved())
	}
	return used
}

// storeAround returns the code in which a use may put a value in its variable or field. It is absent for other uses.
//
//	hook = helper
//	hooks.push(helper)
//	Button { press: helper }
func storeAround(use model.Reference) syntax.Node {
	place := use.Node()
	for place.Parent().Kind() == syntax.KindMember || place.Parent().Kind() == syntax.KindIndex {
		place = place.Parent()
	}
	isReceiver := place.Parent().Kind() == syntax.KindCall && use.Role != model.Call
	if use.Role == model.Write || isReceiver || place.Parent().Kind() == syntax.KindAssign && place == place.Parent().Left() {
		return place.Parent()
	}
	return place.Tree.Node(0)
}
