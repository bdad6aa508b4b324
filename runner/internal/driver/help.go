package driver

import (
	"flag"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"text/tabwriter"

	"ex/internal/cmdline"
)

func printHelp(t Command, shared *flag.FlagSet) error {
	table := tabwriter.NewWriter(os.Stdout, 1, 8, 2, ' ', 0)
	fmt.Fprintf(table, "%s: %s\n\nUsage: %s\n", t.Name, t.Summary, t.Usage)
	if help := strings.TrimSpace(t.Help); help != "" {
		fmt.Fprintf(table, "\n%s\n", help)
	}
	printFlags(table, "Flags", &t.Flags)
	printFlags(table, "Flags of every run", shared)
	return table.Flush()
}

// printFlags writes a row for each flag that has a usage, under a heading. It writes nothing if none has.
func printFlags(table io.Writer, heading string, set *flag.FlagSet) {
	var rows []string
	set.VisitAll(func(f *flag.Flag) {
		if f.Usage != "" {
			rows = append(rows, helpRow(f))
		}
	})
	if len(rows) > 0 {
		fmt.Fprintf(table, "\n%s:\n  %s\n", heading, strings.Join(rows, "\n  "))
	}
}

func helpRow(f *flag.Flag) string {
	value, usage := flag.UnquoteUsage(f)
	name := cmdline.Dashed(f.Name)
	if f.Name == "output" {
		name += ", -o"
	}
	if !slices.Contains([]string{"", "false", "0"}, f.DefValue) {
		usage += fmt.Sprintf(" (default: %s)", f.DefValue)
	}
	return strings.TrimSpace(name+" "+value) + "\t" + strings.ReplaceAll(usage, "\n", "\n\t")
}
