package compiler

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"ex/compiler/diag"
	"ex/compiler/internal/loading"
	"ex/compiler/module"
	"ex/compiler/parallel"
	"ex/compiler/source"
)

// A load is a graph that some context built from the files of a cache.
type load struct {
	job   Job
	graph *loading.Graph
	paths *loading.Paths
}

// Inputs implements [host.Context].
func (c hosted) Inputs() (folders, routes []string, incomplete bool) {
	c.Graph()
	paths, loads := c.files.contents()
	for _, path := range paths {
		folders = append(folders, filepath.Dir(path))
	}
	routes = c.paths.Asked()
	for _, l := range loads {
		folders = append(folders, l.graph.Folders...)
		routes = append(routes, l.paths.Asked()...)
		routes = append(routes, ownFiles(l.graph)...) // an edit through a hard link sends no event to their folders
		incomplete = incomplete || l.graph.Diagnostics.HasErrors()
	}
	slices.Sort(folders)
	slices.Sort(routes)
	return slices.Compact(folders), slices.Compact(routes), incomplete
}

// OwnPaths implements [host.Context].
func (c hosted) OwnPaths() []string {
	paths := ownFiles(c.graph())
	_, loads := c.files.contents()
	for _, l := range loads {
		if l.job.Target == c.job.Target {
			paths = append(paths, ownFiles(l.graph)...)
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

func ownFiles(graph *loading.Graph) (paths []string) {
	for _, m := range graph.Modules {
		if m.Origin != module.Own {
			continue
		}
		for _, file := range m.Files {
			paths = append(paths, file.Path)
		}
	}
	return paths
}

// Refresh implements [host.Context].
func (c hosted) Refresh(suspect func(path string) bool) *TransformerContext {
	if c.job.Offline {
		c.remotes.ForgetFailures() // another run may have filled the cache
	}
	paths, loads := c.files.contents()
	paths = slices.DeleteFunc(paths, func(path string) bool { return !suspect(path) })
	parallel.Each(len(paths), func(index int) {
		if !c.files.isStale(paths[index]) {
			paths[index] = ""
		}
	})
	stale := slices.DeleteFunc(paths, func(path string) bool { return path == "" })
	if len(stale) > 0 || slices.ContainsFunc(loads, c.loadsDifferently) {
		c.remotes.ForgetFailures()
		return c.derive(Change{}, c.files.with(nil, stale))
	}
	return nil
}

// loadsDifferently reports whether a graph has gained or lost a file, a module or a fault.
func (c *TransformerContext) loadsDifferently(before load) bool {
	job := before.job
	job.Offline = true
	job.Host.Progress = nil
	job.Host.Timing = nil
	probe := newContext(c.run, job, c.frontEnd, c.names, c.files, c.remotes)
	probe.isTransient = true
	samePlace := func(a, b diag.Diagnostic) bool { return a.Span == b.Span }
	differs := !slices.Equal(probe.Graph().Modules, before.graph.Modules) ||
		!slices.EqualFunc(probe.graph().Diagnostics.Sorted(), before.graph.Diagnostics.Sorted(), samePlace)
	if !differs {
		// The same graph can have more inputs, such as a new and empty folder. One that differs has to do so when asked again.
		c.files.record(load{before.job, probe.graph(), probe.paths})
	}
	return differs
}

func (f *fileCache) isStale(path string) bool {
	before, errBefore := f.entry(path).read(module.File{Path: path})
	now, errNow := source.Read(path)
	if errBefore != nil || errNow != nil {
		return fmt.Sprint(errBefore) != fmt.Sprint(errNow)
	}
	return before.Text != now.Text
}

func (f *fileCache) record(l load) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if f.loads == nil {
		f.loads = map[string]load{}
	}
	f.loads[l.job.Config.String()+"\x00"+l.job.Target] = l
}

// contents returns the paths that were read from disk, and the latest load of each target and configuration.
func (f *fileCache) contents() (paths []string, loads []load) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	for path := range f.entries {
		if filepath.IsAbs(path) {
			paths = append(paths, path)
		}
	}
	return paths, slices.Collect(maps.Values(f.loads))
}
