package view

import (
	"cmp"
	"slices"

	"ex/compiler/internal/analysis"
	"ex/compiler/model"
	"ex/compiler/module"
	"ex/compiler/parallel"
	"ex/compiler/syntax"
)

// A Symbol is one thing in all configurations.
type Symbol struct {
	key model.Key
	// Condition says when it exists.
	Condition module.Condition
	// Declarations have one [model.Key]. They are all that do, the run's own first. There are several if each platform has its own.
	Declarations []Declaration
}

// A Declaration is a symbol as one of the configurations that compile it has it.
type Declaration struct {
	*model.Symbol
	Program *model.Program
	// Condition says when it is compiled.
	Condition module.Condition
}

// resolvedKinds are the declarations of which only a lookup tells what they declare. A namespace may be
// another module's that is opened again, and an export of an unknown name declares nothing.
var resolvedKinds = [...]syntax.Kind{syntax.KindNamespaceDecl, syntax.KindExport}

// Symbols returns each symbol that the files declare and that is not Local, once.
func (v *View) Symbols(files []*File) ([]*Symbol, error) {
	plans, sampleErr := v.planSamples(files)
	var samples []Sample
	for _, plan := range plans {
		samples = append(samples, plan.take(plan.in.analysis())...)
	}
	table := symbolTable{byKey: map[model.Key]*Symbol{}}
	var explored []syntax.Node
	for _, sample := range samples {
		for _, symbol := range sample.Symbols() {
			if decl := symbol.Node(); !slices.Contains(resolvedKinds[:], decl.Kind()) || sample.File.SymbolOf(decl) != symbol {
				condition, _ := v.ConditionOf(sample.Source, decl) // planning has met any error
				table.add(Declaration{symbol, sample.Program, condition})
			}
		}
		if tree := sample.File.Tree; sample.Node == tree.Root() {
			for _, kind := range resolvedKinds {
				explored = slices.AppendSeq(explored, tree.Nodes(kind))
			}
		}
	}
	readings, exploreErr := v.ReadingsAt(explored)
	for index, decl := range explored {
		for _, r := range readings[index] {
			if symbol := r.File.SymbolOf(decl); symbol != nil {
				table.add(Declaration{symbol, r.Program, r.Condition})
			}
		}
	}
	return table.all, cmp.Or(v.host.Context().Err(), sampleErr, exploreErr)
}

type symbolTable struct {
	all   []*Symbol
	byKey map[model.Key]*Symbol
}

func (t *symbolTable) add(d Declaration) {
	key := d.Key()
	symbol := t.byKey[key]
	if symbol == nil {
		symbol = &Symbol{key: key, Condition: module.Never()}
		t.byKey[key] = symbol
		t.all = append(t.all, symbol)
	}
	symbol.Condition = symbol.Condition.Or(d.Condition)
	last := len(symbol.Declarations) - 1
	if last >= 0 && (d.Kind == model.Namespace || symbol.Declarations[last].Span() == d.Span()) {
		symbol.Declarations[last].Condition = symbol.Declarations[last].Condition.Or(d.Condition)
	} else {
		symbol.Declarations = append(symbol.Declarations, d)
	}
}

// Find returns what a user names, as [model.Program.Find] does, in the first configuration that has it.
func (v *View) Find(query string) (Declaration, error) {
	own := v.ownVariant().analysis().Model
	symbol, failure := own.Find(query)
	if failure == nil {
		return v.declarationOf(symbol, own)
	}
	if own.FindAll(query) != nil { // it is ambiguous
		return Declaration{}, failure
	}
	plans, incomplete := v.planSamples(v.files)
	for _, plan := range plans {
		program := plan.in.analysis().Model
		symbol, err := program.Find(query)
		if err == nil {
			return v.declarationOf(symbol, program)
		}
		if program.FindAll(query) != nil {
			return Declaration{}, err
		}
	}
	return Declaration{}, cmp.Or(v.host.Context().Err(), incomplete, failure)
}

func (v *View) declarationOf(symbol *model.Symbol, program *model.Program) (Declaration, error) {
	if symbol.File == nil {
		return Declaration{Symbol: symbol, Program: program}, nil
	}
	condition, err := v.ConditionOf(v.FileOf(symbol.File), symbol.Node())
	return Declaration{symbol, program, condition}, err
}

// FileOf returns the view's file for one of any of its programs.
func (v *View) FileOf(analyzed *model.File) *File {
	files := v.filesBySource[analyzed.Tree.File]
	if index := slices.IndexFunc(files, func(f *File) bool { return f.Module.ID == analyzed.Module.ID }); index >= 0 {
		return files[index]
	}
	return nil
}

// A Use is an occurrence of a symbol, with the configurations in which it is one.
type Use struct {
	model.Reference
	Condition module.Condition
}

