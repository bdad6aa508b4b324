package unused

import (
	"slices"

	"ex/compiler"
	"ex/compiler/model"
	"ex/compiler/module"
	"ex/compiler/syntax"
)

// addConfigurations joins to the graph the run's configuration, and each other that can change the findings.
func (a *analysis) addConfigurations() error {
	a.ctx.Analyze()
	if a.canLearnFrom(a.ctx.Graph()) {
		a.add(a.ctx)
	}
	variants := a.ctx.Variants()
	for index, variant := range variants {
		if err := a.ctx.Context().Err(); err != nil {
			return err
		}
		a.ctx.Progress("checking other configurations", index, len(variants))
		a.contestByNovelty(variant)
		if a.canLearnFrom(variant.Graph()) {
			a.add(variant)
		}
	}
	return nil
}

// canLearnFrom reports whether a configuration may have something new to list, or use something that is not used yet.
func (a *analysis) canLearnFrom(graph *module.Graph) bool {
	if !slices.ContainsFunc(graph.Modules, hasOwnCode) {
		return false
	}
	for _, m := range graph.Modules {
		if m.Origin != module.Own {
			continue
		}
		for _, file := range m.Files {
			if names, known := a.inactive[file.Path]; !known || len(names) > 0 {
				return true
			}
		}
		for _, i := range m.Imports {
			if state := a.imports[importKey{i.Span, i.Module.ID}]; state == nil || len(state.findings()) > 0 {
				return true
			}
		}
	}
	return slices.ContainsFunc(a.described, func(d *declaration) bool { return !d.reached && d.isContested })
}

// contestByName marks the unused declarations that code which has been analyzed may yet use in another configuration:
// those that can be used without their name, and those whose name has a second meaning.
func (a *analysis) contestByName(program *model.Program) {
	if len(a.uncontested) == 0 || len(a.ctx.Variants()) == 0 {
		return
	}
	for symbol := range program.Symbols() {
		if d := a.uncontested[symbol.Name]; d != nil && (d != a.declarationOf(symbol) || symbol.Kind == model.Impl || symbol.Node().Annotations().Exists()) {
			a.contest(symbol.Name)
		}
	}
}

// contestByNovelty marks those whose names occur in code that only a variant has.
func (a *analysis) contestByNovelty(variant *compiler.TransformerContext) {
	for _, tree := range variant.Parse() {
		if len(a.uncontested) > 0 && variant.IsNovel(tree) {
			for name := range tree.Nodes(syntax.KindIdent) {
				// The target's own such code is analyzed in any case, and may well hold the declaration.
				if a.uncontested[name.Text()] != nil && a.indexes[tree] == nil {
					a.contest(name.Text())
				}
			}
		}
	}
}

func (a *analysis) contest(name string) {
	a.uncontested[name].isContested = true
	delete(a.uncontested, name)
}
