package migrate

// This file writes the rules for a function whose parameters have changed places, or have become references.

import (
	"slices"
	"strconv"
	"strings"

	"ex/compiler/model"
	"ex/transformers/api/internal/compare"
	"ex/transformers/api/internal/listing"
	"ex/transformers/internal/rulefile"
)

// storagePattern matches code that names a variable, a field or an element. Any other value becomes a reference by itself.
const storagePattern = `^\**[\pL_][\pL\pN_:]*(\(.*\))*(\.[\pL\pN_]+|\[.*\])$|^\**[\pL_][\pL\pN_:.]*$`

// followSignature adds the steps for a function's parameters, and reports whether the change is then mended.
// isRenamed says that its name has been seen to.
func (p *planner) followSignature(change *compare.Change, isRenamed bool) bool {
	old, current := change.Old, change.New
	if old == nil || current == nil || change.Verdict == compare.Compatible || change.Action == compare.Moved && !isRenamed {
		return false
	}
	isReordered := p.old != nil && p.isReordered(old, current)
	if !isReordered && p.IsCompatible(old, current) {
		return isRenamed
	}
	old = p.followParameterNames(change)
	if !isReordered && p.IsCompatible(old, current) {
		return true
	}
	hasCalls := (old.Kind.IsCallable() || old.Kind == model.Case) && current.Symbol != nil && !old.Generated
	if !hasCalls {
		return false
	}
	origins := p.origins(old, current, isReordered)
	if origins == nil {
		return false
	}
	// adapted is the old function as its callers see it after the rules.
	adapted := *old
	adapted.Params = slices.DeleteFunc(slices.Clone(old.Params), func(param listing.Param) bool { return !param.Implicit })
	was, is := old.Written(), current.Written()
	call := p.callOf(current)
	for position, origin := range origins {
		param := was[origin]
		if mark := p.referenceMark(param, is[position], change); mark != "" {
			param.Type = mark + param.Type
			title := "parameter " + strconv.Itoa(origin+1) + " of `" + listing.Path(old.Name) + "` is now passed as `" + strings.TrimSpace(mark) + "`"
			p.add(change, title, p.borrow(call, was, origin, mark, writtenParams(current.Symbol)[position]))
		}
		adapted.Params = append(adapted.Params, param)
	}
	if len(origins) != len(was) || !slices.IsSorted(origins) {
		// A pattern can take a case's parts by position. With only the values reordered, it would get the wrong ones.
		if old.Kind == model.Case {
			p.hints[change] = "reorder the arguments where it is made, and the variables of the patterns that take its parts by position"
			return false
		}
		oldList, newList := oldLabels(was), labels(origins)
		step := p.add(change, "`"+listing.Path(old.Name)+"` takes "+newList+" where it took "+oldList, p.reorder(call, was, origins)...)
		// A signature rule also follows named arguments and implementers. It takes one function, and all its parameters.
		if current.Kind.IsCallable() && len(origins) == len(is) && !p.hasOverload(current) && step.trialRules == nil {
			step.trialRules = step.Rules
			step.Rules = []rulefile.Rule{{Signature: new(p.query(current.Name, current.Name) + oldList + " => " + newList)}}
		}
	}
	adapted.Symbol = nil
	return p.IsCompatible(&adapted, current)
}

func labels(positions []int) string { return "(" + strings.Join(variables(positions, ""), ", ") + ")" }

// oldLabels returns the first list of a signature rule, as in `(A, B = _)`.
func oldLabels(params []listing.Param) string {
	names := variables(upTo(len(params)), "")
	for position, param := range params {
		if param.Optional || param.Variadic {
			names[position] += " = _"
		}
	}
	return "(" + strings.Join(names, ", ") + ")"
}

// hasOverload reports whether another entry has the same name in one of an entry's configurations.
func (p *planner) hasOverload(e *listing.Entry) bool {
	return slices.ContainsFunc(p.current.Named(e.Name), func(other *listing.Entry) bool {
		return other != e && other.Condition.And(e.Condition).Possible()
	})
}

// origins returns, for each parameter of the new function that old calls give, the position that it had.
// It is nil if that cannot be told, or if calls would have to give something new or lose something that was used.
func (p *planner) origins(old, current *listing.Entry, isReordered bool) []int {
	was, is := old.Written(), current.Written()
	fits := func(from, to int) bool {
		return was[from].Variadic == is[to].Variadic && p.SameType(referent(was[from].Type), referent(is[to].Type), old.Condition.And(current.Condition))
	}
	oldNames, names := paramNames(old), paramNames(current)
	matchers := []func(from, to int) bool{fits}
	if oldNames != nil && names != nil {
		byName := func(from, to int) bool { return oldNames[from] == names[to] && fits(from, to) }
		matchers = []func(from, to int) bool{byName, fits}
	}
	// Where the types are in place, names that have changed places may only have been renamed.
	inPlace := func(from, to int) bool { return from == to && fits(from, to) }
	if !isReordered && (len(is) == 0 || is[0].Name == "" || slices.Equal(oldNames, names) || p.isOnlyRenamed(old, current)) {
		if origins := assign(len(was), is, inPlace); len(origins) == len(was) {
			return origins
		}
	}
	for _, matches := range matchers {
		origins := assign(len(was), is, matches)
		if origins != nil && p.dropsOnlyUnused(old, origins) {
			return origins
		}
	}
	return nil
}

