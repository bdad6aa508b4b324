// Package order tells whether code can be evaluated earlier than it is written, and puts it in front of its statement.
package order

import (
	"cmp"
	"slices"
	"strconv"

	"ex/compiler/internal/compose"
	"ex/compiler/internal/evaluation"
	"ex/compiler/internal/layout"
	"ex/compiler/internal/writing"
	"ex/compiler/model"
	"ex/compiler/syntax"
)

// maxInspected is the size in bytes of the code beyond which it is taken to read or change anything.
// Calls can nest to any depth, so a look at all of it would be quadratic.
const maxInspected = 4096

// A Planner remembers what it has found out about trees, and which names it has given out.
type Planner struct {
	language model.Language
	effects  map[*syntax.Tree][]bool
	// failing and calling have the answers of MayFail and IsNeeded, since calls can nest to any depth.
	failing, calling map[syntax.Node]bool
	// words has the names that are spelled in an outermost function, or given out for it.
	words map[syntax.Node]map[string]int
}

// NewPlanner returns a planner for one set of edits.
func NewPlanner(language model.Language) *Planner {
	return &Planner{
		language: language, effects: map[*syntax.Tree][]bool{}, words: map[syntax.Node]map[string]int{},
		failing: map[syntax.Node]bool{}, calling: map[syntax.Node]bool{},
	}
}

// Acts reports whether evaluating a node may do more than give a value.
func (p *Planner) Acts(node syntax.Node) bool {
	if p.effects[node.Tree] == nil {
		p.effects[node.Tree] = p.language.Effects(node.Tree)
	}
	return p.effects[node.Tree][node.ID]
}

// MayFail reports whether evaluating a node can stop the program in one of some analyses, as `list[4]` can.
func (p *Planner) MayFail(files []*model.File, node syntax.Node) bool {
	return evaluates(files, node, evaluation.RulesOf(p.language).MayFail, p.failing)
}

// IsNeeded reports whether a node has to be evaluated even if nothing uses its value.
func (p *Planner) IsNeeded(files []*model.File, node syntax.Node) bool {
	return p.Acts(node) || p.MayFail(files, node) || evaluates(files, node, CallsUnwritten, p.calling)
}

// evaluates reports whether a node, or a part of it outside lambdas, passes a test. It adds its answers to those that are known.
func evaluates(files []*model.File, node syntax.Node, test func(*model.File, syntax.Node) bool, known map[syntax.Node]bool) bool {
	passes, isKnown := known[node]
	if isKnown || !node.Exists() || node.Kind() == syntax.KindLambda {
		return passes
	}
	passes = slices.ContainsFunc(files, func(file *model.File) bool { return test(file, node) })
	for child := range node.Children() {
		passes = passes || evaluates(files, child, test, known)
	}
	known[node] = passes
	return passes
}

// CallsUnwritten reports whether a node calls a function that it does not name: an operator's method, or a converting constructor.
func CallsUnwritten(file *model.File, node syntax.Node) bool {
	all := file.ImplicitReferences()
	index, _ := slices.BinarySearchFunc(all, node.ID, func(use model.Reference, id syntax.NodeID) int { return cmp.Compare(use.ID, id) })
	for _, use := range all[index:] {
		if use.ID != node.ID {
			break
		}
		if use.Symbol.Kind.IsCallable() && use.Symbol.File != nil && file.SymbolOf(node).Resolved() != use.Symbol {
			return true
		}
	}
	return false
}

// Interfere reports whether it can matter, in one of some analyses, which of two nodes is evaluated first.
func (p *Planner) Interfere(files []*model.File, a, b syntax.Node) bool {
	return p.Acts(a) && p.IsNeeded(files, b) || p.Acts(b) && p.IsNeeded(files, a) || p.MayChange(files, a, b) || p.MayChange(files, b, a)
}

// MayChange reports whether evaluating one node may change the value of another.
func (p *Planner) MayChange(files []*model.File, actor, reader syntax.Node) bool {
	if kind := reader.Unparen().Kind(); !p.Acts(actor) || kind == syntax.KindLambda || kind == syntax.KindLiteral {
		return false
	}
	return len(actor.Text())+len(reader.Text()) > maxInspected || slices.ContainsFunc(files, func(file *model.File) bool {
		return evaluation.RulesOf(p.language).MayChange(file, []syntax.Node{actor}, []syntax.Node{reader})
	})
}

