package view_test

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"ex/compiler"
	"ex/compiler/diag"
	"ex/compiler/extest"
	"ex/compiler/model"
	"ex/compiler/module"
	"ex/compiler/view"
	"ex/internal/synth"
)

var seeds = flag.Uint64("seeds", 40, "how many generated programs each property is tried on")

func must[Answer any](answer Answer, err error) Answer {
	if err != nil {
		panic(err)
	}
	return answer
}

func describeUse(r model.Reference) string {
	return fmt.Sprintf("%s: %s of %s, implicit %t", r.Span().Position(), r.Role, r.Symbol.Key(), r.Implicit)
}

func describeDiagnostic(d diag.Diagnostic) string {
	if d.Code == "E3106" {
		return "a cycle" // it is reported at whichever member other code needs first
	}
	return fmt.Sprint(d.Span.Position(), ": ", d.Code, " ", d.Message)
}

// factsOf returns what the analysis of one configuration says, sorted.
func factsOf(ctx *compiler.TransformerContext) []string {
	var facts []string
	program := ctx.Analyze()
	for file := range program.Files() {
		facts = append(facts, "file "+file.Path())
		for _, symbol := range file.Symbols {
			facts = append(facts, fmt.Sprint("symbol ", symbol.Key()))
		}
		for r := range file.ReferencesIn(file.Tree.Root()) {
			facts = append(facts, describeUse(r))
		}
	}
	for _, d := range ctx.Diagnostics() {
		facts = append(facts, describeDiagnostic(d))
	}
	slices.Sort(facts)
	return slices.Compact(facts)
}

// conditionalFacts returns the same facts as the view has them, each with its condition.
func conditionalFacts(all *view.View) map[string]module.Condition {
	facts := map[string]module.Condition{}
	add := func(fact string, condition module.Condition) {
		if others, has := facts[fact]; has {
			condition = condition.Or(others)
		}
		facts[fact] = condition
	}
	for _, file := range all.Files() {
		add("file "+file.Tree.File.Path, file.Condition)
	}
	for _, symbol := range must(all.Symbols(all.Files())) {
		add(fmt.Sprint("symbol ", symbol.Declarations[0].Key()), symbol.Condition)
	}
	for _, reading := range must(all.Readings(all.Files())) {
		for r := range reading.References() {
			add(describeUse(r), reading.Condition)
		}
	}
	for _, finding := range must(all.Diagnostics(all.Files())) {
		add(describeDiagnostic(finding.Diagnostic), finding.Condition)
	}
	return facts
}

func expectSame(t *testing.T, what string, got, want []string) {
	t.Helper()
	for _, fact := range got {
		if _, found := slices.BinarySearch(want, fact); !found {
			t.Errorf("%s has too much: %s", what, fact)
		}
	}
	for _, fact := range want {
		if _, found := slices.BinarySearch(got, fact); !found {
			t.Errorf("%s lacks: %s", what, fact)
		}
	}
}

// eachProgram runs a test on generated programs, and shows the first that fails.
func eachProgram(t *testing.T, test func(*testing.T, *compiler.TransformerContext, *rand.Rand)) {
	for seed := range *seeds {
		archive := synth.Conditional(seed)
		passed := t.Run(fmt.Sprint(seed), func(t *testing.T) {
			test(t, extest.Load(t, archive, "--target", "linux-x86_64"), rand.New(rand.NewPCG(seed, 2)))
		})
		if !passed {
			t.Fatal(archive)
		}
	}
}

func TestTheViewEqualsAnalyzingEveryCombination(t *testing.T) {
	eachProgram(t, func(t *testing.T, ctx *compiler.TransformerContext, _ *rand.Rand) {
		facts := conditionalFacts(ctx.View())
		conforms := map[[2]model.Key]bool{}
		for _, c := range must(ctx.View().Conformances(ctx.View().Files())) {
			conforms[[2]model.Key{c.Symbol.Key(), c.Base.Key()}] = true
		}
		for _, config := range synth.ConditionalConfigs() {
			var got []string
			for fact, condition := range facts {
				if condition.Holds(config) {
					got = append(got, fact)
				}
			}
			slices.Sort(got)
			job := ctx.Job()
			job.Config = config
			cold := must(compiler.NewContext(t.Context(), job))
			expectSame(t, "in "+config.String()+" the view", got, factsOf(cold))
			for method := range cold.Analyze().Symbols() {
				for _, base := range cold.Analyze().Implemented(method) {
					if method.Kind == model.Method && !slices.Contains(method.Overrides(), base) && !conforms[[2]model.Key{method.Key(), base.Key()}] {
						t.Errorf("in %s, %s stands for %s", config, method.Key(), base.Key())
					}
				}
			}
			if t.Failed() {
				return
			}
		}
	})
}

func TestUsesAreThoseOfAllReadings(t *testing.T) {
	eachProgram(t, func(t *testing.T, ctx *compiler.TransformerContext, _ *rand.Rand) {
		// The one view is asked about a single symbol at a time, and the other about everything.
		asked, whole := ctx.View(), ctx.Derive(compiler.Change{}).View()
		wanted := map[model.Key]map[string]module.Condition{}
		symbols := map[model.Key]*model.Symbol{}
		for _, reading := range must(whole.Readings(whole.Files())) {
			for r := range reading.References() {
				key := r.Symbol.Key()
				if wanted[key] == nil {
					wanted[key] = map[string]module.Condition{}
					symbols[key] = r.Symbol
				}
				if others, has := wanted[key][describeUse(r)]; has {
					wanted[key][describeUse(r)] = others.Or(reading.Condition)
				} else {
					wanted[key][describeUse(r)] = reading.Condition
				}
			}
		}
		for key, symbol := range symbols {
			got := map[string]module.Condition{}
			for _, use := range must(asked.Uses(symbol)) {
				got[describeUse(use.Reference)] = use.Condition
			}
			if !maps.Equal(got, wanted[key]) {
				t.Errorf("the uses of %s are\n%v, want\n%v", key, got, wanted[key])
			}
		}
	})
}
