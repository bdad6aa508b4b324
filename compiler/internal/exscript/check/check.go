// Package check resolves the names of EX Script modules and checks their types.
//
// A module is checked by one goroutine, after the modules that it imports. Its declarations are bound first,
// then its top-level statements are checked in order, and then the bodies of its functions.
// The nil type is unknown: it follows from a mistake that was reported, and fits everything.
package check

import (
	"cmp"
	"slices"

	"ex/compiler/diag"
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
}

// FrontEndState implements [sealed.State].
func (*moduleState) FrontEndState() {}

// Analyze checks the units that have no State. The first unit is the prelude, which the others see unasked.
func Analyze(request model.Request) {
	units := request.Units
	if len(units) == 0 {
		return
	}
	newTable := func() []*binding { return make([]*binding, request.Names.Limit()) }
	if units[0].State == nil {
		shared := newUniverse(request.Names)
		checkModule(units[0], shared, newTable())
	}
	shared := units[0].State.(*moduleState).universe

	// Taking modules level by level keeps a goroutine from waiting while there is other work.
	levels, done := make([]int, len(units)), make([]chan struct{}, len(units))
	var pending []*model.Unit
	for index, unit := range units {
		if unit.State == nil {
			for _, imported := range unit.Imports {
				levels[index] = max(levels[index], levels[imported.Module.Index]+1)
			}
			pending, done[index] = append(pending, unit), make(chan struct{})
		}
	}
	slices.SortStableFunc(pending, func(a, b *model.Unit) int { return levels[a.Module.Index] - levels[b.Module.Index] })
	parallel.EachWith(len(pending), newTable, func(table []*binding, index int) {
		unit := pending[index]
		defer close(done[unit.Module.Index])
		for _, imported := range unit.Imports {
			if finished := done[imported.Module.Index]; finished != nil {
				<-finished
			}
			if imported.State == nil {
				return // its check panicked, which is being reported
			}
		}
		checkModule(unit, shared, table)
	})
}

// A checker checks one module.
type checker struct {
	*universe
	unit   *model.Unit
	file   *model.File
	tree   *syntax.Tree
	record model.Recorder
	module *moduleState

	context
	scopes
	inference
	flow
	resources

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
}

// A context says where in the module the checker is.
type context struct {
	// owner is the innermost declaration, and nil among top-level statements.
	owner    *model.Symbol
	function *function
	// local says that what is declared here cannot be named from outside.
	local      bool
	typeParams []*model.Symbol
}

func checkModule(unit *model.Unit, shared *universe, table []*binding) {
	file := unit.Files[0]
	defer parallel.Blame(file.Path())
	c := &checker{
		universe: shared, unit: unit, file: file, tree: file.Tree, record: model.NewRecorder(file),
		module: &moduleState{exports: map[syntax.Name]*model.Symbol{}, declared: map[syntax.Name]*model.Symbol{}, universe: shared},
		lazy:   map[*model.Symbol]*initializer{},
	}
	c.globals, c.predeclared, c.innermost = map[syntax.Name]*binding{}, map[syntax.Name]*binding{}, table
	c.declaredTypes, c.flattened = map[syntax.NodeID]*model.Type{}, map[*model.Type][]*model.Type{}
	root := c.tree.Root()
	// A file that cannot be read may export anything.
	c.module.incomplete = slices.ContainsFunc(c.tree.Diagnostics, func(d diag.Diagnostic) bool { return d.Code == loading.UnreadableFile })
	c.function = &function{node: root}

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
	c.finishInference()

	slices.SortStableFunc(file.Symbols, func(a, b *model.Symbol) int { return cmp.Compare(a.Node().First(), b.Node().First()) })
	if c.prelude == nil {
		c.prelude = c.module
	}
	unit.State = c.module
}

func (c *checker) imply(at syntax.Node, symbol *model.Symbol, role model.Role) {
	if symbol != nil {
		c.record.Imply(model.Reference{Symbol: symbol, ID: at.ID, Role: role})
	}
}
