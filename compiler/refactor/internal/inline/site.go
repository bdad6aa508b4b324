package inline

import (
	"cmp"
	"fmt"
	"slices"

	"ex/compiler/internal/compose"
	"ex/compiler/internal/layout"
	"ex/compiler/model"
	"ex/compiler/refactor/internal/order"
	"ex/compiler/refactor/internal/reach"
	"ex/compiler/source"
	"ex/compiler/syntax"
)

// A Use is a call of the function, or the name of the constant with its qualifier.
type Use struct {
	Node syntax.Node
	// Files are the analyses that compile it.
	Files []*model.File
	// Caution counts the tries whose result was not as meant. After one, more values get a cast or a variable.
	Caution int
}

// An Inliner writes a body at some of its uses, of which none lies within another.
type Inliner struct {
	*Body
	*judge
	language model.Language
	plan     *reach.Plan
}

// NewInliner returns one for a single set of edits, given all the uses. It adds to the plan what the body's names need.
func (b *Body) NewInliner(plan *reach.Plan, uses []Use) *Inliner {
	j := newJudge(b.language)
	isInert := !j.acts(b.files, b.value) && len(b.statements) == 0
	for _, use := range uses {
		j.inert[use.Node] = isInert
	}
	return &Inliner{b, j, b.language, plan}
}

// A site is the work on one use.
type site struct {
	*Inliner
	Use
	place reach.Place
	// dropsValue says that the value is left out, since it does nothing and is not used.
	dropsValue bool
	// prelude are the statements that go in front of that of the use, and early the code that they evaluate before its time.
	prelude []compose.Code
	early   []syntax.Node
	// changes are those to the body's code.
	changes []compose.Change
	// obstacle is the first that was met in writing.
	obstacle string
}

// Inline returns the changes for one use, of which the last replaces it. If it cannot be inlined, the obstacle says why.
func (i *Inliner) Inline(use Use) (changes []compose.Change, obstacle string) {
	s := &site{Inliner: i, Use: use, place: reach.PlaceOf(use.Files[0], use.Node)}
	isDiscarded := i.language.IsDiscarded(use.Node)
	s.dropsValue = isDiscarded && s.value.Exists() && !s.acts(s.files, s.value) && !s.MayFail(s.files, s.value) && s.isStatement()
	if obstacle := s.obstacleAround(isDiscarded); obstacle != "" {
		return nil, obstacle
	}
	if !s.isConstant() {
		s.passArguments()
	}
	s.renameLocals()
	carried, obstacle := s.carry(s.code)
	s.changes = append(s.changes, carried...)
	s.fail("%s", obstacle)
	if len(s.statements) > 0 {
		s.prelude = append(s.prelude, s.copyOf(s.statementsSpan()))
		s.early = append(s.early, s.Node)
	}
	if !s.value.Exists() || s.dropsValue {
		return s.replaceStatement(), s.obstacle
	}
	replacement := reach.Replace(s.Node, s.result(isDiscarded).at(s.language, s.Node))
	if s.dropsValue && !s.isStatement() {
		return nil, "its value is not used, and no statement can stand here"
	}
	if s.dropsValue {
		return s.replaceStatement(), s.obstacle
	}
	if len(s.prelude) == 0 {
		return []compose.Change{replacement}, s.obstacle
	}
	statement, obstacle := s.StatementFor(s.Files, s.Node, s.early)
	if obstacle != "" {
		return nil, "it needs statements before its own, and " + obstacle
	}
	return []compose.Change{order.Before(statement, s.prelude), replacement}, s.obstacle
}

func (s *site) fail(format string, args ...any) {
	s.obstacle = cmp.Or(s.obstacle, fmt.Sprintf(format, args...))
}

func (s *site) isStatement() bool {
	statement, obstacle := s.StatementFor(s.Files, s.Node, nil)
	return obstacle == "" && statement == s.Node
}

