package macros

import (
	"ex/compiler/macro"
	"ex/compiler/model"
	"ex/compiler/syntax"
)

// Expects tells an editor which kind of symbol a name in the body has to be, or 0 if it is in Chemical code.
// A prop is a field of the owner.
func (editing) Expects(checker macro.Checker, use, name syntax.Node) (kind model.SymbolKind, owner *model.Symbol) {
	switch part := name.Parent(); {
	case isForeign(part, opTag) && part.At(0) == name:
		return model.Component, nil
	case isForeign(part, opAttribute):
		return model.Field, checker.Lookup(part.Parent().At(0).Text())
	case isForeign(part, opPropRead):
		return model.Field, checker.File().SymbolOf(nodeAt(use, 0))
	case isForeign(part, opPropsType):
		return model.Struct, nil
	case isProp(part), part == use && name.First() == name.Tree.TokenAt(nameSpan(use).End):
		return model.Field, nil // the name is being declared
	}
	return 0, nil
}
