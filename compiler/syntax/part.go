package syntax

// A part is the role of a child in its parent. [Node] has a method for each.
type part uint8

const (
	partArgs part = iota
	partAnnotations
	partName
	partTypeParams
	partReceiver
	partParams
	partResult
	partWhere
	partEffects
	partBody
	partType
	partValue
	partBases
	partTarget
	partBounds
	partItems
	partAlias
	partCondition
	partThen
	partElse
	partInit
	partStep
	partPattern
	partIndex
	partLength
	partOperand
	partLeft
	partRight
	partCaptures

	partCount
)

// slots gives each part's place among a node's children, counted from 1, and 0 for a part that its kind lacks.
var slots = func() (table [256][maxParts]uint8) {
	for kind, shape := range shapes {
		for index, role := range shape.parts {
			table[kind][role] = uint8(index + 1)
		}
	}
	return table
}()

// maxParts is a power of two, so that an index into slots needs no bounds check.
const maxParts = 32

var _ [maxParts - partCount]struct{} // slots has room for every part

// child returns the child in the given role. It is absent if the node has none, or is absent itself.
func (n Node) child(role part) Node {
	data := &n.Tree.nodes[n.ID]
	if slot := slots[data.Kind][role%maxParts]; slot != 0 {
		return Node{n.Tree, n.Tree.children[data.Children+uint32(slot)-1]}
	}
	return Node{Tree: n.Tree}
}

// Args returns the list of arguments.
func (n Node) Args() Node { return n.child(partArgs) }

// Annotations returns the list of annotations.
func (n Node) Annotations() Node { return n.child(partAnnotations) }

// Name returns the declared or selected name.
func (n Node) Name() Node { return n.child(partName) }

// TypeParams returns the list of type parameters.
func (n Node) TypeParams() Node { return n.child(partTypeParams) }

// Receiver returns an extension method's receiver.
func (n Node) Receiver() Node { return n.child(partReceiver) }

// Params returns the list of parameters.
func (n Node) Params() Node { return n.child(partParams) }

// Result returns the result type.
func (n Node) Result() Node { return n.child(partResult) }

// Where returns the list of constraints.
func (n Node) Where() Node { return n.child(partWhere) }

// Effects returns the list of effects.
func (n Node) Effects() Node { return n.child(partEffects) }

// Body returns the body.
func (n Node) Body() Node { return n.child(partBody) }

// Type returns the type.
func (n Node) Type() Node { return n.child(partType) }

// Value returns the value.
func (n Node) Value() Node { return n.child(partValue) }

// Bases returns the list of base types.
func (n Node) Bases() Node { return n.child(partBases) }

// Target returns what is assigned to, constructed in, or implemented for.
func (n Node) Target() Node { return n.child(partTarget) }

// Bounds returns the list of bounds.
func (n Node) Bounds() Node { return n.child(partBounds) }

// Items returns the list of elements, fields, cases or patterns.
func (n Node) Items() Node { return n.child(partItems) }

// Alias returns the name after `as`.
func (n Node) Alias() Node { return n.child(partAlias) }

// Condition returns the condition.
func (n Node) Condition() Node { return n.child(partCondition) }

// Then returns the branch for a true condition.
func (n Node) Then() Node { return n.child(partThen) }

// Else returns the other branch.
func (n Node) Else() Node { return n.child(partElse) }

// Init returns a loop's first statement.
func (n Node) Init() Node { return n.child(partInit) }

// Step returns a loop's step.
func (n Node) Step() Node { return n.child(partStep) }

// Pattern returns what a value is bound to.
func (n Node) Pattern() Node { return n.child(partPattern) }

// Index returns the index.
func (n Node) Index() Node { return n.child(partIndex) }

// Length returns the number of elements.
func (n Node) Length() Node { return n.child(partLength) }

// Operand returns what an operator, a call or a selection applies to.
func (n Node) Operand() Node { return n.child(partOperand) }

// Left returns the left operand.
func (n Node) Left() Node { return n.child(partLeft) }

// Right returns the right operand.
func (n Node) Right() Node { return n.child(partRight) }

// Captures returns the list of captures.
func (n Node) Captures() Node { return n.child(partCaptures) }
