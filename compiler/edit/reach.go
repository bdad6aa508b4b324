package edit

import (
	"maps"
	"slices"
	"sort"
	"strings"

	"ex/compiler"
	"ex/compiler/model"
	"ex/compiler/syntax"
)

// A reach says which bodies the views after the first check, beyond those that the first leaves out.
// Code that they share can mean something else in each, but that matters only where edits can affect it.
type reach struct {
	// words are names that get renamed. A body that spells none of them cannot notice.
	words []string
	// files have edits within their functions, and everything is set once any other code is rewritten.
	files      map[string]bool
	everything bool
}

// Notice has every view analyze the code that spells one of the words, even where the first view has that
// code too. A name in it may stand for another declaration in each.
func (s *Session) Notice(words ...string) { s.widen(reach{words: words}) }

func (s *Session) widen(more reach) {
	wider := reach{slices.Clone(s.reach.words), map[string]bool{}, s.reach.everything || more.everything}
	maps.Copy(wider.files, s.reach.files)
	maps.Copy(wider.files, more.files)
	wider.words = append(wider.words, more.words...)
	slices.Sort(wider.words)
	wider.words = slices.Compact(wider.words)
	if s.reach.everything || !wider.everything && len(wider.words) == len(s.reach.words) && len(wider.files) == len(s.reach.files) {
		return
	}
	s.reach = wider
	s.current = s.derive(s.current[0])
	if len(s.files) == 0 {
		s.original = s.current
	}
}

// derive returns the session's views for the texts of a first one.
func (s *Session) derive(first View) []View {
	views, r := slices.Clone(s.current), s.reach
	views[0] = first
	wanted := func(file *model.File, body syntax.Node) bool {
		if !s.Editable(file.Path()) {
			return false
		}
		base := first.Program().File(file.Path())
		return r.everything || r.files[file.Path()] || base == nil || base.HasDeadCode(body) ||
			slices.ContainsFunc(r.words, func(word string) bool { return strings.Contains(body.Text(), word) })
	}
	for index := 1; index < len(views); index++ {
		views[index].Context = views[index].Context.Derive(compiler.Change{FilesOf: first.Context, Only: wanted})
	}
	return views
}

// reachOf returns what edits can affect.
func (s *Session) reachOf(edits []Edit) reach {
	r := reach{files: map[string]bool{}}
	bodies := map[string][]syntax.Node{}
	for _, e := range edits {
		path := e.Span.File.Path
		if e.Text == e.Span.Text() {
			continue
		}
		if e.isRename() {
			r.words = append(r.words, strings.Trim(e.Span.Text(), `"`), strings.Trim(e.Text, `"`))
			continue
		}
		if !r.files[path] {
			r.files[path], bodies[path] = true, functionBodies(treeIn(s.current, path))
		}
		within := bodies[path]
		index := sort.Search(len(within), func(i int) bool { return within[i].Span().End > e.Span.End })
		r.everything = r.everything || index == len(within) || within[index].Span().Start >= e.Span.Start
	}
	return r
}

// functionBodies returns the outermost ones of a tree, in source order.
func functionBodies(tree *syntax.Tree) (bodies []syntax.Node) {
	if tree == nil {
		return nil
	}
	tree.Root().Walk(func(node syntax.Node) bool {
		if node.Kind() == syntax.KindFuncDecl && node.Body().Exists() {
			bodies = append(bodies, node.Body())
		}
		return node.Kind() != syntax.KindFuncDecl
	})
	return bodies
}

// treeIn returns the tree of a source file, or nil for a manifest.
func treeIn(views []View, path string) *syntax.Tree {
	for _, view := range views {
		if file := view.Program().File(path); file != nil {
			return file.Tree
		}
	}
	return nil
}
