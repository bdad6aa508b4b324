package model

import (
	"slices"
	"strings"
	"unicode"

	"ex/compiler/source"
	"ex/compiler/syntax"
)

// A Doc is a declaration's documentation. The zero Doc says nothing.
type Doc struct {
	// Text is the description as Markdown, with any @brief and without the other tags. Lines end with LF.
	Text string
	Tags []Tag
	// Links are the symbols that the text and the tags name.
	Links []Link
}

// A TagKind says what a tag is about.
type TagKind uint8

// The kinds of tag.
const (
	otherTag TagKind = iota // such as @note or @since
	ParamTag                // a parameter or a type parameter
	ReturnTag
	SeeTag
	DeprecatedTag
)

// A Tag is a part of a comment that starts with @name.
type Tag struct {
	Kind TagKind
	// Name is as written, without the @.
	Name string
	// Params are the names that a ParamTag describes.
	Params []source.Span
	// Text is Markdown. In a SeeTag, each of the [Doc]'s links has its brackets.
	Text string
}

// IsEmpty reports whether there is no documentation.
func (d Doc) IsEmpty() bool { return d.Text == "" && len(d.Tags) == 0 }

// Doc returns the symbol's documentation: the comment above its declaration or among its annotations,
// or else the one at the end of its line. Licences, banners, reminders and commented-out code do not count.
func (s *Symbol) Doc() Doc {
	if s.File == nil || s.Decl == 0 {
		return Doc{}
	}
	node := s.Node()
	if s.isMacroMember() {
		node = node.Tree.Node(s.Ident)
	} else if s.Is(Generated) && node.Kind() != syntax.KindMacro {
		return Doc{}
	}
	if !node.Exists() {
		return Doc{}
	}
	return readDoc(s.File.language, node, s.Name)
}

// DocOf returns the documentation of any declaration, such as each opening of a namespace.
func DocOf(language Language, declaration syntax.Node) Doc {
	if !declaration.Exists() {
		return Doc{}
	}
	return readDoc(language, declaration, declaration.Name().Text())
}

// readDoc reads a declaration's comment. The comment of a function's parameter counts as a @param.
func readDoc(language Language, node syntax.Node, name string) Doc {
	file := node.Tree.File
	doc := parseDoc(file, documentation(language, node, name), name)
	if node.Kind() != syntax.KindFuncDecl || !hasCommentAmongParams(node) {
		return doc
	}
	for param := range node.Params().Children() {
		name := param.Name().Text()
		own := parseDoc(file, documentation(language, param, name), name)
		if name != "" && own.Text != "" && own.Text != name && !doc.describes(name) {
			doc.Tags = insertParamTag(doc.Tags, Tag{Kind: ParamTag, Name: "param", Params: []source.Span{param.Name().Span()}, Text: own.Text})
			doc.Links = append(doc.Links, own.Links...)
		}
	}
	return doc
}

// hasCommentAmongParams reports whether anything but white space lies between the tokens of a parameter list.
func hasCommentAmongParams(function syntax.Node) bool {
	text := paramsText(function)
	return strings.Contains(text, "//") || strings.Contains(text, "/*")
}

// paramsText returns what stands between the parentheses around a declaration's parameters.
func paramsText(declaration syntax.Node) string {
	params := declaration.Params()
	if !params.Exists() {
		return ""
	}
	tokens := declaration.Tree.Tokens
	closer := params.Last() + 1
	if tokens[closer].Kind == syntax.Comma {
		closer++
	}
	return declaration.Tree.File.Text[tokens[params.First()-1].End():tokens[closer].Start]
}

func (d Doc) describes(param string) bool {
	return slices.ContainsFunc(d.Tags, func(tag Tag) bool {
		return slices.ContainsFunc(tag.Params, func(name source.Span) bool { return name.Text() == param })
	})
}

// insertParamTag puts a tag before the first that is not about a parameter.
func insertParamTag(tags []Tag, tag Tag) []Tag {
	index := 0
	for index < len(tags) && tags[index].Kind == ParamTag {
		index++
	}
	return slices.Insert(tags, index, tag)
}

