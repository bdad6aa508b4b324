package compare

import (
	"cmp"
	"slices"
	"strings"

	"ex/compiler/model"
	"ex/compiler/module"
	"ex/transformers/api/internal/listing"
)

// A Comparison is what has changed from one release to the next.
type Comparison struct {
	// Changes are in order of verdict, the gravest first, and then of name.
	Changes []*Change

	before, after *listing.Listing
	evidence      Evidence
	labels        listing.Labels

	// modules, hidden and translated have the new names of old ones: of modules, of hidden types, and of all that was asked for.
	modules, hidden, translated map[string]string
	grown                       map[string]growth
	impls                       map[implKey][]*listing.Entry
	ancestry                    map[string][]ancestor

	// reached has the configurations in which a new entry stands for an old one, and predecessor has that one.
	reached     map[*listing.Entry]module.Condition
	predecessor map[*listing.Entry]*listing.Entry
	// lost has the configurations in which an old type or an old impl is gone. Its members are then not reported.
	lost      map[string]module.Condition
	lostImpls map[implKey]module.Condition
}

// Compare returns the changes from one listing to another.
func Compare(before, after *listing.Listing, evidence Evidence) *Comparison {
	c := &Comparison{
		before: before, after: after, evidence: evidence, labels: listing.Labels{},
		modules: map[string]string{}, hidden: map[string]string{}, translated: map[string]string{}, grown: map[string]growth{},
		impls: map[implKey][]*listing.Entry{}, ancestry: map[string][]ancestor{},
		reached:     map[*listing.Entry]module.Condition{},
		predecessor: map[*listing.Entry]*listing.Entry{},
		lost:        map[string]module.Condition{}, lostImpls: map[implKey]module.Condition{},
	}
	for _, e := range after.Entries {
		if e.Kind == model.Impl {
			key := implKeyOf(e.Name, e.Type)
			c.impls[key] = append(c.impls[key], e)
		}
	}
	c.pairModules()
	c.pairHidden()
	c.findGrown()
	changed, unreached := c.skipUnchanged()
	for class := Types; class <= Aliases; class++ {
		for _, old := range changed {
			if ClassOf(old) == class && !old.Foreign {
				c.trace(old)
			}
		}
	}
	for _, current := range unreached {
		if !current.Foreign {
			c.noteAddition(current)
		}
	}
	c.tidy()
	return c
}

// skipUnchanged pairs the entries that both listings have alike, which most are, and returns the others of each.
func (c *Comparison) skipUnchanged() (changed, unreached []*listing.Entry) {
	rest := c.after.Entries
	for _, old := range c.before.Entries {
		// Both are sorted, so the match is as a rule the next one.
		current := c.unchanged(old, rest[:min(1, len(rest))])
		if current == nil {
			current = c.unchanged(old, c.after.Named(old.Name))
		}
		place := -1
		if current != nil {
			place = slices.Index(rest, current)
		}
		if place < 0 {
			changed = append(changed, old)
			continue
		}
		unreached = append(unreached, rest[:place]...)
		rest = rest[place+1:]
		if current.Kind.IsType() || current.Kind == model.Impl { // a new member asks whether its owner is old
			c.reach(current, old, old.Condition)
		}
	}
	return changed, append(unreached, rest...)
}

// unchanged returns the candidate that is just what an old entry was, or nil.
func (c *Comparison) unchanged(old *listing.Entry, candidates []*listing.Entry) *listing.Entry {
	index := slices.IndexFunc(candidates, old.Equal)
	if index < 0 || old.Foreign || c.evidence.IsReordered != nil && c.evidence.IsReordered(old, candidates[index]) {
		return nil
	}
	return candidates[index]
}

// A pairing is a candidate with how it differs from an old entry.
type pairing struct {
	candidate
	findings findings
}

// trace finds what has become of an old entry in each of its configurations.
func (c *Comparison) trace(old *listing.Entry) {
	written := c.spelling(IdentityOf(old))
	name := written
	switch {
	case old.Kind == model.Impl, old.Hidden && old.Kind.IsType():
		name = c.Name(old.Name)
		written = name
	case !old.IsAlias():
		name = c.resolve(written)
	}
	reach := old.Condition
	if name != written {
		reach = c.followAlias(old, written)
	}
	unmatched := c.match(old, c.direct(old, name), reach)
	if unmatched.Possible() {
		unmatched = c.match(old, c.inherited(old, name), unmatched)
	}
	if rest := unmatched.Or(old.Condition.And(reach.Not())); rest.Possible() {
		c.noteRemoval(old, name, rest)
	}
}

// followAlias notes that an old declaration's name is now an alias, and returns the configurations in which it is.
func (c *Comparison) followAlias(old *listing.Entry, name string) module.Condition {
	reach := module.Never()
	for _, alias := range c.after.Named(name) {
		condition := alias.Condition.And(old.Condition)
		if !alias.IsAlias() || !condition.Possible() {
			continue
		}
		reach = reach.Or(condition)
		c.reach(alias, old, condition)
		var found findings
		found.add(Compatible, "it is now another name for `%s`", c.resolve(name))
		c.note(old, alias, condition, found)
	}
	return reach
}

