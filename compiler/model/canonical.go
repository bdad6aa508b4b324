package model

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"ex/compiler/internal/sealed"
)

const (
	// maxSpelling is the length in bytes past which a part of a type is spelled as a digest.
	// A type can double with each line of a program, and its spelling must not.
	maxSpelling = 2000
	// maxExpansions is how many aliases and unnamed structs one spelling looks into. Further ones keep their names.
	maxExpansions = 100_000
)

// Identical reports whether two types are one: built alike from the same symbols, once aliases are resolved.
// The order of a union's members does not count, nor does the function that a function type belongs to.
// Structs that have no name are compared by their fields. An unknown type is identical only to another.
func (t *Type) Identical(other *Type) bool {
	if t.Underlying() == other.Underlying() {
		return true
	}
	numbers := map[*Symbol]int{}
	s := newSpeller(func(symbol *Symbol) string {
		if numbers[symbol] == 0 {
			numbers[symbol] = len(numbers) + 1
		}
		return "@" + strconv.Itoa(numbers[symbol])
	})
	return s.spell(t.Underlying()) == s.spell(other.Underlying())
}

// Canonical returns a spelling that is the same for identical types, in any checkout and any configuration.
// Aliases are resolved, a name has its module and its path, a private one its file too, and a type parameter is its position:
//
//	type Name = std::string
//	func <T> find(names : *mut Name, key : &T) : bool
//	// fun(*mut std:std::string, &$0) -> bool
//
// The notation is one for all languages, and `_` is an unknown type. [Language.FormatType] writes a type for people.
// An alias that mentions itself is resolved only where it is the whole type.
func (t *Type) Canonical() string { return newSpeller(qualifiedName).spell(t.Underlying()) }

// Spell writes the type in the notation of [Type.Canonical], with the names that nameOf gives to symbols.
// An alias keeps its name if isOpaque holds for it, or if it mentions itself.
func (t *Type) Spell(nameOf func(*Symbol) string, isOpaque func(alias *Symbol) bool) string {
	s := newSpeller(nameOf)
	s.isOpaque = isOpaque
	return s.spell(t)
}

// qualifiedName names the symbol of a primitive type, a named type or a type parameter.
func qualifiedName(symbol *Symbol) string {
	switch {
	case symbol.File == nil:
		return symbol.Name
	case symbol.Kind != TypeParam && symbol.Parent == nil && symbol.Visibility == Private:
		return symbol.File.Module.ID + ":" + symbol.File.Name + "/" + symbol.Name
	case symbol.Kind != TypeParam:
		return symbol.File.Module.ID + ":" + strings.Join(symbol.Path(), symbol.File.language.Separator())
	}
	position := slices.Index(symbol.Parent.TypeParams(), symbol)
	if position < 0 {
		return symbol.Name // Self
	}
	for outer := symbol.Parent.Parent; outer != nil; outer = outer.Parent {
		position += len(outer.TypeParams())
	}
	return "$" + strconv.Itoa(position)
}

// A speller writes types in the canonical notation, with its own names for symbols.
type speller struct {
	nameOf func(*Symbol) string
	// isOpaque, if set, picks the aliases that are not resolved.
	isOpaque func(*Symbol) bool
	// spelled and expanded remember parts that are shared: by their address, and by their name and arguments.
	spelled   map[*Type]string
	expanded  map[expansion]string
	recursive map[*Symbol]bool
}

// An expansion is a use of an alias or of a struct that has no name.
type expansion struct {
	symbol *Symbol
	args   string
}

func newSpeller(nameOf func(*Symbol) string) *speller {
	return &speller{nameOf, nil, map[*Type]string{}, map[expansion]string{}, map[*Symbol]bool{}}
}

func (s *speller) spell(t *Type) string {
	text, known := s.spelled[t]
	if known {
		return text
	}
	text = s.spellByKind(t)
	if len(text) > maxSpelling && t.Kind() != LiteralType {
		text = fmt.Sprintf("#%x", sha256.Sum256([]byte(text)))
	}
	s.spelled[t] = text
	return text
}

func (s *speller) spellByKind(t *Type) string {
	switch t.Kind() {
	case PrimitiveType, ParamType:
		return s.nameOf(t.Symbol())
	case NamedType:
		return s.named(t)
	case LiteralType:
		return *t.content().Text
	case PointerType:
		return "*" + s.target(t)
	case ReferenceType:
		return "&" + s.target(t)
	case ArrayType:
		if length, known := t.Len(); known {
			return "[" + strconv.Itoa(length) + "]" + s.spell(t.Elem())
		}
		return "[]" + s.spell(t.Elem())
	case SliceType:
		return "[" + s.spell(t.Elem()) + "]"
	case FunctionType:
		return s.function(t)
	case TupleType:
		return "(" + s.list(t.Args()) + ",)"
	case DynamicType:
		return "dyn " + s.spell(t.Elem())
	case ResultType:
		return "(" + s.spell(t.Elem()) + " ! " + s.spell(t.Failure()) + ")"
	case OptionalType, UnionType:
		return s.set(t, " | ")
	case IntersectionType:
		return s.set(t, " & ")
	}
	return "_"
}

