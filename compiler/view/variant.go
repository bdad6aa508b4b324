package view

import (
	"slices"
	"sync"

	"ex/compiler/internal/analysis"
	"ex/compiler/internal/variability"
	"ex/compiler/module"
)

// A variant is one configuration, which stands for all that agree with it on some piece of code.
type variant struct {
	config   module.Config
	graph    *graph
	analysis func() variability.Analysis

	// agreement and surroundings are nil until something is explored in it.
	agreement    *variability.Agreement
	surroundings map[*analysis.Unit]module.Condition
}

// variantFor returns a variant that meets a condition, which some graph has to.
func (v *View) variantFor(condition module.Condition) *variant {
	config := condition.Example(v.base)
	if known := v.variants[config.String()]; known != nil {
		return known
	}
	g := v.graphs[slices.IndexFunc(v.graphs, func(g *graph) bool { return g.condition.Holds(config) })]
	made := &variant{config: config, graph: g}
	made.analysis = sync.OnceValue(func() variability.Analysis { return v.host.Analyze(config, g.Graph, variability.Keep) })
	v.variants[config.String()] = made
	return made
}

// variantForMany returns a variant that meets the first of some conditions, and each other that goes with those before it.
func (v *View) variantForMany(conditions []module.Condition) *variant {
	var all module.Condition
	seen := map[module.Condition]bool{}
	for _, condition := range conditions {
		if seen[condition] {
			continue
		}
		seen[condition] = true
		if both := all.And(condition); both.Possible() {
			all = both
		}
	}
	return v.variantFor(all)
}

// covering returns a few variants, the run's own first, in which every module, file and branch is compiled at least once,
// as far as syntax tells. Every question starts with these, so that it shares their work and never depends on another.
func (v *View) covering() []*variant {
	if v.cover != nil {
		return v.cover
	}
	var uncovered []module.Condition
	for _, m := range v.modules {
		uncovered = append(uncovered, m.condition)
	}
	for _, file := range v.files {
		uncovered = append(uncovered, file.Condition)
		for _, branch := range file.variability.Branches.All {
			uncovered = append(uncovered, file.Condition.And(branch.Reached))
		}
	}
	for next := v.variantFor(module.Condition{}); ; next = v.variantForMany(uncovered) {
		v.cover = append(v.cover, next)
		uncovered = slices.DeleteFunc(uncovered, func(c module.Condition) bool { return !c.Possible() || c.Holds(next.config) })
		if len(uncovered) == 0 || len(v.cover) == maxConfigurations {
			return v.cover
		}
	}
}

// fileOf returns a file's analysis, whose unit may not be outlined yet. The variant has to have the file.
func (in *variant) fileOf(file *File) *analysis.File {
	return file.positions[in.graph.index].in(in.analysis())
}

// ownVariant returns that of the run's own configuration.
func (v *View) ownVariant() *variant {
	v.mutex.Lock()
	defer v.mutex.Unlock()
	return v.variantFor(module.Condition{})
}

// agreementOf returns what finds the configurations that agree with a variant.
func (v *View) agreementOf(in *variant) *variability.Agreement {
	if in.agreement == nil {
		in.agreement = v.index.With(in.config)
		in.surroundings = map[*analysis.Unit]module.Condition{}
	}
	return in.agreement
}

// agreeOnSurroundings returns the configurations that agree with a variant on what all code of an outlined unit depends on:
// its imports, the impls that reach everywhere, and what its outline has looked up unspelled. The same goes for its imports.
func (v *View) agreeOnSurroundings(in *variant, unit *analysis.Unit) module.Condition {
	a := v.agreementOf(in)
	result, known := in.surroundings[unit]
	if known {
		return result
	}
	union := &v.modulesByID[unit.Module.ID].Module
	result = a.And(v.lookalikesOf(in.graph, in.graph.Modules[unit.Module.Index]), a.On(union.Dependencies()))
	for _, file := range unit.Files {
		result = a.And(result, v.agreeOnConsulted(in, union, file.OutlineConsulted()))
	}
	for _, imported := range unit.Imports {
		result = a.And(result, v.agreeOnSurroundings(in, imported))
	}
	in.surroundings[unit] = result
	return result
}

func (v *View) agreeOnConsulted(in *variant, from *variability.Module, consulted analysis.Consulted) module.Condition {
	a := v.agreementOf(in)
	var result module.Condition
	if len(consulted.Names) > 0 {
		result = a.On(v.index.OnNames(from, consulted.Names))
	}
	for _, condition := range consulted.Conditions {
		result = a.And(result, a.OnCondition(condition))
	}
	return result
}
