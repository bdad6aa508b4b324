package check

import (
	"sync"

	"ex/compiler/parallel"
)

// A schedule holds the work that is ready: modules whose imports are outlined, and the files of outlined modules.
type schedule struct {
	units chan *unit
	files chan *file
	// importers wait for a module, once for each time that they import it.
	importers map[*unit][]*unit
	// abandoned lets go of those who wait, after a panic.
	abandoned chan struct{}
	abandon   func()
}

// checkAll outlines the units, and checks their bodies.
func (a *analysis) checkAll(units []*unit) {
	s := &schedule{units: make(chan *unit, len(units)), importers: map[*unit][]*unit{}, abandoned: make(chan struct{})}
	s.abandon = sync.OnceFunc(func() { close(s.abandoned) })
	files := 0
	for _, u := range units {
		files += len(u.files)
		for _, imported := range u.model.Imports {
			if from := imported.State.(*unit); !from.declared {
				s.importers[from] = append(s.importers[from], u)
				u.awaited.Add(1)
			}
		}
		if u.awaited.Load() == 0 {
			s.units <- u
		}
	}
	s.files = make(chan *file, files)
	parallel.EachWith(len(units)+files, a.newChecker, func(c *checker, _ int) { s.runNext(c) })
}

// runNext does one piece of work. Outlines go first, since other work waits for them.
func (s *schedule) runNext(c *checker) {
	select {
	case u := <-s.units:
		s.outline(c, u)
		return
	default:
	}
	select {
	case u := <-s.units:
		s.outline(c, u)
	case f := <-s.files:
		if len(f.pending) > 0 {
			f.record.WithTypes(&c.types, func() { c.checkFile(f) })
		}
	case <-s.abandoned:
	}
}

func (s *schedule) outline(c *checker, u *unit) {
	complete := false
	defer func() {
		if !complete {
			s.abandon()
		}
	}()
	c.outline(u)
	complete = true
	for _, importer := range s.importers[u] {
		if importer.awaited.Add(-1) == 0 {
			s.units <- importer
		}
	}
	for _, f := range u.files {
		s.files <- f
	}
}
