// Package assist answers an editor's questions about half-typed code: what can be written at a place, and what a
// call that is still open takes. It knows no rule of any language.
//
// A front end checks the code around the place once more, and keeps what was in scope when it came by: a [Place].
// The place offers the names that the language allows there, and a [List] keeps the likeliest.
package assist

import (
	"strings"

	"ex/compiler/model"
	"ex/compiler/source"
	"ex/compiler/syntax"
	"ex/internal/host"
)

// placeholder is a name that stands in for one that is yet to be typed, so that `point.` parses as a selection.
// It is a capital, since only that starts a component's tag or a case in a pattern.
const placeholder = "X"

// Filler returns what to put in at an offset that has no [Site], so that it gets one.
// In a string that the lexer could not read, as `"{point.`, it also closes the embedded expression.
func Filler(tree *syntax.Tree, offset uint32) string {
	token := tree.Tokens[tree.TokenAt(max(offset, 1)-1)]
	if token.Kind != syntax.Unexpected || token.Start >= offset {
		return placeholder
	}
	typed := tree.File.Text[token.Start:offset]
	switch {
	case typed[0] != '"' || strings.Count(typed, "{") <= strings.Count(typed, "}"):
		return placeholder
	case offset == token.End():
		return placeholder + `}"`
	}
	return placeholder + "}"
}

// A Place is a checker that has stopped at a node.
type Place interface {
	// Offer adds all that can be written in place of the node, nearest first.
	Offer(*List)
	// Callees returns what a call around the node may call.
	Callees(call syntax.Node) []host.Candidate
	// TypeOf returns the type of an expression that the check has come by.
	TypeOf(syntax.Node) *model.Type
	// Expected returns the type that the check has asked of an expression around the node, or nil.
	Expected(syntax.Node) *model.Type
	// Fit tells how well a value of type got suits a place that wants a type. Both are known.
	Fit(want, got *model.Type) Fit
}

// An Importer is a front end, as it completes the names of modules.
type Importer interface {
	// OfferImports adds the modules and paths that can follow, if the text before offset is the start of an import.
	// It returns where the name starts that they would replace.
	OfferImports(file *source.File, offset uint32, libs string) (names []string, start uint32, isImport bool)
}

// Complete returns the likeliest candidates for a site, at which prefix is typed.
// It reports whether they are all that start so.
func Complete(place Place, file *model.File, site Site, prefix string) ([]host.Candidate, bool) {
	list := newList(prefix)
	list.place = place
	list.file = file
	list.mentions = findMentions(file.Tree, site.Start, list.pattern)
	list.topic = findTopic(site.Node, site.Start)
	list.slot = slotOf(place, site.Node)
	place.Offer(list)
	return list.best()
}

// Filter returns those of some plain names that suit a prefix, as [Complete] does.
func Filter(names []string, prefix string) ([]host.Candidate, bool) {
	list := newList(prefix)
	for _, name := range names {
		list.Add(host.Candidate{Name: name}, Imported)
	}
	return list.best()
}
