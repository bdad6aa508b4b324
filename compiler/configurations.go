package compiler

import (
	"context"
	"slices"
	"sync"

	"ex/compiler/diag"
	"ex/compiler/internal/intern"
	"ex/compiler/internal/loading"
	"ex/compiler/internal/variability"
	"ex/compiler/model"
	"ex/compiler/module"
	"ex/compiler/parallel"
	"ex/compiler/source"
	"ex/compiler/view"
)

// View returns the program in all its configurations: every platform, mode and flag, in every combination.
// It loads and parses the files of them all. What fails to load in another configuration does not fail the run.
func (c *TransformerContext) View() *view.View { return c.view() }

// Configurations returns a few configurations, the context's own first, that together compile all code,
// and give all of the target's own code each of its meanings. It reports an error if a limit leaves some out.
func (c *TransformerContext) Configurations() []module.Config {
	configs, err := c.View().Configurations()
	if err != nil && c.run.Err() == nil {
		c.Report(diag.New(TooManyConfigurations, source.Span{}, "%v", err))
	}
	for index, config := range configs {
		configs[index] = c.variants.contextFor(config).job.Config
	}
	return configs
}

// TooManyConfigurations is the code of [view.ErrTooManyConfigurations] as a diagnostic.
const TooManyConfigurations diag.Code = "E8010"

func (c *TransformerContext) newView() *view.View {
	c.Graph()
	defer c.Time("configurations")()
	defer c.files.releaseWorkers()
	// The other graphs are loaded one after another, which leaves the other cores to parse.
	var made *view.View
	steps := []func(){func() { made = view.New(c.variants) }, func() { c.trees() }}
	parallel.Each(len(steps), func(index int) { steps[index]() })
	return made
}

// variants are a context's target in other configurations. They implement [variability.Host].
type variants struct {
	own *TransformerContext

	mutex sync.Mutex
	// contexts are keyed by the name of the configuration that their sources see.
	contexts map[string]*TransformerContext
	ids      *loading.IDs
}

func (v *variants) Context() context.Context       { return v.own.run }
func (v *variants) Config() module.Config          { return v.own.settled() }
func (v *variants) Names() *intern.Table           { return v.own.names }
func (v *variants) Surveyor() variability.Surveyor { return v.own.frontEnd.Surveyor() }

func (v *variants) Survey(file module.File) *variability.Survey {
	entry := v.own.files.entry(file.Path)
	entry.surveyOnce.Do(func() { entry.survey = variability.NewSurvey(v.Surveyor(), v.own.tree(file)) })
	return entry.survey
}

func (v *variants) Load(config module.Config) *loading.Graph {
	return v.contextFor(config).graph()
}

func (v *variants) Analyze(config module.Config, graph *loading.Graph, retention variability.Retention) variability.Analysis {
	variant := v.lookup(config)
	isKept := variant == v.own || variant != nil && (retention == variability.Keep || variant.started.Load() != nil)
	if !isKept {
		variant = v.derive(config, graph.Flags)
		variant.graph = func() *loading.Graph { return graph }
		variant.isTransient = retention == variability.Discard
		if retention == variability.Keep {
			v.keep(config, variant)
		}
	}
	analyzed := variability.Analysis{Program: variant.program()}
	if variant.hasReplacers() {
		analyzed.Expand = sync.OnceValues(variant.parsedExpansions)
	}
	return analyzed
}

// contextFor returns a loaded context whose sources see a configuration.
func (v *variants) contextFor(config module.Config) *TransformerContext {
	if known := v.lookup(config); known != nil {
		return known
	}
	// A script may turn on a flag that the configuration has off. Naming the flag keeps it from that.
	variant := v.derive(config, nil)
	if !sameNames(variant.settled(), config) {
		variant = v.derive(config, variant.graph().Flags)
	}
	v.keep(config, variant)
	return variant
}

func (v *variants) lookup(config module.Config) *TransformerContext {
	if sameNames(v.own.settled(), config) {
		return v.own
	}
	v.mutex.Lock()
	defer v.mutex.Unlock()
	return v.contexts[config.String()]
}

func (v *variants) keep(config module.Config, variant *TransformerContext) {
	v.mutex.Lock()
	defer v.mutex.Unlock()
	v.contexts[config.String()] = variant
}

// derive returns a context for a configuration in which the named flags are set, whether on or off.
func (v *variants) derive(config module.Config, flags []string) *TransformerContext {
	job := v.own.job
	job.Config = config
	for _, name := range flags {
		value, _ := config.Defined(name)
		job.Config = job.Config.Set(name, value)
	}
	variant := newContext(v.own.run, job, v.own.frontEnd, v.own.names, v.own.files, v.own.remotes)
	variant.paths = v.own.paths // so that no folder is listed twice
	variant.ids = v.moduleIDs()
	return variant
}

func (v *variants) moduleIDs() *loading.IDs {
	own := v.own.Graph().Modules
	v.mutex.Lock()
	defer v.mutex.Unlock()
	if v.ids == nil {
		v.ids = loading.NewIDs(own)
	}
	return v.ids
}

// sameNames reports whether every name of a condition has the same value in two configurations.
func sameNames(a, b module.Config) bool {
	return !slices.ContainsFunc(module.ConditionNames(), func(name string) bool {
		inA, _ := a.Defined(name)
		inB, _ := b.Defined(name)
		return inA != inB
	})
}

// parsedExpansions returns the expansions as trees, with the diagnostics of the program that has them in place.
func (c *TransformerContext) parsedExpansions() ([]variability.Expansion, diag.List) {
	var parsed []variability.Expansion
	for _, expansion := range c.Expansions() {
		code := c.frontEnd.ParseFragment(source.NewFile("", expansion.Text), model.StatementsFragment)
		parsed = append(parsed, variability.Expansion{At: expansion.Span, Code: code})
	}
	return parsed, c.analyzed()
}
