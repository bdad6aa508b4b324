package soundness

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
)

// The marks around a part of a program and its edit: ⟦original¦edited⟧. The original can have edits of its own.
const (
	editStart, editMiddle, editEnd = '⟦', '¦', '⟧'
)

// editable returns some code together with an edit of it, which probably breaks a rule.
func (g *generator) editable(original string, edited func() string) string {
	if g.inEdit {
		return original
	}
	g.inEdit = true
	defer func() { g.inEdit = false }()
	return string(editStart) + original + string(editMiddle) + g.nested(edited) + string(editEnd)
}

// replaceable is like editable for an edit that is already written.
func (g *generator) replaceable(original, edited string) string {
	return g.editable(original, func() string { return edited })
}

// A Program is a well-typed program with its edits. It gives txtar archives, which start at main.xan.
type Program struct{ text string }

// Original returns the program without an edit.
func (p Program) Original() string { return withKit(p.with(-1)) }

// Edited returns the program with a small random edit: one that the generator has noted, one of the text, or both.
func (p Program) Edited(random *rand.Rand) string {
	noted := random.IntN(strings.Count(p.text, string(editStart)))
	switch random.IntN(6) {
	case 0:
		return withKit(editText(random, p.with(-1)))
	case 1:
		return withKit(editText(random, p.with(noted)))
	}
	return withKit(p.with(noted))
}

func withKit(archive string) string { return "-- kit.xan --\n" + kit + archive + "\n" }

// with returns the text with the edit of the given index, and the original of each other.
func (p Program) with(chosen int) string {
	var text strings.Builder
	var open []int
	count := 0
	// hidden counts the open edits in whose unwanted half the text is.
	hidden := 0
	for _, char := range p.text {
		switch char {
		case editStart:
			open = append(open, count)
			if count == chosen {
				hidden++
			}
			count++
		case editMiddle:
			if open[len(open)-1] == chosen {
				hidden--
			} else {
				hidden++
			}
		case editEnd:
			if open[len(open)-1] != chosen {
				hidden--
			}
			open = open[:len(open)-1]
		default:
			if hidden == 0 {
				text.WriteRune(char)
			}
		}
	}
	return text.String()
}

// editText deletes, copies or moves a statement, or changes a word. It knows nothing of types.
func editText(random *rand.Rand, text string) string {
	all := strings.Split(text, "\n")
	var statements []int
	for index, line := range all {
		isWhole := strings.Count(line, "{") == strings.Count(line, "}") && !strings.Contains(line, "} else {") && !strings.Contains(line, "} catch")
		if isWhole && strings.TrimSpace(line) != "" && !strings.HasPrefix(line, "-- ") && !strings.HasPrefix(line, "import ") {
			statements = append(statements, index)
		}
	}
	position := random.IntN(len(statements))
	index := statements[position]
	nearby := statements[min(max(position+random.IntN(17)-8, 0), len(statements)-1)]
	line := all[index]
	switch random.IntN(5) {
	case 0:
		all[index] = ""
	case 1:
		all = slices.Insert(all, nearby, line)
	case 2:
		all[index] = ""
		all = slices.Insert(all, nearby, line)
	default:
		all[index] = editWord(random, line, all[nearby])
	}
	return strings.Join(all, "\n")
}

// editWord makes a type of a line optional, or puts a word from another line for one of the same sort.
func editWord(random *rand.Rand, line, other string) string {
	word := regexp.MustCompile(`\b[A-Z]\w*\??|\b[a-z]+\d+|\bnone\b`)
	spans := word.FindAllStringIndex(line, -1)
	if spans == nil {
		return line
	}
	span := spans[random.IntN(len(spans))]
	old := line[span[0]:span[1]]
	isType := func(word string) bool { return word[0] <= 'Z' }
	choices := slices.DeleteFunc(word.FindAllString(other, -1), func(word string) bool { return isType(word) != isType(old) })
	if isType(old) {
		choices = append(choices, old+"?", strings.TrimSuffix(old, "?"), "Any")
	} else {
		choices = append(choices, "none")
	}
	return line[:span[0]] + choices[random.IntN(len(choices))] + line[span[1]:]
}
