package migrate

// This file pairs removed declarations with added ones.

import (
	"regexp"
	"slices"
	"strings"

	"ex/compiler/model"
	"ex/transformers/api/internal/compare"
	"ex/transformers/api/internal/listing"
)

// A loose entry is a declaration that only one of the releases has.
type loose struct {
	*listing.Entry
	isOld bool
	// owner is in the names of the new release. shape is what a declaration keeps when it is renamed or moved.
	owner, last, shape string
	// isMovable says that clients name it by its path, and not through a value.
	isMovable bool
}

// findSuccessors adds the pairs that there is evidence for, and reports whether there were any.
func (m *Migration) findSuccessors() bool {
	m.guesses = map[compare.Identity]string{}
	removed := m.looseEntries(compare.Removed)
	if len(removed) == 0 {
		return false
	}
	p := &pairer{Migration: m, pending: append(removed, m.looseEntries(compare.Added)...)}
	known := len(m.successors)
	inPlace := func(e *loose) string { return e.owner + "\n" + e.shape }
	anywhere := func(e *loose) string {
		if !e.isMovable {
			return ""
		}
		return e.shape
	}
	namesake := joined(anywhere, func(e *loose) string { return e.last })
	p.pairBy(namesake, p.isMoved)
	// What a dependency has gained counts only under the old name.
	p.pending = append(p.pending, m.looseArrivals()...)
	p.pairBy(namesake, p.isMoved)
	p.pending = slices.DeleteFunc(p.pending, func(e *loose) bool { return e.Foreign })
	p.pairBy(joined(inPlace, p.content), p.isEquivalent)
	p.pairByCallers()
	p.pairBy(joined(anywhere, p.content), p.isEquivalent)
	p.pairBy(inPlace, p.isRespelled)
	return len(m.successors) > known
}

// joined returns a key of two keys, which is "" if either is.
func joined(first, second func(*loose) string) func(*loose) string {
	return func(e *loose) string {
		a := first(e)
		if a == "" {
			return ""
		}
		if b := second(e); b != "" {
			return a + "\n" + b
		}
		return ""
	}
}

// looseEntries returns what is removed or added on all platforms, each name once.
func (m *Migration) looseEntries(action compare.Action) (all []*loose) {
	seen := map[compare.Identity]bool{}
	for _, change := range m.Changes {
		e := change.Entry()
		identity := compare.IdentityOf(e)
		if change.Action != action || e.Kind == model.Impl || e.Generated || seen[identity] || change.Condition != e.Condition {
			continue
		}
		seen[identity] = true
		next := &loose{Entry: e, isOld: action == compare.Removed}
		next.owner, next.last = m.before.Split(e.Name)
		own, translate := m.current.Listing, func(text string) string { return text }
		if next.isOld {
			own, translate = m.before, m.Type
		}
		isMember := own.TypeNamed(next.owner, e.Condition) != nil
		if next.isOld {
			next.owner = m.Name(next.owner)
			if m.survives(next) {
				continue
			}
		}
		next.isMovable = !isMember || e.Kind == model.Method && e.Receiver == ""
		next.shape = shapeOf(e, translate)
		all = append(all, next)
	}
	return all
}

// looseArrivals returns the declarations of dependencies to which removed ones may have moved.
func (m *Migration) looseArrivals() (all []*loose) {
	for _, name := range m.arrivals {
		for _, e := range m.current.Named(name) {
			next := &loose{Entry: e, shape: shapeOf(e, func(text string) string { return text }), isMovable: true}
			next.owner, next.last = m.before.Split(name)
			all = append(all, next)
		}
	}
	return all
}

// survives reports whether the new release still has an old declaration's name, for other platforms or as an overload.
func (m *Migration) survives(old *loose) bool {
	return slices.ContainsFunc(m.current.Named(m.current.Join(old.owner, old.last)), func(e *listing.Entry) bool {
		return compare.ClassOf(e) == compare.ClassOf(old.Entry)
	})
}