// assign gives each new parameter the one old parameter that matches it. Those at the end may have none, if they are optional.
func assign(oldCount int, params []listing.Param, matches func(from, to int) bool) []int {
	origins := []int{}
	for to, param := range params {
		fitting := slices.DeleteFunc(upTo(oldCount), func(from int) bool { return !matches(from, to) })
		isRest := param.Optional && (len(fitting) == 0 || len(origins) == oldCount)
		switch {
		case isRest:
		case len(fitting) != 1 || len(origins) < to || slices.Contains(origins, fitting[0]):
			return nil
		default:
			origins = append(origins, fitting[0])
		}
	}
	return origins
}

// dropsOnlyUnused reports whether the old body spells none of the parameters that the new function lacks.
func (p *planner) dropsOnlyUnused(old *listing.Entry, origins []int) bool {
	if len(origins) == len(old.Written()) {
		return true
	}
	if !bodyOf(old).Exists() {
		return false
	}
	words := wordsOf(bodyOf(old))
	for position, name := range paramNames(old) {
		if words[name] && !slices.Contains(origins, position) {
			return false
		}
	}
	return true
}

// referenceMark returns `&` or `&mut ` if a value has become a reference to one, and otherwise "".
func (p *planner) referenceMark(old, current listing.Param, change *compare.Change) string {
	if referent(old.Type) != old.Type || !p.SameType(old.Type, referent(current.Type), change.Condition) {
		return ""
	}
	return strings.TrimSuffix(current.Type, referent(current.Type))
}

// A call is how a pattern spells the calls of a function, up to its arguments.
type call struct {
	callee string
	where  rulefile.Strings
}

// receiverVariable stands for the value that a method is called on. The arguments are $A, $B and so on.
const receiverVariable = "SELF"

func (p *planner) callOf(function *listing.Entry) call {
	owner, last := p.before.Split(function.Name)
	where := rulefile.Strings{p.from(function.Name)}
	switch {
	case function.Kind == model.Constructor:
		return call{listing.Path(owner), where}
	case function.Receiver != "":
		return call{"$" + receiverVariable + "." + last, append(where, receiverVariable+": "+listing.Path(owner))}
	}
	return call{listing.Path(function.Name), where}
}

func (c call) with(args []string) *string {
	return new(c.callee + "(" + strings.Join(args, ", ") + ")")
}

// borrow returns the rule that takes a reference to one argument.
func (p *planner) borrow(c call, params []listing.Param, position int, mark string, param *model.Symbol) rulefile.Rule {
	args := variables(upTo(len(params)), "$")
	if last := params[len(params)-1]; last.Optional || last.Variadic {
		args = append(args[:position+1], "$$$REST")
	}
	variable := args[position][1:]
	rewritten := slices.Clone(args)
	rewritten[position] = mark + args[position]
	where := append(slices.Clone(c.where), variable+" ~ "+storagePattern)
	// A reference that was passed as a value is right as it is.
	if !strings.Contains(params[position].Type, "$") {
		where = append(where, variable+" == "+p.current.Context.Language().FormatType(param.Type.Underlying().Elem()))
	}
	return rulefile.Rule{Pattern: c.with(args), Where: where, Rewrite: c.with(rewritten)}
}

// reorder returns the rules that put the arguments in their new order: one for each number of them that old calls can have.
func (p *planner) reorder(c call, params []listing.Param, origins []int) (rules []rulefile.Rule) {
	for count := len(params); count > 0; count-- {
		given := origins
		for len(given) > 0 && given[len(given)-1] >= count {
			given = given[:len(given)-1]
		}
		isPossible := !slices.ContainsFunc(given, func(origin int) bool { return origin >= count })
		if isPossible && !slices.Equal(given, upTo(count)) {
			rules = append(rules, rulefile.Rule{Pattern: c.with(variables(upTo(count), "$")), Where: c.where, Rewrite: c.with(variables(given, "$"))})
		}
		if !params[count-1].Optional {
			break
		}
	}
	// With the shorter calls first, no rule gets the output of another.
	slices.Reverse(rules)
	return rules
}

// variables returns A, B and so on for the arguments at some positions, each after a mark.
func variables(positions []int, mark string) (names []string) {
	const letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	for _, position := range positions {
		name := string(letters[position%len(letters)])
		if position >= len(letters) {
			name += strconv.Itoa(position / len(letters))
		}
		names = append(names, mark+name)
	}
	return names
}

func upTo(count int) []int {
	all := make([]int, count)
	for position := range all {
		all[position] = position
	}
	return all
}
