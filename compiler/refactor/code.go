package refactor

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"ex/compiler/edit"
	"ex/compiler/internal/readings"
	"ex/compiler/model"
	"ex/compiler/parallel"
	"ex/compiler/syntax"
	"ex/compiler/view"
)

// code asks the views of some targets as if they were one. Its answers are whole unless the step's incomplete is set.
type code struct {
	step    *step
	targets []edit.Target
}

// current returns the code as the session has it.
func (r *step) current() code { return code{r, r.session.Targets()} }

// after returns the code with a draft's edits.
func (r *step) after(draft draftStep) code { return code{r, draft.Targets()} }

// ask puts a question to each target's view, about those of its files that are wanted. The targets work side by side.
func ask[Answer any](c code, wanted func(*view.File) bool, question func(*view.View, []*view.File) ([]Answer, error)) []Answer {
	answers := make([][]Answer, len(c.targets))
	failures := make([]error, len(c.targets))
	parallel.Each(len(c.targets), func(index int) {
		target := c.targets[index]
		files := slices.DeleteFunc(slices.Clone(target.Files), func(file *view.File) bool { return !wanted(file) })
		if len(files) > 0 {
			answers[index], failures[index] = question(target.Context.View(), files)
		}
	})
	c.step.incomplete = cmp.Or(c.step.incomplete, cmp.Or(failures...))
	return slices.Concat(answers...)
}

func (c code) isEditable(file *view.File) bool { return c.step.session.Editable(file.Tree.File.Path) }

// folder returns the real path of the target's folder.
func (c code) folder() string { return c.targets[0].Context.Graph().Dir }

// graphs yields each module graph of each target.
func (c code) graphs() iter.Seq2[edit.Target, view.Graph] {
	return func(yield func(edit.Target, view.Graph) bool) {
		for _, target := range c.targets {
			graphs, err := target.Context.View().Graphs()
			c.step.incomplete = cmp.Or(c.step.incomplete, err)
			for _, graph := range graphs {
				if !yield(target, graph) {
					return
				}
			}
		}
	}
}

// A site is a node with every reading of the declaration that holds it.
type site struct {
	node     syntax.Node
	readings []view.Reading
}

// isLive reports whether some configuration compiles the node.
func (s site) isLive() bool { return len(liveFiles(s.readings, s.node)) > 0 }

// isResolved reports whether the node is a name that has a meaning in some configuration.
func (s site) isResolved() bool { return s.meaningOf(s.node) != nil }

// meaningOf returns what a name in the site's file means in the first reading in which it means anything, or nil.
func (s site) meaningOf(name syntax.Node) *model.Symbol {
	for _, reading := range s.readings {
		if symbol := reading.File.SymbolOf(name); symbol != nil {
			return symbol
		}
	}
	return nil
}

// inSomeReading reports whether something holds for one of the analyses of the site.
func (s site) inSomeReading(holds func(*model.File) bool) bool {
	return slices.ContainsFunc(s.readings, func(reading view.Reading) bool { return holds(reading.File) })
}

// liveFiles returns the analyses, among some readings, that compile a node.
func liveFiles(all []view.Reading, node syntax.Node) []*model.File {
	var files []*model.File
	for _, reading := range all {
		if !slices.Contains(files, reading.File) && !reading.File.IsDead(node) {
			files = append(files, reading.File)
		}
	}
	return files
}

// sites returns the nodes that pick yields for the files that may be edited, in order of path.
// Code that may not be edited cannot see code that may.
func (c code) sites(pick func(*syntax.Tree) iter.Seq[syntax.Node]) []site {
	found := ask(c, c.isEditable, func(v *view.View, files []*view.File) ([]site, error) {
		picked := make([][]syntax.Node, len(files))
		parallel.Each(len(files), func(index int) { picked[index] = slices.Collect(pick(files[index].Tree)) })
		nodes := slices.Concat(picked...)
		if len(nodes) == 0 {
			return nil, nil
		}
		all, err := v.ReadingsAt(nodes)
		sites := make([]site, len(nodes))
		for index, node := range nodes {
			sites[index] = site{node, all[index]}
		}
		return sites, err
	})
	slices.SortStableFunc(found, func(a, b site) int {
		return cmp.Or(strings.Compare(a.node.Tree.File.Path, b.node.Tree.File.Path), cmp.Compare(a.node.ID, b.node.ID))
	})
	merged := found[:0]
	for _, next := range found {
		if last := len(merged) - 1; last >= 0 && merged[last].node == next.node {
			merged[last].readings = slices.Concat(merged[last].readings, next.readings)
		} else {
			merged = append(merged, next)
		}
	}
	return merged
}

