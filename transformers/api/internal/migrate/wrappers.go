package migrate

// This file writes the rules that replace the calls of a one-line wrapper with its line.

import (
	"slices"
	"strings"

	"ex/compiler/model"
	"ex/compiler/syntax"
	"ex/transformers/api/internal/compare"
	"ex/transformers/api/internal/listing"
	"ex/transformers/internal/rulefile"
)

// unwrap adds the step for a wrapper that is deprecated, or gone, and reports whether there is one.
//
//	@deprecated func area(w : int, h : int) : int { return shapes::area(h, w, 1) }    // area($A, $B) → shapes::area($B, $A, 1)
func (p *planner) unwrap(change *compare.Change) bool {
	w := unwrapper{planner: p, source: p.current}
	switch old, current := change.Old, change.New; {
	case old == nil:
		return false
	case current != nil && current.Deprecated && !old.Deprecated && change.Verdict == compare.Compatible:
		w.wrapper = current
	case change.Action == compare.Removed && change.Condition == old.Condition && p.old != nil && len(p.before.Named(old.Name)) == 1:
		w.wrapper = old
		w.source = p.old
	default:
		return false
	}
	w.line = onlyLine(w.wrapper)
	isPlain := func(param listing.Param) bool { return !param.Variadic && !param.Implicit }
	// An operation that is gone was an implementation, which clients may rather leave to a successor.
	isWrapper := w.line.Exists() && (w.wrapper.Deprecated || w.line.Kind() == syntax.KindCall)
	if !isWrapper || w.wrapper.Kind == model.Constructor || len(w.wrapper.TypeParams) > 0 || !all(w.wrapper.Params, isPlain) {
		return false
	}
	rules, title := w.rules()
	if rules == nil {
		return false
	}
	title = "`" + listing.Path(change.Old.Name) + "` only wraps `" + title + "`"
	if rules[0].Pattern != nil && w.source == w.old && w.isImportedByName() {
		p.hints[change] = title
		return false
	}
	p.add(change, title, rules...)
	return true
}

// isImportedByName reports whether a client's file has the wrapper's name only if it imports that, as where files are modules.
// Once such a wrapper is gone, a pattern would mend no import.
func (w *unwrapper) isImportedByName() bool {
	owner, _ := w.before.Split(w.wrapper.Name)
	return listing.IsModule(owner) && w.wrapper.Symbol.File.Module.Manifest == ""
}

func all[T any](items []T, test func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !test(item) })
}

// onlyLine returns the call or the operation, on one line, that is all of a function's body. Otherwise it is an absent node.
func onlyLine(function *listing.Entry) syntax.Node {
	line := bodyOf(function)
	if !line.Exists() || line.Kind() == syntax.KindBlock && line.Len() != 1 {
		return syntax.Node{}
	}
	if line.Kind() == syntax.KindBlock {
		line = line.At(0)
	}
	if line.Kind() == syntax.KindReturn {
		line = line.Value()
	}
	line = line.Unparen()
	kinds := []syntax.Kind{syntax.KindCall, syntax.KindBinary, syntax.KindUnary, syntax.KindMember, syntax.KindIndex}
	if !slices.Contains(kinds, line.Kind()) || strings.Contains(line.Text(), "\n") {
		return syntax.Node{}
	}
	return line
}

// An unwrapper writes one wrapper's line as clients can.
type unwrapper struct {
	*planner
	source  *release
	wrapper *listing.Entry
	line    syntax.Node
}

// rules returns one for each number of arguments that a call can have, and the line. They are nil if clients could not write that.
func (w *unwrapper) rules() (rules []rulefile.Rule, line string) {
	params := writtenParams(w.wrapper.Symbol)
	args := variables(upTo(len(params)), "$")
	named := *w.wrapper
	if w.source == w.old {
		owner, last := w.before.Split(named.Name)
		named.Name = w.before.Join(w.Name(owner), last)
	}
	c := w.callOf(&named)
	line, canBeWritten := w.rewrite(args)
	if !canBeWritten {
		return nil, ""
	}
	// A rename also mends imports, and the uses that are no calls.
	if successor := w.forwardsTo(&named, c, line); successor != nil && w.source == w.old {
		return []rulefile.Rule{w.rename(named.Name, successor.Name)}, line
	}
	for count := len(params); ; count-- {
		rewrite, _ := w.rewrite(args)
		rules = append(rules, rulefile.Rule{Pattern: c.with(args[:count]), Where: c.where, Rewrite: &rewrite})
		if count == 0 || params[count-1].Node().Value().Kind() != syntax.KindLiteral {
			return rules, line
		}
		args[count-1] = params[count-1].Node().Value().Text()
	}
}

