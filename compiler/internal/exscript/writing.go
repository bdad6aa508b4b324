package exscript

import (
	"strings"

	"ex/compiler/internal/writing"
	"ex/compiler/model"
	"ex/compiler/syntax"
)

var _ writing.Rules = (*FrontEnd)(nil)

// Variable implements [writing.Rules].
func (*FrontEnd) Variable(name string, isMutable bool) string {
	if isMutable {
		return "let mut " + name
	}
	return "let " + name
}

// TypeSeparator implements [writing.Rules].
func (*FrontEnd) TypeSeparator() string { return ": " }

// Discard implements [writing.Rules]. A result or a future cannot be a statement by itself.
func (*FrontEnd) Discard() string { return "let _ = " }

// ArgumentName implements [writing.Rules].
func (*FrontEnd) ArgumentName(name string) string { return name + ": " }

// CanHold implements [writing.Rules]. Only a spread is no value.
func (*FrontEnd) CanHold(_ *model.File, value syntax.Node) bool {
	return value.Kind() != syntax.KindUnary || value.Op() != syntax.Ellipsis
}

// StandsAlone implements [writing.Rules].
func (f *FrontEnd) StandsAlone(file *model.File, value syntax.Node) bool {
	value = value.Unparen()
	switch value.Kind() {
	case syntax.KindLiteral:
		isWhole := value.Op() == syntax.Number && !strings.ContainsAny(value.Text(), ".eE")
		return value.Op() != syntax.KwNone && (!isWhole || isBuiltIn(file.TypeOf(value), "Int"))
	case syntax.KindIdent, syntax.KindMember:
		return len(file.TypeArgsOf(value)) == 0
	case syntax.KindCall:
		callee := file.SymbolOf(value.Operand()).Resolved()
		infersFromArguments := value.Args().Exists() && callee != nil && callee.Kind != model.Case
		return infersFromArguments || f.StandsAlone(file, value.Operand())
	case syntax.KindUnary:
		return f.StandsAlone(file, value.Operand())
	case syntax.KindBinary:
		return file.ConstantOf(value) == nil || f.StandsAlone(file, value.Left()) && f.StandsAlone(file, value.Right())
	case syntax.KindStructLit:
		return value.Type().Exists() && len(file.TypeOf(value).Args()) == 0
	case syntax.KindIndex, syntax.KindTemplate, syntax.KindIs:
		return true
	}
	return false
}

// NeedsStorage implements [writing.Rules]. Only a variable that is `mut` can be changed, and no value has an address.
func (*FrontEnd) NeedsStorage(*model.File, syntax.Node) bool { return false }

// HasIdentity implements [writing.Rules].
func (*FrontEnd) HasIdentity(syntax.Node) bool { return false }

// HasDestructor implements [writing.Rules].
func (*FrontEnd) HasDestructor(*model.Type) bool { return false }

// RunsStatementsOfFiles implements [writing.Rules].
func (*FrontEnd) RunsStatementsOfFiles() bool { return true }
