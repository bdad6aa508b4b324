package manifest

import (
	"slices"

	"ex/compiler/diag"
	"ex/compiler/internal/kw"
	"ex/compiler/internal/naming"
	"ex/compiler/module"
	"ex/compiler/syntax"
)

func (p *parser) statement() {
	start, first := p.Pos, p.peek()
	p.Advance()
	switch keyword := p.Text(first); {
	case first.Kind == syntax.Semicolon:
	case first.Kind == syntax.Unexpected:
		p.failed = true // the lexer has said so
	case keyword == "source":
		p.source()
		p.manifest.MayLackCode = p.manifest.MayLackCode || p.failed
	case keyword == "import":
		p.importStatement(start)
		p.manifest.MayLackCode = p.manifest.MayLackCode || p.failed
	case keyword == "link":
		p.link()
	case keyword == "include" || keyword == "ship":
		p.string("a path")
		p.condition(UnknownLinkCondition)
	case keyword == "interface":
		p.word("the name of an interface")
	case keyword == "index_with":
		for more := true; more; more = p.accept(syntax.Comma) {
			p.string("the name of an indexer")
		}
	case keyword == "application" && (!p.onLine() || p.peek().Kind == syntax.Semicolon):
		p.manifest.Application = true
	case keyword == "module" || keyword == "library" || keyword == "application":
		p.fail(diag.New(Malformed, p.Span(first), "a manifest names its module once, at its start"))
	case keyword == "option":
		p.word("the name of an option")
		p.setting()
	case first.Kind.IsWord() && p.onLine() && (p.peek().Kind == syntax.Assign || p.peek().Kind == syntax.Dot):
		p.setting()
	default:
		keywords := []string{"source", "import", "link", "include", "ship", "interface", "option", "index_with"}
		unknown := diag.New(Malformed, p.Span(first), "`%.40s` does not start a statement of a manifest", keyword)
		p.fail(naming.Suggest(unknown, keyword, slices.Values(keywords)))
	}
}

// source = "source" string ["if" condition]
func (p *parser) source() {
	at := p.Span(p.peek())
	path := p.string("a folder or a file")
	if condition := p.condition(UnknownCondition); !p.failed {
		p.manifest.Sources = append(p.manifest.Sources, Source{path, at, condition})
	}
}

// link = "link" ["path" | "c"] (string | word) ["if" condition] ["{" {"include" string ["if" condition]} "}"]
func (p *parser) link() {
	p.manifest.Links = true
	isC := p.acceptWord("c")
	if !isC {
		p.acceptWord("path")
	}
	if !p.accept(syntax.Identifier) {
		p.string("what to link")
	}
	p.condition(UnknownLinkCondition)
	if !isC || !p.accept(syntax.LBrace) {
		return
	}
	for ; p.peek().Kind != syntax.RBrace; p.Advance() {
		if p.peek().Kind == syntax.EOF {
			p.expected("`}`")
			return
		}
	}
	p.Advance()
}

// setting = ["option"] word {"." word} "=" value, from after its first word
func (p *parser) setting() {
	for p.accept(syntax.Dot) {
		p.word("the rest of the option's name")
	}
	if !p.accept(syntax.Assign) {
		p.expected("`=`")
	}
	p.accept(syntax.Minus)
	if !slices.ContainsFunc([]syntax.TokenKind{syntax.KwTrue, syntax.KwFalse, syntax.Number}, p.accept) {
		p.string("true, false, a number, or text")
	}
}

// import = "import" (origin | path | (path | "{" items "}") "from" origin) ["as" word] revision ["if" condition]
func (p *parser) importStatement(start int) {
	var imported Import
	switch {
	case p.accept(syntax.LBrace):
		imported.Items = p.items()
		if !p.accept(kw.From) {
			p.expected("`from`")
		}
		p.origin(&imported)
	case p.atString():
		p.origin(&imported)
	default:
		item := p.path("a library's name, or a path in double quotes")
		if p.accept(kw.From) {
			p.origin(&imported)
		} else {
			imported.From, imported.Library, item.Path = item.Path[0], true, item.Path[1:]
		}
		if len(item.Path) > 0 {
			imported.Items = []module.ImportItem{item}
		}
	}
	if p.accept(kw.As) {
		imported.Alias = p.word("a name after `as`")
	}
	p.revision(&imported)
	imported.Condition = p.condition(UnknownCondition)
	imported.Span = p.since(start)
	if !p.failed {
		p.manifest.Imports = append(p.manifest.Imports, imported)
	}
}

// origin = string | word
func (p *parser) origin(imported *Import) {
	imported.Library = !p.atString()
	if imported.Library {
		imported.From = p.word("a library's name, or a path in double quotes")
	} else {
		imported.From = p.string("a path")
	}
}

// items = {path ["as" word] ","} "}", on any number of lines
func (p *parser) items() []module.ImportItem {
	var items []module.ImportItem
	for more := true; ; more = p.accept(syntax.Comma) {
		p.Tokens[p.Pos].AfterNewline = false
		if p.accept(syntax.RBrace) {
			return items
		} else if !more {
			p.expected("`,` or `}`")
			return items
		}
		start := p.Pos
		item := p.path("a name to import")
		if p.accept(kw.As) {
			item.Alias = p.word("a name after `as`")
		}
		item.Extent = p.since(start)
		items = append(items, item)
	}
}

// path = word {("." | "::") word}
func (p *parser) path(what string) module.ImportItem {
	var item module.ImportItem
	for more := true; more; more = p.accept(syntax.Dot) || p.accept(syntax.ColonColon) {
		item.Span = p.Span(p.peek())
		item.Path = append(item.Path, p.word(what))
	}
	return item
}

// revision = {["orphan"] ("version" | "subdir" | "branch" | "commit") string}
func (p *parser) revision(imported *Import) {
	for !p.failed && p.onLine() && p.peek().Kind == syntax.Identifier {
		imported.Orphan = p.acceptWord("orphan") || imported.Orphan
		switch {
		case p.acceptWord("version"):
			imported.Version = p.string("a version")
		case p.acceptWord("subdir"):
			imported.Subdir = p.string("a folder")
		case p.acceptWord("branch"):
			imported.Branch = p.string("a branch")
		case p.acceptWord("commit"):
			imported.Commit = p.string("a commit")
		default:
			p.expected("`version`, `branch`, `commit` or `subdir`")
		}
	}
}
