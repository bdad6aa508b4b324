package compare

// This file looks an old declaration up in the new release.

import (
	"slices"

	"ex/compiler/model"
	"ex/compiler/module"
	"ex/transformers/api/internal/listing"
)

// maxAncestors is how many bases of a type are searched. Only a faulty listing has more, or a ring of them.
const maxAncestors = 2000

// A candidate is an entry of the new release that a client may reach in the place of an old one.
type candidate struct {
	// entry is as it is listed, and seen as the client sees it, with the type arguments of a base filled in.
	entry, seen *listing.Entry
	condition   module.Condition
	// base is the type that it is inherited from, if it is.
	base string
}

// An ancestor is a base of a type, or an interface that it implements, however indirectly.
type ancestor struct {
	text      string
	condition module.Condition
}

// An implKey finds the impls of one interface for one type.
type implKey struct{ name, implemented string }

func implKeyOf(name, implemented string) implKey {
	bare, _ := listing.Instance(implemented)
	return implKey{name, bare}
}

// direct returns the new entries with a name that are of an old entry's class.
func (c *Comparison) direct(old *listing.Entry, name string) (found []candidate) {
	entries := c.after.Named(name)
	if old.Kind == model.Impl {
		entries = c.impls[implKeyOf(name, c.Type(old.Type))]
	}
	for _, e := range entries {
		if ClassOf(e) == ClassOf(old) || old.IsAlias() && e.Kind != model.Impl && (e.IsAlias() || old.Kind == model.Alias) {
			found = append(found, candidate{entry: e, seen: e, condition: e.Condition})
		}
	}
	return found
}

// inherited returns the members of an old entry's class that the owner of a name has from its ancestors.
func (c *Comparison) inherited(old *listing.Entry, name string) (found []candidate) {
	owner, last := c.after.Split(name)
	if old.Kind == model.Impl || old.Generated {
		return nil
	}
	for _, above := range c.ancestors(owner) {
		base, args := listing.Instance(above.text)
		for _, e := range c.after.Named(c.after.Join(base, last)) {
			if ClassOf(e) == ClassOf(old) {
				found = append(found, candidate{e, instantiated(e, args), e.Condition.And(above.condition), base})
			}
		}
	}
	return found
}

// ancestors returns those of a type of the new release, nearest first.
func (c *Comparison) ancestors(name string) []ancestor {
	all, known := c.ancestry[name]
	if known {
		return all
	}
	seen := map[ancestor]bool{}
	add := func(of ancestor) {
		base, args := listing.Instance(of.text)
		for _, e := range c.after.Named(base) {
			above := e.Bases
			if e.Kind == model.Impl {
				above = []string{e.Type}
			}
			for _, text := range above {
				next := ancestor{listing.Instantiate(text, args), e.Condition.And(of.condition)}
				if !seen[next] && len(next.text) <= maxAncestorLength {
					seen[next] = true
					all = append(all, next)
				}
			}
		}
	}
	add(ancestor{text: name})
	for index := 0; index < min(len(all), maxAncestors); index++ { //nolint:intrange // the list grows meanwhile
		add(all[index])
	}
	c.ancestry[name] = all
	return all
}

// maxAncestorLength is the length in bytes past which a base is not searched. Its arguments can double at each step.
const maxAncestorLength = 4096

// instantiated returns an entry with arguments in the place of its owner's type parameters.
func instantiated(e *listing.Entry, args []string) *listing.Entry {
	if len(args) == 0 {
		return e
	}
	seen := *e
	seen.Type = listing.Instantiate(e.Type, args)
	seen.Params = slices.Clone(e.Params)
	for index, param := range e.Params {
		seen.Params[index].Type = listing.Instantiate(param.Type, args)
	}
	seen.Bounds = slices.Clone(e.Bounds)
	for index, bound := range e.Bounds {
		seen.Bounds[index] = listing.Instantiate(bound, args)
	}
	return &seen
}

// ownerIn returns the type that an entry is a member of or an impl for, if a listing has it in some of the configurations.
func ownerIn(l *listing.Listing, e *listing.Entry, within module.Condition) *listing.Entry {
	return l.TypeNamed(ownerName(l, e), within)
}

func ownerName(l *listing.Listing, e *listing.Entry) string {
	if e.Kind == model.Impl {
		return e.Name
	}
	owner, _ := l.Split(e.Name)
	return owner
}

// isOverloaded reports whether entries like this one can share a name in one configuration.
func isOverloaded(e *listing.Entry) bool {
	return e.Kind == model.Constructor || e.Kind == model.Impl || e.Impl != ""
}
