package workspace

import (
	"maps"
	"path/filepath"
	"slices"
	"sync"

	"ex/compiler"
	"ex/compiler/module"
	"ex/compiler/source"
)

// A layout remembers which projects there are, and where each file is analyzed. Finding that out walks whole projects,
// which a keystroke must not. So snapshots share one layout until a manifest or the disk changes.
type layout struct {
	// targets returns all that are in the folders.
	targets func() []string

	rootsMutex sync.Mutex
	roots      []string
	hasRoots   bool

	mutex sync.Mutex
	// homes are keyed by the paths of sources.
	homes map[string]home
	// branches has a configuration that compiles each branch, or nil if there is none.
	branches map[branchName]*module.Config
}

// A home is where a source is analyzed.
type home struct {
	target string
	// config is nil for the workspace's configuration.
	config *module.Config
}

func newLayout(targets func() []string) *layout {
	return &layout{targets: targets, homes: map[string]home{}, branches: map[branchName]*module.Config{}}
}

func search(folders []Folder) (targets []string) {
	for _, folder := range folders {
		for _, target := range compiler.FindTargets(folder.Path) {
			if !slices.Contains(targets, target) {
				targets = append(targets, target)
			}
		}
	}
	return targets
}

func searchLater(folders []Folder) func() []string {
	return sync.OnceValue(func() []string { return search(folders) })
}

func (l *layout) homeOf(path string) (home, bool) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	found, isKnown := l.homes[path]
	return found, isKnown
}

func (l *layout) isSource(path string) bool {
	_, isKnown := l.homeOf(path)
	return isKnown
}

func (l *layout) setHome(path string, found home) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.homes[path] = found
}

// usedTargets returns those that are the home of some source, in order.
func (l *layout) usedTargets() []string {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	used := map[string]bool{}
	for _, h := range l.homes {
		used[h.target] = true
	}
	return slices.Sorted(maps.Keys(used))
}

// roots returns the targets in the folders that no other one imports. Together they have all the code of the rest:
//
//	app/chemical.mod     import "../store"    a root
//	store/chemical.mod                        checked as a part of app
func (s *Snapshot) roots() []string {
	l := s.layout
	l.rootsMutex.Lock()
	defer l.rootsMutex.Unlock()
	if !l.hasRoots {
		usual := func(ctx *compiler.TransformerContext) []*module.Graph { return []*module.Graph{ctx.Graph()} }
		l.roots = s.withoutImported(s.withoutImported(l.targets(), usual), graphsOf)
		l.hasRoots = s.run.Err() == nil
	}
	return l.roots
}

// graphsOf returns a project's graph in every configuration, as far as a limit allows.
func graphsOf(ctx *compiler.TransformerContext) (graphs []*module.Graph) {
	all, _ := ctx.View().Graphs()
	for _, graph := range all {
		graphs = append(graphs, graph.Graph)
	}
	return graphs
}

// withoutImported drops each target that is a module of another's own. Of targets that import each other, the first stays.
func (s *Snapshot) withoutImported(targets []string, graphs func(*compiler.TransformerContext) []*module.Graph) []string {
	if len(targets) < 2 {
		return targets
	}
	isImported := map[string]bool{}
	for _, target := range targets {
		if isImported[target] || s.run.Err() != nil {
			continue
		}
		for _, graph := range graphs(s.project(target).Context()) {
			for _, m := range graph.Modules {
				// An importer has a plugin as an empty module.
				if m.Origin == module.Own && m.Manifest != target && len(m.Files) > 0 {
					isImported[m.Manifest] = true
				}
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(targets), func(target string) bool { return isImported[target] })
}

// findHome returns where to analyze a source. It prefers, in this order: a project of the folders that has it as
// its own; a project in use that has it as a library's; the nearest manifest that lists it; and the file alone.
func (s *Snapshot) findHome(path string) (home, bool) {
	var around []string
	if filepath.IsAbs(path) { // or else it is built into ex
		around = compiler.FindTargets(path)
		if len(around) == 0 {
			return home{}, false
		}
	}
	roots := s.roots()
	isOwn := func(origin module.Origin) bool { return origin == module.Own }
	isOthers := func(origin module.Origin) bool { return origin != module.Own }
	if found, ok := s.homeAmong(roots, path, isOwn); ok {
		return found, true
	}
	if found, ok := s.homeAmong(slices.Concat(roots, s.layout.usedTargets()), path, isOthers); ok {
		return found, true
	}
	for _, target := range around {
		if found, ok := s.homeAmong([]string{target}, path, isOwn); ok {
			return found, true
		}
	}
	return home{}, false
}

// homeAmong looks for a source in the workspace's configuration of some targets, and then in all their others.
func (s *Snapshot) homeAmong(targets []string, path string, accepts func(module.Origin) bool) (home, bool) {
	isIt := func(file module.File) bool { return file.Path == path }
	var incomplete []string
	for _, target := range targets {
		for _, m := range s.project(target).Context().Graph().Modules {
			switch {
			case !accepts(m.Origin) || !slices.ContainsFunc(m.Files, isIt):
			case m.Incomplete: // it lacks an import, so that an unknown name is no error there
				incomplete = append(incomplete, target)
			default:
				return home{target: target}, true
			}
		}
	}
	if len(incomplete) > 0 {
		return home{target: incomplete[0]}, true
	}
	for _, target := range targets {
		ctx := s.project(target).Context()
		for _, file := range ctx.View().Files() {
			if accepts(file.Module.Origin) && file.Tree.File.Path == path && file.Condition.Possible() {
				return home{target: target, config: new(file.Condition.Example(ctx.Job().Config))}, true
			}
		}
	}
	return home{}, false
}

// targetOf returns the target that an open source or manifest is checked with, or "".
func (s *Snapshot) targetOf(path string) string {
	if file, err := s.File(path); err == nil {
		return file.Project.Target
	}
	isPart := func(root string) bool {
		return slices.ContainsFunc(graphsOf(s.project(root).Context()), func(graph *module.Graph) bool {
			return slices.ContainsFunc(graph.Manifests, func(manifest *source.File) bool { return manifest.Path == path })
		})
	}
	roots := s.roots()
	switch index := slices.IndexFunc(roots, isPart); {
	case index >= 0:
		return roots[index]
	case slices.Contains(compiler.FindTargets(path), path):
		return path
	}
	return ""
}
