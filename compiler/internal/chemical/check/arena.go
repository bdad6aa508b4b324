package check

import (
	"ex/compiler/internal/repr"
	"ex/compiler/model"
)

// An arena makes what a checker needs by the thousand, and keeps as long as the program.
type arena struct {
	symbols     slab[model.Symbol]
	entities    slab[entity]
	signatures  slab[model.Type]
	symbolLists slab[*model.Symbol]
	typeLists   slab[*model.Type]
	// indirect has the latest pointer and reference types. A few, such as *char, make up most.
	indirect [256]*model.Type
}

// A slab is items that are allocated ahead. Each batch is twice the last, so that a small program wastes little.
type slab[Item any] struct {
	free  []Item
	batch int
}

const maxBatch = 255 // with the allocator's header, this fills a size class

func (s *slab[Item]) one() *Item { return &s.some(1)[0] }

func (s *slab[Item]) some(count int) []Item {
	if len(s.free) < count {
		s.batch = min(2*s.batch+15, maxBatch)
		s.free = make([]Item, max(s.batch, count))
	}
	items := s.free[:count:count]
	s.free = s.free[count:]
	return items
}

func (a *arena) pointerTo(t *model.Type, mutable bool) *model.Type {
	return a.indirection(model.PointerType, t, mutable)
}

func (a *arena) referenceTo(t *model.Type, mutable bool) *model.Type {
	return a.indirection(model.ReferenceType, t, mutable)
}

func (a *arena) indirection(kind model.TypeKind, to *model.Type, mutable bool) *model.Type {
	hash := 2 * uint8(kind)
	if mutable {
		hash++
	}
	if to != nil && to.Symbol() != nil {
		hash += 4 * (repr.Of(to).Detail + uint8(to.Symbol().Word))
	}
	if known := a.indirect[hash]; known == nil || known.Elem() != to || known.Kind() != kind || known.IsMutable() != mutable {
		a.indirect[hash] = repr.NewType(repr.Type{Kind: kind, Elem: to, Mutable: mutable})
	}
	return a.indirect[hash]
}

func (a *arena) typesOf(symbols []*model.Symbol) []*model.Type {
	if len(symbols) == 0 {
		return nil
	}
	types := a.typeLists.some(len(symbols))
	for i, symbol := range symbols {
		types[i] = symbol.Type
	}
	return types
}

func (a *arena) attachEntity(symbol *model.Symbol, in *scope) *entity {
	e := a.entities.one()
	e.attach(symbol, in)
	return e
}
