package migrate

// This file compares the code of the two releases. It reads tokens, and has no body checked.

import (
	"slices"
	"strconv"
	"strings"

	"ex/compiler/model"
	"ex/compiler/syntax"
	"ex/transformers/api/internal/compare"
	"ex/transformers/api/internal/listing"
)

// A numbering says what stands for a parameter in a fingerprint.
type numbering uint8

const (
	byFirstUse numbering = iota // the same however the parameters are named or ordered
	byPosition                  // the same however they are named
	byName                      // the same however they are ordered
)

// bodyOf returns the body of a function, or an absent node.
func bodyOf(e *listing.Entry) syntax.Node {
	if e.Symbol == nil || !e.Kind.IsCallable() {
		return syntax.Node{}
	}
	return e.Symbol.Node().Body()
}

// tokensOf returns those of some code, without the semicolons that a layout may or may not have.
func tokensOf(code syntax.Node) []syntax.Token {
	tokens := slices.Clone(code.Tree.Tokens[code.First() : code.Last()+1])
	return slices.DeleteFunc(tokens, func(token syntax.Token) bool { return token.Kind == syntax.Semicolon })
}

// fingerprint returns a function's body in a form that stays the same when its variables are renamed,
// or the declarations that it uses are. It is "" if there is no body, or an empty one.
//
//	func twice(n : int) : int { var sum = add(n, n); return sum }    // { var #0 = add ( #1 , #1 ) return #0 }
func (m *Migration) fingerprint(function *model.Symbol, isOld bool, params numbering) string {
	if function == nil || !function.Kind.IsCallable() {
		return ""
	}
	body := function.Node().Body()
	if !body.Exists() || body.Kind() == syntax.KindBlock && body.Len() == 0 {
		return ""
	}
	spellings := map[string]string{function.Name: "#self"}
	isVariable := map[string]bool{}
	body.Walk(func(node syntax.Node) bool {
		if kind := node.Kind(); (kind == syntax.KindVarDecl || kind == syntax.KindParam) && node.Name().Exists() {
			isVariable[node.Name().Text()] = true
		}
		return true
	})
	for position, param := range writtenParams(function) {
		switch params {
		case byFirstUse:
			isVariable[param.Name] = true
		case byPosition:
			spellings[param.Name] = "#p" + strconv.Itoa(position)
		case byName:
			spellings[param.Name] = param.Name
		}
	}
	var text strings.Builder
	variables := 0
	previous := syntax.Token{}
	for _, token := range tokensOf(body) {
		word := body.Tree.Text(token)
		isSelected := previous.Kind == syntax.Dot
		previous = token
		if token.Kind == syntax.Identifier && isVariable[word] && !isSelected && spellings[word] == "" {
			spellings[word] = "#" + strconv.Itoa(variables)
			variables++
		}
		switch {
		case token.Kind != syntax.Identifier:
		case spellings[word] != "" && (!isSelected || word == function.Name):
			word = spellings[word]
		case isOld:
			word = m.renamedWord(word)
		}
		text.WriteString(word)
		text.WriteByte(' ')
	}
	return text.String()
}

// renamedWord returns the new name of what the old release calls by a word, if that is known and the word is gone.
func (m *Migration) renamedWord(word string) string {
	if m.current.declares(word) {
		return word
	}
	if m.renamedCount != len(m.successors) {
		m.renamedCount = len(m.successors)
		m.renamedWords = map[string]string{}
		for old, name := range m.successors {
			_, was := m.before.Split(old.Name)
			_, is := m.before.Split(name)
			if earlier, isTaken := m.renamedWords[was]; isTaken && earlier != is {
				is = was // two declarations had the word, and have gone different ways
			}
			m.renamedWords[was] = is
		}
	}
	if renamed, isRenamed := m.renamedWords[word]; isRenamed {
		return renamed
	}
	return word
}

// writtenParams returns the parameters for which a call writes arguments.
func writtenParams(function *model.Symbol) []*model.Symbol {
	params := function.Params()
	return params[len(params)-min(len(params), len(function.Type.Params())):]
}

// isReordered reports whether a function has the same parameters in another order, and a body that uses them as before.
// If the body has changed places with them, they have only been renamed:
//
//	func sub(a : int, b : int) : int { return a - b }
//	func sub(b : int, a : int) : int { return a - b }    // reordered
//	func sub(b : int, a : int) : int { return b - a }    // renamed
func (m *Migration) isReordered(old, current *listing.Entry) bool {
	if len(old.Params) < 2 || !bodyOf(old).Exists() || !bodyOf(current).Exists() {
		return false
	}
	was, is := paramNames(old), paramNames(current)
	if slices.Equal(was, is) || !slices.Equal(slices.Sorted(slices.Values(was)), slices.Sorted(slices.Values(is))) {
		return false
	}
	return m.fingerprint(old.Symbol, true, byName) == m.fingerprint(current.Symbol, false, byName) &&
		m.fingerprint(old.Symbol, true, byPosition) != m.fingerprint(current.Symbol, false, byPosition)
}

