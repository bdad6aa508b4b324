package compiler

import (
	"ex/compiler/internal/analysis"
	"ex/compiler/internal/loading"
)

// The contexts that share a file cache also share the graph and the program of each configuration.
// That is how [TransformerContext.Advance] hands them on.

// A graphKey has all that can make the graphs of two such contexts differ. The rest of their jobs is the same.
type graphKey struct {
	target, config string
	paths          *loading.Paths
	ids            *loading.IDs
}

// A programKey has a graph, and the configuration that its sources see.
type programKey struct {
	graph  *loading.Graph
	config string
}

// A keptProgram is a program, and whether the run that it was made for has ended.
type keptProgram struct {
	program     *analysis.Program
	isSuspended bool
}

// graphFor returns the graph that a related context has loaded, or else keeps and returns what load does.
func (c *TransformerContext) graphFor(load func() *loading.Graph) *loading.Graph {
	key := graphKey{c.job.Target, c.job.Config.String(), c.paths, c.ids}
	c.files.mutex.Lock()
	graph := c.files.graphs[key]
	c.files.mutex.Unlock()
	if graph != nil {
		return graph
	}
	graph = load()
	if c.run.Err() == nil && !c.isTransient {
		c.files.mutex.Lock()
		defer c.files.mutex.Unlock()
		c.files.graphs[key] = graph
	}
	return graph
}

// programFor returns the program that a related context has started, or else a new one.
func (c *TransformerContext) programFor(request analysis.Request) *analysis.Program {
	if c.isTransient {
		return analysis.New(request)
	}
	key := programKey{c.graph(), request.Config.String()}
	c.files.programsMutex.Lock()
	defer c.files.programsMutex.Unlock()
	kept, found := c.files.programs[key]
	if !found || kept.isSuspended && !kept.program.Resume(request) {
		kept.program = analysis.New(request)
	}
	c.files.programs[key] = keptProgram{program: kept.program}
	return kept.program
}

// The three methods below are for the time between two runs, when nothing else uses the cache. So they take no lock.

// forgetFinishedRun keeps the programs for the next run. Each is resumed when it is first asked for.
func (f *fileCache) forgetFinishedRun() {
	for key, kept := range f.programs {
		f.programs[key] = keptProgram{kept.program, true}
	}
}

// forgetPrograms leaves only their units, for new programs to take over as far as they fit.
func (f *fileCache) forgetPrograms() {
	clear(f.programs)
	f.units = f.units.Next()
}

// forgetGraphs leaves only their modules, for new graphs to take over as far as they fit.
func (f *fileCache) forgetGraphs() {
	clear(f.graphs)
	clear(f.loads)
	f.modules = f.modules.Next()
}
