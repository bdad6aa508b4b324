package assist

import (
	"math/bits"

	"ex/compiler/syntax"
)

const (
	// mentionReach is how many tokens on each side of the cursor are searched for mentions.
	mentionReach = 6000
	// maxContext is how many tokens before a mention are compared with those before the cursor.
	maxContext = 6
)

// A mention says how a name is used near the cursor. Code repeats itself, so that tells much about what comes next.
type mention struct {
	count int
	// distance is the number of tokens to the nearest use.
	distance int
	// context is the most tokens that a use has before it in common with the cursor. Here it is 4 for `append`:
	//
	//	; out.append(a)
	//	; out.ap
	context int
}

// findMentions returns the mentions of the words that suit a pattern, around the name that starts at an offset.
func findMentions(tree *syntax.Tree, start uint32, typed pattern) map[string]mention {
	mentions := map[string]mention{}
	cursor := int(tree.TokenAt(start))
	startsLine := tree.Tokens[cursor].Start == start && tree.Tokens[cursor].AfterNewline
	for index := max(cursor-mentionReach, 0); index < min(cursor+mentionReach, len(tree.Tokens)); index++ {
		token := tree.Tokens[index]
		if !token.Kind.IsWord() || token.Start == start || typed.match(tree.Text(token)) == noMatch {
			continue
		}
		distance := cursor - index
		if distance < 0 {
			distance *= -2 // people write from the top down
		}
		name := tree.Text(token)
		found, isKnown := mentions[name]
		if !isKnown || distance < found.distance {
			found.distance = distance
		}
		found.count++
		found.context = max(found.context, sharedContext(tree.Tokens, index, cursor, startsLine))
		mentions[name] = found
	}
	return mentions
}

// sharedContext counts the tokens that are the same before a and b, of which startsLine describes the second.
// The start of a line counts as one, and ends the run.
func sharedContext(tokens []syntax.Token, a, b int, startsLine bool) (shared int) {
	for ; shared < maxContext && a > 0 && b > 0; shared++ {
		if tokens[a].AfterNewline != startsLine {
			break
		}
		if tokens[a].AfterNewline {
			return shared + 1
		}
		a--
		b--
		startsLine = tokens[b].AfterNewline
		if tokens[a].Kind != tokens[b].Kind || tokens[a].Name() != tokens[b].Name() {
			break
		}
	}
	return shared
}

func (m mention) score() int {
	if m.count == 0 {
		return 0
	}
	recency := max(60-5*bits.Len(uint(m.distance)), 10)
	return recency + 3*bits.Len(uint(m.count)) + 10*m.context
}
