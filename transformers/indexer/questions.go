package indexer

import (
	"bufio"
	"fmt"
	"slices"
	"strings"

	"ex/compiler"
	"ex/compiler/model"
	"ex/compiler/source"
)

// maxExcerpt is how many bytes of a line an answer shows.
const maxExcerpt = 240

// An answer is a place that a question leads to.
type answer struct {
	at       source.Span
	implicit bool
}

// ask answers --def, --refs or --impls with `path:line:column: text` lines.
func (o *options) ask(ctx *compiler.TransformerContext) error {
	name := o.def + o.refs + o.impls
	var find func(*model.Program, *model.Symbol) []answer
	switch name {
	case o.def:
		find = definitions
	case o.refs:
		find = uses
	case o.impls:
		find = implementations
	default:
		return compiler.Usagef("ask one question at a time: --def, --refs or --impls")
	}
	if o.format != "" {
		return compiler.Usagef("--format is for a whole index; --def, --refs and --impls print lines of source")
	}
	program := ctx.Analyze()
	symbol, err := program.Find(name)
	if err != nil {
		return err
	}
	if symbol.File == nil && o.def != "" {
		return fmt.Errorf("`%s` is built into %s: no file defines it", program.QualifiedName(symbol), program.Language.Name())
	}
	answers := find(program, symbol)
	slices.SortStableFunc(answers, func(a, b answer) int { return a.at.File.Span(a.at.Start, 0).Compare(b.at.File.Span(b.at.Start, 0)) })
	answers = slices.CompactFunc(answers, func(a, b answer) bool { return a.at.File == b.at.File && a.at.Start == b.at.Start })
	here := source.CurrentFolder()
	return ctx.WriteResult(o.output, func(out *bufio.Writer) error {
		var shown string
		for index, answer := range answers {
			at := answer.at.Position()
			if index == 0 || answer.at.File != answers[index-1].at.File {
				shown = source.Printable(here.Shorten(at.Path))
			}
			text := excerpt(answer.at.File.Line(at.Line), at.Column-1)
			if answer.implicit {
				text += "  (implicit)"
			}
			fmt.Fprintf(out, "%s:%d:%d: %s\n", shown, at.Line, at.Column, text)
		}
		return nil
	})
}

func definitions(program *model.Program, symbol *model.Symbol) []answer {
	found := []answer{{at: symbol.Span()}}
	if symbol.Kind == model.Namespace {
		for _, r := range program.References(symbol) {
			if r.Role == model.Definition {
				found = append(found, answer{at: r.Span()})
			}
		}
	}
	return found
}

func uses(program *model.Program, symbol *model.Symbol) []answer {
	var found []answer
	for _, r := range program.References(symbol) {
		if r.Role != model.Definition {
			found = append(found, answer{r.Span(), r.Implicit})
		}
	}
	return found
}

// implementations returns a type's impls, and all that derive from a type or override a member at any remove.
func implementations(program *model.Program, symbol *model.Symbol) []answer {
	var found []answer
	for _, other := range append(program.Impls(symbol), program.Descendants(symbol)...) {
		found = append(found, answer{at: other.Span()})
	}
	return found
}

// excerpt returns the part of a line around an offset, with nothing in it that a terminal would act on.
func excerpt(line string, offset int) string {
	before, after := "", ""
	if start := min(offset-maxExcerpt/4, len(line)-maxExcerpt); start > 0 {
		before, line = "…", line[start:]
	}
	if len(line) > maxExcerpt {
		line, after = line[:maxExcerpt], "…"
	}
	return before + strings.TrimSpace(source.Printable(line)) + after
}
