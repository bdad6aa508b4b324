package migrate

// This file turns changes into rules.

import (
	"cmp"
	"slices"
	"strings"

	"ex/compiler/model"
	"ex/transformers/api/internal/compare"
	"ex/transformers/api/internal/listing"
	"ex/transformers/internal/rulefile"
)

// A Plan is the migration from one release to the next.
type Plan struct {
	// Steps are in the order in which they apply.
	Steps []*Step
	// Gaps are the breaking changes that the steps do not mend, or only in part.
	Gaps []Gap
}

// A Step is the rules for one change of one declaration.
type Step struct {
	Title string
	Rules []rulefile.Rule
	// Uses counts the old release's own uses that the rules were tried on, and Mended those that then compile.
	Uses, Mended int

	// changes are those that it is for: several if it renames a namespace.
	changes []*compare.Change
	// trialRules, if set, make the same change within the library, and are what is tried.
	// There a signature rule would take the calls to be up to date.
	trialRules []rulefile.Rule
	// refusal is why the rules could not be applied to those uses, or "".
	refusal string
	// isPastLimit says that too many steps come before it for it to be tried.
	isPastLimit bool
}

// A Gap is a change that is left to do by hand.
type Gap struct {
	*compare.Change
	// Hint is a guess, or why a rule was dropped. It can be empty.
	Hint string
}

// Plan returns the rules that there is evidence for, once they have been tried on the old release's own uses.
func (m *Migration) Plan() (*Plan, error) {
	p := &planner{Migration: m, namespaces: map[string]*Step{}, named: map[compare.Identity]*Step{}, hints: map[*compare.Change]string{}}
	// Each rule names its declaration as the rules before it have left that, so owners come first.
	changes := slices.Clone(m.Changes)
	slices.SortStableFunc(changes, func(a, b *compare.Change) int {
		return cmp.Compare(strings.Count(a.Entry().Name, m.before.Separator), strings.Count(b.Entry().Name, m.before.Separator))
	})
	mended := map[*compare.Change]bool{}
	for _, change := range changes {
		mended[change] = p.followName(change)
	}
	for _, change := range changes {
		mended[change] = p.followSignature(change, mended[change]) || p.unwrap(change)
	}
	if err := m.verify(p.steps); err != nil {
		return nil, err
	}
	plan := &Plan{}
	for _, step := range p.steps {
		objection := step.objection()
		if objection == "" {
			plan.Steps = append(plan.Steps, step)
			continue
		}
		for _, change := range step.changes {
			mended[change] = false
			p.hints[change] = "a rule was dropped (" + step.Title + "): " + objection
		}
	}
	for _, change := range m.Changes {
		if change.Verdict == compare.Breaking && !mended[change] || p.hints[change] != "" {
			plan.Gaps = append(plan.Gaps, Gap{change, cmp.Or(p.hints[change], m.guessFor(change))})
		}
	}
	return plan, nil
}

func (s *Step) objection() string {
	if s.refusal == "" && s.Uses > 0 && s.Mended == 0 {
		return "it mends none of the old release's own uses"
	}
	return s.refusal
}

func (m *Migration) guessFor(change *compare.Change) string {
	if change.Action != compare.Removed {
		return ""
	}
	if guess, isGuessed := m.guesses[compare.IdentityOf(change.Old)]; isGuessed {
		return "`" + listing.Path(guess) + "` is new and has the same signature, but nothing shows that it does the same"
	}
	return ""
}

// A planner gathers steps.
type planner struct {
	*Migration
	steps []*Step
	// namespaces and named have the steps that rename or move something, so that each is made once for all platforms.
	namespaces map[string]*Step
	named      map[compare.Identity]*Step
	hints      map[*compare.Change]string
}

// add makes a step, unless the declaration of another platform has the same one.
func (p *planner) add(change *compare.Change, title string, rules ...rulefile.Rule) *Step {
	for _, earlier := range slices.Backward(p.steps) {
		if earlier.changes[0].Old.Name != change.Old.Name {
			break
		}
		if earlier.Title == title {
			earlier.changes = append(earlier.changes, change)
			return earlier
		}
	}
	step := &Step{Title: title, Rules: rules, changes: []*compare.Change{change}}
	p.steps = append(p.steps, step)
	return step
}

// followName adds the step for a rename or a move, and reports whether there is one.
func (p *planner) followName(change *compare.Change) bool {
	if change.Action != compare.Renamed && change.Action != compare.Moved {
		return false
	}
	identity := compare.IdentityOf(change.Old)
	if step := p.named[identity]; step != nil {
		step.changes = append(step.changes, change)
		return true
	}
	oldOwner, last := p.before.Split(change.Old.Name)
	from, to := p.before.Join(p.Name(oldOwner), last), change.New.Name
	if was, is, isRenamed := p.renamedNamespace(from, to); isRenamed {
		if p.namespaces[was] == nil {
			p.namespaces[was] = p.add(change, "`"+listing.Path(was)+"` is now `"+listing.Path(is)+"`", p.rename(was, is))
		} else {
			p.namespaces[was].changes = append(p.namespaces[was].changes, change)
		}
		return true
	}
	title := "`" + listing.Path(change.Old.Name) + "` is now `" + listing.Path(to) + "`"
	newOwner, newLast := p.before.Split(to)
	isMember := p.before.TypeNamed(oldOwner, change.Condition) != nil || p.current.TypeNamed(newOwner, change.Condition) != nil
	switch {
	case change.Action == compare.Renamed:
		p.named[identity] = p.add(change, title, p.rename(from, to))
	case newLast == last && !isMember:
		p.named[identity] = p.move(change, from, to)
	case listing.Module(from) == listing.Module(to):
		rule := rulefile.Rule{Pattern: new(listing.Path(from)), Where: rulefile.Strings{p.from(to)}, Rewrite: new(listing.Path(to))}
		p.named[identity] = p.add(change, title, rule)
	default:
		p.hints[change] = "import it from `" + strings.TrimSuffix(listing.Module(to), ":") + "`"
		return false
	}
	return true
}

// move adds the step for a declaration that has the same last name in another namespace or module.
func (p *planner) move(change *compare.Change, from, to string) *Step {
	rule := rulefile.Rule{Move: new(p.listedModuleOf(from) + ":" + listing.Path(from) + "=" + p.query(to, to))}
	return p.add(change, "`"+change.Old.Name+"` is now `"+to+"`", rule)
}

// rename returns the rule that gives a declaration the last name of another.
func (p *planner) rename(from, to string) rulefile.Rule {
	_, last := p.before.Split(to)
	return rulefile.Rule{Rename: new(p.query(to, from) + "=" + last)}
}

// renamedNamespace reports whether a move is one of those by which a whole namespace has got another name.
func (p *planner) renamedNamespace(from, to string) (was, is string, isRenamed bool) {
	for was, is = from, to; !listing.IsModule(was) && !listing.IsModule(is); {
		oldOwner, oldLast := p.before.Split(was)
		owner, last := p.before.Split(is)
		if oldLast != last {
			isRenamed = was != from && oldOwner == owner && p.isNamespace(is) && p.current.named(was) == nil && !p.hadNamespace(is)
			return was, is, isRenamed
		}
		was, is = oldOwner, owner
	}
	return "", "", false
}

func (p *planner) isNamespace(name string) bool {
	return slices.ContainsFunc(p.current.named(name), func(symbol *model.Symbol) bool { return symbol.Kind == model.Namespace })
}

func (p *planner) hadNamespace(name string) bool {
	return p.before.Members(name) != nil || p.old != nil && p.old.named(name) != nil
}