// StatementFor returns the statement in front of which some parts of a node can be evaluated instead.
// The caller answers for the other parts of that node. If there is none, the obstacle says why.
func (p *Planner) StatementFor(files []*model.File, node syntax.Node, parts []syntax.Node) (statement syntax.Node, obstacle string) {
	for ; !p.isStatement(node); node = node.Parent() {
		parent := node.Parent()
		switch kind := parent.Kind(); {
		case !parent.Exists(), kind == syntax.KindBlock, kind == syntax.KindMacro, kind == syntax.KindUnsafe, kind == syntax.KindComptime,
			kind == syntax.KindParam, parent.Has(syntax.FlagComptime):
			return node, "no statement can stand before it"
		case evaluation.RulesOf(p.language).IsConditional(node):
			return node, "it is not evaluated exactly once with its statement"
		}
		for earlier := range parent.Children() {
			if earlier.First() < node.First() && p.isInTheWay(files, earlier, parts) {
				return node, "other code of the statement comes first"
			}
		}
	}
	return node, ""
}

// isInTheWay reports whether code has to be evaluated before one of some later parts of its statement.
func (p *Planner) isInTheWay(files []*model.File, earlier syntax.Node, parts []syntax.Node) bool {
	parent := earlier.Parent()
	switch {
	case parent.Kind() == syntax.KindVarDecl || parent.Kind() == syntax.KindFieldInit:
		return false // a name or a type
	case parent.Kind() == syntax.KindAssign && parent.Op() != syntax.Assign:
		// `total += next()` reads its target first.
		isShared := func(file *model.File) bool {
			target := file.SymbolOf(earlier)
			return earlier.Kind() != syntax.KindIdent || target == nil || !target.Is(model.Local)
		}
		if slices.ContainsFunc(files, isShared) {
			return true
		}
	case parent.Kind() == syntax.KindProvide || parent.Parent().Kind() == syntax.KindProvide || earlier.Kind() == syntax.KindMatch:
		return true // it declares a name
	}
	return slices.ContainsFunc(parts, func(part syntax.Node) bool { return p.Interfere(files, earlier, part) })
}

// isStatement reports whether a node is one of a list of statements that run in order.
func (p *Planner) isStatement(node syntax.Node) bool {
	if node.Parent().Kind() == syntax.KindFile {
		return writing.RulesOf(p.language).RunsStatementsOfFiles()
	}
	if node.Parent().Kind() != syntax.KindBlock {
		return false
	}
	for outer := node.Parent(); outer.Exists(); outer = outer.Parent() {
		if kind := outer.Kind(); kind == syntax.KindFuncDecl || kind == syntax.KindLambda || kind == syntax.KindTestDecl {
			return true
		} else if kind.IsDeclaration() && kind != syntax.KindVarDecl {
			return false
		}
	}
	return writing.RulesOf(p.language).RunsStatementsOfFiles()
}

// FreshName returns a name like the wanted one for a new variable near a node. The function around the node
// does not spell it, and isTaken does not hold for it.
func (p *Planner) FreshName(near syntax.Node, wanted string, isTaken func(string) bool) string {
	scope := near.Tree.Root()
	for outer := near; outer.Exists(); outer = outer.Parent() {
		if outer.Kind() == syntax.KindFuncDecl || outer.Kind() == syntax.KindTestDecl {
			scope = outer
		}
	}
	if p.words[scope] == nil {
		p.words[scope] = map[string]int{}
		for _, token := range scope.Tree.Tokens[scope.First() : scope.Last()+1] {
			if token.Kind.IsWord() {
				p.words[scope][scope.Tree.Text(token)] = 1
			}
		}
	}
	// The count of a word is the last number that was put after it.
	words := p.words[scope]
	name := wanted
	for words[name] > 0 || isTaken(name) || p.language.IsKeyword(name) {
		words[wanted] = max(words[wanted], 1) + 1
		name = wanted + strconv.Itoa(words[wanted])
	}
	words[name] = 1
	return name
}

// Before returns the change that puts statements in front of another.
func Before(statement syntax.Node, statements []compose.Code) compose.Change {
	lines := layout.At(statement.Span())
	separator := lines.LineEnd + lines.Indent
	switch first := statement.Token(); {
	case !first.AfterNewline && statement.First() > 0:
		separator = "; "
	case !first.Kind.IsWord():
		separator = ";" + separator // or `*p = 0` would continue the line before it
	}
	var code compose.Code
	for _, next := range statements {
		code = compose.Join(code, next, compose.Text(separator))
	}
	return compose.Insert(statement.Tree.File, statement.Token().Start, code)
}
