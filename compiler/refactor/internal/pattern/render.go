package pattern

import (
	"slices"
	"sort"
	"strings"

	"ex/compiler/internal/evaluation"
	"ex/compiler/internal/layout"
	"ex/compiler/source"
	"ex/compiler/syntax"
)

// A renderer writes the replacement of one outermost match. Where the replacement has the shape of the
// pattern it copies the matched code, so that layout and comments stay; elsewhere it writes its own text.
type renderer struct {
	output
	rewrite *Rewrite
	// loose are the comments that no copy holds, by their offset. Those next to a variable's code go with it.
	loose  map[uint32]bool
	shapes []shape
	names  []writtenName
	// dropped are the comments of code that the replacement leaves out.
	dropped map[uint32]bool
	// values and matches have the inner ones first.
	values  []writtenValue
	matches []writtenMatch
}

// A frame is the writing of one match.
type frame struct {
	*renderer
	index       int
	match       *Match
	replacement *reading
	indent      string
	// carried are the copies of the variables' code.
	carried []extract
	// moving are the comments that go with a variable's code to another place, by their offset.
	moving map[uint32]side
}

// replace writes the replacement for the match with the given index, to stand in the place of slot.
func (r *renderer) replace(index int, slot syntax.Node) {
	if r.isFull() {
		return
	}
	m := r.rewrite.matches[index]
	f := &frame{renderer: r, index: index, match: m, replacement: r.rewrite.template.readings[m.form], indent: r.indent()}
	f.findMovingComments()
	f.dropDeletedDeclarations()
	written := f.replacement.root
	matched := m.form.root
	braces := !holdsStatements(slot.Parent()) && f.replacement.isRun() || couldTakeElse(written.At(0), slot)
	if f.isEmpty(written) {
		deleted := r.rewrite.replaced(m)
		r.drop(r.tree.CommentsIn(deleted.Start, deleted.End))
		if braces {
			r.write("{ }")
		}
		return
	}
	opening := "{ "
	closing := " }"
	if braces && strings.Contains(written.Tree.File.Text, "\n") {
		outer := layout.Layout{Indent: f.indent, LineEnd: r.layout.LineEnd}
		f.indent = outer.Deeper().Indent
		opening = "{" + outer.LineEnd + f.indent
		closing = outer.LineEnd + outer.Indent + "}"
	}
	if braces {
		r.write(opening)
	}
	start := len(r.text)
	switch {
	case written.Len() == 1 && matched.Len() == 1 && !braces:
		f.value(written, m.First(), slot, func(slot syntax.Node) { f.node(written.At(0), matched.At(0), slot, true) })
	case written.Len() == 1 && matched.Len() == 1:
		f.node(written.At(0), matched.At(0), slot, true)
	case f.isAligned(written, matched) && slot == m.code().first():
		f.aligned(written, matched)
	default:
		f.spell(written, matched)
	}
	r.matches = append(r.matches, writtenMatch{extract{start: start, end: len(r.text)}, index, f.carried})
	if braces {
		r.write(closing)
	}
}

// node writes a node of the replacement. Like is the node of the pattern that has the same role, if there is one.
// Slot is the node whose place the new code takes, which decides the parentheses. The slot is foreign
// if it is in the matched file, and not in the replacement. Rewriting `twice($X)` to `$X * 2` in `10 / twice(a)`:
//
//	written  $X * 2
//	like     twice($X)
//	slot     twice(a), which is foreign
func (f *frame) node(written, like, slot syntax.Node, foreign bool) {
	if name := variable(written); name != "" {
		if !like.Exists() || variable(like) != name {
			like = f.match.form.uses[name][0]
		}
		start := len(f.text)
		f.bound(written, f.match.places[like.ID], slot)
		f.carried = append(f.carried, extract{start: start, end: len(f.text)})
		return
	}
	aligned := f.isAligned(written, like)
	isCopy := aligned && sameTokens(written, like)
	if twin, found := f.replacement.twins[written.ID]; found && !isCopy && f.isAligned(written, twin) {
		like = twin
		aligned = true
	}
	if aligned && f.match.places[like.ID].first() == slot {
		f.aligned(written, like)
		return
	}
	write := func() { f.spell(written, like) }
	if aligned {
		write = func() { f.moved(f.match.places[like.ID], func() { f.aligned(written, like) }) }
	}
	if isList(written) || !foreign && !holdsStatements(written.Parent()) {
		write()
	} else {
		f.operand(written, written, slot, write)
	}
}

