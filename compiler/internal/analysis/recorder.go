package analysis

import (
	"cmp"
	"slices"

	"ex/compiler/model"
	"ex/compiler/module"
	"ex/compiler/syntax"
)

// A Recorder takes what a checker finds in one file's outline or in one body, and gives back what it has so far.
// A checker reads through it and never through a [model.File], which would wait for the check to end.
type Recorder struct {
	file  *File
	names nameTable
	facts facts
	// window has the types that can be read back.
	window typeTable
	// types is nil if they are not kept.
	types         *typeFacts
	declaresTypes bool
}

// Bind records what an Ident means. It passes over any other node.
func (r *Recorder) Bind(ident syntax.NodeID, symbol *model.Symbol, role model.Role) {
	if symbol != nil {
		r.names.set(r.file.Tree.Node(ident), symbol, role)
	}
}

// Define records a symbol's definition: at its name, or at its declaration if that has no Name part.
func (r *Recorder) Define(symbol *model.Symbol) {
	r.Bind(symbol.Ident, symbol, model.Definition)
	r.declaresTypes = r.declaresTypes || symbol.Kind.IsType()
	isNamed := symbol.Ident != 0 && symbol.Node().Name().ID == symbol.Ident
	if isNamed || symbol.Decl == 0 || symbol.Decl == symbol.Ident {
		return
	}
	r.facts.addRare().unnamed.add(symbol)
}

// Imply records a use that is not written out.
func (r *Recorder) Imply(at syntax.NodeID, symbol *model.Symbol, role model.Role) {
	if symbol != nil {
		r.facts.implicit = append(r.facts.implicit, model.Reference{File: r.file.Model, Symbol: symbol, ID: at, Role: role, Implicit: true})
	}
}

// SetType records the type of an expression or of a type's syntax.
func (r *Recorder) SetType(node syntax.NodeID, t *model.Type) {
	if slot := r.window.slot(node); slot != nil {
		*slot = t
	} else if r.types != nil && node != 0 && t != nil {
		r.types.scattered.set(node, t)
	}
}

// WithTypes lets an outline read back the types within a node while check runs. Calls can nest.
func (r *Recorder) WithTypes(node syntax.Node, check func()) {
	first, size := nodesIn(node)
	outer, inner := r.window, typeTable{first, make([]*model.Type, size)}
	r.window = inner
	check()
	r.window = outer
	for index, t := range inner.of {
		r.SetType(first+syntax.NodeID(index), t)
	}
}

// WithAllTypes lets an outline read back every type of its file, from now on.
func (r *Recorder) WithAllTypes() {
	r.window = typeTable{of: make([]*model.Type, r.file.Tree.Size())}
	r.types.table = r.window
}

// Skip records a branch that the configuration leaves out.
func (r *Recorder) Skip(branch syntax.NodeID) {
	if branch != 0 {
		rare := r.facts.addRare()
		rare.dead = append(rare.dead, branch)
	}
}

// ConsultName records that the result depends on what a name means that the code does not spell.
func (r *Recorder) ConsultName(name syntax.Name) {
	if consulted := &r.facts.addRare().consulted; !slices.Contains(consulted.Names, name) {
		consulted.Names = append(consulted.Names, name)
	}
}

// ConsultCondition records that the result depends on a condition that the code does not test.
func (r *Recorder) ConsultCondition(condition module.Condition) {
	if consulted := &r.facts.addRare().consulted; !slices.Contains(consulted.Conditions, condition) {
		consulted.Conditions = append(consulted.Conditions, condition)
	}
}

// Notes returns what SetNotes was given, or nil.
func (r *Recorder) Notes() Notes { return r.facts.rare().notes }

// SetNotes keeps the front end's own record of the outline or the body.
func (r *Recorder) SetNotes(notes Notes) { r.facts.addRare().notes = notes }

// Name returns what an Ident has been bound to, and in which role.
func (r *Recorder) Name(ident syntax.Node) (*model.Symbol, model.Role) { return r.names.get(ident) }

// TypeOf returns the type that a node has been given.
func (r *Recorder) TypeOf(node syntax.Node) *model.Type {
	if slot := r.window.slot(node.ID); slot != nil {
		return *slot
	}
	return nil
}

// SymbolOf is [model.File.SymbolOf] for what has been recorded so far.
func (r *Recorder) SymbolOf(node syntax.Node) *model.Symbol {
	if name := nameOf(node); name.Ordinal() != 0 {
		symbol, _ := r.names.get(name)
		return symbol
	}
	return cmp.Or(r.facts.rare().unnamed.of(node), r.file.outline.rare().unnamed.of(node))
}

// nameOf returns the node that stands for what a node names or declares: its name if it has one, and else itself.
func nameOf(node syntax.Node) syntax.Node {
	if node.Kind() == syntax.KindInstantiate {
		node = node.Operand()
	}
	if name := node.Name(); name.Exists() {
		return name
	}
	return node
}

// SoFar returns the file as a macro sees it in the middle of a check: with what has been recorded, and no more.
func (r *Recorder) SoFar() *model.File {
	file := model.NewFile(r.file.Tree, r.file.Unit.Module, r.file.Model.Name, r.file.language(), recordedSoFar{r})
	file.Symbols = r.file.Model.Symbols
	return file
}

// recordedSoFar answers a file's questions from a recorder.
type recordedSoFar struct{ *Recorder }

func (r recordedSoFar) Names(syntax.Node) (first int, symbols []*model.Symbol, roles []model.Role) {
	return r.names.first, r.names.symbols, r.names.roles
}

func (r recordedSoFar) Implicit(within syntax.Node) []model.Reference {
	return implicitWithin(slices.SortedStableFunc(slices.Values(r.facts.implicit), compareNodes), within)
}

func (r recordedSoFar) Dead(at syntax.Node) []syntax.NodeID {
	return overlapping(slices.Sorted(slices.Values(r.facts.rare().dead)), at)
}

func (recordedSoFar) Conformances() []model.Conformance { return nil }
