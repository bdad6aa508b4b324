// Package listing is a release's public API as plain data, and the text in which it is saved.
//
// A comparison reads nothing but two listings, so a saved one gives the same verdicts as the sources that it was made from.
package listing

import (
	"cmp"
	"slices"
	"strings"

	"ex/compiler/model"
	"ex/compiler/module"
	"ex/compiler/source"
)

// A Listing is the API of one release.
type Listing struct {
	// Language is the name of the release's language, and Separator what stands between the parts of a name.
	Language, Separator string
	// Entries are in the order of their lines, so an owner comes before its members.
	Entries []*Entry

	// byOwner is nil until it is first needed.
	byName, byOwner map[string][]*Entry
}

// An Entry is one declaration, in the configurations in which it reads the same.
//
// Types are text, in the notation of [model.Type.Canonical]. The type parameters of a type or an impl
// are $0, $1 and so on, and those of a function $$0, $$1.
type Entry struct {
	// Name is `module:path`. An impl has the name of its type.
	Name string
	Kind model.SymbolKind
	// TypeParams has the default of each type parameter, or "".
	TypeParams []string
	// Receiver is the type of a method's self, with Self for its owner. For an impl it is the type that it is for.
	Receiver string
	Params   []Param
	// Type is the type of a value, the result of a function, the interface of an impl, or what an alias stands for.
	Type string
	// Bases are as written. Bounds are sorted, each as `$0: Interface`.
	Bases, Bounds []string
	// Rights and Duties are those of [model.Language.Contract].
	Rights, Duties []string
	// Value is that of a constant or an enum's case. Layout is what code in another language relies on.
	Value, Layout string
	// Impl is the interface of the impl that declares a method.
	Impl       string
	Deprecated bool
	// Hidden marks a type that clients cannot name, though the API hands out its values, and the members of such a type.
	Hidden bool
	// Generated marks a constructor that the language supplies.
	Generated bool
	Condition module.Condition

	// At is the declaration's name, or the line of a saved listing.
	At source.Span
	// Symbol is nil in a saved listing.
	Symbol *model.Symbol
	// Foreign marks a declaration of a dependency that is a base, or that an alias leads to.
	// It only answers lookups: it is not saved, and its own changes are not this release's.
	Foreign bool

	// parts are the declarations that it was merged from, if there are several.
	parts []*Entry
}

// A Param is a parameter of a function or of a case.
type Param struct {
	// Name is empty unless clients can use it.
	Name, Type string
	// Implicit marks a parameter that a call does not write, and Optional one that it need not.
	Implicit, Optional, Variadic bool
}

// The rights and duties that are more to a comparison than words that come and go.
const (
	CanName       = "name"
	CanOmit       = "omit"
	CanLiteral    = "literal"
	CanPositional = "positional"
	CanStructural = "structural"
	CanDetach     = "detach"
	CanWiden      = "widen"
	CanNarrow     = "narrow"
	MustCover     = "cover"
	MustGive      = "give"
	MustImplement = "implement"
)

// New returns a listing of the entries, and uses their list up. Those that differ only in their conditions become one.
func New(language model.Language, entries []*Entry) *Listing {
	l := &Listing{Language: language.Name(), Separator: language.Separator(), byName: make(map[string][]*Entry, len(entries))}
	sortByLine(entries)
	l.Entries = entries[:0]
	start := 0 // of the entries with the latest name
	for _, next := range entries {
		if len(l.Entries) > 0 {
			last := l.Entries[len(l.Entries)-1]
			if last.Name != next.Name {
				start = len(l.Entries)
			} else if last.Kind == next.Kind && last.declaration() == next.declaration() {
				last.absorb(next)
				continue
			}
		}
		l.Entries = append(l.Entries, next)
		l.byName[next.Name] = slices.Clip(l.Entries[start:])
	}
	return l
}

// sortByLine sorts entries as their lines sort. A line starts with its name, so only namesakes need the rest.
func sortByLine(entries []*Entry) {
	type key struct {
		name  string
		entry *Entry
		// place keeps entries with the same line in their order.
		place int
	}
	keys := make([]key, len(entries))
	for place, entry := range entries {
		keys[place] = key{writtenName(entry.Name), entry, place}
	}
	rests := map[*Entry]string{}
	restOf := func(e *Entry) string {
		if rests[e] == "" {
			rests[e] = e.declaration()
		}
		return rests[e]
	}
	slices.SortFunc(keys, func(a, b key) int {
		if order := strings.Compare(a.name, b.name); order != 0 {
			return order
		}
		return cmp.Or(strings.Compare(restOf(a.entry), restOf(b.entry)), a.place-b.place)
	})
	for place, sorted := range keys {
		entries[place] = sorted.entry
	}
}

