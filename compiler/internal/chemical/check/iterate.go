package check

import (
	"slices"

	"ex/compiler/internal/kw"
	"ex/compiler/internal/repr"
	"ex/compiler/model"
	"ex/compiler/syntax"
)

// loopVariables declares the element and the index of a for-in loop.
func (c *checker) loopVariables(n syntax.Node) {
	element := n.Pattern()
	t := c.elementType(n)
	if element.Has(syntax.FlagReference) {
		t = c.referenceTo(t, element.Has(syntax.FlagMutable))
	}
	c.declareLocal(c.newLocal(model.Variable, element, element.Name(), t), inLoop)
	if index := n.Index(); index.Exists() {
		c.declareLocal(c.newLocal(model.Variable, index, index.Name(), primitives[kw.U32]), ordinary)
	}
}

func (c *checker) elementType(loop syntax.Node) *model.Type {
	value := loop.Value()
	given := c.expr(value, nil)
	t := referent(given)
	switch {
	case t == nil:
		return nil
	case t.Kind() == model.ArrayType || t.Kind() == model.SliceType:
		if t.Kind() == model.ArrayType && !hasLength(t) && !c.hasInitialLength(value) {
			c.errorf(NotIterable, value, "the length of this array is not known")
		}
		return t.Elem()
	case t.Kind() != model.NamedType:
	default:
		if result, found := c.iteration(loop, t, "Linear"); found {
			c.implyInterpretedFields(value, t)
			return elemOf(result)
		}
		if chunk, found := c.iteration(loop, t, "Chunked"); found {
			chunk = chunk.Underlying()
			if chunk == nil || len(chunk.Args()) == 0 {
				return nil
			}
			return chunk.Args()[0]
		}
		if result, found := c.iteration(loop, t, "Iterable"); found {
			if loop.Has(syntax.FlagReversed) {
				if _, found := c.iteration(loop, t, "ReversibleIterable"); !found {
					c.errorf(NotIterable, value, "`%s` cannot be iterated in reverse", FormatType(given))
				}
			}
			return elemOf(result)
		}
		if c.mayHaveUnreadImpl(t.Symbol()) {
			return nil
		}
	}
	c.errorf(NotIterable, value, "`%s` cannot be iterated", FormatType(given))
	return nil
}

// hasInitialLength reports whether an array is a variable that gets its length from its value.
func (c *checker) hasInitialLength(array syntax.Node) bool {
	symbol := c.symbolOf(array)
	return symbol != nil && symbol.File != nil && symbol.Node().Value().Kind() == syntax.KindArrayLit
}

// iterationMethods has the methods of each interface of core::iterable, first the one that gives the elements.
var iterationMethods = map[string][]string{
	"Linear":             {"data", "size"},
	"Chunked":            {"current_chunk", "begin_chunks", "valid_chunk", "next_chunk"},
	"Iterable":           {"current", "begin", "valid", "next"},
	"ReversibleIterable": {"rbegin", "previous", "count"},
}

func isIterationMethod(name string) bool {
	for _, methods := range iterationMethods {
		if slices.Contains(methods, name) {
			return true
		}
	}
	return false
}

// iteration records a loop's calls to the methods of an interface of core::iterable, and returns the first one's result.
func (c *checker) iteration(loop syntax.Node, t *model.Type, interfaceName string) (result *model.Type, found bool) {
	for i, name := range iterationMethods[interfaceName] {
		method, methodType := c.coreMethod(t, interfaceName, name)
		if i == 0 {
			if method == nil {
				return nil, false
			}
			result = elemOf(methodType)
		}
		c.imply(loop.Value(), method, model.Call)
	}
	return result, true
}

func elemOf(t *model.Type) *model.Type {
	t = t.Underlying()
	if t == nil {
		return nil
	}
	return repr.Of(t).Elem
}
