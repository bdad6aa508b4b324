package compiler

import (
	"slices"
	"strings"

	"ex/compiler/diag"
	"ex/compiler/internal/chemical/lexer"
	"ex/compiler/internal/chemical/parser"
	"ex/compiler/internal/loading"
	"ex/compiler/module"
	"ex/compiler/source"
	"ex/compiler/syntax"
)

// A dependency is trusted to compile. So an error in one means that ex does not understand it, perhaps because it is
// written for another release of the language. Such an error is tolerated: the run neither prints it nor fails.

// maxNamedDependencies is how many modules the warning about gaps names.
const maxNamedDependencies = 5

// reportOrTolerate takes what parsing or outlining has found in a module, and returns the part that the run prints.
// The tree is that of the file that they are about, or nil for the module's manifest.
func (c *TransformerContext) reportOrTolerate(m *module.Module, tree *syntax.Tree, found diag.List) (printed diag.List) {
	for _, d := range found {
		switch {
		case !loading.IsDependency(m.Origin) || d.Code == loading.UnreadableFile:
			if concernsUser(m, d) {
				printed = append(printed, d)
			}
		case leavesGap(tree, d):
			c.addGap(loading.Gap{Module: m.Name, Cause: d})
		}
	}
	return printed
}

// concernsUser reports whether a diagnostic in a module's sources is shown: a warning is not, in code that the user cannot mend.
func concernsUser(m *module.Module, d diag.Diagnostic) bool {
	return m.Origin == module.Own || d.Code.IsError()
}

// leavesGap reports whether a diagnostic can mean that importers miss something of a declaration.
// An annotation and a function's body are nothing to them.
func leavesGap(tree *syntax.Tree, d diag.Diagnostic) bool {
	if !losesCode(d) {
		return false
	}
	if tree == nil || d.Span.File != tree.File || swallowsRest(tree, d) {
		return true
	}
	for node := tree.NodeAt(d.Span.Start); node.Exists(); node = node.Parent() {
		parent := node.Parent()
		if node.Kind() == syntax.KindAnnotation || parent.Kind() == syntax.KindFuncDecl && parent.Body() == node {
			return false
		}
	}
	return true
}

// swallowsRest reports whether a diagnostic is the parser's own, and may cost more than the place that it is in.
func swallowsRest(tree *syntax.Tree, d diag.Diagnostic) bool {
	isSame := func(parsed diag.Diagnostic) bool { return parsed.Span == d.Span && parsed.Code == d.Code }
	return slices.ContainsFunc(tree.Diagnostics, isSame) && parser.SwallowsRest(tree, d)
}

// losesCode reports whether a diagnostic is about code that ex could not read.
func losesCode(d diag.Diagnostic) bool {
	if d.Code.IsError() {
		return d.Code != parser.OldBoundSyntax
	}
	return parser.SkipsConstruct(d) || d.Code == lexer.UnknownMacro || d.Code == lexer.UnclosedComment
}

// noteBodyGap takes a body that a question has needed. If it is a dependency's and was not wholly parsed,
// the answer may lack the uses in it.
func (c *TransformerContext) noteBodyGap(m *module.Module, body syntax.Node) {
	if !loading.IsDependency(m.Origin) {
		return
	}
	span := body.Span()
	for _, d := range body.Tree.Diagnostics {
		if span.Start <= d.Span.Start && d.Span.Start < span.End && losesCode(d) {
			c.files.entry(span.File.Path).bodyGap.Store(&loading.Gap{Module: m.Name, Cause: d})
			return
		}
	}
}

// bodyGaps returns what noteBodyGap has found in any configuration, in the modules that are still imported.
func (f *fileCache) bodyGaps() []loading.Gap {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	isLoaded := map[string]bool{}
	for _, l := range f.loads {
		for _, m := range l.graph.Modules {
			isLoaded[m.Name] = true
		}
	}
	var gaps []loading.Gap
	for _, entry := range f.entries {
		if gap := entry.bodyGap.Load(); gap != nil && isLoaded[gap.Module] {
			gaps = append(gaps, *gap)
		}
	}
	return gaps
}

func (c *TransformerContext) addGap(gaps ...loading.Gap) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.gaps = append(c.gaps, gaps...)
}

// gapWarning returns the warning for the gaps whose causes are not printed themselves, if there are any.
func gapWarning(gaps []loading.Gap, printed diag.List) diag.List {
	if len(gaps) == 0 {
		return nil
	}
	isPrinted := map[source.Span]bool{}
	for _, d := range printed {
		if d.Code == loading.PartlyUnderstood {
			return nil // that of a derived context, which has the same dependencies
		}
		isPrinted[d.Span] = true
	}
	var names []string
	for _, gap := range gaps {
		if !isPrinted[gap.Cause.Span] {
			names = append(names, "`"+gap.Module+"`")
		}
	}
	slices.Sort(names)
	names = slices.Compact(names)
	switch {
	case len(names) == 0:
		return nil
	case len(names) > maxNamedDependencies:
		names = append(names[:maxNamedDependencies], "…")
	}
	return diag.List{diag.New(loading.PartlyUnderstood, source.Span{},
		"ex does not understand parts of %s, and may miss their uses; `check --include-libs` lists them", strings.Join(names, ", "))}
}
