package migrate

// This file tells whether a new declaration does what an old one did, as a rename has to.

import (
	"cmp"
	"slices"
	"strings"

	"ex/compiler/model"
	"ex/compiler/syntax"
	"ex/transformers/api/internal/listing"
)

// doesTheSame reports whether nothing in the code of two declarations of one shape tells them apart.
func (m *Migration) doesTheSame(old, current *listing.Entry) bool {
	if m.old == nil || old.Symbol == nil || current.Symbol == nil {
		return old.Value == current.Value
	}
	switch {
	case !old.Kind.IsType() && (old.Symbol.Is(model.External) || current.Symbol.Is(model.External)):
		return hasSameHost(old.Symbol, current.Symbol)
	case old.Kind.IsCallable():
		return m.hasSameBody(old, current) && m.keepsDefaults(old.Symbol, current.Symbol) && m.hasSameHelpers(old.Symbol, current.Symbol)
	case old.Kind == model.Constant && old.Value != "", old.Kind == model.Case:
		return old.Value == current.Value
	case old.Kind == model.Constant, old.Kind == model.Variable:
		return m.wording(old.Symbol.Node().Value(), true) == m.wording(current.Symbol.Node().Value(), false) && m.hasSameHelpers(old.Symbol, current.Symbol)
	}
	return true
}

// hasSameHost reports whether two declarations stand for one definition outside the program, which is found by its name.
func hasSameHost(old, current *model.Symbol) bool {
	oldModule, was := old.Host()
	module, is := current.Host()
	return oldModule == module && cmp.Or(was, old.Name) == cmp.Or(is, current.Name)
}

// hasSameBody reports whether two functions have one body, and a rule could give each argument the part that it had.
//
//	func minus(a : int, b : int) : int { return a - b }
//	func from(a : int, b : int) : int { return b - a }    // only its numbering by first use is the same
func (m *Migration) hasSameBody(old, current *listing.Entry) bool {
	isSame := func(params numbering) bool {
		return m.fingerprint(old.Symbol, true, params) == m.fingerprint(current.Symbol, false, params)
	}
	types := map[string]bool{}
	for _, param := range old.Params {
		types[referent(param.Type)] = true
	}
	return isSame(byPosition) || isSame(byName) || isSame(byFirstUse) && len(types) == len(old.Params)
}

// keepsDefaults reports whether each parameter that had a default value, and is still there, has that value.
func (m *Migration) keepsDefaults(old, current *model.Symbol) bool {
	params := writtenParams(current)
	for position, was := range writtenParams(old) {
		index := slices.IndexFunc(params, func(param *model.Symbol) bool { return param.Name == was.Name })
		if index < 0 && len(params) >= len(writtenParams(old)) {
			index = position
		}
		value := was.Node().Value()
		if index >= 0 && value.Exists() && m.wording(value, true) != m.wording(params[index].Node().Value(), false) {
			return false
		}
	}
	return true
}

// hasSameHelpers reports whether two declarations with equal code also have equal code behind their names, at any depth.
// What is in the API of both releases does not count: a change of that reaches clients with or without a rule.
func (m *Migration) hasSameHelpers(old, current *model.Symbol) bool {
	type pair struct{ old, current *model.Symbol }
	seen := map[pair]bool{{old, current}: true}
	for pending := []pair{{old, current}}; len(pending) > 0; pending = pending[1:] {
		was, is := m.old.helpersOf(pending[0].old), m.current.helpersOf(pending[0].current)
		if len(was) != len(is) {
			return false
		}
		for index := range was {
			next := pair{was[index], is[index]}
			if seen[next] {
				continue
			}
			if m.codeOf(next.old, true) != m.codeOf(next.current, false) {
				return false
			}
			seen[next] = true
			pending = append(pending, next)
		}
	}
	return true
}

// helpersOf returns the release's own declarations that another one uses and that are not in the API,
// in the order of their first uses. Each comes with its versions for other platforms.
func (r *release) helpersOf(user *model.Symbol) (helpers []*model.Symbol) {
	seen := map[*model.Symbol]bool{user: true}
	for use := range user.File.ReferencesIn(user.Node()) {
		symbol := use.Symbol.Resolved()
		if seen[symbol] || symbol.File == nil || symbol.Is(model.Local) || symbol.Kind == model.Namespace {
			continue
		}
		seen[symbol] = true
		versions := slices.DeleteFunc(slices.Clone(r.named(r.DeclaredName(symbol))), func(version *model.Symbol) bool {
			return version.Key() != symbol.Key() || r.isListed(version)
		})
		slices.SortFunc(versions, func(a, b *model.Symbol) int { return cmp.Compare(a.Node().Text(), b.Node().Text()) })
		helpers = append(helpers, versions...)
	}
	return helpers
}

// codeOf returns a helper's declaration, whatever its layout and the names of its variables.
func (m *Migration) codeOf(helper *model.Symbol, isOld bool) string {
	node := helper.Node()
	if node.Kind() != syntax.KindFuncDecl {
		return m.wording(node, isOld)
	}
	parts := []string{m.wording(node.Result(), isOld), m.fingerprint(helper, isOld, byPosition)}
	for param := range node.Params().Children() {
		parts = append(parts, m.wording(param.Type(), isOld), m.wording(param.Value(), isOld))
	}
	return strings.Join(parts, "\n")
}

// wording returns the tokens of some code, which may be absent, with the names of the new release.
func (m *Migration) wording(code syntax.Node, isOld bool) string {
	if !code.Exists() {
		return ""
	}
	var words []string
	for _, token := range tokensOf(code) {
		word := code.Tree.Text(token)
		if isOld && token.Kind == syntax.Identifier {
			word = m.renamedWord(word)
		}
		words = append(words, word)
	}
	return strings.Join(words, " ")
}
