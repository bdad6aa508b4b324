package compiler

import (
	"io/fs"
	"maps"
	"path/filepath"
	"sync"
	"sync/atomic"

	"ex/compiler/diag"
	"ex/compiler/internal/analysis"
	"ex/compiler/internal/loading"
	"ex/compiler/internal/parsekit"
	"ex/compiler/internal/variability"
	"ex/compiler/module"
	"ex/compiler/parallel"
	"ex/compiler/source"
	"ex/compiler/syntax"
)

// A fileCache reads and parses each file once. Contexts that differ in no text share one.
type fileCache struct {
	mutex   sync.Mutex
	entries map[string]*fileEntry
	// modules and units are shared by all that are loaded and analyzed from these files, in any configuration.
	modules *loading.Modules
	units   *analysis.Units
	// loads are the graphs that were built from these files, for [TransformerContext.Refresh].
	loads map[string]load
	// overlay has the files whose text does not come from the disk.
	overlay loading.Overlay
	// graphs and programs are those that contexts can take over.
	graphs        map[graphKey]*loading.Graph
	programs      map[programKey]keptProgram
	programsMutex sync.Mutex
	// idle are the workers that are not parsing.
	idle []*fileWorker
}

type fileEntry struct {
	readOnce, parseOnce sync.Once
	file                *source.File
	err                 error
	tree                *syntax.Tree
	// skimmed is a tree without bodies, for [TransformerContext.programToCheck].
	skimmed  *syntax.Tree
	skimOnce sync.Once
	// survey is that of the tree, for the views.
	survey     *variability.Survey
	surveyOnce sync.Once
	// shapesGraph says that the loading of some graph has read it.
	shapesGraph atomic.Bool
	// bodyGap is set once a question has needed a body of a dependency's file that is not wholly parsed.
	// It is kept here since all configurations share the file, and a body is checked only for the first that asks.
	bodyGap atomic.Pointer[loading.Gap]
}

// A fileWorker holds one goroutine's buffers.
type fileWorker struct {
	// skim is nil if the front end cannot.
	parse, skim func(*source.File) *syntax.Tree
}

func newFileCache() *fileCache {
	return &fileCache{
		entries: map[string]*fileEntry{}, modules: new(loading.Modules), units: new(analysis.Units), overlay: loading.Overlay{},
		graphs: map[graphKey]*loading.Graph{}, programs: map[programKey]keptProgram{},
	}
}

// readForGraph and parseForGraph are how a loader gets a file, on which its graph then depends.
func (c *TransformerContext) readForGraph(path string) (*source.File, error) {
	c.files.entry(path).shapesGraph.Store(true)
	return c.Read(path)
}

func (c *TransformerContext) parseForGraph(file module.File) *syntax.Tree {
	c.files.entry(file.Path).shapesGraph.Store(true)
	return c.tree(file)
}

// tree parses a file with buffers that the contexts of all configurations share.
func (c *TransformerContext) tree(file module.File) *syntax.Tree {
	entry := c.files.entry(file.Path)
	entry.parseOnce.Do(func() {
		c.withWorker(file, func(worker *fileWorker) { entry.tree = entry.parse(file, worker.parse) })
	})
	return entry.tree
}

// withWorker lends a worker for a file. One that panics never comes back.
func (c *TransformerContext) withWorker(file module.File, use func(*fileWorker)) {
	defer parallel.Blame(file.Path)
	worker := c.files.takeWorker(c.frontEnd)
	use(worker)
	c.files.mutex.Lock()
	defer c.files.mutex.Unlock()
	c.files.idle = append(c.files.idle, worker)
}

func (f *fileCache) takeWorker(front frontEnd) (worker *fileWorker) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if last := len(f.idle) - 1; last >= 0 {
		worker, f.idle = f.idle[last], f.idle[:last]
		return worker
	}
	if skimming, ok := front.(skimmingFrontEnd); ok {
		parse, skim := skimming.NewParsers()
		return &fileWorker{parse, skim}
	}
	return &fileWorker{parse: front.NewParser()}
}

// releaseWorkers lets go of the workers' buffers, which are as large as the largest file needs.
func (f *fileCache) releaseWorkers() {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	f.idle = nil
}

// Read returns the text of any file as this context sees it. With an absolute path, --watch runs the transformer
// again when the file changes, or when one that was missing appears.
func (c *TransformerContext) Read(path string) (*source.File, error) {
	if filepath.IsAbs(path) {
		_, _ = c.paths.Resolve(path) // only to make it one of the routes of Inputs
	}
	return c.files.entry(path).read(module.File{Path: path})
}

func (f *fileCache) entry(path string) *fileEntry {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	entry := f.entries[path]
	if entry == nil {
		entry = new(fileEntry)
		f.entries[path] = entry
	}
	return entry
}

func (e *fileEntry) read(file module.File) (*source.File, error) {
	e.readOnce.Do(func() {
		switch {
		case e.file != nil:
		case file.Embedded != "":
			e.file = source.NewFile(file.Path, file.Embedded)
		default:
			e.file, e.err = source.Read(file.Path)
		}
	})
	return e.file, e.err
}

// parse makes a tree of the file. An unreadable file has an empty one, with the error as its diagnostic.
func (e *fileEntry) parse(file module.File, parse func(*source.File) *syntax.Tree) *syntax.Tree {
	text, err := e.read(file)
	if err == nil {
		tree := parse(text)
		tree.Diagnostics = parsekit.BlameEncoding(tree.Diagnostics)
		return tree
	}
	tree := parse(source.NewFile(file.Path, ""))
	tree.Diagnostics = diag.List{
		diag.New(loading.UnreadableFile, tree.File.Span(0, 0), "cannot read `%s`: %v", file.Name, loading.Cause(err)),
	}
	return tree
}

// with returns a cache in which some files have other text and some are not read yet.
func (f *fileCache) with(texts map[string]string, stale []string) *fileCache {
	f.mutex.Lock()
	changed := newFileCache()
	changed.entries, changed.overlay = maps.Clone(f.entries), maps.Clone(f.overlay)
	changed.modules, changed.units = f.modules.Next(), f.units.Next()
	f.mutex.Unlock()
	for _, path := range stale {
		delete(changed.entries, path)
		delete(changed.overlay, path)
	}
	for path, text := range texts {
		changed.entries[path] = &fileEntry{file: source.NewFile(path, text)}
		changed.overlay[path] = true
	}
	return changed
}

// remove takes files out of a cache that no context has yet.
func (f *fileCache) remove(paths []string) {
	for _, path := range paths {
		gone := &fileEntry{err: &fs.PathError{Op: "open", Path: path, Err: fs.ErrNotExist}}
		gone.readOnce.Do(func() {})
		f.entries[path] = gone
	}
	f.overlay.Remove(paths)
}
