// Package stored finds the names that data outside a program has, once values of some type are written or read.
package stored

import (
	"ex/compiler/model"
	"ex/compiler/module"
	"ex/compiler/syntax"
)

// Members returns the fields and the cases that make up a value of a type, at any depth:
//
//	struct Address { city: String }
//	enum Plan { Free, Paid }
//	struct User { homes: [Address], plan: Plan } // homes, plan, city, Free and Paid
//
// A library's generic type is taken to be a container, which is stored as its elements are.
func Members(t *model.Type) []*model.Symbol {
	return NewSearch().UnseenMembers(t)
}

// A Search goes through several types, and visits what they share once.
type Search struct {
	seenTypes  map[*model.Type]bool
	seenOwners map[*model.Symbol]bool
}

// NewSearch returns a search that has seen nothing.
func NewSearch() *Search {
	return &Search{seenTypes: map[*model.Type]bool{nil: true}, seenOwners: map[*model.Symbol]bool{}}
}

// UnseenMembers is like [Members], but leaves out those that the search has returned before.
func (s *Search) UnseenMembers(t *model.Type) []*model.Symbol {
	var members []*model.Symbol
	for pending := []*model.Type{t}; len(pending) > 0; pending = pending[1:] {
		next := pending[0]
		if s.seenTypes[next] {
			continue
		}
		s.seenTypes[next] = true
		pending = append(pending, next.Elem())
		pending = append(pending, next.Args()...)
		owner := next.Symbol()
		if next.Kind() != model.NamedType || s.seenOwners[owner] || isOpaque(owner) {
			continue
		}
		s.seenOwners[owner] = true
		pending = append(pending, owner.Type) // which is another type for an alias
		pending = append(pending, owner.Bases()...)
		for _, member := range membersOf(owner) {
			members = append(members, member)
			pending = append(pending, member.Type)
			pending = append(pending, member.Type.Params()...) // the payload of a case
		}
	}
	return members
}

func isOpaque(owner *model.Symbol) bool {
	if owner.File == nil {
		return true
	}
	isContainer := len(owner.TypeParams()) > 0 && owner.Kind != model.TypeAlias
	return isContainer && owner.File.Module.Origin != module.Own
}

// membersOf returns the fields and the cases that a type declares, and the fields of those cases.
func membersOf(owner *model.Symbol) []*model.Symbol {
	var members []*model.Symbol
	owner.Node().Walk(func(node syntax.Node) bool {
		if node.Kind() == syntax.KindFuncDecl {
			return false
		}
		if node.Name().Exists() {
			if member := owner.File.SymbolOf(node.Name()); isPartOf(member, owner) && member.Ident == node.Name().ID {
				members = append(members, member)
			}
		}
		return true
	})
	return members
}

func isPartOf(member, owner *model.Symbol) bool {
	if member == nil || member.Kind != model.Field && member.Kind != model.Case {
		return false
	}
	for parent := member.Parent; parent != nil; parent = parent.Parent {
		if parent == owner {
			return true
		}
	}
	return false
}
