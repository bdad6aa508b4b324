package analysis

import (
	"cmp"
	"go/constant"
	"slices"
	"sync"

	"ex/compiler/model"
	"ex/compiler/syntax"
)

// typeFacts are what is kept only for those who ask about types.
type typeFacts struct {
	table typeTable
	// scattered are the types of the nodes that the table does not reach: those of the signatures between bodies.
	scattered sparse[*model.Type]
	// conversions also has values that turn out to have the type already.
	conversions sparse[model.Conversion]
	typeArgs    sparse[[]*model.Type]
}

func (f *typeFacts) typeOf(node syntax.NodeID) *model.Type {
	if slot := f.table.slot(node); slot != nil {
		return *slot
	}
	return f.scattered.get(node)
}

// A sparse table has a fact for some nodes. It is filled first and read afterwards. The last fact for a node counts.
type sparse[Fact any] struct {
	entries  []sparseEntry[Fact]
	sortOnce sync.Once
}

type sparseEntry[Fact any] struct {
	node syntax.NodeID
	fact Fact
}

func (s *sparse[Fact]) set(node syntax.NodeID, fact Fact) {
	s.entries = append(s.entries, sparseEntry[Fact]{node, fact})
}

// get returns the zero Fact for a node that has none.
func (s *sparse[Fact]) get(node syntax.NodeID) (fact Fact) {
	s.sortOnce.Do(func() {
		slices.Reverse(s.entries) // so that the last one recorded for a node is found
		slices.SortStableFunc(s.entries, func(a, b sparseEntry[Fact]) int { return cmp.Compare(a.node, b.node) })
	})
	index, found := slices.BinarySearchFunc(s.entries, node, func(e sparseEntry[Fact], id syntax.NodeID) int { return cmp.Compare(e.node, id) })
	if found {
		fact = s.entries[index].fact
	}
	return fact
}

// KeepsTypes reports whether anyone has asked about the types of the code that is being checked.
// If not, SetConversion and SetTypeArgs do nothing, and a checker need not work out what to give them.
func (r *Recorder) KeepsTypes() bool { return r.types != nil }

// SetConversion records the type that an expression's value is used as, which may be the one that it has.
func (r *Recorder) SetConversion(value syntax.Node, conversion model.Conversion) {
	if r.KeepsTypes() && conversion.To != nil {
		r.types.conversions.set(value.Unparen().ID, conversion)
	}
}

// SetTypeArgs records the arguments with which a name, or the name at the end of a path, is used.
func (r *Recorder) SetTypeArgs(name syntax.Node, args []*model.Type) {
	if r.KeepsTypes() && len(args) > 0 {
		r.types.typeArgs.set(nameOf(name.Unparen()).ID, slices.Clip(args))
	}
}

// typesAround returns the facts of the body that holds a node, or else those of the outline.
func (f *File) typesAround(node syntax.Node) *typeFacts {
	if body := f.bodyAround(node, typed); body != nil {
		return body.types
	}
	return &f.outlineTypes
}

// ConversionOf implements [model.File.ConversionOf].
func (f *File) ConversionOf(node syntax.Node) (model.Conversion, bool) {
	from := f.TypeOf(node)
	if from.Underlying() == nil {
		return model.Conversion{}, false
	}
	conversion := f.typesAround(node).conversions.get(node.ID)
	if conversion.To.Underlying() == nil || conversion.To.Identical(from) {
		return model.Conversion{}, false
	}
	return conversion, true
}

// TypeArgsOf implements [model.File.TypeArgsOf].
func (f *File) TypeArgsOf(node syntax.Node) []*model.Type {
	if !node.Exists() {
		return nil
	}
	name := nameOf(node)
	return f.typesAround(name).typeArgs.get(name.ID)
}

// ConstantOf implements [model.File.ConstantOf].
func (f *File) ConstantOf(node syntax.Node) constant.Value {
	p := f.Unit.program.Load()
	return p.constants.Value(p.request.Analyzer.ConstantRules(), f.Model, node)
}

// A macro is in the middle of a check, when none of these is settled.

func (recordedSoFar) ConversionOf(syntax.Node) (model.Conversion, bool) {
	return model.Conversion{}, false
}

func (recordedSoFar) TypeArgsOf(syntax.Node) []*model.Type { return nil }

func (recordedSoFar) ConstantOf(syntax.Node) constant.Value { return nil }
