package pattern

import (
	"cmp"
	"fmt"
	"iter"
	"slices"

	"ex/compiler/model"
	"ex/compiler/source"
	"ex/compiler/syntax"
)

// MaxSteps is how many ways to divide lists among $$$ variables are tried in one file.
const MaxSteps = 10_000_000

// A Match is code that a pattern fits.
type Match struct {
	// Files are the analyses in which the code matches. There is none for code that no configuration reaches,
	// where names match by spelling and constraints are not tested.
	Files []*model.File
	// IsDisputed says that the code does not match in some other analysis of it.
	IsDisputed bool
	// Untyped is the code of a constrained variable whose type is not known, if there is one.
	Untyped syntax.Node
	// HasUnsureSurrounding says that analysis cannot tell whether the code around it meets a constraint.
	HasUnsureSurrounding bool

	form *form
	span source.Span
	// places has the code that each node of the form stands for. The root's is the whole match.
	places []run
}

func (m *Match) code() run { return m.places[m.form.root.ID] }

// First returns the matched node, or the first of several.
func (m *Match) First() syntax.Node { return m.code().first() }

// Span returns the place of the match.
func (m *Match) Span() source.Span { return m.span }

// IsBroken reports whether a name that the pattern spells out means nothing in the matched code.
func (m *Match) IsBroken() bool {
	for id, place := range m.places {
		written := m.form.root.Tree.Node(syntax.NodeID(id))
		isName := m.form.paths[written.ID] != nil || written.Kind() == syntax.KindIdent && variable(written) == ""
		meansNothing := func(file *model.File) bool { return file.SymbolOf(place.first()) == nil }
		if isName && !place.isEmpty() && slices.ContainsFunc(m.Files, meansNothing) {
			return true
		}
	}
	return false
}

// IsUnresolved reports whether the code means nothing by a name for which the pattern has a declaration,
// or by one that is taken for a member of self.
func (m *Match) IsUnresolved() bool {
	for id, name := range m.form.paths {
		place := m.places[id]
		meansNothing := func(file *model.File) bool { return file.SymbolOf(place.first()) == nil }
		if name.symbols != nil && !place.isEmpty() && slices.ContainsFunc(m.Files, meansNothing) {
			return true
		}
	}
	return slices.ContainsFunc(m.places, func(place run) bool { return place.self != nil && place.self.isGuess })
}

// Find returns the matches in a tree, in source order, outer ones first.
// It asks analysesOf for the files in which a node is live.
func (p *Pattern) Find(tree *syntax.Tree, analysesOf func(syntax.Node) []*model.File) ([]*Match, error) {
	var found []*Match
	for _, f := range p.forms {
		m := matcher{pattern: p, analysesOf: analysesOf}
		for parent := range m.search(f, tree) {
			for rest := childrenOf(parent); len(rest.ids) > 0; {
				length := 1
				match := m.matchAt(rest)
				switch {
				case match != nil:
					length = len(match.code().ids)
					found = append(found, match)
				case m.steps > MaxSteps:
					return nil, fmt.Errorf("%s: dividing lists among the pattern's $$$ variables is over the limit of %d tries in a file",
						rest.first().Span().Position(), MaxSteps)
				case isSequence(f.root.At(0)):
					length = len(rest.ids) // it has tried every later start
				}
				rest.ids = rest.ids[length:]
			}
		}
	}
	found = inOrder(found)
	for _, outer := range p.surroundings {
		var err error
		found, err = outer.filter(found, analysesOf)
		if err != nil {
			return nil, err
		}
	}
	return found, nil
}

// MayMatch reports whether some code in a tree has the pattern's shape, whatever its names turn out to mean.
func (p *Pattern) MayMatch(tree *syntax.Tree) bool {
	for _, f := range p.forms {
		m := matcher{pattern: p, ignoresNames: true}
		for parent := range m.search(f, tree) {
			for rest := childrenOf(parent); len(rest.ids) > 0; rest.ids = rest.ids[1:] {
				if m.mayStartAt(rest.first()) && m.matchIn(nil, rest) || m.steps > MaxSteps {
					return true
				}
			}
		}
	}
	return false
}

// search sets the matcher to a form, and yields each node of a tree among whose children that form can stand.
func (m *matcher) search(f *form, tree *syntax.Tree) iter.Seq[syntax.Node] {
	m.form = f
	m.places = make([]run, f.root.Tree.Size())
	return func(yield func(syntax.Node) bool) {
		for id := tree.Size() - 1; id > 0; id-- {
			parent := tree.Node(syntax.NodeID(id))
			canHold := !f.isRun() || holdsStatements(parent)
			if canHold && !yield(parent) {
				return
			}
		}
	}
}

// inOrder sorts matches by their places, outer ones first, and keeps the first of those that have one place.
func inOrder(found []*Match) []*Match {
	slices.SortStableFunc(found, func(a, b *Match) int {
		return cmp.Or(cmp.Compare(a.span.Start, b.span.Start), cmp.Compare(b.span.End, a.span.End))
	})
	return slices.CompactFunc(found, func(a, b *Match) bool { return a.span == b.span })
}

