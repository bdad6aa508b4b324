package check

import (
	"slices"
	"sync"

	"ex/compiler/model"
	"ex/compiler/syntax"
)

// A registry holds what modules add to types and namespaces from outside: extension methods, impls, and
// members of another module's namespace. Keeping them here leaves every module's own analysis unchanged
// by its importers. A module sees the additions of the modules that it depends on.
type registry struct {
	mutex     sync.RWMutex
	additions map[slot][]*model.Symbol
}

// A slot is a name in an owner.
type slot struct {
	owner *model.Symbol
	name  syntax.Name
	kind  slotKind
}

type slotKind uint32

const (
	addedMember     slotKind = iota // an extension method, or a member of a namespace
	implMethod                      // of an impl for the owner
	pointerMethod                   // of an impl for a pointer to it
	referenceMethod                 // of an impl for a reference to it
	implFor                         // an impl for the owner, both without a name and under that of its interface
	negativeImplFor                 // an `impl !I` for the owner, under the name of I
	interfaceMember                 // a method that an interface gives its implementers; no owner
	pointerInstance                 // an instance of the owner that a signature has, with a pointer to the name as an argument
	implOf                          // an impl of the owner, a static interface; no name
)

type addition struct {
	slot   slot
	symbol *model.Symbol
}

func (r *registry) add(a addition) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.additions == nil {
		r.additions = map[slot][]*model.Symbol{}
	}
	symbols := r.additions[a.slot]
	at := len(symbols)
	for at > 0 && symbols[at-1].File.Module.Index > a.symbol.File.Module.Index {
		at--
		symbols = slices.Clip(symbols) // others may be reading them
	}
	r.additions[a.slot] = slices.Insert(symbols, at, a.symbol)
}

func (r *registry) get(in slot) []*model.Symbol {
	r.mutex.RLock()
	defer r.mutex.RUnlock()
	return r.additions[in]
}

// restore adds what a module added in an earlier analysis.
func (r *registry) restore(u *unit) {
	for _, a := range u.additions {
		r.add(a)
	}
}

func (c *checker) add(to slot, symbol *model.Symbol) {
	c.file.unit.additions = append(c.file.unit.additions, addition{to, symbol})
	c.registry.add(addition{to, symbol})
}

// candidates returns a slot's symbols in the order of the graph: those that the current module sees, and maybe more.
func (c *checker) candidates(in slot) []*model.Symbol {
	u := c.file.unit
	if !u.outlined || in.owner == nil {
		return c.registry.get(in)
	}
	// All that an outlined module can see has been added, and a lock that every goroutine takes is slow.
	cached := &c.additions[(int(in.owner.Word)*31+int(in.name)*7+int(in.kind))%len(c.additions)]
	if cached.in != u || cached.slot != in {
		*cached = cachedAdditions{u, in, c.registry.get(in)}
	}
	return cached.symbols
}

type cachedAdditions struct {
	in      *unit
	slot    slot
	symbols []*model.Symbol
}

func (c *checker) reaches(symbol *model.Symbol) bool {
	return c.file.unit.dependsOn(symbol.File.Module.Index)
}

// added returns the first of a slot's symbols, in the order of the graph, that the current module sees.
func (c *checker) added(in slot) *model.Symbol {
	for _, symbol := range c.candidates(in) {
		if c.reaches(symbol) {
			return symbol
		}
	}
	return nil
}
