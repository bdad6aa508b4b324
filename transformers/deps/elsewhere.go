package deps

import (
	"slices"

	"ex/compiler"
	"ex/compiler/module"
)

// explainAbsence makes a graph's find say when a name that it lacks is one of another configuration.
// Other configurations are loaded only then.
func explainAbsence(ctx *compiler.TransformerContext, g *graph) {
	find := g.find
	g.find = func(name string) (int, error) {
		index, err := find(name)
		if err == nil {
			return index, nil
		}
		var exists module.Condition
		if g.subject == ofModules {
			exists = conditionOfModule(ctx, name)
		} else {
			exists = conditionOfSymbol(ctx, name)
		}
		if !exists.Possible() || exists.Holds(ctx.Graph().Settle(ctx.Job().Config)) {
			return 0, err
		}
		const format = "`%s` is not in this configuration; it exists if %s\nChoose one with --target, --mode or --set"
		return 0, compiler.Usagef(format, name, exists)
	}
}

// conditionOfModule returns the configurations, as far as they are known, that have a module with a name.
func conditionOfModule(ctx *compiler.TransformerContext, name string) module.Condition {
	exists := module.Never()
	graphs, _ := ctx.View().Graphs() // the run fails in any case
	for _, g := range graphs {
		if slices.ContainsFunc(g.Modules, func(m *module.Module) bool { return m.ID == name || nameEndsWith(m, name) }) {
			exists = exists.Or(g.Condition)
		}
	}
	return exists
}

// conditionOfSymbol returns the configurations that have the symbol with a name. It is never met if that is not known.
func conditionOfSymbol(ctx *compiler.TransformerContext, name string) module.Condition {
	found, err := ctx.View().Find(name)
	if err != nil {
		return module.Never()
	}
	symbol, err := ctx.View().SymbolOf(found)
	if err != nil {
		return module.Never()
	}
	return symbol.Condition
}
