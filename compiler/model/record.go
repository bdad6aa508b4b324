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
	if size := r.file.Tree.Size(); r.file.symbols == nil {
		r.file.symbols, r.file.roles = make([]*Symbol, size), make([]Role, size)
	}
}

// KeepTypes makes the table of types, if there is none.
func (r Recorder) KeepTypes() {
	if r.file.types == nil {
		r.file.types = make([]*Type, r.file.Tree.Size())
	}
}

// A TypeBuffer holds the types of one file after another, for as long as each is being checked.
type TypeBuffer struct{ types []*Type }

// WithTypes calls check with a table of types in place: the file's own, or else the buffer.
func (r Recorder) WithTypes(buffer *TypeBuffer, check func()) {
	if r.file.types != nil {
		check()
		return
	}
	if size := r.file.Tree.Size(); cap(buffer.types) < size {
		buffer.types = make([]*Type, size+size/2)
	}
	r.file.types = buffer.types[:r.file.Tree.Size()]
	check()
	clear(r.file.types)
	r.file.types = nil
}

// Bind records what an Ident means.
func (r Recorder) Bind(ident syntax.NodeID, symbol *Symbol, role Role) {
	if ident != 0 && symbol != nil && r.file.symbols != nil {
		r.file.symbols[ident], r.file.roles[ident] = symbol, role
	}
}

// Define records a symbol's definition: at its name, or at its declaration if no name is written.
func (r Recorder) Define(symbol *Symbol) {
	r.Bind(symbol.Ident, symbol, Definition)
	if r.file.symbols != nil && (symbol.Ident == 0 || symbol.Node().Name().ID != symbol.Ident) {
		if r.file.symbols[symbol.Decl] == nil && symbol.Decl != 0 {
			r.file.symbols[symbol.Decl] = symbol
		}
	}
}

// SetType records the type of an expression or of a type's syntax.
func (r Recorder) SetType(node syntax.NodeID, t *Type) {
	if node != 0 && r.file.types != nil {
		r.file.types[node] = t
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