// operand has write produce code like inner, with the parentheses that it needs in the place of slot.
func (f *frame) operand(written, inner, slot syntax.Node, write func()) {
	at := site{f.index, written.ID}
	repair := f.rewrite.repairs[at]
	// A cast binds more tightly than readers expect.
	isAddedCast := inner.Kind() == syntax.KindCast && inner.Tree != written.Tree && inner.Tree != f.tree
	parens := repair != noRepair || isAddedCast && isOperation(slot.Parent().Kind()) || evaluation.RulesOf(f.rewrite.template.language).NeedsParens(inner, slot)
	if repair == separate {
		f.write(";")
	}
	start := len(f.text)
	if parens {
		f.write("(")
	}
	write()
	if parens {
		f.write(")")
	}
	f.shapes = append(f.shapes, shape{
		site:      at,
		extract:   extract{start: start, end: len(f.text)},
		parent:    slot.Parent().Kind(),
		hasParens: parens,
		isValue:   isExpression(inner.Kind()) || inner.Kind() == syntax.KindIf,
	})
}

// moved has write copy code to a line that may be indented differently.
func (f *frame) moved(code run, write func()) {
	outer := f.shift
	f.shift = shift{layout.At(code.span()).Indent, f.output.indent()}
	write()
	f.shift = outer
}

// bound writes the code that a variable stands for.
func (f *frame) bound(written syntax.Node, code run, slot syntax.Node) {
	switch {
	case code.self != nil:
		f.value(written, f.tree.Node(0), slot, func(syntax.Node) { f.write(code.self.name) })
	case code.isEmpty():
	case isSequence(written) && holdsStatements(code.first().Parent()):
		if code.first() == slot {
			f.copyRewritten(code.span(), f.index)
		} else {
			f.moved(code, func() { f.copyRewritten(f.withComments(written, code, f.take), f.index) })
		}
	case code.first() == slot:
		f.withAttached(code, slot, func() { f.items(written, code, slot) })
	default:
		f.withAttached(code, slot, func() { f.moved(code, func() { f.items(written, code, slot) }) })
	}
}

// items writes each of the nodes that a variable stands for, with what is between them.
func (f *frame) items(written syntax.Node, code run, slot syntax.Node) {
	for index, node := range code.nodes() {
		if index > 0 {
			f.copy(extent(code.at(index-1)).End, node.Token().Start)
		}
		if isSequence(written) {
			slot = node
		}
		f.value(written, node, slot, func(slot syntax.Node) { f.item(written, node, slot) })
	}
}

// item writes one node of a variable's code in the place of slot.
func (f *frame) item(written, node, slot syntax.Node) {
	if node == slot {
		f.copyRewritten(extent(node), f.index)
		return
	}
	// Parentheses that only the old place called for are left behind.
	isNeededParen := node.Kind() == syntax.KindParen && evaluation.RulesOf(f.rewrite.template.language).NeedsParens(node.Operand(), node)
	if isNeededParen && !strings.Contains(node.Text(), "\n") {
		node = node.Operand()
	}
	if inner := f.matchFrom(extent(node), f.index); inner >= 0 && f.rewrite.matches[inner].Span() == extent(node) {
		f.replace(inner, slot)
	} else {
		f.operand(written, node, slot, func() { f.copyRewritten(extent(node), f.index) })
	}
}

// matchFrom returns the first match within a span that follows the one with the given index, or -1.
func (r *renderer) matchFrom(span source.Span, after int) int {
	matches := r.rewrite.matches
	index := max(after+1, sort.Search(len(matches), func(i int) bool {
		at := matches[i].Span()
		return at.Start > span.Start || at.Start == span.Start && at.End <= span.End
	}))
	for ; index < len(matches) && matches[index].Span().Start < span.End; index++ {
		if r.rewrite.skips[index] == nil && span.Contains(matches[index].Span()) {
			return index
		}
	}
	return -1
}

