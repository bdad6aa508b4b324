// Package migrate finds what was renamed, moved or reordered between two releases, and writes the rules that bring clients along.
//
// A wrong rule is worse than none, so each needs evidence: code that is the same, or, for what has no code,
// callers that have followed or a name that is the old one spelled out. What has only its signature in common is a guess.
package migrate

import (
	"slices"

	"ex/compiler/model"
	"ex/transformers/api/internal/compare"
	"ex/transformers/api/internal/listing"
	"ex/transformers/api/internal/surface"
)

// maxRounds is how often renames are looked for. One can reveal the next, as that of a type does those of its methods.
const maxRounds = 8

// A Migration is a comparison that knows of renames and moves.
type Migration struct {
	*compare.Comparison

	before *listing.Listing
	// old is nil if the old release is a saved listing.
	old, current *release
	successors   map[compare.Identity]string
	// guesses has, for a removed declaration, the one addition that has its signature.
	guesses map[compare.Identity]string
	// arrivals are the names of the declarations that are new in a dependency, and are named like removed ones.
	arrivals []string
	// renamedWords has the last names of the first renamedCount successors.
	renamedWords map[string]string
	renamedCount int
}

// A release is sources, with what has been looked up in them.
type release struct {
	*surface.Surface
	// declared, words and listed are nil until they are first needed.
	declared map[string][]*model.Symbol
	words    map[string]bool
	listed   map[model.Key]bool
}

// Find compares two releases. The sources of the old one are nil if it is a saved listing.
func Find(before *listing.Listing, old, current *surface.Surface) *Migration {
	m := &Migration{before: before, current: &release{Surface: current}, successors: map[compare.Identity]string{}}
	evidence := compare.Evidence{Successors: m.successors, Withdrawn: m.withdrawn}
	if old != nil {
		m.old = &release{Surface: old}
		evidence.IsReordered = m.isReordered
	}
	for round := 1; ; round++ {
		m.Comparison = compare.Compare(before, current.Listing, evidence)
		if round == 1 {
			m.findArrivals()
		}
		if round == maxRounds || !m.findSuccessors() {
			return m
		}
	}
}

// findArrivals looks for the removed declarations in the dependencies. One that was there before is only a namesake.
func (m *Migration) findArrivals() {
	removed := map[string]bool{}
	for _, change := range m.Changes {
		if change.Action == compare.Removed {
			removed[m.lastName(change.Old)] = true
		}
	}
	if m.old == nil || len(removed) == 0 {
		return
	}
	known := map[string]bool{}
	for _, symbol := range m.old.Imported(removed) {
		known[m.old.DeclaredName(symbol)] = true
	}
	arrived := slices.DeleteFunc(m.current.Imported(removed), func(symbol *model.Symbol) bool { return known[m.current.DeclaredName(symbol)] })
	if len(arrived) == 0 {
		return
	}
	m.current.AddForeign(arrived)
	for _, symbol := range arrived {
		m.arrivals = append(m.arrivals, m.current.DeclaredName(symbol))
	}
}

func (m *Migration) withdrawn(name string) *model.Symbol {
	for _, symbol := range m.current.named(name) {
		if !symbol.IsPublic() {
			return symbol
		}
	}
	return nil
}

// named returns the release's declarations with a name, public or not.
func (r *release) named(name string) []*model.Symbol {
	if r.declared == nil {
		r.declared = make(map[string][]*model.Symbol, len(r.Symbols))
		for _, symbol := range r.Symbols {
			name := r.DeclaredName(symbol)
			r.declared[name] = append(r.declared[name], symbol)
		}
	}
	return r.declared[name]
}

// declares reports whether some declaration of the release, anywhere, has a word as its own name.
func (r *release) declares(word string) bool {
	if r.words == nil {
		r.words = make(map[string]bool, len(r.Symbols))
		for _, symbol := range r.Symbols {
			r.words[symbol.Name] = true
		}
	}
	return r.words[word]
}

// isListed reports whether a declaration is a part of the API, under whatever name.
func (r *release) isListed(symbol *model.Symbol) bool {
	if r.listed == nil {
		r.listed = make(map[model.Key]bool, len(r.Entries))
		for _, e := range r.Entries {
			if e.Symbol != nil {
				r.listed[e.Symbol.Key()] = true
			}
		}
	}
	return r.listed[symbol.Key()]
}

// lastName returns the name that code spells for an entry.
func (m *Migration) lastName(e *listing.Entry) string {
	_, last := m.before.Split(e.Name)
	return last
}