// names returns the sites of the names that are spelled word.
func (c code) names(word string) []site {
	return c.sites(func(tree *syntax.Tree) iter.Seq[syntax.Node] { return spelled(tree, word) })
}

// namesIn returns the sites of the names within a node that are spelled word.
func (c code) namesIn(node syntax.Node, word string) []site {
	return c.sitesAt(node.Tree, slices.DeleteFunc(slices.Collect(spelled(node.Tree, word)), func(name syntax.Node) bool { return !node.Contains(name) })...)
}

// sitesAt returns those of some nodes of one tree.
func (c code) sitesAt(tree *syntax.Tree, nodes ...syntax.Node) []site {
	return c.sites(func(other *syntax.Tree) iter.Seq[syntax.Node] {
		if other != tree {
			return slices.Values(nodes[:0])
		}
		return slices.Values(nodes)
	})
}

// A readFile is a file with all its readings: a table for each module that has it.
type readFile struct {
	tree   *syntax.Tree
	tables []readings.Table
}

// analysesOf returns each analysis that compiles a node.
func (f readFile) analysesOf(node syntax.Node) []*model.File {
	var files []*model.File
	for _, table := range f.tables {
		files = append(files, liveFiles(table.At(node), node)...)
	}
	return files
}

// programOf returns a program that has one of the analyses of a node.
func (f readFile) programOf(node syntax.Node, analysis *model.File) *model.Program {
	for _, table := range f.tables {
		for _, reading := range table.At(node) {
			if reading.File == analysis {
				return reading.Program
			}
		}
	}
	return nil
}

// read returns the wanted files, each once, in order of path.
func (c code) read(wanted func(*view.File) bool) []readFile {
	found := ask(c, wanted, func(v *view.View, files []*view.File) ([]readFile, error) {
		tables, err := readings.Of(v, files)
		all := make([]readFile, len(files))
		for index, file := range files {
			all[index] = readFile{file.Tree, []readings.Table{tables[index]}}
		}
		return all, err
	})
	slices.SortStableFunc(found, func(a, b readFile) int { return strings.Compare(a.tree.File.Path, b.tree.File.Path) })
	merged := found[:0]
	for _, next := range found {
		if last := len(merged) - 1; last >= 0 && merged[last].tree == next.tree {
			merged[last].tables = append(merged[last].tables, next.tables...)
		} else {
			merged = append(merged, next)
		}
	}
	return merged
}

// declarations returns those of the symbols that have a name and are not Local, in any file.
func (c code) declarations(name string) []view.Declaration {
	var found []view.Declaration
	for _, symbol := range ask(c, spelling(name), (*view.View).Symbols) {
		if symbol.Declarations[0].Name == name {
			found = append(found, symbol.Declarations...)
		}
	}
	return found
}

// findAll is [model.Program.FindAll] in the first configuration in which anything fits the name.
func (c code) findAll(name string) []*model.Symbol {
	name = c.withModuleID(name)
	if found := c.targets[0].Context.Analyze().FindAll(name); found != nil {
		return found
	}
	_, last := splitName(name)
	for _, declaration := range c.declarations(last) {
		if found := declaration.Program.FindAll(name); found != nil {
			return found
		}
	}
	return nil
}

// spelling returns a test for the files that may spell a word.
func spelling(word string) func(*view.File) bool {
	return func(file *view.File) bool { return strings.Contains(file.Tree.File.Text, word) }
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
