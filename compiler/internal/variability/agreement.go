package variability

import "ex/compiler/module"

// An Agreement finds the configurations that are just like one configuration, as far as some code can tell.
// It serves one goroutine at a time.
type Agreement struct {
	index  *Index
	config module.Config
	// outcomes has, for each condition met so far, itself if the configuration meets it, and else its negation.
	outcomes  map[module.Condition]module.Condition
	negations map[module.Condition]module.Condition
	both      map[[2]module.Condition]module.Condition

	// Signatures refer to each other in cycles, which Tarjan's algorithm gives one result.
	visits []visit // by the id of a vertex
	stack  []*vertex
	clock  int32
}

type visit struct {
	// entered is when the vertex was reached, counted from 1, and lowest the earliest on the stack that it leads to.
	entered, lowest int32
	done            bool
	result          module.Condition
}

// With returns the agreement with a configuration.
func (index *Index) With(config module.Config) *Agreement {
	return &Agreement{
		index: index, config: config,
		outcomes: map[module.Condition]module.Condition{}, negations: map[module.Condition]module.Condition{},
		both: map[[2]module.Condition]module.Condition{},
	}
}

// OnCondition returns the configurations in which a condition comes out the same.
func (a *Agreement) OnCondition(condition module.Condition) module.Condition {
	if condition.Always() {
		return condition
	}
	outcome, known := a.outcomes[condition]
	if !known {
		outcome = condition
		if !condition.Holds(a.config) {
			outcome = a.Not(condition)
		}
		a.outcomes[condition] = outcome
	}
	return outcome
}

// Holds reports whether the configuration meets a condition.
func (a *Agreement) Holds(condition module.Condition) bool {
	return a.OnCondition(condition) == condition
}

// And is [module.Condition.And], remembered. A program has few conditions, and very many pieces that share them.
func (a *Agreement) And(x, y module.Condition) module.Condition {
	switch {
	case x == y || y.Always():
		return x
	case x.Always():
		return y
	}
	result, known := a.both[[2]module.Condition{x, y}]
	if !known {
		result = x.And(y)
		a.both[[2]module.Condition{x, y}] = result
	}
	return result
}

// Not is [module.Condition.Not], remembered.
func (a *Agreement) Not(condition module.Condition) module.Condition {
	negation, known := a.negations[condition]
	if !known {
		negation = condition.Not()
		a.negations[condition] = negation
	}
	return negation
}

// On returns the configurations in which all the dependencies are the same.
func (a *Agreement) On(dependencies Dependencies) module.Condition {
	result, _ := a.evaluate(dependencies.clauses, 0)
	return result
}

// evaluate returns the agreement on some clauses, and lowers lowest to the earliest unfinished vertex that they lead to.
func (a *Agreement) evaluate(clauses []clause, lowest int32) (module.Condition, int32) {
	var result module.Condition
	for _, c := range clauses {
		result = a.And(result, a.OnCondition(c.guard))
		if !a.Holds(c.guard) {
			continue
		}
		for _, test := range c.tests {
			result = a.And(result, a.OnCondition(test))
		}
		for _, needed := range c.needs {
			reached := a.visit(needed)
			result = a.And(result, reached.result)
			if !reached.done {
				lowest = min(lowest, reached.lowest)
			}
		}
	}
	return result, lowest
}

// visit returns what is known of a vertex. Within a cycle that is only a part, which the cycle's first vertex completes.
func (a *Agreement) visit(v *vertex) visit {
	a.index.prepare(v)
	if len(a.visits) <= v.id {
		a.visits = append(a.visits, make([]visit, max(a.index.vertices+1, 2*len(a.visits))-len(a.visits))...)
	}
	if a.visits[v.id].entered != 0 {
		return a.visits[v.id]
	}
	a.clock++
	entered, height := a.clock, len(a.stack)
	a.visits[v.id] = visit{entered: entered, lowest: entered}
	a.stack = append(a.stack, v)
	result, lowest := a.evaluate(v.clauses, entered)
	a.visits[v.id] = visit{entered: entered, lowest: lowest, result: result}
	if lowest == entered {
		for _, member := range a.stack[height:] {
			a.visits[member.id].done = true
			a.visits[member.id].result = result
		}
		a.stack = a.stack[:height]
	}
	return a.visits[v.id]
}

// prepare numbers a vertex, and reads its piece's signature.
func (index *Index) prepare(v *vertex) {
	if v.id != 0 {
		return
	}
	index.vertices++
	v.id = index.vertices
	if v.piece != nil {
		for i := range v.clauses { // its members, which matter only where it is compiled
			v.clauses[i].guard = v.piece.Condition
		}
		v.clauses = append(v.clauses, index.signatureClauses(v.piece)...)
	}
}
