package check

import (
	"slices"

	"ex/compiler/diag"
	"ex/compiler/model"
	"ex/compiler/syntax"
)

// A record or a contract can show a field as wider than it is, as assignable when it is not, or as part of a value
// when it is shared. Each is harmless until some code acts on it:
//
//	contract Named { name: String? }
//	class Dog { name: String }
//	let mut named: Named = Dog("Rex") // fine
//	named.name = none                 // refused, because of the line before
//
// So the checker notes the views and the acts, and reports an act that a chain of views leads to.

// A view is a member that stands for a field of a record, a contract, or a schema that its own extends.
type view struct {
	found, wanted         *model.Symbol
	foundType, wantedType *model.Type
	// at is the value that is used as the shape, if that is known.
	at syntax.Node
}

// An act is a use of a shape's field that only some members can stand for.
type act struct {
	field *model.Symbol
	kind  actKind
	at    syntax.Node
}

type actKind uint8

const (
	changesShape actKind = iota // it changes the field of a value whose type is the shape
	changesParam                // it changes the field of a value whose type is bounded by the shape
	staysNarrow                 // it takes the field to keep its narrowed type across a call
)

// A conflict is an act on a shape's field, and a member that cannot stand for the field there.
type conflict struct {
	act
	member *model.Symbol
}

func (c *checker) noteView(found, wanted *model.Symbol, foundType, wantedType *model.Type) {
	if wanted.Kind == model.Field && isShape(wanted.Parent.Type) && (found != wanted || foundType != wantedType) {
		c.views = append(c.views, view{found: found, wanted: wanted, foundType: foundType, wantedType: wantedType})
	}
}

// placeViews gives the views that were noted since there were so many the place of their value.
func (c *checker) placeViews(since int, at syntax.Node) {
	for index := since; index < len(c.views); index++ {
		c.views[index].at = at
	}
}

// noteReliance notes that a narrowed access path is read, if a call could have come since its test.
func (c *checker) noteReliance(p *accessPath, at syntax.Node) {
	if p.disturbances != c.disturbances || p.regions != len(c.regions) {
		for _, field := range p.viewed {
			c.module.acts = append(c.module.acts, act{field, staysNarrow, at})
		}
	}
}

// checkViews reports the conflicts that this module brings about, with its own code or by importing both sides.
func (c *checker) checkViews() {
	state := c.module
	for _, v := range c.views {
		v.foundType = c.resolve(v.foundType)
		v.wantedType = c.resolve(v.wantedType)
		state.views = append(state.views, v)
	}
	state.leadsToAct = len(state.acts) > 0 || slices.ContainsFunc(state.imports, func(m *moduleState) bool { return m.leadsToAct })
	if !state.leadsToAct {
		return
	}
	modules := state.closure()
	viewsOf := map[*model.Symbol][]view{}
	known := map[conflict]bool{}
	recognized := map[*model.Symbol]bool{}
	for _, m := range modules {
		for _, symbol := range m.recognized {
			recognized[symbol] = true
		}
		for _, v := range m.views {
			viewsOf[v.wanted] = append(viewsOf[v.wanted], v)
		}
		for _, earlier := range m.conflicts {
			known[earlier] = true
		}
	}
	chains := map[act][]view{}
	for _, m := range modules {
		for _, a := range m.acts {
			key := act{field: a.field, kind: a.kind}
			chain, searched := chains[key]
			if !searched {
				search := viewSearch{c, a.kind, viewsOf, recognized, map[viewStep]bool{}}
				chain = search.from(viewStep{a.field, false})
				chains[key] = chain
			}
			if chain != nil && !known[conflict{a, chain[0].found}] {
				state.conflicts = append(state.conflicts, conflict{a, chain[0].found})
				c.report(c.explainConflict(a, chain))
			}
		}
	}
}

// A viewSearch follows views backwards, from a field that is acted on to the members that can stand for it.
type viewSearch struct {
	*checker
	kind    actKind
	viewsOf map[*model.Symbol][]view
	// recognized are the types that a test for a shape can find again.
	recognized map[*model.Symbol]bool
	seen       map[viewStep]bool
}

// A viewStep is a field, and whether a view between it and the act has made a change unsafe.
type viewStep struct {
	field  *model.Symbol
	unsafe bool
}

// from returns a chain of views that conflicts with the act, starting at the member, or nil.
func (s viewSearch) from(step viewStep) []view {
	if s.seen[step] {
		return nil
	}
	s.seen[step] = true
	for _, v := range s.viewsOf[step.field] {
		next := viewStep{v.found, step.unsafe || s.kind != staysNarrow && s.whyNotChanged(v) != ""}
		// A change to a record or to a contract's literal goes to a copy of the wider type, which nothing else sees.
		// The copy keeps its hidden fields, though, so a test could take it for the original.
		isCopied := isShape(v.found.Parent.Type) && s.kind == changesShape && !s.recognized[v.found.Parent]
		isShared := v.found.Parent.Kind == model.Class && v.found.Kind == model.Field && !isLet(v.found)
		if next.unsafe && !isCopied || s.kind == staysNarrow && isShared {
			return []view{v}
		}
		if chain := s.from(next); chain != nil {
			return append(chain, v)
		}
	}
	return nil
}

// whyNotChanged says why the member of a view cannot be given each value of the field, or is empty.
func (c *checker) whyNotChanged(v view) string {
	switch {
	case v.found.Kind != model.Field:
		return "is a method"
	case isLet(v.found):
		return "is declared with `let`"
	case hasCondition(v.found):
		return "has a condition"
	case !c.wouldFit(v.wantedType, v.foundType):
		return "has type " + c.show(v.foundType) + ", not " + c.show(v.wantedType)
	}
	return ""
}

func (c *checker) explainConflict(a act, chain []view) diag.Diagnostic {
	member := chain[0].found
	name := "`" + Format(member.Parent.Type) + "." + member.Name + "`"
	var d diag.Diagnostic
	if a.kind == staysNarrow {
		d = errorAt(MayBeMissing, a.at, "%s may have changed since its test", subject(a.at)).
			Because("it can be %s, which any call can assign", name).Fix("keep it in a `let` before the test")
	} else {
		why := ""
		for _, v := range slices.Backward(chain) {
			if reason := c.whyNotChanged(v); reason != "" {
				why = reason
			}
		}
		d = errorAt(Immutable, a.at, "cannot change %s through %s", subject(a.at), c.show(a.field.Parent.Type)).
			Because("it can be %s, which %s", name, why).Fix("declare both fields alike").Fix("build a new value instead")
	}
	d = d.See(member.Span(), "it is declared here")
	if a.at.Tree == c.tree {
		if chain[0].at.Exists() {
			d = d.See(chain[0].at.Span(), "it gets the wider type here")
		}
		return d
	}
	// The act is in a module that was sound by itself.
	d = d.See(d.Span, "that is done here")
	d.Span = c.tree.Span(c.tree.Root().Token())
	for _, v := range chain {
		if v.at.Tree == c.tree {
			d.Span = v.at.Span()
		}
	}
	return d
}
