package compare

// This file judges how one declaration differs from what it was.

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"ex/compiler/model"
	"ex/compiler/module"
	"ex/transformers/api/internal/listing"
)

// A finding is one difference.
type finding struct {
	verdict Verdict
	text    string
}

type findings []finding

func (f *findings) add(verdict Verdict, format string, args ...any) {
	*f = append(*f, finding{verdict, fmt.Sprintf(format, args...)})
}

func (f findings) verdict() (gravest Verdict) {
	for _, each := range f {
		gravest = max(gravest, each.verdict)
	}
	return gravest
}

func (f findings) texts() (texts []string) {
	slices.SortStableFunc(f, func(a, b finding) int { return cmp.Compare(b.verdict, a.verdict) })
	for _, each := range f {
		texts = append(texts, each.text)
	}
	return texts
}

// A judge compares two entries in some configurations.
type judge struct {
	*Comparison
	old, current *listing.Entry
	within       module.Condition
	findings
}

// IsCompatible reports whether clients of an old entry could use a new one in its place, once they have its name.
func (c *Comparison) IsCompatible(old, current *listing.Entry) bool {
	within := old.Condition.And(current.Condition)
	return within.Possible() && c.differences(old, candidate{entry: current, seen: current}, within).verdict() != Breaking
}

func (c *Comparison) differences(old *listing.Entry, next candidate, within module.Condition) findings {
	j := judge{Comparison: c, old: old, current: next.seen, within: within}
	switch {
	case old.IsAlias():
		j.alias()
	case j.kindDiffers():
		j.add(Breaking, "it was %s, and is now %s", withArticle(old.Kind), withArticle(j.current.Kind))
	default:
		j.typeParams()
		j.receiver()
		j.params()
		j.result()
		j.bases()
		j.terms()
		j.values()
	}
	j.standing()
	if next.base != "" {
		j.inheritance(next.base)
	}
	return j.findings
}

func (j *judge) same(old, current string) bool { return j.SameType(old, current, j.within) }

// addChange adds that a part has another type.
func (j *judge) addChange(verdict Verdict, part, old, current string) {
	was, is := readable(j.old, old), readable(j.current, current)
	if was == is {
		was, is = old, current
	}
	j.add(verdict, "%s was `%s`, and is now `%s`", part, was, is)
}

// kindDiffers reports whether clients use the two kinds differently. What a variable and a constant allow is in their rights.
func (j *judge) kindDiffers() bool {
	usage := func(kind model.SymbolKind) model.SymbolKind {
		switch kind {
		case model.Constant:
			return model.Variable
		case model.Method:
			return model.Function
		}
		return kind
	}
	return usage(j.old.Kind) != usage(j.current.Kind)
}

func withArticle(kind model.SymbolKind) string {
	switch kind {
	case model.TypeAlias:
		return "a type alias"
	case model.Interface, model.Enum, model.Impl, model.Alias:
		return "an " + kind.String()
	}
	return "a " + kind.String()
}

// alias checks that a name still stands for the same thing, which may now be declared under that name.
func (j *judge) alias() {
	meaning := j.current.Type
	switch {
	case j.old.Kind == model.Alias:
		meaning = j.resolve(j.current.Name)
		if target := j.resolve(j.spelling(Identity{j.old.Type, ClassOf(j.firstNamed(j.old.Type))})); target == meaning {
			return
		}
	case j.current.Kind == model.TypeAlias:
		j.typeParams()
		j.terms()
	default:
		meaning = j.resolve(j.current.Name)
		if args := ownArguments(j.old); args != nil {
			meaning += "<" + strings.Join(args, ", ") + ">"
		}
	}
	switch {
	case j.same(j.old.Type, meaning):
	case !j.current.IsAlias():
		j.add(Breaking, "it stood for `%s`, and is now %s of its own", readable(j.old, j.old.Type), withArticle(j.current.Kind))
	default:
		j.addChange(Breaking, "what it stands for", j.old.Type, meaning)
	}
}

// firstNamed returns the old entry with a name that is no impl, or else the entry that is being judged.
func (j *judge) firstNamed(name string) *listing.Entry {
	for _, e := range j.before.Named(name) {
		if e.Kind != model.Impl {
			return e
		}
	}
	return j.old
}

