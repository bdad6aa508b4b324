package module

import (
	"cmp"
	"slices"
	"strings"
)

// shortTerm is the number of literals up to which every term is tried.
const shortTerm = 3

// namesWithOpposites are never negated, since "release" reads better than "not debug".
var namesWithOpposites = [...]string{"debug", "release", "little_endian", "big_endian"}

// A literal is a name or its negation.
type literal struct {
	text string
	// rank is the name's place in conditionNames.
	rank      int
	condition Condition
}

// A term is literals that have to hold together.
type term struct {
	literals  []literal
	condition Condition
}

func (t term) and(next literal) term {
	return term{append(slices.Clip(t.literals), next), t.condition.And(next.condition)}
}

// String writes c for people, in few words: "windows", "not windows", "linux or macos", "windows and test".
// It is empty if c always holds.
func (c Condition) String() string {
	switch {
	case c.Always():
		return ""
	case !c.Possible():
		return "never"
	}
	var terms []term
	for uncovered := c; uncovered.Possible(); {
		next := c.widestTermAt(uncovered.pointNear(point{}))
		terms = append(terms, next)
		uncovered = uncovered.And(next.condition.Not())
	}
	slices.SortStableFunc(terms, func(a, b term) int { return cmp.Compare(a.literals[0].rank, b.literals[0].rank) })
	alternatives := make([]string, len(terms))
	for index, t := range terms {
		var words []string
		for _, each := range t.literals {
			words = append(words, each.text)
		}
		alternatives[index] = strings.Join(words, " and ")
	}
	return strings.Join(alternatives, " or ")
}

// widestTermAt returns a term that holds at p, implies c, and covers as much of c as it can with few literals.
func (c Condition) widestTermAt(p point) term {
	literals := c.literalsAt(p)
	best := c.minimalTerm(literals)
	bestSize := best.condition.size()
	// Terms grow by a literal at a time, for as long as they are wide enough to win and do not imply c.
	open := []term{{}}
	for length := 1; length <= shortTerm && (best.condition != c || length < len(best.literals)); length++ {
		var longer []term
		for _, start := range open {
			for _, next := range literals {
				if length > 1 && next.rank <= start.literals[length-2].rank {
					continue
				}
				if next.condition.size() < bestSize {
					continue // no term is wider than one of its literals
				}
				t := start.and(next)
				switch size := t.condition.size(); {
				case t.condition == start.condition, size < bestSize:
				case !t.condition.implies(c):
					longer = append(longer, t)
				case size > bestSize || length < len(best.literals):
					best, bestSize = t, size
				}
			}
		}
		open = longer
	}
	return best
}

// literalsAt returns the literals that hold at p and ask for nothing that c does not, each meaning once.
func (c Condition) literalsAt(p point) []literal {
	asked := c.dimensions()
	if asked&(1<<cLibraryDimension) != 0 {
		asked |= 1 << systemDimension // which `gnu` asks for too
	}
	var literals []literal
	for rank, name := range conditionNames {
		if !slices.ContainsFunc(dimensionsOf(name), func(dimension int) bool { return asked&(1<<dimension) != 0 }) {
			continue
		}
		next := literal{name, rank, namedConditions[rank]()}
		if !next.condition.holdsAt(p) {
			next = literal{"not " + name, rank, next.condition.Not()}
		}
		isNew := !slices.ContainsFunc(literals, func(other literal) bool { return other.condition == next.condition })
		readsWell := next.text == name || !slices.Contains(namesWithOpposites[:], name)
		if isNew && readsWell && next.condition.dimensions()&^asked == 0 {
			literals = append(literals, next)
		}
	}
	return literals
}

// minimalTerm drops each of the literals, last first, that the rest imply c without.
func (c Condition) minimalTerm(literals []literal) term {
	// before has the conjunction of the literals in front of each.
	before := make([]Condition, len(literals)+1)
	for index, each := range literals {
		before[index+1] = before[index].And(each.condition)
	}
	var kept term
	for index, each := range slices.Backward(literals) {
		if !before[index].And(kept.condition).implies(c) {
			kept = kept.and(each)
		}
	}
	slices.Reverse(kept.literals)
	return kept
}

// dimensions returns a bit for each dimension that c asks for.
func (c Condition) dimensions() uint {
	if c.isConstant() {
		return 0
	}
	d := c.root.Value()
	asked := uint(1) << d.dimension
	for value, after := range d.after[:choices(d.dimension)] {
		if !slices.Contains(d.after[:value], after) {
			asked |= after.dimensions()
		}
	}
	return asked
}

// size returns the number of configurations that meet c.
func (c Condition) size() int {
	all := 1
	for dimension := range dimensions {
		all *= choices(dimension)
	}
	return c.shareOf(all)
}

// shareOf returns how many meet c of some configurations that have each value of each dimension equally often.
func (c Condition) shareOf(count int) int {
	switch {
	case c.Always():
		return count
	case !c.Possible():
		return 0
	}
	d := c.root.Value()
	var shares [maxChoices]int
	total := 0
	for value, after := range d.after[:choices(d.dimension)] {
		if earlier := slices.Index(d.after[:value], after); earlier >= 0 {
			shares[value] = shares[earlier]
		} else {
			shares[value] = after.shareOf(count / choices(d.dimension))
		}
		total += shares[value]
	}
	return total
}
