package migrate

// This file writes the rules for parameters that clients can name, and that have been renamed.

import (
	"slices"

	"ex/transformers/api/internal/compare"
	"ex/transformers/api/internal/listing"
)

// followParameterNames adds a step for each renamed parameter, and returns the old declaration as clients see it after those.
// A new name can stand for a new meaning, as from `seconds` to `milliseconds`, so the body has to be as it was.
func (p *planner) followParameterNames(change *compare.Change) *listing.Entry {
	old, current := change.Old, change.New
	// A pattern can select a case's parameter by the name of its own variable, which no rule follows.
	if len(current.Params) < len(old.Params) || old.Generated || !old.Kind.IsCallable() {
		return old
	}
	hasBodies := p.old != nil && bodyOf(old).Exists() && bodyOf(current).Exists()
	isSameCode := hasBodies && p.fingerprint(old.Symbol, true, byPosition) == p.fingerprint(current.Symbol, false, byPosition) &&
		p.hasSameHelpers(old.Symbol, current.Symbol)
	has := func(e *listing.Entry, name string) bool {
		return slices.ContainsFunc(e.Params, func(param listing.Param) bool { return param.Name == name })
	}
	adapted := *old
	adapted.Params = slices.Clone(old.Params)
	for position, was := range old.Params {
		is := current.Params[position]
		isReplaced := was.Name != "" && is.Name != "" && !was.Implicit && !has(current, was.Name) && !has(old, is.Name)
		isConfirmed := isSameCode || !hasBodies && isSpelledOut(was.Name, is.Name)
		if !isReplaced || !isConfirmed || !p.SameType(was.Type, is.Type, change.Condition) {
			continue
		}
		title := "the parameter `" + was.Name + "` of `" + listing.Path(old.Name) + "` is now `" + is.Name + "`"
		p.add(change, title, p.rename(p.before.Join(current.Name, was.Name), p.before.Join(current.Name, is.Name)))
		adapted.Params[position].Name = is.Name
	}
	return &adapted
}
