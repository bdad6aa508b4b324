package refgen

import (
	"bufio"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"text/tabwriter"

	"ex/compiler"
	"ex/compiler/diag"
	"ex/compiler/model"
	"ex/compiler/module"
	"ex/compiler/parallel"
	"ex/compiler/source"
	"ex/transformers/refgen/internal/catalog"
)

const lowCoverage diag.Code = "E8601"

func (g *generator) setMinCoverage(text string) error {
	percent, err := strconv.ParseFloat(strings.TrimSuffix(text, "%"), 64)
	if isPercentage := percent >= 0 && percent <= 100; err != nil || !isPercentage {
		return errors.New("use a number from 0 to 100")
	}
	g.minCoverage = percent
	return nil
}

// A tally counts the items that should have a comment, and those that do.
type tally struct{ documented, items int }

func (t tally) String() string {
	if t.items == 0 {
		return "0\t0\t-"
	}
	return fmt.Sprintf("%d\t%d\t%s", t.documented, t.items, t.share())
}

// share rounds down, which keeps 100% for what is complete.
func (t tally) share() string {
	permille := t.documented * 1000 / t.items
	return fmt.Sprintf("%d.%d%%", permille/10, permille%10)
}

func (t tally) plus(other tally) tally {
	return tally{t.documented + other.documented, t.items + other.items}
}

func (t tally) isBelow(percent float64) bool {
	return t.items > 0 && float64(t.documented*100)/float64(t.items) < percent
}

// needsComment leaves out what another comment covers: impls, the members that implement others, and payloads.
func needsComment(item *catalog.Item) bool {
	inner := item.Container != nil && (item.Container.Kind == model.Case || item.Container.Kind == model.Component || item.Container.Kind == model.Impl)
	return item.Name != "" && item.Kind != model.Impl && !inner && (item.HasPage() || len(item.Implements()) == 0)
}

// writeCoverage prints each module's share. The minimum is about the target's own modules, since the user can mend no other.
func writeCoverage(ctx *compiler.TransformerContext, c *catalog.Catalog, minimum float64) error {
	tallies := make([]tally, len(c.Modules))
	parallel.EachWith(len(c.Modules), c.NewReader, func(reader *catalog.Reader, i int) {
		for _, item := range c.Modules[i].Items {
			reader.Declarations(item) // for the warnings about its links
			if needsComment(item) {
				tallies[i].items++
				if !item.Doc().IsEmpty() {
					tallies[i].documented++
				}
			}
		}
	})
	var own tally
	for i, m := range c.Modules {
		if m.Origin == module.Own {
			own = own.plus(tallies[i])
		}
	}
	if own.isBelow(minimum) {
		ctx.Report(diag.New(lowCoverage, source.Span{}, "%s of the target's own items is documented (%d of %d), and the minimum is %v%%",
			own.share(), own.documented, own.items, minimum))
	}
	return ctx.WriteResult("", func(out *bufio.Writer) error {
		table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
		fmt.Fprintln(table, "module\tdocumented\titems\tshare")
		var total tally
		for i, m := range c.Modules {
			fmt.Fprintf(table, "%s\t%s\n", m.Title, tallies[i])
			total = total.plus(tallies[i])
		}
		fmt.Fprintf(table, "total\t%s\n", total)
		return table.Flush()
	})
}
