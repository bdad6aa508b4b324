package pattern

import (
	"slices"

	"ex/compiler/internal/layout"
	"ex/compiler/source"
	"ex/compiler/syntax"
)

// attachedTo returns the comments that belong to an operand or to some items of a list:
//
//	rect(
//	    /* before */ 3 /* after */, // after
//	    0)
func attachedTo(code run) (before, after []syntax.Token) {
	tree := code.tree
	item := code.last()
	if item.Parent().Kind() == syntax.KindParam && item.Parent().Name() == item {
		item = item.Parent()
	}
	next := item.Last() + 1
	after = layout.CommentsAfter(tree, item.Last())
	if !tree.Tokens[next].AfterNewline {
		after = tree.CommentsIn(item.Span().End, tree.Tokens[next].Start)
	}
	if tree.Tokens[next].Kind == syntax.Comma {
		after = slices.Concat(after, layout.CommentsAfter(tree, next))
	}
	return layout.CommentsBefore(tree, code.first().First()), after
}

// findMovingComments notes the comments that go where their variable's code goes, or nowhere if that is dropped.
func (f *frame) findMovingComments() {
	whole := f.match.Span()
	if len(f.tree.CommentsIn(whole.Start, whole.End)) == 0 {
		return
	}
	f.moving = map[uint32]side{}
	for name, uses := range f.match.form.uses {
		for _, use := range uses {
			code := f.match.places[use.ID]
			isInPlace := func(written syntax.Node) bool { return liesAt(written, use) }
			if code.isEmpty() || slices.ContainsFunc(f.replacement.uses[name], isInPlace) {
				continue
			}
			isDropped := f.replacement.uses[name] == nil && !isLabel(use)
			if isDropped {
				f.drop(f.tree.CommentsIn(code.span().Start, code.span().End))
			}
			if holdsStatements(code.first().Parent()) || f.replacement.uses[name] == nil && !isDropped {
				continue
			}
			before, after := attachedTo(code)
			for _, comment := range before {
				f.moving[comment.Start] = leading
			}
			for _, comment := range after {
				f.moving[comment.Start] = trailing
			}
			if isDropped {
				f.drop(slices.Concat(before, after))
			}
		}
	}
}

// A side says whether a comment stands before or after its code.
type side uint8

const (
	leading side = iota + 1
	trailing
)

// liesAt reports whether a node of the replacement is, or is within, what takes the place of a node of the pattern.
func liesAt(written, like syntax.Node) bool {
	inner := positionOf(written)
	outer := positionOf(like)
	return len(inner) >= len(outer) && slices.Equal(inner[:len(outer)], outer)
}

// positionOf returns the index of each node on the way from the root to a node among its parent's children.
func positionOf(node syntax.Node) (indices []int) {
	for ; node.Parent().Exists(); node = node.Parent() {
		indices = append(indices, slices.Index(node.Parent().ChildIDs(), node.ID))
	}
	slices.Reverse(indices)
	return indices
}

func (r *renderer) drop(comments []syntax.Token) {
	for _, comment := range comments {
		r.dropped[comment.Start] = true
	}
}

// copyGap copies what stands between the parts of the matched code, without the comments that move.
func (f *frame) copyGap(start, end uint32) {
	text := f.tree.File.Text
	for _, comment := range f.tree.CommentsIn(start, end) {
		from := comment.Start
		to := layout.CommentEnd(f.tree, comment)
		switch f.moving[comment.Start] {
		case leading:
			for to < end && text[to] <= ' ' {
				to++
			}
		case trailing:
			for from > start && (text[from-1] == ' ' || text[from-1] == '\t') {
				from--
			}
		default:
			continue
		}
		f.copy(start, from)
		start = to
	}
	f.copy(start, end)
}

// withAttached has write produce a variable's code in the place of slot, between those of its comments that no copy holds.
// One that needs a line end has room only in a list.
func (f *frame) withAttached(code run, slot syntax.Node, write func()) {
	if len(f.loose) == 0 {
		write()
		return
	}
	isItem := slot.Parent().Kind() == syntax.KindList || slot.Parent().Kind() == syntax.KindParam
	before, after := attachedTo(code)
	for _, comment := range before {
		switch text := commentText(f.tree, comment); {
		case isInline(text) && f.take(comment.Start):
			f.write(text + " ")
		case isItem && f.take(comment.Start):
			f.write(text)
			f.write(f.layout.LineEnd + f.output.indent())
		}
	}
	write()
	for _, comment := range after {
		switch text := commentText(f.tree, comment); {
		case isInline(text) && f.take(comment.Start):
			f.write(" " + text)
		case isItem && f.take(comment.Start):
			f.afterItem += " " + text
		}
	}
}

