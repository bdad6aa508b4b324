// Package check resolves the names of EX Script modules and checks their types.
//
// A module is checked by one goroutine, after the modules that it imports. Its declarations are bound first,
// then its top-level statements are checked in order, and then the bodies of its functions. Those are part of
// its outline, since a body can settle the type of a global: `let names = []` is a list of what is pushed to it.
// The nil type is unknown: it follows from a mistake that was reported, and fits everything.
package check

import (
	"cmp"
	"slices"

	"ex/compiler/diag"
	"ex/compiler/internal/analysis"
	"ex/compiler/internal/intern"
	"ex/compiler/internal/loading"
	"ex/compiler/model"
	"ex/compiler/parallel"
	"ex/compiler/syntax"
)

// A moduleState is what importers see of a checked module.
type moduleState struct {
	// exports has nil for a name whose declaration has a mistake. declared has the other top-level names.
	exports, declared map[syntax.Name]*model.Symbol
	// incomplete says that a mistake may have hidden some exports.
	incomplete bool
	universe   *universe
	// imports, types and tests tell which types pass which tests at run time. See [shapeTest].
	imports []*moduleState
	types   []*model.Symbol
	tests   []shapeTest
	// leadsToTest says that the module has such a test, or imports one that has however indirectly.
	leadsToTest bool
	// nameTests and literals tell whether those tests are sound. See [nameTest].
	nameTests []nameTest
	literals  []*model.Symbol
	// recognized are the types whose values pass one of them.
	recognized []*model.Symbol
	// views and acts are the module's own, and conflicts those between them that it has reported. See [view].
	views                       []view
	acts                        []act
	conflicts                   []conflict
	leadsToNameTest, leadsToAct bool
	// loans and selfReads tell whether a `mut self` stays narrowed. See [loan].
	loans     []loan
	selfReads []selfRead
	// passedTo has the parameter that a function is an argument for, if the callee is known. See [keepSearch].
	passedTo map[syntax.Node]*model.Symbol
}

// FrontEndNotes implements [analysis.Notes].
func (*moduleState) FrontEndNotes() {}

func stateOf(unit *analysis.Unit) *moduleState { return unit.Notes.(*moduleState) }

// conformances are the notes of a module's outline.
type conformances []model.Conformance

// FrontEndNotes implements [analysis.Notes].
func (conformances) FrontEndNotes() {}

// An Analyzer is what the checkers of one program share.
type Analyzer struct {
	names *intern.Table
	// universe is set by the prelude, which every other unit waits for.
	universe *universe
}

// NewAnalyzer returns the analyzer of a program.
func NewAnalyzer(names *intern.Table) *Analyzer { return &Analyzer{names: names} }

// CanAdopt implements [analysis.Analyzer]. The language has no configurations.
func (*Analyzer) CanAdopt(*analysis.Unit) bool { return true }

// Adopt implements [analysis.Analyzer].
func (a *Analyzer) Adopt(unit *analysis.Unit) { a.universe = stateOf(unit).universe }

// HasPrelude implements [analysis.Analyzer].
func (*Analyzer) HasPrelude() bool { return true }

// IsAlwaysNamed implements [analysis.Analyzer]. A module is checked whole, so it would save nothing to tell.
func (*Analyzer) IsAlwaysNamed(*model.Symbol) bool { return false }

// MacroMayUse implements [analysis.Analyzer]. EX Script has no macros.
func (*Analyzer) MacroMayUse(syntax.Node, string) bool { return false }

// NewChecker implements [analysis.Analyzer].
func (a *Analyzer) NewChecker() analysis.Checker { return &moduleChecker{Analyzer: a} }

// A moduleChecker checks one module after another.
type moduleChecker struct {
	*Analyzer
	// innermost is lent to each module's scopes.
	innermost localTable
	probe     *probe
}

// Outline implements [analysis.Checker].
func (m *moduleChecker) Outline(unit *analysis.Unit) {
	if unit.Module.Index == 0 {
		m.universe = newUniverse(m.names)
	}
	checkModule(unit, m.universe, &m.innermost, m.probe)
}

// Check implements [analysis.Checker]. No outline defers anything.
func (*moduleChecker) Check(*analysis.File, int, *analysis.Recorder) {}

