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
		whereElse := whereElseIsSymbol
		if g.subject == ofModules {
			whereElse = whereElseIsModule
		}
		exists := whereElse(ctx, name)
		if !exists.Possible() {
			return 0, err
		}
		const format = "`%s` is not in this configuration; it exists if %s\nChoose one with --target, --mode or --set"
		return 0, compiler.Usagef(format, name, exists)
	}
}

// whereElseIsModule returns the configurations that have a module with a name, or none if the run's own is one of them.
func whereElseIsModule(ctx *compiler.TransformerContext, name string) module.Condition {
	exists := module.Never()
	isNamed := func(m *module.Module) bool { return m.ID == name || nameEndsWith(m, name) }
	if slices.ContainsFunc(ctx.Graph().Modules, isNamed) {
		return exists
	}
	graphs, _ := ctx.View().Graphs() // the run fails in any case
	for _, g := range graphs {
		if slices.ContainsFunc(g.Modules, isNamed) {
			exists = exists.Or(g.Condition)
		}
	}
	return exists
}

// whereElseIsSymbol is like whereElseIsModule, for a symbol.
func whereElseIsSymbol(ctx *compiler.TransformerContext, name string) module.Condition {
	found, err := ctx.View().Find(name)
	if err != nil {
		return module.Never()
	}
	symbol, err := ctx.View().SymbolOf(found)
	if err != nil || symbol.Condition.Holds(ctx.Analyze().Config) {
		return module.Never()
	}
	return symbol.Condition
}
