package view

import (
	"iter"
	"slices"

	"ex/compiler/internal/variability"
	"ex/compiler/model"
	"ex/compiler/module"
	"ex/compiler/syntax"
)

// A Reading is one meaning of a declaration: its analysis in one configuration, which holds in all that meet Condition.
// The symbols of different readings can belong to different programs, so compare them by [model.Symbol.Key].
type Reading struct {
	Program *model.Program
	File    *model.File
	// Nodes are the code that it is about. A method or a namespace's member has readings of its own.
	Nodes     []syntax.Node
	Condition module.Condition
}

// References yields the written and the implicit occurrences in the reading's code.
func (r Reading) References() iter.Seq[model.Reference] {
	return func(yield func(model.Reference) bool) {
		for _, node := range r.Nodes {
			for reference := range r.File.ReferencesIn(node) {
				if !yield(reference) {
					return
				}
			}
		}
	}
}

// published returns the readings of the subjects, as transformers see them.
func published(subjects ...*subject) []Reading {
	count := 0
	for _, s := range subjects {
		count += len(s.readings)
	}
	all := make([]Reading, 0, count)
	for _, s := range subjects {
		for _, r := range s.readings {
			all = append(all, Reading{r.in.analysis().Model, r.in.fileOf(s.file).Model, s.piece.Parts, r.condition})
		}
	}
	return all
}

// Readings returns every meaning of all the code in the files, declaration by declaration.
func (v *View) Readings(files []*File) ([]Reading, error) {
	v.mutex.Lock()
	defer v.mutex.Unlock()
	subjects := v.subjectsIn(files)
	err := v.explore(subjects)
	return published(subjects...), err
}

// ReadingsAt returns, for each node, every meaning of the declaration that holds it. The run's own configuration
// comes first. A node may be dead in some of them. Callers must not change the lists, which nodes share.
func (v *View) ReadingsAt(nodes []syntax.Node) ([][]Reading, error) {
	v.mutex.Lock()
	defer v.mutex.Unlock()
	subjects, err := v.exploreAt(nodes)
	byPiece := make(map[*variability.Piece][]Reading, len(subjects))
	for _, s := range subjects {
		byPiece[s.piece] = published(s)
	}
	all := make([][]Reading, len(nodes))
	for index, node := range nodes {
		for _, file := range v.filesBySource[node.Tree.File] {
			if more := byPiece[file.variability.PieceAt(node.First())]; all[index] == nil {
				all[index] = more
			} else {
				all[index] = slices.Concat(all[index], more)
			}
		}
	}
	return all, err
}

// exploreAt explores each piece that holds one of the nodes, in each module that has its file.
func (v *View) exploreAt(nodes []syntax.Node) ([]*subject, error) {
	v.ensureIndex()
	var subjects []*subject
	seen := map[*variability.Piece]bool{}
	for _, node := range nodes {
		for _, file := range v.filesBySource[node.Tree.File] {
			if piece := file.variability.PieceAt(node.First()); !seen[piece] {
				seen[piece] = true
				subjects = append(subjects, &subject{file: file, piece: piece})
			}
		}
	}
	return subjects, v.explore(subjects)
}

// Conformances returns where the files' code, in any configuration, uses a symbol in the place of another by its shape alone.
func (v *View) Conformances(files []*File) ([]model.Conformance, error) {
	v.mutex.Lock()
	defer v.mutex.Unlock()
	subjects := v.subjectsIn(files)
	err := v.explore(subjects)
	var all []model.Conformance
	outlines := map[*model.File]bool{}
	for _, s := range subjects {
		for _, r := range s.readings {
			file := r.in.fileOf(s.file)
			if !outlines[file.Model] {
				outlines[file.Model] = true
				all = append(all, file.OutlineConformances()...)
			}
			for _, part := range s.piece.Parts {
				all = append(all, file.BodyConformances(part)...)
			}
		}
	}
	return all, err
}