// Uses returns every occurrence of what has a symbol's key, definitions and implicit uses included, in order of place.
// Asking for every symbol that is not Local takes linear time in all. A local variable costs a pass over its function.
func (v *View) Uses(symbol *model.Symbol) ([]Use, error) {
	v.mutex.Lock()
	defer v.mutex.Unlock()
	uses, err := v.findUses(symbol)
	slices.SortStableFunc(uses, func(a, b Use) int {
		return cmp.Or(a.Span().Compare(b.Span()), cmp.Compare(a.File.Module.ID, b.File.Module.ID))
	})
	return uses, err
}

func (v *View) findUses(symbol *model.Symbol) ([]Use, error) {
	if analysis.IsConfined(symbol) {
		subjects, err := v.exploreAt([]syntax.Node{symbol.Node()})
		return usesIn(subjects, symbol), err
	}
	if uses, ok := v.indexedUses(symbol); ok {
		return uses, nil
	}
	// The code that spells the name has every declaration with the key, and shows whether other code can use one.
	spellings := make([][]syntax.Node, len(v.files))
	program := v.covering()[0].analysis()
	parallel.Each(len(v.files), func(index int) { spellings[index] = program.Spellings(v.files[index].Tree, symbol.Name) })
	subjects, err := v.exploreAt(slices.Concat(spellings...))
	uses := usesIn(subjects, symbol)
	if err != nil || v.isAlwaysNamed(symbol, uses) {
		return uses, err
	}
	subjects = v.subjectsIn(v.filesThatSee(symbol))
	err = v.explore(subjects)
	return usesIn(subjects, symbol), err
}

// IsAlwaysNamed reports whether the language lets only code use a symbol that spells its name or an alias of it, or has a macro.
func (v *View) IsAlwaysNamed(symbol *model.Symbol) bool {
	v.mutex.Lock()
	defer v.mutex.Unlock()
	return v.isAlwaysNamed(symbol, nil)
}

// isAlwaysNamed reports whether the uses that spell a symbol's name are all there are.
func (v *View) isAlwaysNamed(symbol *model.Symbol, spelled []Use) bool {
	program := v.covering()[0].analysis()
	mayBeUnnamed := func(use Use) bool {
		return analysis.MayGiveAnotherName(use.Reference) || use.Role == model.Definition && !program.IsAlwaysNamed(use.Symbol)
	}
	hasAlias := func(g *graph) bool { return analysis.HasAliasInManifest(g.Modules, symbol.Name) }
	return program.IsAlwaysNamed(symbol) && !slices.ContainsFunc(spelled, mayBeUnnamed) && !slices.ContainsFunc(v.graphs, hasAlias)
}

// filesThatSee returns the files of a symbol's module, and of each that depends on it in some configuration.
func (v *View) filesThatSee(symbol *model.Symbol) []*File {
	if symbol.File == nil || symbol.File.Module.Origin == module.Embedded { // a prelude needs no import
		return v.files
	}
	return v.filesThatImport(func(m *module.Module) bool { return m.ID == symbol.File.Module.ID })
}

// filesThatImport returns the files of the modules that pass a test, and of each that depends on one in some configuration.
func (v *View) filesThatImport(test func(*module.Module) bool) []*File {
	sees := map[string]bool{}
	for _, g := range v.graphs {
		for _, m := range g.Modules {
			sees[m.ID] = sees[m.ID] || test(m) || slices.ContainsFunc(m.Imports, func(i module.Import) bool { return sees[i.Module.ID] })
		}
	}
	return slices.DeleteFunc(v.Files(), func(f *File) bool { return !sees[f.Module.ID] })
}

// usesIn returns the occurrences of a symbol's key in the readings of the subjects, each once.
func usesIn(subjects []*subject, symbol *model.Symbol) []Use {
	key := symbol.Key()
	found := make([][]Use, len(subjects))
	parallel.Each(len(subjects), func(index int) {
		var uses []Use
		for _, r := range published(subjects[index]) {
			for reference := range r.References() {
				if reference.Symbol == symbol || reference.Symbol.Name == symbol.Name && reference.Symbol.Key() == key {
					uses = append(uses, Use{reference, r.Condition})
				}
			}
		}
		found[index] = mergeUses(uses)
	})
	return slices.Concat(found...)
}

// mergeUses joins the conditions of the uses of one file that are the same occurrence.
func mergeUses(uses []Use) []Use {
	compare := func(a, b Use) int {
		return cmp.Or(cmp.Compare(a.ID, b.ID), cmp.Compare(a.Role, b.Role), compareFlags(a.Implicit, b.Implicit))
	}
	slices.SortStableFunc(uses, compare)
	var merged []Use
	for _, use := range uses {
		if last := len(merged) - 1; last >= 0 && compare(merged[last], use) == 0 {
			merged[last].Condition = merged[last].Condition.Or(use.Condition)
		} else {
			merged = append(merged, use)
		}
	}
	return merged
}

func compareFlags(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return 1
	}
	return -1
}
