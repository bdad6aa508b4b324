package check

import (
	"cmp"
	"slices"

	"ex/compiler/model"
	"ex/compiler/syntax"
)

// The proof follows Maranget's "Warnings for pattern matching": the arms are the rows of a matrix with a column
// for each part of the value, and the first column is split by the forms that its type has.

// maxProofSteps bounds the proof for one match, which can take exponential time.
const maxProofSteps = 2_000_000

// A form is the outermost test of a pattern. The zero form tests nothing.
type form struct {
	// index counts from 1 among the forms that its type has: a case, an alternative, a list's length plus 1.
	index int
	// text is set instead for one of endlessly many, such as a number, and opaque for a test that is like no other.
	text   string
	opaque *pattern
}

// A pattern is a form with patterns for its parts, or a choice of options, or a wildcard.
type pattern struct {
	form           form
	parts, options []*pattern
	// rest is one more than the number of parts before a list's `..`, if it has one.
	rest int
	// typ is the type of the values that it matches.
	typ      *model.Type
	variable *model.Symbol
	reached  bool
}

func (p *pattern) isWildcard() bool { return p.form == form{} && p.options == nil }

// opaque returns a pattern of which it cannot be told what it matches.
func opaque(t *model.Type) *pattern {
	p := &pattern{typ: t}
	p.form.opaque = p
	return p
}

// asAlternative returns the pattern for one of a type's alternatives.
func asAlternative(alternatives []*model.Type, index int, inner *pattern) *pattern {
	if len(alternatives) == 1 {
		return inner
	}
	return &pattern{form: form{index: index + 1}, parts: []*pattern{inner}, typ: cmp.Or(inner.typ, alternatives[index])}
}

// An arm is a pattern that is tried in its turn.
type arm struct {
	node             syntax.Node
	pattern          *pattern
	guarded, reached bool
	// readsShared says that it looks at a field which other code can assign.
	readsShared bool
}

// A stack is an immutable list, so that rows can share their tails.
type stack[T any] struct {
	top  T
	rest *stack[T]
}

func (s *stack[T]) with(items ...T) *stack[T] {
	for _, item := range slices.Backward(items) {
		s = &stack[T]{item, s}
	}
	return s
}

type row struct {
	arm   *arm
	cells *stack[*pattern]
	// chosen are the options that led to this row, and tests counts the cells that are not wildcards.
	chosen *stack[*pattern]
	tests  int
	order  int
}

// replace puts patterns in the place of the row's first cell.
func (r row) replace(patterns ...*pattern) row {
	if !r.cells.top.isWildcard() {
		r.tests--
	}
	for _, p := range patterns {
		if !p.isWildcard() {
			r.tests++
		}
	}
	r.cells = r.cells.rest.with(patterns...)
	return r
}

// A witness is a value that no row matches, as the text of a pattern for each column.
type witness = *stack[string]

type prover struct {
	*checker
	work int
	// wildcard fills the parts that a pattern does not test.
	wildcard pattern
}

// prove returns some values that no arm matches, and marks the arms and options that can be reached.
func (c *checker) prove(arms []*arm, t *model.Type) (missing []string, finished bool) {
	p := prover{checker: c}
	rows := make([]row, len(arms))
	for index, a := range arms {
		a.reached = false
		rows[index] = row{arm: a, cells: &stack[*pattern]{top: &p.wildcard}}.replace(a.pattern)
	}
	for _, w := range p.explore(rows, &stack[*model.Type]{top: t}) {
		missing = append(missing, w.top)
	}
	if p.work > maxProofSteps {
		return nil, false
	}
	return missing, true
}

func (p *prover) explore(rows []row, columns *stack[*model.Type]) []witness {
	// Leading rows that test nothing more are reached, and the first without a guard takes all.
	for ; len(rows) > 0 && rows[0].tests == 0; rows = rows[1:] {
		rows[0].arm.reached = true
		for chosen := rows[0].chosen; chosen != nil; chosen = chosen.rest {
			chosen.top.reached = true
		}
		if !rows[0].arm.guarded {
			return nil
		}
	}
	p.work += len(rows) + 1
	if p.work > maxProofSteps {
		return nil
	}
	if columns == nil {
		return []witness{nil}
	}
	rows = expandOptions(rows)
	space := p.spaceOf(columns.top, rows)
	groups := map[form][]row{}
	wild := []row(nil)
	var forms []form
	for order, r := range rows {
		head := r.cells.top
		r.order = order
		if head.isWildcard() {
			wild = append(wild, r)
		}
		for f := head.form; f != (form{}); f.index++ {
			if groups[f] == nil {
				forms = append(forms, f)
			}
			groups[f] = append(groups[f], r)
			if head.rest == 0 || f.index >= space.count {
				break
			}
		}
	}
	var missing []witness
	// Values of a form that no row names meet only the wildcards.
	if absent := space.absent(groups); len(absent) > 0 {
		var rest []row
		for _, r := range wild {
			rest = append(rest, r.replace())
		}
		for _, w := range p.explore(rest, columns.rest) {
			for _, text := range absent {
				missing = append(missing, w.with(text))
			}
		}
	}
	for _, f := range forms {
		parts := space.parts(f)
		found := p.explore(p.specialize(groups[f], wild, len(parts)), columns.rest.with(parts...))
		for _, w := range found {
			if f.index > 0 && len(missing) <= maxListed {
				missing = append(missing, space.rebuild(f, len(parts), w))
			}
		}
	}
	return missing[:min(len(missing), maxListed+1)]
}

// expandOptions replaces each row that starts with a choice by a row for each option.
func expandOptions(rows []row) []row {
	if !slices.ContainsFunc(rows, func(r row) bool { return r.cells.top.options != nil }) {
		return rows
	}
	var expanded []row
	var add func(r row)
	add = func(r row) {
		if r.cells.top.options == nil {
			expanded = append(expanded, r)
		}
		for _, option := range r.cells.top.options {
			chosen := r.replace(option)
			chosen.chosen = r.chosen.with(option)
			add(chosen)
		}
	}
	for _, r := range rows {
		add(r)
	}
	return expanded
}

// specialize returns the rows that a value of one form meets, in order, with its parts as their first cells.
func (p *prover) specialize(named, wild []row, width int) []row {
	var rows []row
	for len(named)+len(wild) > 0 {
		var r row
		if len(wild) == 0 || len(named) > 0 && named[0].order < wild[0].order {
			r = named[0]
			named = named[1:]
		} else {
			r = wild[0]
			wild = wild[1:]
		}
		head := r.cells.top
		parts := head.parts
		if gap := width - len(parts); gap > 0 {
			at := max(head.rest-1, 0)
			parts = slices.Concat(parts[:at], slices.Repeat([]*pattern{&p.wildcard}, gap), parts[at:])
		}
		p.work += width
		r = r.replace(parts[:width]...)
		rows = append(rows, r)
		if r.tests == 0 && !r.arm.guarded {
			break
		}
	}
	return rows
}
