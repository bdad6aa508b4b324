package driver

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"ex/compiler"
	"ex/internal/cmdline"
)

const helpTemplate = `{{.Name}}: {{.Usage}}

Usage: {{.UsageText}}
{{if .Description}}
{{.Description}}
{{end}}{{range .VisibleFlagCategories}}
{{.Name}}:
{{range .Flags}}  {{.}}
{{end}}{{end}}`

func printHelp(t *compiler.Transformer, shared *flag.FlagSet) error {
	cli.HelpPrinter(os.Stdout, helpTemplate, &cli.Command{
		Name:        t.Name,
		Usage:       t.Summary,
		UsageText:   strings.Join(strings.Fields("ex run "+t.Name+" [target] "+t.Arguments+" [flags]"), " "),
		Description: strings.TrimSpace(t.Help),
		Flags:       slices.Concat(adapt(&t.Flags, "Flags"), adapt(shared, "Flags of every run")),
	})
	return nil
}

// An adaptedFlag shows a flag of the standard library in the help of package cli.
type adaptedFlag struct {
	*cli.GenericFlag
	flag *flag.Flag
}

func adapt(set *flag.FlagSet, category string) []cli.Flag {
	var flags []cli.Flag
	set.VisitAll(func(f *flag.Flag) {
		flags = append(flags, adaptedFlag{&cli.GenericFlag{Name: f.Name, Category: category, Hidden: f.Usage == ""}, f})
	})
	return flags
}

// String returns the flag's line of help.
func (a adaptedFlag) String() string {
	value, usage := flag.UnquoteUsage(a.flag)
	name := cmdline.Dashed(a.flag.Name)
	if a.flag.Name == "output" {
		name += ", -o"
	}
	if !slices.Contains([]string{"", "false", "0"}, a.flag.DefValue) {
		usage += fmt.Sprintf(" (default: %s)", a.flag.DefValue)
	}
	return strings.TrimSpace(name+" "+value) + "\t" + strings.ReplaceAll(usage, "\n", "\n\t")
}
