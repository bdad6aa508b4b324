package model

import (
	"cmp"
	"go/constant"
	"iter"
	"sync"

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

// A File is a tree with what analysis finds in it. Its methods check the bodies that they need, so an answer is
// always complete, and costs nothing for the code that it is not about.
type File struct {
	Tree   *syntax.Tree
	Module *module.Module
	// Name is the path from the module's folder, with slashes.
	Name string
	// Symbols are those declared here that are not Local, nested ones too, parents first, in source order.
	Symbols []*Symbol

	language Language
	analysis fileAnalysis

	enclosingOnce sync.Once
	// enclosing has, for each node, an index into enclosers.
	enclosing []int32
	enclosers []*Symbol

	// privateTypes has the names of the private types in any of the file's branches, once a key has needed them.
	privateTypes     map[string]bool
	privateTypesOnce sync.Once
}

// A fileAnalysis answers the questions about a file.
type fileAnalysis interface {
	// Names returns what the Idents mean whose ordinals start at first. Only those within the node may be read.
	Names(within syntax.Node) (first int, symbols []*Symbol, roles []Role)
	SymbolOf(syntax.Node) *Symbol
	TypeOf(syntax.Node) *Type
	ConversionOf(syntax.Node) (Conversion, bool)
	TypeArgsOf(syntax.Node) []*Type
	ConstantOf(syntax.Node) constant.Value
	Implicit(within syntax.Node) []Reference
	Dead(overlapping syntax.Node) []syntax.NodeID
	Conformances() []Conformance
}

// NewFile is how analysis makes a file. Transformers get theirs from a [Program].
func NewFile(tree *syntax.Tree, in *module.Module, name string, language Language, analysis fileAnalysis) *File {
	return &File{Tree: tree, Module: in, Name: name, language: language, analysis: analysis}
}

// Path returns the file's real path.
func (f *File) Path() string { return f.Tree.File.Path }

// SymbolOf returns what an Ident means, or the name at the end of a Member or an Instantiate, or
// what a declaration declares. It is nil in dead code and for an unknown name.
func (f *File) SymbolOf(node syntax.Node) *Symbol { return f.analysis.SymbolOf(node) }

// ReferenceOf returns the written occurrence at an Ident.
func (f *File) ReferenceOf(ident syntax.Node) (Reference, bool) {
	if ident.Ordinal() == 0 {
		return Reference{}, false
	}
	for r := range f.written(ident) {
		return r, true
	}
	return Reference{}, false
}

// SymbolAt returns the symbol whose name covers the byte at offset, or nil.
func (f *File) SymbolAt(offset uint32) *Symbol {
	if node := f.Tree.NodeAt(offset); node.Kind() == syntax.KindIdent {
		return f.SymbolOf(node)
	}
	return nil
}

// TypeOf returns the type of an expression, or the type that a type's syntax stands for.
func (f *File) TypeOf(node syntax.Node) *Type { return f.analysis.TypeOf(node) }

// A Conversion is a change of type that the code does not write.
type Conversion struct {
	To *Type
	// Constructor is the function that makes the new value, or nil if the language itself does.
	Constructor *Symbol
}

// ConversionOf returns how an expression's value is converted from [File.TypeOf] to the type that its context needs.
// The conversion belongs to the expression within any parentheses. A method's receiver has none.
//
//	var wide : i64 = narrow // to i64
//	show(Point { x : 1 })   // to &Point
//	greet("you")            // to Name, by its @implicit constructor
func (f *File) ConversionOf(node syntax.Node) (Conversion, bool) {
	return f.analysis.ConversionOf(node)
}

// TypeArgsOf returns the type arguments, written or inferred, with which a name uses something generic: one for each
// of its [Symbol.TypeParams], or of its parent's for a case. The node is as for [File.SymbolOf].
// Callers must not change the result.
func (f *File) TypeArgsOf(node syntax.Node) []*Type { return f.analysis.TypeArgsOf(node) }

// ConstantOf returns the value of a constant expression, or of the constant that a node declares, and otherwise nil.
// That is the value before any implicit conversion, and a character is its code point. An expression is constant if it is
// made of literals, constants, numbered cases, operators and casts, does not overflow, and is the same on every platform.
func (f *File) ConstantOf(node syntax.Node) constant.Value { return f.analysis.ConstantOf(node) }

// References yields the written occurrences, definitions included, in source order.
func (f *File) References() iter.Seq[Reference] { return f.written(f.Tree.Root()) }

// ImplicitReferences returns the uses that are not written out, in the order of their nodes.
func (f *File) ImplicitReferences() []Reference { return f.analysis.Implicit(f.Tree.Root()) }

// ReferencesIn yields the occurrences within a node: the written ones in source order, and then the implicit ones.
func (f *File) ReferencesIn(node syntax.Node) iter.Seq[Reference] {
	return func(yield func(Reference) bool) {
		for r := range f.written(node) {
			if !yield(r) {
				return
			}
		}
		for _, r := range f.analysis.Implicit(node) {
			if !yield(r) {
				return
			}
		}
	}
}

func (f *File) written(within syntax.Node) iter.Seq[Reference] {
	return func(yield func(Reference) bool) {
		first, symbols, roles := f.analysis.Names(within)
		for id := within.Earliest(); id <= within.ID; id++ {
			index := uint(f.Tree.Node(id).Ordinal() - first)
			if index >= uint(len(roles)) || roles[index] == 0 {
				continue
			}
			if !yield(Reference{File: f, Symbol: symbols[index], ID: id, Role: roles[index]}) {
				return
			}
		}
	}
}

// Enclosing returns the innermost symbol that is not Local and whose declaration holds node, or nil.
func (f *File) Enclosing(node syntax.Node) *Symbol {
	f.enclosingOnce.Do(f.indexEnclosing)
	return f.enclosers[f.enclosing[node.ID]]
}

// indexEnclosing goes from the root down, as walking up from each node would be quadratic in a deep tree.
func (f *File) indexEnclosing() {
	f.enclosing = make([]int32, f.Tree.Size())
	f.enclosers = []*Symbol{nil}
	mark := func(decl syntax.Node, symbol *Symbol) {
		// Of the symbols that a macro declares, the first owns its body.
		if kind := decl.Kind(); (kind.IsDeclaration() || kind == syntax.KindMacro) && f.enclosing[decl.ID] == 0 {
			f.enclosing[decl.ID] = int32(len(f.enclosers))
			f.enclosers = append(f.enclosers, symbol)
		}
	}
	for _, symbol := range f.Symbols {
		mark(symbol.Node(), symbol)
	}
	for opening := range f.Tree.Nodes(syntax.KindNamespaceDecl) {
		if namespace := f.SymbolOf(opening); namespace != nil {
			mark(opening, namespace)
		}
	}
	for id := f.Tree.Root().ID; id > 0; id-- {
		for child := range f.Tree.Node(id).Children() {
			f.enclosing[child.ID] = cmp.Or(f.enclosing[child.ID], f.enclosing[id])
		}
	}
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

// IsDead reports whether a node is, or lies in, a branch that the configuration leaves out.
func (f *File) IsDead(node syntax.Node) bool {
	dead := f.analysis.Dead(node)
	return len(dead) == 1 && f.Tree.Node(dead[0]).Contains(node)
}
