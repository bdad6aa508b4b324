package compare

// This file says what the names and the types of the old release are called in the new one.

import (
	"slices"
	"strconv"
	"strings"

	"ex/compiler/model"
	"ex/compiler/module"
	"ex/transformers/api/internal/listing"
)

const (
	// maxAliasDepth is how many aliases are followed in a row. Only a faulty listing has a ring of them.
	maxAliasDepth = 32
	// maxExpansions is how many aliases are resolved, platform by platform, to compare two types.
	maxExpansions = 64
)

// Name returns what a type, a namespace or a module of the old release is called in the new one.
func (c *Comparison) Name(old string) string {
	name, known := c.translated[old]
	if !known {
		name = c.translate(old)
		c.translated[old] = name
	}
	return name
}

func (c *Comparison) translate(old string) string {
	switch {
	case listing.Module(old) == "":
		return old
	case listing.IsModule(old):
		if name, isRenamed := c.modules[old]; isRenamed {
			return name
		}
		return old
	}
	if name, isRenamed := c.hidden[old]; isRenamed {
		return name
	}
	return c.resolve(c.spelling(Identity{old, Types}))
}

// spelling returns the name that a client writes for an old declaration, once it has followed the known renames.
func (c *Comparison) spelling(old Identity) string {
	if name, isRenamed := c.evidence.Successors[old]; isRenamed {
		return name
	}
	owner, last := c.before.Split(old.Name)
	return c.after.Join(c.Name(owner), last)
}

// resolve returns the declaration that a name of the new release leads to.
func (c *Comparison) resolve(name string) string {
	for range maxAliasDepth {
		entries := c.after.Named(name)
		if len(entries) == 0 {
			break
		}
		target := c.renamedBy(entries[0])
		differs := func(other *listing.Entry) bool { return other.Kind != model.Impl && c.renamedBy(other) != target }
		if target == "" || slices.ContainsFunc(entries, differs) {
			break
		}
		name = target
	}
	return name
}

// renamedBy returns the declaration for which an entry of the new release is only another name, or "".
//
//	type Old<T> = New<T>
func (c *Comparison) renamedBy(e *listing.Entry) string {
	switch e.Kind {
	case model.Alias:
		return e.Type
	case model.TypeAlias:
		name, args := listing.Instance(e.Type)
		if slices.Equal(args, ownArguments(e)) && c.after.TypeNamed(name, e.Condition) != nil {
			return name
		}
	}
	return ""
}

func ownArguments(e *listing.Entry) (args []string) {
	for position := range e.TypeParams {
		args = append(args, "$"+strconv.Itoa(position))
	}
	return args
}

// Type returns an old type in the names of the new release.
func (c *Comparison) Type(old string) string { return listing.Replace(old, c.Name) }

// SameType reports whether an old type and a new one are the same in all of some configurations.
func (c *Comparison) SameType(old, current string, within module.Condition) bool {
	budget := maxExpansions
	return c.sameType(old, current, within, &budget)
}

func (c *Comparison) sameType(old, current string, within module.Condition, budget *int) bool {
	translated := c.Type(old)
	if translated == current || len(c.grown) > 0 && translated == listing.TrimArguments(current, c.oldArgumentCount) {
		return true
	}
	*budget--
	if *budget < 0 {
		return false
	}
	// The two may agree on each platform, though only one is written through an alias that differs between them.
	if meanings := expansions(c.before, old, within); meanings != nil {
		return !slices.ContainsFunc(meanings, func(m meaning) bool { return !c.sameType(m.text, current, m.condition, budget) })
	}
	if meanings := expansions(c.after, current, within); meanings != nil {
		return !slices.ContainsFunc(meanings, func(m meaning) bool { return !c.sameType(old, m.text, m.condition, budget) })
	}
	return false
}

// A meaning is a type in some configurations.
type meaning struct {
	text      string
	condition module.Condition
}

