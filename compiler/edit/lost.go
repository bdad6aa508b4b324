package edit

import (
	"cmp"
	"fmt"
	"slices"

	"ex/compiler/diag"
	"ex/compiler/syntax"
	"ex/compiler/view"
)

// lostNames returns a refusal for each name in a compile-time branch that the steps keep, and leave without a meaning.
// Elsewhere that is an error. But a branch that only running code can decide has no errors, since it may be dead:
//
//	comptime if(isFast()) { helper() }
func (s *Session) lostNames() (diag.List, error) {
	var lost diag.List
	for index, after := range s.current {
		before := s.original[index]
		oldTrees := map[string]*syntax.Tree{}
		for _, file := range before.Context.View().Files() {
			oldTrees[file.Tree.File.Path] = file.Tree
		}
		for _, file := range s.affected.filesOf(after) {
			found, err := s.lostNamesIn(before, after, oldTrees, file.Tree)
			if err != nil {
				return nil, err
			}
			lost = append(lost, found...)
		}
	}
	return firstAtEachPlace(lost), nil
}

func (s *Session) lostNamesIn(before, after Target, oldTrees map[string]*syntax.Tree, newTree *syntax.Tree) (diag.List, error) {
	var oldNames, newNames []syntax.Node
	for _, name := range namesInBranches(newTree) {
		origin, isOld := s.Origin(name.Span())
		oldTree := oldTrees[origin.File.Path]
		if !isOld || oldTree == nil {
			continue
		}
		if former := oldTree.NodeAt(origin.Start); former.Kind() == syntax.KindIdent {
			oldNames = append(oldNames, former)
			newNames = append(newNames, name)
		}
	}
	if len(newNames) == 0 {
		return nil, nil
	}
	oldReadings, oldErr := before.Context.View().ReadingsAt(oldNames)
	newReadings, newErr := after.Context.View().ReadingsAt(newNames)
	var lost diag.List
	for index, name := range newNames {
		for _, now := range newReadings[index] {
			if now.File.IsDead(name) || now.File.SymbolOf(name) != nil {
				continue
			}
			isInModule := func(earlier view.Reading) bool { return earlier.File.Module.ID == now.File.Module.ID }
			hasChangedModule := !slices.ContainsFunc(oldReadings[index], isInModule)
			hadMeaning := func(earlier view.Reading) bool {
				overlaps := (hasChangedModule || isInModule(earlier)) && earlier.Condition.And(now.Condition).Possible()
				return overlaps && earlier.File.SymbolOf(oldNames[index]) != nil
			}
			if slices.ContainsFunc(oldReadings[index], hadMeaning) {
				message := fmt.Sprintf("`%s` would no longer mean anything", oldNames[index].Text())
				lost = append(lost, after.meaningRefusal(oldNames[index], now.Condition, message))
			}
		}
	}
	return lost, cmp.Or(oldErr, newErr)
}

// namesInBranches returns the names in the compile-time ifs of a tree, each once.
func namesInBranches(tree *syntax.Tree) []syntax.Node {
	var names []syntax.Node
	var outer syntax.Node
	for _, branch := range slices.Backward(slices.Collect(tree.Nodes(syntax.KindIf))) { // each before those within it
		if !branch.Has(syntax.FlagComptime) || outer.Exists() && outer.Contains(branch) {
			continue
		}
		outer = branch
		branch.Walk(func(node syntax.Node) bool {
			if node.Kind() == syntax.KindIdent {
				names = append(names, node)
			}
			return true
		})
	}
	return names
}
