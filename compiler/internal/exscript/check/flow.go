package check

import (
	"slices"

	"ex/compiler/internal/kw"
	"ex/compiler/model"
	"ex/compiler/syntax"
)

// maxPathDepth is the longest path of fields that is narrowed.
const maxPathDepth = 16

// An access path is a variable, or a path of fields from one, whose type tests and assignments can narrow.
type accessPath struct {
	root   *binding
	parent *accessPath
	fields map[syntax.Name]*accessPath
	name   syntax.Name
	depth  uint8
	// latest and assignedAt count the facts up to the last one about it, and up to its last assignment.
	latest, assignedAt int32
	exposure
}

// A change is something that comes to be known about an access path. A nil type means that it has its declared one.
type change struct {
	path    *accessPath
	typ     *model.Type
	assigns bool
}

// A fact is a change that is in force.
type fact struct {
	change
	earlier, earlierAssignment int32
	// regions is how many were open when it became known. The others are as they were then.
	regions, swept, disturbances int
}

// An outcome is what one path through some code changes.
type outcome struct {
	changes []change
	dead    bool
}

// flow is what is known at the current point of the code.
type flow struct {
	facts []fact
	// dead says that this point is never reached.
	dead bool
	// assignments logs every access path assigned so far, in any branch.
	assignments []*accessPath
	// regions are the loops and functions around this point, whose code can run again or later.
	// closure is their number up to the innermost function.
	regions []syntax.Node
	closure int
	// exposedFacts are the indexes of the facts that a call may end, of which the first swept are known to have ended.
	exposedFacts []int
	swept        int
	// exposedFields has the exposed access paths by their last name.
	exposedFields map[syntax.Name][]*accessPath
	// disturbances counts the places so far at which an exposed path could be assigned.
	disturbances int
	// hiddenCalls are the places so far that run code although their syntax does not show it.
	hiddenCalls positions
	// carried has, for each loop, the reads in it of what was narrowed before it.
	carried map[syntax.NodeID][]reliance
	// barrier is the number of facts that do not hold, in a function that can be called before they came to.
	barrier int
	// effects and classFields are worked out when they are first needed.
	effects     *effects
	classFields map[syntax.Name]bool
	// declaredTypes has the type that a fact has replaced, for each narrowed expression.
	declaredTypes map[syntax.NodeID]*model.Type
}

// A flowMark is a point to go back to.
type flowMark struct {
	facts int
	dead  bool
}

func (c *checker) mark() flowMark { return flowMark{len(c.facts), c.dead} }

func (c *checker) restore(to flowMark) {
	c.undoFacts(to.facts)
	c.dead = to.dead
}

func (c *checker) undoFacts(count int) {
	if count == len(c.facts) {
		return
	}
	for len(c.exposedFacts) > 0 && c.exposedFacts[len(c.exposedFacts)-1] >= count {
		c.exposedFacts = c.exposedFacts[:len(c.exposedFacts)-1]
	}
	c.swept = min(c.swept, c.facts[count].swept)
	for _, f := range slices.Backward(c.facts[count:]) {
		f.path.latest = f.earlier
		f.path.assignedAt = f.earlierAssignment
	}
	c.facts = c.facts[:count]
}

func (c *checker) learn(news change) {
	p := news.path
	if c.isNarrowing(news.typ) && c.isExposed(p, nowhere-1) {
		c.exposedFacts = append(c.exposedFacts, len(c.facts))
	}
	c.facts = append(c.facts, fact{news, p.latest, p.assignedAt, len(c.regions), c.swept, c.disturbances})
	p.latest = int32(len(c.facts))
	if news.assigns {
		p.assignedAt = p.latest
	}
}

// isNarrowing reports whether the type of a fact is one that a value can have.
func (c *checker) isNarrowing(t *model.Type) bool { return t != nil && t != c.unset && t != c.maybeSet }

