package format

import (
	"ex/compiler/internal/kw"
	"ex/compiler/syntax"
)

const (
	// step is the width of one level of indentation.
	step = 4
	// maxIndent is the deepest indentation. Without it, the result could grow with the square of the file's size.
	maxIndent = 400
)

// A bracket is one that is open. The file itself counts as the outermost.
type bracket struct {
	opener Token
	// outer is the indentation of a line that starts with the closer, and inner that of an item between the two.
	outer, inner int
	// continued is the indentation of the further lines of the current item.
	continued int
}

// An indenter works out the indentation of each line, as it is shown the tokens in order.
type indenter struct {
	ownership
	open []bracket
	// level is the indentation that the current token counts from. That is its line's, until a bracket closes and
	// brings back the level at which it opened. So this block is one step in from `func`, and not from `b`:
	//
	//	func f(a : int,
	//	    b : int) {
	level int
	// levels has the level at each token so far.
	levels []uint16
}

func newIndenter(o ownership) *indenter {
	return &indenter{ownership: o, open: []bracket{{continued: step}}, levels: make([]uint16, len(o.tree.Tokens))}
}

func (in *indenter) innermost() *bracket { return &in.open[len(in.open)-1] }

// levelOf returns the level at which a node starts.
func (in *indenter) levelOf(node syntax.Node) int { return int(in.levels[node.First()]) }

// indentOf returns the indentation of a line that starts with the next token.
func (in *indenter) indentOf(t Token) int { return min(in.unlimitedIndentOf(t), maxIndent) }

func (in *indenter) unlimitedIndentOf(t Token) int {
	around := in.innermost()
	joint := in.joint(t.ID)
	switch {
	case t.ID == 0:
		return 0
	case t.closes(), isLabel(t):
		return around.outer
	case in.followsAnnotation(t):
		return int(in.levels[t.ID-1])
	case in.startsItem(t):
		return around.inner
	case t.Kind == syntax.LBrace && isBody(t):
		return in.levelOfHead(t)
	case resumesStatement(t):
		return in.levelOf(t.Owner)
	case joint.Kind() == syntax.KindBlock: // after `default:`
		return in.levelOf(joint) + step
	case joint.Kind() == syntax.KindList && joint.Parent().Kind() == syntax.KindCase:
		return in.levelOf(joint)
	case t.Previous() == kw.Else:
		return max(in.level+step, around.continued)
	}
	return around.continued
}

// indentOfComment returns the indentation of a comment that has a line to itself, before the next token.
func (in *indenter) indentOfComment(t Token) int {
	if t.closes() {
		return min(in.innermost().inner, maxIndent)
	}
	return in.indentOf(t)
}

// isLabel reports whether a token starts a label among members, such as `private:`.
func isLabel(t Token) bool {
	return t.Kind.IsWord() && t.Owner.Kind() == syntax.KindBlock && t.Next() == syntax.Colon
}

// isBody reports whether a `{` starts the body of a statement, a declaration or a function literal.
func isBody(t Token) bool {
	return t.Owner.Kind() == syntax.KindBlock || t.Owner.Kind() == syntax.KindSwitch
}

// resumesStatement reports whether a keyword lines up with the one that it belongs to, as `else` does with `if`.
// An `if` in the middle of a line has nothing to line up with:
//
//	var sign = if(x < 0) -1
//	    else 1
func resumesStatement(t Token) bool {
	switch {
	case t.Kind == kw.Catch:
		return t.Owner.Kind() == syntax.KindTry
	case t.Kind == kw.While:
		return t.Owner.Kind() == syntax.KindDoWhile
	case t.Kind != kw.Else || t.Owner.Kind() != syntax.KindIf:
		return false
	}
	tokens := t.Owner.Tree.Tokens
	start := t.Owner.First()
	followsBlock := t.Previous() == syntax.RBrace && tokens[t.ID-1].AfterNewline
	return followsBlock || start == 0 || tokens[start].AfterNewline || tokens[start-1].Kind == kw.Else
}

func (in *indenter) followsAnnotation(t Token) bool {
	previous := in.token(t.ID - 1)
	if previous.Kind == syntax.Semicolon && previous.ID > 0 {
		previous = in.token(previous.ID - 1)
	}
	return previous.Owner.Kind() == syntax.KindAnnotation && previous.IsLast()
}

// startsItem reports whether a token is the first of a statement, a declaration or an element, right inside the innermost bracket.
func (in *indenter) startsItem(t Token) bool {
	if len(in.open) == 1 {
		return t.ID == 0 || in.joint(t.ID).Kind() == syntax.KindFile
	}
	opener := in.innermost().opener
	joint := in.joint(t.ID)
	// A list leaves out its brackets, and a separator at its end.
	return joint == opener.Owner || joint.Kind() == syntax.KindList && joint.First() == opener.ID+1
}

// skip moves past code that is kept verbatim, whose brackets do not count.
func (in *indenter) skip(first Token, last syntax.TokenID) {
	first.Kind = syntax.Unexpected
	in.pass(first)
	for id := first.ID; id <= last; id++ {
		in.levels[id] = uint16(in.level)
	}
}

// startLine tells the indenter that the next token is the first of its line.
func (in *indenter) startLine(indent int) { in.level = indent }

// pass moves past a token.
func (in *indenter) pass(t Token) {
	if t.closes() && len(in.open) > 1 {
		in.level = in.innermost().outer
		in.open = in.open[:len(in.open)-1]
	}
	in.levels[t.ID] = uint16(in.level)
	around := in.innermost()
	if !holdsOneValue(around.opener) && in.startsItem(t) {
		around.continued = max(in.level+step, around.inner)
	}
	if !t.opens() {
		return
	}
	outer := in.level
	if t.Kind == syntax.LBrace && isBody(t) && !in.startsItem(t) {
		outer = min(outer, in.levelOfHead(t))
	}
	in.open = append(in.open, bracket{opener: t, outer: outer, inner: outer + step, continued: outer + step})
}

// levelOfHead returns the level of the code whose body a `{` starts. That code can take several lines:
//
//	if ready &&
//	    willing {
func (in *indenter) levelOfHead(brace Token) int {
	if brace.Previous() == kw.Else {
		return int(in.levels[brace.ID-1])
	}
	return in.levelOf(in.joint(brace.ID))
}

// holdsOneValue reports whether a bracket has no list in it. Its lines then need no step to tell items from their further lines.
func holdsOneValue(opener Token) bool {
	if opener.Kind != syntax.LParen && opener.Kind != syntax.LBracket {
		return false
	}
	switch opener.Owner.Kind() {
	case syntax.KindParen, syntax.KindIndex, syntax.KindIf, syntax.KindWhile, syntax.KindDoWhile, syntax.KindSwitch:
		return true
	}
	return false
}
