package check

import (
	"iter"
	"slices"

	"ex/compiler/internal/assist"
	"ex/compiler/model"
	"ex/compiler/syntax"
	"ex/internal/host"
)

// offerSelected offers what can follow a value, a type or a namespace.
func (p place) offerSelected(list *assist.List, qualifier syntax.Node) {
	owner, t := p.meaning(qualifier)
	test := isAny
	if assist.IsType(p.node) {
		test = leadsToType
	}
	switch {
	case owner != nil && owner.Kind == model.Namespace:
		p.offerBuiltins(list, owner, test)
		for member := range p.membersIn(owner) {
			if list.Admits(member.Name, assist.Member) && p.mayName(member) {
				p.offer(list, host.Candidate{Name: member.Name, Symbol: member, Type: p.typeOfSymbol(member)}, assist.Member, test)
			}
		}
	case owner != nil && owner.Kind.IsType():
		// The checker takes any member after a type, but these need no value.
		p.offerMembers(list, t, func(member *model.Symbol) bool { return test(member) && !needsValueOf(member) })
		p.offerMembersAs(list, t, assist.Unlikely, func(member *model.Symbol) bool { return test(member) && !isField(member) })
	default:
		p.offerMembers(list, t, needsValueOf)
		p.offerMembersAs(list, t, assist.Unlikely, func(member *model.Symbol) bool { return !isCase(member) && !member.Kind.IsType() })
	}
}

// mayName reports whether a member of a namespace is meant for this module.
func (p place) mayName(member *model.Symbol) bool {
	return member.Visibility == model.Public || member.File == nil || member.File.Module == p.file.Module
}

// needsValueOf reports whether a member belongs to each value of its type, and a program would name it there.
func needsValueOf(member *model.Symbol) bool {
	takesSelf := member.Kind == model.Method && (selfOf(member) != nil || member.Is(model.Extension))
	return isField(member) || takesSelf
}

func (p place) offerMembers(list *assist.List, t *model.Type, test func(*model.Symbol) bool) {
	p.offerMembersAs(list, t, assist.Member, test)
}

// offerMembersAs offers the members of a type. Each is looked up, so that it means what it would if it were written.
func (p place) offerMembersAs(list *assist.List, t *model.Type, near assist.Nearness, test func(*model.Symbol) bool) {
	for _, owner := range p.memberOwners(t) {
		for symbol := range p.membersIn(owner) {
			if list.Admits(symbol.Name, near) {
				found, foundType := p.member(t, symbol.Word)
				p.offer(list, host.Candidate{Name: symbol.Name, Symbol: found, Type: foundType}, near, test)
			}
		}
	}
}

// memberOwners returns the declarations in which [checker.member] may find a member of a type.
func (p place) memberOwners(t *model.Type) (owners []*model.Symbol) {
	for pending := []*model.Type{t}; len(pending) > 0; pending = pending[1:] {
		next := pending[0].Underlying()
		for isIndirect(next) || next.Kind() == model.DynamicType {
			next = next.Elem().Underlying()
		}
		owner := receiverOf(next)
		if owner == nil || slices.Contains(owners, owner) {
			continue
		}
		owners = append(owners, owner)
		if next.Kind() == model.ParamType {
			pending = append(pending, owner.Bases()...)
		} else if next.Kind() == model.NamedType && entityOf(owner) != nil {
			pending = append(pending, entityOf(owner).inherited()...)
		}
		for _, impl := range p.candidates(slot{owner: owner, kind: implFor}) {
			pending = append(pending, impl.Bases()...)
		}
	}
	return owners
}

// membersIn yields what a namespace or a type declares, and what this module and its dependencies add to it.
func (p place) membersIn(owner *model.Symbol) iter.Seq[*model.Symbol] {
	return func(yield func(*model.Symbol) bool) {
		if e := entityOf(owner); e != nil {
			for member := range e.members.all() {
				if !yield(member) {
					return
				}
			}
		}
		for _, u := range p.units {
			for _, member := range u.addedMembers()[owner] {
				if !yield(member) {
					return
				}
			}
		}
	}
}

// withDependencies returns the unit and all that it depends on.
func (u *unit) withDependencies() []*unit {
	units := []*unit{u}
	for _, dependency := range u.analysis.Dependencies() {
		units = append(units, unitOf(dependency))
	}
	return units
}

func (u *unit) indexAddedMembers() map[*model.Symbol][]*model.Symbol {
	members := map[*model.Symbol][]*model.Symbol{}
	for _, each := range u.additions {
		if each.slot.kind <= referenceMethod {
			members[each.slot.owner] = append(members[each.slot.owner], each.symbol)
		}
	}
	return members
}
