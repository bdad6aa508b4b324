package indexer

import (
	"slices"

	"ex/compiler/model"
	"ex/compiler/module"
	"ex/compiler/view"
)

// implementations returns a type's impls, and all that derive from a type or override a member, directly or not.
func implementations(all *view.View, named view.Declaration) ([]answer, error) {
	related, err := all.Meanings(all.Files(), func(s *model.Symbol) bool { return s.Kind == model.Impl || len(s.DeclaredBases()) > 0 })
	if err != nil {
		return nil, err
	}
	var found []answer
	key := named.Key()
	derived := map[model.Key][]view.Declaration{}
	for _, d := range related {
		if d.Kind == model.Impl && d.Receiver() != nil && d.Receiver().Key() == key {
			found = append(found, answer{at: d.Span(), condition: d.Condition})
		}
		for _, base := range d.DeclaredBases() {
			derived[base.Key()] = append(derived[base.Key()], d)
		}
	}
	if err := addConformers(all, derived); err != nil {
		return nil, err
	}
	return append(found, descendants(key, derived)...), nil
}

// addConformers adds what stands in for a type or a member by its shape alone, wherever it is compiled.
func addConformers(all *view.View, derived map[model.Key][]view.Declaration) error {
	conformances, err := all.Conformances(all.Files())
	if err != nil {
		return err
	}
	seen := map[model.Conformance]bool{}
	for _, c := range conformances {
		if seen[c] || c.Symbol.File == nil || slices.Contains(c.Symbol.DeclaredBases(), c.Base) {
			continue
		}
		seen[c] = true
		condition, err := all.ConditionOf(all.FileOf(c.Symbol.File), c.Symbol.Node())
		if err != nil {
			return err
		}
		derived[c.Base.Key()] = append(derived[c.Base.Key()], view.Declaration{Symbol: c.Symbol, Condition: condition})
	}
	return nil
}

// descendants returns what derives from a symbol, each with the condition under which a whole chain leads to it.
func descendants(base model.Key, derived map[model.Key][]view.Declaration) []answer {
	var found []answer
	reached := map[model.Key]module.Condition{base: {}}
	for pending := []model.Key{base}; len(pending) > 0; pending = pending[1:] {
		for _, d := range derived[pending[0]] {
			key := d.Key()
			condition := reached[pending[0]].And(d.Condition)
			if key == base || !condition.Possible() {
				continue
			}
			found = append(found, answer{at: d.Span(), condition: condition})
			before, known := reached[key]
			if !known {
				before = module.Never()
			}
			reached[key] = before.Or(condition)
			if reached[key] != before {
				pending = append(pending, key)
			}
		}
	}
	return found
}
