package analysis

import (
	"runtime"
	"slices"
	"sync"

	"ex/compiler/parallel"
)

// batchSize is how many bodies make one job. A large file keeps every core busy.
const batchSize = 128

// A schedule parses files, outlines units and checks bodies, on all cores.
// A unit is outlined as soon as its files are parsed and its imports are outlined.
type schedule struct {
	program *Program
	// checked are the units whose bodies are wanted.
	checked map[*Unit]bool

	mutex   sync.Mutex
	changed sync.Cond
	// These are the jobs that are ready. Outlines go first, since other work waits for them, and bodies last.
	outlines []*Unit
	unparsed []*File
	batches  []batch
	// awaited counts what each unit waits for. importers wait for a unit, once for each time that they import it.
	awaited   map[*Unit]int
	importers map[*Unit][]*Unit
	running   int
	stopped   bool
}

// A batch is some bodies of one file.
type batch struct {
	file   *File
	bodies []Body
}

// run outlines units, and checks the bodies of those among them that are in checked.
// It reports false if it was cancelled first.
func (p *Program) run(units, checked []*Unit) bool {
	isPending := func(unit *Unit) bool { return !unit.outlined.Load() }
	if slices.ContainsFunc(units, isPending) {
		p.outlining.Lock()
		defer p.outlining.Unlock()
	} else if len(checked) == 0 {
		return true
	}
	s := &schedule{program: p, checked: map[*Unit]bool{}, awaited: map[*Unit]int{}, importers: map[*Unit][]*Unit{}}
	s.changed.L = &s.mutex
	for _, unit := range checked {
		s.checked[unit] = true
		if unit.outlined.Load() {
			s.addBodies(unit)
		}
	}
	for _, unit := range p.pendingFor(units) {
		s.addUnit(unit)
	}
	if s.hasJob() {
		defer p.request.Time()()
		parallel.Each(runtime.GOMAXPROCS(0), func(int) { s.work() })
	}
	return !s.stopped
}

// pendingFor returns, in the order of the graph, the units that have to be outlined for the given ones to be.
func (p *Program) pendingFor(units []*Unit) []*Unit {
	var pending []*Unit
	seen := map[*Unit]bool{}
	for stack := slices.Clone(units); len(stack) > 0; {
		unit := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if !seen[unit] && !unit.outlined.Load() {
			seen[unit] = true
			pending = append(pending, unit)
			stack = append(stack, unit.Imports...)
		}
	}
	slices.SortFunc(pending, func(a, b *Unit) int { return a.Module.Index - b.Module.Index })
	return pending
}

func (s *schedule) addUnit(unit *Unit) {
	s.unparsed = append(s.unparsed, unit.Files...)
	s.awaited[unit] = len(unit.Files)
	for _, imported := range unit.Imports {
		if !imported.outlined.Load() {
			s.importers[imported] = append(s.importers[imported], unit)
			s.awaited[unit]++
		}
	}
	if s.awaited[unit] == 0 {
		s.outlines = append(s.outlines, unit)
	}
}

func (s *schedule) addBodies(unit *Unit) {
	for _, file := range unit.Files {
		if file.unchecked.Load() == 0 {
			continue
		}
		for bodies := range slices.Chunk(file.bodies, batchSize) {
			s.batches = append(s.batches, batch{file, bodies})
		}
	}
}

func (s *schedule) hasJob() bool { return len(s.outlines)+len(s.unparsed)+len(s.batches) > 0 }

// work does jobs until none is left, the program's context is cancelled, or another goroutine panics.
func (s *schedule) work() {
	w := s.program.workers.get()
	s.mutex.Lock()
	defer s.mutex.Unlock()
	defer s.changed.Broadcast()
	for !s.stopped {
		switch {
		case !s.hasJob() && s.running == 0:
			s.program.workers.put(w)
			return
		case s.program.request.Context.Err() != nil:
			s.stopped = true
		case s.hasJob():
			s.doNext(w)
			s.changed.Broadcast()
		default:
			s.changed.Wait()
		}
	}
}

// doNext takes the most urgent job, does it, and adds the jobs that have waited for it.
func (s *schedule) doNext(w *worker) {
	switch {
	case len(s.outlines) > 0:
		unit := dequeue(&s.outlines)
		s.unlocked(func() { w.outline(unit) })
		if request := &s.program.request; !request.IsTransient {
			request.Shared.Add(unit.Module, unit)
		}
		for _, importer := range s.importers[unit] {
			s.release(importer)
		}
		if s.checked[unit] {
			s.addBodies(unit)
		}
	case len(s.unparsed) > 0:
		file := dequeue(&s.unparsed)
		s.unlocked(func() { file.Tree = s.program.request.Tree(file.Unit.Module, file.Index) })
		s.release(file.Unit)
	default:
		next := dequeue(&s.batches)
		s.unlocked(func() { w.checkAll(next.file, next.bodies) })
	}
}

// unlocked does a job while others take theirs. If it panics, the schedule stops.
func (s *schedule) unlocked(job func()) {
	completed := false
	s.running++
	s.mutex.Unlock()
	defer func() {
		s.mutex.Lock()
		s.running--
		if !completed {
			s.stopped = true
			s.program.hasPanicked.Store(true)
		}
	}()
	job()
	completed = true
}

// release says that one of the things that a unit waits for is done.
func (s *schedule) release(unit *Unit) {
	s.awaited[unit]--
	if s.awaited[unit] == 0 {
		s.outlines = append(s.outlines, unit)
	}
}

func dequeue[Job any](queue *[]Job) Job {
	first := (*queue)[0]
	*queue = (*queue)[1:]
	return first
}
