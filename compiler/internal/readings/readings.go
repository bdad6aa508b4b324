// Package readings finds, among the readings of a whole file, those of one place.
package readings

import (
	"cmp"
	"slices"
	"sort"

	"ex/compiler/syntax"
	"ex/compiler/view"
)

// A Table has the readings of one file of a view.
type Table struct {
	// All are in the order in which the view gave them.
	All []view.Reading
	// stretches are in source order, and do not overlap.
	stretches []stretch
}

// A stretch is one node of a declaration, with all the readings of that declaration.
type stretch struct {
	first, last syntax.TokenID
	readings    []view.Reading
}

// Of returns a table for each of some files of a view. The error is the view's.
func Of(v *view.View, files []*view.File) ([]Table, error) {
	all, err := v.Readings(files)
	tables := make([]Table, len(files))
	for index, file := range files {
		count := 0
		for count < len(all) && all[count].File.Tree == file.Tree && all[count].File.Module.ID == file.Module.ID {
			count++
		}
		tables[index] = newTable(all[:count])
		all = all[count:]
	}
	return tables, err
}

func newTable(all []view.Reading) Table {
	table := Table{All: all}
	for len(all) > 0 {
		count := 1
		for count < len(all) && slices.Equal(all[count].Nodes, all[0].Nodes) {
			count++
		}
		for _, node := range all[0].Nodes {
			if node.First() <= node.Last() {
				table.stretches = append(table.stretches, stretch{node.First(), node.Last(), all[:count:count]})
			}
		}
		all = all[count:]
	}
	slices.SortFunc(table.stretches, func(a, b stretch) int { return cmp.Compare(a.first, b.first) })
	return table
}

// At returns the readings of each declaration that a node has a token of. Callers must not change the list.
func (t Table) At(node syntax.Node) []view.Reading {
	first, last := node.First(), node.Last()
	start := sort.Search(len(t.stretches), func(index int) bool { return t.stretches[index].last >= first })
	var found []view.Reading
	for _, next := range t.stretches[start:] {
		switch {
		case next.first > last:
			return found
		case found == nil:
			found = next.readings
		default:
			found = append(found, next.readings...) // copies, since the readings have no spare room
		}
	}
	return found
}
