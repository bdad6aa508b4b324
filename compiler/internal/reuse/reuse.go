// Package reuse keeps results for related contexts to share: those of other configurations and targets,
// and those of the texts before an edit.
package reuse

import (
	"maps"
	"slices"
	"sync"
)

// A Pool holds the values of one state of the files, and can take over those of the state before it.
// A value that one state does not ask for is gone in the next, so a long run of edits keeps no more than two.
// The zero Pool is empty. It is safe for concurrent use.
type Pool[Key, Value comparable] struct {
	mutex           sync.Mutex
	current, before map[Key][]Value
}

// Next returns the pool for the state after an edit.
func (p *Pool[Key, Value]) Next() *Pool[Key, Value] {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.current == nil { // nothing has been asked of this state
		return &Pool[Key, Value]{before: p.before}
	}
	// A value can lead back to the pool that it was made for. If that kept the state before it, all states would stay alive.
	p.before = nil
	return &Pool[Key, Value]{before: maps.Clone(p.current)}
}

// Find returns a value of a key that fits. The test must not use the pool.
func (p *Pool[Key, Value]) Find(key Key, fits func(Value) bool) (found Value, ok bool) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return p.find(key, fits)
}

func (p *Pool[Key, Value]) find(key Key, fits func(Value) bool) (found Value, ok bool) {
	if index := slices.IndexFunc(p.current[key], fits); index >= 0 {
		return p.current[key][index], true
	}
	if index := slices.IndexFunc(p.before[key], fits); index >= 0 {
		p.add(key, p.before[key][index])
		return p.before[key][index], true
	}
	return found, false
}

// All returns each value once, in no fixed order.
func (p *Pool[Key, Value]) All() []Value {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	all := make([]Value, 0, len(p.current))
	for _, values := range p.current {
		all = append(all, values...)
	}
	for key, values := range p.before {
		for _, value := range values {
			if !slices.Contains(p.current[key], value) {
				all = append(all, value)
			}
		}
	}
	return all
}

// Remove drops a value.
func (p *Pool[Key, Value]) Remove(key Key, value Value) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if values, found := p.current[key]; found {
		p.current[key] = slices.DeleteFunc(slices.Clone(values), func(other Value) bool { return other == value })
	}
}

// Add keeps a value.
func (p *Pool[Key, Value]) Add(key Key, value Value) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.add(key, value)
}

func (p *Pool[Key, Value]) add(key Key, value Value) {
	if p.current == nil {
		p.current = map[Key][]Value{}
	}
	p.current[key] = append(slices.Clip(p.current[key]), value) // the next pool may have the old list
}

// Intern returns the value of a key that fits, or else keeps and returns the given one.
func (p *Pool[Key, Value]) Intern(key Key, value Value, fits func(Value) bool) Value {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if found, ok := p.find(key, fits); ok {
		return found
	}
	p.add(key, value)
	return value
}
