package refactor

import (
	"slices"

	"ex/compiler/model"
	"ex/compiler/module"
	"ex/compiler/source"
	"ex/compiler/syntax"
	"ex/compiler/view"
)

// A sessionKey is a symbol's key with its module's folder, since a target and a plugin can give one ID to two modules.
type sessionKey struct {
	key    model.Key
	folder string
	// clash is the place of a declaration that is compiled along with another of its key. A rename can mend that.
	clash source.Span
}

// A member is a symbol in one program. One that only a conformance has led to has no program.
type member struct {
	*model.Symbol
	program *model.Program
}

// An occurrence is a written name with the symbols of that name that it means, in any configuration.
type occurrence struct {
	site
	meanings []*model.Symbol
	// namesakes are its second meanings, such as the field that a pattern's variable is named after.
	namesakes []*model.Symbol
}

// A family is the symbols that must keep one name between them: a method with its interface's and the
// other implementations, a name with its re-exports, and all that one name means in different configurations.
type family struct {
	word string
	// occurrences has every name that is spelled word, in the family or not.
	occurrences []occurrence
	// met has every symbol with the name, and keys the key of each.
	met  []member
	keys map[*model.Symbol]sessionKey
	// clashing has the keys that one configuration declares twice.
	clashing map[model.Key]bool
	// conformances are those between members with the name.
	conformances []model.Conformance
	// pulls has the symbols that renaming one renames too.
	pulls map[sessionKey][]sessionKey
	has   map[sessionKey]bool
}

// survey returns a family with no members that knows the symbols with a name, and the ties between them.
func survey(c code, word string) *family {
	f := &family{word: word, keys: map[*model.Symbol]sessionKey{}, pulls: map[sessionKey][]sessionKey{}, has: map[sessionKey]bool{}}
	names := c.names(word)
	f.clashing = clashingKeys(names)
	for _, name := range names {
		f.addOccurrence(name)
	}
	if slices.ContainsFunc(f.met, func(m member) bool { return isMemberOfType(m.Symbol) }) {
		for _, conformance := range f.findConformances(c) {
			if conformance.Symbol.Name == word && isMemberOfType(conformance.Symbol) {
				f.conformances = append(f.conformances, conformance)
				f.tie(member{Symbol: conformance.Symbol}, conformance.Base)
			}
		}
	}
	return f
}

// clashingKeys returns the keys that two of the names declare in one configuration.
func clashingKeys(names []site) map[model.Key]bool {
	clashing := map[model.Key]bool{}
	declared := map[model.Key]module.Condition{}
	for _, name := range names {
		here := map[model.Key]module.Condition{}
		for _, reading := range name.readings {
			use, found := reading.File.ReferenceOf(name.node)
			if found && use.Role == model.Definition && use.Symbol.Kind != model.Namespace {
				key := use.Symbol.Key()
				earlier, known := declared[key]
				clashing[key] = clashing[key] || known && earlier.And(reading.Condition).Possible()
				widen(here, key, reading.Condition)
			}
		}
		for key, condition := range here {
			widen(declared, key, condition)
		}
	}
	return clashing
}

func widen(conditions map[model.Key]module.Condition, key model.Key, more module.Condition) {
	if earlier, known := conditions[key]; known {
		more = earlier.Or(more)
	}
	conditions[key] = more
}

// findConformances returns those of the code that may be edited, if an interface has a member with the family's name,
// or if code can use such a member without naming it. Finding them takes every body.
func (f *family) findConformances(c code) []model.Conformance {
	isRequirement := func(symbol *model.Symbol) bool {
		return symbol.Owner() != nil && symbol.Owner().Kind == model.Interface
	}
	isMet := slices.ContainsFunc(f.met, func(m member) bool {
		return isRequirement(m.Symbol) || isMemberOfType(m.Symbol) && !c.targets[0].Context.View().IsAlwaysNamed(m.Symbol)
	})
	if !isMet && !slices.ContainsFunc(c.declarations(f.word), func(d view.Declaration) bool { return isRequirement(d.Symbol) }) {
		return nil
	}
	return ask(c, c.isEditable, (*view.View).Conformances)
}

func isMemberOfType(symbol *model.Symbol) bool {
	return !symbol.Kind.IsType() && symbol.Owner() != nil && symbol.Owner().Kind.IsType()
}

func (f *family) keyOf(symbol *model.Symbol) sessionKey {
	if key, known := f.keys[symbol]; known {
		return key
	}
	key := sessionKey{key: symbol.Key()}
	if symbol.File != nil {
		key.folder = symbol.File.Module.Dir
	}
	if f.clashing[key.key] {
		key.clash = symbol.Span()
	}
	return key
}

