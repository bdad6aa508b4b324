package check

import (
	"strings"
	"unicode"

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
	for _, u := range units {
		for _, imported := range u.model.Module.Imports {
			for _, item := range imported.Items {
				found.add(a.Names.Intern(item.Path[len(item.Path)-1]))
			}
		}
		for index, f := range u.files {
			if a.Parse(u.model, index); a.Skim(f.File) {
				found.addOutsideFunctions(f.Tree.Root())
				continue
			}
			for _, token := range f.Tree.Tokens {
				if found.add(token.Name()); token.Kind == syntax.MacroName {
					return nil // a macro can look up any name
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
func (m *mentions) addOutsideFunctions(root syntax.Node) {
	root.Walk(func(node syntax.Node) bool {
		switch node.Kind() {
		case syntax.KindVarDecl, syntax.KindAliasDecl, syntax.KindTypeDecl, syntax.KindUsing, syntax.KindExport:
			m.addAll(node.Tree.Tokens[node.First() : node.Last()+1])
		default:
		}
		return node.Kind().HoldsDeclarations()
	})
}

// addLinked adds the words of a comment that may have a link.
func (m *mentions) addLinked(comment string, names *syntax.Names) {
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
