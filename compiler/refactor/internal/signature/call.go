package signature

import (
	"cmp"
	"fmt"
	"slices"

	"ex/compiler/internal/compose"
	"ex/compiler/internal/evaluation"
	"ex/compiler/internal/writing"
	"ex/compiler/model"
	"ex/compiler/refactor/internal/order"
	"ex/compiler/source"
	"ex/compiler/syntax"
)

// A Call is one that has to follow its function's parameters.
type Call struct {
	Node syntax.Node
	// Files are the analyses that compile it.
	Files []*model.File
	// Function is what it calls. HasNew says that its declaration has the new parameters already.
	Function *model.Symbol
	HasNew   bool
	// Misread has, for a new parameter's value that would mean something else at the call, the reason.
	Misread map[string]string
}

// Opening returns the parenthesis in front of the call's arguments.
func (c Call) Opening() syntax.TokenID {
	if c.Node.Args().Len() > 0 {
		return c.Node.Args().At(0).First() - 1
	}
	return c.Node.Last() - 1
}

// A Rewriter changes the calls of one function.
type Rewriter struct {
	plan     *Plan
	language model.Language
	rules    writing.Rules
	planner  *order.Planner
}

// NewRewriter returns one for a single set of edits.
func (p *Plan) NewRewriter(language model.Language) *Rewriter {
	return &Rewriter{p, language, writing.RulesOf(language), order.NewPlanner(language)}
}

// An argument is one of a call, before or after the change.
type argument struct {
	// value is without the name that it is passed by. It is absent for an argument that is added.
	value syntax.Node
	// fresh is the value that the request gives to one that is added.
	fresh string
	// origin is the old position of its parameter, and position its own among the old arguments.
	origin, position int
	item             compose.Item
	isNamed          bool
}

// Rewrite returns the changes to a call. An inner call has to come before one around it.
// If the call cannot be changed safely, the obstacle says why.
func (r *Rewriter) Rewrite(call Call) (changes []compose.Change, obstacle string) {
	nodes := slices.Collect(call.Node.Args().Children())
	list := compose.ListOf(call.Node.Tree, call.Opening(), nodes)
	slots := r.plan.slotsOf(call.Function.Node(), call.HasNew)
	old, obstacle := r.bind(call, slots, nodes, list)
	if obstacle != "" {
		return nil, obstacle
	}
	arranged, obstacle := r.arrange(call, slots, old)
	if obstacle != "" {
		return nil, obstacle
	}
	for _, a := range arranged {
		if reason := call.Misread[a.fresh]; reason != "" {
			return nil, reason
		}
	}
	early := r.toEvaluateEarly(call, old, arranged)
	if len(early) > 0 {
		changes, obstacle = r.evaluateEarly(call, slots, early)
	}
	items := make([]compose.Item, len(arranged))
	for index, next := range arranged {
		items[index] = next.item
	}
	return append(changes, list.With(items)), cmp.Or(obstacle, r.lostDestructor(call, old), r.disturbedDefault(call, old))
}

// bind finds the old parameter that each argument is for.
func (r *Rewriter) bind(call Call, slots []slot, nodes []syntax.Node, list *compose.List) (old []*argument, obstacle string) {
	names := make([]string, r.plan.oldCount)
	isVariadic := false
	if !call.HasNew {
		for index, param := range Passed(call.Function.Node()) {
			names[index] = param.Name().Text()
			isVariadic = param.Has(syntax.FlagVariadic)
		}
	}
	for _, s := range slots {
		if s.origin != added {
			names[s.origin] = s.Name
			isVariadic = isVariadic || s.isVariadic()
		}
	}
	for position, node := range nodes {
		next := &argument{value: node, origin: position, position: position, item: list.Items[position]}
		isSpread := node.Kind() == syntax.KindUnary && node.Op() == syntax.Ellipsis
		switch {
		case node.Kind() == syntax.KindFieldInit:
			next.value = node.Value()
			next.origin = slices.Index(names, node.Name().Text())
			next.isNamed = true
		case isVariadic && position >= len(names)-1:
			next.origin = len(names) - 1
		case isSpread:
			return nil, "analysis cannot tell which parameters a spread is for"
		}
		if next.origin < 0 || next.origin >= len(names) {
			return nil, fmt.Sprintf("`%s` is for no parameter", brief(node))
		}
		old = append(old, next)
	}
	return old, ""
}

