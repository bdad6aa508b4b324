package migrate

// This file tries rules on the old release's own uses.
//
// Each old function that uses a changed declaration is copied into the new release, in memory and under another name.
// There it is a client that has not been migrated. A use is mended if the rules change it, and it then has no error.

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"

	"ex/compiler"
	"ex/compiler/diag"
	"ex/compiler/edit"
	"ex/compiler/model"
	"ex/compiler/refactor"
	"ex/compiler/source"
	"ex/compiler/syntax"
	"ex/compiler/view"
)

const (
	// maxTried is how many steps are tried. Each has the release analyzed again.
	maxTried = 100
	// maxUsers is how many functions are copied for one step.
	maxUsers = 20
	// mendingRounds is how often the rules are tried again, as codemod does for a chain of renamed names.
	mendingRounds = 2
)

// A graft is an old function as it is copied into the new release.
type graft struct {
	function *model.Symbol
	// host is the file, and at the place in it.
	host *source.File
	at   uint32
	uses []*use
}

// A use is one occurrence of a step's declaration. Its offsets are in the old file at first, and then in the host.
type use struct {
	step *Step
	path string
	// name is where the declaration is named, and whole the call or the path around that.
	name, whole extent
}

type extent struct{ start, end uint32 }

func (e extent) overlaps(at source.Span) bool { return at.Start <= e.end && e.start <= at.End }

// verify counts, for each step, the uses that it was tried on and those that it has mended.
func (m *Migration) verify(steps []*Step) error {
	if m.old == nil || len(steps) == 0 {
		return nil
	}
	defer m.current.Context.Time("verify")()
	for _, step := range steps[min(len(steps), maxTried):] {
		step.isPastLimit = true
	}
	steps = steps[:min(len(steps), maxTried)]
	grafts, err := m.findGrafts(steps)
	if err != nil || len(grafts) == 0 {
		return err
	}
	texts, uses := insertGrafts(grafts)
	t := &trial{ctx: m.current.Context.Derive(compiler.Change{Texts: texts}), paths: texts}
	t.session, err = edit.Begin(t.ctx, &edit.Options{})
	if err != nil {
		return err
	}
	before := t.errors()
	if err := t.apply(steps); err != nil {
		return err
	}
	after, edits := t.errors(), t.edits()
	for _, u := range uses {
		u.count(before[u.path], after[u.path], edits[u.path])
	}
	return m.current.Context.Context().Err()
}

// count adds a use to the figures of its step, unless it has an error that has nothing to do with that.
func (u *use) count(before, after diag.List, edits []source.Span) {
	isMended := slices.ContainsFunc(edits, u.whole.overlaps)
	// A value that is stored nowhere becomes a reference with no change.
	if !isMended && !slices.ContainsFunc(before, func(d diag.Diagnostic) bool { return u.whole.overlaps(d.Span) }) {
		return
	}
	for _, d := range after {
		if !u.whole.overlaps(d.Span) {
			continue
		}
		isOld := func(old diag.Diagnostic) bool {
			return old.Message == d.Message && u.whole.overlaps(old.Span) && !u.name.overlaps(old.Span)
		}
		if slices.ContainsFunc(before, isOld) {
			return
		}
		isMended = false
	}
	u.step.Uses++
	if isMended {
		u.step.Mended++
	}
}

