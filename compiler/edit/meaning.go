package edit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"ex/compiler/diag"
	"ex/compiler/model"
	"ex/compiler/parallel"
	"ex/compiler/source"
	"ex/compiler/syntax"
)

// changedMeanings returns a diagnostic for each name that the draft keeps, and that would mean another thing.
func (d *Draft) changedMeanings() diag.List {
	onlyRenames := !slices.ContainsFunc(d.edits, func(e Edit) bool { return !e.isRename() })
	found := make([]diag.List, len(d.after))
	parallel.Each(len(d.after), func(index int) {
		earlier := map[[2]string]*model.File{}
		for file := range d.before[index].Program().Files() {
			earlier[[2]string{file.Module.ID, file.Path()}] = file
		}
		var pairs [][2]*model.File
		keepsShape := onlyRenames
		for file := range d.after[index].Program().Files() {
			if before := earlier[[2]string{file.Module.ID, file.Path()}]; before != nil && before != file {
				pairs, keepsShape = append(pairs, [2]*model.File{before, file}), keepsShape && hasSameShape(before.Tree, file.Tree)
			}
		}
		c := comparison{draft: d, label: d.after[index].Label, keepsShape: keepsShape, lost: map[*model.Symbol]bool{}}
		for _, pair := range pairs {
			c.compareNames(pair[0], pair[1])
			if onlyRenames && pair[0].Tree.Size() == pair[1].Tree.Size() {
				c.compareImplicitUses(pair[0], pair[1])
			}
		}
		found[index] = c.found
	})
	all := slices.Concat(found...)
	slices.SortStableFunc(all, func(a, b diag.Diagnostic) int { return a.Span.Compare(b.Span) })
	return slices.CompactFunc(all, func(a, b diag.Diagnostic) bool { return a.Span == b.Span })
}

// hasSameShape reports whether each node of one tree has the same kind and tokens as that of another.
func hasSameShape(a, b *syntax.Tree) bool {
	if a == b || a.Size() != b.Size() || len(a.Tokens) != len(b.Tokens) {
		return a == b
	}
	for id := range syntax.NodeID(a.Size()) {
		if x, y := a.Node(id), b.Node(id); x.Kind() != y.Kind() || x.First() != y.First() {
			return false
		}
	}
	return true
}

// A comparison looks at one view before and after a draft.
type comparison struct {
	draft *Draft
	label string
	// keepsShape says that only names are respelled, so that every node stands for the one with its ID.
	keepsShape bool
	lost       map[*model.Symbol]bool
	found      diag.List
}

func (c *comparison) compareNames(before, after *model.File) {
	r := c.draft.revisions[after.Path()]
	var names []syntax.NodeID // of the tree before, by token
	hasMoved := before.Tree != after.Tree && !c.keepsShape
	if hasMoved {
		names = make([]syntax.NodeID, len(before.Tree.Tokens))
		for name := range before.Tree.Nodes(syntax.KindIdent) {
			names[name.First()] = cmp.Or(names[name.First()], name.ID)
		}
	}
	for use := range after.References() {
		name := before.Tree.Node(use.ID)
		if hasMoved {
			at := r.back(use.Span().Start)
			if !at.kept {
				continue
			}
			name = before.Tree.Node(names[before.Tree.TokenAt(at.from)])
			if !name.Exists() || name.Token().Start != at.from {
				continue
			}
		}
		// A name that stops meaning anything is an error, which a later step may mend.
		if was := before.SymbolOf(name); was != nil && !c.same(was, use.Symbol) && !isRespelledAlias(name, was, use) {
			c.report(name.Span(), was, "`%s` would mean another %s", name.Text(), use.Symbol.Kind)
			c.point(use.Symbol, "and would mean this "+use.Symbol.Kind.String())
		}
	}
}

// isRespelledAlias reports whether a name that an edit renames means, before and after, an alias that a manifest
// gives. Such a symbol has no place to compare; what is reached through it is compared by itself.
func isRespelledAlias(name syntax.Node, was *model.Symbol, use model.Reference) bool {
	return was.File == nil && use.Symbol.File == nil && was.Kind == use.Symbol.Kind && name.Text() != use.Node().Text() &&
		(was.Kind == model.Alias || was.Kind == model.Namespace)
}

// compareImplicitUses takes files whose trees have the same shape.
func (c *comparison) compareImplicitUses(before, after *model.File) {
	later := after.ImplicitReferences()
	for _, use := range before.ImplicitReferences() {
		for len(later) > 0 && later[0].ID < use.ID {
			later = later[1:]
		}
		kept := false
		for i := 0; i < len(later) && later[i].ID == use.ID && !kept; i++ {
			kept = c.same(use.Symbol, later[i].Symbol)
		}
		// One place says it all, and a macro can have thousands.
		if !kept && !c.lost[use.Symbol] {
			c.lost[use.Symbol] = true
			c.report(use.Span(), use.Symbol, "this would no longer find the %s `%s`", use.Symbol.Kind, use.Symbol.Name)
			c.found[len(c.found)-1].Why = "the code that the compiler makes of this relies on the name"
		}
	}
}

func (c *comparison) report(at source.Span, was *model.Symbol, format string, args ...any) {
	d := diag.New(ChangedMeaning, at, "%s", strings.TrimSpace(fmt.Sprintf(format, args...)+" "+c.label))
	if was.File != nil {
		d = d.See(was.Span(), "it means this "+was.Kind.String())
	}
	c.found = append(c.found, d)
}

// point adds a symbol of the new program to the last diagnostic, at its present place if it has one.
func (c *comparison) point(symbol *model.Symbol, message string) {
	if symbol.File == nil {
		return
	}
	at := symbol.Span()
	if r := c.draft.revisions[at.File.Path]; r != nil && r.back(at.Start).kept {
		tree := treeIn(c.draft.before, at.File.Path)
		at = tree.Span(tree.Tokens[tree.TokenAt(r.back(at.Start).from)])
	}
	last := &c.found[len(c.found)-1]
	*last = last.See(at, message)
}

// same reports whether a symbol of the new program is what one of the old program has become.
func (c *comparison) same(before, after *model.Symbol) bool {
	switch {
	case before == after:
		return true
	case before.File == nil || after.File == nil:
		return before.File == after.File && before.Name == after.Name
	case before.Ident == after.Ident && before.Ident != 0 &&
		(before.File.Tree == after.File.Tree || c.keepsShape && before.File.Path() == after.File.Path()):
		return true
	}
	old := before.Span()
	at := c.draft.revisions[after.File.Path()].back(after.Span().Start)
	inPlace := before.File.Path() == after.File.Path() && at.from <= old.Start && old.Start <= at.to
	switch {
	case inPlace && (at.kept || before.Name == after.Name):
		return true
	case before.Is(model.Local) || at.kept && before.Kind != model.Namespace && before.Ident != 0:
		return false
	}
	// A declaration that an edit writes anew takes the place of the one with its name.
	return slices.Equal(before.Path(), after.Path())
}
