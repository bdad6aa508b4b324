package catalog

// This file decides which of a file's text is published, in its source view and in examples.

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"ex/compiler/model"
	"ex/compiler/parallel"
	"ex/compiler/source"
	"ex/compiler/syntax"
)

// An Exposure says how much source text a reference shows.
type Exposure uint8

// The exposures.
const (
	// DocumentedSource is the declarations that have an entry, with their bodies and their comments.
	DocumentedSource Exposure = iota
	AllSource
	NoSource
)

// exposureOf returns how much of a module's text is shown. The language's own libraries are public anyway.
func (c *Catalog) exposureOf(m *Module) Exposure {
	if c.options.Source == DocumentedSource && (m.standard || c.options.Private) {
		return AllSource
	}
	return c.options.Source
}

// expose gives each file its excerpts, and lists the files that the reference can name.
func (c *Catalog) expose() {
	var files []*File
	for _, m := range c.Modules {
		m.exposure = c.exposureOf(m)
		files = append(files, m.sources...)
	}
	parallel.Each(len(files), func(i int) { files[i].Excerpts = c.excerptsOf(files[i]) })
	for _, m := range c.Modules {
		for _, file := range m.sources {
			if len(file.Excerpts) > 0 {
				m.Files = append(m.Files, file)
			}
		}
	}
}

func (c *Catalog) excerptsOf(file *File) []source.Span {
	switch {
	case file.withheld || file.Module.exposure == NoSource:
		return nil
	case file.Module.exposure == AllSource:
		return []source.Span{file.Tree.File.Span(0, uint32(len(file.Tree.File.Text)))}
	case file.Tree.Diagnostics.HasErrors():
		return nil // a declaration that lacks its `}` takes in the private ones after it
	}
	e := excerpter{file: file}
	for _, item := range file.items {
		if item.documented {
			e.addDeclaration(file.Tree.Node(item.decl))
		}
	}
	for _, opening := range file.namespaceOpenings() {
		if item := c.namespaceOf(file, opening); item != nil && item.documented {
			e.addDeclaration(opening)
		}
	}
	return e.merged()
}

// liesInUnclosedType reports whether a declaration stands in a type that lacks its `}`.
// It may then be one that follows the type, and that only looks like a public member.
func liesInUnclosedType(node syntax.Node) bool {
	if node.Tree == nil || len(node.Tree.Diagnostics) == 0 {
		return false
	}
	for outer := node.Parent(); outer.Exists(); outer = outer.Parent() {
		if outer.Kind() != syntax.KindNamespaceDecl && hasMemberBlock(outer) && !isClosed(outer.Body()) {
			return true
		}
	}
	return false
}

// isClosed reports whether a block ends with a `}` of its own.
func isClosed(block syntax.Node) bool {
	endsWithMember := block.Len() > 0 && block.At(block.Len()-1).Last() == block.Last()
	return block.Tree.Tokens[block.Last()].Kind == syntax.RBrace && !endsWithMember
}

// shows reports whether the tokens from first to last, and all between them, are published.
func (f *File) shows(first, last syntax.TokenID) bool {
	wanted := f.Tree.File.Span(f.Tree.Tokens[first].Start, f.Tree.Tokens[last].End())
	index, _ := slices.BinarySearchFunc(f.Excerpts, wanted.End, func(excerpt source.Span, end uint32) int {
		return cmp.Compare(excerpt.End, end)
	})
	return index < len(f.Excerpts) && f.Excerpts[index].Start <= wanted.Start
}

// unlinkHidden keeps the source view from linking to declarations that it does not show.
func (c *Catalog) unlinkHidden() {
	for _, item := range c.numbered[1:] {
		if !item.documented && item.File.Module.exposure != AllSource {
			c.definitions[item.index].Page = nil
		}
	}
}

// An excerpter gathers the published parts of one file. It only ever adds what is known to be documented,
// so that text which analysis knows nothing of, such as a branch that is never compiled, stays out.
type excerpter struct {
	file  *File
	spans []source.Span
}

// addDeclaration adds a declaration without its members, which add themselves if they are documented:
//
//	public struct Lock {     added
//	    private var code     not added
//	}                        added
func (e *excerpter) addDeclaration(node syntax.Node) {
	tokens := node.Tree.Tokens
	last := node.Last()
	if next := tokens[last+1].Kind; next == syntax.Comma || next == syntax.Semicolon {
		last++
	}
	first := node.First()
	for _, members := range memberBlocks(node) {
		e.addTokens(first, members.First())
		first = members.Last()
	}
	e.addTokens(first, last)
	e.addComments(node, last)
}

