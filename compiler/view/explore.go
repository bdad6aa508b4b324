package view

import (
	"slices"
	"strings"

	"ex/compiler/internal/analysis"
	"ex/compiler/internal/variability"
	"ex/compiler/module"
	"ex/compiler/parallel"
	"ex/compiler/source"
)

// A subject is what is explored by itself: a piece of a file, or the imports of a module.
type subject struct {
	file  *File
	piece *variability.Piece
	// module is set in place of those two.
	module *moduleUnion

	dependencies variability.Dependencies
	// rest is the configurations that have it and that no reading stands for yet.
	rest     module.Condition
	readings []reading
}

// A reading says that a subject is the same in all of a condition as in one variant.
type reading struct {
	in        *variant
	condition module.Condition
}

// ensureIndex indexes the declarations of every file, the first time.
func (v *View) ensureIndex() {
	if v.index != nil {
		return
	}
	byName := func(a, b *File) int { return strings.Compare(a.Name, b.Name) }
	files := make([]*variability.File, len(v.files))
	for index, file := range slices.SortedStableFunc(slices.Values(v.files), byName) {
		files[index] = file.variability
	}
	v.index = variability.NewIndex(v.host.Surveyor(), files, v.importedNames())
}

// subjectsIn returns a subject for each piece of the files.
func (v *View) subjectsIn(files []*File) []*subject {
	v.ensureIndex()
	var all []*subject
	for _, file := range files {
		pieces := file.variability.Pieces()
		subjects := make([]subject, len(pieces))
		for index := range pieces {
			subjects[index] = subject{file: file, piece: &pieces[index]}
			all = append(all, &subjects[index])
		}
	}
	return all
}

// explore gives each subject readings whose conditions are disjoint, and together all that compile it.
//
// It analyzes a subject in one configuration, takes away all that agree with that one, and goes on with one of the rest.
// Subjects share configurations where they can.
func (v *View) explore(subjects []*subject) error {
	v.ensureIndex()
	parallel.Each(len(subjects), func(index int) { v.start(subjects[index]) })
	pending := slices.Clone(subjects)
	cover := v.covering()
	for tried := 0; ; tried++ {
		pending = slices.DeleteFunc(pending, func(s *subject) bool { return !s.rest.Possible() })
		var next *variant
		switch {
		case len(pending) == 0:
			return v.incomplete
		case tried == maxConfigurations:
			return tooMany(pending[0].describe())
		case tried < len(cover):
			next = cover[tried]
		default:
			rests := make([]module.Condition, len(pending))
			for index, s := range pending {
				rests[index] = s.rest
			}
			next = v.variantForMany(rests)
		}
		if err := v.read(next, pending); err != nil {
			return err
		}
	}
}

func (v *View) start(s *subject) {
	if s.module != nil {
		s.rest = s.module.condition
		s.dependencies = v.index.OnNames(&s.module.Module, v.intern(s.module.imported))
		return
	}
	s.rest = s.piece.Condition
	s.dependencies = v.index.Dependencies(s.piece)
}

func (s *subject) describe() string {
	if s.module != nil {
		return "the imports of `" + s.module.id + "`"
	}
	at := s.piece.Node.Span().Position()
	at.Path = source.DisplayPath(at.Path)
	return at.String()
}

// unitIn returns the analysis of the subject's module in a variant that has it.
func (s *subject) unitIn(in *variant) *analysis.Unit {
	if s.module != nil {
		return in.analysis().Units[in.graph.modules[s.module.id].Index]
	}
	return in.fileOf(s.file).Unit
}

// read analyzes in one variant those of the subjects that still lack it, and gives each a reading.
func (v *View) read(in *variant, subjects []*subject) error {
	a := v.agreementOf(in)
	subjects = slices.DeleteFunc(slices.Clone(subjects), func(s *subject) bool { return !a.Holds(s.rest) })
	if len(subjects) == 0 {
		return nil
	}
	units := make([]*analysis.Unit, len(subjects))
	for index, s := range subjects {
		units[index] = s.unitIn(in)
	}
	run := v.host.Context()
	if !in.analysis().Outline(slices.Compact(slices.Clone(units))...) {
		return run.Err()
	}
	consulted := make([]analysis.Consulted, len(subjects))
	parallel.Each(len(subjects), func(index int) {
		if s := subjects[index]; s.piece != nil && run.Err() == nil {
			for _, part := range s.piece.Parts {
				in.fileOf(s.file).Consulted(&consulted[index], part)
			}
		}
	})
	if err := run.Err(); err != nil {
		return err
	}
	expanded := v.agreeOnExpansions(in)
	for index, s := range subjects {
		same := a.On(s.dependencies)
		same = a.And(same, v.agreeOnSurroundings(in, units[index]))
		if s.piece != nil {
			same = a.And(same, v.agreeOnConsulted(in, s.piece.File.Module, consulted[index]))
		}
		same = a.And(same, expanded[s.piece])
		s.readings = append(s.readings, reading{in, a.And(s.rest, same)})
		s.rest = a.And(s.rest, a.Not(same))
	}
	return nil
}

// agreeOnExpansions returns, for each piece with macros that stand for other code, the agreement on that code.
func (v *View) agreeOnExpansions(in *variant) map[*variability.Piece]module.Condition {
	expand := in.analysis().Expand
	if expand == nil {
		return nil
	}
	a := v.agreementOf(in)
	agreements := map[*variability.Piece]module.Condition{}
	expansions, _ := expand()
	for _, expansion := range expansions {
		for _, piece := range v.piecesAt(expansion.At) {
			agreements[piece] = a.And(agreements[piece], a.On(v.index.OnCode(piece.File.Module, expansion.Code)))
		}
	}
	return agreements
}

// piecesAt returns the piece at the start of a span, for each module that has its file.
func (v *View) piecesAt(span source.Span) []*variability.Piece {
	var pieces []*variability.Piece
	for _, file := range v.filesBySource[span.File] {
		pieces = append(pieces, file.variability.PieceAt(file.Tree.TokenAt(span.Start)))
	}
	return pieces
}
