package edit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"ex/compiler/diag"
	"ex/compiler/internal/readings"
	"ex/compiler/model"
	"ex/compiler/module"
	"ex/compiler/parallel"
	"ex/compiler/syntax"
	"ex/compiler/view"
)

// An outcome is what comparing the names before and after a draft has shown.
type outcome struct {
	// changed has a diagnostic for each name that the draft keeps, and that would mean another thing in some configuration.
	changed diag.List
	// hasNewMeaning says that a name means something that meant nothing before, or that the code parses differently.
	hasNewMeaning bool
}

// compareMeanings returns the files that a draft can affect, and what it does to the names in them.
func (s *Session) compareMeanings(d *draftStep) (scope, outcome, error) {
	wide := s.wideScope(d)
	if words := d.respelledWords(); words != nil {
		narrow, err := d.narrowScope(wide, words)
		if err != nil {
			return nil, outcome{}, err
		}
		// A new meaning can give a type to a declaration that any code uses.
		if result, err := d.compareIn(narrow); err != nil || !result.hasNewMeaning {
			return narrow, result, err
		}
	}
	result, err := d.compareIn(wide)
	return wide, result, err
}

func (d *draftStep) compareIn(files scope) (outcome, error) {
	outcomes := make([]outcome, len(d.after))
	failures := make([]error, len(d.after))
	parallel.Each(len(d.after), func(index int) {
		if selected := files.filesOf(d.after[index]); len(selected) > 0 {
			outcomes[index], failures[index] = d.compare(d.before[index], d.after[index], selected)
		}
	})
	var all outcome
	for _, each := range outcomes {
		all.changed = append(all.changed, each.changed...)
		all.hasNewMeaning = all.hasNewMeaning || each.hasNewMeaning
	}
	all.changed = firstAtEachPlace(all.changed)
	return all, cmp.Or(failures...)
}

// firstAtEachPlace sorts refusals by their places, and keeps one for a place that several readings refuse.
func firstAtEachPlace(refusals diag.List) diag.List {
	slices.SortStableFunc(refusals, func(a, b diag.Diagnostic) int { return a.Span.Compare(b.Span) })
	return slices.CompactFunc(refusals, func(a, b diag.Diagnostic) bool { return a.Span == b.Span })
}

// meaningRefusal refuses an edit for what it does to a name in some of a target's configurations.
func (t Target) meaningRefusal(at syntax.Node, condition module.Condition, message string) diag.Diagnostic {
	return diag.New(changedMeaning, at.Span(), "%s", strings.TrimSpace(message+" "+t.label(condition)))
}

// compare compares some files of a target.
func (d *draftStep) compare(before, after Target, files []*view.File) (outcome, error) {
	formers, oldErr := d.formerFiles(before, files)
	newTables, newErr := readings.Of(after.Context.View(), files)
	if err := cmp.Or(oldErr, newErr); err != nil {
		return outcome{}, err
	}
	onlyRenames := !slices.ContainsFunc(d.edits, func(e Edit) bool { return !isRename(e) })
	comparisons := make([]comparison, len(files))
	parallel.Each(len(files), func(index int) {
		tree := files[index].Tree
		c := &comparisons[index]
		*c = comparison{draft: d, target: after, revision: d.revisions[tree.File.Path], formers: formers[index]}
		c.own = c.formers[d.formerPath(tree.File.Path)]
		c.overlaps = map[[2]module.Condition]bool{}
		hasSameNodes := onlyRenames && c.own != nil && c.own.tree.Size() == tree.Size()
		c.hasNewMeaning = !hasSameNodes
		for _, reading := range newTables[index].All {
			c.compareNames(reading)
			if hasSameNodes {
				c.compareImplicitUses(reading)
			}
		}
	})
	var all outcome
	reported := map[model.Key]bool{}
	for _, c := range comparisons {
		all.changed = append(all.changed, c.changed...)
		all.hasNewMeaning = all.hasNewMeaning || c.hasNewMeaning
		for _, loss := range c.lost {
			// One place says it all, and a macro can have thousands.
			if !reported[loss.symbol] {
				reported[loss.symbol] = true
				all.changed = append(all.changed, loss.Diagnostic)
			}
		}
	}
	return all, nil
}

// A comparison holds the readings of one file after a draft against those before it whose conditions overlap theirs.
type comparison struct {
	draft  *draftStep
	target Target
	// revision is nil if the draft leaves the file as it is.
	revision *revision
	// formers has, by path, each file before the draft that it has code of. Own is the file itself, or nil for a new one.
	formers map[string]*formerFile
	own     *formerFile
	// overlaps has the answers of overlap, which is asked at each name.
	overlaps map[[2]module.Condition]bool

	outcome
	lost []lostUse
}

