package variability

import (
	"slices"

	"ex/compiler/module"
	"ex/compiler/syntax"
)

// A vertex is something that code can depend on: a signature, a word, a file's usings, a module's impls.
type vertex struct {
	// id is given when an [Agreement] first meets the vertex, and counts from 1.
	id int
	// clauses may lack those of piece, whose syntax is read when they are first needed.
	clauses []clause
	piece   *Piece
}

// A clause is what matters in the configurations that meet a guard.
type clause struct {
	guard module.Condition
	tests []module.Condition
	needs []*vertex
}

// need adds a dependency that holds everywhere.
func (v *vertex) need(other *vertex) {
	always := v.always()
	always.needs = append(always.needs, other)
}

func (v *vertex) always() *clause {
	if len(v.clauses) == 0 {
		v.clauses = []clause{{}}
	}
	return &v.clauses[0]
}

// signatureClauses returns what a piece's signature depends on.
func (index *Index) signatureClauses(piece *Piece) []clause {
	around := clause{guard: piece.Condition, needs: []*vertex{&piece.File.usings}}
	if parent := piece.parent(); parent != piece {
		around.needs = append(around.needs, &parent.signature)
	}
	index.addMention(&around, Mention{Word: Word{Name: piece.Name}}, piece.File.Module) // for those that it clashes with
	if piece.IsClosed {
		return []clause{around}
	}
	return append(index.clausesOf(piece.File, piece.Parts, piece.Private), around)
}

// clausesOf returns what some code of a file mentions, with a clause for each branch.
func (index *Index) clausesOf(file *File, code []syntax.Node, except syntax.Node) []clause {
	var clauses []clause
	branch := 0
	add := func(m Mention) {
		if at := file.Branches.at(m.Token); at != branch || clauses == nil {
			branch = at
			clauses = append(clauses, clause{guard: file.Condition.And(file.Branches.reached(at))})
		}
		index.addMention(&clauses[len(clauses)-1], m, file.Module)
	}
	for _, node := range code {
		add(Mention{Token: node.First()})
		index.surveyor.Mentions(node, except, add)
	}
	return clauses
}

func (index *Index) addMention(to *clause, m Mention, from *Module) {
	if !m.Test.Always() {
		to.tests = append(to.tests, m.Test)
	}
	if all := index.crowded[m.Word]; all != nil {
		to.need(all)
		return
	}
	for d := range index.declarationsOf(m.Word) {
		if d.in == nil || from.Reaches.Bit(d.in.Number) == 1 {
			to.need(d.vertex())
		}
	}
}

func (c *clause) need(v *vertex) {
	const recent = 8 // most repeats are near each other
	if !slices.Contains(c.needs[max(len(c.needs)-recent, 0):], v) {
		c.needs = append(c.needs, v)
	}
}

// Dependencies are what the meaning of some code depends on.
type Dependencies struct{ clauses []clause }

// Dependencies returns those of a piece. Goroutines may call it at once.
func (index *Index) Dependencies(piece *Piece) Dependencies {
	own := clause{needs: []*vertex{&piece.signature}}
	// The rules for duplicates differ within the first opening of a namespace.
	for around := piece; around != around.parent(); around = around.parent() {
		if reopens := index.reopens[fileItem{around.File, around.Item}]; !reopens.Always() {
			own.tests = append(own.tests, reopens)
		}
		if around.Opening != "" && around != piece {
			break
		}
	}
	if !piece.Private.Exists() {
		return Dependencies{[]clause{own}}
	}
	return Dependencies{append(index.clausesOf(piece.File, []syntax.Node{piece.Private}, syntax.Node{}), own)}
}

// OnNames returns the dependencies of looking names up in a module, in any position.
func (index *Index) OnNames(from *Module, names []syntax.Name) Dependencies {
	var all clause
	for _, name := range names {
		index.addMention(&all, Mention{Word: Word{Name: name}}, from) // every declaration is found by its bare name too
	}
	return Dependencies{[]clause{all}}
}

// OnCode returns the dependencies of a module's code that is in no file, such as a macro's expansion.
func (index *Index) OnCode(from *Module, tree *syntax.Tree) Dependencies {
	file := &File{Survey: NewSurvey(index.surveyor, tree), Module: from}
	return Dependencies{index.clausesOf(file, []syntax.Node{tree.Root()}, syntax.Node{})}
}

// Dependencies returns what all code depends on that is in the module or imports it, however indirectly.
func (m *Module) Dependencies() Dependencies { return Dependencies{m.everywhere.clauses} }