// shapeOf returns an entry's kind and signature, without the order of its parameters or how they are passed.
func shapeOf(e *listing.Entry, translate func(string) string) string {
	kind := e.Kind
	if kind == model.Method && e.Receiver == "" {
		kind = model.Function
	}
	var params []string
	for _, param := range e.Params {
		if !param.Optional {
			params = append(params, translate(referent(param.Type)))
		}
	}
	slices.Sort(params)
	return kind.String() + " " + translate(referent(e.Receiver)) + "(" + strings.Join(params, ", ") + ") " + translate(e.Type)
}

// referent returns `T` for `&T`, `&mut T` and `T`.
func referent(text string) string {
	if target, isReference := strings.CutPrefix(text, "&"); isReference {
		return strings.TrimPrefix(target, "mut ")
	}
	return text
}

// A pairer makes one round of pairs.
type pairer struct {
	*Migration
	pending []*loose
}

// pairBy pairs each removal and addition that are alone in having a key, unless it is "" or a test refuses them.
func (p *pairer) pairBy(keyOf func(*loose) string, confirms func(old, current *loose) bool) {
	groups := map[string][]*loose{}
	for _, e := range p.pending {
		if key := keyOf(e); key != "" {
			groups[key] = append(groups[key], e)
		}
	}
	paired := map[*loose]bool{}
	for _, group := range groups {
		// Removals come first.
		if len(group) == 2 && group[0].isOld && !group[1].isOld && (confirms == nil || confirms(group[0], group[1])) {
			p.pair(group[0], group[1], paired)
		}
	}
	p.pending = slices.DeleteFunc(p.pending, func(e *loose) bool { return paired[e] })
}

func (p *pairer) pair(old, current *loose, paired map[*loose]bool) {
	p.successors[compare.IdentityOf(old.Entry)] = current.Name
	paired[old] = true
	paired[current] = true
}

// isMoved confirms two declarations of one name and one shape, or notes them as a guess.
// `net::open` and `fs::open` can be that, so the bodies of functions have to agree.
func (p *pairer) isMoved(old, current *loose) bool {
	if p.old != nil && p.unqualifiedBody(old) != p.unqualifiedBody(current) {
		p.guesses[compare.IdentityOf(old.Entry)] = current.Name
		return false
	}
	return p.agreeInMembers(old, current)
}

// qualifier matches `net :: ` in a fingerprint.
var qualifier = regexp.MustCompile(`\S+ :: `)

// unqualifiedBody returns a function's fingerprint without the qualifiers, which a move changes.
func (p *pairer) unqualifiedBody(e *loose) string {
	return qualifier.ReplaceAllString(p.fingerprint(e.Symbol, e.isOld, byFirstUse), "")
}

// agreeInMembers reports whether two declarations, if they are types, have most members in common. A type's shape says little.
func (p *pairer) agreeInMembers(old, current *loose) bool {
	return !hasMembers(old.Entry) || p.sharesMembers(old, current) || len(p.memberNames(old))+len(p.memberNames(current)) == 0
}

// isEquivalent confirms two declarations that other evidence has paired, or notes them as a guess.
func (p *pairer) isEquivalent(old, current *loose) bool {
	if p.agreeInMembers(old, current) && p.doesTheSame(old.Entry, current.Entry) {
		return true
	}
	p.guesses[compare.IdentityOf(old.Entry)] = current.Name
	return false
}

// isRespelled confirms the only removal and addition of one shape in one place, or notes them as a guess.
func (p *pairer) isRespelled(old, current *loose) bool {
	hasBodies := p.old != nil && bodyOf(old.Entry).Exists() && bodyOf(current.Entry).Exists()
	isRespelling := isSpelledOut
	if old.Kind.IsCallable() { // a further letter can make another function, as from `sin` to `sinh`
		isRespelling = isRestyled
	}
	switch {
	case hasMembers(old.Entry) && p.sharesMembers(old, current):
		return true
	case hasMembers(old.Entry) && !isSpelledOut(old.last, current.last):
		return false // all types of a kind have one shape, so this is not even a guess
	case !hasBodies && isRespelling(old.last, current.last) && p.doesTheSame(old.Entry, current.Entry):
		return true
	}
	p.guesses[compare.IdentityOf(old.Entry)] = current.Name
	return false
}