func (j *judge) typeParams() {
	old, current := j.old.TypeParams, j.current.TypeParams
	switch {
	case len(current) < len(old), slices.Contains(current[len(old):], ""):
		j.add(Breaking, "it had %s, and now has %d", counted(len(old), "type parameter"), len(current))
		return
	case len(current) > len(old):
		j.add(j.unlessImplemented(), "it has a new type parameter with a default")
	}
	for index, fallback := range old {
		part := fmt.Sprintf("the default of type parameter %d", index+1)
		switch {
		case fallback == "" && current[index] == "":
		case fallback == "":
			j.add(Compatible, "type parameter %d now has a default", index+1)
		case current[index] == "":
			j.add(Breaking, "type parameter %d no longer has a default", index+1)
		case !j.same(fallback, current[index]):
			j.addChange(Breaking, part, fallback, current[index])
		}
	}
	j.bounds()
}

func (j *judge) bounds() {
	for _, bound := range j.current.Bounds {
		if !slices.ContainsFunc(j.old.Bounds, func(old string) bool { return j.implies(old, bound) }) && !j.isOnNewParam(bound) {
			j.add(Breaking, "it has the new bound `%s`", readable(j.current, bound))
		}
	}
	for _, bound := range j.old.Bounds {
		if !slices.ContainsFunc(j.current.Bounds, func(current string) bool { return j.same(bound, current) }) {
			j.add(Compatible, "it no longer has the bound `%s`", readable(j.old, bound))
		}
	}
}

// implies reports whether whatever met an old bound meets a new one: the same, or a base of it.
func (j *judge) implies(old, current string) bool {
	oldSubject, oldLimit, _ := strings.Cut(old, ": ")
	subject, limit, _ := strings.Cut(current, ": ")
	if !j.same(oldSubject, subject) {
		return false
	}
	name, args := listing.Instance(j.Type(oldLimit))
	isBase := func(above ancestor) bool { return listing.Instantiate(above.text, args) == limit }
	return j.same(oldLimit, limit) || slices.ContainsFunc(j.ancestors(name), isBase)
}

func (j *judge) isOnNewParam(bound string) bool {
	for position := len(j.old.TypeParams); position < len(j.current.TypeParams); position++ {
		if strings.HasPrefix(bound, fmt.Sprintf("%s%d: ", j.current.TypeParamMark(), position)) {
			return true
		}
	}
	return false
}

// unlessImplemented returns the verdict on a change that callers can live with, and those that declare the signature too cannot.
// Where types conform by their members, an implementer is judged as a caller is.
func (j *judge) unlessImplemented() Verdict {
	owner := ownerIn(j.before, j.old, j.within)
	isExtension := j.current.Symbol != nil && j.current.Symbol.Is(model.Extension)
	if j.old.Kind.IsCallable() && owner != nil && owner.Kind == model.Interface && !owner.Can(listing.CanStructural) && !isExtension {
		return Breaking
	}
	return Compatible
}

// isLoosened reports whether a pointer or a reference has only stopped asking for the right to write.
func (j *judge) isLoosened(old, current string) bool {
	for _, mark := range [...]string{"&", "*"} {
		if target, wasMutable := strings.CutPrefix(old, mark+"mut "); wasMutable {
			return j.same(mark+target, current)
		}
	}
	return false
}

func (j *judge) receiver() {
	old, current := j.old.Receiver, j.current.Receiver
	switch {
	case j.same(old, current):
	case old == "" && j.current.Can(listing.CanDetach):
		j.add(j.unlessImplemented(), "it can now be called on a value too")
	case old == "":
		j.add(Breaking, "it now has to be called on a value")
	case current == "":
		j.add(Breaking, "it is now called on its type, and has no receiver")
	case j.old.Kind != model.Impl && j.isLoosened(old, current):
		j.addChange(j.unlessImplemented(), "its receiver", old, current)
	default:
		j.addChange(Breaking, "its receiver", old, current)
	}
}

