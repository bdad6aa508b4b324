package edit

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"ex/compiler"
	"ex/compiler/module"
	"ex/compiler/parallel"
	"ex/compiler/source"
	"ex/compiler/view"
)

// A Target is the run's target, or one of its macro plugins, with the edits up to some step.
type Target struct {
	// Context is in the run's configuration. Its View has all the others.
	Context *compiler.TransformerContext
	// plugin is the plugin's name. It is empty for the run's target.
	plugin string
	// Files are those of the view, but for the ones that mean the same in an earlier target of the session.
	Files []*view.File
}

// graphs returns those of the view. Verification meets the view's error again, and refuses the edits.
func (t Target) graphs() []view.Graph {
	graphs, _ := t.Context.View().Graphs()
	return graphs
}

// config returns the run's configuration as the target's sources see it.
func (t Target) config() module.Config { return t.Context.Analyze().Config }

// label says where something holds, by an example: `in the plugin html for windows-x86_64, release`.
// It is empty if it holds for the run's own target and configuration.
func (t Target) label(condition module.Condition) string {
	var parts []string
	if t.plugin != "" {
		parts = append(parts, "in the plugin "+t.plugin)
	}
	if usual := t.config(); !condition.Holds(usual) {
		parts = append(parts, "for "+describe(condition.Example(usual), usual))
	}
	return strings.Join(parts, " ")
}

func describe(config, usual module.Config) string {
	parts := []string{fmt.Sprintf("%s-%s", config.OS, config.Arch)}
	if config.Mode != usual.Mode {
		parts = append(parts, string(config.Mode))
	}
	for _, name := range slices.Sorted(maps.Keys(config.Flags)) {
		was, _ := usual.Defined(name)
		if config.Flags[name] && !was {
			parts = append(parts, name)
		} else if !config.Flags[name] && was {
			parts = append(parts, "not "+name)
		}
	}
	return strings.Join(parts, ", ")
}

// A targetFinder finds the targets that together have all the code that may be edited, and whose each file is.
type targetFinder struct {
	targets []Target
	origins map[string]module.Origin
	plugins []module.Plugin
}

func findTargets(ctx *compiler.TransformerContext, options Options) *targetFinder {
	s := &targetFinder{origins: map[string]module.Origin{}}
	s.add(Target{Context: ctx}, module.Own)
	// Plugins can use plugins, so the list grows. A library's plugin cannot depend on the target's own code.
	for done := 0; done < len(s.plugins); {
		plugin := s.plugins[done]
		done++
		if options.allows(plugin.Module.Origin) && plugin.Script != ctx.Job().Target {
			derived := ctx.Derive(compiler.Change{Target: plugin.Script, FilesOf: ctx})
			s.add(Target{Context: derived, plugin: plugin.Module.Name}, plugin.Module.Origin)
		}
	}
	shareOutFiles(s.targets)
	return s
}

func (o Options) allows(origin module.Origin) bool {
	return origin == module.Own || o.IncludeLibs && origin != module.Embedded
}

// add adds a target. What it calls its own has the given origin.
func (s *targetFinder) add(target Target, own module.Origin) {
	s.targets = append(s.targets, target)
	for _, graph := range target.graphs() {
		s.addGraph(graph.Graph, own)
	}
}

func (s *targetFinder) addGraph(graph *module.Graph, own module.Origin) {
	for _, m := range graph.Modules {
		origin := m.Origin
		if origin == module.Own {
			origin = own
		}
		s.record(m.Manifest, origin)
		for _, file := range m.Files {
			s.record(file.Path, origin)
		}
	}
	for _, manifest := range graph.Manifests {
		if source.Folder(graph.Dir).Shorten(manifest.Path) != manifest.Path {
			s.record(manifest.Path, own)
		}
	}
	for _, plugin := range graph.Plugins {
		if !slices.ContainsFunc(s.plugins, func(known module.Plugin) bool { return known.Script == plugin.Script }) {
			s.plugins = append(s.plugins, plugin)
		}
	}
}

// record keeps the first origin of a file. Children come first, so a link to a library's file is the library's.
func (s *targetFinder) record(path string, origin module.Origin) {
	if _, known := s.origins[path]; !known && path != "" {
		s.origins[path] = origin
	}
}

// shareOutFiles sets each target's Files. A file's meaning follows from its module's manifest, the configuration
// and the names that build scripts define. So of the targets that agree in those, only the first gets the file.
func shareOutFiles(targets []Target) {
	type fileIdentity struct{ module, manifest, path, definitions string }
	taken := map[fileIdentity]module.Condition{}
	for index, target := range targets {
		definitions := definitionsOf(target)
		targets[index].Files = slices.DeleteFunc(target.Context.View().Files(), func(file *view.File) bool {
			key := fileIdentity{file.Module.ID, file.Module.Manifest, file.Tree.File.Path, definitions}
			earlier, known := taken[key]
			if !known {
				earlier = module.Never()
			}
			taken[key] = earlier.Or(file.Condition)
			return taken[key] == earlier
		})
	}
}

// definitionsOf returns what a target's build scripts define, in a form that can be compared.
func definitionsOf(target Target) string {
	var all []string
	for _, graph := range target.graphs() {
		all = append(all, fmt.Sprint(graph.Definitions))
	}
	slices.Sort(all)
	return strings.Join(slices.Compact(all), "\n")
}

// withChange returns the targets with other texts for some files, and without some others.
func withChange(targets []Target, change compiler.Change) []Target {
	derived := slices.Clone(targets)
	change.FilesOf = targets[0].Context
	first := targets[0].Context.Derive(change)
	derived[0].Context = first
	for index := 1; index < len(derived); index++ {
		derived[index].Context = targets[index].Context.Derive(compiler.Change{FilesOf: first})
	}
	parallel.Each(len(derived), func(index int) { derived[index].Context.View() })
	shareOutFiles(derived)
	return derived
}
