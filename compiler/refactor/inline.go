package refactor

import (
	"cmp"
	"slices"
	"strings"

	"ex/compiler"
	"ex/compiler/diag"
	"ex/compiler/edit"
	"ex/compiler/internal/compose"
	"ex/compiler/model"
	"ex/compiler/module"
	"ex/compiler/refactor/internal/inline"
	"ex/compiler/source"
	"ex/compiler/syntax"
	"ex/compiler/view"
)

// maxInlineRounds is how deep calls of one function can nest, and how many of one statement can need code before it.
const maxInlineRounds = 32

// An inlining replaces the uses of what a query names.
type inlining struct{ query string }

// Inline returns the refactoring that writes a function's code, or a constant's value, in the place of each use.
// The symbol is named as for [Rename]. Its declaration is deleted if no code, in the target or outside it, can still need it.
func Inline(symbol string) Refactoring { return &inlining{symbol} }

func (rule *inlining) apply(r *step) error {
	root, f, err := r.findDeclared(rule.query)
	if err != nil {
		return r.unlessMending(err)
	}
	switch kind := root.Kind; {
	case kind == model.Variable:
		return r.refuseInlining(root, root.Span(), "it is a variable")
	case root.File == nil || kind != model.Function && kind != model.Method && kind != model.Constant:
		return compiler.Usagef("`%s` is a %s, and only a function or a constant can be inlined", rule.query, kind)
	case root.Node().Kind() != syntax.KindFuncDecl && root.Node().Kind() != syntax.KindVarDecl:
		return r.refuseInlining(root, root.Span(), "it has no value of its own")
	case len(f.declared()) > 1 || len(root.Overrides()) > 0 || !root.Is(model.Local) && len(r.current().variantsOf(root)) > 1:
		return r.refuseInlining(root, root.Span(), "a use can mean another declaration: an override, or that of another platform")
	case hasSyntaxError(root.File.Tree, root.Node().Span()):
		return r.refuseInlining(root, root.Span(), unparsedReason)
	}
	i := &inliner{step: r, root: root}
	doubts := r.possibleUses(f, root)
	return r.atomically(func() error {
		for round, hasMore := 0, true; hasMore; round++ {
			hasMore, err = i.round(round == maxInlineRounds)
			if err != nil {
				return err
			}
		}
		r.doubts[rule] = slices.Concat(doubts, i.left)
		if len(r.doubts[rule]) > 0 {
			return nil
		}
		return i.deleteDeclaration()
	})
}

func (r *step) refuseInlining(root member, at source.Span, reason string) error {
	return r.session.Refuse(diag.New(cannotInline, at, "cannot inline `%s`", root.Name).Because("%s", reason))
}

// An inliner is one try of an inlining. It works in rounds, each on the result of the one before,
// since a call has to wait for those in its arguments.
type inliner struct {
	*step
	// root is the symbol in the current code.
	root member
	// left has a warning for each use that the last round has not inlined.
	left diag.List
}

// An inlineSite is a use in one round.
type inlineSite struct {
	inline.Use
	name syntax.Node
	// obstacle says why it is skipped, if it is.
	obstacle string
	edits    []edit.Edit
	// firstEdit is the index of its first edit in the last draft.
	firstEdit int
}

// round inlines the uses that can be, and reports whether there were any.
func (i *inliner) round(isLast bool) (hasMore bool, err error) {
	declaration := i.root.Node()
	analyses := i.current().analysesIn(declaration)
	if len(analyses) == 0 {
		return false, cmp.Or(i.incomplete, i.refuseInlining(i.root, i.root.Span(), deadReason))
	}
	body, obstacle := inline.Read(i.ctx.Language(), declaration, analyses)
	if obstacle != nil {
		return false, i.refuseInlining(i.root, obstacle.At, obstacle.Reason)
	}
	sites := i.sites()
	for _, s := range sites {
		if isLast {
			s.obstacle = "it depends on more other calls than the limit"
		}
	}
	draft, edits, err := i.settle(body, sites)
	if err != nil {
		return false, err
	}
	i.left = nil
	for _, s := range sites {
		i.left = append(i.left, diag.New(skippedMatch, s.Node.Span(), "this use of `%s` is skipped", i.root.Name).Because("%s", s.obstacle))
	}
	if draft == nil {
		return false, nil
	}
	if path := i.changedLoading(draft); path != "" {
		return false, i.refuseInlining(i.root, i.root.Span(), otherLoading(path))
	}
	if err := i.accept(draft); err != nil {
		return false, err
	}
	i.result.Matched = true
	return true, i.findRootAfter(edits, draft)
}

