package analysis

import (
	"cmp"
	"slices"
	"sort"
	"sync"
	"sync/atomic"

	"ex/compiler/syntax"
)

// A Body is code that is checked by itself once its module is outlined: a function's block, a default value,
// the condition of a compile-time `if`. No two bodies overlap.
type Body struct {
	bodyPlace
	// nested are the tasks for code within this body's, which are done with it.
	nested []int
	// outlined has what the outline has bound in a macro among the declarations. It is nil for other bodies.
	outlined *nameTable

	mutex    sync.Mutex
	progress atomic.Uint32
	facts    facts
	types    *typeFacts
}

// A bodyPlace says where a task's code is.
type bodyPlace struct {
	first, last syntax.TokenID
	// node is absent for a task that has no code of its own. It then stands at the first token of its declaration.
	node, declaration syntax.NodeID
	task              int32
}

// A progress is how far a body has been checked.
type progress uint32

const (
	unchecked progress = iota
	checked
	typed // its types are kept too
)

func (b *Body) reached(wanted progress) bool { return progress(b.progress.Load()) >= wanted }

func (b *Body) extent(file *File) syntax.Node { return file.Tree.Node(b.node) }

// isRepeatable reports whether a second check starts as the first did. That of a macro does not,
// since it would lack the names that the macro has bound in the outline.
func (b *Body) isRepeatable(file *File) bool { return b.extent(file).Kind() != syntax.KindMacro }

// Defer leaves a task of the front end's for later. It records nothing outside code, which may be absent.
// The diagnostics of a task without code count as those of the declaration.
func (f *File) Defer(task int, declaration, code syntax.Node) {
	f.deferred = append(f.deferred, placeOf(task, declaration, code))
}

func placeOf(task int, declaration, code syntax.Node) bodyPlace {
	if code.Exists() {
		return bodyPlace{code.First(), code.Last(), code.ID, declaration.ID, int32(task)}
	}
	return bodyPlace{declaration.First(), declaration.First(), 0, declaration.ID, int32(task)}
}

// newBodies puts tasks in source order, and joins each to any whose code holds its own.
func newBodies(places []bodyPlace) []Body {
	slices.SortFunc(places, func(a, b bodyPlace) int {
		return cmp.Or(cmp.Compare(a.first, b.first), cmp.Compare(b.node, a.node), cmp.Compare(a.task, b.task))
	})
	bodies := make([]Body, 0, len(places))
	for _, place := range places {
		if count := len(bodies); count > 0 && place.first <= bodies[count-1].last {
			bodies[count-1].nested = append(bodies[count-1].nested, int(place.task))
		} else {
			bodies = append(bodies, Body{bodyPlace: place})
		}
	}
	return bodies
}

// bodiesAt returns the bodies that overlap a range of tokens.
func (f *File) bodiesAt(first, last syntax.TokenID) []Body {
	bodies := f.bodies[sort.Search(len(f.bodies), func(i int) bool { return f.bodies[i].last >= first }):]
	return bodies[:sort.Search(len(bodies), func(i int) bool { return bodies[i].first > last })]
}

// demand brings the bodies as far as a question needs, and returns them.
func (f *File) demand(bodies []Body, wanted progress) []Body {
	for index := range bodies {
		if !bodies[index].reached(wanted) {
			f.withWorker(func(w *worker) {
				for rest := index; rest < len(bodies); rest++ {
					w.advance(f, &bodies[rest], wanted)
				}
			})
			break
		}
	}
	return bodies
}

// bodyAround returns the body that holds all of a node, as far as a question needs it, or nil.
func (f *File) bodyAround(node syntax.Node, wanted progress) *Body {
	found := f.bodiesAt(node.First(), node.First())
	if len(found) == 0 || !found[0].extent(f).Contains(node) {
		return nil
	}
	return &f.demand(found, wanted)[0]
}
