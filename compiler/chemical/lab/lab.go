// Package lab evaluates build.lab scripts.
package lab

import (
	"ex/compiler/chemical/plan"
	"ex/compiler/module"
)

// An Evaluator runs the scripts of one target.
type Evaluator struct{}

// A Host gives an evaluator its files.
type Host interface{}

// New returns an evaluator.
func New(Host, module.Request) *Evaluator { return new(Evaluator) }

// Run evaluates the target's script.
func (*Evaluator) Run(*plan.File) { panic("not implemented") }

// Build evaluates an imported script.
func (*Evaluator) Build(*plan.File, *plan.Job) *plan.Module { panic("not implemented") }

// Jobs returns the jobs so far.
func (*Evaluator) Jobs() []*plan.Job { return nil }
