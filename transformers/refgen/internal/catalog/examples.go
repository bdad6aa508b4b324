package catalog

import (
	"cmp"
	"slices"

	"ex/compiler/model"
	"ex/compiler/syntax"
)

// The size of an example, and how many an item gets.
const (
	maxExampleTokens = 80
	maxExampleBytes  = 400
	maxExampleLines  = 6
	maxExamples      = 2
	// idealExampleTokens is about the length of a line that shows its arguments and what becomes of the result.
	idealExampleTokens = 18
)

// An Example is a run of whole lines, or nearly, that holds a real call.
type Example struct {
	Use
	First, Last syntax.TokenID
}

// Text returns the example's source, from its first token.
func (e Example) Text() string {
	tree := e.File.Tree
	return tree.File.Text[tree.Tokens[e.First].Start:tree.Tokens[e.Last].End()]
}

// Indentation returns the white space that the example's first line starts with.
func (e Example) Indentation() string {
	before := e.File.Tree.File.Text[:e.File.Tree.Tokens[e.First].Start]
	start := len(before)
	for start > 0 && (before[start-1] == ' ' || before[start-1] == '\t') {
		start--
	}
	return before[start:]
}

// AppendExamples appends the calls that show an item best: from its users' side, and of a readable length.
func (i *Item) AppendExamples(examples []Example) []Example {
	if !i.Kind.IsCallable() {
		return examples
	}
	start := len(examples)
	examples = i.appendCalls(examples)
	// An interface's method is mostly called through the types that implement it.
	if len(examples) == start {
		implementers := i.Implementers()
		for _, implementer := range implementers[:min(len(implementers), MaxUses)] {
			examples = implementer.appendCalls(examples)
		}
	}
	cost := func(e Example) int {
		cost := 3 * (int(e.Last-e.First) - idealExampleTokens)
		cost = max(cost, -cost)
		if e.File == i.File {
			cost += 40
		}
		if e.File.Module == i.File.Module {
			cost += 20
		}
		return cost
	}
	found := examples[start:]
	slices.SortStableFunc(found, func(a, b Example) int { return cmp.Compare(cost(a), cost(b)) })
	found = slices.CompactFunc(found, func(a, b Example) bool { return a.Text() == b.Text() })
	return examples[:start+min(len(found), maxExamples)]
}

func (i *Item) appendCalls(examples []Example) []Example {
	for _, use := range i.Uses {
		if use.Role == model.Call || i.Kind == model.Component {
			if example, ok := exampleAt(use); ok {
				examples = append(examples, example)
			}
		}
	}
	return examples
}

// exampleAt widens a use to the start of its line, and to the end of the line on which its brackets close.
func exampleAt(use Use) (Example, bool) {
	tokens := use.File.Tree.Tokens
	e := Example{use, use.Token, use.Token}
	for e.First > 0 && !tokens[e.First].AfterNewline {
		e.First--
		if use.Token-e.First > maxExampleTokens {
			return e, false
		}
	}
	for depth, lines := 0, 1; tokens[e.Last+1].Kind != syntax.EOF && (depth > 0 || !tokens[e.Last+1].AfterNewline); {
		e.Last++
		switch tokens[e.Last].Kind {
		case syntax.LParen, syntax.LBracket:
			depth++
		case syntax.RParen, syntax.RBracket:
			depth = max(depth-1, 0)
		}
		if tokens[e.Last].AfterNewline {
			lines++
		}
		if e.Last-e.First > maxExampleTokens || lines > maxExampleLines {
			return e, false
		}
	}
	return e, len(e.Text()) <= maxExampleBytes && use.File.shows(e.First, e.Last)
}
