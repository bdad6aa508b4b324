package check

import (
	"slices"

	"ex/compiler/diag"
	"ex/compiler/internal/repr"
	"ex/compiler/model"
	"ex/compiler/syntax"
)

// checkBounds warns of a type argument that lacks a method of its parameter's bound.
// The compiler does not hold it to the bound, and fails only where an instance comes to use the method.
func (c *checker) checkBounds(at syntax.Node, b bindings) {
	for i, param := range b.params {
		owner := declarationOf(b.args[i])
		if len(param.Bases()) == 0 || !isData(owner) || c.mayHaveUnreadImpl(owner) {
			continue
		}
		for _, bound := range param.Bases()[:min(param.Node().Bounds().Len(), len(param.Bases()))] {
			if method := c.lackedMethod(b.args[i], declarationOf(bound)); method != nil {
				c.report(diag.New(UncheckedBound, at.Span(), "`%s` has to be `%s`, but has no `%s`", owner.Name, method.Parent.Name, method.Name).
					See(param.Span(), "the bound is here"))
				return
			}
		}
	}
}

// A writtenInstance is a generic type with its arguments, in a signature.
type writtenInstance struct {
	environment
	name syntax.Node
	bindings
}

// checkBoundsLater leaves an instance until its module is outlined, and types have all their methods.
func (c *checker) checkBoundsLater(name syntax.Node, b bindings) {
	isBounded := func(param *model.Symbol) bool { return param.File != nil && param.Node().Bounds().Exists() }
	if u := c.file.unit; !u.outlined && slices.ContainsFunc(b.params, isBounded) {
		u.instances = append(u.instances, writtenInstance{c.environment, name, b})
	}
}

func (c *checker) lackedMethod(t *model.Type, required *model.Symbol) *model.Symbol {
	if layoutOf(required) == nil || c.implOf(declarationOf(t), required) != nil {
		return nil
	}
	for _, method := range layoutOf(required).methods {
		if found, _ := c.member(t, method.Word); found == nil && method.Is(model.Abstract) {
			return method
		}
	}
	return nil
}

// checkWhere checks a call against its function's where clause.
func (c *checker) checkWhere(call, callee syntax.Node, function *model.Symbol, b bindings) {
	if receiver := referent(c.record().TypeOf(callee.Operand())); len(b.params) == 0 && receiver != nil {
		b = bindingsOf(receiver)
	}
	for constraint := range function.Node().Where().Children() {
		subject := lastName(constraint.Type())
		index := slices.IndexFunc(b.params, func(param *model.Symbol) bool { return subject.Exists() && param.Word == subject.Word() })
		if index < 0 || !isData(declarationOf(b.args[index])) || isOpen(b.args[index]) {
			continue
		}
		for _, bound := range b.params[index].Bases() {
			required := declarationOf(bound)
			arg := b.args[index]
			written := slices.ContainsFunc(slices.Collect(constraint.Bounds().Children()), func(n syntax.Node) bool {
				return required != nil && lastName(n).Exists() && lastName(n).Word() == required.Word
			})
			if !written || required.Kind != model.Interface {
				continue
			}
			if !c.meetsBound(arg, required) {
				code := UncheckedBound
				if c.enforcesWhere(callee, function) {
					code = UnmetBound
				}
				c.report(diag.New(code, call.Span(), "`%s` needs `%s` to be `%s`", function.Name, FormatType(arg), required.Name).
					See(constraint.Span(), "it asks for that here"))
			}
		}
	}
}

func (c *checker) meetsBound(arg *model.Type, bound *model.Symbol) bool {
	owner := declarationOf(arg)
	switch {
	case c.isCopy(bound):
		return !isDestructible(arg)
	case c.added(slot{owner, bound.Word, negativeImplFor}) != nil:
		return false
	}
	return isDerived(bound) || c.implOf(owner, bound) != nil || c.mayHaveUnreadImpl(owner)
}

// isDerived reports whether an interface is one that version 0.6 gives a type by its fields, with no impl.
// The fields are not looked at here.
func isDerived(bound *model.Symbol) bool {
	switch bound.Name {
	case "Send", "Sync", "Unpin", "Zeroable":
		return len(layoutOf(bound).methods) == 0
	}
	return false
}

// enforcesWhere reports whether the compiler holds a call to a where clause: only that of a method of a generic
// type, called directly on a value of that type:
//
//	box.duplicate()        // held to `where T : Copy`
//	holder.box.duplicate() // not held: the receiver is a field
//	pointer.duplicate()    // not held: it is a pointer
func (c *checker) enforcesWhere(callee syntax.Node, function *model.Symbol) bool {
	receiver := callee.Operand()
	t := c.record().TypeOf(receiver)
	isDirect := receiver.Kind() != syntax.KindMember && t.Kind() == model.NamedType && !repr.Of(t).Alias
	return isDirect && len(function.TypeParams()) == 0
}
