package assist

import (
	"iter"

	"ex/compiler/syntax"
)

const (
	// topicReach is how many tokens before the cursor give the topic.
	topicReach = 40
	// minPartLength keeps out parts such as the `t` of `size_t`, and maxPartLength bounds a buffer.
	minPartLength = 2
	maxPartLength = 24

	// nearbyScore is for a part of a name or a string just before the cursor, and ownScore for one of the
	// declarations around it. A part that is neither costs strangeScore, if another part is the declaration's.
	nearbyScore   = 14
	ownScore      = 45
	strangeScore  = -30
	maxTopicScore = 5 * ownScore
)

// A topic has the parts of the names and strings around the cursor, in lower case. A name that shares some is likely next:
//
//	Double(value) => out.ap              // append_double
//	func read_u16() { return st          // stream_read_u16
type topic struct {
	scores map[string]int
	// around has the names of the declarations around the cursor, which would match themselves best.
	around map[string]bool
}

// findTopic reads the tokens before an offset, and the names of the declarations around a node.
func findTopic(node syntax.Node, start uint32) topic {
	found := topic{scores: map[string]int{}, around: map[string]bool{}}
	add := func(name string, score int) {
		for part := range partsOf(name) {
			found.scores[string(part)] = score
		}
	}
	tree := node.Tree
	cursor := int(tree.TokenAt(start))
	for _, token := range tree.Tokens[max(cursor-topicReach, 0):cursor] {
		if token.Kind == syntax.Identifier || token.Kind == syntax.String {
			add(tree.Text(token), nearbyScore)
		}
	}
	for ; node.Exists(); node = node.Parent() {
		if node.Kind().IsDeclaration() {
			add(node.Name().Text(), ownScore)
			found.around[node.Name().Text()] = true
		}
	}
	return found
}

// score counts the parts after the first, which tells little where many names start alike.
func (t topic) score(name string) (score int) {
	if t.around[name] {
		return 0
	}
	isFirst := !isSeparator(name[0]) // the underscores of `__mode_t` are its first part
	strange := 0
	hasOwn := false
	for part := range partsOf(name) {
		if !isFirst {
			found := t.scores[string(part)]
			score += found
			hasOwn = hasOwn || found == ownScore
			if found == 0 {
				strange++
			}
		}
		isFirst = false
	}
	if hasOwn {
		score += strange * strangeScore
	}
	return min(max(score, 0), maxTopicScore)
}

// partsOf yields the words of a name in snake case or camel case. Each is valid until the next.
func partsOf(name string) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		var storage [maxPartLength]byte
		part := storage[:0]
		for index := range len(name) + 1 {
			if index == len(name) || startsWord(name, index) {
				if len(part) >= minPartLength && !yield(part) {
					return
				}
				part = part[:0]
			}
			if index < len(name) && !isSeparator(name[index]) && len(part) < maxPartLength {
				part = append(part, lower(name[index]))
			}
		}
	}
}