// isRestyled reports whether one name is the other in another style: `toInt` and `to_int`.
func isRestyled(a, b string) bool {
	return strings.EqualFold(strings.ReplaceAll(a, "_", ""), strings.ReplaceAll(b, "_", ""))
}

// isSpelledOut reports whether one name is the other in another style, or its start: `w` and `width`.
func isSpelledOut(a, b string) bool {
	if isRestyled(a, b) {
		return true
	}
	if len(a) > len(b) {
		a, b = b, a
	}
	// A further word can turn the meaning around, as from `find` to `find_last`.
	rest, isStart := strings.CutPrefix(b, a)
	return isStart && a != "" && strings.Trim(rest, "abcdefghijklmnopqrstuvwxyz") == ""
}

func hasMembers(e *listing.Entry) bool { return e.Kind.IsType() && !e.IsAlias() }

// memberNames returns the sorted names of the members of a type.
func (p *pairer) memberNames(e *loose) (names []string) {
	in := p.current.Listing
	if e.isOld {
		in = p.before
	}
	for _, member := range in.Members(e.Name) {
		if !member.Generated {
			names = append(names, p.lastName(member))
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// sharesMembers reports whether more than half of the members of each of two types are the other's too.
func (p *pairer) sharesMembers(old, current *loose) bool {
	was, is := p.memberNames(old), p.memberNames(current)
	shared := 0
	for _, name := range was {
		if _, isShared := slices.BinarySearch(is, name); isShared {
			shared++
		}
	}
	return 2*shared > max(len(was), len(is))
}

// content returns what a declaration holds, in a form that renames leave alone, or "" if that tells too little.
func (p *pairer) content(e *loose) string {
	switch {
	case hasMembers(e.Entry):
		return strings.Join(p.memberNames(e), " ")
	case e.IsAlias():
		return "alias" // its shape has all that it stands for
	case e.Kind == model.Constant:
		return e.Value
	case p.old == nil:
		return ""
	}
	return p.fingerprint(e.Symbol, e.isOld, byFirstUse)
}

// pairByCallers pairs a removal with the addition that the release's own code uses in its place.
// That code has to agree: neither of the two may be replaced with, or replace, anything else.
// A caller can also have changed its mind, so this tells apart only declarations whose code does not differ.
func (p *pairer) pairByCallers() {
	if p.old == nil {
		return
	}
	removed, added := map[string][]*loose{}, map[string][]*loose{}
	for _, e := range p.pending {
		if e.isOld {
			removed[e.last] = append(removed[e.last], e)
		} else {
			added[e.last] = append(added[e.last], e)
		}
	}
	partners := map[*loose][]*loose{}
	for _, edit := range p.replacedWords(func(word string) bool { return removed[word] != nil }) {
		for _, old := range removed[edit.old] {
			for _, current := range added[edit.current] {
				isAlike := old.shape == current.shape && (old.owner == current.owner || old.isMovable && current.isMovable)
				if isAlike && !slices.Contains(partners[old], current) {
					partners[old] = append(partners[old], current)
					partners[current] = append(partners[current], old)
				}
			}
		}
	}
	paired := map[*loose]bool{}
	for e, others := range partners {
		if e.isOld && len(others) == 1 && len(partners[others[0]]) == 1 && p.isEquivalent(e, others[0]) {
			p.pair(e, others[0], paired)
		}
	}
	p.pending = slices.DeleteFunc(p.pending, func(e *loose) bool { return paired[e] })
}
