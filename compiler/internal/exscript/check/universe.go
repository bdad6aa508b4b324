package check

import (
	"ex/compiler/internal/intern"
	"ex/compiler/model"
	"ex/compiler/syntax"
)

// A universe holds what the language itself knows by name. It is complete once the prelude is checked.
type universe struct {
	names    *intern.Table
	prelude  *moduleState
	builtins map[syntax.Name]*model.Symbol

	void, never, anything, none *model.Type
	// unset and maybeSet stand in facts about a variable that was declared without a value.
	unset, maybeSet *model.Type

	ok, err, some, noneName, result, option *model.Symbol

	// The prelude declares these.
	integer, float, boolean, text, char, failure, span, comparable *model.Type
	list, dictionary, set, future, resultMembers                   *model.Symbol

	assertion *model.Symbol

	selfWord, selfTypeWord, initWord, closeWord, blankWord syntax.Name
}

func newUniverse(names *intern.Table) *universe {
	u := &universe{
		names: names, builtins: map[syntax.Name]*model.Symbol{},
		void: primitive("Void"), never: primitive("Never"), anything: primitive("Any"), none: primitive("None"),
		unset: primitive("unset"), maybeSet: primitive("maybe set"),
		selfWord: names.Intern("self"), selfTypeWord: names.Intern("Self"), initWord: names.Intern("init"),
		closeWord: names.Intern("close"), blankWord: names.Intern("_"),
	}
	builtin := func(name string, kind model.SymbolKind, t *model.Type) *model.Symbol {
		symbol := &model.Symbol{
			Name: name, Word: names.Intern(name), Kind: kind, Type: t, Visibility: model.Public, Traits: model.Builtin,
		}
		u.builtins[symbol.Word] = symbol
		return symbol
	}
	for _, t := range []*model.Type{u.void, u.never, u.anything} {
		builtin(t.Symbol().Name, model.TypeAlias, t)
	}
	u.noneName = builtin("None", model.TypeAlias, u.none)
	u.result = builtin("Result", model.TypeAlias, nil)
	u.option = builtin("Option", model.TypeAlias, nil)
	u.ok = builtin("Ok", model.Case, nil)
	u.err = builtin("Err", model.Case, nil)
	u.some = builtin("Some", model.Case, nil)
	return u
}

// adopt notes a declaration of the prelude that the language's rules mention.
func (u *universe) adopt(symbol *model.Symbol) {
	switch symbol.Name {
	case "Int":
		u.integer = symbol.Type
	case "Float":
		u.float = symbol.Type
	case "Bool":
		u.boolean = symbol.Type
	case "String":
		u.text = symbol.Type
	case "Char":
		u.char = symbol.Type
	case "Error":
		u.failure = symbol.Type
	case "Range":
		u.span = symbol.Type
	case "Comparable":
		u.comparable = symbol.Type
	case "List":
		u.list = symbol
	case "Map":
		u.dictionary = symbol
	case "Set":
		u.set = symbol
	case "ResultMembers":
		u.resultMembers = symbol
	case "assert":
		u.assertion = symbol
	case "Future":
		u.future = symbol
	}
}

func (u *universe) isNumber(t *model.Type) bool { return t == u.integer || t == u.float }

func (u *universe) isText(t *model.Type) bool { return t == u.text || isLiteral(t) }

// isScalar reports whether t is a type whose values are written as literals.
func (u *universe) isScalar(t *model.Type) bool {
	return u.isNumber(t) || u.isText(t) || t == u.boolean || t == u.char
}

// isOpaque reports whether a type's values are made by the language, and not from fields.
func (u *universe) isOpaque(t *model.Type) bool {
	return u.isScalar(t) || t == u.span || is(t, u.list) || is(t, u.dictionary) || is(t, u.set) || is(t, u.future)
}
