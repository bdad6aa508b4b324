package rules

import (
	"cmp"
	"slices"
	"sync"

	"ex/compiler"
	"ex/compiler/diag"
	"ex/compiler/model"
	"ex/compiler/module"
	"ex/compiler/parallel"
	"ex/compiler/source"
	"ex/compiler/syntax"
	"ex/compiler/view"
)

// Check runs rules on some files of a context's view. Known has what the checker has said of those files.
// It finds nothing if the view cannot cover every configuration.
func Check(ctx *compiler.TransformerContext, files []*view.File, rules []Rule, known diag.List) (diag.List, error) {
	readings, err := ctx.View().Readings(files)
	if err != nil {
		return nil, err
	}
	defer ctx.Time("lint")()
	declarations := byDeclaration(readings)
	shared := &run{view: ctx.View(), language: ctx.Language(), rules: rules, platforms: commonPlatforms(ctx.Job().Config.OS)}
	found := make([][]*finding, len(declarations))
	parallel.EachWith(len(declarations), shared.newPass, func(p *pass, index int) {
		if ctx.Context().Err() == nil {
			found[index] = p.checkDeclaration(declarations[index])
		}
	})
	confirmed := shared.confirm(slices.Concat(found...))
	err = cmp.Or(ctx.Context().Err(), shared.failure)
	if err != nil {
		return nil, err
	}
	return withoutRepeats(confirmed, known), nil
}

// confirm gives each rule that asks for it the last word on its findings.
func (r *run) confirm(found []*finding) []*finding {
	byRule := map[*Rule][]*finding{}
	for _, f := range found {
		byRule[f.rule] = append(byRule[f.rule], f)
	}
	confirmed := found[:0]
	for index, rule := range r.rules {
		own := byRule[&r.rules[index]]
		if rule.confirm != nil && len(own) > 0 {
			own = rule.confirm(r, own)
		}
		confirmed = append(confirmed, own...)
	}
	return confirmed
}

// A run is what the passes of one call of [Check] share.
type run struct {
	view     *view.View
	language model.Language
	rules    []Rule
	// platforms are those on which a name has to be declared.
	platforms module.Condition

	syntaxErrors memo[*syntax.Tree, []uint32]
	deprecations memo[*syntax.Tree, bool]
	docTags      memo[*syntax.Tree, bool]
	errors       memo[*view.File, map[source.Span]module.Condition]

	mutex   sync.Mutex
	failure error
}

// succeeded reports whether a question to the view has its whole answer. If not, the run fails.
func (r *run) succeeded(err error) bool {
	if err == nil {
		return true
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.failure = cmp.Or(r.failure, err)
	return false
}

// A memo remembers the results of a function. Its zero value is ready for use, by any number of goroutines.
type memo[Key comparable, Value any] struct{ known sync.Map }

func (m *memo[Key, Value]) get(key Key, compute func(Key) Value) Value {
	result, isKnown := m.known.Load(key)
	if !isKnown {
		result, _ = m.known.LoadOrStore(key, sync.OnceValue(func() Value { return compute(key) }))
	}
	return result.(func() Value)()
}

// byDeclaration groups the readings of the same code, also where several modules have its file.
func byDeclaration(readings []view.Reading) [][]view.Reading {
	var groups [][]view.Reading
	indexOf := make(map[syntax.Node]int, len(readings))
	for position, reading := range readings {
		if len(reading.Nodes) == 0 {
			continue
		}
		index, isKnown := indexOf[reading.Nodes[0]]
		if isKnown {
			groups[index] = append(groups[index], reading)
			continue
		}
		indexOf[reading.Nodes[0]] = len(groups)
		groups = append(groups, readings[position:position+1:position+1])
	}
	return groups
}

// checkDeclaration returns the findings that hold for a declaration with the given readings.
func (p *pass) checkDeclaration(readings []view.Reading) []*finding {
	defer parallel.Blame(readings[0].File.Path())
	if !p.begin(readings) {
		return nil
	}
	for _, reading := range readings {
		if !slices.ContainsFunc(reading.Nodes, func(node syntax.Node) bool { return !reading.File.IsDead(node) }) {
			continue
		}
		p.read(reading)
		for index := range p.rules {
			p.rule = &p.rules[index]
			p.rule.run(p)
		}
	}
	if len(readings) == 1 {
		return p.found
	}
	return join(p.found, readings)
}

// join makes one finding of those that several readings have at one place, and leaves out those that too few have.
func join(found []*finding, readings []view.Reading) []*finding {
	type place struct {
		rule *Rule
		at   source.Span
	}
	var places []place
	alike := map[place][]*finding{}
	for _, f := range found {
		key := place{f.rule, f.Span}
		if alike[key] == nil {
			places = append(places, key)
		}
		alike[key] = append(alike[key], f)
	}
	var joined []*finding
	for _, key := range places {
		first := alike[key][0]
		isEverywhere := len(alike[key]) == countLive(readings, first.node)
		if !isEverywhere && first.rule.holds == inEveryConfiguration {
			continue
		}
		if !isEverywhere || slices.ContainsFunc(alike[key], func(f *finding) bool { return !haveSameFix(f.Diagnostic, first.Diagnostic) }) {
			first.Edits = nil
		}
		joined = append(joined, first)
	}
	return joined
}

func countLive(readings []view.Reading, node syntax.Node) int {
	count := 0
	for _, reading := range readings {
		if !reading.File.IsDead(node) {
			count++
		}
	}
	return count
}

func haveSameFix(a, b diag.Diagnostic) bool {
	isSame := func(a, b source.Edit) bool { return a.Span == b.Span && a.Text == b.Text }
	return a.NeedsReview == b.NeedsReview && slices.EqualFunc(a.Edits, b.Edits, isSame)
}

// withoutRepeats returns the findings that the checker has not reported under a code of its own.
func withoutRepeats(found []*finding, known diag.List) diag.List {
	type report struct {
		code  diag.Code
		file  *source.File
		start uint32
	}
	reported := map[report]bool{}
	for _, d := range known {
		reported[report{d.Code, d.Span.File, d.Span.Start}] = true
	}
	list := make(diag.List, 0, len(found))
	for _, f := range found {
		if !reported[report{f.rule.repeats, f.Span.File, f.Span.Start}] {
			list = append(list, f.Diagnostic)
		}
	}
	return list
}
