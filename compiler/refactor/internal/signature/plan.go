package signature

import (
	"slices"
	"strings"

	"ex/compiler"
	"ex/compiler/internal/compose"
	"ex/compiler/syntax"
)

// added stands for the old position of a parameter that had none.
const added = -1

// A Plan is a request that has been held against a function.
type Plan struct {
	parameters []Parameter
	// origins has the old position of each new parameter.
	origins  []int
	oldCount int
	// fewestOld is the least number of arguments that an old call can have, as the request tells it.
	fewestOld int
	// IsDeclared says that the function already has the new parameters, and only other code needs the change.
	IsDeclared bool
}

// Passed returns the parameters of a function for which a call writes an argument.
func Passed(function syntax.Node) []syntax.Node {
	return slices.DeleteFunc(slices.Collect(function.Params().Children()), isSupplied)
}

// isSupplied reports whether the language gives a parameter its value, as it does self.
func isSupplied(param syntax.Node) bool {
	return param.Has(syntax.FlagImplicit) || param.Name().Exists() && param.Name().Token().Kind == syntax.KwSelf
}

// PlanFor holds a request against the function that it names. An error is a usage error.
func (r *Request) PlanFor(function syntax.Node, isEditable bool) (*Plan, error) {
	var declared, wanted []string
	for _, param := range Passed(function) {
		declared = append(declared, param.Name().Text())
	}
	old := declared
	if r.HasOld {
		old = r.Old
	}
	plan := &Plan{parameters: r.New, oldCount: len(old), fewestOld: len(old) - r.Optional}
	for _, parameter := range r.New {
		origin := slices.Index(old, parameter.Name)
		switch {
		case parameter.IsAdded():
			origin = added
		case origin < 0:
			return nil, compiler.Usagef("`%s` has no parameter `%s`; it has (%s), and a new one is written `%[2]s : TYPE = VALUE`",
				function.Name().Text(), parameter.Name, strings.Join(old, ", "))
		}
		plan.origins = append(plan.origins, origin)
		wanted = append(wanted, parameter.Name)
	}
	hasNewNames := slices.Equal(declared, wanted) && !slices.Equal(declared, old)
	plan.IsDeclared = r.HasOld && len(declared) == len(wanted) && (hasNewNames || !isEditable)
	if !plan.IsDeclared && len(declared) != len(old) {
		return nil, compiler.Usagef("`%s` has the parameters (%s), which fit neither list", function.Name().Text(), strings.Join(declared, ", "))
	}
	return plan, nil
}

// ChangesNothing reports whether the new list is the old one.
func (p *Plan) ChangesNothing() bool {
	return p.KeepsCount() && slices.IsSorted(p.origins) && !slices.Contains(p.origins, added)
}

// KeepsCount reports whether a call has as many arguments after the change as before it.
func (p *Plan) KeepsCount() bool { return len(p.origins) == p.oldCount }

// IsAmbiguous reports whether a call with all the new arguments has as many as an old call can have.
func (p *Plan) IsAmbiguous() bool {
	return p.fewestOld <= len(p.origins) && len(p.origins) <= p.oldCount
}

// Fits reports whether a declaration has as many parameters as the old list.
func (p *Plan) Fits(function syntax.Node) bool { return len(Passed(function)) == p.oldCount }

// Removed returns the parameters that a declaration loses.
func (p *Plan) Removed(function syntax.Node) (removed []syntax.Node) {
	for index, param := range Passed(function) {
		if !slices.Contains(p.origins, index) {
			removed = append(removed, param)
		}
	}
	return removed
}

// isInValues reports whether the value of a new parameter spells a name, which a new variable must then not hide.
func (p *Plan) isInValues(name string) bool {
	return slices.ContainsFunc(p.parameters, func(parameter Parameter) bool { return slices.Contains(parameter.Names, name) })
}

// A slot is a parameter of the new list in one declaration.
type slot struct {
	Parameter
	origin int
	// declared is absent for one that is going to be added.
	declared syntax.Node
	// isOptional says that a call may leave it out. An added one is if it follows one that is.
	isOptional bool
}

func (s slot) isVariadic() bool { return s.declared.Exists() && s.declared.Has(syntax.FlagVariadic) }

// slotsOf returns the new parameters of a declaration, which has the old ones unless hasNew says otherwise.
func (p *Plan) slotsOf(function syntax.Node, hasNew bool) []slot {
	passed := Passed(function)
	slots := make([]slot, len(p.origins))
	for index, origin := range p.origins {
		s := slot{Parameter: p.parameters[index], origin: origin}
		switch {
		case hasNew:
			s.declared = passed[index]
		case origin != added:
			s.declared = passed[origin]
		}
		if s.declared.Exists() {
			s.Name = s.declared.Name().Text()
			s.isOptional = s.declared.Value().Exists() || s.isVariadic()
		} else {
			s.isOptional = index > 0 && slots[index-1].isOptional
		}
		slots[index] = s
	}
	return slots
}

// Misplaced returns a parameter of a declaration that cannot stand where the new list has it, and why.
func (p *Plan) Misplaced(function syntax.Node) (param syntax.Node, reason string) {
	slots := p.slotsOf(function, false)
	for index := 1; index < len(slots); index++ {
		earlier := slots[index-1]
		followedBefore := earlier.origin != added && slots[index].origin == earlier.origin+1
		switch {
		case earlier.isVariadic():
			return earlier.declared, "it takes any number of arguments, so it has to be the last"
		case earlier.isOptional && !slots[index].isOptional && !followedBefore:
			return slots[index].declared, "it has no default value, so it cannot follow a parameter that has one"
		}
	}
	return param, ""
}

// Declaration returns the change to a function's list of parameters. Those that calls do not pass keep their positions.
func (p *Plan) Declaration(function syntax.Node) compose.Change {
	all := slices.Collect(function.Params().Children())
	list := compose.ListOf(function.Tree, openingOfParameters(function), all)
	var items []compose.Item
	for _, s := range p.slotsOf(function, false) {
		switch {
		case s.declared.Exists():
			items = append(items, list.Items[slices.Index(all, s.declared)])
		case s.isOptional:
			items = append(items, compose.Item{Code: compose.Text(s.Declaration + " = " + s.Value)})
		default:
			items = append(items, compose.Item{Code: compose.Text(s.Declaration)})
		}
	}
	for index, param := range all {
		if isSupplied(param) {
			items = slices.Insert(items, min(index, len(items)), list.Items[index])
		}
	}
	return list.With(items)
}

func openingOfParameters(function syntax.Node) syntax.TokenID {
	if first := function.Params().At(0); first.Exists() {
		return first.First() - 1
	}
	opening := function.Name().Last()
	if function.TypeParams().Exists() {
		opening = max(opening, function.TypeParams().Last())
	}
	for opening < function.Last() && function.Tree.Tokens[opening].Kind != syntax.LParen {
		opening++
	}
	return opening
}
