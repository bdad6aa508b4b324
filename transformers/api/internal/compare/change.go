// Package compare finds what has changed between two listings, and whether it breaks clients.
//
// Each old entry is looked up in the new listing as a client's code would look it up: through aliases and in bases,
// in each of its configurations. The new entries that no such lookup reaches are the additions.
package compare

import (
	"ex/compiler/model"
	"ex/compiler/module"
	"ex/compiler/source"
	"ex/transformers/api/internal/listing"
)

// A Verdict says what a change does to clients.
type Verdict uint8

// The verdicts, mildest first.
const (
	Compatible Verdict = iota
	Behavior           // clients still compile, and may do something else
	Breaking           // a correct client can stop compiling
)

// String returns the verdict in lower case.
func (v Verdict) String() string { return [...]string{"compatible", "behavior", "breaking"}[v] }

// An Action says what has happened to a declaration.
type Action uint8

// The actions.
const (
	Removed Action = iota
	Renamed
	Moved
	Changed
	Deprecated
	Added
)

// String returns the action in lower case.
func (a Action) String() string {
	return [...]string{"removed", "renamed", "moved", "changed", "deprecated", "added"}[a]
}

// A Change is all that has happened to one declaration, in some configurations.
type Change struct {
	Verdict Verdict
	Action  Action
	// Old is nil for an addition, and New for a removal.
	Old, New *listing.Entry
	// Reasons are phrases such as "its result was `int`, and is now `bool`", the gravest first.
	Reasons   []string
	Condition module.Condition
	// Near is the nearest place in the new release, if it has one: the declaration, or else its owner.
	Near source.Span
}

// Entry returns the declaration as clients have known it, or else the new one.
func (c *Change) Entry() *listing.Entry {
	if c.Old != nil {
		return c.Old
	}
	return c.New
}

// A Class is the kinds of entry that can take each other's place. Entries of different classes can share a name.
type Class uint8

// The classes, in the order in which they are compared.
const (
	Types Class = iota
	Impls
	Functions
	Values
	Aliases
)

// ClassOf returns the class of an entry.
func ClassOf(e *listing.Entry) Class {
	switch {
	case e.Kind.IsType():
		return Types
	case e.Kind == model.Impl:
		return Impls
	case e.Kind.IsCallable():
		return Functions
	case e.Kind == model.Alias:
		return Aliases
	}
	return Values
}

// An Identity is what a rename applies to: the entries of one name and class.
type Identity struct {
	Name  string
	Class Class
}

// IdentityOf returns the identity of an entry.
func IdentityOf(e *listing.Entry) Identity { return Identity{e.Name, ClassOf(e)} }

// Evidence is what the sources tell beyond the listings. The zero value is none.
type Evidence struct {
	// Successors has the new name of each old declaration that is known to be renamed or moved.
	Successors map[Identity]string
	// Withdrawn, if set, returns the declaration that the new release has under a name without making it public, or nil.
	Withdrawn func(name string) *model.Symbol
	// IsReordered, if set, reports whether a function takes its parameters in another order, though their types are as before.
	IsReordered func(before, after *listing.Entry) bool
}

// A Bump is the part of a version that has to rise.
type Bump uint8

// The bumps.
const (
	Patch Bump = iota
	Minor
	Major
)

// String returns the bump in lower case.
func (b Bump) String() string { return [...]string{"patch", "minor", "major"}[b] }

// BumpFor returns the bump that semantic versioning asks for.
func BumpFor(changes []*Change) Bump {
	bump := Patch
	for _, change := range changes {
		if change.Verdict == Breaking {
			return Major
		}
		bump = Minor
	}
	return bump
}
