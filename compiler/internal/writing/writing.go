// Package writing is what a refactoring has to know of a language in order to write code in it.
// Each front end implements [Rules].
package writing

import (
	"ex/compiler/model"
	"ex/compiler/syntax"
)

// Rules are those of one language.
type Rules interface {
	// Variable returns the start of a local variable's declaration, up to its name.
	Variable(name string, isMutable bool) string
	// TypeSeparator returns what stands between a variable's name and its type.
	TypeSeparator() string
	// Discard returns what stands before an expression to make it a statement that drops its value.
	Discard() string
	// ArgumentName returns what stands before an argument that is passed by name, or "" if none can be.
	ArgumentName(name string) string
	// CanHold reports whether a variable with no written type can take an expression's place, if it is declared with
	// that expression just before the statement.
	CanHold(file *model.File, value syntax.Node) bool
	// StandsAlone reports whether an expression has its type by itself, and not from its place as `none` and a lambda do.
	StandsAlone(file *model.File, value syntax.Node) bool
	// NeedsStorage reports whether the place of an expression can tell a variable from a copy of its value.
	NeedsStorage(file *model.File, node syntax.Node) bool
	// HasIdentity reports whether two evaluations of a literal can give values that code can tell apart.
	HasIdentity(literal syntax.Node) bool
	// HasDestructor reports whether code runs when a value of a type goes out of scope.
	HasDestructor(t *model.Type) bool
	// RunsStatementsOfFiles reports whether statements can stand outside any function.
	RunsStatementsOfFiles() bool
}

// RulesOf returns those of a front end.
func RulesOf(language model.Language) Rules { return language.(Rules) }
