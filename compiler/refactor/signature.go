package refactor

import (
	"cmp"
	"slices"
	"strings"

	"ex/compiler"
	"ex/compiler/diag"
	"ex/compiler/internal/compose"
	"ex/compiler/model"
	"ex/compiler/refactor/internal/pattern"
	"ex/compiler/refactor/internal/signature"
	"ex/compiler/source"
	"ex/compiler/syntax"
)

// A signatureChange gives the function that a query names other parameters.
type signatureChange struct {
	function string
	request  *signature.Request
}

// ChangeSignature returns the refactoring that adds, removes and reorders the parameters of a function, which is named
// as for [Rename]. Its calls follow, and so do the methods that it implements or that override it.
// An error is a usage error.
//
//	(height, width)                     the old parameters that stay, in their new order
//	(width, height, scale : int = 1)    a new one, with the value that calls pass
//	(w, h) => (h, w)                    the old list first; if the function has the new one already, only its uses change
//	(w, h, unit = _) => (h, w)          the same, where old calls could leave out the last argument
func ChangeSignature(language model.Language, function, parameters string) (Refactoring, error) {
	if len(parameters) > pattern.MaxSize {
		return nil, compiler.Usagef("the signature is over the size limit of %d KiB", pattern.MaxSize>>10)
	}
	request, err := signature.Parse(language, parameters)
	if err != nil {
		return nil, err
	}
	return &signatureChange{function, request}, nil
}

func (rule *signatureChange) apply(r *step) error {
	if r.mending && r.migrated[rule] == nil {
		return nil
	}
	root, f, err := r.findDeclared(rule.function)
	if err != nil {
		return r.unlessMending(err)
	}
	if root.File == nil || root.Node().Kind() != syntax.KindFuncDecl {
		return compiler.Usagef("`%s` is a %s, and only a function has a signature to change", rule.function, root.Kind)
	}
	plan, err := rule.request.PlanFor(root.Node(), r.session.Editable(root.File.Path()))
	if err != nil || plan.ChangesNothing() {
		return err
	}
	c := &resigning{step: r, rule: rule, plan: plan, root: root, handled: map[place]bool{}, rewritten: map[source.Span]bool{}}
	return c.run(f)
}

// A resigning is one try of a signatureChange.
type resigning struct {
	*step
	rule *signatureChange
	plan *signature.Plan
	root member
	// rewritten has the names of the declarations that get the new parameters.
	rewritten map[source.Span]bool
	// handled has the calls that this try changes, by their closing parenthesis when the session began.
	handled map[place]bool
	changes []compose.Change
	left    diag.List
}

func (c *resigning) run(f *family) error {
	declared := f.declared()
	for _, m := range declared {
		if reason, refused := c.changeDeclaration(m); refused {
			return c.session.Refuse(reason)
		}
	}
	uses := c.inEveryReading(c.usesOf(declared...))
	if index := slices.IndexFunc(uses, func(u use) bool { return u.isUnwritten }); index >= 0 {
		return c.session.Refuse(c.refusal(uses[index].node.Span(), "this code calls it, and has no list of arguments"))
	}
	if err := c.changeCalls(uses); err != nil {
		return err
	}
	c.doubts[c.rule] = slices.Concat(c.left, c.possibleUses(f, c.root))
	if err := c.commit(c.changes); err != nil {
		return err
	}
	c.result.Matched = len(c.changes) > 0
	if c.plan.IsDeclared {
		c.noteMigration()
	}
	return nil
}

// noteMigration keeps a later try from changing the same calls again, and warns if a later run would.
func (c *resigning) noteMigration() {
	c.result.Mended = len(c.changes) > 0
	if c.plan.IsAmbiguous() && c.result.Mended && len(c.migrated[c.rule]) == 0 {
		c.ctx.Report(diag.New(matchesOwnOutput, source.Span{}, "the rule for `%s` matches its own output, so apply it only once", c.root.Name))
	}
	for at := range c.migrated[c.rule] {
		c.handled[at] = true
	}
	c.migrated[c.rule] = c.handled
}

func (c *resigning) refusal(at source.Span, reason string, args ...any) diag.Diagnostic {
	d := diag.New(fixedSignature, at, "cannot change the parameters of `%s`", c.root.Name).Because(reason, args...)
	if at != c.root.Span() {
		d = d.See(c.root.Span(), "it is declared here")
	}
	return d
}

