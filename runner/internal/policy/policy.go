// Package policy decides what becomes of each diagnostic in a project: ex.toml can exclude its file or change its level,
// a comment can allow it, and the baseline can know it. The driver and the language server share these rules.
package policy

import (
	"ex/compiler/diag"
	"ex/compiler/model"
	"ex/compiler/source"
	"ex/internal/report"
	"ex/internal/settings"
)

// A Policy is one project's rules for its diagnostics. It is not safe for concurrent use.
type Policy struct {
	settings *settings.Settings
	language model.Language
	files    map[*source.File]*fileRules
}

// fileRules are what holds for one text of a file.
type fileRules struct {
	isExcluded bool
	// allowances are in order of place.
	allowances []allowance
	// allowed has the first of them for each code and line.
	allowed map[codeOnLine]*allowance
}

type codeOnLine struct {
	code diag.Code
	line int
}

// New returns the policy of a project. It remembers each file that it is asked about, so make one for each run.
func New(s *settings.Settings, language model.Language) *Policy {
	return &Policy{settings: s, language: language, files: map[*source.File]*fileRules{}}
}

// Judge returns, at their levels, the diagnostics that are not excluded, allowed by a comment or turned off.
func (p *Policy) Judge(list diag.List) []report.Finding {
	findings := make([]report.Finding, 0, len(list))
	for _, d := range list {
		level := p.levelOf(d)
		if level != settings.Off {
			findings = append(findings, report.Finding{Diagnostic: d, IsError: level == settings.Error})
		}
	}
	return findings
}

func (p *Policy) levelOf(d diag.Diagnostic) settings.Level {
	if d.Span.File != nil && settings.CanSilence(d.Code) {
		rules := p.rulesOf(d.Span.File)
		if rules.isExcluded || rules.allowanceFor(d) != nil {
			return settings.Off
		}
	}
	level, isSet := p.settings.Levels[d.Code]
	if isSet {
		return level
	}
	if d.Code.IsError() {
		return settings.Error
	}
	return settings.Warning
}

func (p *Policy) rulesOf(file *source.File) *fileRules {
	rules := p.files[file]
	if rules == nil {
		rules = &fileRules{isExcluded: p.settings.Excludes(file.Path)}
		if !rules.isExcluded {
			rules.allow(allowancesIn(file, p.language))
		}
		p.files[file] = rules
	}
	return rules
}

// SaysIncomplete reports whether a diagnostic says that the run has not done its work, so that findings may be missing.
func SaysIncomplete(d diag.Diagnostic) bool { return d.Code.IsError() && !settings.CanSilence(d.Code) }
