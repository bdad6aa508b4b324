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

// NewRecorder returns a file's recorder. The first call for a file makes its side tables.
func NewRecorder(file *File) Recorder {
	if size := file.Tree.Size(); file.symbols == nil {
		file.symbols, file.roles, file.types = make([]*Symbol, size), make([]Role, size), make([]*Type, size)
	}
	return Recorder{file}
}

// Bind records what an Ident means.
func (r Recorder) Bind(ident syntax.NodeID, symbol *Symbol, role Role) {
	if ident != 0 && symbol != nil {
		r.file.symbols[ident], r.file.roles[ident] = symbol, role
	}
}

// Define records a symbol's definition: at its name, or at its declaration if no name is written.
func (r Recorder) Define(symbol *Symbol) {
	r.Bind(symbol.Ident, symbol, Definition)
	if symbol.Ident == 0 || symbol.Node().Name().ID != symbol.Ident {
		if r.file.symbols[symbol.Decl] == nil && symbol.Decl != 0 {
			r.file.symbols[symbol.Decl] = symbol
		}
	}
}

// SetType records the type of an expression or of a type's syntax.
func (r Recorder) SetType(node syntax.NodeID, t *Type) {
	if node != 0 {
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