// arrange returns the new arguments in the order in which they are written. Where the language has named arguments,
// they follow a parameter that is left out, and keep their old order:
//
//	pad(text, right: 2) → pad(text, right: 2, fill: " ")
func (r *Rewriter) arrange(call Call, slots []slot, old []*argument) (arranged []*argument, obstacle string) {
	var named []*argument
	var omitted []slot
	for _, s := range slots {
		given := slices.DeleteFunc(slices.Clone(old), func(a *argument) bool { return a.origin != s.origin })
		if s.origin == added && (!s.isOptional || call.HasNew && s.declared.Value().Text() != s.Value) {
			given = []*argument{{origin: added, position: len(old), fresh: s.Value, item: compose.Item{Code: compose.Text(s.Value)}}}
		}
		switch label := r.rules.ArgumentName(s.Name); {
		case len(given) == 0 && !s.isOptional:
			return nil, fmt.Sprintf("it has no argument for `%s`", s.Name)
		case len(given) == 0:
			omitted = append(omitted, s)
		case given[0].isNamed:
			named = append(named, given...)
		case label != "" && !s.isVariadic() && (named != nil || omitted != nil):
			given[0].item.Code = compose.Join(compose.Text(label), given[0].item.Code)
			named = append(named, given...)
		case named != nil:
			return nil, fmt.Sprintf("the arguments for `%s` would follow a named one", s.Name)
		default:
			for _, gap := range omitted {
				arranged = append(arranged, &argument{origin: added, fresh: gap.Value, item: compose.Item{Code: gap.defaultValue()}})
			}
			omitted = nil
			arranged = append(arranged, given...)
		}
	}
	slices.SortStableFunc(named, func(a, b *argument) int { return cmp.Compare(a.position, b.position) })
	return append(arranged, named...), ""
}

// defaultValue returns the code that a call gets if it leaves the parameter out.
func (s slot) defaultValue() compose.Code {
	if s.declared.Exists() {
		return compose.CopyWith(s.declared.Value().Span(), nil)
	}
	return compose.Text(s.Value)
}

// toEvaluateEarly returns, in their old order, the arguments that have to be evaluated in front of the statement:
// one that is removed and has a side effect or can fail, one that another would overtake, and one that those would overtake in turn.
func (r *Rewriter) toEvaluateEarly(call Call, old, arranged []*argument) []*argument {
	newPositions := map[*argument]int{}
	for position, a := range arranged {
		newPositions[a] = position
	}
	var early, overtaking []*argument
	for index, a := range slices.Backward(old) {
		position, stays := newPositions[a]
		interferes := func(other *argument) bool { return r.planner.Interfere(call.Files, a.value, other.value) }
		if index == len(old)-1 || old[index+1].origin != a.origin { // those of one parameter are overtaken by the same
			overtaking = slices.DeleteFunc(slices.Clone(old[index+1:]), func(later *argument) bool {
				laterPosition, staysToo := newPositions[later]
				return !staysToo || laterPosition > position
			})
		}
		if stays && (slices.ContainsFunc(overtaking, interferes) || slices.ContainsFunc(early, interferes)) || !stays && r.planner.IsNeeded(call.Files, a.value) {
			early = append(early, a)
		}
	}
	slices.Reverse(early)
	return early
}

