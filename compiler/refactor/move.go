package refactor

import (
	"cmp"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"ex/compiler"
	"ex/compiler/diag"
	"ex/compiler/edit"
	"ex/compiler/internal/compose"
	"ex/compiler/internal/evaluation"
	"ex/compiler/internal/writing"
	"ex/compiler/model"
	"ex/compiler/refactor/internal/reach"
	"ex/compiler/source"
	"ex/compiler/syntax"
	"ex/compiler/view"
)

// A declarationMove gives the declarations that some queries name another home.
type declarationMove struct {
	queries []string
	to      address
	// written is the address as the user gave it.
	written string
}

// Move returns the refactoring that moves declarations, a file or a folder, and mends names, imports and visibility.
// A declaration is named as for [Rename], and commas separate several. An error is a usage error.
//
//	open, close   src/door.ch     to a file, which is created if need be
//	open          net::open       to a namespace; `net::` says the same
//	open          lib:            to a module
//	src/a.ch      src/b.ch        a file
//	src/old/      src/new/        a folder
//
// If a declaration is gone, and stands in its new place, the refactoring brings the uses up to date.
func Move(language model.Language, from, to string) (Refactoring, error) {
	switch {
	case isFolder(from):
		return &fileMove{from, to}, nil
	case filepath.Ext(from) == language.Extension() && isFolder(to):
		return &fileMove{from, to + filepath.Base(from)}, nil
	case filepath.Ext(from) == language.Extension() && filepath.Ext(to) != language.Extension():
		return nil, compiler.Usagef("the new path of a file ends in %s, or in / for a folder, and `%s` does not", language.Extension(), to)
	case filepath.Ext(from) == language.Extension():
		return &fileMove{from, to}, nil
	}
	a, isValid := parseAddress(language, to)
	if !isValid || len(a.namespace) > 0 && writing.ModulesOf(language).FilesAreModules() {
		return nil, compiler.Usagef("`%s` is no place for a declaration; write a file, MODULE: or, in Chemical, NAMESPACE::", to)
	}
	rule := &declarationMove{to: a, written: to}
	for query := range strings.SplitSeq(from, ",") {
		rule.queries = append(rule.queries, strings.TrimSpace(query))
	}
	return rule, nil
}

func isFolder(path string) bool { return strings.HasSuffix(filepath.ToSlash(path), "/") }

func (rule *declarationMove) apply(r *step) error {
	if r.mending {
		return nil
	}
	m := &moving{step: r, rule: rule}
	for _, query := range rule.queries {
		symbol, err := r.findSymbol(query)
		if err != nil && r.current().findAll(query) == nil {
			return r.followMove(rule, query, err)
		}
		if err != nil {
			return err
		}
		if rule.to.name != "" && rule.to.name != symbol.Name {
			return compiler.Usagef("a move keeps the name `%s`; end `%s` with `%s` if it is a namespace, or with `:` if it is a module",
				symbol.Name, rule.written, r.ctx.Language().Separator())
		}
		m.symbols = append(m.symbols, symbol)
	}
	slices.SortFunc(m.symbols, func(a, b member) int { return a.Span().Compare(b.Span()) })
	m.symbols = slices.CompactFunc(m.symbols, func(a, b member) bool { return a.Span() == b.Span() })
	return r.atomically(m.run)
}

// atomically takes back the steps of some work if it fails.
func (r *step) atomically(work func() error) error {
	checkpoint := *r.session
	err := work()
	if err != nil || r.incomplete != nil {
		*r.session = checkpoint
	}
	return err
}

// A moving is one try of a declarationMove.
type moving struct {
	*step
	rule *declarationMove
	// symbols are in order of place.
	symbols []member
	from    reach.Home
	to      destination
	plan    *reach.Plan
	// within has the changes to the code that moves, and changes the others.
	within, changes []compose.Change
	// isUsedThere says that the destination's file uses one of the symbols.
	isUsedThere bool
}

