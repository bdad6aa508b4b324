package inline

import (
	"slices"

	"ex/compiler/internal/compose"
	"ex/compiler/model"
	"ex/compiler/refactor/internal/reach"
	"ex/compiler/syntax"
)

// passArguments writes each argument where its parameter is used, or into a variable.
func (s *site) passArguments() {
	all, obstacle := s.bind()
	s.fail("%s", obstacle)
	conversions := make([]conversion, len(all))
	for index, a := range all {
		if a.value.Exists() && s.isCopiedThroughPointer(a) {
			s.fail("the function works on a copy of what `%s` points to", brief(a.value))
		}
		if a.value.Exists() {
			conversions[index] = s.conversionOf(a.files, a.value, func(file *model.File) *model.Type { return s.typeIn(file, a) })
			a.isHeld = slices.ContainsFunc(a.uses, func(use syntax.Node) bool { return !s.fits(a, conversions[index], use) })
		}
	}
	s.holdInOrder(all)
	for index, a := range all {
		switch {
		case !a.value.Exists(): // the receiver is the caller's own, and verification holds each name to its meaning
			s.passOwnReceiver(a)
		case a.isHeld:
			s.hold(a, conversions[index])
		default:
			s.substitute(a, conversions[index])
		}
	}
}

// fits reports whether an argument, with a cast if need be, has its parameter's type in the place of a use.
func (s *site) fits(a *argument, c conversion, use syntax.Node) bool {
	isByReference := a.parameter == s.receiver || s.isBorrowed(a)
	switch {
	case isByReference && isSelectedFrom(use):
		implicit, _ := a.files[0].ConversionOf(a.value.Unparen())
		return implicit.Constructor == nil
	case a.parameter == s.receiver:
		return !c.isNeeded
	case s.isTypedPlace(s.files, use):
		return true
	case isByReference:
		return !c.isNeeded && a.value.Kind() == syntax.KindIdent
	}
	return !c.isNeeded || c.cast != ""
}

// operandOf returns an argument, or a part of it, without the parentheses around it.
func (s *site) operandOf(a *argument, value syntax.Node) operand {
	if len(value.Tree.CommentsIn(value.Span().Start, value.Span().End)) == 0 {
		value = value.Unparen()
	}
	if a.isDefault {
		return operand{code: s.carried(value), shape: value}
	}
	return operand{code: compose.Copy(value.Span()), shape: value}
}

func (s *site) substitute(a *argument, c conversion) {
	for _, use := range a.uses {
		value := s.operandOf(a, a.value)
		switch {
		case isSelectedFrom(use) && (!c.isNeeded || c.cast == "" || a.parameter == s.receiver):
			value = s.operandOf(a, withoutAddress(a.value))
		case c.cast != "" && (s.Caution > 0 || !s.isTypedPlace(s.files, use)):
			value = s.cast(value, c, a.node.Type())
		}
		s.changes = append(s.changes, reach.Replace(use, value.at(s.language, use)))
	}
	for _, member := range a.members {
		s.selectFrom(compose.Copy(a.value.Span()), member)
	}
	if len(a.all()) == 0 && !a.isDefault {
		s.plan.Remove(a.value.Span())
	}
}

func (s *site) selectFrom(receiver compose.Code, member syntax.Node) {
	if member.Kind() != syntax.KindIdent {
		s.fail("the function passes its receiver on without naming it")
	}
	s.changes = append(s.changes, reach.Replace(member, compose.Join(receiver, compose.Text("."), compose.Copy(member.Span()))))
}

// passOwnReceiver leaves the members of the receiver bare, as the call has the method.
func (s *site) passOwnReceiver(a *argument) {
	own := s.Files[0].Enclosing(s.Node)
	isCopy := s.symbol().Params()[0].Type.Underlying().Kind() != model.ReferenceType
	if own == nil || len(own.Params()) == 0 || isInLambda(s.Node, own.Node()) || isCopy && a.isChanged {
		s.fail("it has no receiver to write")
		return
	}
	self := own.Params()[0]
	for _, use := range a.uses {
		if !isSelectedFrom(use) && self.Type.Canonical() != s.symbol().Params()[0].Type.Canonical() {
			s.fail("its receiver has another type than the function's")
		}
		s.changes = append(s.changes, reach.Replace(use, compose.Text(self.Name)))
	}
	for _, member := range a.members {
		s.selectFrom(compose.Text(self.Name), member)
	}
}

// hold evaluates an argument before the statement.
func (s *site) hold(a *argument, c conversion) {
	isReceiver := a.parameter == s.receiver
	canHold := func(file *model.File) bool {
		return s.rules.CanHold(file, a.value) && !s.rules.HasDestructor(file.TypeOf(a.value.Unparen()))
	}
	isUnfit := func(use syntax.Node) bool { return !s.fits(a, c, use) }
	if s.isBorrowed(a) || slices.ContainsFunc(a.files, func(file *model.File) bool { return !canHold(file) }) ||
		isReceiver && slices.ContainsFunc(a.uses, isUnfit) {
		s.fail("`%s` would have to be evaluated before the statement, and no variable can hold it", brief(a.value))
		return
	}
	value := s.operandOf(a, a.value)
	if !a.isDefault {
		s.early = append(s.early, a.value)
	}
	if len(a.all()) == 0 && a.value.Kind() == syntax.KindCall {
		s.prelude = append(s.prelude, compose.Join(compose.Text(s.rules.Discard()), value.code))
		return
	}
	if isReceiver {
		name := compose.Text(s.freshName("receiver"))
		s.declare(name, false, syntax.Node{}, conversion{}, value.code)
		for _, use := range a.uses {
			s.changes = append(s.changes, reach.Replace(use, name))
		}
		for _, member := range a.members {
			s.selectFrom(name, member)
		}
		return
	}
	name := s.freshName(a.node.Name().Text())
	s.declare(compose.Respell(a.node.Name().Span(), name), a.node.Has(syntax.FlagMutable), a.node.Type(), c, value.code)
	for _, use := range a.uses {
		s.changes = append(s.changes, reach.Replace(use, compose.Respell(use.Span(), name)))
	}
}
