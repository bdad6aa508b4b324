package check

import (
	"strings"
	"unicode"

	"ex/compiler/internal/intern"
	"ex/compiler/model"
	"ex/compiler/syntax"
)

// Most of a skimmed file is functions that the files in view never name. Those get no symbol.

// mentions has a bit for each name that may be looked up as a function. The nil set has every name.
type mentions []uint64

func (m mentions) has(name syntax.Name) bool {
	return m == nil || int(name/64) < len(m) && m[name/64]&(1<<(name%64)) != 0
}

func (m *mentions) add(name syntax.Name) {
	for int(name/64) >= len(*m) {
		*m = append(*m, 0)
	}
	(*m)[name/64] |= 1 << (name % 64)
}

func (m *mentions) addAll(tokens []syntax.Token) {
	for _, token := range tokens {
		m.add(token.Name())
	}
}

// findMentions parses the units' files, and returns the names that matter to those that are not skimmed.
func (a *analysis) findMentions(units []*unit) mentions {
	found := make(mentions, a.Names.Limit()/64+1)
	found.add(a.words.make)
	found.add(a.words.stream)
	childFunction := a.Names.Intern("get_child_fn")
	for _, u := range units {
		for _, imported := range u.model.Module.Imports {
			for _, item := range imported.Items {
				found.add(a.Names.Intern(item.Path[len(item.Path)-1]))
			}
		}
		for index, f := range u.files {
			a.Parse(u.model, index)
			if a.Skim(f.File) {
				found.addOutsideFunctions(f.Tree.Root(), a.Names)
				continue
			}
			quotesNames := false
			for _, token := range f.Tree.Tokens {
				found.add(token.Name())
				switch {
				case token.Kind == syntax.MacroName:
					return nil // a macro can look up any name
				case token.Name() == childFunction:
					quotesNames = true
				case token.Kind == syntax.String && quotesNames:
					found.add(a.Names.Intern(strings.Trim(f.Tree.Text(token), `"`)))
				}
			}
			for _, comment := range f.Tree.Comments {
				found.addLinked(f.Tree.Text(comment), a.Names)
			}
		}
	}
	return found
}

// addOutsideFunctions adds the names through which a function can get another name, or give a global its type.
// It adds the links of namespaces too, since any opening can be the one that declares a namespace.
func (m *mentions) addOutsideFunctions(root syntax.Node, names *intern.Table) {
	root.Walk(func(node syntax.Node) bool {
		switch kind := node.Kind(); {
		case kind == syntax.KindVarDecl && !node.Type().Exists(),
			kind == syntax.KindAliasDecl, kind == syntax.KindTypeDecl, kind == syntax.KindUsing, kind == syntax.KindExport:
			m.addAll(node.Tree.Tokens[node.First() : node.Last()+1])
		case kind == syntax.KindNamespaceDecl && model.DocMayHaveLink(node):
			for _, comment := range node.Tree.Comments {
				m.addLinked(node.Tree.Text(comment), names)
			}
		}
		_, isType := syntax.As[syntax.TypeDecl](node)
		return node.Kind().HoldsDeclarations() || isType && node.Kind() != syntax.KindEnumDecl
	})
}

// addLinked adds the words of a comment that may have a link.
func (m *mentions) addLinked(comment string, names *intern.Table) {
	if !model.MayHaveLink(comment) {
		return
	}
	separates := func(r rune) bool {
		return r != '_' && !unicode.IsMark(r) && !unicode.IsLetter(r) && !unicode.IsDigit(r)
	}
	for word := range strings.FieldsFuncSeq(comment, separates) {
		m.add(names.Intern(word))
	}
}

// isUnneeded reports whether a function can go undeclared. The checker finds some without their name being written:
// constructors and the like by their annotations, and those of an interface or an impl through an operator or a loop.
func (c *checker) isUnneeded(function syntax.Node, parent *model.Symbol) bool {
	if !c.file.skimmed || function.Has(syntax.FlagComptime) || c.mentioned.has(function.Name().Word()) {
		return false
	}
	return parent == nil || parent.Kind == model.Namespace ||
		parent.Kind != model.Interface && parent.Kind != model.Impl && !function.Annotations().Exists()
}
