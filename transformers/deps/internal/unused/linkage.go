package unused

import (
	"slices"

	"ex/compiler/model"
	"ex/compiler/module"
)

// collectLinkage finds the modules that matter by being in the program, though no code names them.
func (w *wirer) collectLinkage() {
	language := w.program.Language
	declared := map[string][]*model.Symbol{}
	for symbol := range w.program.Symbols() {
		if language.IsExternal(symbol) {
			declared[symbol.Name] = append(declared[symbol.Name], symbol)
		}
	}
	needed := map[*module.Module]*demand{}
	need := func(when *vertex, m *module.Module) {
		if needed[m] == nil {
			needed[m] = &demand{module: m}
			w.demands = append(w.demands, needed[m])
		}
		w.link(when, &needed[m].vertex)
	}
	for symbol := range w.program.Symbols() {
		m := symbol.File.Module
		isEntryPoint := language.IsEntryPoint(symbol)
		switch {
		case language.IsMain(symbol), m.Origin == module.Own && (isEntryPoint || hasEffects(symbol)):
			need(w.root, m)
		case isEntryPoint:
			for _, declaration := range declared[symbol.Name] {
				need(w.vertexOf(declaration), m)
			}
		case symbol.Kind == model.Impl:
			w.noteImpl(symbol)
		}
		for _, base := range symbol.Bases() {
			if bound := base.Named(); isBoundByLinker(bound) {
				need(w.vertexOf(bound), symbol.File.Module)
				w.link(w.vertexOf(bound), w.vertexOf(symbol))
			}
		}
	}
	w.needLibraries(need)
	for file := range w.program.Files() {
		if file.Module.Origin == module.Own && file.HasStatements() {
			need(w.root, file.Module)
		}
	}
}

// isBoundByLinker reports whether calls through an interface reach an implementer that no code has to name.
func isBoundByLinker(base *model.Symbol) bool {
	return base != nil && base.Kind == model.Interface && base.Is(model.Static)
}

// noteImpl records an impl that lies outside the modules of both its type and its interface.
func (w *wirer) noteImpl(impl *model.Symbol) {
	found := orphan{used: w.vertexOf(impl), module: impl.File.Module}
	for _, party := range append(w.program.Implemented(impl), impl.Receiver()) {
		if party != nil && party.File != nil && !party.Is(model.Local) {
			found.parties = append(found.parties, party.File.Module)
		}
	}
	if !slices.Contains(found.parties, found.module) {
		w.orphans = append(w.orphans, found)
	}
}
