package check

import (
	"path"
	"strings"

	"ex/compiler/internal/exscript/lexer"
	"ex/compiler/internal/repr"
	"ex/compiler/model"
	"ex/compiler/syntax"
)

// bindImports brings in the names that the module imports, and passes on those that it re-exports.
func (c *checker) bindImports(root syntax.Node) {
	modules := map[uint32]*moduleState{}
	for index, edge := range c.unit.Module.Imports {
		modules[edge.Span.Start] = stateOf(c.unit.Imports[index])
	}
	for node := range root.Children() {
		if node.Kind() != syntax.KindImport {
			continue
		}
		// The loader has reported a module that is missing here.
		from := modules[node.Value().Span().Start]
		switch {
		case node.Has(syntax.FlagBracketed):
			for item := range node.Items().Children() {
				c.importItem(item, from, node)
			}
		case node.Op() != syntax.KwExport:
			c.importModule(node, from)
		case from == nil:
			c.module.incomplete = true
		default:
			c.module.incomplete = c.module.incomplete || from.incomplete
			for name, symbol := range from.exports {
				if _, taken := c.module.exports[name]; !taken {
					c.module.exports[name] = symbol
				}
			}
		}
	}
}

// importModule binds a module's name: the one after `as`, or else the last part of its path.
func (c *checker) importModule(node syntax.Node, from *moduleState) {
	source := node.Value()
	ident := node.Alias()
	if !ident.Exists() && source.Kind() == syntax.KindMember {
		ident = source.Name()
	}
	var b *binding
	if ident.Exists() {
		b = c.bind(ident, c.define(model.Namespace, node, ident), true)
	} else {
		name := source.Text()
		if source.Kind() == syntax.KindLiteral {
			name = lexer.Unquote(name)
		}
		name = strings.TrimSuffix(path.Base(name), ".xan")
		name = name[strings.LastIndexAny(name, ":.")+1:]
		word := c.names.Intern(name)
		if !lexer.IsIdentifier(name) || c.globals[word] != nil {
			return
		}
		symbol := c.define(model.Namespace, node, ident)
		symbol.Name = name
		symbol.Word = word
		symbol.Traits = model.Generated
		b = newBinding(word, symbol)
		c.globals[word] = b
	}
	b.module = from
	if from == nil {
		b.symbol = nil
	}
}

func (c *checker) importItem(item syntax.Node, from *moduleState, statement syntax.Node) {
	symbol := c.exported(from, item.Value(), brief(statement.Value(), "the module"))
	c.record.Bind(item.Value().ID, symbol, model.Mention)
	ident, symbol := c.rename(item, symbol)
	if statement.Op() == syntax.KwExport {
		c.export(ident, symbol)
	} else if earlier := c.globals[ident.Word()]; earlier == nil || earlier.symbol != symbol {
		b := c.bind(ident, symbol, true)
		b.imported = true
		b.shared = symbol != nil && symbol.Resolved().Kind == model.Variable
	}
}

// rename returns the name and the symbol under which an item of an import or an export goes on.
func (c *checker) rename(item syntax.Node, symbol *model.Symbol) (syntax.Node, *model.Symbol) {
	if !item.Alias().Exists() {
		return item.Value(), symbol
	}
	if symbol == nil {
		return item.Alias(), nil
	}
	alias := c.define(model.Alias, item, item.Alias())
	repr.SetOutline(alias, &repr.Outline{Target: symbol})
	return item.Alias(), alias
}

// exported returns what a module exports under the name at ident, and reports it if there is nothing.
func (c *checker) exported(from *moduleState, ident syntax.Node, moduleName string) *model.Symbol {
	if from == nil {
		return nil
	}
	if symbol, found := from.exports[ident.Word()]; found || from.incomplete {
		return symbol
	}
	moduleName = strings.Trim(moduleName, `"`)
	if hidden := from.declared[ident.Word()]; hidden != nil {
		c.report(errorAt(NotVisible, ident, "`%s` is not exported by `%s`", ident.Text(), moduleName).
			Because("only its own module can use it").Fix("write `export` before its declaration").
			See(hidden.Span(), "it is declared here"))
		return hidden
	}
	d := errorAt(UnknownMember, ident, "`%s` has no export named `%s`", moduleName, ident.Text()).
		Because("the module declares nothing of that name")
	c.report(c.suggest(d, ident.Text(), func(yield func(string) bool) {
		for _, symbol := range from.exports {
			if symbol != nil && !yield(symbol.Name) {
				return
			}
		}
	}))
	return nil
}

// bindExports reads each `export { a, b as c }`.
func (c *checker) bindExports(root syntax.Node) {
	for node := range root.Children() {
		if node.Kind() != syntax.KindExport {
			continue
		}
		for item := range node.Value().Children() {
			var symbol *model.Symbol
			if b := c.resolveName(item.Value(), "name"); b != nil && b.module != nil {
				c.report(errorAt(WrongSort, item.Value(), "the module `%s` cannot be exported by its name", b.symbol.Name).
					Because("only declarations are exported").Fix("write `export * from …` to pass on all that it exports"))
			} else if b != nil {
				symbol = b.symbol
			}
			c.record.Bind(item.Value().ID, symbol, model.Mention)
			c.export(c.rename(item, symbol))
		}
	}
}

// export offers a symbol to importers. It hides one that `export *` brought.
func (c *checker) export(ident syntax.Node, symbol *model.Symbol) {
	if earlier := c.module.exports[ident.Word()]; earlier != nil && symbol != nil && earlier != symbol && earlier.File == c.file {
		c.duplicate(ident, earlier)
		return
	}
	c.module.exports[ident.Word()] = symbol
	if symbol != nil && symbol.File == c.file {
		symbol.Visibility = model.Public
	}
}

// publish brings a declaration into scope, and exports it if it is marked so.
func (c *checker) publish(declaration, ident syntax.Node, symbol *model.Symbol) *binding {
	b := c.bind(ident, symbol, !c.local)
	switch exported := declaration.Op() == syntax.KwExport; {
	case c.local && exported:
		c.report(errorAtKeyword(Misplaced, declaration, "`export` belongs at the top level of a file").
			Because("this declaration is local").Fix("move it out, or remove `export`"))
	case c.local || c.globals[b.path.name] != b:
	case exported:
		c.export(ident, symbol)
	default:
		c.module.declared[b.path.name] = symbol
	}
	return b
}