// copyRewritten copies code, and rewrites the matches in it that follow the one with the given index.
func (r *renderer) copyRewritten(span source.Span, after int) {
	endsInComment := false
	if comments := r.tree.CommentsIn(span.Start, span.End); len(comments) > 0 {
		last := comments[len(comments)-1]
		endsInComment = last.Kind == syntax.LineComment && last.End() >= span.End
	}
	for index := r.matchFrom(span, after); index >= 0 && !r.isFull(); index = r.matchFrom(span, index) {
		m := r.rewrite.matches[index]
		at := r.rewrite.replaced(m)
		at.Start = max(at.Start, span.Start)
		at.End = min(at.End, span.End)
		r.copy(span.Start, at.Start)
		r.replace(index, m.code().first())
		span.Start = at.End
	}
	r.copy(span.Start, span.End)
	r.needsBreak = r.needsBreak || endsInComment
}

// isEmpty reports whether a node of the replacement is a list or a variable that stands for no code.
func (f *frame) isEmpty(written syntax.Node) bool {
	if name := variable(written); name != "" {
		code := f.match.places[f.match.form.uses[name][0].ID]
		return code.isEmpty() && code.self == nil
	}
	if kind := written.Kind(); kind != syntax.KindList && kind != syntax.KindFile {
		return false
	}
	for item := range written.Children() {
		if !f.isEmpty(item) {
			return false
		}
	}
	return true
}

// isAligned reports whether a node of the replacement differs from one of the pattern only in its children.
func (f *frame) isAligned(written, like syntax.Node) bool {
	if !like.Exists() || written.Kind() != like.Kind() || variable(like) != "" || f.match.places[like.ID].isEmpty() {
		return false
	}
	comments := func(node syntax.Node) int { return len(node.Tree.CommentsIn(node.Span().Start, node.Span().End)) }
	if f.match.form.paths[like.ID] != nil || like.Kind() == syntax.KindMember && f.match.places[like.Operand().ID].self != nil {
		return sameTokens(written, like)
	}
	if f.replacement.movesDeclarations(written, like) {
		return false
	}
	if written.Len() != like.Len() || comments(written) > comments(like) || !f.hasSameWords(written, like) {
		return false
	}
	for index := range written.Len() {
		child := written.At(index)
		other := like.At(index)
		if !sameTokens(child, other) && (!child.Exists() || !other.Exists() || f.isEmpty(child) || f.match.places[other.ID].isEmpty()) {
			return false
		}
	}
	return true
}

func (f *frame) hasSameWords(written, like syntax.Node) bool {
	pair := [2]syntax.Node{written, like}
	same, known := f.rewrite.sameWords[pair]
	if !known {
		same = slices.Equal(ownWords(written), ownWords(like))
		f.rewrite.sameWords[pair] = same
	}
	return same
}

// aligned copies the code that a node of the pattern stands for, with the replacement's children for its own.
func (f *frame) aligned(written, like syntax.Node) {
	span := f.match.places[like.ID].span()
	var slots []int
	for index, id := range like.ChildIDs() {
		if id != 0 && f.match.form.paths[like.ID] == nil && !f.match.places[id].isEmpty() {
			slots = append(slots, index)
		}
	}
	place := func(index int) run { return f.match.places[like.At(index).ID] }
	slices.SortFunc(slots, func(a, b int) int { return int(place(a).span().Start) - int(place(b).span().Start) })
	for _, index := range slots {
		at := place(index).span()
		if like := like.At(index); isSequence(like) && !sameTokens(written.At(index), like) {
			at = f.withComments(written.At(index), place(index), func(uint32) bool { return true })
		}
		if at.Start >= span.Start {
			f.copyGap(span.Start, at.Start)
			f.node(written.At(index), like.At(index), place(index).first(), true)
			span.Start = at.End
		}
	}
	f.copyGap(span.Start, span.End)
}

