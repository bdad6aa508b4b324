package view

import (
	"cmp"
	"slices"

	"ex/compiler/model"
	"ex/compiler/module"
	"ex/compiler/syntax"
)

// SymbolOf returns the symbol that a declaration belongs to, with its declarations in all configurations.
func (v *View) SymbolOf(d Declaration) (*Symbol, error) {
	key := d.Key()
	alone := &Symbol{key: key, Condition: d.Condition, Declarations: []Declaration{d}}
	if d.File == nil || d.Is(model.Local) {
		return alone, nil
	}
	symbols, err := v.Symbols(slices.DeleteFunc(v.Files(), func(f *File) bool { return f.Module.ID != d.File.Module.ID }))
	if index := slices.IndexFunc(symbols, func(s *Symbol) bool { return s.key == key }); index >= 0 {
		return symbols[index], err
	}
	return alone, err
}

// Meanings returns each declaration of the files that passes a test, once for each of its readings.
// Use it where a signature matters, since that can differ between configurations:
//
//	impl Closer for Handle { … } // the Handle of Windows, or that of POSIX
//
// The test sees a declaration in one configuration only.
func (v *View) Meanings(files []*File, test func(*model.Symbol) bool) ([]Declaration, error) {
	plans, sampleErr := v.planSamples(files)
	var nodes []syntax.Node
	for _, plan := range plans {
		for _, sample := range plan.take(plan.in.analysis()) {
			for _, symbol := range sample.Symbols() {
				if test(symbol) {
					nodes = append(nodes, symbol.Node())
				}
			}
		}
	}
	readings, exploreErr := v.ReadingsAt(nodes)

	// A macro declares several symbols at one node, so each file's list is searched for them.
	type declaration struct {
		file *model.File
		node syntax.NodeID
	}
	conditions := map[declaration]module.Condition{}
	programs := map[*model.File]*model.Program{}
	var analyzed []*model.File
	for index, node := range nodes {
		for _, r := range readings[index] {
			conditions[declaration{r.File, node.ID}] = r.Condition
			if programs[r.File] == nil {
				programs[r.File] = r.Program
				analyzed = append(analyzed, r.File)
			}
		}
	}
	var all []Declaration
	for _, file := range analyzed {
		for _, symbol := range file.Symbols {
			if condition, ok := conditions[declaration{file, symbol.Decl}]; ok {
				all = append(all, Declaration{symbol, programs[file], condition})
			}
		}
	}
	return all, cmp.Or(v.host.Context().Err(), sampleErr, exploreErr)
}
