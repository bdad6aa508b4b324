package driver

import (
	"errors"
	"flag"
	"path/filepath"
	"slices"
	"strings"

	"ex/compiler/model"
	"ex/internal/settings"
	"ex/runner/internal/policy"
)

// outputs are the places that a run writes to. Each is empty for standard output.
type outputs struct{ report, result string }

func (s *session) outputs() outputs {
	return outputs{report: s.options.output, result: valueOf(s.transformer.Flags.Lookup("output"))}
}

func valueOf(f *flag.Flag) string {
	if f == nil {
		return ""
	}
	return f.Value.String()
}

// checkOutputs refuses the outputs that ex.toml has added to the typed ones, if they would become a part of the program.
func (s *session) checkOutputs(typed outputs, language model.Language) error {
	now := s.outputs()
	switch {
	case now.result != typed.result && isInput(now.result, language):
		return s.settings.FaultOf(s.table, []string{"output"}, errIsInput)
	case now.report != typed.report && isInput(now.report, language):
		return s.settings.FaultOf(s.table, []string{"report-output", "output"}, errIsInput)
	}
	return nil
}

var errIsInput = errors.New("ex would read that as a source, a manifest, its settings or the baseline")

// isInput ignores case, as some file systems do.
func isInput(path string, language model.Language) bool {
	name := strings.ToLower(filepath.Base(path))
	isProjectFile := name == settings.FileName || name == policy.BaselineName
	return isProjectFile || filepath.Ext(name) == language.Extension() || slices.Contains(language.ManifestNames(), name)
}