// evaluateEarly puts arguments in front of the call's statement, and passes variables for them.
func (r *Rewriter) evaluateEarly(call Call, slots []slot, early []*argument) (changes []compose.Change, obstacle string) {
	var values []syntax.Node
	for _, a := range early {
		values = append(values, a.value)
	}
	statement, obstacle := r.planner.StatementFor(call.Files, call.Node.Args(), values)
	if obstacle != "" {
		return nil, fmt.Sprintf("`%s` would have to be evaluated before the statement, and %s", brief(values[0]), obstacle)
	}
	var statements []compose.Code
	for _, a := range early {
		index := slices.IndexFunc(slots, func(s slot) bool { return s.origin == a.origin })
		if slices.ContainsFunc(call.Files, func(file *model.File) bool { return !r.rules.CanHold(file, a.value) }) {
			return nil, fmt.Sprintf("`%s` would have to be evaluated before the statement, and no variable can hold it", brief(a.value))
		}
		start := r.rules.Discard()
		switch {
		case index >= 0:
			name := r.planner.FreshName(call.Node, slots[index].Name, r.plan.isInValues)
			start = r.rules.Variable(name, false) + " = "
			a.item.Code = a.item.Code.Replacing(a.value.Span(), compose.Text(name))
		case start == "" && a.value.Kind() != syntax.KindCall: // `*p` is no statement
			start = r.rules.Variable(r.planner.FreshName(call.Node, "unused", r.plan.isInValues), false) + " = "
		}
		statements = append(statements, compose.Join(compose.Text(start), compose.Copy(a.value.Span())))
	}
	return []compose.Change{order.Before(statement, statements)}, ""
}

// lostDestructor says what is wrong if the function destroys an argument that is removed.
func (r *Rewriter) lostDestructor(call Call, old []*argument) (obstacle string) {
	for _, a := range old {
		isDestroyed := func(file *model.File) bool {
			isTemporary := r.planner.Acts(a.value) && r.rules.HasDestructor(file.TypeOf(a.value.Unparen()))
			return isTemporary || evaluation.RulesOf(r.language).Access(file, a.value) == evaluation.Moving
		}
		if !slices.Contains(r.plan.origins, a.origin) && slices.ContainsFunc(call.Files, isDestroyed) {
			return fmt.Sprintf("the destructor of `%s` would run at another time", brief(a.value))
		}
	}
	return ""
}

// disturbedDefault says what is wrong if the call gets a default value that has to be evaluated and would be dropped,
// or one with a side effect that would change places with another default that is no literal.
func (r *Rewriter) disturbedDefault(call Call, old []*argument) (obstacle string) {
	if call.HasNew {
		return ""
	}
	values := make([]syntax.Node, r.plan.oldCount)
	for origin, param := range Passed(call.Function.Node()) {
		isGiven := slices.ContainsFunc(old, func(a *argument) bool { return a.origin == origin })
		if !isGiven {
			values[origin] = param.Value()
		}
	}
	for origin, value := range values {
		if !value.Exists() {
			continue
		}
		position := slices.Index(r.plan.origins, origin)
		if position < 0 && r.planner.IsNeeded([]*model.File{call.Function.File}, value) {
			return fmt.Sprintf("the default value `%s` would no longer be evaluated", brief(value))
		}
		if !r.planner.Acts(value) {
			continue
		}
		for otherPosition, other := range r.plan.origins {
			changesPlaces := other != added && (other < origin) != (otherPosition < position)
			if changesPlaces && values[other].Exists() && values[other].Kind() != syntax.KindLiteral {
				return fmt.Sprintf("the default values `%s` and `%s` would be evaluated in another order", brief(value), brief(values[other]))
			}
		}
	}
	return ""
}

func brief(node syntax.Node) string { return source.Abridge(node.Text(), 40, "…") }

// IsForNew reports whether the number of a call's arguments shows that it was written for the new parameters.
func (p *Plan) IsForNew(call Call) bool {
	if len(Passed(call.Function.Node())) != len(p.origins) {
		return call.HasNew // it fits neither list, which verification has to judge
	}
	count := call.Node.Args().Len()
	return !p.IsAmbiguous() && (count == len(p.origins) || count > p.oldCount && count < len(p.origins))
}
