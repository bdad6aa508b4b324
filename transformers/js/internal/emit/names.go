package emit

import (
	"strconv"
	"strings"

	"ex/compiler/model"
	"ex/compiler/syntax"
	"ex/transformers/js/internal/code"
)

// scopes gives names to locals. None hides another name, since in JavaScript it would do so in all of its block:
//
//	let size = size + 1      const size$1 = $int(size + 1);
type scopes struct {
	locals  map[*model.Symbol]string
	inScope map[string]bool
	// declared is a stack of the names in scope.
	declared   []string
	lastSuffix map[string]int
}

func (s *scopes) openScope() int { return len(s.declared) }

func (s *scopes) closeScope(start int) {
	for _, name := range s.declared[start:] {
		delete(s.inScope, name)
	}
	s.declared = s.declared[:start]
}

// declare names a local in the innermost scope.
func (e *emitter) declare(symbol *model.Symbol) string {
	e.locals[symbol] = e.freeName(symbol.Name)
	return e.locals[symbol]
}

// spellable replaces the one letter that Unicode keeps out of identifiers.
func spellable(name string) string { return strings.ReplaceAll(name, "\u2e2f", "$tilde") }

func (e *emitter) freeName(wanted string) string {
	wanted = spellable(wanted)
	name := wanted
	for e.inScope[name] || e.taken[name] || isReserved(name) {
		e.lastSuffix[wanted]++
		name = wanted + "$" + strconv.Itoa(e.lastSuffix[wanted])
	}
	e.inScope[name] = true
	e.declared = append(e.declared, name)
	return name
}

// isReserved reports whether a name is a keyword of JavaScript, or a global that generated code or the support library uses.
func isReserved(name string) bool {
	switch name {
	case "arguments", "await", "break", "case", "catch", "class", "const", "continue", "debugger", "default", "delete", "do",
		"else", "enum", "eval", "export", "extends", "false", "finally", "for", "function", "if", "implements", "import", "in",
		"instanceof", "interface", "let", "new", "null", "package", "private", "protected", "public", "return", "static",
		"super", "switch", "this", "throw", "true", "try", "typeof", "var", "void", "while", "with", "yield", "async", "of",
		"undefined", "NaN", "Infinity", "globalThis", "process", "performance", "setTimeout", "clearTimeout", "setImmediate",
		"Array", "Atomics", "BigInt", "Buffer", "Date", "Error", "Int32Array", "JSON", "Map", "Math", "Number", "Object", "Promise",
		"RangeError", "RegExp", "Set", "SharedArrayBuffer", "String", "Symbol", "TextDecoder", "URL", "WeakMap",
		"then": // `await import(…)` would call a module's export of this name
		return true
	}
	return false
}

// propertyName returns a member's name, with a `$` after one that every object has or that JavaScript looks for.
func propertyName(name string) string {
	name = spellable(name)
	switch name {
	case "constructor", "prototype", "then", "toJSON", "toString", "toLocaleString", "valueOf", "hasOwnProperty",
		"isPrototypeOf", "propertyIsEnumerable":
		return name + "$"
	}
	if strings.HasPrefix(name, "__") {
		return name + "$"
	}
	return name
}

// property returns the name of a member in JavaScript.
func (e *emitter) property(member *model.Symbol) string {
	isOfType := member.Is(model.Static) || member.Kind == model.Case
	switch {
	case member.Is(model.External):
		_, name := member.Host()
		return code.Key(name)
	case isOfType && (member.Name == "name" || member.Name == "length" || member.Name == "caller" || member.Name == "arguments"):
		return member.Name + "$" // every function has these
	case e.isHidden(member):
		return "#" + propertyName(member.Name)
	case isPrivateToClass(member):
		return "$$" + propertyName(member.Name) // printing and JSON pass over it
	}
	return propertyName(member.Name)
}

func isPrivateToClass(member *model.Symbol) bool {
	return member.Kind == model.Field && member.Visibility == model.Private && member.Parent.Kind == model.Class
}

// isHidden reports whether a member is #private in JavaScript. A field cannot be if code outside its class fills it:
// a copy by `...`, or a subclass where there is no `init`.
func (e *emitter) isHidden(member *model.Symbol) bool {
	return isPrivateToClass(member) && !e.copiesInstances && e.outlineOf(member.Parent).init != nil
}

// position returns the name of a part of a tuple or of a case's payload.
func position(index int) string { return "$" + strconv.Itoa(index) }

// writtenPosition is like position, for the number in `pair.0` or `pair[0]`.
func writtenPosition(number syntax.Node) string {
	index, _ := strconv.Atoi(number.Text()) // the checker has read it so
	return position(index)
}

// self returns the name of a method's receiver.
func (e *emitter) self(method *model.Symbol) string {
	if name := e.selves[method]; name != "" {
		return name
	}
	return "this"
}

func isSuper(node syntax.Node) bool {
	return node.Kind() == syntax.KindIdent && node.Token().Kind.IsKeyword() && node.Text() == "super"
}
