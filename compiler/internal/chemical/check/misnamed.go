package check

import (
	"slices"

	"ex/compiler/diag"
	"ex/compiler/model"
	"ex/compiler/syntax"
)

// When the compiler makes an instance of generic code, it finds a case's parameter again by the name of the pattern's
// variable. Any other name is an error then, and none in code of which there is no instance.

// A misnamed variable is one in a generic function's pattern that is not named after a parameter of its case.
type misnamed struct {
	param    *model.Symbol
	variable syntax.Node
}

// An instantiation is a call that makes an instance of a generic function, or of a generic type's method.
type instantiation struct {
	function *model.Symbol
	callee   syntax.Node
}

func (c *checker) noteMisnamed(variable syntax.Node, param *model.Symbol) {
	if f := c.function; f != nil && f.symbol != nil && !c.suppressDiagnostics {
		notes := c.notes()
		notes.misnamed = append(notes.misnamed, misnamed{param, variable})
	}
}

func (c *checker) noteInstantiation(callee syntax.Node, function *model.Symbol) {
	in := entityOf(function).scope
	makesInstance := in != nil && in.generic && !c.scope.generic
	if makesInstance && !c.suppressDiagnostics && !function.Is(model.Local) {
		notes := c.notes()
		notes.instantiations = append(notes.instantiations, instantiation{function, callee})
	}
}

// instantiationCount returns how many instantiations the current code has noted.
func (c *checker) instantiationCount() int {
	if notes := notesIn(c.record().Notes()); notes != nil {
		return len(notes.instantiations)
	}
	return 0
}

// checkInstancesLater leaves for the bodies the instantiations that a global's value has added to an outline's first ones.
func (c *checker) checkInstancesLater(global *model.Symbol, first int) {
	if c.taskRecorder != nil || c.instantiationCount() == first {
		return
	}
	notes := c.notes()
	if notes.ofGlobals == nil {
		notes.ofGlobals = map[*model.Symbol][]instantiation{}
	}
	notes.ofGlobals[global] = slices.Clone(notes.instantiations[first:])
	notes.instantiations = notes.instantiations[:first]
	c.later(instancesTask, syntax.Node{Tree: c.file.Tree}, global)
}

// reportMisnamed reports the misnamed variables of the functions that the calls make instances of.
// That checks their bodies, which are generic and so note no instantiation in turn.
func (c *checker) reportMisnamed(calls []instantiation) {
	for _, call := range calls {
		body := call.function.Node().Body()
		if !body.Exists() {
			continue
		}
		for _, notes := range entityOf(call.function).scope.file.analysis.Notes(body) {
			for _, each := range notesIn(notes).misnamed {
				c.record().Report(diag.New(BadPattern, each.variable.Span(),
					"in generic code, `%s` has to be named `%s`", each.variable.Text(), each.param.Name).
					Because("the compiler finds the case's parameter by this name when it makes an instance").
					Fix("rename the variable to `%s`", each.param.Name).See(call.callee.Span(), "an instance is made here"))
			}
		}
	}
}
