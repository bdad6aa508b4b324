package model

import (
	"cmp"
	"slices"

	"ex/compiler/diag"
	"ex/compiler/syntax"
)

// A Recorder is how a front end fills a file's side tables.
// Goroutines may use one at the same time, for different nodes.
type Recorder struct{ file *File }

// NewRecorder returns a recorder that keeps everything.
func NewRecorder(file *File) Recorder {
	r := BareRecorder(file)
	r.KeepNames()
	r.KeepTypes()
	return r
}

// BareRecorder returns a recorder that makes no table by itself. It drops what it has no table for.
func BareRecorder(file *File) Recorder { return Recorder{file} }

// KeepNames makes the table of what names mean, if there is none.
func (r Recorder) KeepNames() {
	if size := r.file.Tree.Ordinals(); r.file.symbols == nil {
		r.file.symbols, r.file.roles = make([]*Symbol, size), make([]Role, size)
	}
}

// KeepTypes makes the table of types.
func (r Recorder) KeepTypes() { r.file.types = typeTable{of: make([]*Type, r.file.Tree.Size())} }

// A typeTable has the types of the nodes from first on.
type typeTable struct {
	of    []*Type
	first syntax.NodeID
}

// A TypeBuffer holds the types of one declaration after another, for as long as each is being checked.
type TypeBuffer struct{ free []*Type }

// WithTypes calls check with a table for the types within node: the file's own, or else part of the buffer.
// Calls can nest. Unless the file has its own table, they come from one goroutine at a time.
func (r Recorder) WithTypes(buffer *TypeBuffer, node syntax.Node, check func()) {
	if len(r.file.types.of) == r.file.Tree.Size() {
		check()
		return
	}
	first := node.Earliest()
	size := int(node.ID-first) + 1
	if len(buffer.free) < size {
		buffer.free = make([]*Type, max(2*size, 1024))
	}
	outer, free := r.file.types, buffer.free
	r.file.types, buffer.free = typeTable{free[:size], first}, free[size:]
	check()
	clear(free[:size])
	r.file.types, buffer.free = outer, free
}

// Bind records what an Ident means. It passes over any other node.
func (r Recorder) Bind(ident syntax.NodeID, symbol *Symbol, role Role) {
	if index := r.file.Tree.Node(ident).Ordinal(); index != 0 && symbol != nil && r.file.symbols != nil {
		r.file.symbols[index], r.file.roles[index] = symbol, role
	}
}

// Define records a symbol's definition: at its name, or at its declaration if no name is written.
func (r Recorder) Define(symbol *Symbol) {
	r.Bind(symbol.Ident, symbol, Definition)
	if symbol.Decl == 0 || symbol.Decl == symbol.Ident || symbol.Ident != 0 && symbol.Node().Name().ID == symbol.Ident {
		return
	}
	r.file.mutex.Lock()
	defer r.file.mutex.Unlock()
	if r.file.unnamed == nil {
		r.file.unnamed = map[syntax.NodeID]*Symbol{}
	}
	r.file.unnamed[symbol.Decl] = cmp.Or(r.file.unnamed[symbol.Decl], symbol)
}

// SetType records the type of an expression or of a type's syntax.
func (r Recorder) SetType(node syntax.NodeID, t *Type) {
	if table := &r.file.types; node != 0 && uint(node-table.first) < uint(len(table.of)) {
		table.of[node-table.first] = t
	}
}

// Imply records uses that are not written out.
func (r Recorder) Imply(uses ...Reference) {
	r.file.mutex.Lock()
	defer r.file.mutex.Unlock()
	for _, use := range uses {
		use.File, use.Implicit = r.file, true
		r.file.implicit = append(r.file.implicit, use)
	}
}

// Conform records that the file uses a type as an interface that it does not declare. Calls come in a fixed order.
func (r Recorder) Conform(c Conformance) {
	r.file.mutex.Lock()
	defer r.file.mutex.Unlock()
	r.file.conforming = append(r.file.conforming, c)
}

// Skip records a branch that the configuration leaves out.
func (r Recorder) Skip(branch syntax.NodeID) {
	if branch != 0 {
		r.file.mutex.Lock()
		defer r.file.mutex.Unlock()
		r.file.dead = append(r.file.dead, branch)
	}
}

// Report records a diagnostic.
func (r Recorder) Report(d diag.Diagnostic) {
	r.file.mutex.Lock()
	defer r.file.mutex.Unlock()
	r.file.diagnostics = append(r.file.diagnostics, d)
}

// seal puts what goroutines appended into an order that does not depend on them.
func (f *File) seal() {
	slices.SortStableFunc(f.implicit, func(a, b Reference) int { return cmp.Compare(a.ID, b.ID) })
	f.implicit = slices.Compact(f.implicit)
	slices.Sort(f.dead)
	f.dead = slices.Compact(f.dead)
}
