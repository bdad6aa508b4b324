package workspace

import (
	"cmp"
	"flag"
	"fmt"

	"ex/compiler"
	"ex/internal/settings"
	"ex/transformers/check"
)

// A setup is what a project's ex.toml has said.
type setup struct {
	// settings say nothing if the file cannot be read.
	settings *settings.Settings
	// checker has the flags that the settings give `check`.
	checker *compiler.Transformer
	// unreadable is why that is so, and wrongFlag why a flag of the file could not be set.
	unreadable, wrongFlag error
}

func readSetup(ctx *compiler.TransformerContext) setup {
	read, err := settings.Load(ctx)
	if err != nil {
		return setup{settings: new(settings.Settings), checker: check.New(), unreadable: err}
	}
	return setup{settings: read, checker: check.New()}
}

// configure sets up a job as `ex run check` would.
func (s *setup) configure(job *compiler.Job, flags *flag.FlagSet) {
	s.wrongFlag = s.settings.SetFlags(s.checker.Name, s.checker, flags)
	s.settings.Configure(job)
}

func (s setup) equal(other setup) bool {
	return s.settings.Dir == other.settings.Dir && s.settings.Text() == other.settings.Text() &&
		fmt.Sprint(s.unreadable) == fmt.Sprint(other.unreadable)
}

// SettingsFault returns what is wrong with the project's ex.toml, or nil.
func (p *Project) SettingsFault() error {
	p.Context()
	return cmp.Or(p.setup.unreadable, p.setup.wrongFlag)
}