// forwardsTo returns the function beside the wrapper that gets just its arguments and gives its result, or nil.
func (w *unwrapper) forwardsTo(named *listing.Entry, c call, line string) *listing.Entry {
	owner, _ := w.before.Split(named.Name)
	args := variables(upTo(len(named.Params)), "$")
	for _, other := range w.current.Named(w.before.Join(owner, w.line.Operand().LastName().Text())) {
		if other.Kind.IsCallable() && c.callee != w.callOf(other).callee && *w.callOf(other).with(args) == line && w.IsCompatible(w.wrapper, other) {
			return other
		}
	}
	return nil
}

// rewrite returns the line with arguments in the place of the parameters, and with each name as clients have to write it.
func (w *unwrapper) rewrite(args []string) (line string, canBeWritten bool) {
	tree, function := w.line.Tree, w.wrapper.Symbol
	spellings := map[syntax.TokenID]string{}
	canBeWritten = true
	w.line.Walk(func(node syntax.Node) bool {
		switch node.Kind() {
		case syntax.KindLambda, syntax.KindBlock, syntax.KindMacro, syntax.KindTemplate:
			canBeWritten = false
		case syntax.KindIdent:
			spelling := w.spell(node, function.File.SymbolOf(node), args)
			spellings[node.First()] = spelling
			canBeWritten = canBeWritten && spelling != ""
		}
		return canBeWritten
	})
	var text strings.Builder
	for id := w.line.First(); id <= w.line.Last(); id++ {
		if id > w.line.First() && tree.Tokens[id-1].End() < tree.Tokens[id].Start {
			text.WriteByte(' ')
		}
		if spelling, isName := spellings[id]; isName {
			text.WriteString(spelling)
		} else {
			text.WriteString(tree.Text(tree.Tokens[id]))
		}
	}
	return text.String(), canBeWritten
}

// spell returns what a client writes for a name in the line, or "" if it cannot reach what that means.
func (w *unwrapper) spell(name syntax.Node, symbol *model.Symbol, args []string) string {
	function := w.wrapper.Symbol
	parent := name.Parent()
	isSelected := parent.Name() == name && (parent.Kind() == syntax.KindMember || parent.Kind() == syntax.KindFieldInit)
	position := slices.Index(writtenParams(function), symbol)
	switch {
	case symbol == nil, parent.Kind() == syntax.KindFieldInit && !parent.Value().Exists(): // `Point { x }` names two things
		return ""
	case symbol.Kind == model.Parameter && isSelected, symbol.File == nil: // a named argument, or the language's own
		return name.Text()
	case position >= 0:
		return args[position]
	case symbol.Is(model.Local) && symbol.Kind != model.TypeParam && w.wrapper.Receiver != "":
		return "$" + receiverVariable
	case symbol.Is(model.Local):
		return ""
	}
	current := w.currentName(symbol)
	_, last := w.before.Split(current)
	isOfValue := symbol.Kind == model.Field || symbol.Kind == model.Method && !symbol.Is(model.Static)
	switch {
	case current == "":
		return ""
	case isSelected:
		return last
	case isOfValue:
		return "$" + receiverVariable + "." + last
	}
	return listing.Path(current)
}

// currentName returns the name that a symbol has for clients of the new release, or "" if it has none.
func (w *unwrapper) currentName(symbol *model.Symbol) string {
	name := w.source.DeclaredName(symbol)
	if w.source == w.old {
		name = w.successorOf(symbol)
	}
	isListed := slices.ContainsFunc(w.current.Named(name), func(e *listing.Entry) bool { return !e.Hidden || !e.Kind.IsType() })
	isDependency := w.source.named(w.source.DeclaredName(symbol)) == nil
	if isListed || symbol.IsPublic() && (isDependency || symbol.Kind == model.Namespace) {
		return name
	}
	return ""
}
