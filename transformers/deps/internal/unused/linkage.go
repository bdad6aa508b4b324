package unused

import (
	"slices"
	"strings"

	"ex/compiler/model"
	"ex/compiler/module"
	"ex/compiler/source"
	"ex/compiler/view"
)

// A requirement says that a module matters by being in the program, though no code names it.
type requirement struct {
	// when is reached if the requirement holds in the configurations that meet condition.
	when      *vertex
	condition module.Condition
	module    string
}

func hasBases(symbol *model.Symbol) bool { return symbol.Kind == model.Impl || len(symbol.Bases()) > 0 }

// addLinkage gives each module graph the requirements and the orphans that it can have.
func (a *analysis) addLinkage(samples []view.Sample, implementers []view.Declaration) {
	linked := a.linkedDeclarations(samples)
	requirements := a.entryRequirements(linked)
	for _, sample := range samples {
		file := sample.File
		if file.Module.Origin == module.Own && sample.Node == file.Tree.Root() && file.HasStatements() {
			requirements = append(requirements, requirement{a.root, sample.Source.Condition, file.Module.ID})
		}
	}
	for _, d := range implementers {
		for _, base := range d.DeclaredBases() {
			if isBoundByLinker(base) {
				a.link(a.vertexOf(base), a.vertexOf(d.Symbol))
			}
		}
	}
	externals := newExternals(linked)
	for _, g := range a.graphs {
		l := &linker{analysis: a, graph: g, demands: map[string]*demand{}, narrowed: map[module.Condition]module.Condition{}}
		for _, r := range requirements {
			if l.narrow(r.condition).Possible() {
				l.require(r.when, r.module)
			}
		}
		for _, d := range implementers {
			if d.Kind == model.Impl && l.narrow(d.Condition).Possible() {
				l.addIfOrphan(d.Symbol)
			}
		}
		l.requireImplementers(implementers)
		l.requireLibraries(externals)
	}
}

// linkedDeclarations returns the declarations, in any module, that the linker sees or that run at the start.
func (a *analysis) linkedDeclarations(samples []view.Sample) []view.Declaration {
	var all []view.Declaration
	for _, sample := range samples {
		for _, symbol := range sample.Symbols() {
			if symbol.Is(model.Linked) || a.language.IsExternal(symbol) || a.language.IsEntryPoint(symbol) || a.hasEffects(symbol) {
				condition, _ := a.view.ConditionOf(sample.Source, symbol.Node()) // Samples has met any error
				all = append(all, view.Declaration{Symbol: symbol, Program: sample.Program, Condition: condition})
			}
		}
	}
	return all
}

// entryRequirements returns those for the modules that have entry points. A dependency's counts if code declares it:
//
//	@no_mangle public func on_start() { … } // in a library
//	@extern func on_start()                 // in the target, which needs that library if it uses this
func (a *analysis) entryRequirements(linked []view.Declaration) []requirement {
	declared := map[string][]view.Declaration{}
	for _, d := range linked {
		if a.language.IsExternal(d.Symbol) {
			declared[d.Name] = append(declared[d.Name], d)
		}
	}
	var all []requirement
	quoted := a.stringsInBuildScripts()
	for _, d := range linked {
		m := d.File.Module
		isEntryPoint := a.language.IsEntryPoint(d.Symbol)
		switch {
		case a.language.IsMain(d.Symbol), m.Origin == module.Own && isEntryPoint, a.hasEffects(d.Symbol):
			all = append(all, requirement{a.root, d.Condition, m.ID})
		case isEntryPoint && quoted[d.Name]: // the script has the compiler look it up, as it does a plugin's hooks
			all = append(all, requirement{a.root, d.Condition, m.ID})
		case isEntryPoint:
			for _, external := range declared[d.Name] {
				all = append(all, requirement{a.vertexOf(external.Symbol), d.Condition.And(external.Condition), m.ID})
			}
		}
	}
	return all
}

// stringsInBuildScripts returns each text between two quotes in the scripts that make the target's imports.
func (a *analysis) stringsInBuildScripts() map[string]bool {
	quoted := map[string]bool{}
	seen := map[*source.File]bool{nil: true}
	for key := range a.imports {
		script := key.at.File
		if !seen[script] && a.language.IsBuildScript(script.Path) {
			for text := range strings.SplitSeq(script.Text, `"`) {
				quoted[text] = true
			}
		}
		seen[script] = true
	}
	return quoted
}

// isBoundByLinker reports whether calls through an interface reach an implementer that no code has to name.
func isBoundByLinker(base *model.Symbol) bool {
	return base.Kind == model.Interface && base.Is(model.Static)
}

// A linker adds to one module graph the demands of the program as a whole.
type linker struct {
	*analysis
	graph *moduleGraph
	// demands are keyed by the ID of the module that they are for.
	demands map[string]*demand
	// narrowed has the results of narrow. Many declarations share a few conditions.
	narrowed map[module.Condition]module.Condition
}

// narrow returns the configurations that have the graph and meet a condition.
func (l *linker) narrow(condition module.Condition) module.Condition {
	both, known := l.narrowed[condition]
	if !known {
		both = condition.And(l.graph.Condition)
		l.narrowed[condition] = both
	}
	return both
}

// require says that the program needs a module once a vertex is reached.
func (l *linker) require(when *vertex, moduleID string) {
	d := l.demands[moduleID]
	if d == nil {
		d = &demand{module: moduleID}
		l.demands[moduleID] = d
		l.graph.demands = append(l.graph.demands, d)
	}
	l.link(when, &d.vertex)
}

// requireImplementers keeps the module that implements a static interface while the interface is used.
// A dependency is taken to use its own interfaces for as long as it is in the program.
func (l *linker) requireImplementers(implementers []view.Declaration) {
	inProgram := l.membership()
	for _, d := range implementers {
		for _, base := range d.DeclaredBases() {
			if !isBoundByLinker(base) || base.File.Module == d.File.Module || !l.narrow(d.Condition).Possible() {
				continue
			}
			used := l.vertexOf(base)
			if m := l.graph.byID[base.File.Module.ID]; m != nil && m.Origin != module.Own {
				used = &inProgram[m.Index]
			}
			l.require(used, d.File.Module.ID)
		}
	}
}

func (l *linker) addIfOrphan(impl *model.Symbol) {
	found := orphan{used: l.vertexOf(impl), module: impl.File.Module.ID}
	for _, party := range append(impl.DeclaredBases(), impl.Receiver()) {
		if party != nil && party.File != nil && !party.Is(model.Local) {
			found.parties = append(found.parties, party.File.Module.ID)
		}
	}
	if !slices.Contains(found.parties, found.module) {
		l.graph.orphans = append(l.graph.orphans, found)
	}
}
