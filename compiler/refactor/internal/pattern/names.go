package pattern

import (
	"slices"
	"strings"

	"ex/compiler"
	"ex/compiler/internal/naming"
	"ex/compiler/model"
	"ex/compiler/syntax"
)

// maxPathLength keeps a long chain of member accesses from being read as a name at each of its links.
const maxPathLength = 16

// A path is a name in a pattern or a replacement, with what it stands for.
type path struct {
	names []string
	// symbols stand for all that have their keys. A name that is gone, or is that of a local, has none.
	symbols []*model.Symbol
	// broken says that the code uses the name where it means nothing, so it is that of no local.
	broken bool
}

// spelling returns the parts of `a`, `a.b` or `a::b`, and nil for any other node.
func spelling(node syntax.Node) []string {
	var names []string
	for ; node.Kind() == syntax.KindMember && len(names) < maxPathLength; node = node.Operand() {
		if node.Op() == syntax.QuestionDot || node.Name().Kind() != syntax.KindIdent {
			return nil
		}
		names = append(names, node.Name().Text())
	}
	if node.Kind() != syntax.KindIdent {
		return nil
	}
	names = append(names, node.Text())
	slices.Reverse(names)
	return names
}

// A Finder returns the symbols of a target that fit a name, as [model.Program.FindAll] does.
type Finder func(name string) []*model.Symbol

// resolve finds what the path means. A type's members need the type's name.
func (p *path) resolve(find Finder) {
	p.symbols = nil
	for _, symbol := range find(strings.Join(p.names, ".")) {
		isMember := symbol.Owner() != nil && symbol.Owner().Kind != model.Namespace
		symbol = symbol.Resolved()
		if (len(p.names) > 1 || !isMember) && !p.means(symbol) {
			p.symbols = append(p.symbols, symbol)
		}
	}
}

func (p *path) means(symbol *model.Symbol) bool {
	symbol = symbol.Resolved()
	return !symbol.Is(model.Local) && slices.ContainsFunc(p.symbols, func(meant *model.Symbol) bool {
		if meant.Name != symbol.Name {
			return false
		}
		// A namespace's key has the module that opens it first, which can differ between configurations.
		isSameNamespace := meant.Kind == model.Namespace && slices.Equal(meant.Path(), symbol.Path())
		return meant == symbol || isSameNamespace || meant.Key() == symbol.Key()
	})
}

// qualified returns the full name of what the path means, if all that it can mean have the same.
func (p *path) qualified(language model.Language) (name string, unique bool) {
	for index, symbol := range p.symbols {
		full := strings.Join(symbol.Path(), language.Separator())
		if index > 0 && full != name {
			return "", false
		}
		name = full
	}
	return name, name != ""
}

// Resolve finds what the pattern's names mean in a target, and must precede matching.
// It asks isBroken whether the target uses a word where it means nothing.
func (p *Pattern) Resolve(find Finder, isBroken func(word string) bool) error {
	for _, f := range p.forms {
		for id := range f.root.Tree.Size() {
			name := f.paths[syntax.NodeID(id)]
			if name == nil {
				continue
			}
			name.resolve(p.inModule(find))
			isLost := p.Module != "" && name.symbols == nil
			if isLost || len(name.names) == 1 && (name.symbols == nil || len(name.symbols[0].Path()) > 1) && isBroken(name.names[0]) {
				name.broken = true
				name.symbols = nil
			}
			if _, unique := name.qualified(p.language); !unique && name.symbols != nil {
				return ambiguous(name, p.language)
			}
		}
	}
	for _, outer := range p.surroundings {
		if err := outer.Resolve(find, isBroken); err != nil {
			return err
		}
	}
	return p.resolveConstraints(find)
}

// inModule limits a finder to the pattern's module, if it has one.
func (p *Pattern) inModule(find Finder) Finder {
	if p.Module == "" {
		return find
	}
	return func(name string) []*model.Symbol { return find(p.Module + ":" + name) }
}

func ambiguous(name *path, language model.Language) error {
	var candidates []string
	for _, symbol := range name.symbols {
		candidates = append(candidates, strings.Join(symbol.Path(), language.Separator()))
	}
	slices.Sort(candidates)
	return compiler.Usagef("`%s` in the pattern is ambiguous; write one of these:\n  %s",
		strings.Join(name.names, language.Separator()), strings.Join(slices.Compact(candidates), "\n  "))
}

func lastName(node syntax.Node) syntax.Node {
	if node.Kind() == syntax.KindMember {
		return node.Name()
	}
	return node
}

func (p *path) endsLike(node syntax.Node) bool {
	return lastName(node).Kind() == syntax.KindIdent && lastName(node).Text() == p.names[len(p.names)-1]
}

// matches reports whether a node of a file is this name. The file is nil for code that is not analyzed.
func (p *path) matches(file *model.File, node syntax.Node) bool {
	last := lastName(node)
	if last.Kind() != syntax.KindIdent {
		return false
	}
	symbol := symbolOf(file, last)
	spelledAlike := p.endsLike(node)
	switch {
	case symbol == nil:
		// A `using` may have brought the end of a name that is gone now.
		return spelledAlike && isStatic(file, node) && naming.PathEndsWith(p.names, spelling(node)) ||
			spelledAlike && slices.Equal(p.names, spelling(node))
	case p.symbols == nil:
		return spelledAlike && !p.broken && slices.Equal(p.names, spelling(node))
	case symbol.Kind == model.Constructor && symbol.Name != last.Text():
		symbol = symbol.Owner()
	}
	isSelf := last.Token().Kind.IsKeyword() && !spelledAlike
	return symbol != nil && !isSelf && p.means(symbol) && isStatic(file, node)
}

// isStatic reports whether a name is reached through namespaces and types alone, and through no value.
func isStatic(file *model.File, node syntax.Node) bool {
	if node.Kind() != syntax.KindMember {
		return true
	}
	owner := symbolOf(file, node.Operand()).Resolved()
	return spelling(node) != nil && (owner == nil || owner.Kind == model.Namespace || owner.Kind.IsType())
}

func symbolOf(file *model.File, node syntax.Node) *model.Symbol {
	if file == nil {
		return nil
	}
	return file.SymbolOf(node)
}
