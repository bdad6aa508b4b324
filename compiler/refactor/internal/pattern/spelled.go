package pattern

import (
	"maps"
	"slices"

	"ex/compiler/syntax"
)

// Words returns what code has to spell in order to match: the pattern's names or, if it has none, its first other word.
func (p *Pattern) Words() []string {
	f := p.forms[0]
	var words []string
	f.root.Walk(func(node syntax.Node) bool {
		if name := f.paths[node.ID]; name != nil {
			words = append(words, name.names[len(name.names)-1])
			return false
		}
		if node.Kind() == syntax.KindIdent && variable(node) == "" {
			words = append(words, node.Text())
		}
		return true
	})
	f.root.Walk(func(node syntax.Node) bool {
		if own := ownWords(node); words == nil && len(own) > 0 && variable(node) == "" {
			words = own[:1]
		}
		return words == nil
	})
	return words
}

// Names returns each name in the pattern, its constraints' types and its surroundings, in order and without the variables.
func (p *Pattern) Names() []string {
	var names []string
	for _, f := range slices.AppendSeq([]*form{p.forms[0]}, maps.Values(p.constraints)) {
		f.root.Walk(func(node syntax.Node) bool {
			if node.Kind() == syntax.KindIdent && variable(node) == "" {
				names = append(names, node.Text())
			}
			return true
		})
	}
	for _, outer := range p.surroundings {
		names = append(names, outer.Names()...)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// ChangesParameters reports whether the pattern has parameters of its own, which a rewrite can then change.
func (p *Pattern) ChangesParameters() bool {
	found := false
	for _, f := range p.forms {
		f.root.Walk(func(node syntax.Node) bool {
			found = found || node.Kind() == syntax.KindFuncDecl || node.Kind() == syntax.KindCaseDecl
			return !found
		})
	}
	return found
}

// Handled returns the names in the matches that the rule deals with: all but those in code that it only carries over.
// In a rewrite of `$R.move($A)` to `$R.move($A, 0)`, that is each `move` that the pattern stands for.
func (r *Rewrite) Handled() []syntax.Node {
	var names []syntax.Node
	for index, m := range r.matches {
		if skip := r.skips[index]; skip != nil && skip.Reason == "" {
			continue
		}
		carried := map[syntax.NodeID]bool{}
		for name := range r.template.readings[m.form].uses {
			for _, use := range m.form.uses[name] {
				for _, id := range m.places[use.ID].ids {
					carried[id] = !isLabel(use) && !isCallee(use)
				}
			}
		}
		for _, node := range m.code().nodes() {
			node.Walk(func(part syntax.Node) bool {
				if part.Kind() == syntax.KindIdent && !carried[part.ID] {
					names = append(names, part)
				}
				return !carried[part.ID]
			})
		}
	}
	return names
}

func isCallee(node syntax.Node) bool {
	return node.Parent().Kind() == syntax.KindCall && node.Parent().Operand() == node
}

// MatchesOutput reports whether the pattern fits the replacement of one of the matches, in the result of the last edits.
func (r *Rewrite) MatchesOutput(p *Pattern, result Result) bool {
	again, _ := p.Find(result.Tree, result.AnalysesOf) // a search that is over its limit has found nothing to warn of
	for edit, rendering := range r.renderings {
		if rendering == nil || len(rendering.matches) == 0 {
			continue
		}
		start := int(result.Start(edit))
		first, _ := slices.BinarySearchFunc(again, start, func(m *Match, offset int) int { return int(m.span.Start) - offset })
		for _, m := range again[first:] {
			at := extract{start: int(m.span.Start) - start, end: int(m.span.End) - start}
			if at.start >= len(rendering.text) {
				break
			}
			// A match that was skipped is still there, in the code of a variable.
			outermost := rendering.matches[len(rendering.matches)-1]
			if at.end <= len(rendering.text) && !outermost.carries(at) {
				return true
			}
		}
	}
	return false
}