// isUnassigned reports whether an access path may have no value here. A declared function sees that too.
func (c *checker) isUnassigned(p *accessPath) bool {
	if p.latest == 0 {
		return false
	}
	t := c.facts[p.latest-1].typ
	return t == c.unset || t == c.maybeSet
}

func (c *checker) apply(o outcome) {
	for _, news := range o.changes {
		c.learn(news)
	}
	c.dead = c.dead || o.dead
}

// takeChanges returns what has changed since a mark, and goes back to it.
func (c *checker) takeChanges(since flowMark) outcome {
	o := c.changesSince(since)
	c.restore(since)
	return o
}

func (c *checker) changesSince(since flowMark) outcome {
	o := outcome{dead: c.dead}
	for index := since.facts; index < len(c.facts) && !c.dead; index++ {
		if p := c.facts[index].path; int(p.latest) == index+1 && !p.root.closed {
			o.changes = append(o.changes, change{p, c.narrowed(p), int(p.assignedAt) > since.facts})
		}
	}
	// A field's fact has to be newer than the assignment of what holds it.
	slices.SortStableFunc(o.changes, func(a, b change) int { return int(a.path.depth) - int(b.path.depth) })
	return o
}

// merge returns what holds after either of two paths from the current point.
func (c *checker) merge(a, b outcome) outcome {
	switch {
	case a.dead:
		return b
	case b.dead:
		return a
	case len(a.changes)+len(b.changes) == 0:
		return a
	}
	var merged outcome
	sides := [2]map[*accessPath]change{{}, {}}
	for side, changes := range [2][]change{a.changes, b.changes} {
		for _, news := range changes {
			sides[side][news.path] = news
		}
	}
	for index, news := range slices.Concat(a.changes, b.changes) {
		p := news.path
		if _, done := sides[0][p]; done && index >= len(a.changes) {
			continue
		}
		assigns := sides[0][p].assigns || sides[1][p].assigns
		if t := c.either(c.typeAfter(p, sides[0]), c.typeAfter(p, sides[1])); assigns || t != nil && t != c.narrowed(p) {
			merged.changes = append(merged.changes, change{p, t, assigns})
		}
	}
	slices.SortStableFunc(merged.changes, func(a, b change) int { return int(a.path.depth) - int(b.path.depth) })
	return merged
}

// mergeAll returns what holds after any of some paths. Going by halves keeps it from being quadratic when each adds something.
func (c *checker) mergeAll(paths []outcome) outcome {
	switch len(paths) {
	case 0:
		return outcome{dead: true}
	case 1:
		return paths[0]
	}
	return c.merge(c.mergeAll(paths[:len(paths)/2]), c.mergeAll(paths[len(paths)/2:]))
}

// An ifBranch is one branch of an `if` with its `else if`s: the point at which it starts, and what taking it changes.
type ifBranch struct {
	start flowMark
	taken outcome
}

// mergeBranches goes back from the end of a chain to its start, and returns what holds after any of its branches.
// It goes by halves, as mergeAll does.
func (c *checker) mergeBranches(branches []ifBranch) outcome {
	if len(branches) == 1 {
		c.restore(branches[0].start)
		return branches[0].taken
	}
	half := len(branches) / 2
	c.apply(c.mergeBranches(branches[half:]))
	later := c.changesSince(branches[0].start)
	return c.merge(c.mergeBranches(branches[:half]), later)
}

func (c *checker) typeAfter(p *accessPath, changes map[*accessPath]change) *model.Type {
	if news, changed := changes[p]; changed {
		return news.typ
	}
	for holder := p.parent; holder != nil; holder = holder.parent {
		if changes[holder].assigns {
			return nil
		}
	}
	return c.narrowed(p)
}

// either returns the narrowed type of an access path that has one of two.
func (c *checker) either(a, b *model.Type) *model.Type {
	switch {
	case a == b:
		return a
	case a == c.unset || a == c.maybeSet || b == c.unset || b == c.maybeSet:
		return c.maybeSet
	case a == nil || b == nil:
		return nil
	case c.isInstance(a, b):
		return b
	case c.isInstance(b, a):
		return a
	}
	return c.unionOf(a, b)
}

