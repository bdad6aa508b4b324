package check

import (
	"sync"
	"sync/atomic"

	"ex/compiler/parallel"
)

// A schedule holds the work that is ready: modules that are parsed and whose imports are outlined,
// files to parse, and the files of outlined modules.
type schedule struct {
	units chan *unit
	// unparsed are in the order of the graph, and nextUnparsed is the place of the first that nobody has taken.
	unparsed     []unparsedFile
	nextUnparsed atomic.Int64
	files        chan *file
	// importers wait for a module, once for each time that they import it.
	importers map[*unit][]*unit
	// abandoned lets go of those who wait, after a panic.
	abandoned chan struct{}
	abandon   func()
}

type unparsedFile struct {
	unit  *unit
	index int
}

// checkAll parses and outlines the units, and checks their bodies.
func (a *analysis) checkAll(units []*unit) {
	s := &schedule{units: make(chan *unit, len(units)), importers: map[*unit][]*unit{}, abandoned: make(chan struct{})}
	s.abandon = sync.OnceFunc(func() { close(s.abandoned) })
	files := 0
	for _, u := range units {
		files += len(u.files)
		for index, f := range u.files {
			if f.Tree == nil {
				s.unparsed = append(s.unparsed, unparsedFile{u, index})
				u.awaited.Add(1)
			}
		}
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
	parallel.EachWith(len(units)+len(s.unparsed)+files, a.newChecker, func(c *checker, _ int) {
		complete := false
		defer func() {
			if !complete {
				s.abandon()
			}
		}()
		s.runNext(c)
		complete = true
	})
}

// runNext does one piece of work. Outlines go first, since other work waits for them.
func (s *schedule) runNext(c *checker) {
	select {
	case u := <-s.units:
		s.outline(c, u)
		return
	default:
	}
	if next := int(s.nextUnparsed.Add(1)) - 1; next < len(s.unparsed) {
		f := s.unparsed[next]
		c.Parse(f.unit.model, f.index)
		s.release(f.unit)
		return
	}
	select {
	case u := <-s.units:
		s.outline(c, u)
	case f := <-s.files:
		c.checkFile(f)
	case <-s.abandoned:
	}
}

func (s *schedule) outline(c *checker, u *unit) {
	c.outline(u)
	for _, importer := range s.importers[u] {
		s.release(importer)
	}
	for _, f := range u.files {
		s.files <- f
	}
}

// release says that one of the things that a unit waits for is done.
func (s *schedule) release(u *unit) {
	if u.awaited.Add(-1) == 0 {
		s.units <- u
	}
}
