package model

import (
	"slices"
	"strings"

	"ex/compiler/module"
	"ex/compiler/source"
	"ex/compiler/syntax"
)

// A Link is a name in a comment that stands for a symbol: `[Name]`, `[a::b]`, `[a.b()]`, or a name after @see.
type Link struct {
	// Label is the text between the link's brackets.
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

// DocMayHaveLink is [MayHaveLink] for all that [DocOf] a declaration could be made of.
func DocMayHaveLink(declaration syntax.Node) bool {
	tree := declaration.Tree
	start := uint32(0)
	if first := declaration.First(); first > 0 {
		start = tree.Tokens[first-1].End()
	}
	end := tree.Tokens[max(declaration.First(), declaration.Name().First())].Start
	after := commentAfter(declaration)
	return mayHaveLink(tree.File.Text[start:end]) || len(after) > 0 && mayHaveLink(tree.Text(after[0]))
}

// readLink reads a path, perhaps with `()` and in backticks, from the start of a line.
func readLink(file *source.File, line commentLine) (link Link, ok bool) {
	rest := line
	quoted := strings.HasPrefix(rest.text, "`")
	if quoted {
		rest = rest.skip(1)
	}
	for next := rest; nameLength(next.text) > 0; {
		length := nameLength(next.text)
		link.Names = append(link.Names, file.Span(next.start, next.start+uint32(length)))
		rest = next.skip(length)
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

// appendBracketLinks finds each `[Name]` that is not in a code span, an index or a Markdown link.
func appendBracketLinks(links []Link, file *source.File, line commentLine) []Link {
	text := line.text
	if !strings.Contains(text, "[") {
		return links
	}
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
			link, ok := readLink(file, line.skip(at+1))
			rest, closed := strings.CutPrefix(text[at+1+len(link.Label):], "]")
			if !ok || !closed || hasAnyPrefix(rest, "(", "[") || nameLength(rest) > 0 || at == 0 && isLinkDefinition(rest) {
				continue
			}
			// One letter is as likely a ticked box or a formula.
			link.Tentative = len(link.Label) == 1
			links = append(links, link)
			at = at + 1 + len(link.Label)
		}
	}
	return links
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