func (m *moving) run() (err error) {
	first := m.symbols[0]
	if first.File == nil {
		return m.refuse(first, source.Span{}, "no source file declares it")
	}
	m.from = reach.PlaceOf(first.File, first.Node()).Home
	m.to, err = m.destinationOf(m.rule.to, first.Symbol)
	if err != nil {
		return err
	}
	if m.to.Path == m.from.Path && slices.Equal(m.to.Namespace, m.from.Namespace) {
		return m.followMove(m.rule, m.rule.queries[0], nil)
	}
	for _, symbol := range m.symbols {
		if reason, refused := m.obstacleTo(symbol); refused {
			return m.session.Refuse(reason)
		}
	}
	draft, err := m.draft()
	if err != nil {
		return err
	}
	if reason, refused := m.review(draft); refused {
		return m.session.Refuse(reason)
	}
	if err := m.accept(draft); err != nil {
		return err
	}
	m.result.Matched = true
	return m.deleteIfEmpty(m.from.Path)
}

func (m *moving) refusal(symbol member, at source.Span, reason string, args ...any) diag.Diagnostic {
	return diag.New(cannotMove, cmp.Or(at, symbol.Span()), "cannot move `%s`", symbol.Name).Because(reason, args...)
}

func (m *moving) refuse(symbol member, at source.Span, reason string, args ...any) error {
	return m.session.Refuse(m.refusal(symbol, at, reason, args...))
}

func (m *moving) changesModule() bool { return !reach.IsSameModule(m.from.Module, m.to.Module) }

// changesPath reports whether the symbols get another full name.
func (m *moving) changesPath() bool {
	return m.changesModule() || !slices.Equal(m.from.Namespace, m.to.Namespace)
}

// obstacleTo returns why a symbol cannot move, as far as that shows before the edits are tried.
func (m *moving) obstacleTo(symbol member) (reason diag.Diagnostic, refused bool) {
	because := func(why string) (diag.Diagnostic, bool) { return m.refusal(symbol, source.Span{}, "%s", why), true }
	if symbol.File == nil {
		return because("no source file declares it")
	}
	declaration := symbol.Node()
	holder := declaration.Parent()
	if holder.Kind() == syntax.KindBlock {
		holder = holder.Parent()
	}
	if reason, editable := m.drafts.RequireEditable(symbol.Span()); !editable {
		return reason, true
	}
	switch {
	case symbol.Kind == model.Namespace:
		return because("a namespace has no one place; move its members")
	case symbol.Is(model.Local) || symbol.Parent != nil && symbol.Parent.Kind != model.Namespace:
		return because("it is a part of another declaration")
	case isUnderCondition(declaration):
		return because("it is declared under a condition")
	case holder.Kind() != syntax.KindFile && holder.Kind() != syntax.KindNamespaceDecl, declaration.Kind() == syntax.KindImport:
		return because("it has no declaration of its own")
	case symbol.File.Path() != m.from.Path || !slices.Equal(reach.NamespaceOf(declaration), m.from.Namespace):
		return because("declarations that move together have to be in one file and namespace")
	case hasSyntaxError(declaration.Tree, declaration.Span()) || declaration.Has(syntax.FlagBroken):
		return because(unparsedReason)
	case m.to.Tree != nil && m.to.Tree.Diagnostics.HasErrors():
		return because("the file that it would move to has a syntax error")
	case m.changesPath() && symbol.Is(model.EntryPoint|model.WellKnown), m.changesModule() && symbol.Is(model.Linked|model.External):
		return because("the compiler, the linker or the host finds it where it is")
	case m.changesPath() && len(m.current().variantsOf(symbol)) > 1:
		return because("it has another declaration for other configurations")
	case m.changesModule() && m.runsAtLoading(symbol):
		return because("its value would be computed at another time")
	}
	return reason, false
}

func isUnderCondition(node syntax.Node) bool {
	for node.Exists() && node.Kind() != syntax.KindIf {
		node = node.Parent()
	}
	return node.Exists()
}

// variantsOf returns a symbol's declaration, and those that stand in for it in other configurations.
func (c code) variantsOf(symbol member) (places []source.Span) {
	for _, d := range c.declarations(symbol.Name) {
		if d.Key() == symbol.Key() && d.File.Module.Dir == symbol.File.Module.Dir && !slices.Contains(places, d.Span()) {
			places = append(places, d.Span())
		}
	}
	return places
}

