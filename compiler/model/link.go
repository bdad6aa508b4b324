package model

import (
	"slices"
	"strings"

	"ex/compiler/module"
	"ex/compiler/source"
	"ex/compiler/syntax"
)

// A Link is a name in a comment that stands for a symbol: `[Name]`, `[a::b]`, `[a.b()]`, `[Box<T>]`,
// the target of `[text][Name]` or `[text](Name)`, or a name after @see.
type Link struct {
	// Label is the path as it is written.
	Label string
	// Names are the parts of the path.
	Names []source.Span
	// Tentative marks what may be plain prose, such as the first word of a sentence after @see.
	// It is no fault if that names nothing.
	Tentative bool
}

// Span returns the place of the whole path.
func (l Link) Span() source.Span {
	return l.Names[0].File.Span(l.Names[0].Start, l.Names[len(l.Names)-1].End)
}

// mayHaveLink reports whether comments can have a [Link] in them. Most cannot, and this is faster than reading them.
func mayHaveLink(text string) bool {
	for rest, found := text, true; found; {
		_, rest, found = strings.Cut(rest, "@s")
		if hasAnyPrefix(rest, "ee", "a") && !hasAnyPrefix(rest, "ee http://", "ee https://") {
			return true
		}
	}
	return strings.Contains(text, "[")
}

// DocMayHaveLink reports whether [DocOf] a declaration can have a [Link]. It is faster than reading the comments.
func DocMayHaveLink(declaration syntax.Node) bool {
	tree := declaration.Tree
	start := uint32(0)
	if first := declaration.First(); first > 0 {
		start = tree.Tokens[first-1].End()
	}
	end := tree.Tokens[max(declaration.First(), declaration.Name().First())].Start
	after := commentAfter(declaration)
	if len(after) > 0 && mayHaveLink(tree.File.Text[after[0].Start:after[len(after)-1].End()]) {
		return true
	}
	return mayHaveLink(tree.File.Text[start:end]) || hasCommentAmongParams(declaration) && mayHaveLink(paramsText(declaration))
}

// readLink reads a path, perhaps with type arguments, with `()` and in backticks, from the start of a line.
func readLink(file *source.File, line commentLine) (link Link, ok bool) {
	rest := line
	quoted := strings.HasPrefix(rest.text, "`")
	if quoted {
		rest = rest.skip(1)
	}
	for next := rest; nameLength(next.text) > 0; {
		length := nameLength(next.text)
		link.Names = append(link.Names, file.Span(next.start, next.start+uint32(length)))
		rest = afterTypeArgs(next.skip(length))
		next = afterSeparator(rest)
	}
	rest.text = strings.TrimPrefix(rest.text, "()")
	if quoted {
		rest.text, ok = strings.CutPrefix(rest.text, "`")
		if !ok {
			return Link{}, false
		}
	}
	link.Label = line.text[:len(line.text)-len(rest.text)]
	return link, len(link.Names) > 0
}

// maxTypeArgs is how many bytes a link's type arguments can have.
const maxTypeArgs = 200

// afterTypeArgs returns what follows the `<int, *Box<T>>` at the start of a line, or the line if it has none.
func afterTypeArgs(line commentLine) commentLine {
	if !strings.HasPrefix(line.text, "<") {
		return line
	}
	depth := 0
	for i, c := range line.text[:min(len(line.text), maxTypeArgs)] {
		switch c {
		case '<':
			depth++
		case '>':
			depth--
		case '[', ']', '`':
			return line
		}
		if depth == 0 {
			return line.skip(i + 1)
		}
	}
	return line
}

// afterSeparator returns what follows the `::` or the `.` at the start of a line, and nothing if neither is there.
// A link can have either, whatever the language.
func afterSeparator(line commentLine) commentLine {
	for _, separator := range []string{"::", "."} {
		if strings.HasPrefix(line.text, separator) {
			return line.skip(len(separator))
		}
	}
	return commentLine{}
}

// appendBracketLinks finds each link in brackets that is not in a code span or an index.
func appendBracketLinks(links []Link, file *source.File, line commentLine) []Link {
	text := line.text
	if !strings.Contains(text, "[") {
		return links
	}
	inSample := false
	for at := 0; at < len(text); at++ {
		switch text[at] {
		case '\\':
			at++
		case '`':
			ticks := text[at : len(text)-len(strings.TrimLeft(text[at:], "`"))]
			if end := strings.Index(text[at+len(ticks):], ticks); end >= 0 {
				at += end + len(ticks)
			}
			at += len(ticks) - 1
		case '[':
			if at > 0 && !strings.ContainsRune(" \t(*|/\"", rune(text[at-1])) {
				continue
			}
			if link, ok := readLabelledLink(file, line.skip(at+1)); ok {
				links = append(links, link)
				at = int(link.Span().End - line.start)
				continue
			}
			link, ok := readLink(file, line.skip(at+1))
			rest, closed := strings.CutPrefix(text[at+1+len(link.Label):], "]")
			if !ok || !closed || hasAnyPrefix(rest, "(", "[") || nameLength(rest) > 0 || at == 0 && isLinkDefinition(rest) {
				continue
			}
			inSample = inSample || startsSample(text[:at], link, rest)
			// One letter is as likely a ticked box or a formula.
			link.Tentative = len(link.Label) == 1 || inSample
			if !inSample || !isNumberNext(rest) {
				links = append(links, link)
				links = appendTypeArgLinks(links, file, commentLine{link.Label, line.start + uint32(at) + 1})
			}
			at = at + 1 + len(link.Label)
		}
	}
	return links
}

