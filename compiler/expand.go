package compiler

import (
	"slices"
	"strings"

	"ex/compiler/diag"
	"ex/compiler/internal/evaluation"
	"ex/compiler/internal/macrokit"
	"ex/compiler/internal/textfile"
	"ex/compiler/macro"
	"ex/compiler/model"
	"ex/compiler/parallel"
	"ex/compiler/source"
	"ex/compiler/syntax"
)

// The faults of an expansion.
const (
	expansionFailed diag.Code = "E2210"
	expansionLimit  diag.Code = "E2211"
)

const (
	// maxExpansionDepth is how often the expansion of a macro can hold a further macro to expand.
	maxExpansionDepth = 64
	// maxNestedExpansions is how many macros one round of expansions can leave in one file.
	maxNestedExpansions = 10_000
)

// An Expansion is the code that a use of a [macro.Replacer] stands for.
type Expansion struct {
	Use syntax.Node
	// Span is what Text replaces: the use from its #name on. Annotations and a visibility stay in front.
	Span source.Span
	// Text has the macros in it expanded in turn, and is in parentheses if it has to be.
	Text string
}

// Expansions analyzes the program, and returns the expansion of each outermost use, in source order.
func (c *TransformerContext) Expansions() []Expansion {
	c.analyzed()
	return slices.Clone(c.expansions)
}

// Expanded returns the context of the program with every expansion in place, in which what they
// declare has symbols. If nothing expands, that is c itself.
func (c *TransformerContext) Expanded() *TransformerContext {
	c.analyzed()
	if c.expanded == nil {
		return c
	}
	return c.expanded.Expanded()
}

func isReplacer(m macro.Macro) bool {
	_, replaces := m.(macro.Replacer)
	return replaces
}

func (c *TransformerContext) hasReplacers() bool {
	return slices.ContainsFunc(c.job.Macros, isReplacer)
}

// expand returns the diagnostics of the program with the expansions in place, moved back to the text as it is written.
// If nothing expands, they are those of the program as written, which it is given.
func (c *TransformerContext) expand(program *model.Program, asWritten diag.List) diag.List {
	all := slices.Collect(program.Files())
	files := make([]expandedFile, len(all))
	parallel.Each(len(all), func(index int) {
		if file := all[index]; program.File(file.Path()) == file {
			defer parallel.Blame(file.Path())
			files[index] = c.expandFile(program, file)
		}
	})
	var diagnostics diag.List
	changed, texts := expandedFiles{}, map[string]string{}
	for index := range files {
		file := &files[index]
		diagnostics = append(diagnostics, file.failures...)
		if len(file.expansions) > 0 {
			changed[file.tree.File.Path] = file
			texts[file.tree.File.Path] = file.expand()
		}
	}
	if len(changed) == 0 {
		return append(diagnostics, asWritten...)
	}

	c.expanded = c.Derive(Change{Texts: texts})
	c.expanded.expansionDepth = c.expansionDepth + 1
	for path, file := range changed {
		if expanded := c.expanded.Analyze().File(path); expanded != nil {
			file.syntaxErrors = expanded.Tree.Diagnostics
		}
	}
	for _, d := range c.expanded.Diagnostics() {
		diagnostics = append(diagnostics, changed.moveBack(d))
	}
	changed.absorb(c.expanded.expansions)
	for _, file := range files {
		c.expansions = append(c.expansions, file.expansions...)
	}
	return diagnostics
}

// expandFile expands a file's outermost uses once.
func (c *TransformerContext) expandFile(program *model.Program, file *model.File) expandedFile {
	result := expandedFile{tree: file.Tree}
	uses := c.replacedUses(file.Tree)
	size := len(file.Tree.File.Text)
	for _, use := range uses {
		name := file.Tree.Span(file.Tree.Tokens[macrokit.NameToken(use)])
		fail := func(code diag.Code, format string, args ...any) {
			result.failures = append(result.failures, diag.New(code, name, format, args...))
		}
		switch {
		case c.expansionDepth == maxExpansionDepth:
			fail(expansionLimit, "expansions nest deeper than the limit of %d", maxExpansionDepth)
			continue
		case c.expansionDepth > 0 && len(uses) > maxNestedExpansions:
			fail(expansionLimit, "expansions leave more than the limit of %d macros in this file", maxNestedExpansions)
			return result
		}
		text, err := c.replacer(use).Replace(macro.Use{Node: use, File: file, Program: program})
		size += len(text)
		if size > source.MaxFileSize {
			fail(expansionLimit, "with its expansions, %v", textfile.ErrTooLarge)
			result.expansions = nil
			return result
		}
		switch span := file.Tree.File.Span(name.Start, use.Span().End); {
		case err == nil:
			result.expansions = append(result.expansions, Expansion{use, span, c.enclose(text, use)})
		case !file.IsDead(use): // names have no symbols in a dead branch, which a macro may need
			fail(expansionFailed, "`%s`: %v", name.Text(), err)
		}
	}
	return result
}

// replacedUses returns the uses of Replacers that lie in no other and have no syntax error, in source order.
func (c *TransformerContext) replacedUses(tree *syntax.Tree) []syntax.Node {
	var uses []syntax.Node
	for use := range tree.Nodes(syntax.KindMacro) {
		if c.replacer(use) != nil {
			uses = append(uses, use)
		}
	}
	slices.SortFunc(uses, func(a, b syntax.Node) int { return int(macrokit.NameToken(a)) - int(macrokit.NameToken(b)) })
	var end uint32
	return slices.DeleteFunc(uses, func(use syntax.Node) bool {
		span := use.Span()
		nested := span.End <= end
		end = max(end, span.End)
		return nested || slices.ContainsFunc(tree.Diagnostics, func(d diag.Diagnostic) bool {
			return d.Code.IsError() && span.Contains(d.Span)
		})
	})
}

// replacer returns the macro of a use, if it is a Replacer.
func (c *TransformerContext) replacer(use syntax.Node) macro.Replacer {
	replacer, _ := named(c.job.Macros, use).(macro.Replacer)
	return replacer
}

// named returns the first of macros that has the name of a use, or nil.
func named(macros []macro.Macro, use syntax.Node) macro.Macro {
	name := macrokit.NameOf(use)
	if index := slices.IndexFunc(macros, func(m macro.Macro) bool { return m.Name() == name }); index >= 0 {
		return macros[index]
	}
	return nil
}

// enclose keeps an expansion from running into the code around its use.
func (c *TransformerContext) enclose(text string, use syntax.Node) string {
	text = strings.TrimSpace(text)
	tree := c.frontEnd.ParseFragment(source.NewFile("", text), model.ExpressionFragment)
	after := strings.TrimLeft(use.Tree.File.Text[use.Span().End:], " \t\r")
	root := tree.Root()
	parenthesize := !tree.Diagnostics.HasErrors() && root.Len() == 1 && evaluation.RulesOf(c.frontEnd).NeedsParens(root.At(0), use)
	// A comment at the end would swallow the rest of the line, and a line end there can end the statement.
	if parenthesize || after != "" && after[0] != '\n' {
		end := uint32(0)
		if count := len(tree.Tokens); count > 1 {
			end = tree.Tokens[count-2].End()
		}
		text = text[:end]
	}
	if parenthesize {
		return "(" + text + ")"
	}
	return text
}