// runsAtLoading reports whether a global's value has a side effect, or reads what one can change.
func (m *moving) runsAtLoading(symbol member) bool {
	language := m.ctx.Language()
	value := symbol.Node().Value()
	if symbol.Node().Kind() != syntax.KindVarDecl || !value.Exists() || !writing.RulesOf(language).RunsStatementsOfFiles() {
		return false
	}
	return language.Effects(value.Tree)[value.ID] || evaluation.RulesOf(language).MayChange(symbol.File, nil, []syntax.Node{value})
}

func (m *moving) isMoved(node syntax.Node) bool {
	return slices.ContainsFunc(m.symbols, func(symbol member) bool { return symbol.Node().Tree == node.Tree && symbol.Node().Contains(node) })
}

// draft works out the edits, and tries them.
func (m *moving) draft() (draftStep, error) {
	m.plan = m.newPlan()
	m.doubts[m.rule] = nil
	for _, symbol := range m.symbols {
		m.plan.Move(symbol.Symbol, m.to.Home)
	}
	for _, symbol := range m.symbols {
		if err := m.mendUses(symbol); err != nil {
			return nil, err
		}
	}
	gap := m.findGap()
	m.to.Offset = gap.offset
	for _, symbol := range m.symbols {
		if err := m.mendNames(symbol); err != nil {
			return nil, err
		}
	}
	planned, obstacle := m.plan.Changes()
	if obstacle != "" {
		return nil, m.refuse(m.symbols[0], source.Span{}, "%s", obstacle)
	}
	isInsertion := func(change compose.Change) bool { return change.At.Start == change.At.End }
	m.within = append(m.within, slices.DeleteFunc(slices.Clone(planned), isInsertion)...) // an import can go right before the code
	changes := slices.Concat(planned, m.changes, m.removals(gap), []compose.Change{m.insertion(gap)})
	var files []edit.FileChange
	if m.to.Tree == nil {
		files = append(files, edit.FileChange{To: m.to.Path})
	}
	if m.to.isUnlisted {
		listing, isPossible := m.listing(m.to.Module, m.to.Path)
		if !isPossible {
			return nil, m.refuse(m.symbols[0], source.Span{}, "no module would have %s", source.DisplayPath(m.to.Path))
		}
		changes = append(changes, listing)
	}
	return m.drafts.Try(compose.Edits(changes), files...)
}

// mendUses lets the code that stays go on using a symbol.
func (m *moving) mendUses(symbol member) error {
	if symbol.IsPublic() {
		if obstacle := m.plan.Publish(symbol.Symbol, model.Public); obstacle != "" {
			return m.refuse(symbol, source.Span{}, "%s", obstacle)
		}
	}
	used := []member{symbol}
	for _, part := range symbol.File.Symbols {
		if part.Parent == symbol.Symbol && (part.Kind == model.Constructor || symbol.Kind == model.Impl) {
			used = append(used, member{Symbol: part})
		}
	}
	for _, u := range m.usesOf(used...) {
		m.isUsedThere = m.isUsedThere || u.node.Tree == m.to.Tree
		if m.isMoved(u.node) || isInImport(u.node) {
			continue
		}
		changes, obstacle := m.plan.Keep(u.files[0], u.node, symbol.Symbol)
		if obstacle != "" {
			return m.refuse(symbol, u.node.Span(), "%s", obstacle)
		}
		m.changes = append(m.changes, changes...)
	}
	if m.changesPath() || symbol.Visibility == model.Private {
		f := survey(m.current(), symbol.Name)
		f.include(symbol)
		m.doubts[m.rule] = append(m.doubts[m.rule], m.possibleUses(f, symbol)...)
	}
	return nil
}

func isInImport(node syntax.Node) bool {
	for node.Exists() && node.Kind() != syntax.KindImport {
		node = node.Parent()
	}
	return node.Exists()
}

