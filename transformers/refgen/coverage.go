package refgen

import (
	"bufio"
	"fmt"
	"text/tabwriter"

	"ex/compiler"
	"ex/compiler/model"
	"ex/compiler/parallel"
	"ex/transformers/refgen/internal/catalog"
)

// A tally counts the items that should have a comment, and those that do.
type tally struct{ documented, items int }

func (t tally) String() string {
	if t.items == 0 {
		return "0\t0\t-"
	}
	// Rounding down keeps 100% for what is complete.
	permille := t.documented * 1000 / t.items
	return fmt.Sprintf("%d\t%d\t%d.%d%%", t.documented, t.items, permille/10, permille%10)
}

// needsComment leaves out what another comment covers: impls, the members that implement others, and payloads.
func needsComment(item *catalog.Item) bool {
	inner := item.Container != nil && (item.Container.Kind == model.Case || item.Container.Kind == model.Component || item.Container.Kind == model.Impl)
	return item.Name != "" && item.Kind != model.Impl && !inner && (item.HasPage() || len(item.Implements()) == 0)
}

func writeCoverage(ctx *compiler.TransformerContext, c *catalog.Catalog) error {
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
	return ctx.WriteResult("", func(out *bufio.Writer) error {
		table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
		fmt.Fprintln(table, "module\tdocumented\titems\tshare")
		var total tally
		for i, m := range c.Modules {
			fmt.Fprintf(table, "%s\t%s\n", m.Title, tallies[i])
			total = tally{total.documented + tallies[i].documented, total.items + tallies[i].items}
		}
		fmt.Fprintf(table, "total\t%s\n", total)
		return table.Flush()
	})
}
