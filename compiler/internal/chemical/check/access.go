package check

import (
	"ex/compiler/internal/evaluation"
	"ex/compiler/model"
	"ex/compiler/syntax"
)

// Access implements [evaluation.Rules].
func Access(file *model.File, node syntax.Node) evaluation.Access {
	if !namesStorage(node.Unparen()) {
		return evaluation.Reading
	}
	if isChangedThrough(file, node) {
		return evaluation.Changing
	}
	list := evaluation.WithParens(node).Parent()
	used := usedTypeOf(file, node)
	switch {
	case list.Parent().Kind() != syntax.KindCall || list.Parent().Args() != list, is(used, model.ReferenceType), is(used, model.ArrayType):
		return evaluation.Reading
	case isDestructible(used):
		return evaluation.Moving
	case is(file.TypeOf(node).Underlying(), model.ArrayType):
		return evaluation.Reading // the call gets its address
	}
	return evaluation.Copying
}

func namesStorage(node syntax.Node) bool {
	switch node.Kind() {
	case syntax.KindIdent, syntax.KindMember, syntax.KindIndex:
		return true
	}
	return node.Kind() == syntax.KindUnary && node.Op() == syntax.Star
}

// usedTypeOf returns the type that an expression has after any conversion.
func usedTypeOf(file *model.File, node syntax.Node) *model.Type {
	if conversion, isConverted := file.ConversionOf(node); isConverted && conversion.To != nil && conversion.Constructor == nil {
		return conversion.To.Underlying()
	}
	return file.TypeOf(node).Underlying()
}

// isChangedThrough reports whether the code around an expression may change its storage. What a pointer leads to does not count.
func isChangedThrough(file *model.File, node syntax.Node) bool {
	if used := usedTypeOf(file, node); is(used, model.ReferenceType) && used.IsMutable() && !is(file.TypeOf(node).Underlying(), model.ReferenceType) {
		return true
	}
	slot := evaluation.WithParens(node)
	switch parent := slot.Parent(); parent.Kind() {
	case syntax.KindAssign:
		return parent.Value() != slot
	case syntax.KindUnary:
		isBorrowed := parent.Op() == syntax.Ampersand && parent.Has(syntax.FlagMutable)
		return isBorrowed || parent.Op() == syntax.PlusPlus || parent.Op() == syntax.MinusMinus
	case syntax.KindMember, syntax.KindIndex:
		if parent.Operand() != slot || is(file.TypeOf(node).Underlying(), model.PointerType) {
			return false
		}
		if method := file.SymbolOf(parent); method != nil && method.Kind.IsCallable() {
			self := selfOf(method)
			return self != nil && allowsWriting(self.Type)
		}
		return isChangedThrough(file, parent)
	}
	return false
}

// HasDestructor reports whether code runs when a value of a type goes out of scope. For a type parameter it may.
func HasDestructor(t *model.Type) bool {
	return isDestructible(t) || is(t.Underlying(), model.ParamType)
}
