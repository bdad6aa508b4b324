package module

import (
	"iter"
	"math/bits"
	"slices"
	"strings"

	"ex/compiler/syntax"
)

// MaxAlternatives is how many alternatives a [Condition] keeps. It drops any further ones.
const MaxAlternatives = 64

// A Condition says in which configurations a piece of code is live. The zero Condition always holds.
type Condition struct {
	// terms are alternatives, of which none implies another. Empty but not nil, they never hold.
	terms []term
}

// A term holds when all the names of on are true and all those of off are false.
type term struct{ on, off uint64 }

// A Branch is a piece of a file that only some configurations compile.
type Branch struct {
	Node syntax.Node
	// Condition includes those of the branches around it.
	Condition Condition
}

// Never returns the condition that no configuration meets.
func Never() Condition { return Condition{[]term{}} }

// When returns the condition that a name has a value. It reports false for an unknown name.
func When(name string, value bool) (Condition, bool) {
	switch mask := bit(canonical(name)); {
	case mask == 0:
		return Never(), false
	case value:
		return Condition{[]term{{on: mask}}}, true
	default:
		return Condition{[]term{{off: mask}}}, true
	}
}

func bit(name string) uint64 {
	if index := slices.Index(conditionNames[:], name); index >= 0 {
		return 1 << index
	}
	return 0
}

// Always reports whether c asks for nothing.
func (c Condition) Always() bool { return c.terms == nil }

// Equal reports whether two conditions have the same alternatives in the same order.
func (c Condition) Equal(other Condition) bool {
	return c.Always() == other.Always() && slices.Equal(c.terms, other.terms)
}

// And returns the condition that both hold.
func (c Condition) And(other Condition) Condition {
	if c.Always() {
		return other
	} else if other.Always() {
		return c
	}
	both := Never()
	for _, a := range c.terms {
		for _, b := range other.terms {
			both = both.with(term{a.on | b.on, a.off | b.off})
		}
	}
	return both
}

// Or returns the condition that either holds.
func (c Condition) Or(other Condition) Condition {
	if c.Always() || other.Always() {
		return Condition{}
	}
	either := Condition{slices.Clone(c.terms)}
	for _, t := range other.terms {
		either = either.with(t)
	}
	return either
}

// Widen adds an alternative to the condition that a map has for key, or gives it its first.
func Widen[Key comparable](conditions map[Key]Condition, key Key, alternative Condition) {
	if others, has := conditions[key]; has {
		alternative = others.Or(alternative)
	}
	conditions[key] = alternative
}

// with adds an alternative, and may change c's own.
func (c Condition) with(added term) Condition {
	if c.Always() || added == (term{}) {
		return Condition{}
	}
	if added.on&added.off != 0 || slices.ContainsFunc(c.terms, added.implies) {
		return c
	}
	for _, t := range c.terms {
		// "a and b" or "a and not b" is just "a".
		if clash := t.on ^ added.on; bits.OnesCount64(clash) == 1 && t.off^added.off == clash {
			return c.with(term{added.on &^ clash, added.off &^ clash})
		}
	}
	c.terms = slices.DeleteFunc(c.terms, func(t term) bool { return t.implies(added) })
	if len(c.terms) < MaxAlternatives {
		c.terms = append(c.terms, added)
	}
	return c
}

func (t term) implies(other term) bool { return other.on&^t.on == 0 && other.off&^t.off == 0 }

// Holds reports whether a configuration meets c.
func (c Condition) Holds(config Config) bool {
	return c.Always() || slices.ContainsFunc(c.terms, func(t term) bool { return t.holds(config) })
}

func (t term) holds(config Config) bool {
	for name, value := range t.literals() {
		if config.has(name) != value {
			return false
		}
	}
	return true
}

// literals yields each name of t with the value that it must have.
func (t term) literals() iter.Seq2[string, bool] {
	return func(yield func(string, bool) bool) {
		for rest := t.on | t.off; rest != 0; rest &= rest - 1 {
			index := bits.TrailingZeros64(rest)
			if !yield(conditionNames[index], t.on>>index&1 != 0) {
				return
			}
		}
	}
}

// String writes c for people, without what goes without saying: "windows", "not windows",
// "linux or macos", "windows and not tcc". It is empty if c always holds.
func (c Condition) String() string {
	if c.Always() {
		return ""
	}
	plain := Never()
	for _, t := range c.terms {
		if t.possible() {
			plain = plain.with(t.essence())
		}
	}
	if !plain.Always() && len(plain.terms) == 0 {
		return "never"
	}
	slices.SortStableFunc(plain.terms, func(a, b term) int {
		return bits.TrailingZeros64(a.on|a.off) - bits.TrailingZeros64(b.on|b.off)
	})
	alternatives := make([]string, len(plain.terms))
	for i, t := range plain.terms {
		var words []string
		for name, value := range t.literals() {
			if !value {
				name = "not " + name
			}
			words = append(words, name)
		}
		alternatives[i] = strings.Join(words, " and ")
	}
	return strings.Join(alternatives, " or ")
}

// essence returns t without the names whose values follow from the others.
func (t term) essence() term {
	for index := range slices.Backward(conditionNames[:]) {
		mask := uint64(1) << index
		if flipped := (term{t.on ^ mask, t.off ^ mask}); (t.on|t.off)&mask != 0 && !flipped.possible() {
			t = term{t.on &^ mask, t.off &^ mask}
		}
	}
	return t
}