// sites returns the uses, inner ones first. One that cannot be inlined whatever the body has its obstacle.
func (i *inliner) sites() (all []*inlineSite) {
	for _, u := range i.inEveryReading(i.usesOf(i.root)) {
		s := &inlineSite{Use: inline.Use{Node: pathEndingWith(u.node), Files: u.files}, name: u.node}
		if i.root.Kind != model.Constant && callOf(u.node).Exists() {
			s.Node = callOf(u.node)
		}
		meansRoot := func(file *model.File) bool {
			symbol := file.SymbolOf(u.node).Resolved()
			return symbol != nil && symbol.Span() == i.root.Span()
		}
		switch {
		case u.role == model.Mention:
			continue
		case u.isUnwritten:
			s.obstacle = "it does not name the function"
		case i.root.Kind != model.Constant && s.Node.Kind() != syntax.KindCall:
			s.obstacle = "it is no call"
		case u.role == model.Write || s.Node.Parent().Kind() == syntax.KindParam && s.Node.Parent().Name() == s.Node:
			s.obstacle = "it needs the constant's storage, and not only its value"
		case hasSyntaxError(s.Node.Tree, s.Node.Span()):
			s.obstacle = unparsedReason
		case !allHold(u.files, meansRoot):
			s.obstacle = "it means something else in another configuration"
		}
		all = append(all, s)
	}
	slices.SortStableFunc(all, func(a, b *inlineSite) int {
		return cmp.Or(strings.Compare(a.Node.Tree.File.Path, b.Node.Tree.File.Path), cmp.Compare(a.Node.ID, b.Node.ID))
	})
	return all
}

func allHold[T any](all []T, test func(T) bool) bool {
	return !slices.ContainsFunc(all, func(each T) bool { return !test(each) })
}

// settle tries the edits until each use comes out as meant, or is skipped. The draft is nil if no edit is left.
func (i *inliner) settle(body *inline.Body, sites []*inlineSite) (draftStep, []edit.Edit, error) {
	for i.ctx.Context().Err() == nil {
		edits, isWhole := i.editsFor(body, sites)
		if !isWhole {
			continue // the plan has what a skipped use needed
		}
		if len(edits) == 0 {
			return nil, nil, nil
		}
		draft, err := i.drafts.Try(edits)
		if err != nil || i.review(body, sites, draft) {
			return draft, edits, err
		}
	}
	return nil, nil, i.ctx.Context().Err()
}

// editsFor returns the edits for the uses that hold no other one that is inlined. IsWhole is false if it has skipped one.
func (i *inliner) editsFor(body *inline.Body, sites []*inlineSite) (edits []edit.Edit, isWhole bool) {
	plan := i.newPlan()
	var uses []inline.Use
	for _, s := range sites {
		uses = append(uses, s.Use)
	}
	writer := body.NewInliner(plan, uses)
	isWhole = true
	var last syntax.Node
	for _, s := range sites {
		s.edits = nil
		if s.obstacle != "" || last.Tree == s.Node.Tree && s.Node.Contains(last) {
			continue
		}
		changes, obstacle := writer.Inline(s.Use)
		if obstacle != "" {
			s.obstacle = obstacle
			isWhole = false
			continue
		}
		last = s.Node
		if whole := pathEndingWith(s.name); i.root.Kind != model.Method {
			plan.Remove(whole.Span())
		}
		s.edits = compose.Edits(changes)
		s.firstEdit = len(edits)
		edits = append(edits, s.edits...)
	}
	planned, obstacle := plan.Changes()
	if obstacle == "" {
		return append(edits, compose.Edits(planned)...), isWhole
	}
	for _, s := range sites {
		s.obstacle = cmp.Or(s.obstacle, obstacle)
	}
	return nil, true
}

