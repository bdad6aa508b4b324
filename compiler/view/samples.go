package view

import (
	"cmp"
	"iter"
	"runtime"
	"slices"
	"sort"

	"ex/compiler/internal/analysis"
	"ex/compiler/internal/variability"
	"ex/compiler/model"
	"ex/compiler/module"
	"ex/compiler/parallel"
	"ex/compiler/source"
	"ex/compiler/syntax"
)

// A Sample is a file, or a branch in one, as one of the configurations that compile it has it.
type Sample struct {
	Source  *File
	Program *model.Program
	File    *model.File
	// Node is the file's root or the branch. The branches within it that are dead have samples of their own.
	Node syntax.Node

	analysis *analysis.File
}

// Symbols returns those of the file that the sample's node declares. Callers must not change them.
func (s Sample) Symbols() []*model.Symbol {
	symbols := s.File.Symbols
	startingAt := func(token syntax.TokenID) int {
		return sort.Search(len(symbols), func(i int) bool { return symbols[i].Node().First() >= token })
	}
	return symbols[startingAt(s.Node.First()):startingAt(s.Node.Last()+1)]
}

// Conformances returns where the sample's code uses a symbol in the place of another by its shape alone.
func (s Sample) Conformances() []model.Conformance {
	return append(s.analysis.OutlineConformances(), s.analysis.BodyConformances(s.Node)...)
}

// Samples yields one meaning for all the code in the files, where [View.Readings] returns every meaning.
// It yields a list for each configuration that it needs, the run's own first, and any error after them.
// The view keeps none of the other configurations for this, so each takes memory only while the caller holds on to it.
func (v *View) Samples(files []*File) iter.Seq2[[]Sample, error] {
	return func(yield func([]Sample, error) bool) {
		plans, err := v.planSamples(files)
		// Outlining one configuration seldom keeps more than one core busy.
		for some := range slices.Chunk(plans, runtime.GOMAXPROCS(0)) {
			taken := make([][]Sample, len(some))
			parallel.Each(len(some), func(index int) {
				in := some[index].in
				taken[index] = some[index].take(v.host.Analyze(in.config, in.graph.Graph, variability.Discard))
			})
			for _, samples := range taken {
				if samples != nil && !yield(samples, nil) {
					return
				}
			}
		}
		if err := cmp.Or(v.host.Context().Err(), err); err != nil {
			yield(nil, err)
		}
	}
}

// A samplePlan is a variant with the outermost regions that it is the first to compile.
type samplePlan struct {
	in      *variant
	regions []region
}

// take returns the samples of an analysis of the plan's variant, or nil if the run is cancelled.
func (p samplePlan) take(of variability.Analysis) []Sample {
	files := make([]*analysis.File, len(p.regions))
	units := make([]*analysis.Unit, len(p.regions))
	for index, r := range p.regions {
		files[index] = r.file.positions[p.in.graph.index].in(of)
		units[index] = files[index].Unit
	}
	if !of.Outline(units...) {
		return nil
	}
	samples := make([]Sample, len(p.regions))
	for index, r := range p.regions {
		samples[index] = Sample{r.file, of.Model, files[index].Model, r.node, files[index]}
	}
	return samples
}

// A region is a file's root or one of its branches.
type region struct {
	file      *File
	node      syntax.Node
	condition module.Condition
}

// planSamples finds variants that together compile all the code in the files.
func (v *View) planSamples(files []*File) ([]samplePlan, error) {
	v.mutex.Lock()
	defer v.mutex.Unlock()
	var plans []samplePlan
	err := v.decideBranches(files)
	var pending []region
	for _, file := range files {
		pending = append(pending, region{file, file.Tree.Root(), file.Condition})
		for index, branch := range file.variability.Branches.All {
			if file.compiled[index].Possible() {
				pending = append(pending, region{file, branch.Node, file.compiled[index]})
			}
		}
	}
	cover := v.covering()
	for tried := 0; len(pending) > 0; tried++ {
		var next *variant
		switch {
		case tried == maxConfigurations:
			return plans, tooMany(source.DisplayPath(pending[0].file.Tree.File.Path))
		case tried < len(cover):
			next = cover[tried]
		default:
			next = v.variantFor(pending[0].condition)
		}
		var outermost []region
		pending = slices.DeleteFunc(pending, func(r region) bool {
			if !r.condition.Holds(next.config) {
				return false
			}
			if count := len(outermost); count == 0 || outermost[count-1].file != r.file || !outermost[count-1].node.Contains(r.node) {
				outermost = append(outermost, r)
			}
			return true
		})
		if len(outermost) > 0 {
			plans = append(plans, samplePlan{next, outermost})
		}
	}
	return plans, err
}

// decideBranches works out where each branch of the files is compiled. Syntax tells for most.
// For the rest it explores the condition:
//
//	comptime const WIDE = def.is64Bit
//	comptime if(WIDE) { … }
func (v *View) decideBranches(files []*File) error {
	v.decideNewBranches(slices.DeleteFunc(slices.Clone(files), func(f *File) bool { return f.compiled != nil }))
	err := v.incomplete
	for _, file := range files {
		err = cmp.Or(err, file.undecided)
	}
	return err
}

func (v *View) decideNewBranches(files []*File) {
	var conditions []syntax.Node
	for _, file := range files {
		for _, branch := range file.variability.Branches.All {
			if branch.DecidedBy.Exists() {
				conditions = append(conditions, branch.DecidedBy)
			}
		}
	}
	explored := map[*variability.Piece]*subject{}
	if len(conditions) > 0 {
		subjects, err := v.exploreAt(conditions)
		for _, s := range subjects {
			explored[s.piece] = s
			if s.rest.Possible() {
				s.file.undecided = err
			}
		}
	}
	for _, file := range files {
		branches := file.variability.Branches.All
		file.compiled = make([]module.Condition, len(branches))
		for index, branch := range branches {
			around := file.Condition
			if branch.Outer >= 0 {
				around = file.compiled[branch.Outer]
			}
			taken := branch.Condition
			if branch.DecidedBy.Exists() {
				taken = explored[file.variability.PieceAt(branch.DecidedBy.First())].whereLive(branch.Node)
			}
			file.compiled[index] = around.And(taken)
		}
	}
}

// whereLive returns the configurations in which a branch of an explored subject is not known to be dead.
func (s *subject) whereLive(branch syntax.Node) module.Condition {
	live := s.rest
	for _, r := range s.readings {
		if !r.in.fileOf(s.file).Model.IsDead(branch) {
			live = live.Or(r.condition)
		}
	}
	return live
}

// Configurations returns a few configurations, the run's own first, that together compile all code,
// and give all of the target's own code each of its meanings.
func (v *View) Configurations() ([]module.Config, error) {
	plans, sampleErr := v.planSamples(v.files)
	v.mutex.Lock()
	defer v.mutex.Unlock()
	used := []*variant{v.covering()[0]}
	use := func(in *variant) {
		if !slices.Contains(used, in) {
			used = append(used, in)
		}
	}
	for _, plan := range plans {
		use(plan.in)
	}
	subjects := v.subjectsIn(v.OwnFiles())
	exploreErr := v.explore(subjects)
	for _, s := range subjects {
		for _, r := range s.readings {
			use(r.in)
		}
	}
	configs := make([]module.Config, len(used))
	for index, in := range used {
		configs[index] = in.config
	}
	return configs, cmp.Or(sampleErr, exploreErr)
}