// mendNames lets the names in a declaration keep their meaning at the destination.
func (m *moving) mendNames(symbol member) error {
	declaration := symbol.Node()
	analyses := m.current().analysesIn(declaration)
	rules := writing.ModulesOf(m.ctx.Language())
	for _, file := range analyses {
		changes, obstacle := m.plan.Carry(file, declaration, m.to.Place)
		if obstacle != "" {
			return m.refuse(symbol, source.Span{}, "%s", obstacle)
		}
		m.within = append(m.within, changes...)
		for use := range file.ReferencesIn(declaration) {
			if m.changesModule() && use.Symbol.Is(model.Builtin) && rules.TellsPlace(use.Symbol) {
				return m.refuse(symbol, use.Span(), "`%s` would tell of another place", use.Symbol.Name)
			}
		}
	}
	if name := deadNameIn(declaration, analyses); name.Exists() {
		doubt := diag.New(UnreachedCode, name.Span(), "this may mean something else in the new place").Because(deadReason)
		m.doubts[m.rule] = append(m.doubts[m.rule], doubt)
	}
	return nil
}

// analysesIn returns those that together give all the code in a node each of its meanings.
func (c code) analysesIn(node syntax.Node) (files []*model.File) {
	for _, reading := range ask(c, func(file *view.File) bool { return file.Tree == node.Tree }, (*view.View).Readings) {
		overlaps := func(read syntax.Node) bool { return read.Contains(node) || node.Contains(read) }
		if slices.ContainsFunc(reading.Nodes, overlaps) && !reading.File.IsDead(node) && !slices.Contains(files, reading.File) {
			files = append(files, reading.File)
		}
	}
	return files
}

// deadNameIn returns the first name in a node that none of some analyses compiles. It is absent if there is none.
func deadNameIn(node syntax.Node, files []*model.File) (dead syntax.Node) {
	node.Walk(func(part syntax.Node) bool {
		isLive := func(file *model.File) bool { return !file.IsDead(part) }
		if !dead.Exists() && part.Kind() == syntax.KindIdent && !slices.ContainsFunc(files, isLive) {
			dead = part
		}
		return !dead.Exists()
	})
	return dead
}

// followMove brings up to date the uses of a declaration that a library has moved.
// Missing is the error of the search for it in its old place, if there was one.
func (r *step) followMove(rule *declarationMove, query string, missing error) error {
	old, _ := parseAddress(r.ctx.Language(), query)
	newPath := strings.Join(append(slices.Clone(rule.to.namespace), old.name), r.ctx.Language().Separator())
	if rule.to.module != "" {
		newPath = rule.to.module + ":" + newPath
	}
	successor, err := r.findSymbol(newPath)
	switch {
	case missing == nil && (err != nil || old.name == ""):
		return nil
	case errors.Is(err, view.ErrTooManyConfigurations):
		return err
	case err != nil || successor.File == nil || len(rule.queries) > 1:
		return &NotFoundError{NewPath: newPath, cause: cmp.Or(missing, err)}
	}
	plan := r.newPlan()
	oldPath := append(slices.Clone(old.namespace), old.name)
	plan.Follow(cmp.Or(r.current().moduleNamed(old.module), successor.File.Module), oldPath, successor.Symbol)
	var changes []compose.Change
	for _, name := range r.current().names(old.name) {
		if name.isResolved() || !name.isLive() || isInImport(name.node) || !couldBeAt(name, oldPath) {
			continue
		}
		file := liveFiles(name.readings, name.node)[0]
		respelled, _ := plan.Respell(file, name.node, successor.Symbol, reach.PlaceOf(file, name.node)) // its error stays
		changes = append(changes, respelled...)
	}
	planned, obstacle := plan.Changes()
	if obstacle != "" {
		return r.session.Refuse(diag.New(cannotMove, successor.Span(), "cannot follow the move of `%s`", old.name).Because("%s", obstacle))
	}
	changes = append(changes, planned...)
	r.result = Result{Matched: len(changes) > 0, Mended: len(changes) > 0}
	return r.commit(changes)
}

// couldBeAt reports whether a name that means nothing is written as a use of what had a path.
func couldBeAt(name site, path []string) bool {
	whole, written := reach.PathAt(name.node)
	head := whole
	for head.Kind() == syntax.KindMember {
		head = head.Operand()
	}
	if named := name.meaningOf(head); named != nil && named.Kind != model.Namespace {
		return false
	}
	isLabel := name.node.Parent().Name() == name.node && name.node.Parent().Kind() != syntax.KindMember
	shared := min(len(written), len(path))
	return !isLabel && len(written) <= len(path)+1 && slices.Equal(written[len(written)-shared:], path[len(path)-shared:])
}
