package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"
)

// patience ends a run that takes far longer than any should.
const patience = 2 * time.Minute

// A measure has times in milliseconds and the peak of resident memory in MiB.
type measure struct{ wall, cpu, peak float64 }

// median runs a command several times. Each figure is the median of its own.
func (b *bench) median(c command, target []string) (measure, error) {
	var walls, cpus, peaks []float64
	for range max(b.runs, 1) {
		m, err := b.once(c, target)
		if err != nil {
			return measure{}, err
		}
		walls, cpus, peaks = append(walls, m.wall), append(cpus, m.cpu), append(peaks, m.peak)
	}
	return measure{middle(walls), middle(cpus), middle(peaks)}, nil
}

func middle(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

// output is where a command writes. Its folder, which can also get a source map, is removed after each run.
func (b *bench) output() string { return filepath.Join(b.scratch, "written", "output") }

func (b *bench) once(c command, target []string) (measure, error) {
	words := c.words
	if words[0] == "run" {
		words = slices.Concat(words, target, []string{"--offline"})
	}
	if c.writes {
		words = append(words, "--output", b.output())
	}
	m, err := b.time(append(call{b.ex}, words...), nil)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && c.finds && exit.ExitCode() == 1 {
		return m, nil
	}
	return m, err
}

// time runs a call once. A call that fails has a measure too, if it has started.
func (b *bench) time(words call, stdout io.Writer) (measure, error) {
	run, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	var stderr bytes.Buffer
	process := exec.CommandContext(run, words[0], words[1:]...)
	process.Stdout = stdout
	process.Stderr = &stderr
	start := time.Now()
	if err := process.Start(); err != nil {
		return measure{}, err
	}
	err := process.Wait()
	wall, state := time.Since(start), process.ProcessState
	if err != nil {
		err = fmt.Errorf("%w: %.400s", err, &stderr)
	}
	m := measure{wall.Seconds() * 1000, (state.UserTime() + state.SystemTime()).Seconds() * 1000, peakMiB(state)}
	return m, errors.Join(err, os.RemoveAll(filepath.Dir(b.output())))
}
