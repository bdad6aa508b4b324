package check

import (
	"slices"

	"ex/compiler/internal/exscript/lexer"
	"ex/compiler/internal/repr"
	"ex/compiler/model"
	"ex/compiler/syntax"
)

// hoisted returns the kind of symbol for a declaration that is in scope in all of its block, or 0.
func hoisted(kind syntax.Kind) model.SymbolKind {
	switch kind {
	case syntax.KindFuncDecl:
		return model.Function
	case syntax.KindStructDecl:
		return model.Struct
	case syntax.KindClassDecl:
		return model.Class
	case syntax.KindEnumDecl:
		return model.Enum
	case syntax.KindInterfaceDecl:
		return model.Interface
	case syntax.KindSchemaDecl:
		return model.Schema
	case syntax.KindTypeDecl:
		return model.TypeAlias
	case syntax.KindTestDecl:
		return model.Test
	}
	return 0
}

// declareAll binds the types and functions of a file or a block, with their signatures, and returns them.
// Each step needs the one before it done for all of them, and no more: that is what lets them refer to each other.
func (c *checker) declareAll(block syntax.Node) []*model.Symbol {
	var declared []*model.Symbol
	for node := range block.Children() {
		if kind := hoisted(node.Kind()); kind != 0 {
			declared = append(declared, c.declare(kind, node))
		} else if node.Kind() == syntax.KindBad {
			c.declareBroken(node)
		}
	}
	if declared == nil {
		return nil
	}
	waiting := c.afterDeclarations
	declaring := c.declaring
	c.afterDeclarations = nil
	c.declaring = true
	for _, step := range []func(*model.Symbol){c.resolveAlias, c.rejectAliasCycle, c.resolveBases, c.collectAncestors, c.resolveSignatures} {
		for _, symbol := range declared {
			step(symbol)
		}
	}
	checks := c.afterDeclarations
	c.afterDeclarations = waiting
	c.declaring = declaring
	for _, check := range checks {
		check()
	}
	return declared
}

// onceDeclared runs a check as soon as every signature is known.
func (c *checker) onceDeclared(check func()) {
	if c.declaring {
		c.afterDeclarations = append(c.afterDeclarations, check)
	} else {
		check()
	}
}

func (c *checker) declare(kind model.SymbolKind, node syntax.Node) *model.Symbol {
	symbol := c.define(kind, node, node.Name())
	repr.SetOutline(symbol, &repr.Outline{})
	if kind == model.Test {
		symbol.Name = lexer.Unquote(node.Value().Text())
		symbol.Traits |= model.EntryPoint
		if c.local {
			c.report(errorAtKeyword(Misplaced, node, "a test belongs at the top level of a file").Because("this one is in a block").
				Fix("move it out"))
		}
		return symbol
	}
	c.publish(node, node.Name(), symbol)
	c.declareTypeParams(symbol)
	switch {
	case kind == model.Function && symbol.Name == "main" && !c.local:
		symbol.Traits |= model.EntryPoint | model.Linked
	case kind == model.TypeAlias:
		repr.OutlineOf(symbol).State = &aliasInfo{universe: c.universe}
	case kind.IsType():
		c.declareType(symbol)
	}
	if kind == model.Class {
		c.declareExtern(symbol)
	}
	if c.prelude == nil {
		c.adopt(symbol)
	}
	return symbol
}

// declareBroken brings the names of a declaration with a syntax error into scope as unknown.
func (c *checker) declareBroken(bad syntax.Node) {
	node := bad.At(0)
	switch {
	case node.Name().Exists() && node.Kind().IsDeclaration():
		c.bindUnknown(node.Name().Word())
	case node.Kind() == syntax.KindImport || node.Kind() == syntax.KindExport:
		c.unsure = true
		c.module.incomplete = true
	default:
		// It may be a declaration in another language's words.
		for _, token := range c.tree.Tokens[bad.First():min(bad.Last()+1, bad.First()+8)] {
			if token.Kind == syntax.Identifier && c.lookup(token.Name()) == nil {
				c.bindUnknown(token.Name())
			}
		}
	}
	// What it swallowed may have held more declarations.
	if !c.local && bad.Last()+1 == syntax.TokenID(len(c.tree.Tokens)-1) && c.tree.Tokens[bad.Last()].Kind != syntax.Unexpected {
		c.unsure = c.unsure || node.Body().Exists()
		c.module.incomplete = true
	}
}

func (c *checker) bindUnknown(name syntax.Name) {
	switch {
	case name == c.selfWord || name == c.selfTypeWord:
	case c.local:
		c.bindLocal(name, nil)
	case c.globals[name] == nil:
		c.globals[name] = newBinding(name, nil)
		c.module.exports[name] = nil
	}
}

func (c *checker) declareTypeParams(symbol *model.Symbol) {
	for node := range symbol.Node().TypeParams().Children() {
		param := c.define(model.TypeParam, node, node.Name())
		param.Parent = symbol
		repr.SetOutline(param, &repr.Outline{})
		param.Type = repr.NewType(repr.Type{Kind: model.ParamType, Symbol: param, Detail: holdsParam})
		repr.OutlineOf(symbol).TypeParams = append(repr.OutlineOf(symbol).TypeParams, param)
	}
	c.rejectDuplicates(symbol.TypeParams())
}

// resolveBounds reads the bounds of the type parameters of the declaration that was entered.
func (c *checker) resolveBounds(symbol *model.Symbol) {
	for _, param := range symbol.TypeParams() {
		for node := range param.Node().Bounds().Children() {
			bound := c.typeOf(node)
			if slices.ContainsFunc(c.alternatives(bound), func(t *model.Type) bool { return t.Kind() == model.ParamType }) {
				c.report(errorAt(WrongTypeArgs, node, "a type parameter cannot be a bound").
					Because("a bound says what members `%s` has", param.Name).Fix("name a contract, a class or a union of types"))
				bound = nil
			}
			repr.OutlineOf(param).Bases = append(repr.OutlineOf(param).Bases, c.underlying(bound))
		}
	}
}

func (c *checker) resolveSignatures(symbol *model.Symbol) {
	switch {
	case symbol.Kind == model.Function:
		c.resolveFunction(symbol)
	case infoOf(symbol) != nil:
		c.declareMembers(symbol)
	}
}

// checkBodies checks the code within a declaration.
func (c *checker) checkBodies(symbol *model.Symbol) {
	switch {
	case symbol.Kind.IsCallable():
		c.checkFunction(symbol)
	case infoOf(symbol) != nil:
		c.checkMembers(symbol)
	}
}