// appendTypeArgLinks adds a link for each name among the type arguments in a label, so that a rename finds them.
// They are tentative, since they can be built-in types, or letters that stand for any type.
func appendTypeArgLinks(links []Link, file *source.File, label commentLine) []Link {
	for {
		separator := strings.IndexAny(label.text, "<,*& ")
		if separator < 0 {
			return links
		}
		label = label.skip(separator + 1)
		if link, ok := readLink(file, label); ok {
			link.Tentative = true
			links = append(links, link)
		}
	}
}

// readLabelledLink reads what follows the first bracket of `[text][Name]` or `[text](Name)`.
func readLabelledLink(file *source.File, line commentLine) (Link, bool) {
	const maxLength = 512
	line.text = line.text[:min(len(line.text), maxLength)]
	text, rest, _ := strings.Cut(line.text, "]")
	if text == "" || strings.Contains(text, "[") || !hasAnyPrefix(rest, "[", "(") {
		return Link{}, false
	}
	link, ok := readLink(file, line.skip(len(text)+len("][")))
	closer := "]"
	if rest[0] == '(' {
		closer = ")"
	}
	// A reference may be defined as an address further down, and `notes.md` is a file.
	link.Tentative = closer == "]" || len(link.Label) == 1 || strings.Contains(link.Label, ".")
	return link, ok && strings.HasPrefix(rest[1+len(link.Label):], closer)
}

// startsSample reports whether a word in brackets looks like the tag that a line of a log starts with:
//
//	[download] 45%
//	prints "[WARN] no space"
//	the format is: [level] message
func startsSample(before string, link Link, after string) bool {
	word := link.Names[0].Text()
	isTag := link.Label == word && (word == strings.ToLower(word) || word == strings.ToUpper(word))
	before = strings.TrimRight(before, " \t")
	opensText := strings.Trim(before, " \t-*") == "" || strings.HasSuffix(before, ":") || strings.Count(before, `"`)%2 == 1
	// A row of names in lower case is a list of links.
	startsList := hasAnyPrefix(after, " [") && word != strings.ToUpper(word)
	return isTag && !startsList && (opensText && hasAnyPrefix(after, " ", `"`) || isNumberNext(after))
}

func isNumberNext(text string) bool {
	value := strings.TrimLeft(text, " \t")
	return value != "" && '0' <= value[0] && value[0] <= '9'
}

func isLinkDefinition(rest string) bool {
	return strings.HasPrefix(rest, ":") && len(strings.Fields(rest)) > 1 && strings.ContainsAny(strings.Fields(rest)[1], "/#")
}

// appendSeeLinks reads the names that follow @see, and returns them in brackets, and the rest of the line.
func appendSeeLinks(links []Link, file *source.File, line commentLine) ([]Link, string, commentLine) {
	var text []byte
	for {
		link, ok := readLink(file, line)
		rest := line.skip(len(link.Label))
		if !ok || rest.text != "" && rest.text != "." && !hasAnyPrefix(rest.text, " ", "\t", ",", ": ") {
			return links, string(text), line
		}
		ends := rest.text == "" || hasAnyPrefix(rest.text, ".", ",", ":", " - ", " — ")
		link.Tentative = !ends && link.Label == link.Names[0].Text()
		links = append(links, link)
		text = append(text, "["+link.Label+"]"...)
		if !strings.HasPrefix(rest.text, ",") {
			return links, string(text), rest
		}
		text = append(text, ", "...)
		line = rest.trimLeft(", ")
	}
}

