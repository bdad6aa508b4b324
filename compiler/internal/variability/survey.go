// Package variability works out which conditions a piece of code depends on, from syntax alone.
//
// Code can mean something else in another configuration without holding a condition:
//
//	if(def.test) { func store() : Memory } else { func store() : Disk }
//	func finish() { store().flush() }  // Memory::flush or Disk::flush
//
// So a piece depends on every declaration of each name that it spells, on the names in the signatures of those,
// and so on. Its agreement with a configuration is the set of configurations in which all of these are just as there.
// Analyzing it in that one configuration gives its meaning in all of them.
//
// Names are matched by spelling, which finds too many dependencies and never too few.
package variability

import (
	"ex/compiler/module"
	"ex/compiler/syntax"
)

// A Surveyor reads from a language's syntax what code can depend on.
type Surveyor interface {
	// Branches returns a tree's compile-time branches in source order, each before those within it.
	Branches(*syntax.Tree) []Branch
	// Items cuts a tree into pieces, in source order, each before those within it. The first is the root's.
	Items(*syntax.Tree) []Item
	// Mentions visits what code depends on, leaving out the node except, which may be absent.
	Mentions(code, except syntax.Node, visit func(Mention))
}

// A Branch is a part of a file that only some configurations compile.
type Branch struct {
	Node syntax.Node
	// Condition says when it is taken, given that the code around it is compiled.
	Condition module.Condition
	// DecidedBy, if it exists, is a condition that only analysis can decide, such as a constant. Condition then always holds.
	DecidedBy syntax.Node
}

// An Item is a declaration, or other code that stands among declarations.
type Item struct {
	Node syntax.Node
	// Parts are the code in Node that belongs to no other item.
	Parts []syntax.Node
	// Private, if it exists, lies in Parts and makes no difference to other code, as a function's body does not.
	Private syntax.Node
	// Parent is the index of the item around it, which it depends on. The root is its own.
	Parent int
	// Name, unless it is 0, is that under which other code finds it.
	Name  syntax.Name
	Reach Reach
	// Extends is the name of a type whose users depend on the item, and Implements that of the interface that it adds.
	Extends, Implements syntax.Name
	// Opening is the same for the openings of one namespace, any of which declares it.
	Opening string
	// Alias, unless it is 0, is the name under which it stands for something with another name.
	Alias syntax.Name
	// Marks are words that no code spells. Code for which the checker looks one up depends on whether the item is compiled.
	Marks []syntax.Name
	// KnowsImplementers says that it is an interface whose users depend on what implements it.
	KnowsImplementers bool
	// IsClosed says that it depends on nothing but the branches around it.
	IsClosed bool
}

// A Reach says which code depends on an item.
type Reach uint8

// The reaches.
const (
	// ByBareName is code that has the item's name without a qualifier.
	ByBareName Reach = iota
	// ByAnyName is code that has it in any position.
	ByAnyName
	// ByParent is whatever depends on the item's parent.
	ByParent
	// ByFile is all of its file.
	ByFile
	// ByModule is all of its module, and of the modules that depend on that.
	ByModule
)

// A Mention is one thing that code depends on. It always depends on the branch that the token is in.
type Mention struct {
	Token syntax.TokenID
	// Word is looked up, unless its name is 0.
	Word Word
	// Test is asked of the configuration, unless it always holds.
	Test module.Condition
}

// A Word is a name in a position.
type Word struct {
	Name syntax.Name
	// Selected says that it follows a qualifier, as `b` does in `a.b`.
	Selected bool
}

// Unconditional surveys a language that has no configurations.
type Unconditional struct{}

// Branches implements [Surveyor].
func (Unconditional) Branches(*syntax.Tree) []Branch { return nil }

// Items implements [Surveyor].
func (Unconditional) Items(tree *syntax.Tree) []Item {
	return []Item{{Node: tree.Root(), Parts: []syntax.Node{tree.Root()}, IsClosed: true}}
}

// Mentions implements [Surveyor].
func (Unconditional) Mentions(_, _ syntax.Node, _ func(Mention)) {}