// expansions returns the meanings of a type once its first alias is resolved, or nil if it has none that can be.
func expansions(in *listing.Listing, text string, within module.Condition) []meaning {
	for _, word := range listing.Words(text) {
		var meanings []meaning
		for _, alias := range in.Named(word) {
			condition := alias.Condition.And(within)
			isPlain := alias.Kind == model.TypeAlias && alias.Type != "" && len(alias.TypeParams) == 0
			if !isPlain || !condition.Possible() || slices.Contains(listing.Words(alias.Type), word) {
				continue
			}
			resolved := listing.Replace(text, func(each string) string {
				if each == word {
					return alias.Type
				}
				return each
			})
			meanings = append(meanings, meaning{resolved, condition})
		}
		if meanings != nil {
			return meanings
		}
	}
	return nil
}

// findGrown notes the types that have gained type parameters.
func (c *Comparison) findGrown() {
	for _, old := range c.before.Entries {
		if !old.Kind.IsType() || old.Foreign {
			continue
		}
		current := c.after.TypeNamed(c.Name(old.Name), old.Condition)
		if current != nil && len(current.TypeParams) > len(old.TypeParams) {
			c.grown[current.Name] = growth{len(old.TypeParams), current.TypeParams}
		}
	}
}

// A growth is the number of type parameters that a type had, and the defaults of those that it has.
type growth struct {
	oldCount int
	defaults []string
}

// oldArgumentCount leaves out the arguments that an old client gets without writing them.
//
//	struct Box<T> { … }  →  struct Box<T, A = Heap> { … }    // `Box<int>` now reads `Box<int, Heap>`
func (c *Comparison) oldArgumentCount(name string, args []string) int {
	g, hasGrown := c.grown[name]
	if !hasGrown || len(args) != len(g.defaults) {
		return len(args)
	}
	for position := g.oldCount; position < len(args); position++ {
		isOwn := args[position] == "$"+strconv.Itoa(position) // within the type itself
		if !isOwn && args[position] != listing.Instantiate(g.defaults[position], args) {
			return len(args)
		}
	}
	return g.oldCount
}

// pairModules takes the only module of each release for the same one, whatever it is called.
func (c *Comparison) pairModules() {
	old, current := onlyModule(c.before), onlyModule(c.after)
	if old != "" && current != "" {
		c.modules[old] = current
	}
}

func onlyModule(l *listing.Listing) (name string) {
	for _, e := range l.Entries {
		switch {
		case e.Foreign || e.Hidden:
		case name == "":
			name = listing.Module(e.Name)
		case !strings.HasPrefix(e.Name, name):
			return ""
		}
	}
	return name
}

// pairHidden finds the new names of the types that clients cannot name. Each stands where the old one did in a signature.
// A pair makes more signatures comparable, those of its members, so it is tried until nothing is found.
func (c *Comparison) pairHidden() {
	if !slices.ContainsFunc(c.before.Entries, func(e *listing.Entry) bool { return e.Hidden }) {
		return
	}
	for pending := slices.Clone(c.before.Entries); len(pending) > 0; pending = pending[1:] {
		old := pending[0]
		for _, current := range c.after.Named(c.resolve(c.spelling(IdentityOf(old)))) {
			if current.Kind != old.Kind {
				continue
			}
			for _, name := range c.pairHiddenIn(signatureWords(old), signatureWords(current)) {
				pending = append(pending, c.before.Members(name)...)
			}
		}
	}
	clear(c.translated)
}

func (c *Comparison) pairHiddenIn(old, current []string) (paired []string) {
	if len(old) != len(current) {
		return nil
	}
	for index, name := range old {
		was := c.before.TypeNamed(name, module.Condition{})
		if was == nil || !was.Hidden || c.after.TypeNamed(c.Name(name), was.Condition) != nil {
			continue
		}
		is := c.after.TypeNamed(current[index], was.Condition)
		if is != nil && is.Kind == was.Kind {
			c.hidden[name] = is.Name
			c.translated[name] = is.Name
			paired = append(paired, name)
		}
	}
	return paired
}

func signatureWords(e *listing.Entry) []string {
	all := listing.Words(e.Type)
	for _, param := range e.Params {
		all = append(all, listing.Words(param.Type)...)
	}
	for _, base := range e.Bases {
		all = append(all, listing.Words(base)...)
	}
	return all
}
