package pattern

import (
	"strings"

	"ex/compiler/model"
	"ex/compiler/syntax"
)

// carefulReviews is how many reviews mend only one place of each edit, since its fault may cause the others.
const carefulReviews = 4

// A repair is what has been done to make a site parse as one piece.
type repair uint8

const (
	noRepair     repair = iota
	parenthesize        // a line end or a neighbouring operator took it apart
	separate            // in parentheses, it continued the statement before it
)

// A shape is a range of an edit's text that has to parse as one node.
type shape struct {
	site
	start, end int
	parent     syntax.Kind
	// hasParens says that it was put in parentheses, and isValue that it can be.
	hasParens, isValue bool
}

// A writtenName is a range of an edit's text that has to mean what a path does.
type writtenName struct {
	site
	start, end int
	path       *path
}

// Review reports whether the last edits came out as meant. If not, the next will differ.
func (r *Rewrite) Review(result Result) (good bool) {
	r.reviews++
	nodes := r.nodesOf(result)
	at := func(edit, start, end int) syntax.Node {
		return result.Tree.Node(nodes[result.tokens(edit, start, end)])
	}
	good = true
	for index, rendering := range r.renderings {
		if rendering == nil {
			continue
		}
		for _, s := range rendering.shapes {
			node := at(index, s.start, s.end)
			if parent := node.Parent().Kind(); node.Exists() && (parent == s.parent || !isOperation(parent)) {
				continue
			}
			r.mend(s, result, result.Start(index)+uint32(s.start))
			if good = false; r.reviews <= carefulReviews {
				break
			}
		}
	}
	if !good {
		return false
	}
	for index, rendering := range r.renderings {
		if rendering == nil {
			continue
		}
		for _, name := range rendering.names {
			if node := at(index, name.start, name.end); node.Exists() && !r.reviewName(name, node, result.AnalysisOf(node)) {
				good = false
			}
		}
	}
	return good
}

// A tokenRange is the tokens from first up to end.
type tokenRange struct{ first, end syntax.TokenID }

// tokens returns the tokens in a range of an edit's text, or none if one reaches out of it.
func (r Result) tokens(edit, start, end int) tokenRange {
	from, to := r.Start(edit)+uint32(start), r.Start(edit)+uint32(end)
	found := tokenRange{r.Tree.TokenAt(from), r.Tree.TokenAt(to)}
	if r.Tree.Tokens[found.first].Start < from || r.Tree.Tokens[found.end].Start < to {
		return tokenRange{}
	}
	return found
}

// isOperation reports whether a node of this kind can take in the code next to it.
func isOperation(kind syntax.Kind) bool {
	switch kind {
	case syntax.KindUnary, syntax.KindBinary, syntax.KindMember, syntax.KindCall, syntax.KindIndex, syntax.KindCast:
		return true
	}
	return false
}

// nodesOf returns the outermost node of the result that each shape and name covers.
func (r *Rewrite) nodesOf(result Result) map[tokenRange]syntax.NodeID {
	nodes := make(map[tokenRange]syntax.NodeID, len(r.renderings))
	// Most nodes start where no range does, and need no lookup.
	starts := make([]bool, len(result.Tree.Tokens))
	want := func(edit, start, end int) {
		key := result.tokens(edit, start, end)
		nodes[key], starts[key.first] = 0, true
	}
	for index, rendering := range r.renderings {
		if rendering == nil {
			continue
		}
		for _, s := range rendering.shapes {
			want(index, s.start, s.end)
		}
		for _, name := range rendering.names {
			want(index, name.start, name.end)
		}
	}
	for id := 1; id < result.Tree.Size()-1; id++ {
		node := result.Tree.Node(syntax.NodeID(id))
		if !starts[node.First()] {
			continue
		}
		key := tokenRange{node.First(), lastToken(node) + 1}
		if found, wanted := nodes[key]; wanted && node.Kind() != syntax.KindBad && (found == 0 || !isList(node)) {
			nodes[key] = node.ID
		}
	}
	return nodes
}

func (r *Rewrite) mend(s shape, result Result, offset uint32) {
	startsLine := result.Tree.Tokens[result.Tree.TokenAt(offset)].AfterNewline
	switch {
	case s.isValue && !s.hasParens:
		r.repairs[s.site] = parenthesize
	case s.isValue && startsLine && r.repairs[s.site] != separate:
		r.repairs[s.site] = separate
	default:
		r.skip(s.match, "the rewrite would not parse as it is meant here")
	}
}

// reviewName reports whether a name of the replacement means the right thing at its place.
func (r *Rewrite) reviewName(name writtenName, node syntax.Node, file *model.File) bool {
	symbol := symbolOf(file, node)
	if file == nil || symbol != nil && name.path.matches(file, node) {
		return true
	}
	full, unique := name.path.qualified(r.template.language)
	if unique && !r.qualified[name.site] && len(name.path.symbols[0].Path()) > len(name.path.names) {
		r.qualified[name.site] = true
		return false
	}
	head := node
	for head.Kind() == syntax.KindMember {
		head = head.Operand()
	}
	hider := file.SymbolOf(head).Resolved()
	if hider == nil || head != node && (hider.Kind == model.Namespace || hider.Kind.IsType()) && symbol == nil {
		return true // nothing hides it: verification reports the error
	}
	if !unique {
		full = strings.Join(name.path.names, r.template.language.Separator())
	}
	r.skip(name.match, "the %s `%s` hides `%s` here", hider.Kind, hider.Name, full).Cause = hider.Span()
	return false
}
