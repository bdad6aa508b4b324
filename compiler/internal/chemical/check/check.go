// Package check resolves the names and checks the types of Chemical, by the rules of its compiler.
//
// Each module is outlined first: its names are declared, and its signatures resolved on demand.
// Its bodies are then checked file by file. All work that does not wait for an outline runs in parallel.
package check

import (
	"sync"

	"ex/compiler/diag"
	"ex/compiler/macro"
	"ex/compiler/model"
	"ex/compiler/parallel"
	"ex/compiler/syntax"
)

// An analysis is what the checkers of one request share.
type analysis struct {
	model.Request
	macros    map[string]macro.Macro
	registry  registry
	words     words
	mentioned mentions
	longBits  int
	flags     sync.Map // the symbols of def.NAME, by name
}

// words are the names to which the language gives a meaning.
type words struct{ selfType, make, stream syntax.Name }

// A checker is one goroutine's state.
type checker struct {
	*analysis
	place
	arena
	locals    locals
	moves     moves
	globals   [1024]cachedGlobal
	additions [512]cachedAdditions
	// body is the declared function that is being checked.
	body    function
	implied []model.Reference
	types   model.TypeBuffer
}

// A place is where in the program a checker stands. Resolving on demand goes elsewhere and comes back.
type place struct {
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
	// mayBeDead says that the compiler may never look at this branch, so nothing in it is reported.
	mayBeDead bool
}

// A file is a model.File under analysis.
type file struct {
	*model.File
	record model.Recorder
	unit   *unit
	// pending is what the outline leaves to be checked with the bodies.
	pending []pendingCheck
	// arguments and forwarded are what it gives for type parameters.
	arguments      []argument
	forwarded      []forwarding
	misnamed       []misnamed
	instantiations []instantiation
	// skimmed says that only its symbols are needed.
	skimmed bool
	// suggestions counts the unknown names so far.
	suggestions int
}

// A pendingCheck is a declaration, a macro or an expression, with its surroundings.
type pendingCheck struct {
	node   syntax.NodeID
	scope  *scope
	symbol *model.Symbol
}

// Analyze fills the side tables of the request's units that are not analyzed yet.
func Analyze(request model.Request, macros []macro.Macro) {
	a := &analysis{Request: request, macros: map[string]macro.Macro{}}
	for _, m := range macros {
		if a.macros[m.Name()] == nil {
			a.macros[m.Name()] = m
		}
	}
	a.words = words{request.Names.Intern("Self"), request.Names.Intern("make"), request.Names.Intern("stream")}
	a.longBits = 32
	if a.defined("is64Bit") && !a.defined("windows") {
		a.longBits = 64
	}

	var units []*unit
	for _, u := range request.Units {
		if done, ok := u.State.(*unit); ok {
			a.registry.restore(done)
			continue
		}
		units = append(units, newUnit(u))
	}
	if a.Skim != nil {
		a.mentioned = a.findMentions(units)
	}
	a.checkAll(units)
	a.tieArguments(units)
	a.reportMisnamed(units)
}

func (a *analysis) defined(name string) bool {
	value, _ := a.Config.Defined(name)
	return value
}

func (a *analysis) newChecker() *checker {
	return &checker{analysis: a, locals: locals{names: a.Names}}
}

func (c *checker) checkFile(f *file) {
	defer parallel.Blame(f.Path())
	var base *model.File
	if c.Base != nil {
		base = c.Base.File(f.Path())
	}
	for _, next := range f.pending {
		node := f.Tree.Node(next.node)
		if (base == nil || base.Tree != f.Tree || base.HasDeadCode(node)) && (c.Only == nil || isGeneric(next) || c.Only(f.File, node)) {
			c.place = place{file: f, scope: next.scope, owner: next.symbol, inBody: true}
			f.record.WithTypes(&c.types, node, func() { c.checkPending(node, next.symbol) })
		}
	}
	f.pending = nil
	c.flushImplied()
}

// later leaves a node to be checked with the bodies.
func (c *checker) later(node syntax.Node, symbol *model.Symbol) {
	if node.Exists() && !c.file.skimmed {
		c.file.pending = append(c.file.pending, pendingCheck{node.ID, c.scope, symbol})
	}
}

func (c *checker) report(d diag.Diagnostic) {
	if !c.mayBeDead {
		c.file.record.Report(d)
	}
}

func (c *checker) errorf(code diag.Code, at syntax.Node, format string, args ...any) {
	c.report(diag.New(code, at.Span(), format, args...))
}

// imply records a use that is not written out.
func (c *checker) imply(at syntax.Node, symbol *model.Symbol, role model.Role) {
	if symbol == nil || c.file.skimmed {
		return
	}
	if len(c.implied) > 0 && c.implied[0].File != c.file.File {
		c.flushImplied()
	}
	c.implied = append(c.implied, model.Reference{File: c.file.File, Symbol: symbol, ID: at.ID, Role: role})
}

func (c *checker) flushImplied() {
	if len(c.implied) > 0 {
		model.BareRecorder(c.implied[0].File).Imply(c.implied...)
		c.implied = c.implied[:0]
	}
}