// findGrafts returns the old functions that use the steps' declarations, and that have a place in the new release.
func (m *Migration) findGrafts(steps []*Step) ([]*graft, error) {
	var grafts []*graft
	byPlace := map[source.Span]*graft{}
	for _, step := range steps {
		users := map[*graft]bool{}
		old := step.changes[0].Old.Symbol
		if old == nil {
			continue
		}
		found, err := m.old.Context.View().Uses(old)
		if err != nil {
			return nil, err
		}
		for _, occurrence := range found {
			function := occurrence.File.Enclosing(occurrence.Node())
			isWritten := !occurrence.Implicit || old.Kind == model.Constructor && occurrence.Node().Kind() == syntax.KindCall
			if !isWritten || occurrence.Role == model.Definition || function == nil || !function.Kind.IsCallable() {
				continue
			}
			g, isKnown := byPlace[function.Span()]
			if !isKnown && len(users) < maxUsers {
				g = m.placeFor(function)
				byPlace[function.Span()] = g
				if g != nil {
					grafts = append(grafts, g)
				}
			}
			if g != nil {
				users[g] = true
				g.uses = append(g.uses, &use{step: step, name: extentOf(occurrence.Node()), whole: extentOf(around(occurrence.Node()))})
			}
		}
	}
	return grafts, nil
}

func extentOf(node syntax.Node) extent { return extent{node.Span().Start, node.Span().End} }

// around returns the call or the path that a name ends.
func around(name syntax.Node) syntax.Node {
	if parent := name.Parent(); parent.Kind() == syntax.KindMember && parent.Name() == name {
		name = parent
	}
	for parent := name.Parent(); parent.Operand() == name; parent = name.Parent() {
		if parent.Kind() == syntax.KindCall {
			return parent
		}
		if parent.Kind() != syntax.KindInstantiate {
			break
		}
		name = parent
	}
	return name
}

// placeFor returns where the new release has the scope of an old function: after what it has become,
// or else after a function of the same owner, or at the end of a file of the same name. It is nil if there is none.
func (m *Migration) placeFor(function *model.Symbol) *graft {
	if kind := function.Node().Kind(); kind != syntax.KindFuncDecl && kind != syntax.KindTestDecl {
		return nil
	}
	if function.Kind == model.Constructor { // its copy would be a plain function, which may not do all that it does
		return nil
	}
	after := func(neighbour *model.Symbol) *graft {
		return &graft{function: function, host: neighbour.File.Tree.File, at: neighbour.Node().Span().End}
	}
	isInFile := func(other *model.Symbol) bool { return other.File.Name == function.File.Name }
	counterparts := m.counterparts(function)
	if index := slices.IndexFunc(counterparts, isInFile); index >= 0 {
		return after(counterparts[index])
	}
	if len(counterparts) > 0 {
		return after(counterparts[0])
	}
	if function.Parent != nil {
		for _, owner := range m.counterparts(function.Parent) {
			for _, sibling := range owner.File.Symbols {
				if sibling.Parent == owner && sibling.Node().Kind() == syntax.KindFuncDecl {
					return after(sibling)
				}
			}
		}
		return nil
	}
	for _, file := range m.current.Context.View().OwnFiles() {
		if file.Name == function.File.Name && file.Module.ID+":" == m.Name(function.File.Module.ID+":") {
			return &graft{function: function, host: file.Tree.File, at: uint32(len(file.Tree.File.Text))}
		}
	}
	return nil
}

// insertGrafts returns the texts of the hosts with the copies in them, and the uses at their places there.
func insertGrafts(grafts []*graft) (texts map[string]string, uses []*use) {
	slices.SortStableFunc(grafts, func(a, b *graft) int { return cmp.Or(cmp.Compare(a.host.Path, b.host.Path), cmp.Compare(a.at, b.at)) })
	texts = map[string]string{}
	var text strings.Builder
	copied := uint32(0)
	for number, g := range grafts {
		text.WriteString(g.host.Text[copied:g.at])
		text.WriteByte('\n')
		uses = append(uses, g.write(&text, "_before_"+strconv.Itoa(number))...)
		text.WriteByte('\n')
		copied = g.at
		if number+1 == len(grafts) || grafts[number+1].host.Path != g.host.Path {
			texts[g.host.Path] = text.String() + g.host.Text[copied:]
			text.Reset()
			copied = 0
		}
	}
	return texts, uses
}

