package parser

import (
	"ex/compiler/internal/kw"
	"ex/compiler/syntax"
)

func isString(kind syntax.TokenKind) bool {
	return kind == syntax.String || kind == syntax.MultilineString
}

// Import = "import" [ ( "{" ImportItems "}" | Path ) "from" ] ( string | Path ) [ "as" Name ] { ImportOption } [ "if" Condition ] .
func (p *Parser) importStatement() node {
	first := p.take()
	var items, from, condition node
	if p.Accept(syntax.LBrace) {
		items = p.importItems()
		p.expect(kw.From)
		from = p.importSource()
	} else {
		from = p.importSource()
		if p.Kind == kw.From {
			items = p.listOf(p.add(syntax.KindImportItem, first+1, from, 0))
			p.Advance()
			from = p.importSource()
		}
	}
	alias := p.asName()
	options := p.builder.Open()
	for p.Kind == syntax.Identifier {
		p.builder.Push(p.importOption())
	}
	args := p.builder.CloseList(options)
	if p.Accept(kw.If) {
		condition = p.logical((*Parser).conditionName, true)
	}
	return p.add(syntax.KindImport, first, items, from, alias, args, condition)
}

func (p *Parser) importSource() node {
	if isString(p.Kind) {
		return p.literal()
	}
	return p.path()
}

// ImportItems = Path [ "as" Name ] { "," Path [ "as" Name ] } .
func (p *Parser) importItems() node {
	items := p.builder.Open()
	for more := true; more; more = p.Accept(syntax.Comma) {
		if isName(p.Kind) {
			first := p.index()
			path := p.path()
			alias := p.asName()
			p.builder.Push(p.add(syntax.KindImportItem, first, path, alias))
		}
	}
	p.expect(syntax.RBrace)
	return p.builder.CloseList(items)
}

// ImportOption = "orphan" | ( "version" | "subdir" | "branch" | "commit" ) string .
func (p *Parser) importOption() node {
	first := p.index()
	var name, value node
	switch p.text() {
	case "orphan":
		name = p.name()
	case "version", "subdir", "branch", "commit":
		name = p.name()
		if isString(p.Kind) {
			value = p.literal()
		} else {
			p.expected("a string")
		}
	default:
		p.expected("`version`, `subdir`, `branch` or `commit`")
		return 0
	}
	return p.add(syntax.KindFieldInit, first, name, value)
}

// ConditionName = [ "!" ] Name .
func (p *Parser) conditionName() node {
	if p.Kind != syntax.Bang {
		return p.name()
	}
	first := p.take()
	name := p.name()
	return p.addWith(syntax.KindUnary, syntax.Bang, 0, first, name)
}

// Logical = operand { ( "&&" | "||" ) operand } . With inWords, `and` and `or` stand for them too.
func (p *Parser) logical(operand func(*Parser) node, inWords bool) node {
	joined := func(op syntax.TokenKind, word string, operand func() node) node {
		first := p.index()
		left := operand()
		for p.Kind == op || inWords && p.Kind == syntax.Identifier && p.text() == word {
			p.Advance()
			right := operand()
			left = p.addWith(syntax.KindBinary, op, 0, first, left, right)
		}
		return left
	}
	return joined(syntax.OrOr, "or", func() node {
		return joined(syntax.AndAnd, "and", func() node { return operand(p) })
	})
}

func (p *Parser) asName() node {
	if p.Accept(kw.As) {
		return p.name()
	}
	return 0
}

// Using = "using" [ "namespace" ] Name { "::" Name } .
func (p *Parser) using() node {
	first := p.take()
	op := syntax.NoToken
	if p.Accept(kw.Namespace) {
		op = kw.Namespace
	}
	path := p.path()
	return p.addWith(syntax.KindUsing, op, 0, first, path)
}

// Export = "export" Name { "::" Name } [ "as" Name ] .
func (p *Parser) export() node {
	first := p.take()
	path := p.path()
	alias := p.asName()
	return p.add(syntax.KindExport, first, path, alias)
}
