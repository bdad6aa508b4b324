package model

import (
	"cmp"
	"iter"
	"slices"
	"sync"

	"ex/compiler/diag"
	"ex/compiler/module"
	"ex/compiler/source"
	"ex/compiler/syntax"
)

// A Role says what an occurrence does with its symbol.
type Role uint8

// The roles.
const (
	Definition Role = iota + 1 // also each reopening of a namespace
	Read
	Write
	Call
	TypeUse // also a namespace or a type before a member's name
	Mention // in an import, a using or an export
)

// String returns the role in lower case.
func (r Role) String() string {
	return [...]string{"", "definition", "read", "write", "call", "type", "mention"}[r]
}

// A Reference is one occurrence of a symbol.
type Reference struct {
	File   *File
	Symbol *Symbol
	// ID is the Ident that spells the name, or the node that causes an implicit use.
	ID   syntax.NodeID
	Role Role
	// Implicit marks a use that is not written out: a constructor, a destructor, an operator's method, self.
	// It also marks a second meaning of one name, such as the field that a pattern's variable is named after.
	Implicit bool
}

// Node returns the node of the occurrence.
func (r Reference) Node() syntax.Node { return r.File.Tree.Node(r.ID) }

// Span returns the place of the occurrence.
func (r Reference) Span() source.Span { return r.Node().Span() }

// A File is a tree with its side tables. A front end fills it; the rest only read.
type File struct {
	Tree   *syntax.Tree
	Module *module.Module
	// Name is the path from the module's folder, with slashes.
	Name string
	// Symbols are those declared here that are not Local, nested ones too, parents first, in source order.
	Symbols []*Symbol

	language Language
	// symbols and roles are indexed by the ordinals of Idents.
	symbols []*Symbol
	roles   []Role
	types   typeTable

	enclosingOnce sync.Once
	enclosing     []syntax.NodeID

	mutex sync.Mutex
	// unnamed has what the declarations declare that have no Name part.
	unnamed     map[syntax.NodeID]*Symbol
	implicit    []Reference
	dead        []syntax.NodeID
	conforming  []Conformance
	diagnostics diag.List
}

// Path returns the file's real path.
func (f *File) Path() string { return f.Tree.File.Path }

// SymbolOf returns what an Ident means, or the name at the end of a Member or an Instantiate, or
// what a declaration declares. It is nil in dead code and for an unknown name.
func (f *File) SymbolOf(node syntax.Node) *Symbol {
	if node.Kind() == syntax.KindInstantiate {
		node = node.Operand()
	}
	if name := node.Name(); name.Exists() {
		node = name
	}
	if f.symbols == nil {
		return nil
	}
	if index := node.Ordinal(); index != 0 {
		return f.symbols[index]
	}
	f.mutex.Lock()
	defer f.mutex.Unlock()
	return f.unnamed[node.ID]
}

// ReferenceOf returns the written occurrence at an Ident.
func (f *File) ReferenceOf(ident syntax.Node) (Reference, bool) {
	index := ident.Ordinal()
	if f.symbols == nil || f.roles[index] == 0 {
		return Reference{}, false
	}
	return Reference{File: f, Symbol: f.symbols[index], ID: ident.ID, Role: f.roles[index]}, true
}

// SymbolAt returns the symbol whose name covers the byte at offset, or nil.
func (f *File) SymbolAt(offset uint32) *Symbol {
	if node := f.Tree.NodeAt(offset); node.Kind() == syntax.KindIdent {
		return f.SymbolOf(node)
	}
	return nil
}

// TypeOf returns the type of an expression, or the type that a type's syntax stands for.
func (f *File) TypeOf(node syntax.Node) *Type {
	if index := uint(node.ID - f.types.first); index < uint(len(f.types.of)) {
		return f.types.of[index]
	}
	return nil
}

// References yields the written occurrences, definitions included, in source order.
func (f *File) References() iter.Seq[Reference] {
	return func(yield func(Reference) bool) {
		if f.symbols == nil {
			return
		}
		for id := range syntax.NodeID(f.Tree.Size()) {
			index := f.Tree.Node(id).Ordinal()
			if role := f.roles[index]; role != 0 && !yield(Reference{File: f, Symbol: f.symbols[index], ID: id, Role: role}) {
				return
			}
		}
	}
}

// ImplicitReferences returns the uses that are not written out, in the order of their nodes.
func (f *File) ImplicitReferences() []Reference { return f.implicit }

// Enclosing returns the innermost symbol that is not Local and whose declaration holds node, or nil.
func (f *File) Enclosing(node syntax.Node) *Symbol {
	f.enclosingOnce.Do(f.indexEnclosing)
	if declaration := f.enclosing[node.ID]; declaration != 0 {
		return f.SymbolOf(f.Tree.Node(declaration))
	}
	return nil
}

// indexEnclosing goes from the root down, as walking up from each node would be quadratic in a deep tree.
func (f *File) indexEnclosing() {
	f.enclosing = make([]syntax.NodeID, f.Tree.Size())
	for id := f.Tree.Root().ID; id > 0; id-- {
		node := f.Tree.Node(id)
		if kind := node.Kind(); kind.IsDeclaration() || kind == syntax.KindMacro {
			if symbol := f.SymbolOf(node); symbol != nil && !symbol.Is(Local) {
				f.enclosing[id] = id
			}
		}
		for _, child := range node.ChildIDs() {
			f.enclosing[child] = f.enclosing[id]
		}
	}
	f.enclosing[0] = 0
}

// HasStatements reports whether the file has code outside any declaration, which runs when its module is loaded.
func (f *File) HasStatements() bool {
	for node := range f.Tree.Root().Children() {
		switch kind := node.Kind(); kind {
		case syntax.KindImport, syntax.KindUsing, syntax.KindExport, syntax.KindMacro, syntax.KindBad, syntax.KindComptime:
		default:
			if !kind.IsDeclaration() && !node.Has(syntax.FlagComptime) {
				return true
			}
		}
	}
	return false
}

// Dead returns the branches that the configuration leaves out, in source order. None holds another.
func (f *File) Dead() []syntax.NodeID { return f.dead }

// HasDeadCode reports whether node holds a dead branch or lies in one.
func (f *File) HasDeadCode(node syntax.Node) bool {
	index, _ := slices.BinarySearchFunc(f.dead, node.First(), func(id syntax.NodeID, first syntax.TokenID) int {
		return cmp.Compare(f.Tree.Node(id).Last(), first)
	})
	return index < len(f.dead) && f.Tree.Node(f.dead[index]).First() <= node.Last()
}
