package check

import (
	"iter"

	"ex/compiler/model"
	"ex/compiler/syntax"
)

func (c *checker) unknownName(ident syntax.Node, what string) {
	name := ident.Text()
	d := errorAt(UnknownName, ident, "cannot find the %s `%s`", what, name).Because("nothing of that name is in scope here")
	self := c.lookup(c.selfWord)
	enum := c.enumWithCase(ident.Word())
	c.suggestions++
	switch {
	case self != nil && what == "name" && c.findMember(self.symbol.Type, ident.Word()).symbol != nil:
		d = d.Fix("write `self.%s`", name)
	case what == "name" && enum != "":
		d = d.Fix("write `%s.%s`", enum, name)
	case familiarName(name) != "":
		d = d.Fix("%s", familiarName(name))
	default:
		d = c.suggest(d, name, c.visibleNames(what == "type"))
	}
	c.report(d.Fix("declare `%s`, or import it", name))
}

// enumWithCase returns the first by name of the module's enums that have a case, or "".
func (c *checker) enumWithCase(name syntax.Name) (first string) {
	if c.suggestions > maxSuggestions {
		return ""
	}
	for _, b := range c.globals {
		enum := b.symbol.Resolved()
		if enum == nil || enum.Kind != model.Enum || c.findMember(enum.Type, name).symbol == nil {
			continue
		}
		if first == "" || b.symbol.Name < first {
			first = b.symbol.Name
		}
	}
	return first
}

// familiarName says what to write for a name that another language has, or that needs an import.
func familiarName(name string) string {
	switch name {
	case "null", "nil", "undefined":
		return "write `none`"
	case "console":
		return "write `print(…)`"
	case "string", "str":
		return "write `String`"
	case "number", "int", "i32", "i64", "u32", "u64", "usize", "Number":
		return "write `Int` or `Float`"
	case "f32", "f64", "double", "Double":
		return "write `Float`"
	case "bool", "boolean", "Boolean":
		return "write `Bool`"
	case "Array", "Vec":
		return "write `List<T>` or `[T]`"
	case "Dictionary", "HashMap", "Record":
		return "write `Map<K, V>`"
	case "Promise":
		return "write `Future<T>`"
	case "text", "lists", "maps", "sets", "math", "async":
		return "add `import std." + name + "`"
	case "Self":
		return "`Self` only means something within a type's declaration"
	}
	return ""
}

func (c *checker) visibleNames(types bool) iter.Seq[string] {
	return func(yield func(string) bool) {
		offer := func(symbol *model.Symbol) bool {
			return symbol == nil || types && !symbol.Resolved().Kind.IsType() || yield(symbol.Name)
		}
		for _, b := range c.locals[c.floor:] {
			if !offer(b.symbol) {
				return
			}
		}
		for _, b := range c.globals {
			if !offer(b.symbol) {
				return
			}
		}
		tables := []map[syntax.Name]*model.Symbol{c.builtins}
		if c.prelude != nil {
			tables = append(tables, c.prelude.exports)
		}
		for _, table := range tables {
			for _, symbol := range table {
				if !offer(symbol) {
					return
				}
			}
		}
	}
}