// isMacroMember reports whether the symbol lies within what a macro declares, as a component's props do.
func (s *Symbol) isMacroMember() bool {
	return s.Node().Kind() == syntax.KindMacro &&
		(s.Is(Local) || s.Parent != nil && s.Parent.File == s.File && s.Parent.Decl == s.Decl)
}

// A docParser sorts a comment's lines into the description and the tags.
type docParser struct {
	file *source.File
	doc  Doc
	// text collects the lines of the description, and tagText the last tag while inTag is set.
	text, tagText []string
	inTag         bool
}

func parseDoc(file *source.File, lines []commentLine, name string) Doc {
	if len(lines) == 0 {
		return Doc{}
	}
	if text := lines[0].text; len(lines) == 1 && !strings.ContainsAny(text, "@[") && !startsWithSign(lines, 0) {
		return Doc{Text: text}
	}
	p := docParser{file: file, text: make([]string, 0, len(lines))}
	fenced := false
	inList := false
	for i := 0; i < len(lines); i++ {
		line := lines[i]
		trimmed := line.unindented()
		switch {
		case isFence(line.text):
			fenced = !fenced
			p.write(line.text)
		case fenced:
			p.write(line.text)
		case len(trimmed.text) > 1 && trimmed.text[0] == '@' && p.startTag(trimmed, name):
			inList = false
		case line.text == "":
			if p.inTag && !p.inExampleTag() {
				p.endTag()
			}
			p.write("")
		case !p.inTag && !inList && startsExample(lines, i):
			i = p.example(lines, i) - 1
		default:
			inList = isBullet(trimmed.text) || inList && (trimmed != line || lines[i-1].text != "")
			if p.inTag && !inList && !p.inExampleTag() {
				line = trimmed
			}
			if startsWithSign(lines, i) {
				p.write(`\` + line.text)
				p.doc.Links = appendBracketLinks(p.doc.Links, p.file, line)
			} else {
				p.writeProse(line)
			}
		}
	}
	p.endTag()
	p.doc.Text = joinLines(p.text)
	return p.doc
}

// startsWithSign reports whether a line starts with a sign that is meant as a word, and that Markdown would take for
// the mark of a heading or a quote:
//
//	# of rows
//	> 0 if there are any
func startsWithSign(lines []commentLine, i int) bool {
	text := lines[i].text
	switch {
	case hasAnyPrefix(text, "# "):
		return len(lines) == 1 || strings.HasPrefix(text, "# of ")
	case hasAnyPrefix(text, ">"):
		value := strings.TrimLeft(text[1:], "= ")
		return value != "" && (text[1] == '=' || '0' <= value[0] && value[0] <= '9')
	}
	return false
}

// joinLines leaves out the empty lines at both ends. What is then one line is not copied.
func joinLines(lines []string) string {
	for len(lines) > 0 && lines[0] == "" {
		lines = lines[1:]
	}
	for len(lines) > 0 && lines[len(lines)-1] == "" {
		lines = lines[:len(lines)-1]
	}
	return strings.Join(lines, "\n")
}

// inExampleTag reports whether the lines belong to an @example, which keeps its blank lines and its indentation.
func (p *docParser) inExampleTag() bool {
	return p.inTag && p.doc.Tags[len(p.doc.Tags)-1].Name == "example"
}

func (p *docParser) write(line string) {
	if p.inTag {
		p.tagText = append(p.tagText, line)
	} else {
		p.text = append(p.text, line)
	}
}

func (p *docParser) writeProse(line commentLine) {
	p.doc.Links = appendBracketLinks(p.doc.Links, p.file, line)
	p.write(line.text)
}

// startTag reads a line that starts with @, and reports whether it is a tag.
func (p *docParser) startTag(line commentLine, name string) bool {
	length := nameLength(line.text[1:])
	rest := line.skip(1 + length)
	if length == 0 || rest.text != "" && !strings.ContainsRune(" \t:[", rune(rest.text[0])) {
		return false
	}
	p.endTag()
	tag := Tag{Name: line.text[1 : 1+length]}
	prefix := ""
	rest = rest.trimLeft(" \t:")
	switch tag.Name {
	case "brief", "details", "description", "summary":
		p.writeProse(rest)
		return true
	case "struct", "union", "enum", "class", "def", "typedef", "fn", "var":
		// These only repeat the declaration, and may go on to describe it.
		if length := nameLength(rest.text); rest.text[:length] == name || length == len(rest.text) {
			rest = rest.skip(length).unindented()
		}
		p.writeProse(rest)
		return true
	case "param", "parm", "tparam", "arg":
		tag.Kind = ParamTag
		prefix, rest = paramDirection(rest)
		tag.Params, rest = p.paramNames(rest)
	case "return", "returns", "result":
		tag.Kind = ReturnTag
	case "see", "sa":
		tag.Kind = SeeTag
		p.doc.Links, prefix, rest = appendSeeLinks(p.doc.Links, p.file, rest)
	case "deprecated":
		tag.Kind = DeprecatedTag
	}
	p.doc.Tags = append(p.doc.Tags, tag)
	p.inTag = true
	p.writeProse(rest)
	p.tagText[0] = prefix + p.tagText[0]
	return true
}

// paramDirection reads the `[in,out]` that can follow @param. It returns what the description is to start with,
// which is nothing for the usual `[in]`, and the rest of the line.
func paramDirection(line commentLine) (string, commentLine) {
	end := strings.IndexByte(line.text, ']')
	if end < 0 || line.text[0] != '[' {
		return "", line
	}
	rest := line.skip(end + 1).unindented()
	switch direction := line.text[:end]; {
	case !strings.Contains(direction, "out"):
		return "", rest
	case strings.Contains(direction, "in"):
		return "(in, out) ", rest
	}
	return "(out) ", rest
}

// paramNames reads `a, b -`, and returns the names and the rest of the line.
func (p *docParser) paramNames(line commentLine) ([]source.Span, commentLine) {
	var names []source.Span
	for {
		length := nameLength(line.text)
		if strings.HasPrefix(line.text, "...") {
			length = len("...")
		}
		if length == 0 {
			break
		}
		names = append(names, p.file.Span(line.start, line.start+uint32(length)))
		line = line.skip(length)
		if !strings.HasPrefix(line.text, ",") {
			break
		}
		line = line.trimLeft(", ")
	}
	line = line.trimLeft(" \t:")
	if hasAnyPrefix(line.text, "- ", "-\t", "– ", "— ") {
		line = line.trimLeft("-–—").unindented()
	}
	return names, line
}

func (p *docParser) endTag() {
	if p.inTag {
		p.doc.Tags[len(p.doc.Tags)-1].Text = joinLines(p.tagText)
		p.tagText = p.tagText[:0]
		p.inTag = false
	}
}

func isBullet(text string) bool {
	number := strings.TrimLeft(text, "0123456789")
	return hasAnyPrefix(text, "- ", "* ", "+ ") || number != text && hasAnyPrefix(number, ". ", ") ")
}

// startsExample reports whether indented lines start here that are to be shown as they stand.
func startsExample(lines []commentLine, i int) bool {
	text := lines[i].text
	width := indentation(text)
	return i > 0 && (width >= 2 || text[0] == '\t') && !isBullet(text[width:]) &&
		(lines[i-1].text == "" || strings.HasSuffix(lines[i-1].text, ":"))
}

// example writes indented lines in a fence, since Markdown would run them into a paragraph.
// It returns the index of the line after them.
func (p *docParser) example(lines []commentLine, start int) int {
	end := start + 1
	for i := end; i < len(lines) && (lines[i].text == "" || indentation(lines[i].text) > 0); i++ {
		if text := strings.TrimLeft(lines[i].text, " \t"); isFence(text) || hasAnyPrefix(text, "@param", "@return", "@see") {
			break
		} else if text != "" {
			end = i + 1
		}
	}
	dedent(lines[start:end])
	p.write("```")
	for _, line := range lines[start:end] {
		p.write(line.text)
	}
	p.write("```")
	return end
}

// nameLength returns the length of the name that text starts with, or 0.
func nameLength(text string) int {
	for i, r := range text {
		if r == '_' || unicode.IsLetter(r) {
			continue
		}
		if i == 0 || !unicode.IsDigit(r) && !unicode.IsMark(r) {
			return i
		}
	}
	return len(text)
}
