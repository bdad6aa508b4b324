package view

import (
	"slices"

	"ex/compiler/internal/analysis"
	"ex/compiler/model"
	"ex/compiler/module"
	"ex/compiler/parallel"
)

// maxSearches is how many symbols' uses are searched for one by one. A search reads every file,
// so searching for each function of a program would take quadratic time.
const maxSearches = 8

// useIndexes are what [View.Uses] answers from once it has been asked often.
type useIndexes struct {
	searches int
	// own is for the target's own symbols, which thus never cost a library's bodies. all is for the others.
	own, all useIndex
}

// A useIndex has the uses in some files of every symbol that is not confined to a body.
type useIndex struct {
	isBuilt bool
	// byKey is nil if some of the code could not be explored. A search may not need that code.
	byKey map[model.Key][]Use
}

// indexedUses returns the uses of a symbol from an index, or false if they are to be searched for.
func (v *View) indexedUses(symbol *model.Symbol) ([]Use, bool) {
	v.uses.searches++
	if v.uses.searches <= maxSearches {
		return nil, false
	}
	isOwn := func(m *module.Module) bool { return m.Origin == module.Own }
	index := &v.uses.all
	if symbol.File != nil && isOwn(symbol.File.Module) {
		index = &v.uses.own
	}
	if !index.isBuilt {
		files := v.files
		if index == &v.uses.own {
			files = v.filesThatImport(isOwn)
		}
		*index = useIndex{isBuilt: true, byKey: v.indexUses(files)}
	}
	return slices.Clone(index.byKey[symbol.Key()]), index.byKey != nil
}

func (v *View) indexUses(files []*File) map[model.Key][]Use {
	subjects := v.subjectsIn(files)
	if v.explore(subjects) != nil {
		return nil
	}
	found := make([]map[model.Key][]Use, len(subjects))
	parallel.Each(len(subjects), func(index int) {
		uses := map[model.Key][]Use{}
		for _, r := range published(subjects[index]) {
			for reference := range r.References() {
				if !analysis.IsConfined(reference.Symbol) {
					key := reference.Symbol.Key()
					uses[key] = append(uses[key], Use{reference, r.Condition})
				}
			}
		}
		found[index] = uses
	})
	all := map[model.Key][]Use{}
	for _, inSubject := range found {
		for key, uses := range inSubject {
			all[key] = append(all[key], mergeUses(uses)...)
		}
	}
	return all
}
