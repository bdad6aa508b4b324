package check

import (
	"ex/compiler/diag"
	"ex/compiler/model"
	"ex/compiler/syntax"
)

// When the compiler makes an instance of generic code, it finds a case's parameter again by the name of the pattern's
// variable. Any other name is an error then, and none in code of which there is no instance.

// A misnamed variable is one in a generic function's pattern that is not named after a parameter of its case.
type misnamed struct {
	function, param *model.Symbol
	variable        syntax.Node
}

// An instantiation is a call that makes an instance of a generic function, or of a generic type's method.
type instantiation struct {
	function *model.Symbol
	callee   syntax.NodeID
}

func (c *checker) noteMisnamed(variable syntax.Node, param *model.Symbol) {
	if f := c.function; f != nil && f.symbol != nil && !c.mayBeDead {
		c.file.misnamed = append(c.file.misnamed, misnamed{f.symbol, param, variable})
	}
}

func (c *checker) noteInstantiation(callee syntax.Node, function *model.Symbol) {
	if in := entityOf(function).scope; in != nil && in.generic && !c.scope.generic && !c.mayBeDead {
		c.file.instantiations = append(c.file.instantiations, instantiation{function, callee.ID})
	}
}

// reportMisnamed reports the misnamed variables of the functions that the units make instances of.
func (a *analysis) reportMisnamed(units []*unit) {
	faults := map[*model.Symbol][]misnamed{}
	for _, u := range a.Units {
		for _, f := range u.State.(*unit).files {
			for _, each := range f.misnamed {
				faults[each.function] = append(faults[each.function], each)
			}
		}
	}
	for _, u := range units {
		for _, f := range u.files {
			for _, call := range f.instantiations {
				for _, each := range faults[call.function] {
					f.record.Report(diag.New(BadPattern, each.variable.Span(), "in generic code, `%s` has to be named `%s`", each.variable.Text(), each.param.Name).
						Because("the compiler finds the case's parameter by this name when it makes an instance").
						Fix("rename the variable to `%s`", each.param.Name).See(f.Tree.Node(call.callee).Span(), "an instance is made here"))
				}
			}
			f.instantiations = nil
		}
	}
}
