package sealed

// Kept says that Text[Start:End] of a source.Edit is a copy of the code at From, in any file,
// or the new spelling of the name there. An edit has its kept parts in order.
type Kept[Span any] struct {
	From       Span
	Start, End int
}
