package analysis

import (
	"slices"
	"sync"

	"ex/compiler/model"
	"ex/compiler/parallel"
	"ex/compiler/syntax"
)

// A worker is one goroutine's checker, with its buffers.
type worker struct {
	checker  Checker
	recorder Recorder
	implicit []model.Reference
	// types is lent to each body whose types nobody has asked for.
	types []*model.Type
}

// A workerPool keeps the workers that are idle. One that has panicked never comes back.
type workerPool struct {
	analyzer Analyzer
	mutex    sync.Mutex
	idle     []*worker
}

func (p *workerPool) get() *worker {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if len(p.idle) == 0 {
		return &worker{checker: p.analyzer.NewChecker()}
	}
	w := p.idle[len(p.idle)-1]
	p.idle = p.idle[:len(p.idle)-1]
	return w
}

func (p *workerPool) put(w *worker) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.idle = append(p.idle, w)
}

// withWorker lends a worker for a question about the file.
func (f *File) withWorker(use func(*worker)) {
	pool := &f.Unit.program.Load().workers
	w := pool.get()
	use(w)
	pool.put(w)
}

func (w *worker) outline(unit *Unit) {
	unit.trees = make([]*syntax.Tree, len(unit.Files))
	for index, file := range unit.Files {
		unit.trees[index] = file.Tree
		file.startOutline()
	}
	w.checker.Outline(unit)
	for _, file := range unit.Files {
		file.finishOutline()
	}
	unit.outlined.Store(true)
}

func (w *worker) checkAll(file *File, bodies []Body) {
	for index := range bodies {
		w.advance(file, &bodies[index], checked)
	}
}

// advance brings a body as far as a question needs.
//
// A type for each expression is half of what analysis could keep, and few transformers ask for one. So the first
// check drops the types unless they are wanted, and a later question about them checks the body a second time.
func (w *worker) advance(file *File, body *Body, wanted progress) {
	if body.reached(wanted) {
		return
	}
	body.mutex.Lock()
	defer body.mutex.Unlock()
	defer parallel.Blame(file.Tree.File.Path)
	switch {
	case body.reached(wanted):
	case body.reached(checked):
		w.check(file, body, newNameTable(ordinalsIn(body.extent(file))), true)
		body.types = w.recorder.types
		body.progress.Store(uint32(typed))
	default:
		w.checkFirst(file, body, wanted == typed || !body.isRepeatable(file))
	}
}

func (w *worker) checkFirst(file *File, body *Body, keepTypes bool) {
	w.check(file, body, file.names, keepTypes)
	if w.recorder.declaresTypes && !keepTypes {
		// A second check would declare them anew, and its types would not be those of the symbols that are kept.
		file.names.clear(ordinalsIn(body.extent(file)))
		keepTypes = true
		w.check(file, body, file.names, keepTypes)
	}
	body.facts = w.recorder.facts
	body.facts.seal()
	body.facts.implicit = slices.Clone(body.facts.implicit)
	file.noteDiagnostics(&body.facts)
	if keepTypes {
		body.types = w.recorder.types
		body.progress.Store(uint32(typed))
	} else {
		body.progress.Store(uint32(checked))
	}
	file.unchecked.Add(-1)
	if code := body.extent(file); code.Exists() && len(file.Tree.Diagnostics) > 0 {
		file.Unit.program.Load().request.CheckedFaulty(file.Unit.Module, code)
	}
}

// check leaves a body's facts in the worker's recorder.
func (w *worker) check(file *File, body *Body, names nameTable, keepTypes bool) {
	first, size := nodesIn(body.extent(file))
	w.recorder = Recorder{file: file, names: names}
	w.recorder.facts.implicit = w.implicit[:0]
	if keepTypes {
		w.recorder.types = &typeFacts{}
		w.recorder.window = typeTable{first, make([]*model.Type, size)}
		w.recorder.types.table = w.recorder.window
	} else {
		w.types = slices.Grow(w.types[:0], size)[:size]
		clear(w.types)
		w.recorder.window = typeTable{first, w.types}
	}
	w.checker.Check(file, int(body.task), &w.recorder)
	for _, task := range body.nested {
		w.checker.Check(file, task, &w.recorder)
	}
	w.implicit = w.recorder.facts.implicit
}