// write adds the function without its annotations, and with a suffix to its name.
func (g *graft) write(text *strings.Builder, suffix string) (uses []*use) {
	node := g.function.Node()
	old := node.Tree.File.Text
	start := node.Span().Start
	if annotations := node.Annotations(); annotations.Exists() {
		start = node.Tree.Tokens[annotations.Last()+1].Start
	}
	nameEnd := node.Name().Span().End
	if !node.Name().Exists() {
		nameEnd, suffix = start, ""
	}
	base := uint32(text.Len())
	shifted := func(e extent) extent {
		shift := base - start
		if e.start >= nameEnd {
			shift += uint32(len(suffix))
		}
		return extent{e.start + shift, e.end + shift}
	}
	text.WriteString(old[start:nameEnd] + suffix + old[nameEnd:node.Span().End])
	for _, u := range g.uses {
		if u.whole.start >= start {
			uses = append(uses, &use{u.step, g.host.Path, shifted(u.name), shifted(u.whole)})
		}
	}
	return uses
}

// A trial is the new release with the grafts, and the edits that the rules make to it.
type trial struct {
	ctx     *compiler.TransformerContext
	session *edit.Session
	// paths has the hosts.
	paths map[string]string
}

func (t *trial) apply(steps []*Step) error {
	var plan []refactor.Refactoring
	owners := map[refactor.Refactoring]*Step{}
	for _, step := range steps {
		rules := step.Rules
		if step.trialRules != nil {
			rules = step.trialRules
		}
		for _, rule := range rules {
			compiled, err := rule.Compile(t.ctx.Language())
			if err != nil {
				step.refusal = err.Error()
				break
			}
			plan = append(plan, compiled.Refactoring)
			owners[compiled.Refactoring] = step
		}
	}
	refactorer := refactor.New(t.ctx, t.session, plan...)
	try := refactorer.Apply
	for round, hasMended := 0, true; round <= mendingRounds && hasMended; round++ {
		hasMended = false
		for _, next := range plan {
			step := owners[next]
			if step.refusal != "" {
				continue
			}
			result, err := try(next)
			switch {
			case t.ctx.Context().Err() != nil:
				return t.ctx.Context().Err()
			case errors.Is(err, edit.ErrRefused):
				step.refusal = "codemod refuses it for the old release's own uses"
			case err != nil:
				step.refusal = source.Abridge(err.Error(), 200, "…")
			}
			hasMended = hasMended || result.Mended
		}
		try = refactorer.Mend
	}
	return nil
}

// hosts returns the files with grafts, as the rules so far have left them.
func (t *trial) hosts() (*view.View, []*view.File) {
	all := t.session.Targets()[0].Context.View()
	return all, slices.DeleteFunc(all.Files(), func(file *view.File) bool { return t.paths[file.Tree.File.Path] == "" })
}

// errors returns those of the hosts in any configuration, by path, each at the place that its code had before the rules.
func (t *trial) errors() map[string]diag.List {
	all, files := t.hosts()
	found := map[string]diag.List{}
	findings, _ := all.Diagnostics(files) // what a limit leaves out is not counted as mended, since no rule changes it
	for _, finding := range findings {
		if d := finding.Diagnostic; d.Code.IsError() && d.Span.File != nil {
			d.Span, _ = t.session.Origin(d.Span)
			found[d.Span.File.Path] = append(found[d.Span.File.Path], d)
		}
	}
	return found
}

// edits returns the places of the hosts where the rules have added or removed code, by path.
func (t *trial) edits() map[string][]source.Span {
	found := map[string][]source.Span{}
	for _, path := range slices.Sorted(maps.Keys(t.paths)) {
		file, err := t.session.Targets()[0].Context.Read(path)
		if err != nil || file.Text == t.paths[path] {
			continue
		}
		expected := uint32(0)
		for offset := range uint32(len(file.Text)) {
			origin, isOld := t.session.Origin(file.Span(offset, offset))
			if !isOld || origin.Start != expected {
				found[path] = append(found[path], origin)
			}
			expected = origin.Start + 1
		}
	}
	return found
}
