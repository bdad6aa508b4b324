package refactor

import (
	"slices"
	"strings"

	"ex/compiler/diag"
	"ex/compiler/model"
	"ex/compiler/refactor/internal/signature"
	"ex/compiler/source"
	"ex/compiler/syntax"
	"ex/compiler/view"
)

// An account holds the uses of the functions whose parameters a rewrite changes against the code that rewrites deal with.
// Verification does not find the uses that are missed, since they can still compile:
//
//	func sub(b : int, a : int) // was (a, b)
//	apply(sub)
//
// The rules come in any order, so its places are those of the texts that the session began with.
type account struct {
	owed    map[place]diag.Diagnostic
	settled map[place]bool
}

// open returns a warning for each use that no rewrite has dealt with.
func (a account) open() (warnings diag.List) {
	for at, warning := range a.owed {
		if !a.settled[at] {
			warnings = append(warnings, warning)
		}
	}
	return warnings
}

// settleUses notes that a rewrite deals with some names of the current code.
func (r *step) settleUses(names []syntax.Node) {
	for _, name := range names {
		if at, isOld := r.session.Origin(name.Span()); isOld {
			r.account.settled[place{at.File.Path, at.Start}] = true
		}
	}
}

// A parameterChange says how a function's parameters differ after a rewrite.
type parameterChange uint8

const (
	sameParameters parameterChange = iota
	// retyped parameters have other types, or are more or fewer. Verification judges each call, but not a use as a value.
	retyped
	// moved parameters get other arguments from a call that stays as it is.
	moved
)

// usesToChange returns a warning for each use of a function whose parameters a draft changes in one of the given files.
func (r *step) usesToChange(draft draftStep, paths map[string]bool) map[place]diag.Diagnostic {
	owed := map[place]diag.Diagnostic{}
	isChanged := func(file *view.File) bool { return paths[file.Tree.File.Path] }
	later := map[string][]*model.Symbol{}
	for _, d := range r.after(draft).functions(isChanged) {
		later[identityOf(d.Symbol)] = append(later[identityOf(d.Symbol)], d.Symbol)
	}
	earlier := map[string]int{}
	changed := map[model.Key]parameterChange{}
	var functions []view.Declaration
	for _, d := range r.current().functions(isChanged) {
		identity := identityOf(d.Symbol)
		index := earlier[identity]
		earlier[identity]++
		if index >= len(later[identity]) {
			continue
		}
		if change := compareParameters(d.Symbol, later[identity][index]); change > changed[d.Key()] {
			changed[d.Key()] = change
			functions = append(functions, d)
		}
	}
	for _, function := range functions {
		for _, at := range r.placesToChange(function, changed[function.Key()]) {
			if origin, isOld := r.session.Origin(at); isOld {
				owed[place{origin.File.Path, origin.Start}] = diag.New(unchangedUse, origin,
					"the parameters of `%s` change, and no rule changes this", function.Name)
			}
		}
	}
	return owed
}

// functions returns the declarations in some files that take arguments, in order of place.
func (c code) functions(wanted func(*view.File) bool) []view.Declaration {
	var found []view.Declaration
	for _, symbol := range ask(c, wanted, (*view.View).Symbols) {
		for _, d := range symbol.Declarations {
			if kind := d.Node().Kind(); kind == syntax.KindFuncDecl || kind == syntax.KindCaseDecl {
				found = append(found, d)
			}
		}
	}
	slices.SortStableFunc(found, func(a, b view.Declaration) int { return a.Span().Compare(b.Span()) })
	return found
}

// identityOf names a function before and after a change of its parameters, which the key of a constructor does not.
func identityOf(function *model.Symbol) string {
	return function.File.Path() + "\x00" + strings.Join(function.Path(), "\x00")
}

func compareParameters(before, after *model.Symbol) parameterChange {
	old := signature.Passed(before.Node())
	current := signature.Passed(after.Node())
	for index, param := range old {
		position := slices.IndexFunc(current, func(other syntax.Node) bool { return other.Name().Text() == param.Name().Text() })
		if position >= 0 && position != index && param.Name().Text() != "_" {
			return moved
		}
	}
	hasSameType := func(a, b syntax.Node) bool { return a.Type().Text() == b.Type().Text() }
	if !slices.EqualFunc(old, current, hasSameType) {
		return retyped
	}
	return sameParameters
}

// placesToChange returns the names, in the current code, that have to follow a change of a function's parameters.
func (r *step) placesToChange(function view.Declaration, change parameterChange) (places []source.Span) {
	for _, target := range r.session.Targets() {
		uses, err := target.Context.View().Uses(function.Symbol)
		if err != nil {
			r.incomplete = err
		}
		for _, use := range uses {
			name := use.Node()
			if name.Kind() == syntax.KindCall {
				name = name.Operand().LastName()
			}
			call := callOf(name)
			isValue := !call.Exists() && !use.Implicit
			isNamed := use.Role == model.Definition || use.Role == model.Mention
			if !isNamed && (isValue || change == moved && !namesEveryArgument(call)) {
				places = append(places, name.Span())
			}
		}
	}
	if change != moved {
		return places
	}
	for _, kin := range slices.Concat(function.Program.Implemented(function.Symbol), function.Program.Implementers(function.Symbol)) {
		if kin.File != nil {
			places = append(places, kin.Span())
		}
	}
	for _, o := range r.current().names(function.Name) {
		if !o.isResolved() && couldMean(o, function.Symbol) {
			places = append(places, o.node.Span())
		}
	}
	return places
}

// callOf returns the call whose callee ends with a name. It is absent if there is none.
func callOf(name syntax.Node) syntax.Node {
	callee := name
	for callee.Parent().Exists() && callee.Parent().LastName() == name {
		callee = callee.Parent()
	}
	if call := callee.Parent(); call.Kind() == syntax.KindCall && call.Operand() == callee {
		return call
	}
	return name.Tree.Node(0)
}

// namesEveryArgument reports whether a call does not depend on the order of the parameters: `move(x: 1, y: 2)`.
func namesEveryArgument(call syntax.Node) bool {
	for argument := range call.Args().Children() {
		if argument.Kind() != syntax.KindFieldInit {
			return false
		}
	}
	return call.Exists()
}
