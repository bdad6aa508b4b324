package assist

import (
	"cmp"
	"slices"
	"strings"

	"ex/compiler/model"
	"ex/internal/host"
)

// MaxCandidates is the length of the longest list.
const MaxCandidates = 200

// A Nearness says where a name comes from. Its value is its score.
type Nearness int

// The nearnesses.
const (
	Unlikely Nearness = -40 // allowed here, but rarely meant, such as a constructor after a value
	Imported Nearness = 0
	Keyword  Nearness = 5
	Global   Nearness = 10 // of this module, or inherited
	Member   Nearness = 20
	Local    Nearness = 45
)

// A Fit says how well a type suits a place. Its value is its score.
type Fit int

// The fits.
const (
	Misfit      Fit = -25 // nothing can be made of it here
	Indirect    Fit = 0   // a part of it may suit
	Convertible Fit = 25
	Identical   Fit = 45
)

// Further scores.
const (
	sameFileScore   = 8
	namesakeScore   = 30 // it is named like the parameter or the field that it would fill
	deprecatedScore = -30
	takenScore      = -200 // another arm of the switch has it, which outweighs being mentioned there
	maxLaterScore   = int(Identical) + sameFileScore + namesakeScore + maxTopicScore
)

// A List keeps the likeliest of the candidates that it is given, however many those are.
type List struct {
	pattern  pattern
	place    Place
	file     *model.File
	mentions map[string]mention
	topic    topic
	slot     slot

	kept []ranked
	// names has every name that has been kept, since it hides those that come after it.
	names map[string]bool
	// worst is the last of the list, once any candidate has been dropped.
	worst *ranked
}

type ranked struct {
	host.Candidate
	score int
}

func compareRanks(a, b ranked) int {
	return cmp.Or(cmp.Compare(b.score, a.score), cmp.Compare(len(a.Name), len(b.Name)), strings.Compare(a.Name, b.Name))
}

func newList(prefix string) *List { return &List{pattern: pattern(prefix), names: map[string]bool{}} }

// Prefix returns what has been typed of the name.
func (l *List) Prefix() string { return string(l.pattern) }

// Admits reports whether a name has a chance. It is quick, and spares looking up most names of a large scope.
func (l *List) Admits(name string, near Nearness) bool {
	score, matches := l.scoreOfName(name, near)
	return matches && (l.worst == nil || score+maxLaterScore >= l.worst.score)
}

func (l *List) scoreOfName(name string, near Nearness) (score int, matches bool) {
	match := l.pattern.match(name)
	if match == noMatch {
		return 0, false
	}
	return match + int(near) + l.mentions[name].score(), true
}

// Add offers a candidate. Of two with one name the first counts.
func (l *List) Add(candidate host.Candidate, near Nearness) {
	score, matches := l.scoreOfName(candidate.Name, near)
	if !matches {
		return
	}
	next := ranked{candidate, score + l.scoreOfMeaning(candidate)}
	if l.worst != nil && compareRanks(next, *l.worst) > 0 || l.names[candidate.Name] {
		return
	}
	l.names[candidate.Name] = true
	l.kept = append(l.kept, next)
	if len(l.kept) == 2*MaxCandidates {
		l.trim()
	}
}

// AddKeywords offers the words of a text.
func (l *List) AddKeywords(words string) {
	for word := range strings.FieldsSeq(words) {
		l.Add(host.Candidate{Name: word}, Keyword)
	}
}

func (l *List) scoreOfMeaning(candidate host.Candidate) (score int) {
	symbol := candidate.Symbol.Resolved()
	if symbol != nil && symbol.File == l.file {
		score += sameFileScore
	}
	if symbol != nil && symbol.Is(model.Deprecated) {
		score += deprecatedScore
	}
	if l.slot.taken[candidate.Name] && symbol != nil && !symbol.Kind.IsType() {
		score += takenScore
	}
	if strings.EqualFold(candidate.Name, l.slot.name) {
		score += namesakeScore
	}
	return score + l.topic.score(candidate.Name) + int(l.slot.fit(l.place, symbol, candidate.Type))
}

func (l *List) trim() {
	slices.SortFunc(l.kept, compareRanks)
	if len(l.kept) > MaxCandidates {
		l.kept = l.kept[:MaxCandidates]
		l.worst = new(l.kept[MaxCandidates-1])
	}
}

// best returns the list, and reports whether nothing was dropped from it.
func (l *List) best() (candidates []host.Candidate, isWhole bool) {
	l.trim()
	for _, each := range l.kept {
		candidates = append(candidates, each.Candidate)
	}
	return candidates, l.worst == nil
}
