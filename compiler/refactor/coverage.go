package refactor

import (
	"iter"
	"slices"
	"strings"

	"ex/compiler/edit"
	"ex/compiler/model"
	"ex/compiler/syntax"
)

// A covered is one file with its analysis in each view that holds it.
type covered struct {
	tree     *syntax.Tree
	files    []*model.File
	programs []*model.Program
	// isPlugin says that only plugins have it.
	isPlugin bool
	// macros has the answers of macroAround for the nodes on the way, since tags nest to any depth.
	macros map[syntax.NodeID]syntax.Node
}

// cover returns the files of all views, each once, in order of path.
func cover(views []edit.View) []*covered {
	byPath := map[string]*covered{}
	var all []*covered
	for index, program := range edit.Programs(views) {
		for file := range program.Files() {
			c := byPath[file.Path()]
			if c == nil {
				c = &covered{tree: file.Tree, isPlugin: views[index].IsPlugin}
				byPath[file.Path()], all = c, append(all, c)
			}
			c.files, c.programs = append(c.files, file), append(c.programs, program)
		}
	}
	slices.SortFunc(all, func(a, b *covered) int { return strings.Compare(a.path(), b.path()) })
	return all
}

func (c *covered) path() string { return c.tree.File.Path }

// analysisOf returns the first file in which a node is live, or nil.
func (c *covered) analysisOf(node syntax.Node) *model.File {
	for _, file := range c.files {
		if !file.IsDead(node) {
			return file
		}
	}
	return nil
}

// isResolved reports whether a name has a meaning in some view.
func (c *covered) isResolved(name syntax.Node) bool { return c.meaning(name) != nil }

// meaning returns what a name means in the first view in which it means anything, or nil.
func (c *covered) meaning(name syntax.Node) *model.Symbol {
	for _, file := range c.files {
		if symbol := file.SymbolOf(name); symbol != nil {
			return symbol
		}
	}
	return nil
}

// macroAround returns the innermost use of a macro that holds a node.
func (c *covered) macroAround(node syntax.Node) syntax.Node {
	if c.macros == nil {
		c.macros = map[syntax.NodeID]syntax.Node{}
	}
	var way []syntax.NodeID
	for node.Exists() && node.Kind() != syntax.KindMacro {
		if use, known := c.macros[node.ID]; known {
			node = use
			break
		}
		way, node = append(way, node.ID), node.Parent()
	}
	for _, id := range way {
		c.macros[id] = node
	}
	return node
}

// spelled yields the names in a tree that are spelled word.
func spelled(tree *syntax.Tree, word string) iter.Seq[syntax.Node] {
	return tokensSpelled(tree, syntax.KindIdent, word)
}

// quoted yields the strings in a tree that are just word.
func quoted(tree *syntax.Tree, word string) iter.Seq[syntax.Node] {
	return tokensSpelled(tree, syntax.KindLiteral, `"`+word+`"`)
}

func tokensSpelled(tree *syntax.Tree, kind syntax.Kind, text string) iter.Seq[syntax.Node] {
	return func(yield func(syntax.Node) bool) {
		if !strings.Contains(tree.File.Text, text) {
			return
		}
		for node := range tree.Nodes(kind) {
			if tree.Text(node.Token()) == text && !yield(node) {
				return
			}
		}
	}
}

func (r *Refactorer) editable(files []*covered) []*covered {
	return slices.DeleteFunc(slices.Clone(files), func(c *covered) bool { return !r.session.Editable(c.path()) })
}
