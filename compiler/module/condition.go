package module

import (
	"slices"
	"sync"
	"unique"
)

// A Condition is a set of configurations, such as those that compile a piece of code. The zero Condition
// always holds. Conditions that hold in the same configurations are ==, however they were written.
type Condition struct {
	// root is that of a reduced, ordered decision diagram.
	root unique.Handle[decision]
}

// A decision asks for the value of one dimension, and has the condition that remains after each answer.
type decision struct {
	dimension int
	after     [maxChoices]Condition
}

// never is the decision after which no answer is left.
var never = sync.OnceValue(func() Condition { return Condition{unique.Make(decision{dimension: dimensions})} })

// Never returns the condition that no configuration meets.
func Never() Condition { return never() }

// When returns the condition that a name has a value. It reports false for an unknown name.
func When(name string, value bool) (Condition, bool) {
	index := slices.Index(conditionNames[:], canonical(name))
	switch {
	case index < 0:
		return Never(), false
	case value:
		return namedConditions[index](), true
	}
	return namedConditions[index]().Not(), true
}

// namedConditions has the condition of each of conditionNames.
var namedConditions = func() (all [len(conditionNames)]func() Condition) {
	for index, name := range conditionNames {
		all[index] = sync.OnceValue(func() Condition { return tabulate(name, point{}, dimensionsOf(name)) })
	}
	return all
}()

// tabulate returns where a name is true, by trying every value of the dimensions that are still open.
func tabulate(name string, at point, open []int) Condition {
	if len(open) > 0 {
		return decide(open[0], func(value int) Condition {
			at[open[0]] = uint8(value)
			return tabulate(name, at, open[1:])
		})
	}
	if at.config().has(name) {
		return Condition{}
	}
	return Never()
}

// decide returns the condition that asks for a dimension, or does not if the answer makes no difference.
func decide(dimension int, after func(value int) Condition) Condition {
	d := decision{dimension: dimension}
	matters := false
	for value := range choices(dimension) {
		d.after[value] = after(value)
		matters = matters || d.after[value] != d.after[0]
	}
	if !matters {
		return d.after[0]
	}
	return Condition{unique.Make(d)}
}

// Always reports whether every configuration meets c.
func (c Condition) Always() bool { return c == Condition{} }

// Possible reports whether some configuration meets c.
func (c Condition) Possible() bool { return c != Never() }

func (c Condition) isConstant() bool { return c.Always() || !c.Possible() }

// And returns the condition that both hold.
func (c Condition) And(other Condition) Condition { return combine(c, other, Condition{}, Never()) }

// Or returns the condition that either holds.
func (c Condition) Or(other Condition) Condition { return combine(c, other, Never(), Condition{}) }

// combine applies the operator for which the one constant is neutral and the other absorbing.
func combine(a, b, neutral, absorbing Condition) Condition {
	switch {
	case a == b, a == absorbing, b == neutral:
		return a
	case a == neutral, b == absorbing:
		return b
	}
	dimension := min(a.root.Value().dimension, b.root.Value().dimension)
	left, right := a.split(dimension), b.split(dimension)
	var combined [maxChoices]Condition
	return decide(dimension, func(value int) Condition {
		// Most values of a dimension lead to the same pair.
		for earlier := range value {
			if left[earlier] == left[value] && right[earlier] == right[value] {
				return combined[earlier]
			}
		}
		combined[value] = combine(left[value], right[value], neutral, absorbing)
		return combined[value]
	})
}

// implies reports whether every configuration that meets c meets the other. It builds no condition, as And would.
func (c Condition) implies(other Condition) bool {
	switch {
	case c == other, !c.Possible(), other.Always():
		return true
	case c.Always(), !other.Possible():
		return false
	}
	dimension := min(c.root.Value().dimension, other.root.Value().dimension)
	left, right := c.split(dimension), other.split(dimension)
	for value := range choices(dimension) {
		isRepeat := value > 0 && left[value] == left[value-1] && right[value] == right[value-1]
		if !isRepeat && !left[value].implies(right[value]) {
			return false
		}
	}
	return true
}

// split returns what remains of c for each value of a dimension. c asks for no earlier dimension.
func (c Condition) split(dimension int) (after [maxChoices]Condition) {
	if d := c.root.Value(); d.dimension == dimension {
		return d.after
	}
	for value := range after {
		after[value] = c
	}
	return after
}

// Not returns the condition that c does not hold.
func (c Condition) Not() Condition {
	switch {
	case c.Always():
		return Never()
	case !c.Possible():
		return Condition{}
	}
	d := c.root.Value()
	var negated [maxChoices]Condition
	return decide(d.dimension, func(value int) Condition {
		if earlier := slices.Index(d.after[:value], d.after[value]); earlier >= 0 {
			return negated[earlier]
		}
		negated[value] = d.after[value].Not()
		return negated[value]
	})
}

// Holds reports whether a configuration meets c.
func (c Condition) Holds(config Config) bool { return c.Always() || c.holdsAt(config.point()) }

func (c Condition) holdsAt(p point) bool {
	for !c.isConstant() {
		d := c.root.Value()
		c = d.after[p[d.dimension]]
	}
	return c.Always()
}

// Example returns a configuration that meets c, and keeps what it can of near. c has to be possible.
func (c Condition) Example(near Config) Config { return c.pointNear(near.point()).config() }

func (c Condition) pointNear(p point) point {
	for !c.isConstant() {
		d := c.root.Value()
		if !d.after[p[d.dimension]].Possible() {
			p[d.dimension] = uint8(slices.IndexFunc(d.after[:], Condition.Possible))
		}
		c = d.after[p[d.dimension]]
	}
	return p
}