// obstacleAround returns what is wrong with the place of the use.
func (s *site) obstacleAround(isDiscarded bool) string {
	isGeneric := false
	isInside := s.insider == nil
	for outer := s.Node.Parent(); outer.Exists(); outer = outer.Parent() {
		if outer.Kind() == syntax.KindMacro {
			return "it is in a macro"
		}
		isGeneric = isGeneric || outer.TypeParams().Exists()
		isInside = isInside || outer == s.insider.Parent.Node()
	}
	needsStorage := func(file *model.File) bool { return s.rules.NeedsStorage(file, s.Node) }
	switch {
	case !isInside:
		return fmt.Sprintf("only code in `%s` can name `%s` as the function does", s.insider.Parent.Name, s.insider.Name)
	case isGeneric && s.hasPatterns:
		return "in generic code, a pattern's variables select by other rules"
	case s.hasLooseComment():
		return "a comment in it would be lost"
	case !s.value.Exists() && (!isDiscarded || !s.isStatement()), s.isVoid && !isDiscarded:
		return "the function has only statements, and this is part of a larger piece of code"
	case s.isVoid && !s.isStatement() && s.hasTemporary(s.files[0], s.value):
		return "a destructor would run at another time"
	case s.isConstant() && slices.ContainsFunc(s.Files, needsStorage):
		return "it needs the constant's storage, and not only its value"
	case s.isConstant() && contains(s.value, s.rules.HasIdentity) && s.Node.Parent().Kind() == syntax.KindBinary:
		return "a copy of the value could have another address"
	}
	return ""
}

// hasLooseComment reports whether the use has a comment that lies in none of its arguments.
func (s *site) hasLooseComment() bool {
	count := func(node syntax.Node) int { return len(node.Tree.CommentsIn(node.Span().Start, node.Span().End)) }
	loose := count(s.Node)
	for node := range s.Node.Args().Children() {
		loose -= count(node)
	}
	return loose > 0
}

// carry returns the changes that the names in a part of the declaration need at the use.
func (s *site) carry(node syntax.Node) (changes []compose.Change, obstacle string) {
	for _, file := range s.files {
		mended, failure := s.plan.Carry(file, node, s.place)
		changes = append(changes, mended...)
		obstacle = cmp.Or(obstacle, failure)
	}
	return changes, obstacle
}

// carried returns a part of the function's signature as it is written at the use.
func (s *site) carried(node syntax.Node) compose.Code {
	changes, obstacle := s.carry(node)
	s.fail("%s", obstacle)
	return compose.CopyWith(node.Span(), changes)
}

// copyOf returns some of the body's code as it is written at the use.
func (s *site) copyOf(code source.Span) compose.Code {
	return compose.CopyWith(code, slices.Concat(s.changes, compose.Shift(s.code.Tree, code, layout.At(s.Node.Span()))))
}

// statementsSpan returns the place of the body's statements, with the comments before, between and after them.
func (s *site) statementsSpan() source.Span {
	tree := s.code.Tree
	last := s.statements[len(s.statements)-1]
	at := layout.WithComments(s.statements[0], last)
	if comments := tree.CommentsIn(s.code.Span().Start, at.Start); len(comments) > 0 {
		at.Start = comments[0].Start
	}
	if comments := tree.CommentsIn(at.End, tree.Tokens[tree.TokenAt(at.End)].Start); len(comments) > 0 {
		at.End = layout.CommentEnd(tree, comments[len(comments)-1])
	}
	endsInComment := len(tree.CommentsIn(last.Span().End, at.End)) > 0
	if !endsInComment {
		at.End = last.Span().End // without its semicolon
	}
	if endsInComment && !s.isOnItsOwnLines() {
		s.fail("the function's last comment would hide the rest of this line")
	}
	return at
}

// isOnItsOwnLines reports whether new lines can stand before the use's statement, and after it if it is replaced whole.
func (s *site) isOnItsOwnLines() bool {
	statement, _ := s.StatementFor(s.Files, s.Node, nil)
	next := statement.Tree.Tokens[statement.Last()+1]
	endsLine := next.AfterNewline || next.Kind == syntax.EOF || s.value.Exists() && !s.dropsValue
	return endsLine && (statement.First() == 0 || statement.Token().AfterNewline) && statement.Token().Kind.IsWord()
}

