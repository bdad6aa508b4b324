package check

import (
	"slices"
	"strings"
	"unicode"

	"ex/compiler/diag"
	"ex/compiler/internal/chemical/parser"
	"ex/compiler/internal/loading"
	"ex/compiler/model"
	"ex/compiler/syntax"
)

// A dependency is trusted to compile, so a part of it that cannot be parsed or resolved is unread, and not wrong.
// It may declare any name that it spells, and no other:
//
//	public pure func area() : int { … } // in a library; `pure` is unknown
//	area()                              // silent
//	aera()                              // still an error

// gaps say what a module may be missing of its dependencies, or its importers of it.
type gaps struct {
	// names are those that the unread parts spell.
	names map[syntax.Name]bool
	// files says that a manifest has left files or imports out, whose names nobody knows.
	files bool
}

func (g *gaps) add(name syntax.Name) {
	if g.names == nil {
		g.names = map[syntax.Name]bool{}
	}
	g.names[name] = true
}

func (g *gaps) addAll(other gaps) {
	g.files = g.files || other.files
	for name := range other.names {
		g.add(name)
	}
}

// mayHold reports whether a name may be declared in one of the gaps.
func (g *gaps) mayHold(name syntax.Name) bool { return g.files || g.names[name] }

// outlinesDependency reports whether the code here is among the declarations of a dependency.
func (c *checker) outlinesDependency() bool {
	return loading.IsDependency(c.file.Module.Origin) && c.taskRecorder == nil
}

// leaveUnread notes the names that some code of a dependency spells outside the bodies of its functions.
func (c *checker) leaveUnread(code syntax.Node) {
	if !code.Exists() || !c.outlinesDependency() {
		return
	}
	next := code.First()
	noteUpTo := func(end syntax.TokenID) {
		for ; next < end; next++ {
			c.noteUnreadToken(code.Tree, code.Tree.Tokens[next])
		}
	}
	code.Walk(func(node syntax.Node) bool {
		if body := node.Body(); node.Kind() == syntax.KindFuncDecl && body.Exists() {
			noteUpTo(body.First())
			next = body.Last() + 1
			return false
		}
		return true
	})
	noteUpTo(code.Last() + 1)
}

func (c *checker) noteUnreadToken(tree *syntax.Tree, token syntax.Token) {
	switch {
	case token.Kind.IsWord():
		c.file.unit.gaps.add(token.Name())
	case token.Kind == syntax.ForeignText:
		c.noteUnreadText(tree.Text(token))
	}
}

func (c *checker) noteUnreadText(text string) {
	for _, word := range strings.FieldsFunc(text, isOutsideWord) {
		c.file.unit.gaps.add(c.names.Intern(word))
	}
}

func isOutsideWord(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }

// leaveSkipped notes a part of a dependency that has no declaration in the tree. It may be any member of the type around it.
func (c *checker) leaveSkipped(code syntax.Node, parent *model.Symbol) {
	c.leaveUnread(code)
	if c.outlinesDependency() && layoutOf(parent) != nil {
		entityOf(parent).marks |= markUnreadMember
	}
}

// leaveMisread notes the names of a dependency's file if the parser has lost its place in it. After stray tokens,
// what it takes for a declaration of the file may be a member of something else:
//
//	extend Point { func norm(&self) : int { … } }
//
// After a block that is not closed, even what it takes for a function's body may hold declarations.
// So may a comment or a literal that is not closed.
func (c *checker) leaveMisread(tree *syntax.Tree) {
	if !c.outlinesDependency() {
		return
	}
	for _, d := range tree.Diagnostics {
		if parser.SwallowsRest(tree, d) {
			c.noteUnreadText(tree.File.Text[d.Span.Start:])
		}
	}
	isUnclosed := func(d diag.Diagnostic) bool { return d.Code == parser.UnclosedBlock }
	switch {
	case slices.ContainsFunc(tree.Diagnostics, isUnclosed):
		for _, token := range tree.Tokens {
			c.noteUnreadToken(tree, token)
		}
	case slices.ContainsFunc(tree.Diagnostics, parser.SkipsConstruct):
		c.leaveUnread(tree.Root())
	}
}

// mayBeUnread reports whether a name that is not found may be declared in what ex has not read.
func (c *checker) mayBeUnread(name syntax.Node) bool {
	u := c.file.unit
	if name.Kind() != syntax.KindIdent {
		return u.lacksNames || u.gaps.files
	}
	return u.lacksNames || u.gaps.mayHold(name.Word())
}

// mayBeUnreadMember is mayBeUnread for a member of a type, which may be nil.
func (c *checker) mayBeUnreadMember(owner *model.Symbol, name syntax.Node) bool {
	return c.file.unit.lacksNames || marked(owner, markIncomplete) || c.mayBeUnread(name) && !c.isWhollyOwn(owner)
}

// isWhollyOwn reports whether a type is one to which no dependency can give members.
func (c *checker) isWhollyOwn(symbol *model.Symbol) bool {
	if layoutOf(symbol) == nil || isDependencyType(symbol) {
		return false
	}
	return len(symbol.Bases()) == 0 && c.added(slot{owner: symbol, kind: implFor}) == nil
}

// mayHaveUnreadImpl reports whether a type may implement more interfaces than ex knows of.
func (c *checker) mayHaveUnreadImpl(symbol *model.Symbol) bool {
	if marked(symbol, markIncomplete|markUnreadMember) {
		return true
	}
	return isDependencyType(symbol) && c.file.unit.gaps.mayHold(symbol.Word)
}

// mayHaveUnreadConstructor reports whether a type may have more constructors than ex knows of.
func mayHaveUnreadConstructor(symbol *model.Symbol) bool {
	if !isDependencyType(symbol) {
		return false
	}
	// An unknown annotation may be another release's word for @constructor.
	mayConstruct := func(method *model.Symbol) bool {
		return marked(method, markUnknownAnnotation) && !marked(method, markTakesSelf)
	}
	return marked(symbol, markIncomplete|markUnreadMember) || slices.ContainsFunc(layoutOf(symbol).methods, mayConstruct)
}

// isDependencyType reports whether a symbol, which may be nil, is a type with members that a dependency declares.
func isDependencyType(symbol *model.Symbol) bool {
	return layoutOf(symbol) != nil && loading.IsDependency(symbol.File.Module.Origin)
}
