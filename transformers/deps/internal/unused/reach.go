package unused

// A vertex is something that can be in use.
type vertex struct {
	reached bool
	// links wait for the vertex to be reached.
	links []link
}

// vertices has a vertex for each key that has been asked for.
type vertices[K comparable] map[K]*vertex

func (v vertices[K]) of(key K) *vertex {
	if v[key] == nil {
		v[key] = new(vertex)
	}
	return v[key]
}

// A link leads to a vertex once a second one is reached as well.
type link struct{ also, to *vertex }

// A reachability spreads use through a graph while it is built.
type reachability struct {
	// root is always reached. It stands for all that is outside the target, too.
	root    *vertex
	pending []*vertex
}

func newReachability() reachability { return reachability{root: &vertex{reached: true}} }

// link says that to is used if from is.
func (r *reachability) link(from, to *vertex) { r.linkBoth(from, r.root, to) }

// linkBoth says that to is used if both a and b are.
func (r *reachability) linkBoth(a, b, to *vertex) {
	r.fireOrWait(a, b, to)
	for len(r.pending) > 0 {
		next := r.pending[len(r.pending)-1]
		r.pending = r.pending[:len(r.pending)-1]
		for _, l := range next.links {
			r.fireOrWait(next, l.also, l.to)
		}
		next.links = nil
	}
}

// fireOrWait reaches to if a and b are reached, and otherwise leaves a link with one that is not.
func (r *reachability) fireOrWait(a, b, to *vertex) {
	switch {
	case to.reached:
	case !a.reached:
		a.links = append(a.links, link{b, to})
	case !b.reached:
		b.links = append(b.links, link{a, to})
	default:
		to.reached = true
		r.pending = append(r.pending, to)
	}
}

func (r *reachability) reach(v *vertex) { r.link(r.root, v) }
