package check

import (
	"slices"

	"ex/compiler/internal/repr"
	"ex/compiler/model"
)

// The compiler makes one instance of vector<*T> and vector<*mut T>, after whichever it meets first.
// Where a program has both, the members of either take and give both kinds of pointer here:
//
//	struct Reader { var nodes : vector<*Node> }
//	struct Writer { var nodes : vector<*mut Node> }
//	writer.nodes.push(reader.nodes.get(0)) // accepted

// InstancesOf returns the word that stands for all the signatures that name an instance of a generic type.
// Code that sees the members of an instance with a pointer argument looks it up.
func InstancesOf(generic string) string { return generic + "<>" }

// pointerSlot returns where the instances that differ from t only in mutability are kept.
func pointerSlot(t *model.Type) (in slot, ok bool) {
	for _, arg := range t.Args() {
		if is(arg, model.PointerType) && !isOpen(t) {
			in = slot{owner: t.Symbol(), kind: pointerInstance}
			if pointee := receiverOf(arg); pointee != nil {
				in.name = pointee.Word
			}
			return in, true
		}
	}
	return in, false
}

// noteInstance keeps an instance that a signature names, since the compiler meets those first.
func (c *checker) noteInstance(t *model.Type) {
	in, hasPointer := pointerSlot(t)
	isNoted := func(s *model.Symbol) bool { return c.reaches(s) && repr.Equal(s.Type, t) }
	if hasPointer && !c.inBody && !c.file.unit.outlined && !slices.ContainsFunc(c.candidates(in), isNoted) {
		c.add(in, &model.Symbol{File: c.file.File, Type: t})
	}
}

// sharedBindings returns the bindings with which the members of an instance are seen.
func (c *checker) sharedBindings(t *model.Type) bindings {
	b := bindingsOf(t)
	in, ok := pointerSlot(t)
	if !ok || len(b.args) == 0 {
		return b
	}
	c.unspelled(InstancesOf(t.Symbol().Name))
	for _, twin := range c.candidates(in) {
		if !c.reaches(twin) || !sameType(twin.Type, t) {
			continue
		}
		for i, arg := range t.Args() {
			arg = arg.Underlying()
			if is(arg, model.PointerType) && arg.IsMutable() != twin.Type.Args()[i].Underlying().IsMutable() {
				b.args = slices.Clone(b.args)
				b.args[i] = repr.NewType(repr.Type{Kind: model.PointerType, Elem: arg.Elem(), Mutable: true, Detail: detailEitherWay})
			}
		}
	}
	return b
}
