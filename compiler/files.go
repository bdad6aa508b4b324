package compiler

import (
	"maps"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"

	"ex/compiler/diag"
	"ex/compiler/internal/analysis"
	"ex/compiler/internal/loading"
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
	// idle are the workers that are not parsing.
	idle []*fileWorker
}

type fileEntry struct {
	readOnce, parseOnce sync.Once
	file                *source.File
	err                 error
	tree                *syntax.Tree
	// bodyGap is set once a question has needed a body of a dependency's file that is not wholly parsed.
	// It is kept here since all configurations share the file, and a body is checked only for the first that asks.
	bodyGap atomic.Pointer[loading.Gap]
}

// A fileWorker holds one goroutine's buffers.
type fileWorker struct {
	parse func(*source.File) *syntax.Tree
}

func newFileCache() *fileCache {
	return &fileCache{entries: map[string]*fileEntry{}, modules: new(loading.Modules), units: new(analysis.Units)}
}

// tree parses a file with buffers that the contexts of all configurations share.
func (c *TransformerContext) tree(file module.File) *syntax.Tree {
	entry := c.files.entry(file.Path)
	entry.parseOnce.Do(func() {
		defer parallel.Blame(file.Path)
		worker := c.files.takeWorker(c.frontEnd)
		entry.parse(file, worker)
		c.files.mutex.Lock()
		defer c.files.mutex.Unlock()
		c.files.idle = append(c.files.idle, worker)
	})
	return entry.tree
}

func (f *fileCache) takeWorker(front frontEnd) (worker *fileWorker) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if last := len(f.idle) - 1; last >= 0 {
		worker, f.idle = f.idle[last], f.idle[:last]
		return worker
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

// parse makes the file's tree. An unreadable file has an empty one, with the error as its diagnostic.
func (e *fileEntry) parse(file module.File, worker *fileWorker) {
	text, err := e.read(file)
	if err == nil {
		e.tree = worker.parse(text)
		e.tree.Diagnostics = blameEncoding(e.tree.Diagnostics)
		return
	}
	e.tree = worker.parse(source.NewFile(file.Path, ""))
	e.tree.Diagnostics = diag.List{
		diag.New(loading.UnreadableFile, e.tree.File.Span(0, 0), "cannot read `%s`: %v", file.Name, loading.Cause(err)),
	}
}

// blameEncoding returns only the first error about a NUL byte if there is one, since the others then follow from it.
func blameEncoding(diagnostics diag.List) diag.List {
	for _, d := range diagnostics {
		if d.Code.IsError() && d.Span.File != nil && strings.HasPrefix(d.Span.Text(), "\x00") {
			return diag.List{d.Because("a file with NUL bytes is binary, or UTF-16 without a byte order mark").
				Fix("save it as UTF-8").Fix("if it is no source, move it or give it another ending")}
		}
	}
	return diagnostics
}

// with returns a cache in which some files have other text and some are not read yet.
func (f *fileCache) with(texts map[string]string, stale []string) *fileCache {
	if len(texts) == 0 && len(stale) == 0 {
		return f
	}
	f.mutex.Lock()
	changed := &fileCache{entries: maps.Clone(f.entries), modules: f.modules.Next(), units: f.units.Next()}
	f.mutex.Unlock()
	for _, path := range stale {
		delete(changed.entries, path)
	}
	for path, text := range texts {
		changed.entries[path] = &fileEntry{file: source.NewFile(path, text)}
	}
	return changed
}
