package assist

import (
	"ex/compiler/syntax"
)

// Around returns the node that another is a part of, past any List or Bad node between them.
func Around(node syntax.Node) syntax.Node {
	parent := node.Parent()
	for parent.Kind() == syntax.KindList || parent.Kind() == syntax.KindBad {
		parent = parent.Parent()
	}
	return parent
}

// Saved returns what the parser has saved of a Bad node, and any other node itself.
func Saved(node syntax.Node) syntax.Node {
	for node.Kind() == syntax.KindBad && node.Len() > 0 {
		node = node.At(0)
	}
	return node
}

// Qualifier returns what stands before the `.` or `::` that a name follows, if it follows one.
// A Member stands for its own name, where that is yet to be typed.
func Qualifier(name syntax.Node) syntax.Node {
	if name.Kind() == syntax.KindMember {
		return name.Operand()
	}
	if parent := name.Parent(); parent.Kind() == syntax.KindMember && parent.Name() == name {
		return parent.Operand()
	}
	return syntax.Node{Tree: name.Tree}
}

// IsStatement reports whether a node stands by itself in a block or a file.
func IsStatement(node syntax.Node) bool {
	kind := Around(node).Kind()
	return kind == syntax.KindBlock || kind == syntax.KindFile
}

// IsDeclared reports whether a name is the one that a declaration gives, for which there is nothing to offer.
func IsDeclared(name syntax.Node) bool {
	switch parent := name.Parent(); {
	case parent.Alias() == name:
		return true
	case parent.Name() != name:
		return false
	case parent.Kind() == syntax.KindParam:
		return !Around(parent).Captures().Contains(parent)
	default:
		return parent.Kind().IsDeclaration() || parent.Kind() == syntax.KindTypeParam || parent.Kind() == syntax.KindProvide
	}
}

// IsType reports whether a name stands where a type has to, by itself or in a path.
func IsType(name syntax.Node) bool {
	for node := name; ; node = Around(node) {
		switch parent := Around(node); parent.Kind() {
		case syntax.KindMember, syntax.KindParen, syntax.KindTuple, syntax.KindBinary:
		case syntax.KindConstraint: // that of a field has conditions as its bounds
			return Around(parent).Kind() != syntax.KindVarDecl || holds(parent.Type(), node)
		case syntax.KindInstantiate:
			if parent.Operand() != node {
				return true
			}
		case syntax.KindResultType:
			return true
		case syntax.KindImplDecl:
			return !parent.Body().Contains(node)
		default:
			return holds(parent.Type(), node) || holds(parent.Result(), node) || holds(parent.Bases(), node) || holds(parent.Bounds(), node)
		}
	}
}

func holds(part, node syntax.Node) bool { return part.Exists() && part.Contains(node) }

// GivenFields returns the names of the items of a literal or a pattern, but for the one that is being typed.
func GivenFields(items, typed syntax.Node) map[string]bool {
	given := map[string]bool{}
	for item := range items.Children() {
		if item.Kind() == syntax.KindFieldInit {
			item = item.Name()
		}
		if item.Kind() == syntax.KindIdent && item != typed {
			given[item.Text()] = true
		}
	}
	return given
}

// A Site is where a name is being typed.
type Site struct {
	// Node is the name's Ident, or the Member that still lacks it. Where the parser has skipped the name, or
	// taken it for a keyword as it does the start of `index`, it is whichever node holds that.
	Node syntax.Node
	// Start is the offset of the name.
	Start uint32
}

// SiteAt returns the site at an offset, if a tree has a word or a separator there.
func SiteAt(tree *syntax.Tree, offset uint32) (site Site, found bool) {
	before := tree.Tokens[tree.TokenAt(max(offset, 1)-1)]
	for _, token := range []syntax.Token{before, tree.Tokens[tree.TokenAt(offset)]} {
		if token.Kind.IsWord() && token.Start <= offset && offset <= token.End() {
			return Site{tree.NodeAt(token.Start), token.Start}, true
		}
	}
	node := tree.NodeAt(before.Start)
	return Site{node, offset}, before.End() == offset && node.Kind() == syntax.KindMember
}

// IsInText reports whether an offset lies within a comment or a literal, where no name can be typed.
func IsInText(tree *syntax.Tree, offset uint32) bool {
	if index := tree.CommentAt(offset); index > 0 {
		if comment := tree.Comments[index-1]; offset < comment.End() || offset == comment.End() && comment.Kind == syntax.LineComment {
			return true
		}
	}
	token := tree.Tokens[tree.TokenAt(offset)]
	return token.Start < offset && syntax.Number <= token.Kind && token.Kind <= syntax.TemplateResume
}