// forgetAssigned drops what is known of each access path that was assigned since the log had the given length.
func (c *checker) forgetAssigned(since int) {
	seen := map[*accessPath]bool{}
	kept := c.assignments[:since]
	for _, p := range c.assignments[since:] {
		if seen[p] || p.root.closed {
			continue
		}
		seen[p] = true
		kept = append(kept, p)
		news := change{path: p, assigns: true}
		if c.isUnassigned(p) {
			news.typ = c.maybeSet
		}
		c.learn(news)
	}
	c.assignments = kept
}

// narrowed returns the type that an access path is known to have here, or nil if that is its declared one.
// A fact from outside a loop or a function does not hold within it, if an assignment may come between:
//
//	if name != none {
//	    while more() { print(name.length); name = next() } // refused: the second round may see none
//	}
func (c *checker) narrowed(p *accessPath) *model.Type {
	if p == nil || int(p.latest) <= c.barrier {
		return nil
	}
	f := &c.facts[p.latest-1]
	for q := p.parent; q != nil; q = q.parent {
		if q.assignedAt > p.latest {
			return nil
		}
	}
	if f.typ == nil || f.regions >= len(c.regions) || c.outlasts(f) {
		return f.typ
	}
	if c.isNarrowing(f.typ) {
		return nil
	}
	return c.maybeSet
}

// outlasts reports whether a fact holds within the loops and functions that have begun since.
// A loop may have changed its path on an earlier round, and a function may run at any later time.
func (c *checker) outlasts(f *fact) bool {
	p := f.path
	first, last := c.regions[f.regions].First(), c.regions[f.regions].Last()
	if c.closure <= f.regions {
		return !c.mayChange(p, f.typ, first, last)
	}
	if c.isNarrowing(f.typ) && c.isExposed(p, nowhere-1) {
		return false
	}
	if p.root.function != nil {
		last = p.root.function.node.Last()
	}
	// The function can also be left over from an earlier run of the code around the test.
	for _, region := range slices.Backward(c.regions[:f.regions]) {
		if p.root.index < 0 || region.First() <= p.root.position() {
			break
		}
		first = region.First()
		if region.Kind() == syntax.KindFuncDecl {
			first = p.root.position()
		}
	}
	return !c.mayChange(p, f.typ, first, last)
}

// accessPathOf returns the access path that an expression names, or nil.
func (c *checker) accessPathOf(node syntax.Node) *accessPath {
	var path [maxPathDepth]syntax.Node
	depth := 0
	for node = node.Unparen(); node.Kind() == syntax.KindMember; node = node.Operand().Unparen() {
		if depth == maxPathDepth {
			return nil
		}
		path[depth] = node
		depth++
	}
	if node.Kind() != syntax.KindIdent {
		return nil
	}
	b := c.lookup(c.wordOf(node))
	if b == nil || b.symbol == nil {
		return nil
	}
	p := &b.path
	for _, selection := range slices.Backward(path[:depth]) {
		p = p.field(c.fieldWord(selection.Name()))
		c.expose(p, selection)
	}
	return p
}

func (p *accessPath) field(name syntax.Name) *accessPath {
	if p.fields == nil {
		p.fields = map[syntax.Name]*accessPath{}
	}
	if p.fields[name] == nil {
		p.fields[name] = &accessPath{root: p.root, parent: p, name: name, depth: p.depth + 1}
	}
	return p.fields[name]
}

// fieldWord returns the name after a dot, which for a tuple is a number.
func (c *checker) fieldWord(name syntax.Node) syntax.Name {
	if name.Kind() == syntax.KindLiteral {
		return c.names.Intern(name.Text())
	}
	return name.Word()
}

// wordOf returns the name under which an Ident is looked up.
func (c *checker) wordOf(ident syntax.Node) syntax.Name {
	if token := ident.Token(); token.Kind != syntax.KwThis && token.Kind != kw.Super {
		return token.Name()
	}
	return c.selfWord
}
