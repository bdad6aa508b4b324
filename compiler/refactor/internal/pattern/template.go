package pattern

import (
	"maps"
	"slices"
	"strings"

	"ex/compiler"
	"ex/compiler/model"
	"ex/compiler/syntax"
)

// A Template is the replacement for a pattern's matches.
type Template struct {
	language model.Language
	// readings has the form of the replacement that goes with each form of the pattern.
	readings map[*form]*reading
	// constraints are the pattern's.
	constraints map[string]*form
	calls       *callGraph
}

// A reading is a form of a replacement.
type reading struct {
	*form
	// twins has, for a node that is the same code as a node of the pattern, that node.
	twins map[syntax.NodeID]syntax.Node
	// predecessors has, for a declaration, the one of the pattern that it stands for, and succeeded has those.
	predecessors map[syntax.NodeID]syntax.Node
	succeeded    map[syntax.NodeID]bool
	guardChanges []guardChange
	// outside are the comments before and after the code, and unit one level of its indentation.
	outside []string
	unit    string
}

// Template reads a replacement for the pattern. An empty one deletes statements and declarations.
func (p *Pattern) Template(text string) (*Template, error) {
	forms, err := parseForms(p.language, "rewrite", dedent(text))
	if err != nil {
		return nil, err
	}
	t := &Template{language: p.language, readings: map[*form]*reading{}, constraints: p.constraints}
	for _, matched := range p.forms {
		f := forms[max(slices.IndexFunc(forms, func(f *form) bool { return f.fragment == matched.fragment }), 0)]
		for _, name := range slices.Sorted(maps.Keys(f.uses)) {
			if isAnonymous(name) {
				return nil, compiler.Usagef("the rewrite cannot use %s; give the variable a name", name)
			} else if matched.uses[name] == nil {
				return nil, compiler.Usagef("the rewrite uses %s, which the pattern does not have", name)
			}
		}
		t.readings[matched] = newReading(f, matched)
		t.readings[matched].guardChanges = findGuardChanges(p.language, t.readings[matched], matched)
	}
	return t, nil
}

// Resolve finds what the replacement's names mean in a target, and must precede rewriting.
func (t *Template) Resolve(find Finder) {
	t.calls = &callGraph{reached: map[callSearch]callees{}}
	for _, r := range t.readings {
		for _, name := range r.paths {
			name.resolve(find)
		}
	}
}

func newReading(f, matched *form) *reading {
	r := &reading{form: f, twins: findTwins(f, matched)}
	r.predecessors = map[syntax.NodeID]syntax.Node{}
	r.succeeded = map[syntax.NodeID]bool{}
	r.pairDeclarations(f.root, matched.root)
	tree := f.root.Tree
	for _, comment := range tree.Comments {
		if code := childrenOf(f.root); code.isEmpty() || !code.span().Contains(tree.Span(comment)) {
			if text := tree.Text(comment); !strings.Contains(matched.root.Tree.File.Text, text) {
				r.outside = append(r.outside, text)
			}
		}
	}
	for line := range strings.Lines(tree.File.Text) {
		if indent := indentOf(line); indent != "" && strings.TrimSpace(line) != "" && (r.unit == "" || len(indent) < len(r.unit)) {
			r.unit = indent
		}
	}
	return r
}

// findTwins returns, for each name and each node of several tokens in a replacement, the first node of the pattern
// that is the same code.
func findTwins(replacement, pattern *form) map[syntax.NodeID]syntax.Node {
	twins := map[syntax.NodeID]syntax.Node{}
	replacement.root.Walk(func(node syntax.Node) bool {
		isName := replacement.paths[node.ID] != nil
		if node == replacement.root || !isName && node.First() >= node.Last() {
			return true
		}
		pattern.root.Walk(func(other syntax.Node) bool {
			_, found := twins[node.ID]
			otherIsName := pattern.paths[other.ID] != nil
			if !found && node.Kind() == other.Kind() && isName == otherIsName && sameTokens(node, other) {
				twins[node.ID] = other
			}
			return !found && !otherIsName
		})
		return true
	})
	return twins
}

func indentOf(line string) string { return line[:len(line)-len(strings.TrimLeft(line, " \t"))] }

// dedent removes the blank lines around code, and the first line's indentation from every line.
func dedent(code string) string {
	lines := strings.Split(strings.ReplaceAll(strings.TrimRight(code, " \t\r\n"), "\r\n", "\n"), "\n")
	for len(lines) > 1 && strings.TrimSpace(lines[0]) == "" {
		lines = lines[1:]
	}
	indent := indentOf(lines[0])
	for index, line := range lines {
		lines[index] = strings.TrimPrefix(line, indent)
	}
	return strings.Join(lines, "\n")
}