// memberBlocks returns, in source order, the blocks that have the members of a declaration and of the types written in it:
//
//	var cells : [2]struct { … }
//	func open() : *struct { … } { return null }
func memberBlocks(declaration syntax.Node) []syntax.Node {
	var blocks []syntax.Node
	declaration.Walk(func(node syntax.Node) bool {
		if hasMemberBlock(node) {
			blocks = append(blocks, node.Body())
		}
		return node != declaration.Body() && !slices.Contains(blocks, node)
	})
	slices.SortFunc(blocks, func(a, b syntax.Node) int { return cmp.Compare(a.First(), b.First()) })
	return blocks
}

func hasMemberBlock(node syntax.Node) bool {
	return node.Kind().IsDeclaration() && node.Kind() != syntax.KindFuncDecl && node.Body().Exists()
}

func (e *excerpter) addTokens(first, last syntax.TokenID) {
	tree := e.file.Tree
	e.spans = append(e.spans, tree.File.Span(tree.Tokens[first].Start, tree.Tokens[last].End()))
}

// addComments adds the comments next to a declaration that say nothing more than its entry does.
// That leaves out commented-out code and reminders.
func (e *excerpter) addComments(node syntax.Node, last syntax.TokenID) {
	tree := node.Tree
	var previousEnd uint32
	if node.First() > 0 {
		previousEnd = tree.Tokens[node.First()-1].End()
	}
	before := tree.CommentsIn(previousEnd, node.Token().Start)
	after := tree.CommentsIn(tree.Tokens[last].End(), tree.Tokens[last+1].Start)
	if len(before)+len(after) == 0 {
		return
	}
	doc := model.DocOf(e.file.language, node)
	if doc.IsEmpty() {
		return
	}
	published := vocabularyOf(doc, node.Name().Text())
	for _, comment := range slices.Backward(before) {
		if !published.covers(tree.Text(comment)) {
			break
		}
		e.spans = append(e.spans, tree.Span(comment))
	}
	for _, comment := range after {
		if !published.covers(tree.Text(comment)) {
			break
		}
		e.spans = append(e.spans, tree.Span(comment))
	}
}

// merged returns the spans in order. Those with only white space between them become one.
func (e *excerpter) merged() []source.Span {
	text := e.file.Tree.File.Text
	slices.SortFunc(e.spans, func(a, b source.Span) int { return cmp.Compare(a.Start, b.Start) })
	var merged []source.Span
	for _, span := range e.spans {
		if len(merged) > 0 {
			previous := &merged[len(merged)-1]
			if span.Start <= previous.End || strings.TrimSpace(text[previous.End:span.Start]) == "" {
				previous.End = max(previous.End, span.End)
				continue
			}
		}
		merged = append(merged, span)
	}
	return merged
}

// A vocabulary is the words of a declaration's documentation.
type vocabulary map[string]bool

func vocabularyOf(doc model.Doc, name string) vocabulary {
	words := vocabulary{}
	words.add(name)
	words.add(doc.Text)
	for _, tag := range doc.Tags {
		words.add(tag.Name)
		words.add(tag.Text)
		if tag.Kind == model.ParamTag {
			words.add("in inout") // the directions in `@param[in]` that the text does not repeat
		}
		for _, param := range tag.Params {
			words.add(param.Text())
		}
	}
	return words
}

func (v vocabulary) add(text string) {
	for word := range strings.FieldsFuncSeq(text, separatesWords) {
		v[word] = true
	}
}

// covers reports whether a comment has no other words, except for the tags that leave no trace.
func (v vocabulary) covers(comment string) bool {
	for field := range strings.FieldsSeq(comment) {
		if joinsText(field) {
			continue
		}
		for word := range strings.FieldsFuncSeq(field, separatesWords) {
			if !v[word] {
				return false
			}
		}
	}
	return true
}

// joinsText reports whether a word is a tag whose text becomes part of the description.
func joinsText(word string) bool {
	switch strings.TrimSuffix(word, ":") {
	case "@brief", "@details", "@description", "@summary",
		"@struct", "@union", "@enum", "@class", "@def", "@typedef", "@fn", "@var":
		return true
	}
	return false
}

func separatesWords(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