// ResolveLink returns the symbol that each name of a link in the documentation of from means, or nil.
// It looks among parameters, then in each enclosing type and namespace, then at the top level of the
// nearest module. A path can start with a module's name, whose symbol is nil.
func (p *Program) ResolveLink(from *Symbol, link Link) []*Symbol {
	first := link.Names[0].Text()
	scopes := []*Symbol{from}
	for i := 0; i < len(scopes); i++ {
		if path := p.followLink([]*Symbol{p.linkedMember(scopes[i], first)}, link.Names[1:]); path != nil {
			return path
		}
		// An extension method sees both its type and the namespace that it stands in.
		for _, outer := range []*Symbol{scopes[i].Owner(), scopes[i].Parent} {
			if outer != nil && !slices.Contains(scopes, outer) {
				scopes = append(scopes, outer)
			}
		}
	}
	for _, start := range p.linkedGlobals(from.File, first) {
		if path := p.followLink([]*Symbol{start}, link.Names[1:]); path != nil {
			return path
		}
	}
	if len(link.Names) == 1 {
		return nil
	}
	for _, start := range p.linkedGlobals(from.File, link.Names[1].Text()) {
		if start.File.Module.Name == first {
			if path := p.followLink([]*Symbol{nil, start}, link.Names[2:]); path != nil {
				return path
			}
		}
	}
	return nil
}

func (p *Program) followLink(path []*Symbol, names []source.Span) []*Symbol {
	for ; path[len(path)-1] != nil; names = names[1:] {
		if len(names) == 0 {
			return path
		}
		path = append(path, p.linkedMember(path[len(path)-1], names[0].Text()))
	}
	return nil
}

// linkedMember returns the parameter or the member of owner with the given name, inherited ones included.
func (p *Program) linkedMember(owner *Symbol, name string) *Symbol {
	for _, param := range slices.Concat(owner.Params(), owner.TypeParams()) {
		if param.Name == name {
			return param
		}
	}
	return p.inheritedMember(owner, name)
}

// linkedGlobals returns the symbols with the given name that lie in no type, nearest to file first.
func (p *Program) linkedGlobals(file *File, name string) []*Symbol {
	// The same file, the same module and an imported module count 0 to 2 at the top level, and 3 to 5 in a
	// namespace. All other modules come after those.
	distance := func(s *Symbol) int {
		steps := 6
		switch {
		case s.File == file:
			steps = 0
		case file == nil:
		case s.File.Module == file.Module:
			steps = 1
		case imports(file.Module, s.File.Module):
			steps = 2
		}
		if s.Parent != nil {
			steps += 3
		}
		return steps
	}
	var found []*Symbol
	for _, s := range p.scoped(scopedName{nil, name}) {
		if s.Visibility == Public || file != nil && s.File.Module == file.Module {
			found = append(found, s)
		}
	}
	slices.SortStableFunc(found, func(a, b *Symbol) int { return distance(a) - distance(b) })
	return found
}

// inheritedMember returns the member of owner, or of what owner inherits or stands for, or nil.
func (p *Program) inheritedMember(owner *Symbol, name string) *Symbol {
	seen := map[*Symbol]bool{nil: true, owner: true}
	for owners := []*Symbol{owner}; len(owners) > 0; owners = owners[1:] {
		for _, candidate := range slices.Backward(p.scoped(scopedName{scopeOf(owners[0]), name})) {
			if candidate.Owner() == owners[0] {
				return candidate
			}
		}
		for _, next := range owners[0].memberSources() {
			if !seen[next] {
				seen[next] = true
				owners = append(owners, next)
			}
		}
	}
	return nil
}

// memberSources returns the symbols whose members can be reached through s. Any of them may be nil.
func (s *Symbol) memberSources() []*Symbol {
	sources := []*Symbol{s.Target()}
	if s.Kind == TypeAlias {
		sources = append(sources, s.Type.Named())
	}
	for _, base := range s.Bases() {
		sources = append(sources, base.Named())
	}
	return sources
}

func imports(importer, imported *module.Module) bool {
	return slices.ContainsFunc(importer.Imports, func(i module.Import) bool { return i.Module == imported })
}

// A scopedName is a name within a type or a function, or with a nil scope, within any namespace or none.
type scopedName struct {
	scope *Symbol
	name  string
}

func scopeOf(owner *Symbol) *Symbol {
	if owner == nil || owner.Kind == Namespace {
		return nil
	}
	return owner
}

// scansBeforeIndex is how many names are looked for one by one. Most programs' comments have few
// links, and an index of all names would cost as much as these scans.
const scansBeforeIndex = 32

func (p *Program) scoped(key scopedName) []*Symbol {
	if p.scans.Add(1) > scansBeforeIndex {
		return p.scopes()[key]
	}
	var found []*Symbol
	for symbol := range p.Symbols() {
		if symbol.Name == key.name && scopeOf(symbol.Owner()) == key.scope {
			found = append(found, symbol)
		}
	}
	return found
}

func (p *Program) indexScopes() map[scopedName][]*Symbol {
	scopes := map[scopedName][]*Symbol{}
	for symbol := range p.Symbols() {
		key := scopedName{scopeOf(symbol.Owner()), symbol.Name}
		scopes[key] = append(scopes[key], symbol)
	}
	return scopes
}
