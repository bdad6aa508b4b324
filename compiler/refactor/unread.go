package refactor

import (
	"regexp"
	"slices"
	"sync"

	"ex/compiler/diag"
	"ex/compiler/model"
	"ex/compiler/syntax"
	"ex/compiler/view"
)

// unknownImplementations returns a doubt for each method with a family's name that may implement one which analysis
// does not know. Its interface is not found, or lies in a part of a dependency that does not parse.
func (r *step) unknownImplementations(f *family, root member) (doubts diag.List) {
	isNameUnread := sync.OnceValue(func() bool { return r.isSpelledUnread(f.word) })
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
		case f.renames(o) && mayImplement && len(method.Overrides()) == 0 && isNameUnread():
			doubts = append(doubts, mayImplementUnknown(o.node).Because(unreadReason))
		}
	}
	return doubts
}

// unknownNamesakes returns a doubt for each use of the new name that may now mean something in an unread part of a
// dependency, and would then mean the renamed symbol.
func (r *step) unknownNamesakes(f *family, root member, to string) (doubts diag.List) {
	if !r.isSpelledUnread(to) {
		return nil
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
	const boundary = `[^\pL\pN\pM_]` // \b knows only ASCII
	pattern := regexp.MustCompile(`(^|` + boundary + `)` + regexp.QuoteMeta(word) + `($|` + boundary + `)`)
	return slices.ContainsFunc(current.targets[0].Context.View().Files(), func(file *view.File) bool {
		return len(file.Tree.Diagnostics) > 0 && !current.isEditable(file) && pattern.MatchString(file.Tree.File.Text)
	})
}