// changeDeclaration gives one of the family the new parameters, unless it has them.
func (c *resigning) changeDeclaration(m member) (reason diag.Diagnostic, refused bool) {
	if m.File == nil || m.Node().Kind() != syntax.KindFuncDecl {
		return c.refusal(cmp.Or(m.Span(), c.root.Span()), "the %s `%s` has to have the same parameters, and declares none", m.Kind, m.Name), true
	}
	function := m.Node()
	reason, isEditable := c.drafts.RequireEditable(m.Span())
	if c.plan.IsDeclared && (c.mending || !isEditable || m.File.Module.ID == c.root.File.Module.ID || !c.plan.Fits(function)) {
		return reason, false
	}
	switch {
	case !isEditable:
		return reason, true
	case m.Is(model.Linked | model.External | model.EntryPoint):
		return c.refusal(m.Span(), "code outside the program relies on them"), true
	case m.Is(model.WellKnown) && m.Kind != model.Constructor || m.Kind == model.Destructor:
		return c.refusal(m.Span(), "the compiler relies on them"), true
	case function.Has(syntax.FlagBroken):
		return c.refusal(m.Span(), unparsedReason), true
	case !c.plan.Fits(function):
		return c.refusal(m.Span(), "this one has another number of parameters"), true
	}
	if param, why := c.plan.Misplaced(function); why != "" {
		return c.refusal(param.Span(), "%s", why), true
	}
	for _, param := range c.plan.Removed(function) {
		if at, isUsed := c.firstUseOf(param); isUsed {
			return c.refusal(at, "`%s` would be removed, and is used here", param.Name().Text()), true
		}
		c.changes = append(c.changes, withoutTagOf(m.Symbol, param.Name().Text())...)
	}
	c.rewritten[m.Span()] = true
	c.changes = append(c.changes, c.plan.Declaration(function))
	return reason, false
}

// firstUseOf returns a name that means a parameter, or that may.
func (c *resigning) firstUseOf(param syntax.Node) (at source.Span, isUsed bool) {
	function := param.Parent().Parent()
	for _, name := range c.current().namesIn(function, param.Name().Text()) {
		means := func(file *model.File) bool {
			isParam := func(symbol *model.Symbol) bool { return symbol != nil && symbol.Span() == param.Name().Span() }
			return isParam(file.SymbolOf(name.node)) || slices.ContainsFunc(implicitUsesAt(file, name.node), isParam)
		}
		if name.node != param.Name() && (name.inSomeReading(means) || !name.isLive()) {
			return name.node.Span(), true
		}
	}
	return at, false
}

// withoutTagOf deletes the line of a function's documentation that describes a parameter, if it has nothing else.
func withoutTagOf(function *model.Symbol, name string) []compose.Change {
	for _, tag := range function.Doc().Tags {
		if len(tag.Params) != 1 || tag.Params[0].Text() != name {
			continue
		}
		file := tag.Params[0].File
		number := tag.Params[0].Position().Line
		line := file.Line(number)
		hasAll := strings.HasSuffix(strings.TrimSpace(line), strings.TrimSpace(tag.Text))
		if hasAll && strings.HasPrefix(strings.TrimLeft(line, " \t/*"), "@") && !strings.Contains(line, "/*") && !strings.Contains(line, "*/") {
			return []compose.Change{{At: file.Span(file.LineStarts()[number-1], file.LineStarts()[number])}}
		}
	}
	return nil
}

func (c *resigning) changeCalls(uses []use) error {
	var calls []signature.Call
	for _, u := range uses {
		call := callOf(u.node)
		switch {
		case u.role == model.Mention:
		case !call.Exists():
			c.left = append(c.left, diag.New(unchangedUse, u.node.Span(), "the parameters of `%s` change, and this is no call", c.root.Name).
				Because("the code that calls this value does not follow"))
		case hasSyntaxError(call.Tree, call.Span()):
			c.left = append(c.left, mayBeUse(u.node.Span(), c.root.Name, unparsedReason))
		default:
			calls = append(calls, signature.Call{Node: call, Files: u.files, Function: u.symbol, HasNew: !c.rewritten[u.symbol.Span()]})
		}
	}
	slices.SortStableFunc(calls, func(a, b signature.Call) int { return cmp.Compare(a.Node.ID, b.Node.ID) }) // inner ones first
	if err := c.noteMisreadValues(calls); err != nil {
		return err
	}
	rewriter := c.plan.NewRewriter(c.ctx.Language())
	for _, call := range calls {
		closing, _ := c.session.Origin(call.Node.Tree.Span(call.Node.Tree.Tokens[call.Node.Last()]))
		at := place{closing.File.Path, closing.Start}
		if c.plan.IsDeclared && (c.migrated[c.rule][at] || c.isUpToDate(call)) {
			continue
		}
		changes, obstacle := rewriter.Rewrite(call)
		if obstacle != "" {
			c.left = append(c.left, diag.New(skippedMatch, call.Node.Span(), "this call is skipped").Because("%s", obstacle))
			continue
		}
		c.handled[at] = true
		c.changes = append(c.changes, changes...)
	}
	return nil
}

// isUpToDate reports whether a call of a function that has the new parameters was written for those.
// If their number is the same, only its place can tell.
func (c *resigning) isUpToDate(call signature.Call) bool {
	isBesideFunction := call.Files[0].Module.ID == c.root.File.Module.ID
	return isBesideFunction || c.plan.IsForNew(call)
}