// spell writes a node in the replacement's own words.
func (f *frame) spell(written, like syntax.Node) {
	if name := f.replacement.paths[written.ID]; name != nil && name.symbols != nil {
		f.name(written, name)
		return
	}
	children := inSourceOrder(written)
	span := extent(written)
	if written.Kind() == syntax.KindFile {
		span = childrenOf(written).span()
	}
	modifiers := f.keepAnnotations(written, like)
	literal := func(start, end uint32) {
		if modifiers != "" && end > start && start >= written.Annotations().Span().End {
			text := written.Tree.File.Text[start:end]
			words := end - uint32(len(strings.TrimLeft(text, " \t\n")))
			f.literal(f.replacement, start, words, f.indent)
			f.write(modifiers)
			start = words
			modifiers = ""
		}
		f.literal(f.replacement, start, end, f.indent)
	}
	next := span.Start
	started := false
	var previous syntax.Node
	for position, child := range children {
		at := extent(child)
		if at.Start < next {
			continue // one word in two roles
		}
		counterpart := f.counterpart(written, like, child)
		switch {
		case !isList(written):
			literal(next, at.Start)
		case f.isEmpty(child) || !started && position > 0:
			if !f.isEmpty(child) {
				literal(span.Start, extent(children[0]).Start)
			}
		case !started || !f.keepGap(previous, child):
			literal(next, at.Start)
		}
		next = at.End
		if !f.isEmpty(child) {
			f.withOwnComments(f.replacement.predecessors[child.ID], func() { f.node(child, counterpart, child, false) })
			started = true
			previous = child
		}
	}
	if isList(written) && !started && len(children) > 0 {
		f.write(strings.TrimSpace(written.Tree.File.Text[span.Start:extent(children[0]).Start]))
	}
	literal(next, span.End)
}

// counterpart returns the child of the pattern's node like that has the role of a written node's child.
func (f *frame) counterpart(written, like, child syntax.Node) syntax.Node {
	if holdsStatements(written) && child.Kind().IsDeclaration() {
		return f.replacement.predecessors[child.ID]
	}
	if !like.Exists() || like.Kind() != written.Kind() || isList(like) || f.match.form.paths[like.ID] != nil {
		if written.Kind() == syntax.KindFile && child == written.At(0) {
			return like.At(0)
		}
		return syntax.Node{}
	}
	return like.At(slices.Index(written.ChildIDs(), child.ID))
}

// keepGap copies what stands between two variables' code, if they are neighbours there as they are here.
func (f *frame) keepGap(left, right syntax.Node) bool {
	before := f.match.form.uses[variable(left)]
	after := f.match.form.uses[variable(right)]
	if before == nil || after == nil || left.Parent().Kind() != syntax.KindList || before[0].Parent() != after[0].Parent() ||
		before[0].Parent().Kind() != syntax.KindList || before[0].Last()+2 != after[0].First() {
		return false
	}
	code := f.match.places[before[0].ID]
	f.moved(code, func() { f.copyGap(code.span().End, f.match.places[after[0].ID].span().Start) })
	return true
}

// keepAnnotations copies the annotations of a matched declaration if the pattern names none, and returns
// its visibility keyword if neither the pattern nor the replacement has one.
func (f *frame) keepAnnotations(written, like syntax.Node) (visibility string) {
	if !written.Kind().IsDeclaration() || !like.Exists() || !like.Kind().IsDeclaration() || f.match.places[like.ID].isEmpty() {
		return ""
	}
	code := f.match.places[like.ID].first()
	keyword := code.Token()
	if annotations := code.Annotations(); annotations.Exists() && annotations.First() == code.First() {
		keyword = f.tree.Tokens[annotations.Last()+1]
		if !like.Annotations().Exists() {
			f.copy(code.Token().Start, keyword.Start)
		}
	}
	if keyword.Kind == code.Op() && like.Op() == syntax.NoToken && written.Op() == syntax.NoToken {
		return f.tree.Text(keyword) + " "
	}
	return ""
}

// name writes a name of the replacement that has to mean what it means outside any function.
func (f *frame) name(written syntax.Node, name *path) {
	at := site{f.index, written.ID}
	text := written.Text()
	if f.rewrite.qualified[at] {
		text, _ = name.qualified(f.rewrite.template.language)
	}
	f.write(text)
	f.names = append(f.names, writtenName{at, extract{start: len(f.text) - len(text), end: len(f.text)}, name})
}