// A matcher fits one form to code, and backtracks. Each method takes the rest of the match as the function next,
// and tries another way if that fails. For `f($$$A, 0)`, $$$A takes no argument, then one, and so on.
type matcher struct {
	Match
	pattern    *Pattern
	analysesOf func(syntax.Node) []*model.File
	// ignoresNames lets any name stand for one that matches by meaning, since it may be an alias.
	ignoresNames bool
	// file is the analysis that is being tried, or nil.
	file  *model.File
	steps int
}

// matchAt returns the match at the start of code, having tried each analysis of it, or nil.
func (m *matcher) matchAt(code run) *Match {
	node := code.first()
	if !m.mayStartAt(node) {
		return nil
	}
	files := m.analysesOf(node)
	if len(files) == 0 && m.matchIn(nil, code) {
		return m.copyOfMatch()
	}
	var match *Match
	for _, file := range files {
		if !m.matchIn(file, code) {
			continue
		}
		if match == nil {
			match = m.copyOfMatch()
		}
		if slices.EqualFunc(match.places, m.places, func(a, b run) bool { return slices.Equal(a.ids, b.ids) }) {
			match.Files = append(match.Files, file)
			match.Untyped = cmp.Or(match.Untyped, m.Untyped)
		}
	}
	if match != nil {
		match.IsDisputed = len(match.Files) < len(files)
	}
	return match
}

func (m *matcher) mayStartAt(node syntax.Node) bool {
	return node.Exists() && (m.form.isRun() || m.couldStart(m.form.root.At(0), node))
}

func (m *matcher) copyOfMatch() *Match {
	return &Match{Untyped: m.Untyped, form: m.form, span: m.code().span(), places: slices.Clone(m.places)}
}

// matchIn reports whether the form fits the start of code in one analysis.
func (m *matcher) matchIn(file *model.File, code run) bool {
	m.file = file
	if !m.ignoresNames && !m.form.isRun() && isLoneVariable(m.form.root.At(0)) && !isValue(file, code.first()) {
		return false
	}
	clear(m.places)
	return m.list(childrenOf(m.form.root), code, func(rest run) bool {
		m.places[m.form.root.ID] = code.slice(0, len(code.ids)-len(rest.ids))
		takesAll := isSequence(m.form.root.At(m.form.root.Len() - 1))
		return !m.code().isEmpty() && (!takesAll || len(rest.ids) == 0) && m.meetsTextConstraints() && m.meetsConstraints()
	})
}

func (m *matcher) couldStart(item, node syntax.Node) bool {
	switch kind := node.Kind(); {
	case m.form.paths[item.ID] != nil:
		return (kind == syntax.KindIdent || kind == syntax.KindMember) && !isLabel(node)
	case isLoneVariable(item):
		return isExpression(kind) && kind != syntax.KindParen && !isLabel(node)
	case selectsFromVariable(item):
		return kind == syntax.KindMember || kind == syntax.KindIdent
	default:
		return kind == item.Kind() && (node.Op() == item.Op() || kind.IsDeclaration()) && (kind != syntax.KindLiteral || !isLabel(node))
	}
}

func isLoneVariable(item syntax.Node) bool {
	return item.Kind() == syntax.KindIdent && variable(item) != ""
}

// isValue reports whether an expression of a file has a type, and is no type's name.
func isValue(file *model.File, node syntax.Node) bool {
	if file == nil || file.TypeOf(node) == nil {
		return false
	}
	symbol := file.SymbolOf(node).Resolved()
	return symbol == nil || !symbol.Kind.IsType() && symbol.Kind != model.Namespace
}

// list matches items against the start of code, and gives next the rest.
func (m *matcher) list(items, code run, next func(rest run) bool) bool {
	if len(items.ids) == 0 {
		return next(code)
	}
	item := items.first()
	later := items.slice(1, len(items.ids))
	if !isSequence(item) {
		return len(code.ids) > 0 && m.node(item, code.slice(0, 1), func() bool {
			return m.list(later, code.slice(1, len(code.ids)), next)
		})
	}
	for length := 0; length <= len(code.ids) && m.steps <= MaxSteps; length++ {
		if len(later.ids) > 0 {
			m.steps++
		}
		if m.bind(item, code.slice(0, length)) && m.list(later, code.slice(length, len(code.ids)), next) {
			return true
		}
	}
	return false
}