func (j *judge) params() {
	old, current := j.old.Params, j.current.Params
	keepsPlaces := len(current) >= len(old)
	changed := 0
	for index := range min(len(old), len(current)) {
		if !j.same(old[index].Type, current[index].Type) || old[index].Name != "" && old[index].Name != current[index].Name {
			changed++
		}
	}
	switch {
	case changed > 1 && j.isPermutation():
		j.reordering()
		return
	case !keepsPlaces, changed > 0 && len(current) > len(old):
		j.add(Breaking, "its parameters were `%s`, and are now `%s`", readableParams(j.old), readableParams(j.current))
		return
	case changed == 0 && j.evidence.IsReordered != nil && j.evidence.IsReordered(j.old, j.current):
		j.add(Behavior, "parameters of one type have changed places, so old calls pass them the wrong way round")
	}
	for index, param := range current {
		switch {
		case index < len(old):
			j.param(index, old[index], param)
		case param.Optional:
			j.add(j.unlessImplemented(), "it has a new parameter with a default")
		case param.Variadic:
			j.add(j.unlessImplemented(), "it now takes any number of further arguments")
		default:
			j.add(Breaking, "it has a new parameter of type `%s`, with no default", readable(j.current, param.Type))
		}
	}
}

// isPermutation reports whether the parameters are the old ones in some order.
func (j *judge) isPermutation() bool {
	rest := slices.Clone(j.current.Params)
	for _, old := range j.old.Params {
		index := slices.IndexFunc(rest, func(param listing.Param) bool { return param.Name == old.Name && j.same(old.Type, param.Type) })
		if index < 0 {
			return false
		}
		rest = slices.Delete(rest, index, index+1)
	}
	return len(rest) == 0
}

func (j *judge) reordering() {
	was, is := readableParams(j.old), readableParams(j.current)
	if !j.old.Generated {
		j.add(Breaking, "its parameters are in another order: they were `%s`, and are now `%s`", was, is)
		return
	}
	verdict := Breaking
	if slices.EqualFunc(j.old.Params, j.current.Params, func(a, b listing.Param) bool { return j.same(a.Type, b.Type) && a.Optional == b.Optional }) {
		verdict = Behavior
	}
	j.add(verdict, "a call of the type fills its fields in another order: it took `%s`, and now takes `%s`", was, is)
}

func (j *judge) param(index int, old, current listing.Param) {
	part := func() string {
		if old.Name != "" {
			return "the parameter `" + old.Name + "`"
		}
		return fmt.Sprintf("parameter %d", index+1)
	}
	switch {
	case j.same(old.Type, current.Type):
	case j.old.Kind != model.Case && j.isLoosened(old.Type, current.Type):
		j.addChange(j.unlessImplemented(), part(), old.Type, current.Type)
	default:
		j.addChange(Breaking, part(), old.Type, current.Type)
	}
	switch {
	case old.Implicit != current.Implicit:
		j.add(Breaking, "%s was %s, and is now %s", part(), passing(old), passing(current))
	case old.Variadic != current.Variadic:
		j.add(Breaking, "%s took %s, and now takes %s", part(), arity(old), arity(current))
	case old.Name != "" && old.Name != current.Name && current.Name == "":
		j.add(Breaking, "%s no longer has a name", part())
	case old.Name != "" && old.Name != current.Name:
		j.add(Breaking, "%s is now `%s`, and clients can use its name", part(), current.Name)
	}
	switch {
	case old.Optional && !current.Optional:
		j.add(Breaking, "%s no longer has a default", part())
	case !old.Optional && current.Optional:
		j.add(Compatible, "%s now has a default", part())
	}
}

func passing(param listing.Param) string {
	if param.Implicit {
		return "implicit"
	}
	return "an argument"
}

func arity(param listing.Param) string {
	if param.Variadic {
		return "any number of arguments"
	}
	return "one argument"
}

func (j *judge) result() {
	switch {
	case j.same(j.old.Type, j.current.Type):
	case j.old.Kind.IsCallable():
		j.addChange(Breaking, "its result", j.old.Type, j.current.Type)
	default:
		j.addChange(Breaking, "its type", j.old.Type, j.current.Type)
	}
}

func (j *judge) bases() {
	for _, base := range j.old.Bases {
		rest := j.within
		for _, above := range j.ancestors(j.current.Name) {
			if j.same(base, above.text) {
				rest = rest.And(above.condition.Not())
			}
		}
		if rest.Possible() {
			j.add(Breaking, "it no longer has the base `%s`", readable(j.old, base))
		}
	}
	for _, base := range j.current.Bases {
		switch {
		case slices.ContainsFunc(j.old.Bases, func(old string) bool { return j.same(old, base) }):
		case j.old.Kind == model.Interface && j.asksMoreOfImplementers(base):
			j.add(Breaking, "it has the new base `%s`, which its implementers have to implement too", readable(j.current, base))
		default:
			j.add(Compatible, "it has the new base `%s`", readable(j.current, base))
		}
	}
}

