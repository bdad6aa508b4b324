// Package check resolves the names and checks the types of Chemical, by the rules of its compiler.
//
// A module's outline declares its names and resolves its signatures. It leaves each body as a task,
// which package analysis has a checker do when a question needs it.
package check

import (
	"slices"
	"strings"
	"sync"

	"ex/compiler/diag"
	"ex/compiler/internal/analysis"
	"ex/compiler/internal/intern"
	"ex/compiler/macro"
	"ex/compiler/model"
	"ex/compiler/module"
	"ex/compiler/syntax"
)

// An Analyzer is what the checkers of one program share.
type Analyzer struct {
	names    *intern.Table
	config   module.Config
	macros   map[string]macro.Macro
	registry registry
	words    words
	// bounds has the effective bounds of the type parameters that have been asked about.
	bounds sync.Map
}

// words are the names to which the language gives a meaning.
type words struct{ selfType, make, stream syntax.Name }

// A checker is one goroutine's state.
type checker struct {
	*Analyzer
	environment
	arena
	locals    locals
	moves     moves
	globals   [1024]cachedGlobal
	additions [512]cachedAdditions
	// body is the declared function that is being checked.
	body function
	// taskRecorder is set while a task is being done, and nil during an outline.
	taskRecorder *analysis.Recorder
	// probe is nil unless the check is for an editor's question.
	probe *probe
}

// An environment is what surrounds the code that is being checked.
// To resolve a signature on demand, the checker enters the environment of its declaration, and then restores its own.
type environment struct {
	file  *file
	scope *scope
	// owner is the innermost declaration, and function the innermost function or lambda.
	owner    *model.Symbol
	function *function
	// inBody is false in a signature, where members are not in scope and expressions wait.
	inBody bool
	// exposed says that a signature is public, and so can name only public types.
	exposed bool
	// atLoadTime says that a value is needed before the program runs.
	atLoadTime bool
	unsafe     bool
	// inAddress says that the expression is under &, where an element is not copied.
	inAddress bool
	// inDestruct says that the expression is what a destruct or a delete takes, where the compiler sees no copy.
	inDestruct bool
	// ignoreLifetimes is set by an unsafe block with a flag.
	ignoreLifetimes bool
	// suppressDiagnostics says that the compiler may never look at this branch, so nothing in it is reported.
	suppressDiagnostics bool
}

// A file is the checker's record of a source file.
type file struct {
	// File is what symbols point to. Its questions wait for checks to end, so the checker asks its recorder.
	File     *model.File
	Tree     *syntax.Tree
	Module   *module.Module
	analysis *analysis.File
	unit     *unit
	// tasks are what the outline leaves to be checked with the bodies.
	tasks []task
	// usings are those among its declarations.
	usings []*scope
}

// NewAnalyzer returns the analyzer of a program in one configuration. Of two macros with one name the first counts.
func NewAnalyzer(names *intern.Table, config module.Config, macros []macro.Macro) *Analyzer {
	a := &Analyzer{names: names, config: config, macros: map[string]macro.Macro{}}
	for _, m := range slices.Backward(macros) {
		a.macros[m.Name()] = m
	}
	a.words = words{names.Intern("Self"), names.Intern("make"), names.Intern("stream")}
	return a
}

// Adopt implements [analysis.Analyzer].
func (a *Analyzer) Adopt(outlined *analysis.Unit) { a.registry.restore(unitOf(outlined)) }

// HasPrelude implements [analysis.Analyzer].
func (*Analyzer) HasPrelude() bool { return false }

// NewChecker implements [analysis.Analyzer].
func (a *Analyzer) NewChecker() analysis.Checker {
	return &checker{Analyzer: a, locals: locals{names: a.names}}
}

// IsAlwaysNamed implements [analysis.Analyzer]. A method is not if an operator, a loop, a conversion,
// a formatted string or a capturing lambda can call it.
func (a *Analyzer) IsAlwaysNamed(symbol *model.Symbol) bool {
	switch symbol.Kind {
	case model.Function, model.Variable, model.Constant, model.Component, model.Test:
		return true
	case model.Method:
		isPlain := symbol.Is(model.Extension) || isData(symbol.Parent)
		isLookedUp := symbol.Word == a.words.stream || slices.Contains(strings.Fields(holderMethods), symbol.Name)
		// An impl that lacks a method of its interface makes do with the type's own.
		mayStandIn := !symbol.Is(model.Extension) && (operatorMethods()[symbol.Name] || isIterationMethod(symbol.Name))
		return isPlain && !mayStandIn && !isLookedUp && !marked(symbol, markImplicit)
	default:
		return false
	}
}

// record returns where the facts of the current code go.
func (c *checker) record() *analysis.Recorder {
	if c.taskRecorder != nil {
		return c.taskRecorder
	}
	return c.file.analysis.Outline
}

// unspelled returns a name that is about to be looked up though the code does not spell it.
func (c *checker) unspelled(text string) syntax.Name {
	name := c.names.Intern(text)
	c.record().ConsultName(name)
	return name
}

func (c *checker) report(d diag.Diagnostic) {
	if !c.suppressDiagnostics {
		c.record().Report(d)
	}
}

func (c *checker) errorf(code diag.Code, at syntax.Node, format string, args ...any) {
	c.report(diag.New(code, at.Span(), format, args...))
}

// imply records a use that is not written out.
func (c *checker) imply(at syntax.Node, symbol *model.Symbol, role model.Role) {
	c.record().Imply(at.ID, symbol, role)
}