// include adds a symbol to the family, with all that it pulls.
func (f *family) include(m member) {
	f.meet(m)
	for pending := []sessionKey{f.keyOf(m.Symbol)}; len(pending) > 0; pending = pending[1:] {
		if next := pending[0]; !f.has[next] {
			f.has[next] = true
			pending = append(pending, f.pulls[next]...)
		}
	}
}

// meet records a symbol with those that its declaration ties it to.
func (f *family) meet(m member) {
	if _, known := f.keys[m.Symbol]; known {
		return
	}
	f.keys[m.Symbol] = f.keyOf(m.Symbol)
	f.met = append(f.met, m)
	if keepsTargetsName(m.Symbol) {
		f.tie(m, m.Target())
	}
	for _, overridden := range m.Overrides() {
		f.tie(m, overridden)
	}
}

// keepsTargetsName reports whether a symbol is an alias that is given no name of its own.
func keepsTargetsName(symbol *model.Symbol) bool {
	if symbol.Kind != model.Alias || symbol.Target() == nil || symbol.File == nil {
		return false
	}
	return symbol.Node().Alias().ID != symbol.Ident && symbol.Node().Name().ID != symbol.Ident
}

// tie says that two symbols of one program are renamed together, if they have one name.
func (f *family) tie(m member, other *model.Symbol) {
	if other.Name == f.word {
		f.meet(m)
		f.meet(member{other, m.program})
		f.pull(m.Symbol, other)
		f.pull(other, m.Symbol)
	}
}

// pull says that renaming from renames to.
func (f *family) pull(from, to *model.Symbol) {
	source, target := f.keyOf(from), f.keyOf(to)
	if source != target {
		f.pulls[source] = append(f.pulls[source], target)
	}
}

func (f *family) addOccurrence(name site) {
	o := occurrence{site: name}
	parent := name.node.Parent()
	for _, reading := range name.readings {
		symbol := reading.File.SymbolOf(name.node)
		o.meanings = f.addTo(o.meanings, member{symbol, reading.Program})
		for _, used := range implicitUsesAt(reading.File, name.node) {
			switch {
			case used == symbol || symbol != nil && symbol.Kind == model.Alias:
			case parent.Kind() == syntax.KindMember && parent.Name() == name.node: // of a value with one of several types
				o.meanings = f.addTo(o.meanings, member{used, reading.Program})
			case !used.Kind.IsCallable():
				o.namesakes = f.addTo(o.namesakes, member{used, reading.Program})
			}
		}
	}
	for _, meaning := range o.meanings {
		f.pull(o.meanings[0], meaning)
		f.pull(meaning, o.meanings[0])
		for _, namesake := range o.namesakes {
			if !isShorthand(name.node) { // which can be written out instead
				f.pull(namesake, meaning)
			}
		}
	}
	f.occurrences = append(f.occurrences, o)
}

// addTo meets a symbol that has the family's name, and adds it to a list that lacks its key.
func (f *family) addTo(list []*model.Symbol, m member) []*model.Symbol {
	if m.Symbol == nil || m.Name != f.word {
		return list
	}
	f.meet(m)
	if slices.ContainsFunc(list, func(known *model.Symbol) bool { return f.keys[known] == f.keys[m.Symbol] }) {
		return list
	}
	return append(list, m.Symbol)
}

// implicitUsesAt returns the symbols that a name or a string uses without spelling them as a name.
func implicitUsesAt(file *model.File, node syntax.Node) []*model.Symbol {
	var used []*model.Symbol
	for use := range file.ReferencesIn(node) {
		if use.Implicit && use.ID == node.ID {
			used = append(used, use.Symbol)
		}
	}
	return used
}

// isShorthand reports whether a name stands for `name: name`.
func isShorthand(name syntax.Node) bool {
	parent := name.Parent()
	return parent.Kind() == syntax.KindFieldInit && parent.First() == parent.Last()
}

func (f *family) holds(symbol *model.Symbol) bool {
	return symbol != nil && symbol.Name == f.word && f.has[f.keyOf(symbol)]
}

// renames reports whether an occurrence names a symbol of the family.
func (f *family) renames(o occurrence) bool {
	return slices.ContainsFunc(o.meanings, f.holds) || slices.ContainsFunc(o.namesakes, f.holds)
}

// members returns each of the family's symbols in each program in which it was met.
func (f *family) members() []member {
	return slices.DeleteFunc(slices.Clone(f.met), func(m member) bool { return !f.holds(m.Symbol) })
}