// asksMoreOfImplementers reports whether the implementers of an interface lack something for a base that it has gained.
// Where they conform by their members, a base that only holds the members that they had asks for nothing.
func (j *judge) asksMoreOfImplementers(base string) bool {
	if !j.old.Can(listing.CanStructural) {
		return true
	}
	name, _ := listing.Instance(base)
	bases := []string{name}
	for _, above := range j.ancestors(name) {
		name, _ := listing.Instance(above.text)
		bases = append(bases, name)
	}
	for _, name := range bases {
		if slices.ContainsFunc(j.old.Bases, func(old string) bool { return j.Name(strings.Split(old, "<")[0]) == name }) {
			continue
		}
		for _, member := range j.after.Members(name) {
			_, last := j.after.Split(member.Name)
			if member.Must(listing.MustImplement) && j.before.Named(j.before.Join(j.old.Name, last)) == nil {
				return true
			}
		}
	}
	return false
}

func (j *judge) terms() {
	for _, right := range j.old.Rights {
		if !j.current.Can(right) && j.counts(right) {
			j.add(Breaking, "it can no longer %s", describeRight(right))
		}
	}
	for _, right := range j.current.Rights {
		if !j.old.Can(right) && j.counts(right) {
			j.add(Compatible, "it can now %s", describeRight(right))
		}
	}
	for _, duty := range j.current.Duties {
		if !j.old.Must(duty) && j.binds(duty) {
			j.add(Breaking, "now %s", describeDuty(duty))
		}
	}
	for _, duty := range j.old.Duties {
		if !j.current.Must(duty) && j.binds(duty) {
			j.add(Compatible, "it is no longer so that %s", describeDuty(duty))
		}
	}
}

// counts reports whether the loss or the gain of a right is a change of its own.
func (j *judge) counts(right string) bool {
	switch right {
	case listing.CanPositional: // the constructor that a type gets from its fields has an entry of its own
		return false
	case listing.CanDetach: // it takes the type's name, and a static method differs in its receiver
		return !j.old.Hidden && j.old.Receiver != "" && j.current.Receiver != ""
	}
	return true
}

// binds reports whether an old client can be under a duty. None gives a field of a type that it could not write as a literal.
func (j *judge) binds(duty string) bool {
	if duty != listing.MustGive {
		return true
	}
	owner := ownerIn(j.before, j.old, j.within)
	return owner != nil && owner.Can(listing.CanLiteral)
}

func (j *judge) values() {
	switch old, current := j.old.Value, j.current.Value; {
	case old == current:
	case old == "" || current == "":
		j.add(Behavior, "its value is worked out in another way")
	default:
		j.add(Behavior, "its value was `%s`, and is now `%s`", old, current)
	}
	switch old, current := j.old.Layout, j.current.Layout; {
	case j.same(old, current):
	case old == "" || current == "":
		j.add(Behavior, "its layout is fixed in only one of the releases, as `%s`", readable(j.current, old+current))
	default:
		j.addChange(Behavior, "its layout", old, current)
	}
}

// standing compares who can name the two, and whether they should.
func (j *judge) standing() {
	owner := ownerIn(j.before, j.old, j.within)
	switch {
	case owner != nil && !j.old.Kind.IsType(), j.old.Hidden == j.current.Hidden:
	case j.current.Hidden:
		j.add(Breaking, "it is no longer public, though the API still hands out its values")
	default:
		j.add(Compatible, "it is now public")
	}
	if j.current.Deprecated && !j.old.Deprecated {
		j.add(Compatible, "it is deprecated")
	}
}

func (j *judge) inheritance(base string) {
	owner := ownerIn(j.before, j.old, j.within)
	isInLiterals := j.old.Kind == model.Field && owner != nil && owner.Can(listing.CanLiteral) && !owner.Can(listing.CanPositional)
	if isInLiterals {
		j.add(Breaking, "it has moved to the base `%s`, which a literal gives as a whole", listing.Path(base))
	} else {
		j.add(Compatible, "it is now inherited from `%s`", listing.Path(base))
	}
}
