package check

import (
	"ex/compiler/model"
	"ex/compiler/syntax"
)

// patternName resolves a name that a pattern tests for. The cases of the matched enum need no qualifying.
func (c *checker) patternName(node syntax.Node, t *model.Type) *model.Symbol {
	if symbol := c.caseOf(node, t); symbol != nil {
		return symbol
	}
	if node.Kind() == syntax.KindIdent && c.lookup(node.Word()) == nil {
		if enum := c.expected(t, isEnum); enum != nil {
			c.unknownMember(node, enum, "case")
			return nil
		} else if c.underlying(t) == nil {
			return nil
		}
	}
	symbol := c.resolvePath(node, "case or type", model.Read)
	if symbol == nil {
		return nil
	}
	if node.Kind() == syntax.KindIdent {
		c.lookup(node.Word()).used = true
	}
	if name := node.LastName(); symbol.Resolved().Kind.IsType() && name.Word() == symbol.Word {
		c.record.Bind(name.ID, symbol, model.TypeUse)
	}
	return symbol.Resolved()
}

func isEnum(t *model.Type) bool { return declaredAs(t) == model.Enum }

// bareCase returns the case of the matched enum that has the name of an Ident, or nil.
func (c *checker) bareCase(ident syntax.Node, t *model.Type) *model.Symbol {
	for _, alternative := range c.alternatives(t) {
		if isEnum(alternative) {
			if symbol := infoOf(alternative.Symbol()).members[ident.Word()]; symbol != nil && symbol.Kind == model.Case {
				return symbol
			}
		}
	}
	return nil
}

// caseOf returns the case that a path names, or nil if it names anything else. It reports nothing.
func (c *checker) caseOf(node syntax.Node, t *model.Type) *model.Symbol {
	if !isPath(node) {
		return nil
	}
	symbol := c.peekPath(node)
	if node.Kind() == syntax.KindIdent {
		if bare := c.bareCase(node, t); bare != nil {
			symbol = bare
		}
	}
	if symbol == nil || symbol.Kind != model.Case {
		return nil
	}
	if node.Kind() == syntax.KindMember {
		c.resolvePath(node.Operand(), "type", model.TypeUse)
	}
	c.record.Bind(node.LastName().ID, symbol, model.Read)
	return symbol
}

// peekPath is like resolvePath, and neither records nor reports.
func (c *checker) peekPath(node syntax.Node) (symbol *model.Symbol) {
	if node.Kind() == syntax.KindIdent {
		if b := c.lookup(node.Word()); b != nil {
			symbol = b.symbol
		}
	} else if owner := c.peekPath(node.Operand()); owner == c.result || owner == c.option {
		symbol = c.builtins[node.Name().Word()]
	} else if owner != nil && owner.Kind == model.Namespace {
		symbol = c.lookup(node.Operand().Word()).module.exports[node.Name().Word()]
	} else if owner != nil && owner.Kind.IsType() {
		symbol = c.findMember(owner.Type, node.Name().Word()).symbol
	}
	if symbol == nil {
		return nil
	}
	return symbol.Resolved()
}

// caseSubject returns the alternative of t that a case belongs to, or nil.
func (c *checker) caseSubject(symbol *model.Symbol, t *model.Type) *model.Type {
	for _, alternative := range c.alternatives(t) {
		isOfResult := symbol.Parent == nil && alternative.Kind() == model.ResultType
		isOfEnum := symbol.Parent != nil && is(alternative, symbol.Parent)
		if isOfResult || isOfEnum {
			return alternative
		}
		if symbol.Parent != nil && c.isWide(alternative) {
			return c.withAnyArguments(named(symbol.Parent, c.instantiate(symbol.Parent.TypeParams(), nil)...))
		}
	}
	return nil
}
