package syntax

// A Part is the role of a child in its parent.
type Part uint8

// The parts.
const (
	PartArgs Part = iota
	PartAnnotations
	PartName
	PartTypeParams
	PartReceiver
	PartParams
	PartResult
	PartWhere
	PartEffects
	PartBody
	PartType
	PartValue
	PartBases
	PartTarget
	PartBounds
	PartItems
	PartAlias
	PartCondition
	PartThen
	PartElse
	PartInit
	PartStep
	PartPattern
	PartIndex
	PartLength
	PartOperand
	PartLeft
	PartRight
	PartCaptures

	partCount
)

// slots gives each part's place among a node's children, counted from 1, and 0 for a part that its kind lacks.
var slots = func() (table [256][32]uint8) {
	for kind, shape := range shapes {
		for index, part := range shape.parts {
			table[kind][part] = uint8(index + 1)
		}
	}
	return table
}()

var _ [32 - partCount]struct{} // slots has room for every part

// Part returns the child in the given role. It is absent if the node has none, or is absent itself.
func (n Node) Part(part Part) Node {
	data := &n.Tree.nodes[n.ID]
	if slot := slots[data.kind][part&31]; slot != 0 {
		return Node{n.Tree, n.Tree.children[data.children+uint32(slot)-1]}
	}
	return Node{Tree: n.Tree}
}

// Args returns the list of arguments.
func (n Node) Args() Node { return n.Part(PartArgs) }

// Annotations returns the list of annotations.
func (n Node) Annotations() Node { return n.Part(PartAnnotations) }

// Name returns the declared or selected name.
func (n Node) Name() Node { return n.Part(PartName) }

// TypeParams returns the list of type parameters.
func (n Node) TypeParams() Node { return n.Part(PartTypeParams) }

// Receiver returns an extension method's receiver.
func (n Node) Receiver() Node { return n.Part(PartReceiver) }

// Params returns the list of parameters.
func (n Node) Params() Node { return n.Part(PartParams) }

// Result returns the result type.
func (n Node) Result() Node { return n.Part(PartResult) }

// Where returns the list of constraints.
func (n Node) Where() Node { return n.Part(PartWhere) }

// Effects returns the list of effects.
func (n Node) Effects() Node { return n.Part(PartEffects) }

// Body returns the body.
func (n Node) Body() Node { return n.Part(PartBody) }

// Type returns the type.
func (n Node) Type() Node { return n.Part(PartType) }

// Value returns the value.
func (n Node) Value() Node { return n.Part(PartValue) }

// Bases returns the list of base types.
func (n Node) Bases() Node { return n.Part(PartBases) }

// Target returns what is assigned to, constructed in, or implemented for.
func (n Node) Target() Node { return n.Part(PartTarget) }

// Bounds returns the list of bounds.
func (n Node) Bounds() Node { return n.Part(PartBounds) }

// Items returns the list of elements, fields, cases or patterns.
func (n Node) Items() Node { return n.Part(PartItems) }

// Alias returns the name after `as`.
func (n Node) Alias() Node { return n.Part(PartAlias) }

// Condition returns the condition.
func (n Node) Condition() Node { return n.Part(PartCondition) }

// Then returns the branch for a true condition.
func (n Node) Then() Node { return n.Part(PartThen) }

// Else returns the other branch.
func (n Node) Else() Node { return n.Part(PartElse) }

// Init returns a loop's first statement.
func (n Node) Init() Node { return n.Part(PartInit) }

// Step returns a loop's step.
func (n Node) Step() Node { return n.Part(PartStep) }

// Pattern returns what a value is bound to.
func (n Node) Pattern() Node { return n.Part(PartPattern) }

// Index returns the index.
func (n Node) Index() Node { return n.Part(PartIndex) }

// Length returns the number of elements.
func (n Node) Length() Node { return n.Part(PartLength) }

// Operand returns what an operator, a call or a selection applies to.
func (n Node) Operand() Node { return n.Part(PartOperand) }

// Left returns the left operand.
func (n Node) Left() Node { return n.Part(PartLeft) }

// Right returns the right operand.
func (n Node) Right() Node { return n.Part(PartRight) }

// Captures returns the list of captures.
func (n Node) Captures() Node { return n.Part(PartCaptures) }