// isOnlyRenamed reports whether the body of a function does with each position what it did, though not with each name.
func (m *Migration) isOnlyRenamed(old, current *listing.Entry) bool {
	return m.old != nil && m.fingerprint(old.Symbol, true, byPosition) == m.fingerprint(current.Symbol, false, byPosition) &&
		m.fingerprint(old.Symbol, true, byName) != m.fingerprint(current.Symbol, false, byName)
}

// paramNames returns the names of the parameters that a call writes, or nil if they are not known.
func paramNames(e *listing.Entry) (names []string) {
	if e.Symbol != nil {
		for _, param := range writtenParams(e.Symbol) {
			names = append(names, param.Name)
		}
		return names
	}
	for _, param := range e.Written() {
		if param.Name == "" {
			return nil
		}
		names = append(names, param.Name)
	}
	return names
}

// A replacement is a name that stands in the new code where another stood in the old.
type replacement struct{ old, current string }

// replacedWords returns what has taken the place of some names, in the declarations that both releases have.
// A name has taken another's place if it is new to the declaration, and stands between the same tokens.
func (m *Migration) replacedWords(isWanted func(word string) bool) (found []replacement) {
	for _, symbol := range m.old.Symbols {
		if !symbol.Kind.IsCallable() && symbol.Kind < model.Variable || !symbol.Node().Kind().IsDeclaration() {
			continue
		}
		was := surroundings(symbol.Node(), func(word string) bool { return word != symbol.Name && isWanted(word) })
		if len(was) == 0 {
			continue
		}
		old := wordsOf(symbol.Node())
		for _, counterpart := range m.counterparts(symbol) {
			current := wordsOf(counterpart.Node())
			is := surroundings(counterpart.Node(), func(word string) bool { return !old[word] })
			for around, words := range was {
				gone := slices.DeleteFunc(slices.Clone(words), func(word string) bool { return current[word] })
				// Of several between the same tokens, each is replaced in turn.
				for index := 0; len(gone) == len(is[around]) && index < len(gone); index++ {
					found = append(found, replacement{gone[index], is[around][index]})
				}
			}
		}
	}
	return found
}

// counterparts returns the declarations of the new release that an old one has become, public or not.
func (m *Migration) counterparts(symbol *model.Symbol) []*model.Symbol {
	return slices.DeleteFunc(slices.Clone(m.current.named(m.successorOf(symbol))), func(other *model.Symbol) bool {
		return other.Kind != symbol.Kind
	})
}

// successorOf returns the name that an old declaration has in the new release, as far as that is known.
func (m *Migration) successorOf(symbol *model.Symbol) string {
	name := m.old.DeclaredName(symbol)
	if successor, isRenamed := m.successors[compare.IdentityOf(&listing.Entry{Name: name, Kind: symbol.Kind})]; isRenamed {
		return successor
	}
	owner, last := m.before.Split(name)
	return m.before.Join(m.Name(owner), last)
}

func wordsOf(code syntax.Node) map[string]bool {
	words := map[string]bool{}
	for _, token := range code.Tree.Tokens[code.First() : code.Last()+1] {
		if token.Kind == syntax.Identifier {
			words[code.Tree.Text(token)] = true
		}
	}
	return words
}

// surroundings returns the names in some code that pass a test, in order, by the kinds of the tokens before and after them.
func surroundings(code syntax.Node, isWanted func(word string) bool) (found map[[2]syntax.TokenKind][]string) {
	tokens := code.Tree.Tokens
	for id := code.First() + 1; id <= code.Last(); id++ {
		if tokens[id].Kind != syntax.Identifier {
			continue
		}
		word := code.Tree.Text(tokens[id])
		around := [2]syntax.TokenKind{tokens[id-1].Kind, tokens[id+1].Kind}
		if id == code.Last() {
			around[1] = syntax.Semicolon // what follows is another declaration's
		}
		if isWanted(word) && !slices.Contains(found[around], word) {
			if found == nil {
				found = map[[2]syntax.TokenKind][]string{}
			}
			found[around] = append(found[around], word)
		}
	}
	return found
}
