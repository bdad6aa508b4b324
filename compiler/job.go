package compiler

import (
	"io"
	"time"

	"ex/compiler/internal/analysis"
	"ex/compiler/internal/chemical"
	"ex/compiler/internal/exscript"
	"ex/compiler/internal/intern"
	"ex/compiler/internal/loading"
	"ex/compiler/internal/variability"
	"ex/compiler/macro"
	"ex/compiler/model"
	"ex/compiler/module"
	"ex/compiler/source"
	"ex/compiler/syntax"
)

// A Job is what to load and how, and where results go.
type Job struct {
	// Target is a .mod, .lab, .ch or .xan file, or a folder. A context's job has the absolute path of
	// what that stands for, which for Chemical is a manifest.
	Target string
	Config module.Config
	// Libs is Chemical's libraries folder. If it is empty, the usual places are tried.
	Libs string
	// BuildArgs are the arguments for build.lab.
	BuildArgs map[string]string
	Offline   bool
	// Macros and Annotations are as in [Transformer].
	Macros      []macro.Macro
	Annotations []string
	// Args are the words of the command line that follow the target.
	Args []string

	// Stdout takes results, and Stderr messages for people. Either may be nil.
	Stdout, Stderr io.Writer
	// Progress, if set, is told how far slow work has come. Timing, if set, is told what each phase took.
	// Both are called from any goroutine.
	Progress func(task string, done, total int)
	Timing   func(phase string, took time.Duration)

	// namedSource is the absolute path of the .ch file that was given as the target, if one was.
	namedSource string
}

// A frontEnd reads one language.
type frontEnd interface {
	model.Language
	Load(loading.Request) *loading.Graph
	NewParser() func(*source.File) *syntax.Tree
	NewAnalyzer(module.Config) analysis.Analyzer
	Surveyor() variability.Surveyor
}

func newFrontEnd(job Job, names *intern.Table) frontEnd {
	if chemical.IsManifest(job.Target) {
		return chemical.New(names, job.Macros, job.Annotations)
	}
	return exscript.New(names)
}
