package driver

import (
	"fmt"
	"io"
	"os"
	"slices"
	"sync"
	"time"

	"golang.org/x/term"

	"ex/compiler"
	"ex/compiler/source"
	"ex/internal/report"
)

// A console is standard error, where diagnostics, progress and timings go.
type console struct {
	options  *options
	here     source.Folder
	renderer report.Renderer
	stderr   io.Writer
	progress *progress // nil unless it is shown

	mutex  sync.Mutex
	phases []phase
}

// A phase is the work of one name. Derived contexts repeat it.
type phase struct {
	name  string
	took  time.Duration
	count int
}

func newConsole(o *options) *console {
	terminal := term.IsTerminal(int(os.Stderr.Fd())) && os.Getenv("TERM") != "dumb"
	here := source.CurrentFolder()
	c := &console{
		options:  o,
		here:     here,
		renderer: report.Renderer{Color: terminal && os.Getenv("NO_COLOR") == "", Path: here.Shorten, MentionsFix: o.hasFix && !o.fix},
		stderr:   os.Stderr,
	}
	if terminal && !o.quiet {
		c.progress = &progress{terminal: os.Stderr}
		c.stderr = c.progress.above(os.Stderr)
	}
	return c
}

// attach returns a job that writes to the standard streams.
func (c *console) attach(job compiler.Job) compiler.Job {
	job.Stdin = os.Stdin
	job.Stdout = os.Stdout
	if !c.options.quiet {
		job.Stderr = c.stderr
	}
	if c.progress != nil {
		job.Stdout = c.progress.above(os.Stdout)
		job.Host.Progress = c.progress.report
	}
	if c.options.timings {
		job.Host.Timing = c.record
	}
	return job
}

// begin starts a run, and returns the function that ends it by printing its findings.
func (c *console) begin() (finish func(verdict)) {
	start := time.Now()
	stopProgress := func() {}
	if c.progress != nil {
		stopProgress = c.progress.start()
	}
	return func(v verdict) {
		stopProgress()
		c.print(v)
		if c.options.timings {
			c.record("total", time.Since(start))
			c.printTimings()
		}
	}
}

func (c *console) print(v verdict) {
	if c.options.quiet {
		v = verdict{findings: report.Errors(v.findings)}
	}
	if c.options.replacesText() {
		return
	}
	fmt.Fprint(c.stderr, c.renderer.Render(v.findings, int(c.options.maxDiagnostics)))
	if v.known > 0 {
		fmt.Fprintf(c.stderr, "the baseline hides %s\n", report.Counted(v.known, "finding"))
	}
}

func (c *console) record(name string, took time.Duration) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	index := slices.IndexFunc(c.phases, func(p phase) bool { return p.name == name })
	if index < 0 {
		index = len(c.phases)
		c.phases = append(c.phases, phase{name: name})
	}
	c.phases[index].took += took
	c.phases[index].count++
}

func (c *console) printTimings() {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	for _, p := range c.phases {
		line := fmt.Sprintf("%-16s %9.1f ms", p.name, p.took.Seconds()*1000)
		if p.count > 1 {
			line += fmt.Sprintf(" in %d runs", p.count)
		}
		fmt.Fprintln(c.stderr, line)
	}
	c.phases = nil
}