// node matches one node of the form against one of the code. Either may be absent.
func (m *matcher) node(written syntax.Node, code run, next func() bool) bool {
	node := code.first()
	whole := func(rest run) bool { return len(rest.ids) == 0 && next() }
	switch {
	case written.Kind() == syntax.KindList && (!node.Exists() || node.Kind() == syntax.KindList):
		m.places[written.ID] = code
		return m.list(childrenOf(written), childrenOf(node), whole)
	case !written.Exists() || !node.Exists():
		return written.Exists() == node.Exists() && next()
	case variable(written) != "":
		return m.bind(written, code) && next()
	}
	for node.Kind() == syntax.KindParen && written.Kind() != syntax.KindParen {
		code = childrenOf(node)
		node = code.first()
	}
	m.places[written.ID] = code
	if name := m.form.paths[written.ID]; name != nil {
		isAnyName := m.ignoresNames && lastName(node).Kind() == syntax.KindIdent
		return (isAnyName || name.matches(m.file, node)) && next()
	}
	if selectsFromVariable(written) && node.Kind() == syntax.KindIdent {
		return m.bareMember(written, code, next)
	}
	isOptional := selectsFromVariable(written) && node.Kind() == syntax.KindMember && node.Op() == syntax.QuestionDot
	if !isOptional && !sameHeader(written, node) {
		return false
	}
	items := childrenOf(written)
	parts := childrenOf(node)
	if written.Kind().IsDeclaration() && !written.Annotations().Exists() {
		items = items.slice(1, len(items.ids))
		parts = parts.slice(1, len(parts.ids))
	}
	return m.list(items, parts, whole)
}

// sameHeader compares all but the children. A declaration with no visibility matches any.
func sameHeader(written, node syntax.Node) bool {
	kind := written.Kind()
	switch {
	case kind != node.Kind() || written.Flags() != node.Flags():
		return false
	case written.Op() != node.Op() && (!kind.IsDeclaration() || written.Op() != syntax.NoToken):
		return false
	case kind == syntax.KindIf && written.Token().Kind != node.Token().Kind:
		return false
	case written.Len() == 0 && node.Len() == 0 && saysMoreThanItsParts(kind):
		return sameTokens(written, node)
	}
	return !saysMoreThanItsParts(kind) || slices.Equal(ownWords(written), ownWords(node))
}

// bind lets a variable stand for code, which must equal what it stood for before.
func (m *matcher) bind(written syntax.Node, code run) bool {
	m.places[written.ID] = code
	name := variable(written)
	parent := written.Parent()
	if parent.Kind() == syntax.KindMember && parent.Op() != syntax.ColonColon && parent.Operand() == written && code.self == nil {
		// `$S.size()` is about values, and `math.size()` has none.
		if symbol := symbolOf(m.file, code.first()).Resolved(); symbol != nil && symbol.Kind == model.Namespace {
			return false
		}
	}
	first := m.form.uses[name][0]
	if first == written || isAnonymous(name) {
		return true
	}
	return sameCode(m.places[first.ID], code)
}

// sameCode reports whether two runs of one tree are equal but for white space, comments and outer parentheses.
func sameCode(earlier, code run) bool {
	if earlier.self != nil || code.self != nil {
		return earlier.receiverText() == code.receiverText()
	}
	return slices.EqualFunc(earlier.ids, code.ids, func(a, b syntax.NodeID) bool {
		return sameTokens(code.tree.Node(a).Unparen(), code.tree.Node(b).Unparen())
	})
}

func (m *matcher) meetsConstraints() bool {
	m.Untyped = syntax.Node{}
	for name, constraint := range m.pattern.constraints {
		uses := m.form.uses[name]
		if m.file == nil || uses == nil {
			continue
		}
		node, t := m.valueOf(uses[0])
		if t != nil && !m.meets(constraint, t, uses) {
			return false
		}
		if t == nil && (!m.Untyped.Exists() || node.ID < m.Untyped.ID) {
			m.Untyped = node
		}
	}
	return true
}

// valueOf returns the code of a variable, and its type. For a receiver that is not written, the code is the member's name.
func (m *matcher) valueOf(use syntax.Node) (syntax.Node, *model.Type) {
	code := m.places[use.ID]
	if code.self != nil {
		return m.places[use.Parent().ID].first(), code.self.typ
	}
	return code.first(), typeOf(m.file, code.first())
}

// meets reports whether a variable with the given uses meets a constraint, if its code has the type t.
func (m *matcher) meets(constraint *form, t *model.Type, uses []syntax.Node) bool {
	if constraint.isExact {
		return m.pattern.isType(constraint, constraint.root.At(0), t)
	}
	var members []*model.Symbol
	for _, use := range uses {
		if use.Parent().Kind() != syntax.KindMember {
			return m.pattern.admits(constraint, t, false)
		}
		members = append(members, m.file.SymbolOf(m.places[use.Parent().ID].first()))
	}
	return m.pattern.admits(constraint, t, true) || m.pattern.admitsReceiver(constraint, t, members)
}

func typeOf(file *model.File, node syntax.Node) *model.Type {
	node = node.Unparen()
	if t, symbol := file.TypeOf(node), file.SymbolOf(node); t != nil || symbol == nil {
		return t
	}
	return file.SymbolOf(node).Type
}