// review reports whether each use has come out as meant. If not, the next edits will differ.
func (i *inliner) review(body *inline.Body, sites []*inlineSite, draft draftStep) (good bool) {
	paths := map[string]bool{}
	for _, s := range sites {
		paths[s.Node.Tree.File.Path] = paths[s.Node.Tree.File.Path] || s.edits != nil
	}
	files := map[string]readFile{}
	for _, file := range i.after(draft).read(func(file *view.File) bool { return paths[file.Tree.File.Path] }) {
		files[file.tree.File.Path] = file
	}
	good = true
	for _, s := range sites {
		file, exists := files[s.Node.Tree.File.Path]
		if s.edits == nil || !exists {
			continue
		}
		result := inline.Result{Tree: file.tree, AnalysesOf: file.analysesOf, Edits: s.edits}
		for index := range s.edits {
			result.Starts = append(result.Starts, draft.Start(s.firstEdit+index))
		}
		harm := body.Review(s.Use, result)
		if harm != "" && s.Caution > 0 {
			s.obstacle = harm
		}
		if harm != "" {
			s.Caution++
			good = false
		}
	}
	return good
}

// findRootAfter finds the symbol again by its place, which the edits before it have shifted.
func (i *inliner) findRootAfter(edits []edit.Edit, draft draftStep) error {
	name := i.root.Span()
	offset := name.Start
	latest := -1
	for index, e := range edits {
		if e.Span.File.Path == name.File.Path && e.Span.End <= name.Start && (latest < 0 || draft.Start(index) >= draft.Start(latest)) {
			latest = index
			offset = draft.Start(index) + uint32(len(e.Text)) + name.Start - e.Span.End
		}
	}
	root, err := i.findSymbol(i.current().text(name.File.Path).Position(offset).String())
	i.root = root
	return err
}

// deleteDeclaration deletes the symbol, with the imports of it, unless some code may still need it.
func (i *inliner) deleteDeclaration() error {
	root := i.root
	declaration := root.Node()
	isImported := func(u use) bool { return isInImport(u.node) }
	holder := declaration.Parent().Kind()
	switch {
	case !i.session.Editable(root.File.Path()), holder != syntax.KindBlock && holder != syntax.KindFile:
		return nil
	case root.Is(model.EntryPoint | model.Linked | model.WellKnown), !allHold(i.usesOf(root), isImported):
		return nil
	case !root.Is(model.Local) && root.IsPublic() && !i.isWholeProgram(root.File.Module):
		return nil
	}
	plan := i.newPlan()
	if root.Is(model.Local) || root.Kind == model.Method {
		plan.Remove(declaration.Span())
	} else if !plan.Delete(root.Symbol) {
		return nil
	}
	planned, _ := plan.Changes() // it adds no import
	draft, err := i.drafts.Try(append(compose.Edits(planned), edit.Delete(declaration)))
	if err != nil || i.changedLoading(draft) != "" {
		return err
	}
	if err := i.accept(draft); err != nil {
		return err
	}
	i.result.Matched = true
	return i.deleteIfEmpty(root.File.Path())
}

// isWholeProgram reports whether the target is an application that owns a module, so that no other code can use that.
func (i *inliner) isWholeProgram(m *module.Module) bool {
	isApplication := func(root *module.Module) bool { return root.Application }
	return m.Origin == module.Own && slices.ContainsFunc(i.current().targets[0].Context.Graph().Roots, isApplication)
}
