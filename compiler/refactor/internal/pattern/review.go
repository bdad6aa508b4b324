package pattern

import (
	"slices"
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

// An extract is a range of an edit's text. A review finds its tokens in the result.
type extract struct {
	start, end int
	tokens     tokenRange
}

func (e extract) contains(other extract) bool { return e.start <= other.start && other.end <= e.end }

// A shape is a range of an edit's text that has to parse as one node.
type shape struct {
	site
	extract
	parent syntax.Kind
	// hasParens says that it was put in parentheses, and isValue that it can be.
	hasParens, isValue bool
}

// A writtenName is a range of an edit's text that has to mean what a path does.
type writtenName struct {
	site
	extract
	path *path
}

// Review reports whether the last edits came out as meant. If not, the next will differ.
func (r *Rewrite) Review(result Result) (good bool) {
	r.reviews++
	nodes := r.nodesOf(result)
	good = true
	for index, rendering := range r.renderings {
		if rendering == nil {
			continue
		}
		for _, s := range rendering.shapes {
			node := nodes.at(s.tokens)
			if parent := node.Parent().Kind(); node.Exists() && (parent == s.parent || !isOperation(parent)) {
				continue
			}
			r.mend(s, result, result.Start(index)+uint32(s.start))
			good = false
			if r.reviews <= carefulReviews {
				break
			}
		}
	}
	if !good {
		return false
	}
	for _, rendering := range r.renderings {
		if rendering == nil {
			continue
		}
		for _, name := range rendering.names {
			node := nodes.at(name.tokens)
			isAmiss := func(file *model.File) bool { return !r.reviewName(name, node, file) }
			if node.Exists() && slices.ContainsFunc(result.AnalysesOf(node), isAmiss) {
				good = false
			}
		}
	}
	return good && r.reviewMeanings(result, nodes)
}

// reviewMeanings reports whether the new code, whose names are right, calls and computes as the old code did.
func (r *Rewrite) reviewMeanings(result Result, nodes *nodeTable) (good bool) {
	good = true
	for edit, rendering := range r.renderings {
		if rendering == nil {
			continue
		}
		stands := true
		for _, written := range rendering.matches {
			start := result.Start(edit)
			own := nodes.within(written, start)
			if harm := r.miscompiled(own...); harm != "" {
				r.skip(written.match, "the rewrite would %s", harm)
				stands = false
				continue
			}
			stands = r.reviewCalls(written, start, result, own) && stands
		}
		good = stands && r.reviewValues(rendering, result, nodes) && good
	}
	return good
}

// isOperation reports whether a node of this kind can take in the code next to it.
func isOperation(kind syntax.Kind) bool {
	switch kind {
	case syntax.KindUnary, syntax.KindBinary, syntax.KindMember, syntax.KindCall, syntax.KindIndex, syntax.KindCast:
		return true
	}
	return false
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
	if symbol != nil && name.path.matches(file, node) {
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
