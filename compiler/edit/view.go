package edit

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"ex/compiler"
	"ex/compiler/model"
	"ex/compiler/module"
	"ex/compiler/parallel"
	"ex/compiler/source"
	"ex/compiler/syntax"
)

// A View is the target, or one of its macro plugins, in one configuration.
type View struct {
	Context *compiler.TransformerContext
	// Label says which, for messages: `for windows-x86_64`. It is empty for the run's own target and configuration.
	Label string
	// IsPlugin says that it is a plugin, and not the target.
	IsPlugin bool
}

// Program returns the view's analysis.
func (v View) Program() *model.Program { return v.Context.Analyze() }

// Programs analyzes views side by side.
func Programs(views []View) []*model.Program {
	programs := make([]*model.Program, len(views))
	parallel.Each(len(views), func(index int) {
		programs[index] = views[index].Program()
		programs[index].Files()
	})
	return programs
}

// A survey finds the views that together reach all of a target's code, and whose each file is.
type survey struct {
	options Options
	views   []View
	origins map[string]module.Origin
	plugins []module.Plugin
}

func newSurvey(ctx *compiler.TransformerContext, options Options) *survey {
	s := &survey{options: options, origins: map[string]module.Origin{}}
	s.addTarget(ctx, "", module.Own)
	// Plugins can use plugins, so the list grows. A library's plugin cannot depend on the target's own code.
	for done := 0; done < len(s.plugins); {
		plugin := s.plugins[done]
		done++
		if options.allows(plugin.Module.Origin) && plugin.Script != ctx.Job().Target {
			s.addTarget(ctx.Derive(compiler.Change{Target: plugin.Script, FilesOf: ctx}), "in the plugin "+plugin.Module.Name, plugin.Module.Origin)
		}
	}
	return s
}

func (o Options) allows(origin module.Origin) bool {
	return origin == module.Own || o.IncludeLibs && origin != module.Embedded
}

// addTarget adds a target in each of its configurations. What it calls its own has the given origin.
func (s *survey) addTarget(ctx *compiler.TransformerContext, label string, own module.Origin) {
	isFirst := len(s.views) == 0
	s.add(View{ctx, label, !isFirst}, own)
	for _, config := range ctx.Derive(compiler.Change{FilesOf: ctx}).Configurations()[1:] {
		variant := ctx.Derive(compiler.Change{Config: &config, FilesOf: ctx})
		s.add(View{variant, strings.TrimSpace(label + " for " + describe(config, ctx.Job().Config)), !isFirst}, own)
	}
}

func (s *survey) add(view View, own module.Origin) {
	s.views = append(s.views, view)
	graph := view.Context.Graph()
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
func (s *survey) record(path string, origin module.Origin) {
	if _, known := s.origins[path]; !known && path != "" {
		s.origins[path] = origin
	}
}

func describe(config, usual module.Config) string {
	parts := []string{fmt.Sprintf("%s-%s", config.OS, config.Arch)}
	if config.Mode != usual.Mode {
		parts = append(parts, string(config.Mode))
	}
	for _, name := range slices.Sorted(maps.Keys(config.Flags)) {
		if was, _ := usual.Defined(name); config.Flags[name] && !was {
			parts = append(parts, name)
		} else if !config.Flags[name] && was {
			parts = append(parts, "not "+name)
		}
	}
	return strings.Join(parts, ", ")
}

// derive returns the session's views for the texts of a first one.
func (s *Session) derive(first View) []View {
	views := slices.Clone(s.current)
	views[0] = first
	for index := 1; index < len(views); index++ {
		views[index].Context = views[index].Context.Derive(compiler.Change{FilesOf: first.Context})
	}
	return views
}

// treeIn returns the tree of a source file, or nil for a manifest.
func treeIn(views []View, path string) *syntax.Tree {
	for _, view := range views {
		if file := view.Program().File(path); file != nil {
			return file.Tree
		}
	}
	return nil
}