// freshName returns a name for a variable that neither the code around the use nor the body needs.
func (s *site) freshName(wanted string) string {
	return s.FreshName(s.Node, wanted, func(word string) bool { return s.words[word] })
}

func (s *site) renameLocals() {
	for _, names := range s.locals {
		fresh := s.freshName(names[0].Text())
		for _, name := range names {
			s.changes = append(s.changes, reach.Replace(name, compose.Respell(name.Span(), fresh)))
		}
	}
}

// replaceStatement returns the change for a use that gives no value.
func (s *site) replaceStatement() []compose.Change {
	if len(s.prelude) == 0 {
		return []compose.Change{{At: layout.WholeLines(s.Node.Span())}}
	}
	last := len(s.prelude) - 1
	code := compose.Join(order.Before(s.Node, s.prelude[:last]).Code, s.prelude[last])
	return []compose.Change{{At: s.Node.Span(), Code: code}}
}

// declare adds a variable to the prelude. It gets a written type if its value has to be converted.
func (s *site) declare(name compose.Code, isMutable bool, written syntax.Node, c conversion, value compose.Code) {
	code := compose.Join(compose.Text(s.rules.Variable("", isMutable)), name)
	if c.isNeeded {
		code = compose.Join(code, compose.Text(s.rules.TypeSeparator()), s.carried(written))
	}
	s.prelude = append(s.prelude, compose.Join(code, compose.Text(" = "), value))
}

// result returns the code that takes the place of the use.
func (s *site) result(isDiscarded bool) operand {
	value := s.value.Unparen()
	result := operand{code: s.copyOf(value.Span()), shape: value}
	if index := slices.IndexFunc(s.changes, func(change compose.Change) bool { return change.At == value.Span() }); index >= 0 {
		result.shape = s.language.ParseFragment(source.NewFile("", result.code.String()), model.ExpressionFragment).Root().At(0)
	}
	isCall := value.Kind() == syntax.KindCall && result.shape == value
	if s.isVoid || isDiscarded && isCall {
		return result
	}
	c := s.conversionOf(s.files, value, s.resultOf)
	isReference := c.to.Underlying().Kind() == model.ReferenceType
	isTyped := s.isTypedPlace(s.Files, s.Node)
	needsStorage := func(file *model.File) bool { return s.rules.NeedsStorage(file, s.Node) }
	switch {
	case isDiscarded, !isCall && slices.ContainsFunc(s.Files, needsStorage), s.isCrowded(isCall):
	case isReference && !isCall && !isTyped && !isSelectedFrom(s.Node), s.Caution > 0 && c.cast == "":
	case !c.isNeeded || isTyped && s.Caution == 0:
		return result
	case c.cast != "":
		return s.cast(result, c, s.writtenResult())
	}
	if s.isConstant() || isReference || s.rules.HasDestructor(c.to) || !s.writtenResult().Exists() {
		s.fail("the value would need a variable of its type here")
		return result
	}
	name := compose.Text(s.freshName("result"))
	s.declare(name, false, s.writtenResult(), c, result.code)
	s.early = append(s.early, s.Node)
	s.dropsValue = isDiscarded
	return operand{code: name}
}

// isCrowded reports whether the value would be evaluated along with other code that it can affect, or that can affect it.
// A call is evaluated as a whole, but the parts of an expression need not be:
//
//	count() + next() → total + next() // which may read total after the call
func (s *site) isCrowded(isCall bool) bool {
	acts := func(node syntax.Node) bool { return s.acts(s.Files, node) }
	hasOperandThatActs := false
	for part := range s.value.Unparen().Children() {
		hasOperandThatActs = hasOperandThatActs || s.acts(s.files, part)
	}
	switch {
	case s.isConstant():
		return false
	case hasOperandThatActs || !isCall && s.acts(s.files, s.value):
		return s.hasUnordered(s.Node, func(other syntax.Node) bool { return acts(other) || !isCall && s.isChangedBy(s.Files, other, s.Node) })
	}
	reads := s.readsState(s.files, s.value) || !isCall && s.readsState(s.Files, s.Node)
	return reads && s.hasUnordered(s.Node, acts)
}
