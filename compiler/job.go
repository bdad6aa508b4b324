package compiler

import (
	"io"

	"ex/compiler/internal/analysis"
	"ex/compiler/internal/assist"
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
	"ex/internal/host"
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
	// Args are the words of the command line that follow the target, or all the paths for a transformer that TakesFiles.
	Args []string
	// Excludes reports whether ex.toml excludes the file with the given real path. Such a file is still part of
	// the program, but a tool that judges or tidies code passes it over. In a context's job it is never nil.
	Excludes func(path string) bool
	// Keep has the patterns, from ex.toml, of the names that count as used.
	Keep []string

	// Stdin is for a transformer that is asked to read it. In a context's job it is never nil.
	Stdin io.Reader
	// Stdout takes results, and Stderr messages for people. Either may be nil.
	Stdout, Stderr io.Writer
	// Host is for the driver and the language server.
	Host host.Job

	// namedSource is the absolute path of the .ch file that was given as the target, if one was.
	namedSource string
}

// A frontEnd reads one language.
type frontEnd interface {
	model.Language
	assist.Importer
	Load(loading.Request) *loading.Graph
	NewParser() func(*source.File) *syntax.Tree
	NewAnalyzer(module.Config) analysis.Analyzer
	Surveyor() variability.Surveyor
}

func newFrontEnd(job Job, names *intern.Table) frontEnd {
	if chemical.IsManifest(job.Target) || chemical.IsSource(job.Target) && job.Host.IsResolved {
		return chemical.New(names, job.Macros, job.Annotations)
	}
	return exscript.New(names)
}
