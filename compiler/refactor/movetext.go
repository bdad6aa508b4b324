package refactor

import (
	"slices"
	"strings"

	"ex/compiler/edit"
	"ex/compiler/internal/compose"
	"ex/compiler/internal/layout"
	"ex/compiler/internal/writing"
	"ex/compiler/model"
	"ex/compiler/module"
	"ex/compiler/refactor/internal/reach"
	"ex/compiler/syntax"
)

// A gap is where moved code goes in its new file.
type gap struct {
	offset uint32
	// opening is the namespace at whose end that is, and following the statement in front of which. Each may be absent.
	opening, following syntax.Node
	// depth is how many of the destination's namespaces are open there.
	depth int
}

// findGap returns the end of the innermost of the destination's namespaces that its file opens, or else of the file.
// A global that the file uses goes before its statements, if those run in order.
func (m *moving) findGap() gap {
	found := gap{offset: uint32(len(m.to.source.Text))}
	if m.to.Tree == nil {
		return found
	}
	for opening := range m.to.Tree.Nodes(syntax.KindNamespaceDecl) {
		path := append(reach.NamespaceOf(opening), opening.Name().Text())
		isOnTheWay := len(path) <= len(m.to.Namespace) && slices.Equal(path, m.to.Namespace[:len(path)])
		if isOnTheWay && len(path) >= found.depth && !isUnderCondition(opening) {
			inside := opening.Tree.File.Text[:opening.Span().End-1]
			found = gap{offset: uint32(len(strings.TrimRight(inside, " \t\r\n"))), opening: opening, depth: len(path)}
		}
	}
	hasGlobal := slices.ContainsFunc(m.symbols, func(symbol member) bool { return symbol.Node().Kind() == syntax.KindVarDecl })
	if !hasGlobal || !m.isUsedThere || !writing.RulesOf(m.ctx.Language()).RunsStatementsOfFiles() {
		return found
	}
	for statement := range m.to.Tree.Root().Children() {
		if statement.Kind() != syntax.KindImport {
			return gap{offset: layout.WithComments(statement, statement).Start, following: statement}
		}
	}
	return found
}

// insertion returns the change that writes the declarations, with their comments, into the gap.
func (m *moving) insertion(at gap) compose.Change {
	file := m.to.source
	outer := layout.Layout{LineEnd: layout.At(file.Span(0, 0)).LineEnd}
	if file.Text == "" {
		outer.LineEnd = layout.At(m.symbols[0].Span()).LineEnd
	}
	if at.opening.Exists() {
		outer = layout.At(at.opening.Span()).Deeper()
		if first := at.opening.Body().At(0); first.Exists() && first.Token().AfterNewline {
			outer = layout.At(first.Span())
		}
	}
	code := m.inNamespaces(at.depth, outer)
	switch {
	case at.following.Exists():
		return compose.Insert(file, at.offset, compose.Join(code, compose.Text(outer.LineEnd+outer.LineEnd)))
	case file.Text == "":
		return compose.Insert(file, 0, compose.Join(code, compose.Text(outer.LineEnd)))
	case !at.opening.Exists():
		return reach.AtEnd(file, code)
	}
	before := outer.LineEnd + outer.Indent
	if at.opening.Body().Len() > 0 {
		before = outer.LineEnd + before
	}
	after := ""
	if !strings.Contains(file.Text[at.offset:at.opening.Span().End], "\n") {
		after = outer.LineEnd + layout.At(at.opening.Span()).Indent
	}
	return compose.Insert(file, at.offset, compose.Join(compose.Text(before), code, compose.Text(after)))
}

// inNamespaces returns the declarations within those of the destination's namespaces that follow the first few.
func (m *moving) inNamespaces(depth int, lines layout.Layout) compose.Code {
	if depth == len(m.to.Namespace) {
		return m.declarations(lines)
	}
	home := m.to.Home
	home.Namespace = home.Namespace[:depth+1]
	visibility := m.plan.VisibilityOfNamespace(home)
	if slices.ContainsFunc(m.symbols, func(symbol member) bool { return m.plan.IsPublic(symbol.Symbol) }) {
		visibility = model.Public
	}
	inner := lines.Deeper()
	opening := writing.ModulesOf(m.ctx.Language()).Namespace(home.Namespace[depth], visibility)
	return compose.Join(compose.Text(opening+inner.LineEnd+inner.Indent), m.inNamespaces(depth+1, inner), compose.Text(lines.LineEnd+lines.Indent+"}"))
}

func (m *moving) declarations(lines layout.Layout) (code compose.Code) {
	for index, symbol := range m.symbols {
		if index > 0 {
			code = compose.Join(code, compose.Text(lines.LineEnd+lines.LineEnd+lines.Indent))
		}
		whole := layout.WithComments(symbol.Node(), symbol.Node())
		code = compose.Join(code, compose.CopyWith(whole, slices.Concat(m.within, compose.Shift(symbol.File.Tree, whole, lines))))
	}
	return code
}

// removals returns the changes that delete the declarations, and each namespace that has nothing else.
func (m *moving) removals(at gap) (changes []compose.Change) {
	for _, symbol := range m.symbols {
		node := symbol.Node()
		for m.isEmptied(node.Parent().Parent(), at) {
			node = node.Parent().Parent()
		}
		changes = append(changes, compose.Change{At: edit.Delete(node).Span})
	}
	return changes
}

// isEmptied reports whether a node opens a namespace that is left with neither code nor comments, and that no code needs.
func (m *moving) isEmptied(opening syntax.Node, at gap) bool {
	isDestination := at.opening.Exists() && at.opening.Tree == opening.Tree && opening.Contains(at.opening)
	if opening.Kind() != syntax.KindNamespaceDecl || isDestination {
		return false
	}
	whole := layout.WithComments(opening, opening)
	comments := len(opening.Tree.CommentsIn(whole.Start, whole.End))
	for child := range opening.Body().Children() {
		if !m.isMoved(child) && !m.isEmptied(child, at) {
			return false
		}
		own := layout.WithComments(child, child)
		comments -= len(opening.Tree.CommentsIn(own.Start, own.End))
	}
	isOpenedElsewhere := len(m.plan.Openings(append(reach.NamespaceOf(opening), opening.Name().Text()))) > 1
	return comments == 0 && opening.Body().Len() > 0 && (isOpenedElsewhere || !m.isMentioned(opening.Name().Text()))
}

// isMentioned reports whether a `using` or an `export` ends with a name.
func (m *moving) isMentioned(word string) bool {
	return slices.ContainsFunc(m.current().names(word), func(name site) bool {
		kind := pathEndingWith(name.node).Parent().Kind()
		return kind == syntax.KindUsing || kind == syntax.KindExport
	})
}

// listing returns the change to a module's manifest that adds a source file.
func (r *step) listing(m *module.Module, path string) (change compose.Change, isPossible bool) {
	line := writing.ModulesOf(r.ctx.Language()).AddSource(m.Manifest, path)
	return reach.AtEnd(r.current().text(m.Manifest), compose.Text(line)), line != ""
}

// deleteIfEmpty deletes a source file that has only white space, unless something names it.
func (r *step) deleteIfEmpty(path string) error {
	isTarget := func(target edit.Target) bool { return target.Context.Job().Target == path }
	if strings.TrimSpace(r.current().text(path).Text) != "" || slices.ContainsFunc(r.session.Targets(), isTarget) {
		return nil
	}
	draft, err := r.drafts.Try(nil, edit.FileChange{From: path})
	if err != nil || len(r.newLoadingProblems(draft)) > 0 {
		return err
	}
	return r.accept(draft)
}
