package evaluation

import (
	"go/constant"

	"ex/compiler/diag"
	"ex/compiler/model"
	"ex/compiler/source"
	"ex/compiler/syntax"
)

// Rules are what an edit has to know of a language, beyond [model.Language], to keep the meaning of code.
// Each front end implements them.
type Rules interface {
	// OutputNames returns a symbol's names in the code that the language's compiler writes, if each symbol had the name
	// that nameOf gives. Two symbols that share one clash there, or one hides the other. Such a name ends in the symbol's own,
	// and may start with a word for its sort: `struct app_Point`. Only an impl has several, which hold the name of its type.
	// isReserved says that the compiler keeps the name for itself or for its output.
	OutputNames(symbol *model.Symbol, nameOf func(*model.Symbol) string) (names []string, isReserved bool)
	// NeedsParens reports whether the expression inner, written in the place of the node slot, needs
	// parentheses to stay one operand of slot's parent. The two can be in different trees.
	NeedsParens(inner, slot syntax.Node) bool
	// IsConditional reports whether a node may be evaluated less or more often than its parent, as the body
	// of a loop and the right operand of `&&` are.
	IsConditional(node syntax.Node) bool
	// IsOrdered reports whether a node's children are sure to be evaluated in the order in which they are written.
	IsOrdered(node syntax.Node) bool
	// MayChange reports whether the side effects of some expressions of a file may change the value of others.
	MayChange(file *model.File, actor, reader []syntax.Node) bool
	// Conflicts reports whether two symbols of one program, neither Local nor Builtin, cannot have the same name
	// where they are declared. One that would only hide the other does not conflict with it.
	Conflicts(a, b *model.Symbol) bool
	// ImportAliases returns each place where a manifest gives an import another name, under whatever condition.
	ImportAliases(manifest *source.File) []source.Span

	// MayFail reports whether an operation can stop the program, as a dereference can. Its operands do not count.
	MayFail(file *model.File, node syntax.Node) bool
	// IsExact reports whether an expression is computed in the type that it has, and not in a wider one.
	IsExact(file *model.File, node syntax.Node) bool
	// Change says what becomes of a value that is used as another type. Its constant is nil if it has none.
	Change(from, to *model.Type, value constant.Value) Change
	// Cast returns the code that converts a value from one type to another, which starts with $X for the value, or "" if there is none.
	Cast(from, to *model.Type) string
	// Miscompiled names the construct that an operation is, if the language allows it and its compiler gets it wrong.
	// Otherwise it returns "".
	Miscompiled(operation syntax.Node) string
	// Access says what the place of an expression does with the storage that the expression names.
	Access(file *model.File, node syntax.Node) Access
	// NewerSyntax names the construct that a node is, if only the language's newest version has it. Otherwise it returns "".
	NewerSyntax(node syntax.Node) string
	// IsOverLimit reports whether a diagnostic with this code says that the parser has given up on some code.
	IsOverLimit(code diag.Code) bool
}

// RulesOf returns those of a front end.
func RulesOf(language model.Language) Rules { return language.(Rules) }

// A Change is what a conversion does to a value.
type Change uint8

// The changes.
const (
	Unchanged      Change = iota // the two types behave alike: an alias, or int and i32
	Viewing                      // the same value through another type: a reference, an optional, an interface
	Widening                     // the same number in a type that computes differently
	Wrapping                     // a number that keeps its size, and may lose its sign or its last digits
	Narrowing                    // a number that may not fit
	Testing                      // whether a value is zero
	Reinterpreting               // a part of the value, or its address as that of another type
	Unrelated                    // the language has no such conversion
)

// An Access is what code does with a variable, a field or an element.
type Access uint8

// The accesses.
const (
	Reading  Access = iota // also all that is done with a temporary, or with a value that is shared when it is passed
	Copying                // a call gets a copy
	Moving                 // a call gets the value, and destroys it
	Changing               // it or a part of it is assigned to, or is borrowed mutably
)

// WithParens returns an expression with all the parentheses around it.
func WithParens(node syntax.Node) syntax.Node {
	for node.Parent().Kind() == syntax.KindParen {
		node = node.Parent()
	}
	return node
}

// IsDivision reports whether a node divides by what may be zero.
func IsDivision(file *model.File, node syntax.Node) bool {
	divisor := node.Right()
	if node.Kind() == syntax.KindAssign {
		divisor = node.Value()
	}
	if !divisor.Exists() || node.Op() != syntax.Slash && node.Op() != syntax.Percent {
		return false
	}
	value := file.ConstantOf(divisor)
	return value == nil || value.Kind() != constant.Int && value.Kind() != constant.Float || constant.Sign(value) == 0
}

// IsDiscarded reports whether an expression is a statement, or the last one of a branch of a statement.
// GivesLastValue says whether a function or a lambda returns the last value of its block.
func IsDiscarded(node syntax.Node, givesLastValue func(function syntax.Node) bool) bool {
	for {
		switch parent := node.Parent(); parent.Kind() {
		case syntax.KindFile:
			return true
		case syntax.KindBlock:
			if parent.At(parent.Len()-1) != node {
				return true
			}
		case syntax.KindFuncDecl, syntax.KindLambda, syntax.KindTestDecl:
			return node.Kind() == syntax.KindBlock && !givesLastValue(parent)
		case syntax.KindWhile, syntax.KindDoWhile, syntax.KindLoop, syntax.KindFor, syntax.KindForIn:
			return node != parent.Condition() && node != parent.Value()
		case syntax.KindIf, syntax.KindCase, syntax.KindSwitch, syntax.KindTry, syntax.KindUnsafe, syntax.KindComptime, syntax.KindProvide:
			if node == parent.Condition() || node == parent.Value() {
				return false
			}
		case syntax.KindList:
			if node.Kind() != syntax.KindCase {
				return false
			}
		default:
			return false
		}
		node = node.Parent()
	}
}
