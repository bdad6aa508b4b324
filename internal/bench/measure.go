package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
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
	middle := func(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }
	return measure{middle(walls), middle(cpus), middle(peaks)}, nil
}

func (b *bench) once(c command, target []string) (measure, error) {
	words, output := c.words, filepath.Join(b.scratch, "output")
	if words[0] == "run" {
		words = slices.Concat(words, target, []string{"--offline"})
	}
	if c.writes {
		words = append(words, "--output", output)
	}
	run, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	var stderr bytes.Buffer
	process := exec.CommandContext(run, b.ex, words...)
	process.Stderr = &stderr
	start := time.Now()
	err := process.Run()
	wall, state := time.Since(start), process.ProcessState
	if c.finds && state.ExitCode() == 1 {
		err = nil
	}
	err = errors.Join(err, os.RemoveAll(output))
	if err != nil {
		return measure{}, fmt.Errorf("%w: %.400s", err, &stderr)
	}
	return measure{wall.Seconds() * 1000, (state.UserTime() + state.SystemTime()).Seconds() * 1000, peakMiB(state)}, nil
}
