package refactor

import (
	"regexp"
	"slices"

	"ex/compiler/diag"
	"ex/compiler/model"
	"ex/compiler/syntax"
	"ex/compiler/view"
)

// unknownDeclarations returns a doubt for each place where a rename may meet a declaration that analysis does not know:
// one in a part of a dependency that does not parse, or a method of an interface that is not found.
func (r *step) unknownDeclarations(f *family, root member, to string) (doubts diag.List) {
	for _, o := range f.occurrences {
		method := o.meaningOf(o.node)
		if method == nil || method.Kind != model.Method || method.Span() != o.node.Span() || method.Parent == nil {
			continue
		}
		holder := method.Parent.Node()
		implemented := holder.Type().LastName()
		mayImplement := method.Parent.Kind == model.Impl || holder.Bases().Exists()
		switch {
		case root.Kind == model.Method && holder.Target().Exists() && implemented.Exists() && o.meaningOf(implemented) == nil:
			doubts = append(doubts, mayImplementUnknown(o.node).Because("analysis cannot tell what `%s` is", implemented.Text()))
		case f.renames(o) && mayImplement && len(method.Overrides()) == 0 && r.isSpelledUnread(f.word):
			doubts = append(doubts, mayImplementUnknown(o.node).Because(unreadReason))
		}
	}
	if !r.isSpelledUnread(to) {
		return doubts
	}
	for _, name := range r.current().names(to) {
		if name.isLive() && !name.isResolved() && couldMean(name, root.Symbol) {
			doubts = append(doubts, diag.New(UnreachedCode, name.node.Span(), "this may come to mean the renamed `%s`", f.word).Because(unreadReason))
		}
	}
	return doubts
}

const unreadReason = "a dependency spells the name in a file that ex does not fully understand"

func mayImplementUnknown(name syntax.Node) diag.Diagnostic {
	return diag.New(UnreachedCode, name.Span(), "this may have to keep one name with another `%s`", name.Text())
}

// isSpelledUnread reports whether a word is in a file that may not be edited, and that does not fully parse.
func (r *step) isSpelledUnread(word string) bool {
	current := r.current()
	pattern := regexp.MustCompile(`\b` + regexp.QuoteMeta(word) + `\b`)
	return slices.ContainsFunc(current.targets[0].Context.View().Files(), func(file *view.File) bool {
		return len(file.Tree.Diagnostics) > 0 && !current.isEditable(file) && pattern.MatchString(file.Tree.File.Text)
	})
}
