package source

import "ex/compiler/internal/sealed"

// An Edit puts Text, byte for byte, in the place of Span. Edits may touch, but not overlap.
// Insertions at one place keep their order.
type Edit struct {
	Span Span
	Text string
	// Kept are the parts of Text that stand for earlier code, and so must keep its meaning. Renames and refactorings set them.
	Kept []sealed.Kept[Span]
}
