package view

import (
	"cmp"
	"slices"

	"ex/compiler/diag"
	"ex/compiler/internal/analysis"
	"ex/compiler/internal/variability"
	"ex/compiler/module"
	"ex/compiler/source"
)

// A Finding is a diagnostic, with the configurations that get it.
type Finding struct {
	diag.Diagnostic
	Condition module.Condition
}

// Diagnostics returns, in order of place, what is wrong in any configuration: with loading its graph, in the files,
// and in the imports of their modules.
func (v *View) Diagnostics(files []*File) ([]Finding, error) {
	v.mutex.Lock()
	defer v.mutex.Unlock()
	found := findings{index: map[findingKey]int{}}
	for _, g := range v.graphs {
		found.add(g.Diagnostics, g.condition)
	}
	subjects := v.subjectsIn(files)
	modules := map[string]bool{}
	for _, file := range files {
		found.add(file.Tree.Diagnostics, file.Condition)
		if !modules[file.Module.ID] {
			modules[file.Module.ID] = true
			subjects = append(subjects, &subject{module: v.modulesByID[file.Module.ID]})
		}
	}
	err := v.explore(subjects)
	placed := placedDiagnostics{
		view: v, sorted: map[placedSource]bool{}, at: map[placedKey]diag.List{}, quotas: map[*variant]*analysis.SuggestionQuota{},
	}
	for _, s := range subjects {
		for _, r := range s.readings {
			found.add(placed.of(s, r.in), r.condition)
		}
	}
	slices.SortStableFunc(found.all, func(a, b Finding) int {
		return cmp.Or(a.Span.Compare(b.Span), cmp.Compare(a.Code, b.Code), cmp.Compare(a.Message, b.Message))
	})
	return found.all, err
}

// findings has each diagnostic once.
type findings struct {
	all   []Finding
	index map[findingKey]int
}

type findingKey struct {
	at      source.Position
	length  uint32
	code    diag.Code
	message string
}

func (f *findings) add(diagnostics diag.List, condition module.Condition) {
	for _, d := range diagnostics {
		key := findingKey{d.Span.Position(), d.Span.End - d.Span.Start, d.Code, d.Message}
		if index, known := f.index[key]; known {
			f.all[index].Condition = f.all[index].Condition.Or(condition)
		} else {
			f.index[key] = len(f.all)
			f.all = append(f.all, Finding{d, condition})
		}
	}
}

// placedDiagnostics sorts those that come for a whole file, or a whole program, into the pieces at their places.
type placedDiagnostics struct {
	view   *View
	sorted map[placedSource]bool
	at     map[placedKey]diag.List
	quotas map[*variant]*analysis.SuggestionQuota
}

// A placedSource is a file's outline in a variant, or with no file the variant's expanded program.
type placedSource struct {
	in   *variant
	file *File
}

type placedKey struct {
	in    *variant
	piece *variability.Piece
}

// of returns the diagnostics of a subject in one variant.
func (p *placedDiagnostics) of(s *subject, in *variant) diag.List {
	if s.module != nil {
		return s.unitIn(in).Diagnostics
	}
	if expand := in.analysis().Expand; expand != nil {
		if !p.sorted[placedSource{in, nil}] {
			p.sorted[placedSource{in, nil}] = true
			_, all := expand()
			for _, d := range all {
				for _, piece := range p.view.piecesAt(d.Span) {
					p.at[placedKey{in, piece}] = append(p.at[placedKey{in, piece}], d)
				}
			}
		}
		return p.at[placedKey{in, s.piece}]
	}
	file := in.fileOf(s.file)
	if p.quotas[in] == nil {
		p.quotas[in] = new(analysis.SuggestionQuota)
	}
	if !p.sorted[placedSource{in, s.file}] {
		p.sorted[placedSource{in, s.file}] = true
		for _, d := range file.OutlineDiagnostics(in.config, p.quotas[in]) {
			piece := s.file.variability.PieceAt(s.file.Tree.TokenAt(d.Span.Start))
			p.at[placedKey{in, piece}] = append(p.at[placedKey{in, piece}], d)
		}
	}
	all := slices.Clip(p.at[placedKey{in, s.piece}])
	for _, part := range s.piece.Parts {
		all = append(all, file.BodyDiagnostics(in.config, part, p.quotas[in])...)
	}
	return all
}