// absorb takes in an entry that differs only in its condition.
func (e *Entry) absorb(other *Entry) {
	if e.parts == nil {
		e.parts = []*Entry{new(*e)}
	}
	e.parts = append(e.parts, other)
	e.Condition = e.Condition.Or(other.Condition)
}

// Named returns the entries with a name. Callers must not change the list.
func (l *Listing) Named(name string) []*Entry { return l.byName[name] }

// Members returns the entries whose names are an owner's with one more part. Callers must not change the list.
func (l *Listing) Members(owner string) []*Entry {
	if l.byOwner == nil {
		l.byOwner = map[string][]*Entry{}
		for _, entry := range l.Entries {
			name, _ := l.Split(entry.Name)
			l.byOwner[name] = append(l.byOwner[name], entry)
		}
	}
	return l.byOwner[owner]
}

// TypeNamed returns the first entry with a name that declares a type in some of the configurations, or nil.
func (l *Listing) TypeNamed(name string, within module.Condition) *Entry {
	for _, entry := range l.byName[name] {
		if entry.Kind.IsType() && entry.Condition.And(within).Possible() {
			return entry
		}
	}
	return nil
}

// Split cuts `app:geo::Rect` into `app:geo` and `Rect`. The owner of a top-level name is its module, as in `app:`.
func (l *Listing) Split(name string) (owner, last string) {
	start := strings.IndexByte(name, ':') + 1
	if cut := strings.LastIndex(name[start:], l.Separator); cut >= 0 {
		return name[:start+cut], name[start+cut+len(l.Separator):]
	}
	return name[:start], name[start:]
}

// Join is the inverse of [Listing.Split].
func (l *Listing) Join(owner, last string) string {
	if IsModule(owner) {
		return owner + last
	}
	return owner + l.Separator + last
}

// IsModule reports whether an owner is a module and not a declaration.
func IsModule(owner string) bool { return strings.IndexByte(owner, ':') == len(owner)-1 }

// Module returns `app:` for `app:geo::Rect`.
func Module(name string) string { return name[:strings.IndexByte(name, ':')+1] }

// Path returns `geo::Rect` for `app:geo::Rect`.
func Path(name string) string { return name[len(Module(name)):] }

// In returns the entry with the place and the symbol that it has in one of some configurations.
func (e *Entry) In(within module.Condition) *Entry {
	for _, part := range e.parts {
		if part.Condition.And(within).Possible() {
			return part
		}
	}
	return e
}

// Can reports whether the entry has a right.
func (e *Entry) Can(right string) bool { return slices.Contains(e.Rights, right) }

// Must reports whether the entry has a duty.
func (e *Entry) Must(duty string) bool { return slices.Contains(e.Duties, duty) }

// IsAlias reports whether the entry is another name for its Type.
func (e *Entry) IsAlias() bool { return e.Kind == model.Alias || e.Kind == model.TypeAlias }

// Written returns the parameters that a call writes.
func (e *Entry) Written() []Param {
	return slices.DeleteFunc(slices.Clone(e.Params), func(param Param) bool { return param.Implicit })
}

// Equal reports whether two entries have the same line.
func (e *Entry) Equal(other *Entry) bool {
	return e.Name == other.Name && e.Kind == other.Kind && e.Condition == other.Condition &&
		e.Receiver == other.Receiver && e.Type == other.Type && slices.Equal(e.Params, other.Params) &&
		slices.Equal(e.TypeParams, other.TypeParams) && slices.Equal(e.Bases, other.Bases) && slices.Equal(e.Bounds, other.Bounds) &&
		slices.Equal(e.Rights, other.Rights) && slices.Equal(e.Duties, other.Duties) &&
		e.Value == other.Value && e.Layout == other.Layout && e.Impl == other.Impl &&
		e.Deprecated == other.Deprecated && e.Hidden == other.Hidden && e.Generated == other.Generated
}
