package compiler

import (
	"slices"

	"ex/compiler/module"
	"ex/compiler/parallel"
	"ex/compiler/syntax"
)

// MaxConfigurations is the number of configurations that are tried for one program, its own included.
const MaxConfigurations = 24

// Configurations returns a small set of configurations, the context's own first, in which every
// conditional source, import and branch is live at least once. It parses the files of each.
// What fails to load in another configuration is left out, and does not fail the run.
func (c *TransformerContext) Configurations() []module.Config {
	configs := []module.Config{c.job.Config}
	for _, variant := range c.Variants() {
		configs = append(configs, variant.job.Config)
	}
	return configs
}

// Variants returns a context for each of [TransformerContext.Configurations] but the first.
// Each is already loaded and parsed.
func (c *TransformerContext) Variants() []*TransformerContext {
	return slices.Clone(c.survey().variants)
}

// A brancher is the front end of a language that has compile-time branches.
type brancher interface {
	Branches(*syntax.Tree) []module.Branch
}

// A survey is what is known about a program over all its configurations.
type survey struct {
	// tried starts with the context itself. variants are those of the rest that add something.
	tried, variants []*TransformerContext
	liveness        Liveness
}

func (c *TransformerContext) takeSurvey() *survey {
	s := &survey{liveness: newLiveness()}
	front, conditional := c.frontEnd.(brancher)
	if !conditional {
		return s
	}
	c.trees()
	defer c.Time("configurations")()
	var pending, branches []module.Condition
	for next := c; next != nil; next = s.next(pending) {
		s.tried = append(s.tried, next)
		found := s.explore(next, front)
		branches = module.Distinct(append(branches, found...))
		pending = module.Distinct(slices.Concat(pending, found, next.Graph().Conditions))
		for _, tried := range s.tried {
			pending = without(pending, tried.settled())
			pending = without(pending, s.asked(tried))
		}
	}
	c.files.dismiss()
	s.choose(branches)
	s.findNovelty()
	return s
}

// asked returns the configuration that a context was derived in order to get.
func (s *survey) asked(tried *TransformerContext) module.Config {
	return s.tried[0].Graph().Settle(tried.job.Config)
}

func without(conditions []module.Condition, met module.Config) []module.Condition {
	return slices.DeleteFunc(conditions, func(condition module.Condition) bool { return condition.Holds(met) })
}

// next returns a context in which some of the pending conditions hold, or nil.
func (s *survey) next(pending []module.Condition) *TransformerContext {
	first := s.tried[0]
	config, found := module.Cover(first.settled(), pending)
	if !found || len(s.tried) == MaxConfigurations || first.run.Err() != nil {
		return nil
	}
	// What the script turns on by itself is no part of the request.
	flags := map[string]bool{}
	for name, value := range config.Flags {
		if !value || !slices.Contains(first.Graph().Flags, name) {
			flags[name] = value
		}
	}
	config = module.Config{OS: config.OS, Arch: config.Arch, Mode: config.Mode, Flags: flags}
	variant := first.Derive(Change{Config: &config})
	variant.paths = first.paths // so that no folder is listed twice
	return variant
}

// explore records a context's files, and returns when each of their branches is live.
func (s *survey) explore(c *TransformerContext, front brancher) []module.Condition {
	s.liveness.add(c.Graph())
	trees := c.Parse()
	unseen := slices.DeleteFunc(slices.Clone(trees), func(tree *syntax.Tree) bool {
		_, seen := s.liveness.branches[tree]
		return seen
	})
	found := make([][]module.Branch, len(unseen))
	parallel.Each(len(unseen), func(index int) { found[index] = front.Branches(unseen[index]) })
	var conditions []module.Condition
	for index, tree := range unseen {
		s.liveness.branches[tree] = nest(found[index])
		for _, branch := range found[index] {
			conditions = append(conditions, c.Graph().FileConditions[tree.File.Path].And(branch.Condition))
		}
	}
	return conditions
}

// choose keeps the contexts that bring a file, an import or a branch that the earlier ones lack.
func (s *survey) choose(branches []module.Condition) {
	seen := map[[3]string]bool{}
	for index, tried := range s.tried {
		seenBefore, branchesBefore := len(seen), len(branches)
		for _, m := range tried.Graph().Modules {
			for _, file := range m.Files {
				seen[[3]string{m.ID, file.Path}] = true
			}
			for _, imported := range m.Imports {
				seen[[3]string{m.ID, "", imported.Module.ID}] = true
			}
		}
		branches = without(branches, tried.settled())
		if index > 0 && (len(seen) > seenBefore || len(branches) < branchesBefore) {
			s.variants = append(s.variants, tried)
		}
	}
}