func (s *speller) list(types []*Type) string {
	texts := make([]string, len(types))
	for index, t := range types {
		texts[index] = s.spell(t)
	}
	return strings.Join(texts, ", ")
}

func (s *speller) target(pointer *Type) string {
	if pointer.IsMutable() {
		return "mut " + s.spell(pointer.Elem())
	}
	return s.spell(pointer.Elem())
}

// function writes `fun(self; a, b...) -> result`.
func (s *speller) function(t *Type) string {
	content := t.content()
	text := "fun("
	if content.Capturing {
		text = "closure("
	}
	if content.Implicit > 0 {
		text += s.list(content.Args[:content.Implicit]) + "; "
	}
	text += s.list(t.Params())
	if content.Variadic {
		text += "..."
	}
	return strings.TrimSuffix(text, " ") + ") -> " + s.spell(t.Result())
}

func (s *speller) named(t *Type) string {
	symbol := t.Symbol()
	args := s.list(t.Args())
	use := expansion{symbol, args}
	if text, known := s.expanded[use]; known {
		return text
	}
	name := s.nameOf(symbol)
	if args != "" {
		name += "<" + args + ">"
	}
	record, hasFields := symbol.outline().State.(sealed.Record[Type])
	s.expanded[use] = name // for a use within itself
	switch {
	case s.expands(t):
		s.expanded[use] = s.spell(meaningOf(t))
	case hasFields && symbol.Name == "" && len(s.expanded) <= maxExpansions:
		var fields []string
		for _, field := range record.Fields(t) {
			fields = append(fields, field.Name+": "+s.spell(field.Type))
		}
		s.expanded[use] = symbol.Kind.String() + " {" + strings.Join(fields, ", ") + "}"
	}
	return s.expanded[use]
}

// nothing is the member that an optional adds to a union. It is also the name of the type of EX Script's `none`.
const nothing = "None"

// set writes the members of a union or an intersection in order, each once, with those of nested ones among them:
//
//	type Id = Int | String
//	let a: (Id | Int)?  // (Int | None | String)
func (s *speller) set(whole *Type, separator string) string {
	isUnion := whole.Kind() != IntersectionType
	var members []string
	visited := map[string]bool{}
	for pending := []*Type{whole}; len(pending) > 0; pending = pending[1:] {
		switch t := pending[0]; {
		case s.expands(t):
			// Aliases can repeat each other's members, any number of times.
			if text := s.spell(t); !visited[text] {
				visited[text] = true
				pending = append(pending, meaningOf(t))
			}
		case isUnion && t.Kind() == OptionalType:
			members = append(members, nothing)
			pending = append(pending, t.Elem())
		case isUnion && t.Kind() == UnionType, !isUnion && t.Kind() == IntersectionType:
			pending = append(pending, t.Args()...)
		case t.Kind() == PrimitiveType && t.Symbol().Name == nothing:
			members = append(members, nothing)
		default:
			members = append(members, s.spell(t))
		}
	}
	slices.Sort(members)
	members = slices.Compact(members)
	if len(members) == 1 {
		return members[0]
	}
	return "(" + strings.Join(members, separator) + ")"
}

// expands reports whether a type is an alias that is spelled as what it stands for.
func (s *speller) expands(t *Type) bool {
	if t == nil || !t.content().Alias || len(s.expanded) > maxExpansions {
		return false
	}
	if s.isOpaque != nil && s.isOpaque(t.Symbol()) {
		return false
	}
	recursive, known := s.recursive[t.Symbol()]
	if !known {
		recursive = mentionsItself(t.Symbol())
		s.recursive[t.Symbol()] = recursive
	}
	return !recursive
}

// meaningOf returns what an alias is written to stand for. Unlike its underlying type, that can be an alias again.
func meaningOf(alias *Type) *Type {
	if symbol := alias.Symbol(); isRenaming(symbol) {
		return symbol.Type
	}
	return alias.Underlying()
}

// isRenaming reports whether an alias is only another name for a second one, as in `type Wood = Tree`.
func isRenaming(alias *Symbol) bool {
	return alias.Type != nil && alias.Type.content().Alias && len(alias.Type.Args()) == 0
}

// mentionsItself reports whether resolving a type alias would never end, as with `type Tree = { children: [Tree] }`.
func mentionsItself(alias *Symbol) bool {
	if _, lazy := alias.outline().State.(sealed.Expander[Type]); !lazy || isRenaming(alias) {
		return false
	}
	seen := map[*Type]bool{nil: true}
	for pending := []*Type{alias.Type}; len(pending) > 0; pending = pending[1:] {
		t := pending[0]
		if seen[t] {
			continue
		}
		seen[t] = true
		pending = append(pending, t.content().Elem)
		pending = append(pending, t.content().Args...)
		if t.Kind() != NamedType {
			continue
		}
		symbol := t.Symbol()
		record, hasFields := symbol.outline().State.(sealed.Record[Type])
		switch {
		case symbol == alias:
			return true
		case t.content().Alias:
			pending = append(pending, symbol.Type)
		case hasFields && symbol.Name == "" && t != symbol.Type:
			pending = append(pending, symbol.Type)
		case hasFields && symbol.Name == "":
			for _, field := range record.Fields(t) {
				pending = append(pending, field.Type)
			}
		}
	}
	return false
}
