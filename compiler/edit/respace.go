package edit

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"ex/compiler"
	"ex/compiler/internal/format"
	"ex/compiler/source"
)

// Respace is like [Propose] for the edits of [ex/compiler/model.Language.Format], which are verified already.
// It loads no program, so the files can be any. It refuses an edit to anything but white space, and follows only the option Write.
func Respace(ctx *compiler.TransformerContext, options *Options, edits ...Edit) error {
	byFile := map[*source.File][]int{}
	for index, e := range edits {
		if !format.IsRespacing(e) {
			return fmt.Errorf("%w: the edit at %s is to more than white space", ErrRefused, e.Span.Position())
		}
		byFile[e.Span.File] = append(byFile[e.Span.File], index)
	}
	s := &Session{ctx: ctx, options: Options{Write: options.Write}, files: map[string]history{}}
	starts := make([]uint32, len(edits))
	for _, file := range slices.SortedFunc(maps.Keys(byFile), func(a, b *source.File) int { return strings.Compare(a.Path, b.Path) }) {
		r, overlaps := revise(file, edits, byFile[file], starts)
		if overlaps != nil {
			return s.Refuse(overlaps...)
		}
		s.files[file.Path] = history{r}
	}
	return s.deliver()
}