// match pairs an old entry with the candidates that differ least from it, and returns the configurations that are left.
func (c *Comparison) match(old *listing.Entry, candidates []candidate, rest module.Condition) module.Condition {
	var pairings []pairing
	for _, next := range candidates {
		if within := next.condition.And(rest); within.Possible() {
			pairings = append(pairings, pairing{next, c.differences(old, next, within)})
		}
	}
	// A type and its impls can each have a method of one name, and each stands for its own like first.
	distance := func(p pairing) int {
		if c.SameType(old.Impl, p.seen.Impl, p.condition.And(rest)) {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(pairings, func(a, b pairing) int {
		if !isOverloaded(old) {
			return cmp.Compare(distance(a), distance(b))
		}
		return cmp.Or(
			cmp.Compare(a.findings.verdict(), b.findings.verdict()),
			cmp.Compare(distance(a), distance(b)),
			cmp.Compare(len(a.findings), len(b.findings)),
		)
	})
	for _, p := range pairings {
		within := p.condition.And(rest)
		if !within.Possible() || isOverloaded(old) && p.findings.verdict() == Breaking && c.belongsToAnother(old, p.candidate, within) {
			continue
		}
		rest = rest.And(within.Not())
		c.reach(p.entry, old, within)
		if len(p.findings) > 0 || c.isSucceeded(old) {
			c.note(old, p.entry, within, p.findings)
		}
	}
	return rest
}

// belongsToAnother reports whether a candidate is not what an overloaded entry has become, but stands beside it.
func (c *Comparison) belongsToAnother(old *listing.Entry, next candidate, within module.Condition) bool {
	if old.Kind == model.Impl {
		return !c.SameType(old.Receiver, next.seen.Receiver, within) || !c.SameType(old.Type, next.seen.Type, within)
	}
	return slices.ContainsFunc(c.before.Named(old.Name), func(other *listing.Entry) bool {
		isRival := other != old && ClassOf(other) == ClassOf(old) && other.Condition.And(within).Possible()
		return isRival && c.differences(other, next, within).verdict() != Breaking
	})
}

func (c *Comparison) isSucceeded(old *listing.Entry) bool {
	_, isSucceeded := c.evidence.Successors[IdentityOf(old)]
	return isSucceeded
}

func (c *Comparison) reach(current, old *listing.Entry, within module.Condition) {
	c.reached[current] = c.reachedIn(current).Or(within)
	if current.Kind.IsType() {
		c.predecessor[current] = old
	}
}

func (c *Comparison) reachedIn(current *listing.Entry) module.Condition {
	return orNever(c.reached, current)
}

func orNever[Key comparable](conditions map[Key]module.Condition, key Key) module.Condition {
	if condition, known := conditions[key]; known {
		return condition
	}
	return module.Never()
}

// note adds the change from an old entry to a new one.
func (c *Comparison) note(old, current *listing.Entry, within module.Condition, found findings) {
	action := Changed
	if current.Deprecated && !old.Deprecated && len(found) == 1 {
		action = Deprecated
	}
	if c.isSucceeded(old) {
		oldOwner, _ := c.before.Split(old.Name)
		newOwner, last := c.after.Split(current.Name)
		action = Moved
		where := current.Name
		if c.Name(oldOwner) == newOwner {
			action = Renamed
			where = last
		}
		found = slices.Insert(found, 0, finding{Breaking, "it is now `" + where + "`"})
	}
	c.Changes = append(c.Changes, &Change{found.verdict(), action, old, current, found.texts(), within, current.In(within).At})
}

func (c *Comparison) noteRemoval(old *listing.Entry, name string, within module.Condition) {
	withOwner := orNever(c.lost, ownerName(c.before, old))
	switch {
	case old.Kind.IsType():
		c.lost[old.Name] = orNever(c.lost, old.Name).Or(within)
	case old.Kind == model.Impl:
		key := implKeyOf(old.Name, old.Type)
		c.lostImpls[key] = orNever(c.lostImpls, key).Or(within)
	case old.Impl != "":
		withOwner = withOwner.Or(orNever(c.lostImpls, implKeyOf(ownerName(c.before, old), old.Impl)))
	}
	within = within.And(withOwner.Not())
	// A hidden type is gone if no signature mentions it any more, and those that did are reported.
	if !within.Possible() || old.Hidden && old.Kind.IsType() {
		return
	}
	change := &Change{Verdict: Breaking, Action: Removed, Old: old, Condition: within}
	if owner := c.after.TypeNamed(c.Name(ownerName(c.before, old)), within); owner != nil && !owner.Foreign {
		change.Near = owner.At
	}
	change.Reasons = []string{c.explainRemoval(change, name)}
	c.Changes = append(c.Changes, change)
}

// explainRemoval returns the reason of a removal, and gives it a nearer place if there is one.
func (c *Comparison) explainRemoval(change *Change, name string) string {
	old := change.Old
	elsewhere := c.direct(old, name)
	switch {
	case old.Kind == model.Impl:
		return "`" + readable(old, old.Receiver) + "` no longer implements `" + readable(old, old.Type) + "`"
	case old.Generated:
		return "a call of the type no longer fills its fields"
	case len(elsewhere) > 0 && !isOverloaded(old):
		change.Near = elsewhere[0].entry.At
		return "it no longer exists for " + c.labels.Of(change.Condition)
	}
	if c.evidence.Withdrawn != nil && len(elsewhere) == 0 {
		if symbol := c.evidence.Withdrawn(name); symbol != nil && symbol.Kind == old.Kind {
			change.Near = symbol.Span()
			return "it is no longer public"
		}
	}
	return "code that uses it no longer compiles"
}

// noteAddition reports a new entry where it stands for no old one, unless it comes with its owner.
func (c *Comparison) noteAddition(current *listing.Entry) {
	reached := c.reachedIn(current)
	if reached == current.Condition || current.Generated || current.Hidden && current.Kind.IsType() {
		return
	}
	within := current.Condition.And(reached.Not()).And(c.whereOwnerIsOld(current))
	if !within.Possible() {
		return
	}
	var found findings
	oldOwner := c.predecessor[ownerIn(c.after, current, within)]
	switch {
	case current.Must(listing.MustGive) && oldOwner != nil && oldOwner.Can(listing.CanLiteral):
		found.add(Breaking, "it has no default, so each literal of `%s` has to give it", listing.Path(oldOwner.Name))
	case current.Must(listing.MustCover) && oldOwner != nil:
		found.add(Breaking, "code that tells the cases of `%s` apart has to cover it", listing.Path(oldOwner.Name))
	case current.Must(listing.MustImplement) && oldOwner != nil:
		found.add(Breaking, "each implementer of `%s` has to declare it", listing.Path(oldOwner.Name))
	case reached.Possible():
		found.add(Compatible, "it now exists for %s too", c.labels.Of(within))
	case current.Kind == model.Impl:
		found.add(Compatible, "`%s` now implements `%s`", readable(current, current.Receiver), readable(current, current.Type))
	default:
		found.add(Compatible, "it is new")
	}
	c.Changes = append(c.Changes, &Change{found.verdict(), Added, nil, current, found.texts(), within, current.In(within).At})
}

// whereOwnerIsOld returns the configurations in which a new entry is not a member of a new type, or of a new impl.
func (c *Comparison) whereOwnerIsOld(current *listing.Entry) module.Condition {
	owner := ownerName(c.after, current)
	withOwner := module.Never()
	exclude := func(e *listing.Entry) { withOwner = withOwner.Or(e.Condition.And(c.reachedIn(e).Not())) }
	for _, e := range c.after.Named(owner) {
		if e.Kind.IsType() && !e.Foreign {
			exclude(e)
		}
	}
	if current.Impl != "" {
		for _, impl := range c.impls[implKeyOf(owner, current.Impl)] {
			if impl.Type == current.Impl {
				exclude(impl)
			}
		}
	}
	return withOwner.Not()
}

// tidy drops the changes that only repeat others, joins those that read the same on several platforms, and sorts the rest.
func (c *Comparison) tidy() {
	broken := map[string]bool{}
	for _, change := range c.Changes {
		if e := change.Entry(); change.Verdict == Breaking && e.Kind == model.Field {
			broken[c.Name(ownerName(c.before, e))] = true
		} else if change.Verdict == Breaking && e.Kind.IsType() && change.Action == Changed {
			broken[c.Name(e.Name)] = true
		}
	}
	type identity struct {
		name, reasons string
		kind          model.SymbolKind
		action        Action
		overload      *listing.Entry
	}
	first := map[identity]*Change{}
	c.Changes = slices.DeleteFunc(c.Changes, func(change *Change) bool {
		e := change.Entry()
		// The constructor that a type gets from its fields changes with them.
		if e.Generated && (change.Verdict == Compatible || broken[c.Name(ownerName(c.before, e))]) {
			return true
		}
		key := identity{e.Name, strings.Join(change.Reasons, "\n"), e.Kind, change.Action, nil}
		if e.Kind == model.Constructor {
			key.overload = e
		}
		earlier := first[key]
		if earlier == nil {
			first[key] = change
			return false
		}
		earlier.Condition = earlier.Condition.Or(change.Condition)
		return true
	})
	slices.SortStableFunc(c.Changes, func(a, b *Change) int {
		return cmp.Or(cmp.Compare(b.Verdict, a.Verdict), strings.Compare(a.Entry().Name, b.Entry().Name))
	})
}