// Conformances implements [analysis.Checker].
func (*moduleChecker) Conformances(file *analysis.File, notes analysis.Notes) []model.Conformance {
	return slices.Concat(notes.(conformances), stateOf(file.Unit).testedConformances())
}

// A checker checks one module.
type checker struct {
	*universe
	unit   *analysis.Unit
	file   *model.File
	tree   *syntax.Tree
	record *analysis.Recorder
	module *moduleState
	// probe is nil unless the check is for an editor's question.
	probe *probe

	context
	scopes
	inference
	flow
	resources
	order

	// lazy holds the globals and fields whose type is still to be inferred from their value.
	lazy      map[*model.Symbol]*initializer
	lazyDepth int
	// afterDeclarations are checks that need every signature of the declarations being bound.
	afterDeclarations []func()
	declaring         bool
	// chain is a stack of the operators and selections that wait for their left operand.
	chain       []syntax.Node
	suggestions int
	// flattened has the alternatives of large types.
	flattened map[*model.Type][]*model.Type

	// plainData has the named types of which an earlier schema has shown that all their fields are data.
	plainData map[*model.Symbol]bool
	// hasLiterals has the shapes among the literals of the module, and badKeys the types reported as keys.
	hasLiterals map[*model.Symbol]bool
	badKeys     map[*model.Type]bool
}

// A context says where in the module the checker is.
type context struct {
	// owner is the innermost declaration, and nil among top-level statements.
	owner    *model.Symbol
	function *function
	// local says that what is declared here cannot be named from outside.
	local      bool
	typeParams []*model.Symbol
	// user is the declaration whose use runs the code here. See [mention].
	user *model.Symbol
}

func checkModule(unit *analysis.Unit, shared *universe, table *localTable, asked *probe) {
	file := unit.Files[0].Model
	defer parallel.Blame(file.Path())
	c := &checker{
		universe: shared, unit: unit, file: file, tree: file.Tree, record: unit.Files[0].Outline,
		module: &moduleState{exports: map[syntax.Name]*model.Symbol{}, declared: map[syntax.Name]*model.Symbol{}, universe: shared},
		lazy:   map[*model.Symbol]*initializer{},
	}
	c.module.passedTo = map[syntax.Node]*model.Symbol{}
	c.globals = map[syntax.Name]*binding{}
	c.predeclared = map[syntax.Name]*binding{}
	c.innermost = table
	if asked != nil {
		c.probe = asked
		asked.checker = c
	}
	c.declaredTypes = map[syntax.NodeID]*model.Type{}
	c.carried = map[syntax.NodeID][]reliance{}
	c.flattened = map[*model.Type][]*model.Type{}
	c.exposedFields = map[syntax.Name][]*accessPath{}
	c.isDeferred = map[*model.Symbol]*model.Symbol{}
	c.hasLiterals = map[*model.Symbol]bool{}
	c.badKeys = map[*model.Type]bool{}
	c.record.WithAllTypes()
	root := c.tree.Root()
	// A file that cannot be read may export anything.
	c.module.incomplete = slices.ContainsFunc(c.tree.Diagnostics, func(d diag.Diagnostic) bool { return d.Code == loading.UnreadableFile })
	c.function = &function{node: root}

	c.noteImports()
	c.bindImports(root)
	c.declareGlobals(root)
	declared := c.declareAll(root)
	c.bindExports(root)
	for statement := range root.Children() {
		c.topLevelStatement(statement)
	}
	c.undoFacts(0)
	for _, symbol := range declared {
		c.checkBodies(symbol)
	}
	c.module.leadsToTest = len(c.module.tests) > 0 || slices.ContainsFunc(c.module.imports, func(m *moduleState) bool { return m.leadsToTest })
	c.finishInference()

	slices.SortStableFunc(file.Symbols, func(a, b *model.Symbol) int { return cmp.Compare(a.Node().First(), b.Node().First()) })
	if c.prelude == nil {
		c.prelude = c.module
	}
	unit.Notes = c.module
}

func (c *checker) imply(at syntax.Node, symbol *model.Symbol, role model.Role) {
	c.record.Imply(at.ID, symbol, role)
}
