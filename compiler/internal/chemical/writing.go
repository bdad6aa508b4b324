package chemical

import (
	"ex/compiler/internal/chemical/check"
	"ex/compiler/internal/evaluation"
	"ex/compiler/internal/writing"
	"ex/compiler/model"
	"ex/compiler/syntax"
)

var _ writing.Rules = (*FrontEnd)(nil)

// Variable implements [writing.Rules].
func (*FrontEnd) Variable(name string, _ bool) string { return "var " + name }

// TypeSeparator implements [writing.Rules].
func (*FrontEnd) TypeSeparator() string { return " : " }

// Discard implements [writing.Rules].
func (*FrontEnd) Discard() string { return "" }

// ArgumentName implements [writing.Rules].
func (*FrontEnd) ArgumentName(string) string { return "" }

// CanHold implements [writing.Rules]. A temporary lives to the end of its statement, and a variable to that of its block:
//
//	show(name())        // if show borrows the name, a variable would destroy it later
//	puts(name().data()) // a variable would point into a name that is gone
func (f *FrontEnd) CanHold(file *model.File, value syntax.Node) bool {
	value = value.Unparen()
	t := file.TypeOf(value).Underlying()
	if t == nil || t.Kind() == model.ReferenceType || t.Kind() == model.ArrayType || !check.IsExact(file, value) {
		return false
	}
	_, isConverted := file.ConversionOf(value)
	needsTemporary := isConverted && f.HasDestructor(t)
	value.Walk(func(part syntax.Node) bool {
		isTemporary := part != value && (part.Kind() == syntax.KindCall || part.Kind() == syntax.KindStructLit)
		conversion, _ := file.ConversionOf(part)
		needsTemporary = needsTemporary || isTemporary && (f.HasDestructor(file.TypeOf(part)) || isAddress(part.Parent())) ||
			part != value && conversion.Constructor != nil
		return !needsTemporary
	})
	return !needsTemporary
}

// StandsAlone implements [writing.Rules].
func (*FrontEnd) StandsAlone(file *model.File, value syntax.Node) bool {
	return check.StandsAlone(file, value)
}

// NeedsStorage implements [writing.Rules]. That holds where the expression, or a part of it, is changed or borrowed.
func (f *FrontEnd) NeedsStorage(file *model.File, node syntax.Node) bool {
	slot := evaluation.WithParens(node)
	parent := slot.Parent()
	kind := file.TypeOf(node.Unparen()).Underlying().Kind()
	conversion, _ := file.ConversionOf(node.Unparen())
	switch {
	case isAddress(parent), isIncrement(parent), parent.Kind() == syntax.KindAssign && parent.Value() != slot:
		return true
	case kind == model.ReferenceType:
		return false
	case conversion.To.Underlying().Kind() == model.ReferenceType, conversion.To.Underlying().Kind() == model.DynamicType:
		return true
	case kind == model.PointerType:
		return false
	case kind == model.ArrayType, parent.Kind() == syntax.KindForIn, parent.Kind() == syntax.KindDynValue,
		parent.Kind() == syntax.KindSwitch && file.ConstantOf(node) == nil && file.TypeOf(node.Unparen()).Named() != nil,
		parent.Kind() == syntax.KindMatch:
		return true
	case parent.Kind() == syntax.KindIndex:
		return parent.Operand() == slot
	case parent.Kind() == syntax.KindMember && parent.Operand() == slot:
		member := file.SymbolOf(parent)
		return member == nil || member.Kind.IsCallable() || f.NeedsStorage(file, parent)
	}
	return false
}

// HasIdentity implements [writing.Rules]. Two strings with one text can have two addresses.
func (*FrontEnd) HasIdentity(literal syntax.Node) bool {
	return literal.Op() == syntax.String || literal.Op() == syntax.MultilineString
}

// HasDestructor implements [writing.Rules].
func (*FrontEnd) HasDestructor(t *model.Type) bool { return check.HasDestructor(t) }

// RunsStatementsOfFiles implements [writing.Rules].
func (*FrontEnd) RunsStatementsOfFiles() bool { return false }