// pairDeclarations finds, for each declaration in a list of the replacement, the one of the pattern that it stands for.
// That is the one with its name, or else the one with a variable in common, or else the only one that is left.
func (r *reading) pairDeclarations(written, like syntax.Node) {
	isOther := func(node syntax.Node) bool { return !node.Kind().IsDeclaration() }
	later := slices.DeleteFunc(slices.Collect(written.Children()), isOther)
	earlier := slices.DeleteFunc(slices.Collect(like.Children()), isOther)
	hasSameName := func(a, b syntax.Node) bool { return a.Name().Exists() && sameTokens(a.Name(), b.Name()) }
	sharesVariable := func(a, b syntax.Node) bool {
		return slices.ContainsFunc(variablesIn(a), func(name string) bool { return slices.Contains(variablesIn(b), name) })
	}
	isLast := func(a, b syntax.Node) bool { return len(earlier) == 1 && (len(later) == 1 || a.Kind() == b.Kind()) }
	for _, areOne := range []func(a, b syntax.Node) bool{hasSameName, sharesVariable, isLast} {
		for _, old := range slices.Clone(earlier) {
			index := slices.IndexFunc(later, func(node syntax.Node) bool { return areOne(node, old) })
			if index < 0 {
				continue
			}
			r.predecessors[later[index].ID] = old
			r.succeeded[old.ID] = true
			if old.Body().Kind() == syntax.KindBlock && later[index].Body().Kind() == syntax.KindBlock {
				r.pairDeclarations(later[index].Body(), old.Body())
			}
			later = slices.Delete(later, index, index+1)
			earlier = slices.DeleteFunc(earlier, func(node syntax.Node) bool { return node == old })
		}
	}
}

// movesDeclarations reports whether a declaration in a list of the replacement stands for one at another index of the pattern's.
func (r *reading) movesDeclarations(written, like syntax.Node) bool {
	for index := 0; holdsStatements(written) && index < written.Len(); index++ {
		if old, exists := r.predecessors[written.At(index).ID]; exists && old != like.At(index) {
			return true
		}
	}
	return false
}

// ownsComments reports whether matched code is a declaration outside any function. The comments around a statement
// are about all that replaces it.
func ownsComments(code run) bool {
	if code.isEmpty() || !code.first().Kind().IsDeclaration() {
		return false
	}
	for outer := code.first().Parent(); outer.Exists(); outer = outer.Parent() {
		if outer.Kind() == syntax.KindFuncDecl || outer.Kind() == syntax.KindLambda {
			return false
		}
	}
	return true
}

// withOuterComments widens a match by the comments of its first and its last declaration, if another would stand next to them.
func (r *reading) withOuterComments(m *Match) source.Span {
	at := m.Span()
	pattern := m.form.root
	if first := pattern.At(0); ownsComments(m.places[first.ID]) && r.givesWay(first, r.root.At(0)) {
		at.Start = layout.WithComments(m.First(), m.First()).Start
	}
	if last := pattern.At(pattern.Len() - 1); ownsComments(m.places[last.ID]) && r.givesWay(last, r.root.At(r.root.Len()-1)) {
		at.End = layout.WithComments(m.code().last(), m.code().last()).End
	}
	return at
}

// givesWay reports whether a declaration of the pattern has another in its place in the replacement.
func (r *reading) givesWay(old, written syntax.Node) bool {
	return old.Kind().IsDeclaration() && written.Kind().IsDeclaration() && r.predecessors[written.ID] != old
}

// withOwnComments has write produce a declaration between those comments of the one that it stands for that no copy holds.
func (f *frame) withOwnComments(like syntax.Node, write func()) {
	if !like.Exists() || !like.Kind().IsDeclaration() || !ownsComments(f.match.places[like.ID]) {
		write()
		return
	}
	code := f.match.places[like.ID]
	outer := layout.WithComments(code.first(), code.last())
	if f.takeAll(outer.Start, code.span().Start) {
		f.moved(code, func() { f.copy(outer.Start, code.span().Start) })
	}
	write()
	if f.takeAll(code.span().End, outer.End) {
		f.copy(code.span().End, outer.End)
		f.needsBreak = true
	}
}

// takeAll takes the comments in a range, and reports whether any was loose.
func (r *renderer) takeAll(start, end uint32) (taken bool) {
	for _, comment := range r.tree.CommentsIn(start, end) {
		taken = r.take(comment.Start) || taken
	}
	return taken
}

// dropDeletedDeclarations drops the comments of the declarations that the replacement has nothing for.
func (f *frame) dropDeletedDeclarations() {
	for id, code := range f.match.places {
		like := f.match.form.root.Tree.Node(syntax.NodeID(id))
		if like.Kind().IsDeclaration() && !f.replacement.succeeded[like.ID] && ownsComments(code) {
			at := layout.WithComments(code.first(), code.last())
			f.drop(f.tree.CommentsIn(at.Start, at.End))
		}
	}
}
