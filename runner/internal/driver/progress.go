package driver

import (
	"io"
	"sync"
	"time"

	"ex/internal/report"

	"github.com/schollz/progressbar/v3"
)

const (
	// patience is how long a run may be silent before progress appears.
	patience   = time.Second
	redrawTime = 100 * time.Millisecond
)

// progress is the bar on a terminal's last line. A failed write to it is not worth a failed run.
type progress struct {
	terminal io.Writer

	mutex       sync.Mutex
	silentSince time.Time
	task        task
	done        int
	shown       task
	bar         *progressbar.ProgressBar
}

// A task with a negative total shows as a spinner.
type task struct {
	name  string
	total int
}

// start shows progress, once the run is slow, until stop is called.
func (p *progress) start() (stop func()) {
	p.report("", 0, 0)
	p.erase(func() {})
	ticker := time.NewTicker(redrawTime)
	stopping := make(chan struct{})
	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		for {
			select {
			case <-ticker.C:
				p.draw()
			case <-stopping:
				return
			}
		}
	}()
	return func() {
		ticker.Stop()
		close(stopping)
		<-stopped
		p.erase(func() {})
	}
}

func (p *progress) report(name string, done, total int) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.task = task{name, total}
	p.done = done
	if total == 0 && name != "" {
		p.task.total = -1
	} else if done >= total {
		p.task = task{"working", -1}
	}
}

func (p *progress) draw() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if time.Since(p.silentSince) < patience {
		return
	}
	if p.bar == nil || p.shown != p.task {
		p.clear()
		p.shown = p.task
		p.bar = progressbar.NewOptions(p.task.total,
			progressbar.OptionSetWriter(p.terminal), progressbar.OptionSetDescription(report.Harmless(p.task.name)),
			progressbar.OptionSetWidth(24), progressbar.OptionSetSpinnerChangeInterval(0),
			progressbar.OptionSetPredictTime(false), progressbar.OptionSetElapsedTime(false))
	}
	if p.task.total < 0 {
		_ = p.bar.Add(1)
	} else {
		_ = p.bar.Set(p.done)
	}
}

func (p *progress) clear() {
	if p.bar != nil {
		_ = p.bar.Clear()
		p.bar = nil
	}
}

// erase removes the bar, and calls write before it can come back.
func (p *progress) erase(write func()) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.clear()
	write()
	p.silentSince = time.Now()
}

// above returns a writer whose text never mixes with the bar.
func (p *progress) above(to io.Writer) io.Writer { return erasingWriter{p, to} }

type erasingWriter struct {
	progress *progress
	to       io.Writer
}

func (w erasingWriter) Write(text []byte) (size int, err error) {
	w.progress.erase(func() { size, err = w.to.Write(text) })
	return size, err
}
