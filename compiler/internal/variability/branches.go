package variability

import (
	"sort"

	"ex/compiler/module"
	"ex/compiler/syntax"
)

// Branches are those of one file, nested.
type Branches struct {
	// All are in source order, each before those within it.
	All []NestedBranch
	// stretches cut the file so that finding the branch around a token is one search at any depth.
	stretches []stretch
}

// A NestedBranch is a branch with its surroundings.
type NestedBranch struct {
	Branch
	// Outer is the index of the branch around it, or -1.
	Outer int
	// Reached is where syntax allows it to be compiled: its own condition, and those of the branches around it.
	Reached module.Condition
}

// A stretch is the tokens from first up to the next stretch.
type stretch struct {
	first syntax.TokenID
	// branch is the index of the innermost one around them, or -1.
	branch int
}

// Nest takes branches as a [Surveyor] gives them.
func Nest(branches []Branch) Branches {
	var b Branches
	open := -1
	leave := func() {
		left := b.All[open]
		b.stretches = append(b.stretches, stretch{left.Node.Last() + 1, left.Outer})
		open = left.Outer
	}
	for index, branch := range branches {
		for open >= 0 && !b.All[open].Node.Contains(branch.Node) {
			leave()
		}
		b.All = append(b.All, NestedBranch{branch, open, b.reached(open).And(branch.Condition)})
		b.stretches = append(b.stretches, stretch{branch.Node.First(), index})
		open = index
	}
	for open >= 0 {
		leave()
	}
	return b
}

func (b *Branches) reached(index int) module.Condition {
	if index < 0 {
		return module.Condition{}
	}
	return b.All[index].Reached
}

// at returns the index of the innermost branch around a token, or -1.
func (b *Branches) at(token syntax.TokenID) int {
	after := sort.Search(len(b.stretches), func(i int) bool { return b.stretches[i].first > token })
	if after == 0 {
		return -1
	}
	return b.stretches[after-1].branch
}

// Around returns the index of the innermost branch that is or holds a node, or -1.
func (b *Branches) Around(node syntax.Node) int {
	index := b.at(node.First())
	for index >= 0 && !b.All[index].Node.Contains(node) {
		index = b.All[index].Outer
	}
	return index
}
