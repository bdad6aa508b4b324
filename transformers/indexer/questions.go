package indexer

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"ex/compiler"
	"ex/compiler/model"
	"ex/compiler/module"
	"ex/compiler/source"
	"ex/compiler/view"
)

// maxExcerpt is how many bytes of a line an answer shows.
const maxExcerpt = 240

// An answer is a place that a question leads to in the configurations that meet a condition.
type answer struct {
	at        source.Span
	implicit  bool
	condition module.Condition
	// kind and name are set if the answer is a symbol.
	kind, name string
}

// An answerRow is an answer as it is printed.
type answerRow struct {
	Path      string `json:"path"`
	Line      int    `json:"line"`
	Column    int    `json:"column"`
	Text      string `json:"text"`
	Implicit  bool   `json:"implicit,omitempty"`
	Condition string `json:"condition,omitempty"`
	Kind      string `json:"kind,omitempty"`
	Name      string `json:"name,omitempty"`
}

// ask answers --def, --refs, --impls or --find, for all configurations.
func (o *options) ask(ctx *compiler.TransformerContext) error {
	write := writeAnswerLines
	if o.format == "jsonl" {
		write = writeAnswerObjects
	} else if o.format != "" {
		return compiler.Usagef("--def, --refs, --impls and --find print lines, or --format jsonl")
	}
	var answers []answer
	var err error
	switch o.def + o.refs + o.impls + o.find {
	case o.def:
		answers, err = askAbout(ctx.View(), o.def, definitions)
	case o.refs:
		answers, err = askAbout(ctx.View(), o.refs, uses)
	case o.impls:
		answers, err = askAbout(ctx.View(), o.impls, implementations)
	case o.find:
		answers, err = matchingSymbols(ctx, o.find)
	default:
		return compiler.Usagef("ask one question at a time: --def, --refs, --impls or --find")
	}
	if err != nil {
		return err
	}
	return ctx.WriteResult(o.output, func(out *bufio.Writer) error { return write(out, rowsOf(mergeAnswers(answers))) })
}

// askAbout answers a question about the symbol that a user names.
func askAbout(all *view.View, name string, question func(*view.View, view.Declaration) ([]answer, error)) ([]answer, error) {
	named, err := all.Find(name)
	if err != nil {
		return nil, err
	}
	return question(all, named)
}

// mergeAnswers sorts answers by place, and makes one of those that start at the same place.
func mergeAnswers(answers []answer) []answer {
	compare := func(a, b answer) int {
		return cmp.Or(cmp.Compare(a.at.File.Path, b.at.File.Path), cmp.Compare(a.at.Start, b.at.Start), cmp.Compare(a.name, b.name))
	}
	slices.SortStableFunc(answers, compare)
	var merged []answer
	for _, next := range answers {
		last := len(merged) - 1
		if last < 0 || compare(merged[last], next) != 0 {
			merged = append(merged, next)
			continue
		}
		merged[last].condition = merged[last].condition.Or(next.condition)
		merged[last].implicit = merged[last].implicit && next.implicit
	}
	return merged
}

func rowsOf(answers []answer) []answerRow {
	here := source.CurrentFolder()
	labels := map[module.Condition]string{} // wording a condition takes a search
	rows := make([]answerRow, len(answers))
	for index, a := range answers {
		if labels[a.condition] == "" {
			labels[a.condition] = a.condition.String()
		}
		at := a.at.Position()
		text := excerpt(a.at.File.Line(at.Line), at.Column-1)
		rows[index] = answerRow{here.Shorten(at.Path), at.Line, at.Column, text, a.implicit, labels[a.condition], a.kind, a.name}
	}
	return rows
}

func writeAnswerLines(out *bufio.Writer, rows []answerRow) error {
	for _, row := range rows {
		text := row.Text
		if row.Name != "" {
			text = row.Kind + " " + source.Printable(row.Name)
		}
		if row.Implicit {
			text += "  (implicit)"
		}
		if row.Condition != "" {
			text += "  (if " + row.Condition + ")"
		}
		fmt.Fprintf(out, "%s:%d:%d: %s\n", source.Printable(row.Path), row.Line, row.Column, text)
	}
	return nil
}

func writeAnswerObjects(out *bufio.Writer, rows []answerRow) error {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	for _, row := range rows {
		if err := encoder.Encode(row); err != nil {
			return err
		}
	}
	return nil
}

// definitions returns each declaration of a symbol, and for a namespace each place that opens it.
func definitions(all *view.View, named view.Declaration) ([]answer, error) {
	if named.File == nil {
		const format = "`%s` is built into %s: no file defines it"
		return nil, fmt.Errorf(format, named.Program.QualifiedName(named.Symbol), named.Program.Language.Name())
	}
	if named.Kind == model.Namespace {
		return occurrencesOf(all, named, func(use view.Use) bool { return use.Role == model.Definition })
	}
	symbol, err := all.SymbolOf(named)
	var found []answer
	for _, d := range symbol.Declarations {
		found = append(found, answer{at: d.Span(), condition: d.Condition})
	}
	return found, err
}

func uses(all *view.View, named view.Declaration) ([]answer, error) {
	return occurrencesOf(all, named, func(use view.Use) bool { return use.Role != model.Definition })
}

func occurrencesOf(all *view.View, named view.Declaration, test func(view.Use) bool) ([]answer, error) {
	occurring, err := all.Uses(named.Symbol)
	var found []answer
	for _, use := range occurring {
		if test(use) {
			found = append(found, answer{at: use.Span(), implicit: use.Implicit, condition: use.Condition})
		}
	}
	return found, err
}

// excerpt returns the part of a line around an offset, with nothing in it that a terminal would act on.
func excerpt(line string, offset int) string {
	var before, after string
	if start := min(offset-maxExcerpt/4, len(line)-maxExcerpt); start > 0 {
		before = "…"
		line = line[start:]
	}
	if len(line) > maxExcerpt {
		line = line[:maxExcerpt]
		after = "…"
	}
	return before + strings.TrimSpace(source.Printable(line)) + after
}