// A lostUse refuses a draft after which some code would no longer use a symbol implicitly.
type lostUse struct {
	diag.Diagnostic
	symbol model.Key
}

// overlap reports whether some configuration meets both conditions of two readings.
func (c *comparison) overlap(a, b module.Condition) bool {
	if a == b {
		return true
	}
	overlaps, known := c.overlaps[[2]module.Condition{a, b}]
	if !known {
		overlaps = a.And(b).Possible()
		c.overlaps[[2]module.Condition{a, b}] = overlaps
	}
	return overlaps
}

func (c *comparison) compareNames(after view.Reading) {
	for use := range after.References() {
		if use.Implicit {
			continue
		}
		name, former := c.formerName(use.Node())
		if !name.Exists() {
			continue
		}
		for _, before := range former.readings.At(name) {
			if !c.overlap(before.Condition, after.Condition) {
				continue
			}
			// A name that stops meaning anything is an error, which a later step may mend.
			was := before.File.SymbolOf(name)
			c.hasNewMeaning = c.hasNewMeaning || was == nil
			if was == nil || c.draft.hasBecome(was, use.Symbol) || isRespelledAlias(name, was, use) {
				continue
			}
			message := fmt.Sprintf("`%s` would mean another %s", name.Text(), use.Symbol.Kind)
			refusal := c.refusal(name, was, before.Condition.And(after.Condition), message)
			c.changed = append(c.changed, c.draft.pointAt(refusal, use.Symbol))
		}
	}
}

// formerName returns the name before the draft that a name after it stands for, and its file. One that an edit writes has none.
func (c *comparison) formerName(name syntax.Node) (syntax.Node, *formerFile) {
	if c.own != nil && name.Tree == c.own.tree {
		return name, c.own
	}
	former := c.own
	file, at := c.revision.trace(name.Token().Start)
	if file != nil {
		former = c.formers[file.Path]
	}
	if !at.Kept || former == nil {
		return syntax.Node{}, nil
	}
	return former.nameAt(at.From), former
}

// isRespelledAlias reports whether a name that an edit renames means, before and after, an alias that a manifest
// gives. Such a symbol has no place to compare; what is reached through it is compared by itself.
func isRespelledAlias(name syntax.Node, was *model.Symbol, use model.Reference) bool {
	isUndeclared := was.File == nil && use.Symbol.File == nil
	isAlias := was.Kind == use.Symbol.Kind && (was.Kind == model.Alias || was.Kind == model.Namespace)
	return isUndeclared && isAlias && name.Text() != use.Node().Text()
}

// compareImplicitUses takes a reading of a tree in which each node has the ID that it had before.
func (c *comparison) compareImplicitUses(after view.Reading) {
	if len(after.Nodes) == 0 {
		return
	}
	later := map[syntax.NodeID][]*model.Symbol{}
	for use := range after.References() {
		if use.Implicit {
			later[use.ID] = append(later[use.ID], use.Symbol)
		}
	}
	for _, node := range after.Nodes {
		node = c.own.tree.Node(node.ID)
		for _, before := range c.own.readings.At(node) {
			if c.overlap(before.Condition, after.Condition) {
				c.requireImplicitUses(before.File, node, later, before.Condition.And(after.Condition))
			}
		}
	}
}

// requireImplicitUses notes each implicit use in a node before the draft that is not among the later ones.
func (c *comparison) requireImplicitUses(
	before *model.File, node syntax.Node, later map[syntax.NodeID][]*model.Symbol, condition module.Condition,
) {
	for use := range before.ReferencesIn(node) {
		isSuccessor := func(symbol *model.Symbol) bool { return c.draft.hasBecome(use.Symbol, symbol) }
		if use.Implicit && !slices.ContainsFunc(later[use.ID], isSuccessor) {
			message := fmt.Sprintf("this would no longer find the %s `%s`", use.Symbol.Kind, use.Symbol.Name)
			refusal := c.refusal(use.Node(), use.Symbol, condition, message).
				Because("the code that the compiler makes of this relies on the name")
			c.lost = append(c.lost, lostUse{refusal, use.Symbol.Key()})
		}
	}
}

func (c *comparison) refusal(at syntax.Node, was *model.Symbol, condition module.Condition, message string) diag.Diagnostic {
	d := c.target.meaningRefusal(at, condition, message)
	if was.File != nil {
		d = d.See(was.Span(), "it means this "+was.Kind.String())
	}
	return d
}

// pointAt adds a symbol of the new program to a refusal, at its present place if it has one.
func (d *draftStep) pointAt(refusal diag.Diagnostic, symbol *model.Symbol) diag.Diagnostic {
	if symbol.File == nil {
		return refusal
	}
	return refusal.See(d.formerSpan(symbol.Span()), "and would mean this "+symbol.Kind.String())
}
