package check

import (
	"ex/compiler/model"
	"ex/compiler/syntax"
)

// A conversion is a value that is used as a type. It waits for the end of inference, as does an instance.
type conversion struct {
	value syntax.Node
	to    *model.Type
}

// An instance is a name of something generic, with its type arguments.
type instance struct {
	name syntax.Node
	args []*model.Type
}

// noteConversion notes that an expression that has been checked is used as a type. For a block that is its last value.
func (c *checker) noteConversion(value syntax.Node, to *model.Type) {
	value = lastValue(value.Unparen())
	from := c.record.TypeOf(value)
	if from == nil || from == to || from == c.never || value.Kind() == syntax.KindAssign {
		return
	}
	c.conversions = append(c.conversions, conversion{value, to})
}

func (c *checker) noteInstance(name syntax.Node, args []*model.Type) {
	if len(args) > 0 {
		c.instances = append(c.instances, instance{name, args})
	}
}

// recordInferred records the conversions and the type arguments, once every inference variable is solved.
func (c *checker) recordInferred() {
	for _, each := range c.conversions {
		c.record.SetConversion(each.value, model.Conversion{To: c.resolve(each.to)})
	}
	for _, each := range c.instances {
		args := make([]*model.Type, len(each.args))
		for index, arg := range each.args {
			args[index] = c.resolve(arg)
		}
		c.record.SetTypeArgs(each.name, args)
	}
}

// noteWidening notes the conversion of the Int among two operands, if the other is a Float.
func (c *checker) noteWidening(leftNode, rightNode syntax.Node, left, right *model.Type) {
	switch {
	case left == c.integer && right == c.float:
		c.noteConversion(leftNode, c.float)
	case left == c.float && right == c.integer:
		c.noteConversion(rightNode, c.float)
	}
}
