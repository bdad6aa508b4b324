package variability

import (
	"context"

	"ex/compiler/diag"
	"ex/compiler/internal/analysis"
	"ex/compiler/internal/intern"
	"ex/compiler/internal/loading"
	"ex/compiler/module"
	"ex/compiler/source"
	"ex/compiler/syntax"
)

// A Host loads and analyzes one target in whichever configuration it is asked for.
// The sources see each configuration as it is given, whatever a build script would turn on.
type Host interface {
	Context() context.Context
	// Config returns the configuration that the sources see in the run.
	Config() module.Config
	Names() *intern.Table
	Surveyor() Surveyor
	// Load returns a configuration's graph.
	Load(module.Config) *loading.Graph
	// Survey parses and surveys a file, once. Goroutines call it at the same time.
	Survey(module.File) *Survey
	// Analyze returns the analysis of a configuration that has the given graph: the one that it keeps, or else a new one.
	Analyze(module.Config, *loading.Graph, Retention) Analysis
}

// A Retention says whether a host keeps a new analysis for later questions.
type Retention bool

// The retentions.
const (
	Keep    Retention = true
	Discard Retention = false
)

// An Analysis is a program in one configuration.
type Analysis struct {
	*analysis.Program
	// Expand is nil unless the transformer has macros that stand for other code. It returns that code, and the
	// diagnostics of the program with it in place, at the places of the program as it is written.
	Expand func() ([]Expansion, diag.List)
}

// An Expansion is the code that the macro at a place stands for.
type Expansion struct {
	At   source.Span
	Code *syntax.Tree
}
