package loading

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"ex/compiler/module"
)

// IDs gives a module one ID in all the graphs of a target, though each may have other modules of its name:
//
//	import "./a"             // module util: util, on Windows too
//	import "./b" if windows  // module util: util-2
//
// It is safe for concurrent use.
type IDs struct {
	mutex sync.Mutex
	given map[moduleIdentity]string
	// counts has how many modules have each plain ID, in lower case.
	counts map[string]int
}

// A moduleIdentity tells a module from all others in any graph.
type moduleIdentity struct {
	name, manifest, dir string
	// occurrence tells apart modules of one graph that are alike in the rest, as a script can make them.
	occurrence int
}

// NewIDs returns the IDs that go with those of a first graph's modules.
func NewIDs(first []*module.Module) *IDs {
	ids := &IDs{given: map[moduleIdentity]string{}, counts: map[string]int{}}
	ids.each(first, func(*module.Module, string) {})
	return ids
}

// Assign gives each module of a graph its ID.
func (ids *IDs) Assign(modules []*module.Module) {
	ids.each(modules, func(m *module.Module, id string) { m.ID = id })
}

// each visits the modules with their IDs. It starts with the importers, which thus keep the plain name.
func (ids *IDs) each(modules []*module.Module, visit func(m *module.Module, id string)) {
	ids.mutex.Lock()
	defer ids.mutex.Unlock()
	occurrences := map[moduleIdentity]int{}
	for _, m := range slices.Backward(modules) {
		identity := moduleIdentity{name: m.Name, manifest: m.Manifest, dir: m.Dir}
		occurrences[identity]++
		identity.occurrence = occurrences[identity]
		if ids.given[identity] == "" {
			ids.given[identity] = ids.next(m.Name)
		}
		visit(m, ids.given[identity])
	}
}

// next returns an ID that no module has, also where case does not count.
func (ids *IDs) next(name string) string {
	id := plainID(name)
	folded := strings.ToLower(id)
	ids.counts[folded]++
	if ids.counts[folded] > 1 {
		id += "-" + strconv.Itoa(ids.counts[folded])
	}
	return id
}

// plainID makes a name fit for a folder.
func plainID(name string) string {
	fit := func(r rune) rune {
		switch {
		case r == '.' || unicode.In(r, unicode.L, unicode.N, unicode.M):
			return r
		case r == '/':
			return '.'
		}
		return '_'
	}
	return cmp.Or(strings.Trim(strings.Map(fit, name), "."), "_")
}
