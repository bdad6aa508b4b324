package check

import (
	"ex/compiler/internal/analysis"
	"ex/compiler/model"
	"ex/compiler/syntax"
)

// A task is code that the outline leaves for later, with its surroundings.
type task struct {
	kind taskKind
	node syntax.NodeID
	// symbol is the declaration that the code belongs to.
	symbol *model.Symbol
	scope  *scope
}

type taskKind uint8

const (
	functionTask   taskKind = iota // the block of a function
	defaultTask                    // the default of a parameter
	valueTask                      // the value of a global or the default of a field, which may be absent
	statementTask                  // a macro or a block among declarations
	expressionTask                 // a value within a signature, such as the length of an array
	instancesTask                  // no code: the instances that the outline has made are checked
)

// later leaves code of the declaration of a symbol to be checked with the bodies.
// In a body there is no later, so it is checked at once.
func (c *checker) later(kind taskKind, code syntax.Node, symbol *model.Symbol) {
	next := task{kind, code.ID, symbol, c.scope}
	declaration := code
	switch {
	case kind == valueTask || kind == instancesTask:
		declaration = symbol.Node()
	case !code.Exists():
		return
	}
	if c.taskRecorder != nil {
		outer := c.environment
		c.do(c.file, next)
		c.environment = outer
		return
	}
	c.file.analysis.Defer(len(c.file.tasks), declaration, code)
	c.file.tasks = append(c.file.tasks, next)
}

// defaultsLater leaves the defaults of a function's or a case's parameters for later.
func (c *checker) defaultsLater(symbol *model.Symbol) {
	if marked(symbol, markHasDefaults) {
		for _, param := range symbol.Params() {
			c.later(defaultTask, param.Node().Value(), param)
		}
	}
}

// Check implements [analysis.Checker].
func (c *checker) Check(in *analysis.File, index int, record *analysis.Recorder) {
	f := fileOf(in)
	c.taskRecorder = record
	c.moves.reset()
	c.do(f, f.tasks[index])
	if notes := notesIn(record.Notes()); notes != nil {
		c.reportMisnamed(notes.instantiations)
		notes.instantiations = nil
	}
	c.taskRecorder = nil
}

func (c *checker) do(f *file, t task) {
	c.environment = environment{file: f, scope: t.scope, owner: t.symbol, inBody: true}
	code := f.Tree.Node(t.node)
	start := c.openBlock()
	switch t.kind {
	case functionTask:
		c.functionBody(t.symbol)
	case defaultTask:
		c.owner = t.symbol.Parent
		c.atLoadTime = true
		c.expr(code, t.symbol.Type)
		c.convert(code, t.symbol.Type)
	case valueTask:
		c.globalValue(t.symbol, t.symbol.Type)
	case statementTask:
		c.function = &function{}
		c.statement(code)
	case expressionTask:
		c.expr(code, nil)
	case instancesTask:
		c.reportMisnamed(notesIn(f.analysis.OutlineNotes()).ofGlobals[t.symbol])
	}
	c.closeBlock(start)
}

// genericNotes are what an outline or a body says about generic code. They matter together with those of other bodies.
type genericNotes struct {
	// arguments and forwarded are what it gives for type parameters.
	arguments      []argument
	forwarded      []forwarding
	misnamed       []misnamed
	instantiations []instantiation
	// ofGlobals has an outline's instantiations, by the global whose value makes them.
	ofGlobals map[*model.Symbol][]instantiation
}

// FrontEndNotes implements [analysis.Notes].
func (*genericNotes) FrontEndNotes() {}

// notesIn returns nil for no notes.
func notesIn(notes analysis.Notes) *genericNotes {
	generic, _ := notes.(*genericNotes)
	return generic
}

// notes returns those of the current code, for writing.
func (c *checker) notes() *genericNotes {
	notes := notesIn(c.record().Notes())
	if notes == nil {
		notes = new(genericNotes)
		c.record().SetNotes(notes)
	}
	return notes
}
